import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMenu

from rocviewer.document.project import open_project, save_project
from rocviewer.gui.files.projects import MOST_RECENT, Projects


@pytest.fixture
def projects(desk):
    made = Projects(desk.workspace, desk)
    desk.may_close = made.may_close
    desk.load()
    return made


@pytest.fixture
def gate(monkeypatch):
    """Holds up every save until it is set."""
    opened = threading.Event()

    def slow_save(*arguments):
        assert opened.wait(5)
        return save_project(*arguments)

    monkeypatch.setattr("rocviewer.gui.files.projects.save_project", slow_save)
    yield opened
    opened.set()


def saved_name(desk, name="study.rocproj"):
    return open_project(desk.folder / name).curves[0].name


def test_save_asks_for_a_name_once_and_open_brings_the_work_back(desk, projects):
    desk.edit(name="first")
    projects.save()
    assert desk.choose("study") == "data"
    desk.settle()
    desk.edit(name="second")
    projects.save()
    desk.settle()
    assert not desk.workspace.modified and desk.said == ["Saved study.rocproj"] * 2
    projects.new()
    assert desk.names == [] and desk.workspace.project is None
    (desk.folder / "data.csv").unlink()
    projects.open()
    desk.choose("study.rocproj")
    desk.settle()
    assert desk.names == ["second"] and not desk.workspace.modified
    assert desk.workspace.project == desk.folder / "study.rocproj"


def test_a_name_with_a_dot_gets_the_suffix_and_is_not_replaced_unasked(desk, projects):
    (desk.folder / "v1.2.rocproj").write_text("old")
    for answer in ("Cancel", "Replace"):
        assert (desk.folder / "v1.2.rocproj").read_text("utf-8") == "old"
        projects.save_as()
        desk.choose("v1.2")
        assert "v1.2.rocproj is there already" in desk.answer(answer)
        desk.settle()
    assert saved_name(desk, "v1.2.rocproj") == "data.csv"


def test_someone_who_only_looked_is_not_asked(desk, projects):
    assert desk.close() and desk.shown() is None


def test_cancel_or_escape_keeps_the_window_and_dont_save_closes_it(desk, projects, qtbot):
    desk.edit(name="mine")
    assert not desk.close()
    desk.answer("Cancel")
    desk.close()
    qtbot.keyClick(desk.shown(), Qt.Key.Key_Escape)
    assert desk.isVisible() and desk.shown() is None
    desk.close()
    desk.answer("Don't save")
    assert not desk.isVisible()


def test_the_window_closes_only_once_the_work_is_saved(desk, projects, gate):
    desk.edit(name="mine")
    desk.close()
    desk.answer("Save")
    desk.shown(QFileDialog).reject()
    assert desk.isVisible()
    desk.close()
    desk.answer("Save")
    desk.choose("study")
    assert not desk.close()
    gate.set()
    desk.settle()
    assert not desk.isVisible() and saved_name(desk) == "mine"


def test_a_failed_save_says_so_and_drops_nothing(desk, projects):
    desk.workspace.mark_saved(None, desk.folder / "gone" / "<b>.rocproj")
    projects.new()
    assert desk.answer("Save") == "Save the changes to <b>.rocproj?"
    desk.settle()
    assert "was not written" in desk.complaints[0]
    assert desk.names == ["data.csv"] and desk.workspace.modified


def test_an_edit_during_a_save_is_still_unsaved_and_a_second_save_takes_it(desk, projects, gate):
    projects.save_to(desk.folder / "study.rocproj")
    desk.edit(name="later")
    projects.new()
    gate.set()
    desk.answer("Cancel")
    assert desk.workspace.modified and saved_name(desk) == "data.csv"
    gate.clear()
    projects.save()
    desk.edit(name="last")
    projects.save()
    gate.set()
    desk.settle()
    assert not desk.workspace.modified and saved_name(desk) == "last"


def test_a_cancelled_save_neither_closes_the_window_nor_blocks_the_next(desk, projects, gate):
    desk.edit(name="mine")
    projects.save_to(desk.folder / "study.rocproj")
    desk.close()
    desk.workspace.cancel()
    gate.set()
    projects.save_to(desk.folder / "study.rocproj")
    desk.settle()
    assert desk.isVisible() and saved_name(desk) == "mine"


def test_a_damaged_project_is_refused_and_the_work_stays(desk, projects):
    (desk.folder / "bad.rocproj").write_text("half")
    desk.edit(name="mine")
    projects.open(desk.folder / "bad.rocproj")
    desk.answer("Don't save")
    desk.settle()
    assert "not a ROC Viewer project" in desk.complaints[0]
    assert desk.names == ["mine"] and desk.workspace.modified and projects.recent == []


def test_an_edit_made_while_a_project_opens_is_asked_about(desk, projects):
    save_project(desk.workspace.document, desk.folder / "study.rocproj")
    projects.open(desk.folder / "study.rocproj")
    desk.edit(name="meanwhile")
    desk.answer("Cancel")
    assert desk.names == ["meanwhile"]


def test_recent_files_are_projects_and_data_newest_first(desk, projects, qtbot):
    projects.remember(desk.folder / "R&D, 1.csv")
    assert projects.recent == [desk.folder / "R&D, 1.csv"]
    for number in range(MOST_RECENT):
        projects.remember(desk.folder / f"{number}.csv")
    projects.remember(desk.folder / "R&D, 1.csv")
    projects.save_to(desk.folder / "study.rocproj")
    desk.settle()
    projects.new()
    menu = QMenu(desk)
    projects.fill_recent_menu(menu)
    project, data, *others, _, clear = menu.actions()
    assert data.text().startswith("R&&D") and len(others) == MOST_RECENT - 2
    with qtbot.waitSignal(projects.data_wanted) as wanted:
        data.trigger()
    assert wanted.args == [desk.folder / "R&D, 1.csv"]
    project.trigger()
    desk.settle()
    assert desk.names == ["data.csv"]
    clear.trigger()
    assert projects.recent == []
