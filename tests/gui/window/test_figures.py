"""Putting a figure together in its preview, and finding it again in the project."""

import zipfile

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from rocviewer.cli.main import main
from tests.gui.window.user import LEFT, PLAIN, wait_until


@pytest.fixture
def editing(two):
    two.pick(two.cutoff.rule, "Youden")
    two.press("Ctrl+E")
    return two


def labels(dialog):
    wait_until(lambda: dialog.preview.up_to_date)
    return dialog.preview.labels


def test_looking_keeps_no_figure(editing):
    document = editing.workspace.document
    assert len(labels(editing.dialog)) == 1
    assert not editing.dialog.add_panel.isVisible() and not editing.dialog.choice.isVisible()
    editing.button("Close")
    assert editing.workspace.document is document


def test_a_label_is_dragged_nudged_and_reset(editing):
    dialog = editing.dialog
    start = labels(dialog)[0].area.center().toPoint()
    QTest.mousePress(dialog.preview, LEFT, PLAIN, start)
    QTest.mouseMove(dialog.preview, start + QPoint(60, 90))
    QTest.mouseRelease(dialog.preview, LEFT, PLAIN, start + QPoint(60, 90))
    dropped = labels(dialog)[0].area.center().toPoint()
    assert (dropped - start - QPoint(60, 90)).manhattanLength() <= 3
    for _ in range(3):
        QTest.keyClick(dialog.preview, Qt.Key.Key_Left)
    (label,) = labels(dialog)
    assert dropped.x() - label.area.center().x() == pytest.approx(0.06 * label.plot.width(), abs=2)
    assert len(dialog.figure.panels[0].annotations) == 1
    editing.tab(dialog.tabs.tabBar(), "Panels and labels")
    editing.button("Reset")
    assert labels(dialog)[0].area.center().toPoint() == start


def test_text_and_a_p_are_added_changed_and_removed(editing):
    dialog = editing.dialog
    editing.tab(dialog.tabs.tabBar(), "Panels and labels")
    editing.menu_of(dialog.panels.add_p, "a.txt v b.txt")
    editing.button("Add text…")
    editing.type(editing.dialog.findChild(QPlainTextEdit), "n = 8")
    editing.button("OK")
    by_kind = {one.annotation.kind: one.area.center().toPoint() for one in labels(dialog)}
    editing.click(dialog.preview, by_kind["text"])
    editing.press("F2", dialog.preview)
    editing.type(editing.dialog.findChild(QPlainTextEdit), "8 sites")
    editing.button("OK")
    [p] = (one for one in labels(dialog) if one.annotation.kind == "p")
    editing.click(dialog.preview, p.area.center().toPoint())
    editing.press("Del", dialog.preview)
    assert [one.text for one in dialog.figure.panels[0].annotations] == ["8 sites"]


def test_a_named_figure_is_one_undo_step_and_is_saved_with_the_project(editing, tmp_path):
    dialog = editing.dialog
    editing.pick(dialog.form.colours, "Grey for print")
    editing.tab(dialog.tabs.tabBar(), "Panels and labels")
    editing.button("Add panel")
    editing.type(dialog.panels.title, "Sites")
    editing.button("Name…")
    editing.fill("Main")
    editing.button("Close")
    [figure] = figures = editing.workspace.document.figures
    assert [panel.view for panel in figure.panels] == ["roc", "dot-plot"]
    assert (figure.name, figure.options.palette, figure.options.width_mm) == ("Main", "grey", 183)
    editing.press("Ctrl+Z")
    assert not editing.workspace.document.figures
    editing.press("Ctrl+Y")
    editing.window.projects.save_to(project := tmp_path / "a.rocproj")
    editing.settle()
    editing.click(editing.dialog.defaultButton())  # about the names of the cases
    editing.window.projects.open(project)
    editing.settle()
    assert editing.workspace.document.figures == figures
    editing.press("Ctrl+E")
    assert editing.dialog.choice.isVisible() and editing.dialog.choice.currentText() == "Main"
    editing.button("Delete")
    editing.button("Close")
    assert not editing.workspace.document.figures
    assert main(["plot", str(project), "--figure", "Main", "-o", str(tmp_path / "a.svg")]) == 0
    assert ">Sites<" in (svg := (tmp_path / "a.svg").read_text("utf-8")) and "#d7191c" not in svg
    assert main(["report", str(project), "-o", str(tmp_path / "a.docx")]) == 0
    with zipfile.ZipFile(tmp_path / "a.docx") as word:
        assert "(B) Sites:" in word.read("word/document.xml").decode()
