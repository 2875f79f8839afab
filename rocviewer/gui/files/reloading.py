"""Notices when a source file changes, and loads it again on request."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from rocviewer.document.data.freshness import Lookout
from rocviewer.gui.app.jobs import Job, refused
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import Answer, ButtonRole, ask
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset, Points

# Looking, unlike being notified, also works on network drives and for files replaced by rename.
INTERVAL_MS = 1500


class Reloading(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window
        self._lookout = Lookout()
        self._looking: Job | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self._timer.start(INTERVAL_MS)

    def reload(self, data: Dataset | Points) -> None:
        workspace = self._workspace
        if any(job.owner is data for job in workspace.jobs.running):
            return

        def replace(fresh: Dataset | Points) -> None:
            workspace.replace(f"reload {data.name}", data, fresh)
            if fresh in workspace.history.document.datasets:
                workspace.said.emit(f"Reloaded {data.name}")

        def done(outcome: tuple[Dataset | Points, str]) -> None:
            fresh, doubt = outcome
            if doubt and data in workspace.history.document.datasets:
                ask(
                    self._window,
                    f"{doubt} It may be only half written. Use it all the same?",
                    Answer("&Use it", ButtonRole.AcceptRole, lambda: replace(fresh)),
                    Answer("&Keep the old data", ButtonRole.RejectRole, default=True),
                )
            else:
                replace(fresh)

        def failed(why: str) -> None:
            workspace.complained.emit(f"{why}\n\nThe data loaded before is kept.")

        work = partial(self._lookout.reload, data)
        workspace.jobs.start(f"Reloading {data.name}", work, done, refused(failed), owner=data)

    def _look(self) -> None:
        workspace = self._workspace
        datasets = [data for data in workspace.history.document.datasets if data.files]

        def work(progress: Progress) -> frozenset[Dataset | Points]:
            return frozenset(data for data in datasets if self._lookout.outdated(data, progress))

        def done(outdated: frozenset[Dataset | Points]) -> None:
            if outdated != workspace.outdated:
                workspace.outdated = outdated
                workspace.refresh()

        if not datasets:
            done(frozenset())
        elif self._looking not in workspace.jobs.running:
            self._looking = workspace.jobs.start("", work, done)
