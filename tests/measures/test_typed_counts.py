import pytest
from PySide6.QtWidgets import QApplication

from rocviewer.document import edits
from rocviewer.document.data.typed_counts import TypedCounts, dataset_of, typed_counts
from rocviewer.document.project import open_project, save_project
from rocviewer.gui.dialogs.counts import CountsGrid
from tests.datasets import dataset, document_of


def type_cells(user, *texts):
    for cell, text in zip(user.dialog.findChild(CountsGrid).cells, texts, strict=False):
        user.type(cell, text)
    user.button("OK")


def test_a_typed_table_shows_its_rates_and_can_be_changed(user):
    user.menu("File", "Type counts")
    type_cells(user, "45", "10", "5", "1,090")
    at = user.workspace.operating_point
    assert (at.tpr, at.fpr) == (45 / 50, 10 / 1100)
    assert user.tables.current == "cutoff"
    assert at.statement == "positive test" and not user.cutoff.threshold.isVisible()
    user.menu("Edit", "Counts")
    cells = user.dialog.findChild(CountsGrid).cells[:4]
    assert [cell.text() for cell in cells] == ["45", "10", "5", "1090"]
    type_cells(user, "15")
    assert user.workspace.operating_point.tpr == 15 / 20 and len(user.graph) == 1
    user.press("Ctrl+Z")
    assert user.workspace.operating_point.tpr == 45 / 50


@pytest.mark.parametrize(
    ("texts", "message"),
    [(("4.5", "1"), "whole number"), (("-1", "1"), "whole number"), (("3", "", "4"), "negative")],
)
def test_a_bad_count_keeps_the_grid_open(user, texts, message):
    user.menu("File", "Type counts")
    type_cells(user, *texts)
    assert message in user.dialog.error.text.text() and not user.workspace.document.curves
    user.button("Cancel")


def test_a_pasted_block_fills_the_grid(user):
    user.menu("File", "Type counts")
    QApplication.clipboard().setText("3\t33\r\n2\t6\r\n2\t6\r\n11\t11\r\n33\t2\r\n")
    user.press("Ctrl+V", user.dialog.findChild(CountsGrid).cells[0])
    user.button("OK")
    assert user.legend == ["Typed counts AUC 0.893"]
    user.pick(user.cutoff.rule, "Youden")
    assert user.workspace.operating_point.statement == "≥ 4" and user.cutoff.threshold.isVisible()


@pytest.mark.parametrize("rows", [((5, 90), (45, 0)), ((0, 9), (0, 0), (4, 2), (8, 1))])
def test_typed_counts_come_back_from_a_project(rows, tmp_path):
    typed = TypedCounts("Reader 1, v2.xlsx", rows)
    save_project(document_of(dataset_of(typed)), tmp_path / "a.rocproj")
    assert typed_counts(open_project(tmp_path / "a.rocproj").datasets[0]) == typed


def test_a_yes_no_test_needs_no_rule(report, tmp_path):
    (tmp_path / "a.csv").write_text("label,strip\n" + "1,1\n" * 8 + "1,0\n" * 2 + "0,0\n0,1\n0,0\n")
    (at,) = report("a.csv --truth label --score strip")["curves"][0]["cutoffs"]
    assert (at["sensitivity"], at["specificity"]) == (0.8, 2 / 3)
    assert at["origin"] == "fixed beforehand"


def test_only_two_values_make_a_yes_no_test_and_it_can_be_reversed():
    columns = {"label": [0, 1] * 500, "two": [2, 1, None, 1] * 250, "three": [0, 1] * 500}
    columns["three"][1] = 0.5
    document = document_of(dataset(roles={"truth": "label", "scores": ("two", "three")}, **columns))
    two, three = document.curves
    assert (two.cutoff.value, three.cutoff) == (1.5, None)
    assert edits.reverse(document, two.key).curves[0].cutoff == two.cutoff
