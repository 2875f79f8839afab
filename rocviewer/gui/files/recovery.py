"""Keeps unsaved work in a private folder, and offers it back after a crash.

Each running copy of the app has a folder of its own and holds a lock on it. A folder whose lock
can be taken was left by a copy that is no longer running.
"""

import secrets
import shutil
import threading
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from rocviewer.document.document import Document
from rocviewer.document.project.journal import Journal
from rocviewer.gui.app.jobs import Job
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import Answer, ButtonRole, ask
from rocviewer.progress import Progress
from rocviewer.safe_write import WriteError

DELAY_MS = 3000

_Work = tuple[Document, Path | None, str]


class _Claim:
    """A journal, and the lock that keeps other copies of the app away from it."""

    def __init__(self, folder: Path) -> None:
        self.journal = Journal(folder)
        self.lock = QLockFile(f"{folder}.lock")
        self.lock.setStaleLockTime(0)  # stale only once its process has gone

    def take(self) -> bool:
        return self.lock.isLocked() or self.lock.tryLock(0)

    def discard(self) -> None:
        shutil.rmtree(self.journal.folder, ignore_errors=True)
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, workspace: Workspace, window: QWidget, root: Path | None = None) -> None:
        super().__init__(window)
        data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
        self._workspace, self._window = workspace, window
        self._root = root or Path(data) / "recovery"
        self._claim = _Claim(self._root / secrets.token_hex(8))
        self._restored: _Claim | None = None
        self._kept: _Work | None = None
        self._job: Job | None = None
        self._writing = threading.Lock()
        self._complained = self._closed = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep_now)
        workspace.changed.connect(self._follow)

    def offer(self, confirm_dropping: Callable[[Callable[[], object]], None]) -> None:
        """Call once the window is shown. Offers the newest work that a crash left, if any."""
        claim = self._abandoned()
        if claim is None:
            return
        kept = time.localtime(claim.journal.index.stat().st_mtime)
        when = time.strftime(f"%H:%M on {kept.tm_mday} %B %Y", kept)
        ask(
            self._window,
            f"ROC Viewer stopped before your work was saved. Restore it as it was at {when}?",
            Answer(
                "&Restore",
                ButtonRole.AcceptRole,
                lambda: confirm_dropping(lambda: self._restore(claim, confirm_dropping)),
                default=True,
            ),
            Answer("&Discard", ButtonRole.DestructiveRole, claim.discard),
            Answer("Ask next time", ButtonRole.RejectRole, claim.lock.unlock),
        )

    def keep_now(self) -> None:
        """Without the usual wait, as after an unexpected error."""
        if self._closed:
            return
        self._timer.stop()
        self._kept = unsaved = self._unsaved()
        journal, restored = self._claim.journal, self._restored

        def work(progress: Progress) -> None:
            with self._writing:
                progress(0.0)
                if unsaved:
                    journal.write(*unsaved, progress)
                else:
                    journal.clear()

        def done(_: None) -> None:
            if restored is self._restored:
                self._discard_restored()

        try:
            if unsaved:
                self._make_folder()
        except OSError as error:
            self._failed(WriteError(f"{error.strerror or error}."))
        else:
            self._job = self._workspace.jobs.start("", work, done, self._failed, "background")

    def close(self) -> None:
        """For a clean exit: the user has saved the work, or let it go."""
        self._timer.stop()
        self._closed = True
        if self._job:
            self._job.cancel()
        with self._writing:
            self._claim.discard()
        self._discard_restored()

    def _unsaved(self) -> _Work | None:
        workspace = self._workspace
        work = workspace.history.document, workspace.project, workspace.fingerprint
        return work if workspace.modified else None

    def _follow(self) -> None:
        unsaved = self._unsaved()
        if unsaved == self._kept:
            return
        if unsaved is None:
            self.keep_now()
        elif not self._timer.isActive():  # not restarted, or steady editing would never be kept
            self._timer.start(DELAY_MS)

    def _make_folder(self) -> None:
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        if not self._claim.take():
            raise OSError("Its folder cannot be locked")
        self._claim.journal.folder.mkdir(0o700, exist_ok=True)

    def _failed(self, error: BaseException) -> None:
        if not isinstance(error, WriteError | OSError):
            raise error
        if not self._complained:
            self._complained = True
            self._workspace.complained.emit(
                f"Unsaved work cannot be kept in {self._root}, so a crash would lose it. "
                f"Save it as a project.\n\n{error}"
            )

    def _abandoned(self) -> _Claim | None:
        """The newest. Folders that hold no work are cleared away."""
        found = []
        for name in {entry.stem for entry in self._root.glob("*")}:
            claim = _Claim(self._root / name)
            if not claim.take():
                continue
            if claim.journal.index.exists():
                found.append(claim)
            else:
                claim.discard()
        return max(found, key=lambda claim: claim.journal.index.stat().st_mtime, default=None)

    def _restore(
        self, claim: _Claim, confirm_dropping: Callable[[Callable[[], object]], None]
    ) -> None:
        workspace, dropped = self._workspace, self._workspace.history.document

        def take_up(work: _Work) -> None:
            document, project, workspace.fingerprint = work
            workspace.start_over(document, project, saved=False)
            self._restored = claim  # stays until this copy has kept the work itself
            self.keep_now()

        def done(work: _Work) -> None:
            if workspace.history.document is dropped:
                take_up(work)
            else:
                confirm_dropping(lambda: take_up(work))

        workspace.jobs.start("Restoring", claim.journal.read, done, workspace.complain)

    def _discard_restored(self) -> None:
        if self._restored:
            self._restored.discard()
        self._restored = None
