import csv
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve

import rocviewer

PANEL = "a.csv --combine a --combine b --combine sex --log b"


def markers(size=240, seed=0):
    rng = np.random.default_rng(seed)
    label = np.arange(size) % 2
    return {
        "id": [f"P{seed}-{row}" for row in range(size)],
        "label": label,
        "a": rng.normal(label, 1).round(4),
        "b": np.exp(rng.normal(0.8 * label, 1)).round(4),
        "sex": np.where(rng.random(size) < 0.4 + 0.2 * label, "M", "F"),
        "cohort": np.where(np.arange(size) < 160, "one", "two"),
    }


def design(table):
    return np.c_[table["a"], np.log(table["b"]), table["sex"] == "M"]


def peer(table, rows=slice(None)):
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)
    return model.fit(design(table)[rows], table["label"][rows])


@pytest.fixture
def table(write):
    write("a.csv", **(columns := markers()))
    return columns


def test_the_panel_comes_first_with_its_model_and_is_never_tested_by_delong(table, report):
    found, model = report(PANEL), peer(table)
    panel = found["curves"][0]
    assert [curve["score"] for curve in found["curves"]] == ["a + b + sex", "a", "b"]
    assert panel["model"]["coefficients"] == pytest.approx(model.coef_[0])
    assert panel["model"]["terms"][2]["name"] == "sex = M"
    assert panel["model"]["terms"][0]["odds_ratio"] == pytest.approx(np.exp(model.coef_[0, 0]))
    apparent = roc_auc_score(table["label"], model.decision_function(design(table)))
    assert panel["auc"] < panel["model"]["apparent_auc"] == pytest.approx(apparent)
    assert panel["model"]["best_marker"]["verdict"].startswith("The panel beats its best marker")
    assert [pair["curves"] for pair in found["comparisons"]] == [[1, 2]]


@pytest.mark.parametrize("fitting", ["", "--fit-on cohort=one"])
def test_no_threshold_passes_between_a_marker_and_a_panel(table, report, run, fitting):
    words = f"{PANEL} {fitting} --cutoff youden"
    own = report(words)["curves"][0]["cutoffs"]
    panel, lender, other = report(f"{words} --cutoff-from a")["curves"]
    assert panel["cutoffs"] == own
    assert other["cutoffs"][0]["threshold"] == lender["cutoffs"][0]["shown_threshold"]
    if fitting:
        assert "a panel and a single marker" in run(f"report {words} --cutoff-from 1", code=2)


