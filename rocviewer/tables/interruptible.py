"""Keeps work cancellable while it is inside a long call to a library."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Thread
from typing import TypeVar

from rocviewer.progress import Cancelled, Progress

Result = TypeVar("Result")
_PATIENCE = 0.1


def interruptibly(work: Callable[[Progress], Result], progress: Progress) -> Result:
    """Runs `work` on a thread of its own, which is left to wind up if it cannot stop at once."""
    outcome: Future[Result] = Future()
    abandoned, latest = Event(), 0.0

    def report(done: float) -> None:
        nonlocal latest
        if abandoned.is_set():
            raise Cancelled
        latest = done
        progress(done)

    def run() -> None:
        try:
            outcome.set_result(work(report))
        except BaseException as error:
            outcome.set_exception(error)

    thread = Thread(target=run, name="reading", daemon=True)
    thread.start()
    try:
        thread.join(_PATIENCE)
        while thread.is_alive():
            progress(latest)
            thread.join(_PATIENCE)
    finally:
        abandoned.set()
        thread.join(_PATIENCE)
    return outcome.result()
