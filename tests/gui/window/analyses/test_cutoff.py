"""a.txt scores 9 8 7 6 5 4 3 2, with the truth + + - + - - + -."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from rocviewer.analysis.cutoffs import operating
from tests.gui.window.user import SHIFT, rows


def values(user, *fields):
    return [user.cutoff.performance.values[field].text() for field in fields]


def test_a_click_on_the_selected_curve_sets_its_cut_off_and_shows_it(two):
    two.select("b.txt")
    two.drag((0.25, 0.25))
    assert two.tables.current == "cutoff"
    assert (two.curve.name.text(), two.cutoff.threshold.text()) == ("b.txt", "8")
    assert two.matrix == "TP 1 FN 3 FP 1 TN 3"


def test_a_drag_is_one_step_of_undo(one):
    one.drag((0, 0.5))
    one.drag((0, 0.5), (0.25, 0.5), (0.25, 0.75), (0.5, 0.75))
    assert (one.cutoff.threshold.text(), one.matrix) == ("5", "TP 3 FN 1 FP 2 TN 2")
    one.press("Ctrl+Z")
    assert one.cutoff.threshold.text() == "8"
    one.press("Ctrl+Z")
    assert not one.cutoff.threshold.isVisible()


def test_the_arrows_step_to_the_side_that_they_point_to(one):
    def after(keys):
        one.press(keys, one.canvas)
        return one.cutoff.threshold.text()

    assert [after(keys) for keys in ("Right", "Right", "Left", "Shift+Right", "Right")] == [
        *("9", "8", "9", "2", "2")
    ]
    one.tab(one.plot.tabs, "Scores")
    assert after("Right") == "3"


def test_the_guide_of_the_scores_view_drags_the_same_point(one):
    one.pick(one.cutoff.rule, "Closest")
    one.tab(one.plot.tabs, "Scores")
    height = one.plot.figure.first.y.high * 0.98 + one.plot.figure.first.y.low * 0.02
    one.drag((5.5, height), (3.4, height))
    assert one.matrix == "TP 3 FN 1 FP 3 TN 1"


def test_a_typed_threshold_gives_every_measure(one):
    one.pick(one.cutoff.rule, "Threshold")
    assert one.cutoff.threshold.text() == "6"
    one.type(one.cutoff.threshold, "5", enter=True)
    assert one.cutoff.sign.text() == "Positive if score ≥"
    assert one.matrix == "TP 3 FN 1 FP 2 TN 2"
    assert values(one, *one.cutoff.performance.values) == [
        *("0.750", "0.500", "0.600", "0.667", "1.50", "0.500", "0.625"),
        *("0.667", "0.258", "0.250", "0.375"),
    ]
    assert one.cutoff.performance.intervals["sensitivity"].text() == "0.301–0.954"
    assert "Chosen on this data" in one.cutoff.origin.text()
    one.click(one.cutoff.fixed)
    assert one.cutoff.origin.text() == ""


@pytest.mark.parametrize("text", ["abc", "nan", "1,234", ""])
def test_a_threshold_that_is_no_number_changes_nothing(one, text):
    one.pick(one.cutoff.rule, "Closest")
    one.type(one.cutoff.threshold, text, enter=True)
    assert (one.cutoff.threshold.text(), one.matrix) == ("6", "TP 3 FN 1 FP 1 TN 3")


def test_lower_scores_turn_the_sign_round(three):
    three.select("c.txt")
    three.button("Reverse")
    three.pick(three.cutoff.rule, "Closest")
    assert three.cutoff.sign.text() == "Positive if score ≤"
    assert (three.cutoff.threshold.text(), three.matrix) == ("5", "TP 3 FN 1 FP 1 TN 3")


def test_every_rule(one):
    panel = one.cutoff
    one.pick(panel.rule, "Youden")
    assert [panel.ties.itemText(at) for at in (0, 1)] == ["Tie 1/2: 8", "Tie 2/2: 6"]
    one.pick(panel.ties, "Tie 2")
    assert panel.threshold.text() == "6"
    one.pick(panel.rule, "Target sensitivity")
    assert panel.threshold.text() == "3" and not panel.ties.isVisible()
    one.type(panel.target, "70%", enter=True)
    assert (panel.target.text(), panel.threshold.text()) == ("0.7", "6")
    one.pick(panel.rule, "Target specificity")
    assert panel.threshold.text() == "8"
    one.pick(panel.rule, "Least expected cost")
    one.fill(None, "1", "5")
    assert (panel.threshold.text(), *values(one, "expected_cost")) == ("3", "0.375")
    one.pick(panel.rule, "Greatest utility")
    one.fill(None, "1", "-4", "1", "0")
    assert panel.threshold.text() == "8"
    one.pick(panel.rule, "None")
    assert not panel.performance.isVisible()


def test_a_stated_prevalence_governs_the_predictive_values(one):
    one.pick(one.cutoff.rule, "Closest")
    one.click(one.cutoff.performance.stakes)
    one.fill("0")
    assert "between 0 and 1" in one.dialog.error.text.text()
    one.fill("10%", "-1")
    assert one.dialog.error.isVisible()
    one.fill("10%", "1")
    assert values(one, "sensitivity", "ppv", "npv") == ["0.750", "0.250", "0.964"]
    assert "Stated prevalence 0.100" in one.cutoff.performance.note.text()


def test_each_cell_of_the_matrix_lists_its_cases(one):
    one.pick(one.cutoff.rule, "Closest")
    for cell, sites in {"tp": "124", "fn": "7", "fp": "3", "tn": "568"}.items():
        one.click(one.cutoff.performance.cells[cell])
        listed = [(row[1][3], float(row[2])) for row in rows(one.dialog.view)]
        assert listed == [(site, 10 - int(site)) for site in sites]
        assert one.dialog.view.height() > one.dialog.height() / 2
        one.button("Close")


def test_a_cut_off_is_applied_locked_to_another_curve(two):
    two.pick(two.cutoff.rule, "Closest")
    two.menu_of(two.cutoff.lend, "b.txt")
    two.select("b.txt")
    locked = "6", "TP 2 FN 2 FP 2 TN 2"
    assert two.cutoff.origin.text() == "Chosen on a.txt, and locked."
    assert (two.cutoff.threshold.text(), two.matrix) == locked
    two.tab(two.tables.tabs, "Thresholds")
    for attempt in (
        lambda: two.drag((0.25, 0.25)),
        lambda: two.press("Right", two.canvas),
        lambda: two.click_row(1),
    ):
        two.window.status.clearMessage()
        attempt()
        assert two.workspace.operating_point.statement == "≥ 6"
        assert "Unlock" in two.window.status.currentMessage()
        assert two.tables.view.picked_row == 4
    two.click(two.cutoff.unlock)
    two.tab(two.tables.tabs, "Thresholds")
    two.click_row(1)
    assert two.matrix == "TP 1 FN 3 FP 0 TN 4"


@pytest.mark.parametrize("quick", [True, False])
def test_a_chosen_cut_off_has_its_out_of_bag_rates_unasked_if_quick(one, monkeypatch, quick):
    monkeypatch.setattr(operating, "is_quick", lambda *_: quick)
    one.menu("Analyse", "Intervals")
    one.fill(None, "200")
    one.pick(one.cutoff.rule, "Closest")
    panel = one.cutoff.performance
    assert panel.out_of_bag.isVisible() == quick != one.cutoff.estimate.isVisible()
    if not quick:
        one.click(one.cutoff.estimate)
    words = panel.out_of_bag.text().replace(",", "").split()
    assert words[:4] == ["Out", "of", "bag:", "sensitivity"] and 0 < float(words[4]) < 0.75
    assert panel.honest.isVisible() != quick


def test_thresholds_follows_the_point_and_sets_it(one):
    one.tab(one.tables.tabs, "Thresholds")
    assert [row[0] for row in one.table] == [f"{n}.5" for n in range(9, 0, -1)]
    one.drag((0.25, 0.75))
    view = one.tables.view
    assert one.table[view.picked_row] == ["5.5", "0.750", "0.750", "3", "1", "3", "1"]
    one.click_row(2)
    one.press("Down")
    one.click_row(6, SHIFT)
    assert view.has_several_rows and one.cutoff.threshold.text() == "7"


def test_thresholds_keeps_to_one_row_while_shift_is_down(one):
    one.tab(one.tables.tabs, "Thresholds")
    one.click_row(1)
    one.canvas.setFocus()
    QTest.keyPress(one.window.windowHandle(), Qt.Key.Key_Right, SHIFT)
    one.settle()
    QTest.keyRelease(one.window.windowHandle(), Qt.Key.Key_Right)
    assert one.tables.view.picked_row == 8


def test_tabbing_and_scrolling_through_the_window_edit_nothing(one):
    one.wheel(QPoint(5, 5), -1, over=one.cutoff.rule)
    reached = set()
    for tab in "Thresholds", "Cut-off":
        one.tab(one.tables.tabs, tab)
        for _ in range(18):
            one.press("Tab")
            reached.add(one.window.focusWidget())
    assert {one.canvas, one.tables.view, one.cutoff.rule, one.lists.graph} <= reached
    assert not one.window.isWindowModified()


def test_the_rows_of_a_cell_are_listed_and_exported(one, tmp_path):
    one.pick(one.cutoff.rule, "Youden")
    one.click(one.cutoff.performance.cells["tp"])
    assert rows(one.dialog.view)[0] == ["2", "Arg1-Ser2", "9"]
    one.button("Export…")
    one.choose(tmp_path / "rows.csv")
    assert "Arg1-Ser2" in (tmp_path / "rows.csv").read_text()
    one.button("Close")


def test_units_follow_the_cut_off(one):
    one.pick(one.cutoff.rule, "Closest")
    one.menu("Edit", "Notes")
    one.fill(None, None, "U/mL")
    assert one.cutoff.units.text() == "U/mL"
    one.tab(one.tables.tabs, "All cut-offs")
    assert one.table[0][1] == "≥ 6 U/mL"
