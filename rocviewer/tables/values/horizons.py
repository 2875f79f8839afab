"""The times by which an event counts: how they are written, and which are usual."""

import re

import numpy as np
from numpy.typing import NDArray

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "year": 1}
_USUAL_YEARS = 1, 3, 5


def time_text(time: float) -> str:
    return f"{time:.10g}"


def horizon_text(column: str, *horizons: float) -> str:
    """As "5 years", where the column's name gives the unit, or else "time 5"."""
    unit, times = _unit(column), ", ".join(map(time_text, horizons))
    return f"{times} {unit}{'s' * (horizons != (1,))}" if unit else f"time {times}"


def usual_horizons(column: str, events: NDArray[np.float64], longest: float) -> list[float]:
    """Years where the unit is known and follow-up allows, or else round times among the events."""
    if unit := _unit(column):
        years = (float(_IN_A_YEAR[unit] * years) for years in _USUAL_YEARS)
        if usual := [time for time in years if events.min() <= time < longest]:
            return usual
    rounded = {float(f"{time:.2g}") for time in np.quantile(events, (0.25, 0.5, 0.75))}
    return sorted(time for time in rounded if 0 < time < longest) or [longest / 2 or 1.0]


def _unit(column: str) -> str | None:
    found = re.search(rf"({'|'.join(_IN_A_YEAR)})s?(?![a-z])", column.lower())
    return found[1] if found else None
