import threading
import time

import pytest

from rocviewer.analysis.cache import cached
from rocviewer.analysis.measures import measure
from rocviewer.figures.model.marks import Ribbon, Shade, Whiskers
from rocviewer.gui.panels import status
from tests.gui.window.user import titles, wait_until

SORTED = "label,score\n1,{}\n1,{}\n1,{}\n0,{}\n0,{}\n0,{}\n"


def fewer_replicates(user):
    user.menu("Analyse", "Intervals")
    user.fill(None, "100")


def marks(user, kind):
    return [mark for mark in user.plot.figure.first.marks if isinstance(mark, kind)]


def test_two_pops_files_pair_by_themselves(two):
    two.tab(two.tables.tabs, "Compare")
    [[first, second, *areas, difference, _, p, pairing, cases]] = two.table
    assert areas == ["0.750", "0.625"]
    assert (first, second, difference, pairing, cases) == ("a.txt", "b.txt", "0.125", "paired", "8")
    verdict = two.tables.compare.verdict.text()
    assert "nor that they are equal" in verdict and f"p = {p}" in verdict
    two.menu_of(two.tables.compare.change, "Unpaired")
    assert two.table[0][-2] == "unpaired"
    assert two.tables.compare.pairing.text() == "Unpaired, as you chose."


@pytest.mark.parametrize(("answer", "pairing"), [("Same", "paired"), ("Different", "unpaired")])
def test_there_is_no_p_until_the_pairing_is_answered(user, write, answer, pairing):
    user.drop(
        write("x.csv", SORTED.format(6, 5, 2, 4, 3, 1)),
        write("y.csv", SORTED.format(1, 6, 3, 5, 2, 4)),
    )
    user.menu("Analyse", "Compare curves")
    assert user.table[0][6:8] == ["not estimable", "to be settled"]
    assert user.tables.compare.verdict.text().startswith("Do x.csv and y.csv score the same cases?")
    user.button(f"{answer} cases")
    assert user.table[0][4] == "0.333" and user.table[0][7] == pairing
    assert 0 < float(user.table[0][6]) < 1 and not user.tables.compare.same.isVisible()


def test_three_curves_get_holm_an_omnibus_test_and_a_reference(three):
    three.tab(three.tables.tabs, "Compare")
    panel = three.tables.compare
    assert [row[4] for row in three.table] == ["0.125", "0.500", "0.375"]
    assert all(float(row[7]) >= float(row[6]) for row in three.table)
    assert "all AUCs are equal" in three.tables.note.text()
    three.click_row(2)
    assert "b.txt or c.txt" in panel.verdict.text()
    three.pick(panel.reference, "c.txt")
    assert len(three.table) == 2 and all("c.txt" in row[:2] for row in three.table)
    fewer_replicates(three)
    for test in ("permutation", "bootstrap"):
        three.pick(panel.test, test)
        assert test in three.tables.note.text()
    three.pick(panel.measure, "average precision")
    assert "average precision" in panel.verdict.text()
    three.pick(panel.test, "MOVER")
    assert "paired MOVER" in three.tables.note.text()


def test_the_level_and_the_method_of_the_interval(one):
    one.menu("Analyse", "Intervals")
    one.fill("100")
    assert "under 100%" in one.dialog.error.text.text()
    one.pick(one.choice("Interval of the AUC"), "DeLong Wald")
    one.fill("50")
    # Each class's placements have a variance of 1/8 and 1/12.
    assert one.curve.interval.text() == "50% CI 0.612–0.888"
    assert "Wald" in one.curve.notices.small_print.text()


def test_a_partial_auc_is_typed_then_dragged(one):
    fewer_replicates(one)
    one.menu("Analyse", "Measure", "Partial AUC")
    one.fill("0.5", "0.2")
    assert one.dialog.error.isVisible()
    one.fill("0", "25%")
    assert (one.table[0][1], one.table[0][3]) == ("0.125", "0.714")
    one.drag((0.25, 0.1), (0.4, 0.1), (0.5, 0.1))
    assert (one.table[0][1], one.table[0][3]) == ("0.312", "0.750")
    assert [(shade.low, shade.high) for shade in marks(one, Shade)] == [(0, 0.5)]
    one.press("Ctrl+Z")
    assert one.table[0][1] == "0.125"
    one.menu("Analyse", "Measure", "Partial AUC")
    one.pick(one.choice("Range of"), "No partial")
    one.button("OK")
    assert "Partial AUC" not in titles(one.tables.tabs) and not marks(one, Shade)


def test_a_band_and_the_sensitivity_at_a_specificity(one):
    fewer_replicates(one)
    one.menu("View", "Show", "Pointwise confidence band")
    [band] = marks(one, Ribbon)
    assert (band.low < band.high).any() and "pointwise" in " ".join(one.legend).lower()
    one.menu("Analyse", "Measure", "Sensitivity at a specificity")
    one.fill("0.6")
    assert one.table[0][:3] == ["a.txt", "0.6", "0.750"]


def test_several_fixed_rates_each_get_a_row_and_a_bar(one):
    one.menu("Analyse", "Measure", "Sensitivity at a specificity")
    one.fill("50,75")
    assert one.dialog is not None
    one.fill("50, 75 %", "0.5,0.75")
    assert [bar.along for bar in marks(one, Whiskers)] == ["y", "y", "x", "x"]
    one.tab(one.tables.tabs, "At sensitivity")
    assert [row[1] for row in one.table] == ["0.5", "0.75"]
    one.click_row(1)
    assert one.tables.view.picked_row == 1


