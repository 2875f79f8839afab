"""Keeps work cancellable while it is inside a long call to a library."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import Generic, TypeVar

from rocviewer.progress import Cancelled, Progress, unwatched

Result = TypeVar("Result")
_PATIENCE = 0.1


class Started(Generic[Result]):
    """Work on a thread of its own, which is left to wind up if it cannot stop at once."""

    def __init__(self, work: Callable[[Progress], Result], progress: Progress = unwatched) -> None:
        self._outcome: Future[Result] = Future()
        self._abandoned, self._latest, self._progress = Event(), 0.0, progress
        self._thread = Thread(target=self._run, args=[work], name="reading", daemon=True)
        self._thread.start()

    def result(self, progress: Progress) -> Result:
        """Waits for it, once. The work may have begun before anyone could watch."""
        self._progress = progress
        try:
            self._thread.join(_PATIENCE)
            while self._thread.is_alive():
                progress(self._latest)
                self._thread.join(_PATIENCE)
        finally:
            self.abandon()
        outcome, self._outcome = self._outcome, Future()
        return outcome.result()

    def abandon(self) -> None:
        self._abandoned.set()
        self._thread.join(_PATIENCE)

    def _report(self, done: float) -> None:
        if self._abandoned.is_set():
            raise Cancelled
        self._latest = done
        self._progress(done)

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._outcome.set_result(work(self._report))
        except BaseException as error:
            self._outcome.set_exception(error)


def interruptibly(work: Callable[[Progress], Result], progress: Progress) -> Result:
    return Started(work, progress).result(progress)
