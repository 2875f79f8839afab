"""Starting the window: for a person, or to save a picture of it."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, Qt, QTimer
from PySide6.QtWidgets import QWidget

from rocviewer.analysis.cache import Results
from rocviewer.document.document import Document
from rocviewer.gui.importing.importer import HeadStart
from rocviewer.gui.window.application import Application
from rocviewer.gui.window.main_window import MainWindow
from rocviewer.progress import Progress
from rocviewer.runtime import import_distributions
from rocviewer.tables.recipe import Recipe

_POLL_MS = 4
_LONGEST_START_SECONDS = 2
_LIGHTLY_PACKED = 85

Choose = Callable[[Results, Document], Document]


def open_window(
    recipes: Sequence[Recipe],
    first: HeadStart | None,
    projects: Sequence[Path],
    view: str,
    choose: Choose | None,
) -> int:
    """`choose` applies the command line's settings, once its files are in."""
    application = Application()
    window = MainWindow()
    workspace, importer = window.workspace, window.opening.importer
    room = window.screen().availableSize()
    if window.width() >= room.width() or window.height() >= room.height():
        window.setWindowState(Qt.WindowState.WindowMaximized)

    def idle() -> bool:
        return workspace.settled and not importer.busy

    def load() -> None:
        workspace.show_view(view)
        window.opening.open_recipes(recipes, first)
        if choose:
            _once(window, idle, lambda: _apply(window, choose))

    if projects:
        window.opening.open_paths(projects)
        _once(window, idle, load)
    else:
        load()
    QTimer.singleShot(0, window, lambda: window.recovery.offer(window.projects.confirm_dropping))
    latest = time.monotonic() + _LONGEST_START_SECONDS
    _once(window, lambda: _is_final(window) or time.monotonic() > latest, import_distributions)
    return application.run(window)


def screenshot(read: Callable[[Progress], Document], view: str) -> tuple[bytes, Document]:
    """The finished window as a PNG. It asks nothing: what `read` raises is raised here."""
    application = Application()
    window = MainWindow()
    workspace, picture = window.workspace, QBuffer()
    errors: list[BaseException] = []
    places: list[object] = []
    settled = partial(_is_final, window)

    def failed(error: BaseException) -> None:
        errors.append(error)
        application.exit()

    def grab() -> None:
        # Each round of layout may ask for another, so the picture is taken once nothing moves.
        nonlocal places
        image, before = window.grab(), places
        places = [(one.geometry(), one.isVisible()) for one in window.findChildren(QWidget)]
        if places != before or not settled():
            _once(window, settled, grab)
            return
        image.save(picture, "PNG", _LIGHTLY_PACKED)
        application.exit()

    def loaded(document: Document) -> None:
        workspace.start_over(document, None)
        workspace.show_view(view)
        _once(window, settled, grab)

    workspace.complained.connect(lambda message: failed(RuntimeError(message)))
    workspace.jobs.start("Loading", read, loaded, failed)
    application.run(window)
    window.shut_down()
    if errors:
        raise errors[0]
    return bytes(picture.data().data()), workspace.document


def _is_final(window: MainWindow) -> bool:
    return window.workspace.settled and window.plot.canvas.settled


def _apply(window: MainWindow, choose: Choose) -> None:
    workspace, document = window.workspace, window.workspace.history.document

    def done(chosen: Document) -> None:
        if workspace.history.document is document:
            workspace.edit_lightly("apply the options", chosen)
        else:
            _apply(window, choose)

    workspace.compute("Applying the options", lambda results: choose(results, document), done)


def _once(window: MainWindow, condition: Callable[[], bool], then: Callable[[], object]) -> None:
    QTimer.singleShot(
        _POLL_MS, window, lambda: then() if condition() else _once(window, condition, then)
    )
