"""A seeded random user. It fails on an exception, a hang, a stale number or a leak."""

import gc
import random
import sys
from collections import Counter, deque
from contextlib import ExitStack
from functools import partial
from unittest.mock import patch

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication, QFileDialog

from rocviewer.analysis.cache import Results
from rocviewer.document import edits
from rocviewer.document.data import freshness
from rocviewer.document.document import Document
from rocviewer.gui.app import background_results
from rocviewer.gui.plot import graphics, marks_layer
from rocviewer.tables.dataset import Dataset, Points
from tests.gui.window.user import User, turn, wait_until
from tests.wear.actions.weights import ACTIONS
from tests.wear.checks import Checker, check_picture
from tests.wear.dialogs import answer_dialogs
from tests.wear.formats import rows_of, text_of
from tests.wear.reach import Reach
from tests.wear.samples import BAD, samples

# The checks have a cache apart from the window's, as repeating every bootstrap would take hours.
_CHECKS_A_CACHE = 10
_CHECKS_A_PICTURE = 5
_CHECKS_A_PROJECT = 12
_MOST_ACTIONS_A_PICTURE = 40
# Small files are otherwise computed within one refresh, and drawn within one frame.
_SLOW_MACHINE = (
    (background_results, "_PATIENCE_SECONDS", 0),
    (background_results, "_MOST_JOBS", 2),
    (graphics, "_SECONDS_A_FRAME", 0.001),
    (marks_layer, "_FIRST_SIGHT", 0),
)


