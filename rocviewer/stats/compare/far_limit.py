"""The limit of a difference in AUC that lies further from 0, where a curve is nearly perfect.

Such a difference rests on the few cases that are misplaced. A sample that happens to lack them
shows a small difference and a small error too, so DeLong's interval stops short of the truth.
A greater true difference is therefore judged with the variance that it would bring. This rule is
our own. The p of no difference stays DeLong's, and so does a limit that is nearer to 0 than the
difference found.
"""

import math

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.stats.compare.comparison import Comparison
from rocviewer.stats.core.distributions import critical_value, two_sided_p
from rocviewer.stats.core.estimate import Interval

# 30 × (1 − 0.9) must not round to fewer than 3.
_ENOUGH_MISPLACED = 3 - 1e-9
# With fewer cases than this, t alone makes the interval wide enough.
_FEWEST = 10
_MOVE = 0.25
"""How far a case that adds to the difference is taken to move, as a share of the other class."""
_NAME = "far limit widened"
_PHRASE = "and with ROC Viewer's own allowance in the CI for a curve that misplaces few cases"


class _GrowingP(Struct, frozen=True):
    difference: float
    variance: float
    growth: float
    """Of the variance, with each unit by which the true difference is the greater in size."""
    df: float | None

    def __call__(self, null: float) -> float:
        gap, beyond = abs(self.difference - null), max(abs(null) - abs(self.difference), 0.0)
        grown = gap / math.sqrt(self.variance + self.growth * beyond)
        # Growth must not make a more distant difference the more likely.
        return two_sided_p(max(grown, (gap - beyond) / math.sqrt(self.variance)), self.df)

    def reach(self, side: int, critical: float) -> float:
        """How far above the difference, or below for a `side` of −1, p falls to the level."""
        plain = critical * math.sqrt(self.variance)
        free = abs(self.difference) - side * self.difference
        if plain <= free:
            return plain
        half = critical**2 * self.growth / 2
        return half + math.sqrt(half**2 + plain**2 - 2 * half * free)


def with_far_limit(
    found: Comparison, error: float, sizes: tuple[float, float], level: float
) -> Comparison:
    """`sizes` are those of each curve's smaller class."""
    few = [
        size
        for size, area in zip(sizes, (found.first, found.second), strict=True)
        if size >= _FEWEST and size * min(area, 1 - area) < _ENOUGH_MISPLACED
    ]
    if not few:
        return found
    p_at = _GrowingP(found.difference, error**2, _MOVE / min(few), found.df)
    critical, method = critical_value(level, found.df), found.method.extended(_NAME, _PHRASE)
    low, high = (found.difference + side * p_at.reach(side, critical) for side in (-1, 1))
    interval = Interval(max(low, -1.0), min(high, 1.0), method)
    return replace(found, interval=interval, method=method, p_at=p_at)
