import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit

from rocviewer.stats.studies.readers import reader_mean

STUDY = "a.csv --score rating --reader reader --by test"
TRUTH = np.arange(40) % 2


def ratings(tests=2, readers=4):
    rng = np.random.default_rng(3)
    shifts = 0.8 + 0.5 * np.arange(tests)[:, None, None] + rng.normal(0, 0.2, (tests, readers, 1))
    shared = rng.normal(size=40) + rng.normal(size=(tests, 1, 40))
    return (shared + rng.normal(size=(tests, readers, 40)) + 1.5 * shifts * TRUTH).round()


def long(scores):
    """In no order, so that only the ids match the cases."""
    test, reader, case = (axis.ravel() for axis in np.indices(scores.shape))
    columns = {
        "test": test,
        "reader": reader,
        "case": case,
        "label": TRUTH[case],
        "rating": scores.ravel(),
    }
    order = np.random.default_rng(0).permutation(scores.size)
    return {name: values[order] for name, values in columns.items()}


def delong(scores):
    """The AUC of each row of scores, and their covariances, pair by pair."""
    wins = (np.sign(scores[:, TRUTH == 1, None] - scores[:, None, TRUTH == 0]) + 1) / 2
    return wins.mean((1, 2)), (np.cov(wins.mean(2)) + np.cov(wins.mean(1))) / 20


def slow_mean(aucs, covariance, hillis=False):
    """The error and df of a mean over readers. A difference of two tests is one such."""
    shared = max(covariance[~np.eye(len(aucs), dtype=bool)].mean(), 0)
    own = aucs.var(ddof=1) / len(aucs)
    error, freedom = np.sqrt(own + shared), len(aucs) - 1
    if hillis:
        return error, freedom * (1 + shared / own) ** 2
    own *= (4 / freedom) ** 2
    return error, (own + shared) ** 2 / (own**2 / freedom + shared**2 / 19)


def slow_p(first, second):
    aucs, covariance = delong(np.r_[first, second])
    change = np.c_[np.eye(len(first)), -np.eye(len(first))]
    error, df = slow_mean(change @ aucs, change @ covariance @ change.T)
    return 2 * stats.t.sf(abs((change @ aucs).mean()) / error, df)


def test_two_tests(write, report):
    write("a.csv", **long(scores := ratings()))
    found = report(f"{STUDY} --ci wald")
    assert found["readers"]["p"] == pytest.approx(slow_p(*scores))
    assert found["readers"]["differences"][0]["p"] == pytest.approx(found["readers"]["p"])
    assert found["comparisons"] == []
    assert found["readers"]["method"] == "Obuchowski–Rockette, fewer df"
    aucs, covariance = delong(scores[0])
    error, df = slow_mean(aucs, covariance, hillis=True)
    mean, wanted = found["curves"][0], stats.t.interval(0.95, df, aucs.mean(), error)
    assert mean["auc_ci"] == found["readers"]["tests"][0]["auc_ci"] == pytest.approx(wanted)
    _, df = slow_mean(aucs, covariance)
    logits = stats.t.interval(0.95, df, logit(aucs.mean()), error / aucs.mean() / (1 - aucs.mean()))
    assert report(STUDY)["curves"][0]["auc_ci"] == pytest.approx(expit(logits))
    assert [one["auc"] for one in found["readers"]["tests"][0]["readers"]] == pytest.approx(aucs)


@pytest.mark.parametrize(
    ("readers", "cases", "kept"), [(5, 30, True), (4, 30, False), (5, 29, False)]
)
def test_hillis_holds_from_five_readers_and_thirty_cases(readers, cases, kept):
    aucs, covariance = delong(ratings(readers=readers)[0])
    found, (_, df) = reader_mean(aucs, covariance, cases, 0.95), slow_mean(aucs, covariance, True)
    assert found.df == pytest.approx(df) if kept else found.df < df
    assert ("fewer df" not in found.interval.method.name) == kept


@pytest.mark.parametrize(("area", "df"), [(0.89, 1e9), (0.91, 7), (0.09, 7)])
def test_the_cases_have_seven_df_where_under_three_are_misplaced(area, df):
    found = reader_mean(np.full(5, area), np.full((5, 5), 1e-3), 30, 0.95)
    assert found.df == pytest.approx(df)


def test_three_tests_have_one_f_and_three_differences(write, report):
    write("a.csv", **long(scores := ratings(3)))
    found = report(STUDY)["readers"]
    assert (found["df"], len(found["differences"])) == (2, 3)
    squares = [(one["difference"] / one["se"]) ** 2 for one in found["differences"]]
    assert found["statistic"] == pytest.approx(np.mean(squares))
    errors = []
    for first, second in ((0, 1), (0, 2), (1, 2)):
        aucs, covariance = delong(np.r_[scores[first], scores[second]])
        change = np.c_[np.eye(4), -np.eye(4)]
        errors.append(slow_mean(change @ aucs, change @ covariance @ change.T)[0] ** 2)
    assert found["differences"][0]["se"] ** 2 == pytest.approx(np.mean(errors))


@pytest.mark.parametrize("layout", ["column", "reader", "test"])
def test_an_algorithm_against_the_readers(write, report, layout):
    people, (machine, *_) = ratings()
    table, words = long(people[None]), "a.csv --score rating --reader reader"
    if layout == "column":
        table["ai"], words = machine[table["case"]], f"{words} --score ai"
    else:
        own = long(machine[None, None]) | {"reader": ["AI"] * 40, "test": ["AI"] * 40}
        table = {name: [*table[name], *own[name]] for name in table}
        words += " --algorithm AI" if layout == "reader" else " --by test"
    write("a.csv", **table)
    assert report(words)["readers"]["p"] == pytest.approx(slow_p(people, np.tile(machine, (4, 1))))


def test_what_is_missing_is_named(write, report):
    table = long(ratings())
    own = (table["reader"] == 2) & (table["test"] == 1)
    gap = own & (table["case"] == 7)
    line = np.flatnonzero(((table["case"] == 7) & (table["test"] == 1))[~gap])[0] + 2
    for dropped, message in (
        (gap, f"reader 2 (test=1) has no rating of the case on line {line}"),
        (own, "reader 2 did not rate under every test"),
    ):
        write("a.csv", **{name: values[~dropped] for name, values in table.items()})
        found = report(STUDY)["readers"]
        assert found["not_estimable"]["p"] == message
        assert found["tests"][0]["auc_se"] > 0
    write("a.csv", **{name: values for name, values in table.items() if name != "case"})
    assert "Id role" in report(STUDY)["readers"]["not_estimable"]["p"]


def test_a_reader_column_is_asked_about(write, run):
    write("a.csv", **long(ratings(1)))
    assert '--reader "reader"' in run("report a.csv", 2)


def test_a_project_and_a_report_hold_it(write, run, report, tmp_path):
    write("a.csv", **long(ratings()))
    run(f"report {STUDY} -o p.rocproj")
    assert report("p.rocproj")["readers"]["p"] == pytest.approx(report(STUDY)["readers"]["p"])
    run("report p.rocproj -o r.html")
    assert "Hillis" in (tmp_path / "r.html").read_text("utf-8")


def test_an_algorithm_under_each_test_meets_that_test_alone(write, report):
    write("a.csv", **long(scores := ratings()))
    _, *pairs = report(f"{STUDY} --algorithm 3")["readers"]["differences"]
    wanted = [slow_p(test[:3], np.tile(test[3], (3, 1))) for test in scores]
    assert [one["p"] for one in pairs] == pytest.approx(wanted)
