"""Open each example and run each command of the window once, with a picture of what appears.

The build freezes this beside the app, with the very same modules, and leaves it out of the
downloads. So it may import only what the app itself does.
"""

import argparse
import ctypes
import faulthandler
import importlib
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from rocviewer.gui.window.application import Application  # It prepares for Qt.

# isort: split
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

import rocviewer
from rocviewer.gui.files.examples import EXAMPLES
from rocviewer.gui.window.main_window import MainWindow

_STEP_MS, _MOST_SECONDS = 30, 120
_NOT_RUN = {"Quit", "Paste data", "Open an example"}

Steps = Iterator[None]
"""The event loop runs at each yield."""


def commands(menu: QMenuBar | QMenu) -> Iterator[tuple[str, QAction]]:
    for action in menu.actions():
        name = action.text().replace("&", "")
        if name and name not in _NOT_RUN and action.isVisible() and action.isEnabled():
            inner = [one for one in menu.findChildren(QMenu) if one.menuAction() is action]
            yield from commands(inner[0]) if inner else [(name, action)]


class Tour:
    def __init__(self, window: MainWindow, folder: Path) -> None:
        self._window, self._folder = window, folder
        self._seen: set[str] = set()

    def steps(self) -> Steps:
        workspace = self._window.workspace
        empty = workspace.document
        yield from self._look("start", self._window)
        for example in EXAMPLES:
            workspace.start_over(empty, None)
            self._window.opening.open_example(example)
            yield from self._look(example.title, self._window)
            expect(example.title, bool(workspace.document.graphed))
            yield from self._run_commands()
        expect(f"{len(self._seen)} commands", {"Export figure…", "Copy figure"} <= self._seen)
        yield from self._read_manual()
        modules = [one.name for one in pkgutil.walk_packages(rocviewer.__path__, "rocviewer.")]
        loaded = [importlib.import_module(one) for one in modules if not one.endswith("__main__")]
        expect(f"{len(loaded)} modules", "docx" in sys.modules)

    def first_export(self) -> Steps:
        """A worker imports matplotlib while this thread keeps asking for Windows' loader lock.

        Qt does so now and then. Asked for all the time, it makes a rare deadlock all but certain.
        """
        self._window.opening.open_example(EXAMPLES[0])
        yield from self._settle()
        untouched = "matplotlib" not in sys.modules
        Application.clipboard().clear()
        dict(commands(self._window.menuBar()))["Copy figure"].trigger()
        load_with_gil = ctypes.PyDLL("kernel32").LoadLibraryW
        while self._window.workspace.jobs.running:
            load_with_gil("kernel32")
            Application.processEvents()
        yield from self._settle()
        expect("the first export", untouched and not Application.clipboard().image().isNull())

    def _run_commands(self) -> Steps:
        workspace = self._window.workspace
        document = workspace.document
        for name, action in list(commands(self._window.menuBar())):
            if name in self._seen:
                continue
            self._seen.add(name)
            action.trigger()
            yield from self._settle()
            if name == "Copy figure":
                expect("a copied figure", not Application.clipboard().image().isNull())
            for other in Application.topLevelWidgets():
                if other.isVisible() and other is not self._window:
                    yield from self._look(name, other)
                    other.close()
            if workspace.document is not document:
                workspace.start_over(document, None)
            yield from self._settle()

    def _read_manual(self) -> Steps:
        from rocviewer.gui.manual import pages
        from rocviewer.gui.manual.window import ManualWindow

        manual, pictures = ManualWindow(self._window), []
        for page in pages.contents():
            manual.open_at(page.file)
            named = re.findall(r'<img src="([^"]+)"', manual.page.toHtml())
            pictures += [QImage(str(pages.folder() / name)) for name in named]
            if named:
                yield from self._look(f"manual {page.title}", manual)
        manual.close()
        whole = bool(pictures) and not any(picture.isNull() for picture in pictures)
        expect(f"the manual's {len(pages.contents())} pages and {len(pictures)} pictures", whole)

    def _settle(self) -> Steps:
        """A dialog may wait a moment before it starts its work, so calm must last."""
        workspace, calm = self._window.workspace, 0
        faulthandler.dump_traceback_later(_MOST_SECONDS, exit=True)
        while calm < 5:
            yield
            calm = calm + 1 if workspace.settled and not workspace.jobs.running else 0

    def _look(self, name: str, widget: QWidget) -> Steps:
        yield from self._settle()
        stem = "-".join(re.findall("[a-z0-9]+", name.lower()))
        widget.grab().save(str(self._folder / f"tour-{stem}.png"))


def expect(what: str, holds: bool) -> None:
    if not holds:
        raise AssertionError(what)
    print(f"ok: {what}".encode("ascii", "replace").decode(), flush=True)


def fail(_kind: object, error: BaseException, _trace: object) -> None:
    print("FAILED:", *traceback.format_exception(error), file=sys.stderr, flush=True)
    os._exit(1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument("--first-export", action="store_true", help="only that; for Windows")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["ROCVIEWER_HOME"] = str(folder / f"home-{os.getpid()}")
    Application.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    application, window = Application(), MainWindow()
    window.workspace.complained.connect(lambda message: fail(None, RuntimeError(message), None))
    tour = Tour(window, folder)
    steps = tour.first_export() if options.first_export else tour.steps()

    # macOS sends the command line back as files to open, but for the words that Qt was given.
    expect("Qt knows the command line", any(one in sys.argv[1:] for one in application.arguments()))

    def step() -> None:
        sys.excepthook = fail  # The app's own would only tell the user.
        if next(steps, "ended"):
            application.exit()
        else:
            QTimer.singleShot(_STEP_MS, step)

    QTimer.singleShot(0, step)
    status = application.run(window)
    window.shut_down()
    return status


if __name__ == "__main__":
    sys.exit(main())
