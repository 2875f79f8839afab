"""The state that all panels share. They talk to it, and never to each other."""

import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.data.loading import add_data
from rocviewer.document.data.replacing import replace_data
from rocviewer.document.data.rereading import chosen_in, found_again
from rocviewer.document.document import Document
from rocviewer.document.history import History
from rocviewer.document.sources.subsets import ColumnChoice
from rocviewer.errors import InputError
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.scene import Scene
from rocviewer.gui.app.background_results import BackgroundResults
from rocviewer.gui.app.jobs import Job, Jobs, Lane, refused
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.wording import listed

T = TypeVar("T")

# Results that arrive close together are shown in one refresh, which leaves the workers most of
# the time even where hundreds of curves make a refresh slow.
_LEAST_DELAY_MS, _MOST_DELAY_MS, _DELAY_IN_REFRESHES = 10, 400, 4
_LOCKED = "This cut-off was chosen on another curve. Unlock it to move it."


class Workspace(QObject):
    changed = Signal()
    """The document, the selection or the results have changed. Several changes send one."""
    started_over = Signal()
    """Another document has taken the place of the last."""
    cutoff_moved = Signal()
    """The user has pointed at a cut-off, or stepped to one."""
    complained = Signal(str)
    """Something failed, and the user should read why."""
    said = Signal(str)
    """Something was done, which the status bar mentions."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.results = BackgroundResults(self.jobs, self._show_arrivals)
        self.history = History(Document())
        self.project: Path | None = None
        self.fingerprint = ""
        """Of the project's file, when it was last opened or saved here."""
        self.view = "roc"
        self.period: int | None = None
        """A day or batch in the period that was clicked in the Monitoring view."""
        self.outdated: frozenset[Dataset | Points] = frozenset()
        """The data whose source files have changed on disk."""
        self._chosen: tuple[int, ...] = ()
        self._last_described: int | None = None
        self._preview: Document | None = None
        self._resolved: tuple[Document | None, tuple[int, ...], list[Curve]] = None, (), []
        self._safe = WeakSet([self.document])
        self.complain = refused(lambda text: self.complained.emit(text))
        self._refresh_ms = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.announce)

    @property
    def document(self) -> Document:
        return self._preview or self.history.document

    @property
    def selected(self) -> Curve | None:
        """The first of the curves that commands act on. It may be in either list."""
        return next(iter(self.chosen), None)

    @property
    def described(self) -> Curve | None:
        """The graphed curve whose numbers are shown: a selected one, or else the last that was."""
        if curve := next((one for one in self.chosen if one.graphed), None):
            self._last_described = curve.key
            return curve
        graphed = self.document.graphed
        earlier = [one for one in graphed if one.key == self._last_described]
        return next(iter(earlier or graphed), None)

    @property
    def chosen(self) -> list[Curve]:
        """The selected curve, then any others that are selected with it."""
        document = self.document
        if self._resolved[0] is not document or self._resolved[1] is not self._chosen:
            by_key = {curve.key: curve for curve in document.curves}
            curves = [by_key[key] for key in self._chosen if key in by_key]
            self._resolved = document, self._chosen, curves or document.graphed[:1]
        return self._resolved[2]

    @property
    def operating_point(self) -> Chosen | None:
        """That of the described curve, if it has one and it has been found."""
        return self.scene.chosen(self.described)

    @property
    def scene(self) -> Scene:
        return Scene(
            self.results, self.document, self.described, self.period, True, tuple(self.chosen[:3])
        )

    @property
    def modified(self) -> bool:
        """Closing now would drop work. Having only looked at files is not work."""
        return bool(self.history.document.curves) and self.history.document not in self._safe

    @property
    def settled(self) -> bool:
        """What is on screen is final."""
        return not (self._timer.isActive() or self.jobs.running)

    @property
    def folder(self) -> Path:
        """Where the user last opened or saved a file."""
        return Path(str(QSettings().value("folder", str(Path.home()))))

    def remember_folder(self, file: Path) -> None:
        QSettings().setValue("folder", str(file.absolute().parent))

    def suggested_file(self, ending: str = "") -> Path:
        """Named after the project or else the first data, with no suffix."""
        names = [data.name for data in self.document.datasets]
        stem = (self.project or Path(names[0] if names else "Untitled")).stem
        return self.folder / f"{stem} {ending}".strip()

    def patient_results(self, progress: Progress) -> Results:
        """For a job: the same cache, computing whatever is missing."""
        return Results(self.results.store, progress)

    def compute(
        self,
        label: str,
        work: Callable[[Results], T],
        done: Callable[[T], object],
        lane: Lane = "files",
        owner: object = None,
    ) -> Job:
        """A job with patient results, whose refusal is shown. See `Jobs.start`."""
        return self.jobs.start(
            label, lambda tell: work(self.patient_results(tell)), done, self.complain, lane, owner
        )

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """For an edit that may be refused, as when the lists are full."""
        try:
            yield
        except InputError as error:
            self.complain(error)

    def edit(self, label: str, document: Document, gesture: Hashable | None = None) -> None:
        """Every edit goes through here. `label` follows "Undo" in the menu."""
        self._preview = None
        self.history.record(label, document, gesture)
        self.refresh()

    def configure(self, label: str, **settings: object) -> None:
        self.edit(label, edits.configure(self.document, **settings))

    def edit_lightly(self, label: str, document: Document) -> None:
        """An edit that is not worth a question on closing, unless it changes a project."""
        if not self.modified and self.project is None:
            self._safe.add(document)
        self.edit(label, document)

    def move_cutoff(self, handle: AtPoint, where: float, gesture: Hashable | None = None) -> None:
        self.edit(handle.label, handle.apply(self.scene, where), gesture)
        self.select(handle.curve)
        self.cutoff_moved.emit()
        if self.selected and self.selected.locked:
            self.said.emit(_LOCKED)

    def preview(self, document: Document | None) -> None:
        """Show a document without a step in the history, until it is edited or withdrawn."""
        self._preview = document
        self.refresh()

    def add(self, data: Dataset | Points) -> None:
        with self.complaining():
            self.edit_lightly(f"load {data.name}", add_data(self.history.document, data))

    def replace(
        self, label: str, old: Dataset | Points, new: Dataset | Points, revised: bool = False
    ) -> None:
        """Rows and classes that were chosen after loading are first found in the new data."""
        chosen = chosen_in(self.history.document, old)

        @self.complaining()
        def finish(again: Sequence[ColumnChoice]) -> None:
            document = self.history.document
            if chosen_in(document, old) - chosen:
                self.replace(label, old, new, revised)
            elif old in document.datasets:
                self.edit_lightly(label, replace_data(document, old, new, revised, again))
                if lost := sorted({one.column for one in chosen - set(again)}):
                    self.complained.emit(
                        f"{new.name} no longer has {listed(lost)}, so the curves that were chosen "
                        "by it are gone. Undo brings them back."
                    )

        if chosen and isinstance(new, Dataset):
            work = partial(found_again, chosen, new)
            self.jobs.start(f"Reading {new.name}", work, finish, self.complain)
        else:
            finish(())

    def start_over(self, document: Document, project: Path | None, saved: bool = True) -> None:
        """Take up another document, with a history of its own."""
        self.history = History(document)
        self._preview = self.period = self._last_described = None
        self._chosen, self.view, self.outdated = (), "roc", frozenset()
        self.started_over.emit()
        self.mark_saved(document if saved else None, project)

    def mark_saved(self, document: Document | None, project: Path | None) -> None:
        self._safe = WeakSet([document] if document else [])
        self.project = project
        self.refresh()

    def undo(self) -> None:
        self.history.undo()
        self.refresh()

    def redo(self) -> None:
        self.history.redo()
        self.refresh()

    def select(self, *keys: int) -> None:
        self._chosen = tuple(dict.fromkeys(keys))
        self.refresh()

    def pick_period(self, moment: int) -> None:
        self.period = moment
        self.refresh()

    def show_view(self, view: str) -> None:
        self.view = view
        self.refresh()

    def cancel(self) -> None:
        """Stop all the work that the user can see."""
        self.results.stop()
        for job in self.jobs.running:
            if job.label:
                job.cancel()
        self.jobs.changed.emit()
        self.refresh()

    def resume(self) -> None:
        self.results.resume()
        self.refresh()

    def refresh(self, delay_ms: int = 0) -> None:
        if not self._timer.isActive() or delay_ms < self._timer.remainingTime():
            self._timer.start(delay_ms)

    def close(self) -> None:
        self._timer.stop()
        self.jobs.close()

    def announce(self) -> None:
        """Refresh every panel now."""
        began = time.thread_time()
        self.results.begin_round()
        self.changed.emit()
        self.results.end_round(self.document.datasets)
        self._refresh_ms = 1000 * (time.thread_time() - began)

    def _show_arrivals(self) -> None:
        delay = round(_DELAY_IN_REFRESHES * self._refresh_ms)
        self.refresh(min(max(delay, _LEAST_DELAY_MS), _MOST_DELAY_MS) if self.results.busy else 0)
