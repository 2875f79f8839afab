"""Which files ask, in what order they arrive, and what one answer does for many."""

import threading
from functools import partial
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from rocviewer.gui.importing.combine import TwoFilesDialog
from rocviewer.tables.draft import trying
from rocviewer.tables.recipe import Recipe

CLEAR = "label,score\n1,0.9\n0,0.2\n1,0.7\n0,0.4\n"
OPEN = "outcome,a,b\nGood,1,5\nPoor,3,4\nGood,2,9\nPoor,4,1\nPoor,5,2\n"


def names(user):
    return [data.name for data in user.loaded]


@pytest.fixture
def gate(monkeypatch):
    """While it is shut, files whose names start with "slow" do not finish loading."""
    gate = threading.Event()

    def held(read, recipe, progress, **options):
        while Path(recipe.file).name.startswith("slow") and not gate.wait(0.005):
            progress(0.5)
        return read(recipe, progress, **options)

    for name in ("load", "Reading"):
        monkeypatch.setattr(trying, name, partial(held, getattr(trying, name)))
    return gate


def test_a_clear_file_asks_nothing_and_a_bad_one_stops_no_other(user):
    user.open(user.file(CLEAR, "a.csv"), user.file("", "empty.csv"), user.file(CLEAR, "b.csv"))
    assert names(user) == ["a.csv", "b.csv"] and user.dialog is None and not user.importer.busy
    assert [error.file for error in user.failed] == ["empty.csv"]


def test_files_arrive_in_the_order_given(user, gate):
    user.importer.open([Recipe(user.file(CLEAR, name)) for name in ("slow.csv", "quick.csv")])
    user.qtbot.waitUntil(lambda: [job.label for job in user.jobs.running] == ["Loading slow.csv"])
    assert user.importer.busy and not user.loaded
    gate.set()
    user.wait()
    assert names(user) == ["slow.csv", "quick.csv"]


def test_a_cancelled_file_holds_up_no_other(user, gate):
    user.importer.open([Recipe(user.file(CLEAR, name)) for name in ("slow.csv", "quick.csv")])
    user.jobs.running[0].cancel()
    user.qtbot.waitUntil(lambda: not user.importer.busy)
    assert names(user) == ["quick.csv"] and not user.failed


def test_a_fault_of_our_own_is_raised_and_holds_up_no_other(user, monkeypatch):
    monkeypatch.setattr(trying, "preview", lambda *arguments: 1 / 0)
    with user.qtbot.captureExceptions() as raised:
        user.open(user.file(OPEN, "a.csv"), user.file(CLEAR, "b.csv"))
    assert [kind for kind, *_ in raised] == [ZeroDivisionError]
    assert names(user) == ["b.csv"] and not user.importer.busy


def test_dialogs_queue_and_cancel_skips_one_file(user):
    other = OPEN.replace("a,b", "c,d")
    user.open(user.file(OPEN, "a.csv"), user.file(other, "b.csv"), user.file(CLEAR, "c.csv"))
    assert user.dialog.windowModality() == Qt.WindowModality.WindowModal
    assert user.dialog.windowTitle() == "Import a.csv" and user.dialog.same.isHidden()
    user.click(user.dialog.cancel)
    user.choose("Poor")
    user.accept()
    assert names(user) == ["b.csv", "c.csv"] and not user.importer.busy


def test_one_answer_serves_like_files_unless_it_does_not_fit(user):
    texts = {"a.csv": OPEN, "b.csv": OPEN, "c.csv": OPEN + "Fair,1,1\n"}
    user.open(*(user.file(text, name) for name, text in texts.items()))
    assert "2 more files" in user.dialog.same.text()
    user.choose("Poor")
    user.tick_column("b")
    user.accept()
    assert [(data.positive, len(data.scores)) for data in user.loaded] == [("Poor", 1)] * 2
    assert user.dialog.windowTitle() == "Import c.csv" and "values" in user.cards


def test_like_files_can_be_answered_apart_or_all_cancelled(user):
    user.open(*(user.file(OPEN, f"{name}.csv") for name in "abc"))
    user.choose("Poor")
    user.click(user.dialog.same)
    user.accept()
    assert user.dialog.windowTitle() == "Import b.csv"
    user.click(user.dialog.cancel)
    assert names(user) == ["a.csv"] and not user.importer.busy


def test_the_data_that_was_counted_is_the_data_that_opens(user):
    user.open_text(OPEN)
    user.choose("Poor")
    counted = user.dialog.draft.result
    assert user.accept() is counted


def test_a_large_file_asks_before_it_is_read_and_opens_once_it_is(user, gate, monkeypatch):
    monkeypatch.setattr(trying, "LARGE_BYTES", 10)
    user.importer.open([Recipe(user.file(OPEN, "slow.csv"))])
    user.qtbot.waitUntil(lambda: user.dialog is not None)
    user.cards["positive"].buttons[1].click()
    user.qtbot.waitUntil(user.dialog.progress.isVisible)
    user.qtbot.mouseClick(user.dialog.ok, Qt.MouseButton.LeftButton)
    assert user.dialog is not None and not user.loaded
    gate.set()
    user.wait()
    assert user.loaded[0].positive == "Poor" and user.dialog is None


def test_revising_starts_from_the_old_roles(user):
    user.open_text(OPEN)
    user.choose("Poor")
    user.tick_column("b")
    old = user.accept()
    user.importer.revise(old)
    user.wait()
    assert user.uses["b"] == "Not used" and user.status.startswith("3 positive (Poor)")
    user.use("b", "Score, lower is positive")
    user.choose("Good")
    user.accept()
    [(before, new)] = user.revised
    assert before is old and new.positive == "Good" and len(user.loaded) == 1
    assert [(score.name, score.lower) for score in new.scores] == [("a", False), ("b", True)]


def test_revising_a_file_that_has_gone_says_so(user):
    user.open_text(CLEAR)
    (user.folder / "data.csv").unlink()
    user.importer.revise(user.loaded[0])
    user.wait()
    assert "no such file" in str(user.failed[0]) and user.dialog is None


def test_ready_made_points_have_no_roles_to_revise(user):
    user.open_text("fpr,tpr\n0,0\n0.2,0.7\n1,1\n")
    user.importer.revise(user.loaded[0])
    user.wait()
    assert list(user.cards) == ["points"] and "3 points" in user.status


def test_pasted_cells_can_ask(user):
    user.importer.open([Recipe("Pasted", pasted=OPEN.replace(",", "\t"))])
    user.wait()
    user.choose("Poor")
    assert user.accept().name == "Pasted"


@pytest.mark.parametrize("by_id", [False, True])
def test_combining_two_files(user, monkeypatch, by_id):
    texts = ["id,p\na,3\nb,1\nc,4\n", "id,label\nb,0\nc,1\na,1\n"] if by_id else ["3\n4\n", "1\n"]
    paths = [user.file(text, f"{at}.csv") for at, text in enumerate(texts)]
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (paths.pop(0), ""))
    user.importer.combine()
    dialog = user.window.findChild(TwoFilesDialog)
    user.click(dialog.by_id if by_id else dialog.by_class)
    for button in dialog.browse:
        assert not dialog.ok.isEnabled()
        user.click(button)
    user.click(dialog.ok)
    [data] = user.loaded
    assert sorted(data.scores[0].values[data.truth == 1]) == [3, 4]