@pytest.mark.parametrize("by_key", [False, True])
def test_a_long_bootstrap_is_cancelled_and_resumed(one, monkeypatch, by_key):
    go, measured = threading.Event(), measure.measured

    def held_up(results, *arguments):
        while not go.wait(0.002):
            results.progress(0.5)
        return measured(results, *arguments)

    monkeypatch.setattr(measure, "measured", held_up)
    monkeypatch.setattr(status, "_QUIET_SECONDS", 0)
    one.menu("Analyse", "Intervals")
    one.pick(one.choice("Interval of the AUC"), "Bootstrap")
    one.patient, bar = False, one.window.status
    one.fill(None, "100")
    wait_until(lambda: bar.cancel.isVisible() and bar.bar.value() == 500)
    assert (one.curve.area.text(), one.curve.interval.text()) == ("AUC 0.750", "95% CI …")
    one.press("Esc") if by_key else one.click(bar.cancel)
    wait_until(bar.resume.isVisible)
    one.settle()
    assert one.table[0][1:3] == ["0.750", "…"]
    go.set()
    one.click(bar.resume)
    one.settle()
    assert "bootstrap" in one.curve.notices.small_print.text() and "…" not in one.table[0]
    wait_until(lambda: not bar.resume.isVisible())


def test_a_small_partial_auc_is_not_compared_as_zero(two):
    fewer_replicates(two)
    two.menu("Analyse", "Measure", "Partial AUC")
    two.fill("0", "0.1%")
    two.tab(two.tables.tabs, "Compare")
    two.pick(two.tables.compare.measure, "partial")
    # Two and one of the four positives outscore every negative.
    assert two.table[0][2:5] == ["0.00050", "0.00025", "0.00025"]


def test_sensitivities_can_be_compared_once_there_is_a_specificity(two):
    fewer_replicates(two)
    two.tab(two.tables.tabs, "Compare")
    panel = two.tables.compare
    assert panel.measure.findText("sensitivity") < 0
    two.menu("Analyse", "Measure", "Sensitivity at")
    two.fill("75%")
    two.tab(two.tables.tabs, "Compare")
    two.pick(panel.measure, "sensitivity")
    # Three and two of the four positives outscore all negatives but one.
    assert two.table[0][2:5] == ["0.750", "0.500", "0.250"]
    assert "sensitivity at specificity 0.75" in panel.verdict.text()


def test_typing_replaces_the_number_that_a_dialog_opens_with(user, write):
    user.drop(write("m.csv", "label,score\n" + "".join(f"{n % 2},{n}\n" for n in range(80))))
    fewer_replicates(user)
    user.menu("Analyse", "Measure", "Sensitivity at")
    for key in ("8", "0", "Return"):
        user.press(key)
    assert user.table[0][1] == "0.8"
    assert user.legend[-1] == "Bars: 95% CI at specificity 0.8"


def test_a_cancelled_table_does_not_claim_to_be_computing(two, monkeypatch):
    def endless(results, *_):
        while True:
            results.progress(0.5)
            time.sleep(0.002)

    monkeypatch.setattr(status, "_QUIET_SECONDS", 0)
    monkeypatch.setattr("rocviewer.analysis.comparing.table.comparisons", cached("Slow")(endless))
    two.patient = False
    two.tab(two.tables.tabs, "Compare")
    wait_until(two.window.status.cancel.isVisible)
    assert two.tables.note.text() == "Computing…"
    two.click(two.window.status.cancel)
    two.settle()
    assert two.tables.note.text() == "…"


def test_the_table_in_use_comes_back_after_a_view_with_its_own(two):
    two.tab(two.tables.tabs, "Compare")
    two.tab(two.plot.tabs, "Precision-recall")
    assert two.tables.current == "precision"
    two.tab(two.plot.tabs, "ROC")
    assert two.tables.current == "compare"


def test_too_many_curves_for_all_pairs_name_their_reference(three, monkeypatch):
    monkeypatch.setattr("rocviewer.gui.panels.tables.compare_panel.MOST_CURVES_IN_ALL_PAIRS", 2)
    monkeypatch.setattr("rocviewer.analysis.comparing.comparisons.MOST_CURVES_IN_ALL_PAIRS", 2)
    three.tab(three.tables.tabs, "Compare")
    assert {row[1] for row in three.table} == {three.tables.compare.reference.currentText()}


def test_compared_areas_have_the_digits_of_their_difference(user, write):
    # The second score swaps one positive with one negative, of 100 × 100 pairs.
    lines = (f"{n % 2},{n},{n ^ 1 if n in (100, 101) else n}\n" for n in range(200))
    user.drop(write("close.csv", "label,first,second\n" + "".join(lines)))
    if user.dialog:
        user.button("Open")
    user.tab(user.tables.tabs, "Compare")
    assert user.table[0][2:4] == ["0.5050", "0.5049"]


def test_many_models_start_against_the_best(user, write):
    rows = ([n % 2, *(n % 2 * gap + n * 17 % (19 + gap) for gap in range(7))] for n in range(80))
    user.drop(
        write("m.csv", "label,a,b,c,d,e,f,g\n" + "\n".join(",".join(map(str, row)) for row in rows))
    )
    user.menu("Analyse", "Compare curves")
    reference = user.tables.compare.reference
    assert reference.currentText() == "the best" and "all 21 pairs" in user.tables.note.text()
    assert len(user.table) == 6
    user.pick(reference, "each other")
    assert len(user.table) == 21
