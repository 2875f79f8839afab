"""Newcombe's score interval for the AUC, which has width even where the classes do not overlap."""

import math
from typing import TypeVar

from rocviewer.stats import references
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats

NEWCOMBE = Method("Newcombe score", "Newcombe's score method", (references.NEWCOMBE,))


_Number = TypeVar("_Number", float, Floats)


def newcombe_variance(theta: _Number, m: _Number, n: _Number) -> _Number:
    """Of an AUC whose true value is `theta`, with m and n cases."""
    inflation = 1 + ((m + n) / 2 - 1) * ((1 - theta) / (2 - theta) + theta / (1 + theta))
    return theta * (1 - theta) * inflation / (m * n)


def chance_inflation(m: _Number, n: _Number) -> _Number:
    """Of the variance in the test against chance. This rule is our own.

    Five cases against many raise too many false alarms where the five are the more spread.
    """
    return 1 + 0.4 * (((m < 6) & (n >= 20)) | ((n < 6) & (m >= 20)))


def newcombe_z(area: float, theta: float, m: float, n: float) -> float:
    """How many standard errors `area` lies above a true AUC of `theta`, with m and n cases."""
    return (area - theta) / math.sqrt(newcombe_variance(theta, m, n))


def newcombe_limits(area: float, m: float, n: float, z: float) -> tuple[float, float]:
    """The least and greatest true AUC that lie within `z` standard errors of `area`."""

    def limit(outside: float) -> float:
        inside = area
        while (middle := (inside + outside) / 2) not in (inside, outside):
            if abs(newcombe_z(area, middle, m, n)) <= z:
                inside = middle
            else:
                outside = middle
        return outside

    return limit(0.0), limit(1.0)
