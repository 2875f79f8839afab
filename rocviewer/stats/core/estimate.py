"""The records that every statistic is returned in."""

from msgspec import Struct

from rocviewer.stats.core.method import Method


class NotEstimable(Struct, frozen=True):
    """In place of a number. `reason` completes "Not estimable: …" for the user."""

    reason: str


class Interval(Struct, frozen=True):
    """A confidence interval of some width."""

    low: float
    high: float
    method: Method


class Estimate(Struct, frozen=True):
    value: float
    interval: Interval | NotEstimable

    @property
    def limits(self) -> tuple[float, float]:
        """For drawing. With no interval, both are the value."""
        ends = self.interval
        return (ends.low, ends.high) if isinstance(ends, Interval) else (self.value, self.value)
