"""Where one design meets another feature."""

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocviewer
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of
from rocviewer.analysis.exploring.offshoots import add_offshoots, of_cases, restricted
from rocviewer.analysis.exploring.picking import with_all_markers
from rocviewer.analysis.exploring.screen import screen_of
from rocviewer.analysis.studies import combining
from rocviewer.analysis.studies.readers import reader_study
from rocviewer.api.inputs import read_document
from rocviewer.api.options import ALL, read_options
from rocviewer.api.request import Request
from rocviewer.document.data.columns import read_columns, subset_of
from rocviewer.document.data.replacing import replace_data
from rocviewer.document.data.rereading import chosen_in, found_again
from rocviewer.errors import InputError
from rocviewer.progress import unwatched
from rocviewer.tables.conditions import Condition
from rocviewer.tables.load import load

TWO = "a.csv --truth y --score a --score b"
FOLLOWED = "a.csv --truth y --follow-up years --horizon 2 --score a"


@pytest.fixture(autouse=True)
def table(write):
    random, y = np.random.default_rng(1), np.arange(120) // 2 % 2
    table = {
        "ligand": [f"Zed{row // 2}" for row in range(120)],
        "y": y,
        "a": (y + random.normal(size=120)).round(3),
        "b": (y + random.normal(size=120)).round(3),
        "years": random.uniform(0.1, 6, 120).round(2),
        "part": random.choice(["one", "two"], 120),
        "stage": np.where(y, random.choice(["I", "II"], 120), ""),
    }
    write("a.csv", **table)
    return table


def test_an_average_keeps_each_names_best_score_as_its_members_do(table):
    other = np.arange(120) // 4 % 2
    found = rocviewer.report(
        table | {"z": other}, score_truth=["a=y", "b=z"], best_of_name=True, id="ligand"
    )
    truths = table["y"][::2], other[::2]
    best = [table[name].reshape(-1, 2).max(axis=1) for name in "ab"]
    own = [*map(roc_auc_score, truths, best)]
    micro = roc_auc_score(np.concatenate(truths), np.concatenate(best))
    assert [one["auc"] for one in found["curves"]] == pytest.approx([*own, np.mean(own), micro])


@pytest.mark.parametrize("gate", ["--fail-under 0.99", "--fail-if-worse"])
def test_a_screen_passes_no_gate(run, gate):
    assert "no curves to judge" in run(f"report {TWO} --screen {gate}", 2)


def test_a_curve_that_cannot_be_tested_fails_the_gate(run):
    gate = f"report {TWO} --reference a --margin 0.4 --fail-if-worse"
    run(gate)
    run(f"{gate} --fold part")
    assert "cross-validated cannot be compared" in run(f"{gate} --combine a --combine b", 1)


def screen_from(curve, **given):
    document = read_document(Results(), Request(["a.csv"], given), print)
    series = with_all_markers(document.curves[curve].source.members[0], unwatched)
    return screen_of(Results(), series, 0.95)


def test_a_screen_is_of_the_rows_that_it_says(run, table):
    screen = screen_from(-1, truth="y", fold="part")
    area = screen.areas.auc[list(screen.names).index("a")]
    assert area == pytest.approx(roc_auc_score(table["y"], table["a"]))
    with pytest.raises(InputError, match="best score"):
        screen_from(0, truth="y", best_of_name=True)
    assert "several readers" in run(f"report {TWO} --reader part --screen", 2)


