import gc
import time
import weakref

import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from rocviewer.document.style import COLOURS
from rocviewer.gui.files.examples import EXAMPLES
from rocviewer.gui.plot.canvas import Canvas
from tests.gui.window.user import titles, wait_until

BROKEN = "CleavageSite TrueCleavage? PoPSScore\nArg1-Ser2 + 3\nArg2-Ser3 - 1\nArg3-Ser4 + 2 7 7\n"


def test_the_empty_window_says_what_to_do(user):
    window = user.window
    assert window.welcome.isVisible() and not window.side.isVisible()
    controls = window.load, window.zoom_in, window.zoom_out, user.lists.to_dont_graph
    assert [one.text() for one in controls if one.isVisible()] == [
        *("Load a data file", "zoom +", "zoom -", ">>")
    ]
    assert [one.isEnabled() for one in controls] == [True, False, False, False]
    assert not window.windowIcon().isNull()


def test_further_examples_wait_behind_one_button(user):
    user.menu_of(user.window.welcome.more, "Subgroups")
    assert len(user.legend) == 3


def test_the_button_loads_several_files(user, files):
    user.click(user.window.load)
    user.choose(*files[:2])
    assert user.graph == ["a.txt", "b.txt"]
    assert user.legend == ["a.txt AUC 0.750", "b.txt AUC 0.625"]
    first, second = (entry.style for entry in user.plot.figure.first.legend)
    assert first.colour == COLOURS[0] != second.colour and first.marker != second.marker
    assert [(row[0], row[1], row[3], *row[5:]) for row in user.table] == [
        ("a.txt", "0.750", "Good", "4", "4"),
        ("b.txt", "0.625", "Average", "4", "4"),
    ]


def test_the_first_plot_appears_at_its_final_size(new_user, files, monkeypatch):
    widths, resize = [], Canvas.resizeEvent
    monkeypatch.setattr(
        Canvas, "resizeEvent", lambda one, event: (widths.append(one.width()), resize(one, event))
    )
    user = new_user()
    user.drop(files[0])
    assert widths == [user.canvas.width()]


def test_two_pops_files_meet_no_options(two):
    assert titles(two.tables.tabs) == ["Summary", "Cut-off", "Compare", "Thresholds"]
    assert "Calibration" not in titles(two.plot.tabs)
    assert not two.cutoff.ties.isVisible()
    assert not two.cutoff.performance.isVisible() and not two.window.banner.isVisible()


def test_the_selected_curve_says_what_it_is(user, write):
    user.drop(write("gaps.csv", "label,score\nyes,3\nno,2\nyes,1\nno,0\nyes,NA\n"))
    panel = user.curve
    assert (panel.area.text(), panel.grade.text()) == ("AUC 0.750", "Good")
    assert panel.interval.text() == f"95% CI {user.table[0][2]}"
    assert "Newcombe" in panel.notices.small_print.text()
    assert user.question == (
        "label: 2 positive (“yes”), 2 negative (“no”). "
        "Higher score = positive · 1 row left out (missing score)"
    )
    user.click(panel.left_out)
    assert [user.dialog.view.rows.text(0, at).strip() for at in (0, 2)] == ["6", "missing score"]
    user.button("Close")


@pytest.mark.parametrize("where", ["window", "list", "plot"])
def test_a_drop_anywhere_loads_a_copy(one, files, where):
    target = {"window": one.window, "list": one.lists.graph.viewport(), "plot": one.canvas}[where]
    assert one.drop(files[1], on=target) == Qt.DropAction.CopyAction
    assert one.graph == ["a.txt", "b.txt"]


def test_a_dropped_folder_of_parts_is_one_table(one, tmp_path):
    (folder := tmp_path / "run").mkdir()
    for label in (0, 1):
        part = pl.DataFrame({"label": [label] * 2, "score": [label + 0.5, 0.75]})
        part.write_parquet(folder / f"part-{label}.parquet")
    one.drop(folder)
    assert one.graph == ["a.txt", "run"]


def test_a_bad_file_costs_the_good_ones_nothing(one, files, write):
    one.drop(write("empty.txt", ""), files[1], files[0].with_name("absent.txt"), files[2])
    assert one.graph == ["a.txt", "b.txt", "c.txt"]
    said = one.window.banner.text.text()
    assert "empty.txt" in said and "absent.txt" in said
    one.button("Dismiss")
    assert not one.window.banner.isVisible()


