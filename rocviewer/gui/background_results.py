"""The window's way into the cache: what is missing is computed off the GUI thread."""

import threading
import time
from collections.abc import Callable, Collection
from typing import Any

from rocviewer.analysis.cache import Pending, Results, Task
from rocviewer.gui.jobs import Job, Jobs, Lane
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset, Points

# Most results take less than this. Waiting for them spares the user a flicker of dots.
_PATIENCE_SECONDS = 0.012


class BackgroundResults(Results):
    """Works in rounds, one for each refresh of the window. What a round asks for is in sight."""

    def __init__(self, jobs: Jobs, arrived: Callable[[], None]) -> None:
        super().__init__()
        self._jobs = jobs
        self._arrived = arrived
        self._running: dict[Task, Job] = {}
        self._stopped: set[Task] = set()
        self._missing: set[Task] = set()
        self._in_round = False
        self._patience = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def stopped(self) -> bool:
        """Something in sight is missing because it was cancelled or failed."""
        return bool(self._stopped)

    def get(self, task: Task) -> Any:
        # A result that arrived half way through a round would set the panels at odds.
        if self._in_round and task in self._missing:
            raise Pending
        try:
            return self.store.look_up(task)
        except Pending:
            self._missing.add(task)
            if task in self._stopped or task in self._running:
                raise
        finished = self._start(task)
        if not task.slow and self._patience > 0:
            began = time.monotonic()
            finished.wait(self._patience)
            self._patience -= time.monotonic() - began
        value = self.store.look_up(task)
        self._missing.discard(task)
        self._running.pop(task).cancel()
        return value

    def begin_round(self) -> None:
        self._missing.clear()
        self._in_round, self._patience = True, _PATIENCE_SECONDS

    def end_round(self, alive: Collection[Dataset | Points]) -> None:
        self._in_round, self._patience = False, 0.0
        for task in self._running.keys() - self._missing:
            self._running.pop(task).cancel()
        self._stopped &= self._missing
        self.store.trim(alive)

    def stop(self) -> None:
        for job in self._running.values():
            job.cancel()
        self._stopped.update(self._running)
        self._running.clear()

    def resume(self) -> None:
        self._stopped.clear()

    def _start(self, task: Task) -> threading.Event:
        finished = threading.Event()

        def work(progress: Progress) -> None:
            try:
                Results(self.store, progress).get(task)
            finally:
                finished.set()

        def done(_: None) -> None:
            del self._running[task]
            self._arrived()

        def failed(error: BaseException) -> None:
            self._stopped.add(task)
            done(None)
            raise error

        lane: Lane = "slow" if task.slow else "quick"
        self._running[task] = self._jobs.start(task.label, work, done, failed, lane)
        return finished