def test_the_exported_scores_give_the_curve_and_its_narrower_plain_interval(table, run, report):
    run(f"report {PANEL} --table panel-scores -o scores.csv")
    with Path("scores.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    risks = [float(row["Cross-validated risk"]) for row in rows]
    fitted = [float(row["Fitted risk"]) for row in rows]
    assert fitted == pytest.approx(peer(table).predict_proba(design(table))[:, 1])
    panel = report(f"{PANEL} --ci bootstrap")["curves"][0]
    plain = rocviewer.report({"label": table["label"], "risk": risks})["curves"][0]
    assert panel["auc"] == pytest.approx(plain["auc"])
    assert panel["auc_se"] == pytest.approx(
        plain["auc_se"] * panel["model"]["variance_factor"] ** 0.5
    )
    assert panel["auc_ci"][0] < plain["auc_ci"][0] and "widened" in panel["auc_ci_method"]


def test_a_frame_gives_the_same_as_its_file(table, report):
    options = {"combine": ["a", "b", "sex"], "log": "b", "fit_on": "cohort=one"}
    wanted = report(f"{PANEL} --fit-on cohort=one")["curves"][0]["auc"]
    assert rocviewer.report(table, **options)["curves"][0]["auc"] == wanted


def test_the_model_and_each_cutoff_are_frozen_on_the_training_cohort(table, report):
    found = report(f"{PANEL} --fit-on cohort=one --cutoff youden")
    training = report(f"{PANEL} --where cohort=one --cutoff youden")["curves"]
    scores = peer(table, slice(160)).decision_function(design(table))[160:]
    assert found["curves"][0]["auc"] == pytest.approx(roc_auc_score(table["label"][160:], scores))
    assert [curve["positives"] for curve in found["curves"]] == [40] * 3
    assert found["comparisons"][0]["curves"] == [0, 1] and found["comparisons"][0]["paired"]
    fpr, tpr, thresholds = roc_curve(table["label"][:160], table["a"][:160])
    ours = found["curves"][1]["cutoffs"][0]["threshold"]
    assert (
        (table["a"][:160] >= ours) == (table["a"][:160] >= thresholds[(tpr - fpr).argmax()])
    ).all()
    wanted = training[0]["cutoffs"][0]["threshold"]
    assert found["curves"][0]["cutoffs"][0]["threshold"] == pytest.approx(wanted, abs=0.01)


def test_a_second_file_tests_it_unless_it_repeats_the_cases(table, write, report, run):
    write("b.csv", **(other := markers(60, 1)))
    panel = report(f"b.csv {PANEL} --fit-on a.csv")["curves"][0]
    scores = peer(table).decision_function(design(other))
    assert panel["auc"] == pytest.approx(roc_auc_score(other["label"], scores))
    write("c.csv", **{name: [*other[name], *table[name][:30]] for name in table})
    assert "30 cases here" in run(f"report c.csv {PANEL} --fit-on a.csv", 2)


def test_a_row_that_lacks_a_marker_is_left_out(table, write, report):
    write("a.csv", **table | {"sex": [None, *table["sex"][1:]], "a": [*table["a"][:-1], None]})
    panel = report(PANEL)["curves"][0]
    assert panel["excluded"] == 2
    assert panel["model"]["coefficients"] == pytest.approx(peer(table, slice(1, -1)).coef_[0])


def test_each_subgroup_gets_a_panel_of_its_own(table, report):
    first, second, *_ = report(f"{PANEL} --by cohort")["curves"]
    assert first["model"]["coefficients"] == pytest.approx(peer(table, slice(160)).coef_[0])
    assert second["model"]["coefficients"] == pytest.approx(peer(table, slice(160, None)).coef_[0])


@pytest.mark.parametrize(
    "words, message",
    [
        ("--combine a", "needs two columns"),
        ("--combine a --combine b --log a", "is 0 or less in"),
        ("--combine a --combine sex --log sex", "holds words"),
        ("--combine a --combine b --log sex", "not among the markers"),
        ("--combine a --combine id", "different words"),
        ("--combine a --combine label", "truth"),
        ("--combine a --combine b --where id=P0-1 --where id=P0-2", "5 cases of each class"),
        ("--combine a --combine b --fit-on cohort=three", 'it holds "one", "two"'),
        ("--combine a --combine b --fit-on label=1", "there are no negative cases"),
        ("--log a", "there is no panel"),
    ],
)
def test_what_cannot_be_fitted_says_why(table, run, words, message):
    assert message in run(f"report a.csv {words}", 2)


def test_few_cases_give_a_score_and_no_odds_ratios(write, report, run):
    write("a.csv", **markers(30))
    model = report(PANEL)["curves"][0]["model"]
    assert (model["method"], model["terms"][0]["odds_ratio_ci"]) == ("ridge", None)
    assert "Its score is not a risk" in " ".join(run(f"report {PANEL}").split())


def test_only_maximum_likelihood_gives_risks_to_calibrate(table, write, report):
    assert report(PANEL)["curves"][0]["calibration"]["slope"] == pytest.approx(1, abs=0.1)
    # Few cases of flags that say nothing: every log odds lies near log(2).
    write("b.csv", label=[1, 1, 0] * 16, a=[0, 0, 0, 1, 1, 1] * 8, b=[0] * 24 + [1] * 24)
    panel = report("b.csv --truth label --combine a --combine b --points")["curves"][0]
    assert "not a risk" in panel["not_estimable"]["calibration"]


@pytest.mark.parametrize("more", ["", "--fit-on cohort=one"])
def test_a_project_and_a_report_hold_it(table, run, report, tmp_path, more):
    before = report(f"{PANEL} {more}")["curves"][0]
    run(f"report {PANEL} {more} -o p.rocproj")
    (tmp_path / "a.csv").unlink()
    after = report("p.rocproj")["curves"][0]
    assert (after["auc_ci"], after["model"]) == (before["auc_ci"], before["model"])
    run("report p.rocproj -o r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "“b” (as its natural log)" in page
    assert ("applied unchanged" if more else "10-fold cross-validation") in page


def test_cohorts_that_are_subgroups_already(table, report):
    plain, split = (
        report(f"{PANEL} --fit-on cohort=one {more}")["curves"] for more in ("", "--by cohort")
    )
    assert [one["auc"] for one in split] == [one["auc"] for one in plain]
    assert split[0]["name"] == "a.csv: Panel of 3, frozen, cohort=two"