def test_cancel_stops_a_load_and_keeps_the_rest(one, files, monkeypatch):
    def endless(recipe, progress):
        while True:
            progress(0.5)
            time.sleep(0.002)

    monkeypatch.setattr("rocviewer.gui.importing.importer.load_or_draft", endless)
    one.patient = False
    one.drop(files[1])
    wait_until(one.window.status.cancel.isVisible)
    assert one.window.status.label.text() == "Loading b.txt…"
    one.button("Cancel")
    one.settle()
    assert one.legend == ["a.txt AUC 0.750"] and not one.window.opening.importer.busy


def test_a_broken_line_is_named(one, write):
    one.drop(write("broken.txt", BROKEN))
    said = " ".join(label.text() for label in one.dialog.findChildren(QLabel))
    assert "broken.txt" in said and "Line 4 has 5 cells" in said
    one.press("Esc")
    assert one.legend == ["a.txt AUC 0.750"]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.title)
def test_every_example_opens_without_a_question(user, example):
    user.example(example.title)
    assert user.graph and user.dialog is None and not user.window.banner.isVisible()
    assert user.curve.area.text().startswith("AUC 0.")


def test_pasted_cells_become_a_curve(user):
    QApplication.clipboard().setText("label\tscore\n1\t3\n0\t2\n1\t1\n0\t0\n")
    user.press("Ctrl+V")
    assert user.legend == ["Pasted cells AUC 0.750"]
    QApplication.clipboard().setText(" ")
    user.press("Ctrl+V")
    assert user.window.status.currentMessage() == "The clipboard holds no cells."


def test_geometry_folder_and_recent_files_are_remembered(new_user, files):
    first = new_user()
    first.drop(files[0])
    first.window.resize(790, 640)
    first.press("Ctrl+Q")
    assert not first.window.isVisible()
    second = new_user()
    assert second.window.height() == 640
    second.press("Ctrl+O")
    assert second.dialog.directory().absolutePath() == files[0].parent.as_posix()
    second.press("Esc")
    second.menu("File", "Open recent", "a.txt")
    assert second.graph == ["a.txt"]


def test_work_is_saved_and_reopened_through_the_menus(two, tmp_path):
    two.pick(two.cutoff.rule, "Closest")
    assert two.window.isWindowModified()
    two.press("Ctrl+N")
    two.button("Save")
    two.choose(tmp_path / "work.rocproj")
    two.button("Keep the names")
    assert two.window.welcome.isVisible()
    two.menu("File", "Open project")
    two.choose(tmp_path / "work.rocproj")
    assert two.legend == ["a.txt AUC 0.750", "b.txt AUC 0.625"]
    assert two.matrix == "TP 3 FN 1 FP 1 TN 3"
    assert two.window.windowTitle().startswith("work.rocproj") and not two.window.isWindowModified()


def test_a_changed_file_is_reloaded_from_its_notice(one, files):
    files[0].write_text(files[1].read_text("utf-8"))
    one.workspace.outdated = frozenset(one.workspace.document.datasets)
    one.workspace.refresh()
    one.settle()
    one.button("Reload")
    assert one.legend == ["a.txt AUC 0.625"] and not one.notices


def test_columns_and_roles_reopens_the_import_dialog(one):
    one.menu("Edit", "Columns and roles")
    one.button("OK")
    assert one.legend == ["a.txt AUC 0.750"] and one.dialog is None
    one.menu("File", "Load two files as one")
    one.press("Esc")
    assert one.graph == ["a.txt"] and one.dialog is None


def test_columns_and_roles_starts_from_a_reversal_and_keeps_it(one):
    one.press("Ctrl+R")
    one.menu("Edit", "Columns and roles")
    one.button("OK")
    assert one.legend == ["a.txt AUC 0.250"]
    assert one.workspace.document.datasets[0].recipe.roles.lower == ("PoPSScore",)


def test_a_new_project_frees_the_old_data(two):
    two.pick(two.cutoff.rule, "Youden")
    two.tab(two.tables.tabs, "Compare")
    two.tab(two.tables.tabs, "Thresholds")
    two.tab(two.plot.tabs, "Scores")
    held = [weakref.ref(data) for data in two.workspace.document.datasets]
    two.press("Ctrl+N")
    two.button("Don't save")
    gc.collect()
    assert [data() for data in held] == [None, None]
