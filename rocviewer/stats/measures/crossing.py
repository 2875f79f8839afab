"""Where a curve crosses a falling line: the equal error rate and the enrichment factor.

On the line, a mix of the two rates is fixed: share·TPR + (1 − share)·FPR = depth.
"""

import math
from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from rocviewer.stats import references
from rocviewer.stats.auc.band import heights
from rocviewer.stats.core.distributions import critical_value
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.rates import prevalence_in_use
from rocviewer.stats.core.sample import Floats
from rocviewer.stats.core.tally import Tally

EQUAL_ERROR = Method(
    "equal error rate", "read where the curve's false-positive and false-negative rates are equal"
)
ENRICHMENT = Method(
    "enrichment factor",
    "the share of the positives in that top part of the list, over its share of all cases",
)
TWO_CLASS_SCORE = Method(
    "two-class score",
    "ROC Viewer's own inversion of a score test on the binomial errors of both classes",
    (references.WILSON,),
)

_ANGLES = np.linspace(0, math.pi / 2, 33)
_STEPS = np.linspace(0, 1, 17)
_ROUNDS = 10
"""Each narrows the search for a limit sixteen times."""


def equal_error_rate(tally: Tally) -> float:
    """Where the drawn curve crosses FPR = 1 − TPR."""
    return _crossing(tally, 0.5, 0.5)[0]


def equal_error_interval(tally: Tally, sizes: tuple[float, float], level: float) -> Interval:
    """`sizes` are the numbers of independent positives and negatives."""
    low, high = _limits(tally, 0.5, 0.5, sizes, level)
    return Interval(1 - high, 1 - low, TWO_CLASS_SCORE)


def enrichment_factor(tally: Tally, top: float) -> float:
    """The share of the positives in this top share of the list, over that share."""
    return _crossing(tally, prevalence_in_use(tally), top)[1] / top


def enrichment_interval(
    tally: Tally, sizes: tuple[float, float], level: float, top: float
) -> Interval | NotEstimable:
    if reason := top_too_short(sizes, top):
        return reason
    low, high = _limits(tally, prevalence_in_use(tally), top, sizes, level)
    return Interval(low / top, high / top, TWO_CLASS_SCORE)


def top_too_short(sizes: tuple[float, float], top: float) -> NotEstimable | None:
    short = sum(sizes) * top < 1 - 1e-9
    return NotEstimable("the top of the list holds less than one case") if short else None


def _crossing(tally: Tally, share: float, depth: float) -> tuple[float, float]:
    """The FPR and TPR there. A tie is a straight stroke, which is its mean over all orders."""

    def rates(point: int) -> tuple[float, float]:
        return tally.fp.item(point) / tally.negatives, tally.tp.item(point) / tally.positives

    def mix(point: int) -> float:
        fpr, tpr = rates(point)
        return share * tpr + (1 - share) * fpr

    after = bisect_left(range(len(tally.tp)), min(depth, mix(-1)), key=mix)
    across = min((depth - mix(after - 1)) / (mix(after) - mix(after - 1)), 1.0)
    fpr, tpr = (a + across * (b - a) for a, b in zip(rates(after - 1), rates(after), strict=True))
    return fpr, tpr


def _limits(
    tally: Tally, share: float, depth: float, sizes: tuple[float, float], level: float
) -> tuple[float, float]:
    """The TPRs of the points of the line that could be the true crossing.

    At the true threshold both observed rates are binomial, so the drawn curve should meet the
    ellipse of z standard errors round the true point. This needs no estimate of the slope.
    """
    (m, n), z = sizes, critical_value(level)

    def are_met(tpr: Floats, side: int) -> NDArray[np.bool_]:
        """`side` is 1 for points below the curve, and −1 for those above it."""
        tpr = tpr[:, None]
        fpr = ((depth - share * tpr) / (1 - share)).clip(0, 1)
        up = np.sqrt(tpr * (1 - tpr) / m) * (z * np.sin(_ANGLES))
        left = np.sqrt(fpr * (1 - fpr) / n) * (z * np.cos(_ANGLES))
        curve = heights(tally, (fpr - side * left).ravel()).reshape(up.shape)
        return np.asarray((side * (tpr + side * up - curve) >= 0).any(axis=1))

    def limit(beyond: float, side: int) -> float:
        within = _crossing(tally, share, depth)[1]
        for _ in range(_ROUNDS):
            tried = (within * (1 - _STEPS) + beyond * _STEPS).clip(0, 1)
            last = int(np.flatnonzero(are_met(tried, side)).max(initial=0))
            if last == len(tried) - 1:
                break
            within, beyond = tried[last : last + 2].tolist()
        return beyond

    return limit(max(1 - (1 - depth) / share, 0.0), 1), limit(min(depth / share, 1.0), -1)
