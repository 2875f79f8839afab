import json

import numpy as np
import pytest
from scipy.stats import binomtest, norm

import rocviewer
from rocviewer.cli.main import main
from rocviewer.stats.compare.mcnemar import mcnemar
from rocviewer.stats.core.sample import Sample
from tests.datasets import text_of

TWO = "study.csv --score new --score old"


def test_the_margin_shifts_delongs_test(report):
    (pair,) = report(f"{TWO} --margin 0.05")["comparisons"]
    error = pair["difference"] / pair["statistic"]
    assert pair["p_noninferior"] == pytest.approx(norm.sf((pair["difference"] + 0.05) / error))
    assert pair["noninferior"] and "is not worse than" in pair["verdict"]


@pytest.mark.parametrize(
    "how",
    [
        "",
        "--level 80",
        "--pairing unpaired",
        "--test bootstrap --replicates 200",
        "--compare average-precision",
        "--compare logauc",
        "--compare eer --replicates 400",
    ],
)
def test_the_verdict_turns_where_the_interval_ends(report, how):
    def pair(more=""):
        return report(f"study.csv --score poor --score new {how} {more}")["comparisons"][0]

    near, far = sorted(map(abs, pair()["difference_ci"]))
    # A percentile interval moves in steps.
    slack = 0.02 if "eer" in how else 1e-6
    assert pair(f"--margin {far + slack}")["noninferior"]
    assert "not ruled out" in pair(f"--margin {far - slack}")["verdict"]
    assert "by more than the margin" in pair(f"--margin {near / 2}")["verdict"]


def test_mcnemar_counts_the_cases_on_which_two_cutoffs_disagree(report, study):
    found = report("study.csv --score new --score poor --cutoff 0.8")["comparisons"][0]
    for rate, side in (("sensitivity", True), ("specificity", False)):
        ours, theirs = ((study[n][study["label"] == side] >= 0.8) == side for n in ("new", "poor"))
        wins, losses = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
        assert found["at_cutoffs"][f"{rate}_p"] == pytest.approx(
            binomtest(wins, wins + losses).pvalue
        )
        assert found["at_cutoffs"][f"{rate}_difference"] == pytest.approx(
            ours.mean() - theirs.mean()
        )
    assert "at_cutoffs" not in report(f"{TWO} --cutoff 0.8 --pairing unpaired")["comparisons"][0]


def test_copies_within_a_cluster_add_no_evidence():
    first, second = np.arange(30) < 20, np.arange(30) >= 12

    def p(copies):
        rows = np.arange(30, dtype=np.int32).repeat(copies)
        sample = Sample(rows * 1.0, rows >= 0, clusters=rows)
        return mcnemar(sample, first[rows], second[rows], True).p

    assert p(5) == pytest.approx(p(1)) == pytest.approx(2 * norm.sf(2 / 22**0.5))


@pytest.mark.parametrize(
    ("behind", "error_weight", "variance"),
    [([], 0, 6), ([], 3, 6 + 6), ([3], 0, 15 + 3), ([1], 1, 7), ([0.5], 0, 6.25)],
)
def test_a_lead_of_light_cases_allows_for_heavy_ones_on_the_other_side(
    behind, error_weight, variance
):
    weights = np.array([1.0] * 6 + behind)
    first = np.arange(len(weights)) < 6
    sample = Sample(weights, weights > 0, weights=weights)
    for calls in ((first, ~first), (~first, first)):
        found = mcnemar(sample, *calls, True, error_weight)
        assert found.p == pytest.approx(2 * norm.sf((6 - sum(behind)) / variance**0.5))


def test_a_failed_gate_still_prints_the_report_and_names_the_curve(capfd):
    assert main(["report", "study.csv", "--fail-under", "0.8", "--format", "json"]) == 1
    out, err = capfd.readouterr()
    (failure,) = json.loads(out)["gate"]["failures"]
    assert failure in err and "poor has an AUC of 0." in failure
    assert rocviewer.report("study.csv", fail_under=0.5)["gate"] == {"passed": True, "failures": []}


def test_a_release_must_be_shown_to_be_no_worse(run):
    run(f"report {TWO} --reference old --margin 0.05 --fail-if-worse")
    said = run("report study.csv --reference old --margin 0.05 --fail-if-worse", 1)
    assert "poor is worse than old by more than the margin" in said and "new" not in said
    assert "not ruled out" in run(f"report {TWO} --reference new --margin 0 --fail-if-worse", 1)
    assert "no interval" in run(
        f"report {TWO} --reference old --margin 0.05 --test permutation --fail-if-worse", 1
    )
    for lacking in ("--reference old", "--margin 0.05"):
        assert "--margin X" in run(f"report {TWO} {lacking} --fail-if-worse", 2)


@pytest.mark.parametrize(("cases", "code"), [(20, 1), (400, 0)])
def test_an_unchanged_model_passes_once_there_are_cases_enough(run, tmp_path, cases, code):
    scores = np.random.default_rng(0).random(cases)
    (tmp_path / "a.csv").write_text(text_of(label=np.arange(cases) % 2, a=scores, b=2 * scores))
    run("report a.csv --reference a --margin 0.05 --fail-if-worse", code)


def test_the_window_gives_the_verdicts(user, tmp_path):
    user.drop(tmp_path / "study.csv")
    user.menu("Analyse", "Not worse")
    user.fill("0.05")
    assert user.tables.current == "compare"
    assert "new is not worse than old" in user.tables.compare.verdict.text()