def test_a_panel_of_screened_noise_is_not_said_to_beat_anything(write, run, report, tmp_path):
    noise = np.random.default_rng(2).normal(size=(150, 80)).round(3)
    write("a.csv", y=np.arange(80) % 2, **{f"g{at}": one for at, one in enumerate(noise)})
    best = [one["score"] for one in report("a.csv --truth y --screen")["screen"][:5]]
    run("report a.csv --truth y --screen -o five.rocproj")
    run(f"report five.rocproj -o a.rocproj --combine {' --combine '.join(best)}")
    panel = report("a.rocproj")["curves"][0]
    assert panel["auc"] > 0.7, "the flattery that cross-validation does not remove"
    assert panel["model"]["best_marker"] is None
    assert "markers were picked from 150" in " ".join(run("report a.rocproj").split())
    run("report a.rocproj -o a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "not repeated within" in page and "was compared with its best marker" not in page


def test_the_follow_up_time_is_no_slice(report):
    columns = {one["column"] for one in report(f"{FOLLOWED} --slices")["slices"]}
    assert "part" in columns and "years" not in columns


def test_the_table_for_a_paper_says_what_became_of_the_censored(run):
    assert "Censored cases" in run(f"report {FOLLOWED} --table paper")
    assert "Censored cases" not in run(f"report {TWO} --table paper")


def test_subgroups_that_share_a_class_are_no_pilot(run):
    words = "plan a.csv --truth y --score a --by stage --independent"
    assert "neither paired nor independent" in run(words, 2)


def test_a_table_of_one_curve_names_it(run, tmp_path):
    words = f"report {TWO} --lr-bands 0.5 --cutoff youden"
    assert "Bands of a.csv: b" in run(words)
    run(f"{words} -o a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "bands of the score: b." in page and "mcNemar" not in page


def test_a_missing_rating_names_no_case(write, run, table):
    rows = {name: table[name][1:] for name in ("ligand", "y", "a")}
    write("a.csv", **rows, reader=["B", "A"] * 59 + ["B"])
    text = " ".join(run("report a.csv --truth y --id ligand --reader reader").split())
    assert "reader A has no rating of the case on line 2" in text and "Zed" not in text


@pytest.mark.parametrize("decimals", [3, 0])
@pytest.mark.parametrize("filtered", [False, True])
def test_the_rows_that_fitted_a_panel_stay_out_of_its_test_when_the_file_is_sorted(
    table, write, decimals, filtered
):
    table = table | {name: table[name].round(decimals) + 0.0 for name in "ab"}
    write("a.csv", **table)
    given = {"truth": "y", "score": ("a", "b"), "combine": ("a", "b", "part"), "independent": True}
    document = read_document(Results(), Request(["a.csv"], given), print)
    whole, old = document.curves[0].series, document.datasets[0]
    years = read_columns(old, ["years"])["years"]
    training, rest = (
        restricted(whole, subset_of(years, [Condition("years", sign, "3")])) for sign in ("<", ">=")
    )
    test = combining.tested_on(Results(), training, rest if filtered else whole)
    document, key = combining.add_panel(document, test)

    def cases(series):
        sample = cases_of(Results(), series).sample
        return sorted(zip(sample.scores, sample.positive, strict=True))

    write("a.csv", **{name: np.array(one)[np.argsort(table["b"])] for name, one in table.items()})
    new = load(old.recipe, unwatched)
    chosen = found_again(chosen_in(document, old), new, unwatched)
    again = replace_data(document, old, new, chosen=chosen).find(key).series
    assert cases(again) == cases(test) and len(cases(test)) == (table["years"] >= 3).sum()


def test_a_case_with_rows_in_both_cohorts_is_no_test_of_a_panel(run):
    words = f"report {TWO} --combine a --combine b --fit-on part=one"
    assert "also fitted the panel" in run(f"{words} --id ligand", 2)
    run(f"{words} --independent")


def test_readers_of_chosen_cases_are_a_study_of_their_own(write, table):
    case, reader, test = (one.ravel() for one in np.indices((60, 3, 2)))
    y, part = table["y"][case], table["part"][case]
    rating = (y + np.random.default_rng(4).normal(size=360)).round(1)
    write("a.csv", case=case, reader=reader, test=test, y=y, part=part, rating=rating)
    given = {"truth": "y", "score": "rating", "reader": "reader", "by": "test", "id": "case"}
    document = read_document(Results(), Request(["a.csv"], read_options(ALL, given)), print)
    column = read_columns(document.datasets[0], ["part"])["part"]
    chosen = of_cases(document.graphed, [(column, (Condition("part", "=", "one"),))], "one")
    pairs = reader_study(Results(), add_offshoots(document, chosen)[0]).pairs
    alone = [rocviewer.report("a.csv", **given, **more) for more in ({}, {"where": "part=one"})]
    assert [one.test.p for one in pairs] == pytest.approx([one["readers"]["p"] for one in alone])
