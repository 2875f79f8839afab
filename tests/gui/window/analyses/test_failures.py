import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import QPoint

from rocviewer.tables.recipe import Recipe, Roles
from tests.exploring.test_slices import table
from tests.gui.window.user import rows


@pytest.fixture
def frame():
    other = np.random.default_rng(1).normal(size=900).round(2)
    return table(900, shift=3.0).with_columns(other=pl.lit(other) - 2 * pl.col("label"))


@pytest.fixture
def models(user, frame, tmp_path):
    frame.write_csv(path := tmp_path / "t.csv")
    roles = Roles(scores=("score", "other"), lower=("other",), no_id=True)
    user.window.opening.open_recipes([Recipe(str(path), roles=roles)])
    user.settle()
    return user


def test_a_click_graphs_a_slice_and_leaves_the_table_as_it_is(models):
    models.menu("Analyse", "Slices")
    before = models.table
    assert before[0][:2] == ["region = r4", "score"] and before[0][-1] == "worse"
    models.click_row(0)
    assert models.graph[2] == "t.csv: score, region = r4"
    assert models.curve.area.text() == f"AUC {before[0][2]}"
    models.click_row(0)
    assert (models.table, len(models.graph)) == (before, 3)
    models.press("Down", models.tables.view)
    assert len(models.graph) == 3
    models.press("Return", models.tables.view)
    assert len(models.graph) == 4


def test_slices_say_that_the_source_is_gone(models, tmp_path):
    (tmp_path / "t.csv").unlink()
    models.menu("Analyse", "Slices")
    assert "no longer at" in models.tables.note.text()


def test_a_click_on_a_quadrant_lists_its_cases_with_their_other_columns(models, frame):
    for name, threshold in (("score", "1.5"), ("other", "-1")):
        models.select(f"t.csv: {name}")
        models.pick(models.cutoff.rule, "Threshold")
        models.type(models.cutoff.threshold, threshold, enter=True)
    models.menu("Analyse", "Disagreement")
    wanted = frame.with_row_index(offset=2).filter(pl.col("score") >= 1.5, pl.col("other") > -1)
    ill = wanted["label"].sum()
    assert f"Called only by score: {ill} pos., {len(wanted) - ill} neg." in models.legend
    start = models.canvas.position(4, 1)
    models.drag(start, start + QPoint(15, 0))
    assert models.dialog is None
    models.drag((4, 1))
    assert [int(row[0]) for row in rows(models.dialog.view)] == wanted["index"].to_list()
    models.button("Other columns")
    sheet, first = models.dialog.view.rows.sheet, wanted.row(0, named=True)
    shown = dict(
        zip((one.title for one in sheet.columns), rows(models.dialog.view)[0], strict=True)
    )
    assert (float(shown["other"]), shown["note"]) == (first["other"], first["note"])
    models.button("Close")
    models.menu("Analyse", "List the cases called by both")
    both = frame.filter(pl.col("score") >= 1.5, pl.col("other") <= -1)
    assert models.dialog.view.rows.rowCount() == len(both)
    models.button("Close")


def test_files_in_another_order_are_matched_by_id(user, frame, tmp_path):
    frame = frame.rename({"note": "id"})
    frame.select("id", "label", "score").write_csv(tmp_path / "a.csv")
    frame.select("id", "label", twice=2 * pl.col("score")).reverse().write_csv(tmp_path / "b.csv")
    user.drop(tmp_path / "a.csv", tmp_path / "b.csv")
    user.menu("Analyse", "Disagreement")
    for dots in user.plot.figure.first.marks:
        assert dots.y == pytest.approx(2 * dots.x)
