import fastexcel
import polars as pl
import pytest
from PySide6.QtCore import QTimer

from rocviewer.analysis.cutoffs.thresholds import points_sheet
from rocviewer.gui.files.exporting import Exporting


@pytest.fixture
def exporting(desk):
    return Exporting(desk.workspace, desk)


def thresholds(results, document):
    return points_sheet(results, document, document.curves[0])


def test_one_table_goes_to_csv(desk, exporting):
    desk.load()
    exporting.export_table("Thresholds", thresholds)
    assert desk.choose("points") == "data thresholds"
    desk.settle()
    assert pl.read_csv(desk.folder / "points.csv")["TP"].to_list() == [0, 1, 1, 2, 2]
    assert desk.said == ["Exported points.csv"] and desk.workspace.folder == desk.folder


def test_all_tables_go_to_one_workbook(desk, exporting):
    desk.load()
    desk.load("other.csv")
    exporting.export_tables()
    desk.choose("all")
    desk.settle()
    book = fastexcel.read_excel(desk.folder / "all.xlsx")
    assert book.sheet_names[:2] == ["Summary", "Compare"]
    assert book.load_sheet(0).to_polars()["AUC"].to_list() == [0.75, 0.75]


@pytest.mark.parametrize("name", ["data.csv", "project.csv"])
def test_no_export_overwrites_a_source_or_the_project(desk, exporting, name):
    desk.load()
    (desk.folder / "project.csv").write_text("label")
    desk.workspace.mark_saved(None, desk.folder / "project.csv")
    exporting.export_table("Thresholds", thresholds)
    QTimer.singleShot(0, lambda: desk.shown().buttons()[0].click())  # the chooser's own "Yes"
    desk.choose(name)
    desk.settle()
    assert "Choose another name" in desk.complaints[0] and not desk.said
    assert (desk.folder / name).read_text("utf-8").startswith("label")


def test_the_report_is_written(desk, exporting):
    desk.load()
    exporting.export_report(".html")
    assert desk.choose("study") == "data report"
    desk.qtbot.waitUntil(lambda: desk.said == ["Exported study.html"], timeout=30_000)
    assert "0.750" in (desk.folder / "study.html").read_text("utf-8")
