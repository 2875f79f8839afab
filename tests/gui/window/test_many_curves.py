import numpy as np
import pytest
from PySide6.QtCore import QPoint
from sklearn.metrics import average_precision_score, brier_score_loss, roc_auc_score

from rocviewer.export.report.file import write_report
from rocviewer.progress import unwatched
from rocviewer.tables.recipe import Recipe, Roles
from tests.datasets import text_of
from tests.gui.window.user import SHIFT, entries

TRUTH = np.arange(60) % 2
_CHANCE = np.random.default_rng(2)
MARKERS = {
    name: (_CHANCE.normal(size=60) + shift * TRUTH + place).round(2)
    for name, shift, place in (("weak", 0.6, 0), ("low", -1.5, 50), ("strong", 2.5, 10))
}
MARKERS["risk"] = (1 / (1 + np.exp(-MARKERS["weak"] - TRUTH))).round(3)


def load(user, path, **markers):
    path.write_text(text_of(label=TRUTH, **markers))
    user.window.opening.open_recipes([Recipe(str(path), roles=Roles(scores=tuple(markers)))])
    user.settle()
    return user


@pytest.fixture
def four(user, tmp_path):
    return load(user, tmp_path / "m.csv", **MARKERS)


def sort(user, title):
    view = user.tables.view
    at = [stack.title.strip() for stack in view.rows.stacks].index(title)
    header = view.horizontalHeader()
    middle = header.sectionViewportPosition(at) + header.sectionSize(at) // 2
    user.click(header.viewport(), QPoint(middle, 5))


def rules(user):
    return [curve.cutoff and curve.cutoff.rule for curve in user.workspace.document.curves]


def test_a_rule_goes_to_all_selected_curves_and_a_number_to_one_marker(four):
    four.press("Ctrl+A", four.lists.graph)
    four.pick(four.cutoff.rule, "Youden")
    assert rules(four) == ["youden"] * 4
    four.type(four.cutoff.threshold, "0.3", enter=True)
    assert rules(four) == ["threshold", *["youden"] * 3]
    four.press("Ctrl+Z", four.lists.graph)
    four.press("Ctrl+Z", four.lists.graph)
    assert rules(four) == [None] * 4


def test_apply_to_keeps_other_markers_apart(four, tmp_path):
    load(four, tmp_path / "later.csv", weak=MARKERS["weak"][::-1], low=MARKERS["low"])
    four.select("m.csv: weak")
    four.pick(four.cutoff.rule, "Youden")
    four.menu_of(four.cutoff.lend, "This rule")
    assert entries(four.cutoff.borrowers) == [
        "This rule on all graphed curves",
        "later.csv: weak",
        "This number on a different marker",
    ]
    assert rules(four) == ["youden"] * 6


def test_sorting_carries_forest_and_the_selection_along(four):
    sort(four, "AUC")
    best_first = sorted(MARKERS, key=lambda name: -roc_auc_score(TRUTH, MARKERS[name]))
    assert [row[0] for row in four.table] == best_first
    four.click_row(0)
    assert four.workspace.selected.name == "m.csv: strong"
    four.tab(four.plot.tabs, "Forest")
    assert [name for _, name in reversed(four.plot.figure.first.y.ticks)] == best_first
    sort(four, "AUC")
    assert [row[0] for row in four.table] == best_first[::-1]
    sort(four, "AUC")
    assert [row[0] for row in four.table] == list(MARKERS)


def test_rows_of_summary_select_their_curves(four):
    sort(four, "AUC")
    four.click_row(0)
    four.click_row(1, SHIFT)
    four.click(four.lists.to_dont_graph)
    assert four.dont_graph == ["m.csv: strong", "m.csv: risk"]


def test_a_sorted_row_still_stands_for_its_pair_or_its_threshold(four):
    four.tab(four.tables.tabs, "Compare")
    sort(four, "First\nSecond")
    four.click_row(0)
    assert all(name in four.tables.compare.verdict.text() for name in four.table[0][:2])
    four.tab(four.tables.tabs, "Thresholds")
    column = four.tables.view.rows.sheet.columns[0]
    four.tables.view.sort_wanted.emit(column.key, False)
    four.settle()
    four.click_row(3)
    assert four.tables.view.picked_row == 3
    assert four.workspace.operating_point.point == four.tables.view.rows.sheet.order[3] != 3


def test_summary_can_hold_ungraphed_curves_precision_and_brier(four):
    four.select("m.csv: risk")
    four.click(four.lists.to_dont_graph)
    four.menu_of(four.tables.more, "Ungraphed")
    four.menu("View", "Summary", "Average precision")
    row = four.table[3]
    assert (row[0], row[-1]) == ("risk", "no")
    assert f"{average_precision_score(TRUTH, MARKERS['risk']):.3f}" in row
    assert f"{brier_score_loss(TRUTH, MARKERS['risk']):.3f}" in row


def test_reversing_all_below_chance_is_marked_and_owned_up_to(four, tmp_path):
    four.menu("Edit", "Reverse all")
    assert [row[0] for row in four.table] == ["weak", "low (reversed)", "strong", "risk"]
    assert four.legend[1].startswith("low (reversed)")
    four.select("m.csv: low")
    assert four.notices == ["Direction chosen on this data, which flatters the AUC."]
    results = four.workspace.patient_results(unwatched)
    write_report(results, four.workspace.document, tmp_path / "r.html", sources=[])
    assert "the direction was chosen on the same data" in (tmp_path / "r.html").read_text("utf-8")
    four.press("Ctrl+A", four.lists.graph)
    four.press("Ctrl+R")
    assert [one.series.lower for one in four.workspace.document.curves] == [True, False, True, True]


def test_names_get_room_before_grades(user, tmp_path):
    load(
        user,
        tmp_path / "m.csv",
        **{f"{name} in the first morning urine": MARKERS[name] for name in MARKERS},
    )
    view = user.tables.view
    titles = [stack.title.strip() for stack in view.rows.stacks]
    assert view.isColumnHidden(titles.index("Grade"))


def test_the_selection_shows_again_after_a_search_that_found_nothing(four, tmp_path):
    load(four, tmp_path / "g.csv", **{f"gene{at}": MARKERS["weak"] + at for at in range(14)})
    four.type(four.lists.search, "zz")
    four.workspace.announce()
    four.type(four.lists.search, "")
    assert four.lists.graph.selected_keys == [curve.key for curve in four.workspace.chosen]


def test_a_long_list_can_be_searched(four, tmp_path):
    assert not four.lists.search.isVisible()
    load(four, tmp_path / "g.csv", **{f"gene{at}": MARKERS["weak"] + at for at in range(14)})
    four.press("Ctrl+F")
    assert four.lists.search.hasFocus()
    four.type(four.lists.search, "GENE1")
    assert four.item("m.csv: weak").isHidden()
    four.click(four.lists.to_dont_graph)
    assert four.dont_graph == [f"g.csv: gene{at}" for at in (1, 10, 11, 12, 13)]
