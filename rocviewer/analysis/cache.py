"""Results, kept by the inputs that they depend on, so that nothing is computed twice.

A `@cached` function takes a `Results` and hashable arguments. On the command line and on worker
threads, a call computes what is missing. The window's `Results` has it computed in the
background and raises `Pending`; whoever asked is asked to look again when it has arrived.
"""

import os
import threading
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from rocviewer.document.sources.kinds import Source
from rocviewer.progress import Progress, part, unwatched
from rocviewer.tables.dataset import Dataset, Points

P = ParamSpec("P")
A = TypeVar("A")
T = TypeVar("T")

# Each thread may hold a few copies of a column, so memory sets the limit.
_THREADS = min(os.cpu_count() or 1, 4)
_SPARE_BYTES = 1_500_000_000
_SPARE_ENTRIES = 20_000
_PASSING_ENTRIES = 8


class Pending(Exception):
    """The result is not there yet."""


class Task(Struct, frozen=True, cache_hash=True):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    label: str
    """What the user is told while it runs."""
    slow: bool
    passing: bool = False


class _Entry(Struct):
    value: Any
    size: int
    data: frozenset[Dataset | Points]
    used: int


class Store:
    """The results themselves, shared between threads."""

    def __init__(self) -> None:
        self._entries: dict[Task, _Entry] = {}
        self._running: dict[Task, threading.Event] = {}
        self._passing = deque[Task]()
        self._lock = threading.Lock()
        self._round = 0
        self._trimmed: tuple[int, set[Dataset | Points]] = 0, set()
        """How many entries the last trim left, and the data that it kept."""

    def look_up(self, task: Task) -> Any:
        entry = self._entries.get(task)
        if entry is None:
            raise Pending
        entry.used = self._round
        return entry.value

    def compute(self, task: Task, results: "Results") -> Any:
        """The result of a task, waiting for it if another thread is at it."""
        while True:
            with self._lock:
                if task in self._entries:
                    return self.look_up(task)
                running = self._running.get(task)
                if running is None:
                    running = self._running[task] = threading.Event()
                    break
            while not running.wait(0.05):
                results.progress(0.0)
        try:
            value = task.function(results, *task.arguments)
            entry = _Entry(value, _size(value), frozenset(_data_in(task.arguments)), self._round)
            with self._lock:
                self._entries[task] = entry
                if task.passing:
                    self._passing.append(task)
                    if len(self._passing) > _PASSING_ENTRIES:
                        self._entries.pop(self._passing.popleft(), None)
            return value
        finally:
            with self._lock:
                del self._running[task]
            running.set()

    def trim(self, alive: Collection[Dataset | Points]) -> None:
        """Drop the results of other data, and the oldest of those unused since the last trim."""
        kept = set(alive)
        with self._lock:
            if self._trimmed == (len(self._entries), kept):
                self._round += 1
                return
            spare = []
            for task, entry in list(self._entries.items()):
                if not entry.data <= kept:
                    del self._entries[task]
                elif entry.used < self._round:
                    spare.append((task, entry))
            size = sum(entry.size for _, entry in spare)
            if size > _SPARE_BYTES or len(spare) > _SPARE_ENTRIES:
                spare.sort(key=lambda item: -item[1].used)
            while size > _SPARE_BYTES or len(spare) > _SPARE_ENTRIES:
                task, entry = spare.pop()
                size -= entry.size
                del self._entries[task]
            self._passing = deque(task for task in self._passing if task in self._entries)
            self._trimmed = len(self._entries), kept
            self._round += 1


class Results:
    """A way into a store that computes whatever is missing."""

    def __init__(self, store: Store | None = None, progress: Progress = unwatched) -> None:
        self.store = store or Store()
        self.progress = progress

    def get(self, task: Task) -> Any:
        self.progress(0.0)
        return self.store.compute(task, self)

    def during(self, start: float, stop: float) -> "Results":
        """For a step that fills `start` to `stop` of the progress."""
        return Results(self.store, part(self.progress, start, stop))

    def each(self, function: Callable[["Results", A], T], items: Sequence[A]) -> list[T]:
        """`function` of every item, on all cores. Not for the GUI thread."""
        if len(items) < 2:
            return [function(self, item) for item in items]
        done = [0.0] * len(items)

        def one(place: int) -> T:
            def progress(fraction: float) -> None:
                done[place] = fraction
                self.progress(sum(done) / len(done))

            value = function(Results(self.store, progress), items[place])
            done[place] = 1.0
            return value

        with ThreadPoolExecutor(_THREADS) as pool:
            return list(pool.map(one, range(len(items))))


def cached(
    label: str = "Computing", *, slow: bool = False, passing: bool = False
) -> Callable[[Callable[Concatenate[Results, P], T]], Callable[Concatenate[Results, P], T]]:
    """Resampling is `slow`: it queues apart, so that it never holds up a curve.

    Of `passing` results only the latest few are kept. They are large steps towards other results,
    such as the matched rows of each pair of curves, and only cached functions may ask for them.
    """

    def decorate(
        function: Callable[Concatenate[Results, P], T],
    ) -> Callable[Concatenate[Results, P], T]:
        @wraps(function)
        def call(results: Results, /, *arguments: P.args, **named: P.kwargs) -> T:
            assert not named, "results are keyed by position"
            value: T = results.get(Task(function, arguments, label, slow, passing))
            return value

        return call

    return decorate


def ready(function: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T | None:
    """The result, or None for now, so that the caller can go on with what is there."""
    try:
        return function(*arguments, **named)
    except Pending:
        return None


def _data_in(arguments: tuple[Any, ...]) -> Iterator[Dataset | Points]:
    for argument in arguments:
        if isinstance(argument, Source):
            yield argument.data
        elif isinstance(argument, Dataset):
            yield argument
        elif isinstance(argument, tuple):
            yield from _data_in(argument)


def _size(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return value.nbytes
    if isinstance(value, tuple | list):
        return sum(map(_size, value))
    if isinstance(value, Struct) and not isinstance(value, Dataset):
        return _size(astuple(value))
    return 0
