"""Results for the window: what the cache lacks is computed off the GUI thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Collection
from typing import Any

from rocviewer.analysis.cache import Pending, Results, Task
from rocviewer.gui.app.jobs import Job, Jobs, Lane
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset, Points

# Most results take less than this. Waiting for them spares the user a flicker of dots.
_PATIENCE_SECONDS = 0.012
# Starting a job for each of a thousand results at once would stall the window.
_MOST_JOBS = 48


class BackgroundResults(Results):
    """A round is one refresh of the window. Work that a round does not ask for is cancelled."""

    def __init__(self, jobs: Jobs, arrived: Callable[[], None]) -> None:
        super().__init__()
        self._jobs = jobs
        self._arrived = arrived
        self._running: dict[Task, Job] = {}
        self._queued: dict[Lane, deque[Task]] = {"quick": deque(), "slow": deque()}
        self._stopped: set[Task] = set()
        self._missing: dict[Task, None] = {}
        """In the order in which they were asked for."""
        self._in_round = False
        self._patience = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._running)

    @property
    def queued(self) -> int:
        """How many results are wanted that have no job yet."""
        return sum(map(len, self._queued.values()))

    @property
    def stopped(self) -> bool:
        """Something in sight is missing because it was cancelled or failed."""
        return bool(self._stopped)

    def get(self, task: Task) -> Any:
        # A result that arrived half way through a round would make the panels disagree.
        if self._in_round and task in self._missing:
            raise Pending
        try:
            return self.store.look_up(task)
        except Pending:
            self._missing[task] = None
            patient = self._patience > 0 and not task.slow and not self._queued["quick"]
            if task in self._stopped or task in self._running or (self._in_round and not patient):
                raise
        finished, began = self._start(task), time.monotonic()
        if patient:
            self._jobs.green_light.go()
            finished.wait(self._patience)
            self._jobs.green_light.stop()
            self._patience -= time.monotonic() - began
        value = self.store.look_up(task)
        del self._missing[task]
        self._running.pop(task).cancel()
        return value

    def begin_round(self) -> None:
        self._jobs.green_light.stop()
        self._missing.clear()
        self._in_round, self._patience = True, _PATIENCE_SECONDS

    def end_round(self, alive: Collection[Dataset | Points]) -> None:
        self._in_round, self._patience = False, 0.0
        for task in self._running.keys() - self._missing.keys():
            self._running.pop(task).cancel()
        self._stopped &= self._missing.keys()
        self.store.trim(alive)
        taken = self._running.keys() | self._stopped
        unstarted = [task for task in self._missing if task not in taken]
        for lane, queue in self._queued.items():
            queue.clear()
            queue.extend(task for task in unstarted if _lane(task) == lane)
        self._start_queued()
        self._jobs.green_light.go()

    def stop(self) -> None:
        self._stopped.update(self._running, *self._queued.values())
        for job in self._running.values():
            job.cancel()
        self._running.clear()
        for queue in self._queued.values():
            queue.clear()

    def resume(self) -> None:
        self._stopped.clear()

    def _start_queued(self) -> None:
        for lane, queue in self._queued.items():
            while queue and sum(_lane(task) == lane for task in self._running) < _MOST_JOBS:
                task = queue.popleft()
                if task not in self._running:
                    self._start(task)

    def _start(self, task: Task) -> threading.Event:
        finished = threading.Event()

        def work(progress: Progress) -> None:
            try:
                Results(self.store, progress).get(task)
            finally:
                finished.set()

        def done(_: None) -> None:
            del self._running[task]
            self._start_queued()
            self._arrived()

        def failed(error: BaseException) -> None:
            self._stopped.add(task)
            done(None)
            raise error

        self._running[task] = self._jobs.start(task.label, work, done, failed, _lane(task))
        return finished


def _lane(task: Task) -> Lane:
    return "slow" if task.slow else "quick"
