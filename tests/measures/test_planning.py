import json
import math

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication
from scipy.stats import norm

from rocviewer.stats import planning
from rocviewer.stats.auc.screen import delong_moments, marker_areas


@pytest.fixture
def plan(run):
    return lambda words: json.loads(run(f"plan {words} --format json"))


def test_power_against_chance_is_that_of_proc():
    """power.roc.test(ncases = 41, ncontrols = 72, auc = 0.73)"""
    assert planning.against_chance(0.73, 72 / 41).power(41, 0.95) == pytest.approx(0.9897453)


def test_each_class_is_rounded_up(plan):
    found = plan("--auc 0.73 --power 95 --ratio 1.7")
    assert (found["positives"], found["negatives"]) == (30, 51)
    assert found["sentence"].endswith("gives 30 positive and 51 negative cases.")
    powers = [size["power"] for size in found["sizes"]]
    assert powers == sorted(powers) and 0.95 < found["power"] < 0.96


@pytest.mark.parametrize(("ratio", "spread"), [(4, 2), (0.25, 0.5)])
def test_the_plan_keeps_its_power_where_the_smaller_class_is_the_more_spread(plan, ratio, spread):
    found = plan(f"--auc 0.8 --ratio {ratio}")
    m, n = found["cautious"]["positives"], found["cautious"]["negatives"]
    assert found["sentence"].startswith(f"A study of {m} positive and {n} negative cases has")
    positive, shift = np.arange(m + n) < m, math.hypot(1, spread) * norm.ppf(0.8)
    noise = np.random.default_rng(0).normal(size=(4000, m + n))
    moments = delong_moments(np.where(positive, shift + spread * noise, noise), positive)
    assert 0.79 < np.mean(marker_areas(moments, 0.95).p < 0.05) < 0.87


def test_no_class_is_planned_too_small_to_test(plan):
    found = plan("--auc 0.99 --ratio 0.5")
    assert (found["positives"], found["negatives"]) == (20, 10)


def test_buderers_sizes(plan):
    found = plan("--sensitivity 0.9 --half-width 0.1 --prevalence 0.2")
    assert (found["positives"], found["negatives"]) == (35, 173 - 35)
    found = plan("--specificity 85 --half-width 0.1")
    assert (found["positives"], found["negatives"]) == (None, 49)


def test_a_pilot_gives_the_variance_of_the_difference(plan, study):
    truth = study["label"]
    wins = [(study[name][truth, None] > study[name][~truth]) * 1.0 for name in ("new", "old")]
    gap = wins[0] - wins[1]
    variance = np.var(gap.mean(axis=1), ddof=1) + np.var(gap.mean(axis=0), ddof=1) / 2
    needed = (norm.ppf(0.975) + norm.ppf(0.9)) ** 2 * variance / 0.02**2
    needed += norm.ppf(0.975) ** 2 / 2
    found = plan("study.csv --score new --score old --difference 0.02 --power 0.9 --ratio 2")
    assert (found["positives"], found["negatives"]) == (math.ceil(needed), math.ceil(2 * needed))
    apart = plan("study.csv --score new --score old --difference 0.02 --pairing unpaired")
    assert apart["for_each_curve"] and apart["positives"] > 3 * found["positives"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "give one of --auc"),
        ("--auc 0.7 --sensitivity 0.9", "give one of --auc"),
        ("--auc 0.5", "above 0.5"),
        ("--auc 0.50000001", "more than 1,000,000,000"),
        ("study.csv", "Choose two with --score"),
    ],
)
def test_a_plan_that_cannot_be_made_says_why(run, words, message):
    assert message in run(f"plan {words}", 2)


def test_an_option_of_another_plan_is_named(run):
    assert "--half-width had no effect" in run("plan --auc 0.7 --half-width 0.1", remarks=True)


def test_the_dialog_follows_the_keys_and_needs_no_data(user):
    user.menu("Analyse", "Plan a study")
    dialog = user.dialog
    for name, text in (("auc", "0.73"), ("power", "95"), ("ratio", "1.7")):
        user.type(dialog.fields[name], text)
    user.settle()
    assert dialog.headline.text() == "40 positive and 67 negative cases"
    assert not dialog.problem.isVisible()
    user.button("Copy the sentence")
    assert QApplication.clipboard().text().startswith(f"{dialog.sentence.text()}\nObuchowski")
    user.type(dialog.fields["auc"], "0.4")
    user.settle()
    assert "above 0.5" in dialog.problem.text.text() and not dialog.copy.isEnabled()
    user.pick(dialog.aim, "Show that two")
    assert "needs a pilot" in dialog.problem.text.text()
    user.button("Close")


def test_the_dialog_takes_graphed_curves_as_its_pilot(user, plan, tmp_path):
    user.drop(tmp_path / "study.csv")
    user.menu("Analyse", "Plan a study")
    user.pick(user.dialog.aim, "Show that two")
    assert user.dialog.sentence.text() == plan("study.csv --score new --score old")["sentence"]
    user.button("Close")
