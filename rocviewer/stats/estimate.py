"""The records that every statistic is returned in."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NotEstimable:
    """Stands where a number would. `reason` completes "Not estimable: …" for the user."""

    reason: str


@dataclass(frozen=True)
class Interval:
    """A confidence interval of some width. `method` names it for the user."""

    low: float
    high: float
    method: str


@dataclass(frozen=True)
class Estimate:
    value: float
    interval: Interval | NotEstimable
