"""New, Open, Save and the recent files, and the question before unsaved work is dropped."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMenu, QWidget

from rocviewer.document.document import Document
from rocviewer.document.project import SUFFIX, is_project, save_project
from rocviewer.document.project.file import open_with_fingerprint
from rocviewer.document.project.fingerprint import ChangedOnDisk
from rocviewer.gui.app.jobs import Job
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import Answer, ButtonRole, ask, choose_to_open, choose_to_save
from rocviewer.gui.files.naming import Naming
from rocviewer.gui.widgets import menu_text
from rocviewer.progress import Progress

MOST_RECENT, MOST_PROJECTS = 10, 3
_KIND = "ROC Viewer project"

Then = Callable[[], object]


class Projects(QObject):
    data_wanted = Signal(Path)
    """A recent file that is not a project was chosen, and should be loaded."""
    recent_changed = Signal()

    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self.naming = Naming(workspace, window)
        self._saving: Job | None = None
        self._after_saving: list[Then] = []
        # A cancelled save may still be on its way out when the next one starts.
        self._writing = threading.Lock()
        self._closing = False
        workspace.jobs.changed.connect(self._notice_cancelled_save)

    def new(self) -> None:
        self.confirm_dropping(lambda: self._take_up(Document(), None))

    def open(self, path: Path | None = None) -> None:
        if path is None:
            kind = f"{_KIND} (*{SUFFIX})"
            choose_to_open(self._window, "Open project", self._workspace.folder, kind, self.open)
        else:
            self.confirm_dropping(lambda: self._read(path.absolute()))

    def save(self, then: Then | None = None) -> None:
        """`then` runs only if the project was saved."""
        if self._workspace.project is None:
            self.save_as(then)
        else:
            self.save_to(self._workspace.project, then)

    def save_as(self, then: Then | None = None, ending: str = "") -> None:
        usual, save = self._workspace.suggested_file(ending), partial(self.save_to, then=then)
        choose_to_save(self._window, "Save project", usual, {SUFFIX: _KIND}, save)

    def save_to(self, path: Path, then: Then | None = None, regardless: bool = False) -> None:
        """Unless `regardless`, asks before it replaces what another window has saved there."""
        if self._saving:
            self._after_saving.append(lambda: self.save_to(path, then, regardless))
            return
        if self.naming.undecided:
            self.naming.ask(lambda: self.save_to(path, then, regardless))
            return
        workspace, document = self._workspace, self._workspace.history.document
        own = workspace.project is not None and path.resolve() == workspace.project.resolve()

        def work(progress: Progress) -> str:
            with self._writing:
                expected = workspace.fingerprint if own and not regardless else None
                fingerprint = save_project(document, path, progress, expected)
                if own:  # here, since a save that is cancelled too late never reports back
                    workspace.fingerprint = fingerprint
                return fingerprint

        def done(fingerprint: str) -> None:
            workspace.fingerprint = fingerprint
            workspace.mark_saved(document, path)
            self.remember(path)
            workspace.said.emit(f"Saved {path.name}")
            for waiting in self._end_saving():
                waiting()

        def failed(error: BaseException) -> None:
            self._end_saving()
            if isinstance(error, ChangedOnDisk):
                ask(
                    self._window,
                    f"{error} Save under another name to keep both.",
                    Answer(
                        "Save &as…",
                        ButtonRole.AcceptRole,
                        lambda: self.save_as(then, "copy"),
                        default=True,
                    ),
                    Answer(
                        "&Replace it",
                        ButtonRole.DestructiveRole,
                        lambda: self.save_to(path, then, True),
                    ),
                    Answer("Cancel", ButtonRole.RejectRole),
                )
            else:
                workspace.complain(error)

        self._after_saving += [then] if then else []
        self._saving = workspace.jobs.start(f"Saving {path.name}", work, done, failed)

    def confirm_dropping(self, then: Then) -> None:
        """Run `then` once the work is safe or the user has let it go. At once, if it is safe."""
        if self._saving:
            self._after_saving.append(lambda: self.confirm_dropping(then))
        elif self._workspace.modified:
            project = self._workspace.project
            ask(
                self._window,
                f"Save the changes to {project.name}?"
                if project
                else "Save your work as a project?",
                Answer(
                    "&Save",
                    ButtonRole.AcceptRole,
                    # A long save leaves time for more edits.
                    lambda: self.save(lambda: self.confirm_dropping(then)),
                    default=True,
                ),
                Answer("&Don't save", ButtonRole.DestructiveRole, then),
                Answer("Cancel", ButtonRole.RejectRole),
            )
        else:
            then()

    def may_close(self) -> bool:
        """For closeEvent. If not yet, the window is closed again when the matter is settled."""
        if self._closing or not (self._saving or self._workspace.modified):
            return True
        self.confirm_dropping(self._close_window)
        return False

    @property
    def recent(self) -> list[Path]:
        """Projects and data files, newest first."""
        stored = QSettings().value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def remember(self, path: Path) -> None:
        """Put a file at the head of the recent ones, and start the next chooser in its folder."""
        self._workspace.remember_folder(path)
        self._set_recent([path.absolute(), *self.recent])

    def fill_recent_menu(self, menu: QMenu) -> None:
        """For the menu's aboutToShow."""
        menu.clear()
        for path in self.recent:
            action = menu.addAction(menu_text(f"{path.name}  ({path.parent})"))
            action.triggered.connect(lambda _=False, path=path: self._open_recent(path))
        menu.addSeparator()
        clear = menu.addAction("Clear the list" if self.recent else "No recent files")
        clear.setEnabled(bool(self.recent))
        clear.triggered.connect(lambda: self._set_recent([]))

    def _set_recent(self, paths: list[Path]) -> None:
        """The latest projects stay, however many data files come after them."""
        names = list(dict.fromkeys(map(str, paths)))
        projects = list(filter(is_project, names))[:MOST_PROJECTS]
        QSettings().setValue("recent", list(dict.fromkeys([*names[:MOST_RECENT], *projects])))
        self.recent_changed.emit()

    def _open_recent(self, path: Path) -> None:
        if is_project(path):
            self.open(path)
        else:
            self.data_wanted.emit(path)

    def _read(self, path: Path) -> None:
        workspace, dropped = self._workspace, self._workspace.history.document

        def done(opened: tuple[Document, str]) -> None:
            edited = workspace.history.document is not dropped and workspace.modified
            if edited or self._saving:
                self.open(path)  # what was done meanwhile has not been asked about
            else:
                document, workspace.fingerprint = opened
                self._take_up(document, path)
                self.remember(path)

        work = partial(open_with_fingerprint, path)
        workspace.jobs.start(f"Opening {path.name}", work, done, workspace.complain, owner=self)

    def _take_up(self, document: Document, path: Path | None) -> None:
        self._workspace.jobs.stop(self)
        self._workspace.start_over(document, path)

    def _end_saving(self) -> list[Then]:
        waiting, self._after_saving, self._saving = self._after_saving, [], None
        return waiting

    def _notice_cancelled_save(self) -> None:
        if self._saving and self._saving.cancelled:
            self._end_saving()
            # It may have got through all the same, so no state is known to be the saved one.
            self._workspace.mark_saved(None, self._workspace.project)

    def _close_window(self) -> None:
        self._closing = True
        self._window.close()
        self._closing = False
