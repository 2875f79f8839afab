import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.stats.studies.test_censoring import uncensored

EVENTS = "--truth status --follow-up time --positive 2 --negative 0"


def followed(size=150, seed=0):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, size)).round(2)
    ends = np.array(
        [rng.uniform(0, 20, size), rng.exponential(30, size), rng.exponential(8 * np.exp(-a))]
    )
    return {"time": np.ceil(ends.min(0)), "status": ends.argmin(0), "a": a, "b": b}


def slow_auc(table, score, horizon, censoring=(0,), rows=slice(None)):
    time, status, values = (
        np.array(table[name][rows], float) for name in ("time", "status", score)
    )
    censored = np.isin(status, censoring)
    seen = ~censored | (time > horizon)
    weights = [
        1 / uncensored(time, censored, time < own if own <= horizon else time <= horizon)
        for own in time[seen]
    ]
    return roc_auc_score(
        ((status == 2) & (time <= horizon))[seen], values[seen], sample_weight=weights
    )


@pytest.fixture
def table(write):
    write("a.csv", **(columns := followed()))
    return columns


def test_curves_go_by_score_and_horizon_and_only_one_horizon_is_compared(table, report):
    found = report(f"a.csv {EVENTS} --competing 1 --horizon 3 --horizon 8")
    wanted = [slow_auc(table, score, horizon) for score in "ab" for horizon in (3, 8)]
    assert [curve["auc"] for curve in found["curves"]] == pytest.approx(wanted)
    assert [pair["curves"] for pair in found["comparisons"]] == [[0, 2], [1, 3]]
    early, counts = table["time"] <= 3, found["curves"][0]["follow_up"]
    sizes = [*np.bincount(table["status"][early]), np.sum(~early)]
    assert [counts[key] for key in ("censored", "competing", "events", "event_free")] == sizes


def test_a_second_kind_of_censoring(table, report):
    curve = report(f"a.csv {EVENTS} --negative 1 --horizon 5")["curves"][0]
    assert curve["auc"] == pytest.approx(slow_auc(table, "a", 5, (0, 1)))


def test_a_comparison_weighs_the_rows_that_have_both_scores(table, write, report):
    write("a.csv", **table | {"b": [None] * 40 + [*table["b"][40:]]})
    found = report(f"a.csv {EVENTS} --competing 1 --horizon 5")
    assert found["curves"][0]["auc"] == pytest.approx(slow_auc(table, "a", 5))
    pair, wanted = (
        found["comparisons"][0],
        [slow_auc(table, s, 5, rows=slice(40, None)) for s in "ab"],
    )
    assert [pair["first_value"], pair["second_value"]] == pytest.approx(wanted)


def test_counts_are_as_many_rows(table, write, report):
    counts = np.arange(150) % 3
    write("b.csv", **table, n=counts)
    write("c.csv", **{name: values.repeat(counts) for name, values in table.items()})
    short, whole = (
        report(f"{words} {EVENTS} --competing 1 --horizon 5")["curves"][0]
        for words in ("b.csv --count n", "c.csv")
    )
    assert short["auc_ci"] == pytest.approx(whole["auc_ci"])
    assert short["follow_up"] == whole["follow_up"]


def test_a_horizon_past_all_follow_up_is_not_estimable(table, report):
    words = f"a.csv {EVENTS} --competing 1 --horizon 5 --horizon {table['time'].max()}"
    assert "nobody is followed past" in report(words)["curves"][1]["not_estimable"]["auc"]


@pytest.mark.parametrize(
    "time, event",
    [("time", "status"), ("OS_MONTHS", "OS_STATUS"), ("futime", "label"), ("time", "DEATH_EVENT")],
)
def test_a_table_of_times_and_events_is_asked_about(table, write, run, report, time, event):
    write("b.csv", **{time: table["time"], event: table["status"] // 2, "a": table["a"]})
    assert f'--follow-up "{time}"' in run("report b.csv", 2)
    assert report(f"b.csv --truth {event} --score {time}")["curves"][0]["auc"] < 0.5
    assert "--horizon" in run(f"report b.csv --follow-up {time}", 2)
    assert len(report(f"b.csv --follow-up {time} --horizon 5")["curves"]) == 1


@pytest.mark.parametrize("time, event", [("reaction_time", "label"), ("age_years", "outcome")])
def test_other_times_are_markers(table, write, report, time, event):
    write("b.csv", **{time: table["time"], event: table["status"] // 2})
    assert len(report("b.csv")["curves"]) == 1


def test_what_is_open_or_wrong_is_said(table, write, run):
    assert "--competing 1 or --negative 1" in run(f"report a.csv {EVENTS} --horizon 5", 2)
    assert "no row has the competing" in run(f"report a.csv {EVENTS} --competing 7 --horizon 5", 2)
    assert "--follow-up" in run("report a.csv --truth status --score a --horizon 5", 2)
    write("b.csv", time=table["time"], censored=table["status"] // 2, a=table["a"])
    assert "which is the event" in run("report b.csv --follow-up time --horizon 5", 2)
    write("a.csv", **table | {"time": [-1, *table["time"][1:]]})
    assert "line 2" in run(f"report a.csv {EVENTS} --competing 1 --horizon 5", 2)


def test_a_panel_a_project_and_a_report_hold_the_horizon(table, run, report, tmp_path):
    words = f"a.csv {EVENTS} --competing 1 --horizon 5 --combine a --combine b"
    before = report(words)["curves"]
    assert before[0]["follow_up"] == before[1]["follow_up"]
    assert before[0]["auc"] == pytest.approx(before[1]["auc"], abs=0.05)
    run(f"report {words} -o p.rocproj")
    assert [one["auc_ci"] for one in report("p.rocproj")["curves"]] == [
        one["auc_ci"] for one in before
    ]
    run("report p.rocproj -o r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "Kaplan–Meier" in page and "The AUC at each horizon" in page
    assert "Sampling weights" not in page


def test_a_screen_is_at_the_horizon(table, report):
    best = report(f"a.csv {EVENTS} --competing 1 --horizon 5 --screen")["screen"][0]
    assert (best["score"], best["auc"]) == ("a", pytest.approx(slow_auc(table, "a", 5)))
