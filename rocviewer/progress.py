"""How long work reports its progress and learns that it was cancelled."""

from collections.abc import Callable, Iterator

Progress = Callable[[float], None]
"""Takes the fraction done, 0 to 1, from any thread. Raises `Cancelled` to stop the work."""


class Cancelled(Exception):
    """Nobody wants the result any more."""


def unwatched(fraction: float) -> None:
    """The progress of work that nobody follows or cancels."""


def part(progress: Progress, start: float, stop: float) -> Progress:
    """The progress of a step that fills `start` to `stop` of the whole."""
    return lambda fraction: progress(start + (stop - start) * fraction)


def in_turn(progress: Progress, steps: int) -> Iterator[Progress]:
    """The progress of each of so many equal steps."""
    return (part(progress, at / steps, (at + 1) / steps) for at in range(steps))