class Driver:
    """The seed fixes the choices. What is ready by then also depends on the machine."""

    def __init__(self, folder, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.project = folder / "work.rocproj"
        self.samples = samples(self.chance)
        for name, text in BAD.items():
            (folder / name).write_text(text)
        self.done, self.checks, self.reach = Counter(), Counter(), Reach()
        self._recent, self._errors = deque(maxlen=12), []
        self._results, self._recipes, self._situation = Results(), {}, None
        self._open_window()

    def __enter__(self):
        self._patches = ExitStack()
        for patched in (
            (sys, "excepthook", lambda _, error, __: self._errors.append(error)),
            (freshness, "QUIET_SECONDS", 0),
            # It would wait in an event loop of its own.
            (QFileDialog, "getOpenFileName", lambda *_: (self.any_file(), "")),
        ):
            self._patches.enter_context(patch.object(*patched))
        return self

    def __exit__(self, _, error, __):
        if error:
            error.add_note(f"After {self.done.total()} actions, the last: {list(self._recent)}")
        self._patches.close()
        self.user.leave()

    def run(self, actions):
        chance, goal = self.chance, self.done.total() + actions
        while self.done.total() < goal:
            with ExitStack() as patches:
                for module, name, value in _SLOW_MACHINE:
                    if chance.random() < 0.5:
                        patches.enter_context(patch.object(module, name, value))
                [action] = chance.choices(list(ACTIONS), list(ACTIONS.values()))
                self.perform(partial(action, self, self.user, chance), chance.random() < 0.4)
        least = max(goal / _MOST_ACTIONS_A_PICTURE, 3 * self.checks["picture skipped"])
        assert self.checks["picture"] >= least, f"the picture is hardly checked: {self.checks}"

    def perform(self, action, patient=True):
        """`action` is a `partial`. It is followed by the answers to its dialogs, and the checks."""
        user, name = self.user, action.func.__name__
        user.patient = patient
        self._recent.append(name)
        if action() is False:
            self._recent.pop()
            return
        self.done[name] += 1
        user.pause()
        self._answer_dialogs()
        if user.window.isVisible():
            self._check()
            self._answer_dialogs()
        if not user.window.isVisible():
            user.leave()
            self._open_window()
        gc.collect(0)
        if self._errors:
            raise self._errors.pop()

    def give(self, command):
        self._recent.append(command.name)
        if "Paste" in command.name:
            table = self.chance.choice(list(self.samples.values())).table
            QApplication.clipboard().setText(text_of(rows_of(table), "\t"))
        given = []
        link = self.user.window.menuBar().triggered.connect(lambda: given.append(True))
        name = command.name
        self.user.menu(*command.path)
        QObject.disconnect(link)
        assert given, f"a click on {name} does nothing"
        self.reach.note("command", name)

    def enter(self, situation, view="roc"):
        user, workspace = self.user, self.user.workspace
        self._rest()
        if self._situation is None or self._situation[0] is not situation:
            self._situation = situation, situation.document(self.samples, self.folder)
        document = self._situation[1]
        workspace.start_over(document, None)
        workspace.select(*(document.curves[place].key for place in situation.selected))
        workspace.show_view(view)
        user.window.show_statistics(True)
        user.tables.show_table("summary")
        if situation.lived_in:
            for name in ("first", "other"):
                workspace.edit(
                    "rename", edits.change(document, [document.curves[0].key], name=name)
                )
            workspace.undo()
            self.write_again(situation.samples[0])
            self._rest()
            user.window.reloading._look()
        self._rest()

    def recipe(self, name):
        """Its file is written on first use."""
        if name not in self._recipes:
            self._recipes[name] = self.samples[name].recipe(self.folder)
        return self._recipes[name]

    def any_file(self):
        return self.recipe(self.chance.choice([n for n in self.samples if "parts" not in n])).file

    def write_again(self, name):
        """With other numbers."""
        self.samples[name] = samples(self.chance)[name]
        self.samples[name].write(self.folder)
        self._situation = None

    def leftovers(self):
        """Empties the window, and counts the Qt objects and the data that are still alive."""
        self._rest()
        # A cancelled job holds its data until it notices.
        wait_until(lambda: not self.user.workspace.jobs._waiting)
        self.user.workspace.start_over(Document(), None)
        self.user.settle()
        QApplication.clipboard().clear()
        self._results, self._situation = Results(), None
        gc.collect()
        data = sum(isinstance(one, Dataset | Points) for one in gc.get_objects())
        return len(self.user.window.findChildren(QObject)), data

    def _open_window(self):
        self.user = User()
        self._note_refresh()
        self.user.workspace.changed.connect(self._note_refresh)
        self.user.workspace.complained.connect(self._note_complaint)
        self.user.window.opening.importer.loaded.connect(self.reach.note_file)
        self.user.workspace.remember_folder(self.project)

    def _note_complaint(self, message):
        assert "would not open again" not in message, message

    def _note_refresh(self):
        self._shown = self._state()

    def _state(self):
        workspace = self.user.workspace
        chosen = [curve.key for curve in workspace.chosen]
        return id(workspace.document), chosen, workspace.view, self.user.tables.current

    def _check(self):
        user = self.user
        user.pause()
        # A change is shown on the next turn of the event loop, but a turn may bring another.
        for _ in range(20):
            if not user.window.isVisible():
                return  # It closes once the save that Quit asked for is done.
            if self._shown == self._state():
                break
            turn()
        else:
            raise AssertionError("the window does not follow the document")
        if self._errors:
            raise self._errors.pop()
        if self.checks.total() % _CHECKS_A_CACHE == 0:
            self._results = Results()
        checker = Checker(user, self._results)
        checker.check()
        self.reach.look_at(user)
        self.checks["settled" if checker.final else "unsettled"] += 1
        due = checker.final and self.checks["settled"] % _CHECKS_A_PICTURE == 0
        if due and user.canvas.isVisible():
            self.checks["picture" if check_picture(user) else "picture skipped"] += 1
        if checker.final and self.checks["settled"] % _CHECKS_A_PROJECT == 0:
            checker.check_reopened(self.folder / "checked.rocproj")
            self.checks["project"] += 1

    def _rest(self):
        while not (self.user.workspace.settled and self.user.dialog is None):
            self.user.settle()
            self._answer_dialogs()

    def _answer_dialogs(self):
        answer_dialogs(self, self.user, self.chance)
