"""Work off the GUI thread, with its outcome delivered back on it."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Literal, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from rocviewer.errors import InputError
from rocviewer.gui.app.green_light import PULSE_MS, GreenLight
from rocviewer.progress import Cancelled, Progress
from rocviewer.runtime import collect_due
from rocviewer.safe_write import WriteError

T = TypeVar("T")

# Lanes keep a long bootstrap from holding up a curve, and either from holding up a file.
Lane = Literal["files", "quick", "slow", "background"]
_THREADS: dict[Lane, int] = {"files": 2, "quick": 2, "slow": 1, "background": 1}
_LONGEST_WAIT_TO_COLLECT = 30


class Job:
    """One piece of work. A job without a label is not shown to the user."""

    def __init__(self, label: str, green_light: GreenLight, lane: Lane, owner: object) -> None:
        self.label, self.lane, self.owner = label, lane, owner
        self._green_light = green_light
        self.fraction = 0.0
        self.cancelled = False
        self.vital = False
        """It writes a file that the user asked for, so closing the window waits for it."""
        self.started = time.monotonic()

    def cancel(self) -> None:
        """Stop at the next report of progress, and deliver nothing."""
        self.cancelled = True

    def report(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction
        self._green_light.wait()


class Jobs(QObject):
    changed = Signal()
    _finished = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.green_light = GreenLight()
        """Jobs wait for it at each report of their progress, and before each import."""
        self._lanes = {
            lane: ThreadPoolExecutor(threads, f"rocviewer-{lane}", self.green_light.govern_imports)
            for lane, threads in _THREADS.items()
        }
        self._waiting: dict[Job, tuple[Callable[[Any], object], Callable[[Any], object] | None]]
        self._waiting = {}
        self._outcomes: deque[tuple[Job, Future[Any]]] = deque()
        self._announced = False
        self._closed = False
        self._collected = time.monotonic()
        self._pulse = QTimer(self, interval=PULSE_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pulse.timeout.connect(self._beat)
        self._finished.connect(self._deliver_all, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> list[Job]:
        return [job for job in self._waiting if not job.cancelled]

    def start(
        self,
        label: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[BaseException], object] | None = None,
        lane: Lane = "files",
        owner: object = None,
    ) -> Job:
        """Run `work`, which must touch no QObject. With no `failed`, its error is raised here.

        An `owner` has one job at a time, so this takes the place of its last.
        """
        if owner is not None:
            self.stop(owner)
        job = Job(label, self.green_light, lane, owner)
        if self._closed:
            job.cancel()
            return job

        def run() -> T:
            job.report(0.0)
            return work(job.report)

        if not self._pulse.isActive():
            self.green_light.expect_no_turn()
            self._pulse.start()
        self._waiting[job] = done, failed
        future = self._lanes[lane].submit(run)
        future.add_done_callback(partial(self._finish, job))
        self.changed.emit()
        return job

    def stop(self, *owners: object) -> None:
        for job in self._waiting:
            if job.owner in owners:
                job.cancel()

    def collect_garbage(self) -> None:
        """Waits a while for all but slow jobs to end.

        A figure or JSON has objects by the 100,000, which take long to search and are soon freed.
        """
        overdue = time.monotonic() - self._collected >= _LONGEST_WAIT_TO_COLLECT
        if overdue or all(job.lane == "slow" for job in self._waiting):
            self._collected = time.monotonic()
            collect_due()

    def close(self) -> None:
        """Cancel everything and wait for the threads to end."""
        self._closed = True
        for job in self._waiting:
            job.cancel()
        self._pulse.stop()
        self.green_light.go()
        for lane in self._lanes.values():
            lane.shutdown()

    def _beat(self) -> None:
        self.green_light.go()
        if not self._waiting:
            self._pulse.stop()

    def _finish(self, job: Job, outcome: Future[Any]) -> None:
        self._outcomes.append((job, outcome))
        self._announce()

    def _announce(self) -> None:
        """Two threads may both send the signal, which does no harm."""
        if self._outcomes and not self._announced:
            self._announced = True
            self._finished.emit()

    def _deliver_all(self) -> None:
        """Delivered one by one beside busy workers, hundreds would stall the window."""
        self.green_light.stop()
        try:
            for _ in range(len(self._outcomes)):
                self._deliver(*self._outcomes.popleft())
        finally:
            self.green_light.go()
            self._announced = False
            self._announce()
            self.changed.emit()

    def _deliver(self, job: Job, outcome: Future[Any]) -> None:
        done, failed = self._waiting.pop(job)
        if job.cancelled:
            return
        if (error := outcome.exception()) is None:
            done(outcome.result())
        elif failed is None:
            raise error
        else:
            failed(error)


def refused(tell: Callable[[str], object]) -> Callable[[BaseException], None]:
    """A job's `failed`: a refusal is for the user to read, and anything else is a fault."""

    def failed(error: BaseException) -> None:
        if not isinstance(error, InputError | WriteError):
            raise error
        tell(str(error))

    return failed
