"""Intervals for a proportion, and for the ratio or the weighted mean of two."""

import math
from typing import Literal

from msgspec import Struct

from rocviewer.stats import references
from rocviewer.stats.core.distributions import beta_quantile, critical_value
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.method import Method

ProportionMethod = Literal["wilson", "exact"]

WILSON = Method("Wilson", "Wilson's score method", (references.WILSON,))
EXACT = Method(
    "Clopper–Pearson exact",
    "the exact binomial method of Clopper and Pearson",
    (references.CLOPPER_PEARSON,),
)
LOG_RATIO = Method("log method", "the log method", (references.SIMEL,))
MOVER_RATIO = Method(
    "MOVER ratio",
    "Donner and Zou's method of variance estimates recovery (MOVER) for a ratio",
    (references.DONNER_ZOU,),
)
COMBINED_WILSON = Method(
    "combined Wilson (MOVER)",
    "the method of variance estimates recovery with Wilson's limits",
    (references.ZOU_DONNER, references.WILSON),
)

# The log method holds from 5 cases a cell. 50 × (1 − 0.9) must not round to fewer.
_ENOUGH_A_CELL = 5 - 1e-9


class Proportion(Struct, frozen=True):
    value: float
    cases: float
    """How many independent cases it rests on."""
    effective: bool = False
    """`cases` is an effective sample size, under weights or clusters."""


def effective(method: Method) -> Method:
    return method.extended(
        "effective sample size", "with the effective sample size", references.KORN_GRAUBARD
    )


def wilson(proportion: Proportion, level: float = 0.95) -> Estimate:
    return _estimate(proportion.value, *_wilson_limits(proportion, level), WILSON, proportion)


def binomial(proportion: Proportion, level: float, method: ProportionMethod) -> Estimate:
    if method == "wilson":
        return wilson(proportion, level)
    limits = _exact_limits(proportion, (1 - level) / 2)
    return _estimate(proportion.value, *limits, EXACT, proportion)


def widened_limits(proportion: Proportion, level: float) -> tuple[float, float]:
    """Wilson's limits, or the one-sided exact ones where those reach further.

    Wilson's are too short on the side of 0 or 1 when only a few cases lie between.
    """
    (low, high), exact = _wilson_limits(proportion, level), _exact_limits(proportion, 1 - level)
    return min(low, exact[0]), max(high, exact[1])


def ratio(
    top: Proportion, bottom: Proportion, level: float = 0.95, correlation: float = 0.0
) -> Estimate | None:
    """top / bottom by the log method, or by MOVER where a cell has fewer than 5 cases.

    It is infinite, and so is its upper limit, where only `bottom` is 0; None where both are.
    """
    if top.value == bottom.value == 0:
        return None
    value = top.value / bottom.value if bottom.value else math.inf
    if all(min(p.value, 1 - p.value) * p.cases >= _ENOUGH_A_CELL for p in (top, bottom)):
        a, b = (math.sqrt((1 - p.value) / (p.value * p.cases)) for p in (top, bottom))
        factor = math.exp(critical_value(level) * _joint(a, b, -correlation))
        return _estimate(value, value / factor, value * factor, LOG_RATIO, top)
    (top_low, top_high), (bottom_low, bottom_high) = (
        widened_limits(p, level) for p in (top, bottom)
    )
    low = _least_ratio(top.value, top_low, bottom.value, bottom_high, correlation)
    inverse = _least_ratio(bottom.value, bottom_low, top.value, top_high, correlation)
    return _estimate(value, low, 1 / inverse if inverse else math.inf, MOVER_RATIO, top)


def weighted_mean(
    first: Proportion,
    second: Proportion,
    share: float,
    level: float = 0.95,
    correlation: float = 0.0,
) -> Estimate:
    """share·first + (1 − share)·second. Its interval squares and adds the Wilson margins."""
    value = share * first.value + (1 - share) * second.value
    below, above = (
        _joint(share * abs(a - first.value), (1 - share) * abs(b - second.value), correlation)
        for a, b in zip(_wilson_limits(first, level), _wilson_limits(second, level), strict=True)
    )
    low, high = max(value - below, 0.0), min(value + above, 1.0)
    return _estimate(value, low, high, COMBINED_WILSON, first)


def _joint(first: float, second: float, correlation: float) -> float:
    """The error of a sum. A correlation from few clusters is rough, so it may only widen it."""
    return math.sqrt(first**2 + second**2 + 2 * max(correlation, 0.0) * first * second)


def _estimate(value: float, low: float, high: float, method: Method, basis: Proportion) -> Estimate:
    if not low < high:
        return Estimate(value, NotEstimable("the interval is too narrow to compute"))
    return Estimate(value, Interval(low, high, effective(method) if basis.effective else method))


def _wilson_limits(proportion: Proportion, level: float) -> tuple[float, float]:
    p = proportion.value
    shrinkage = critical_value(level) ** 2 / proportion.cases
    reach = shrinkage / 2 + math.sqrt(shrinkage * p * (1 - p) + shrinkage**2 / 4)
    # This form of the roots is exact at p = 0 and p = 1.
    return p**2 / (p + reach), 1 - (1 - p) ** 2 / (1 - p + reach)


def _exact_limits(proportion: Proportion, tail: float) -> tuple[float, float]:
    """Clopper and Pearson's, each with a chance of at most `tail` to miss."""
    hits, misses = proportion.value * proportion.cases, (1 - proportion.value) * proportion.cases
    return beta_quantile(hits, misses + 1, tail), 1 - beta_quantile(misses, hits + 1, tail)


def _least_ratio(top: float, low: float, bottom: float, high: float, correlation: float) -> float:
    """The ratio r at which the MOVER lower limit of top − r·bottom is 0."""
    constant = low * (2 * top - low)
    if constant == 0:
        return 0.0
    linear = top * bottom - min(correlation, 0.0) * (top - low) * (high - bottom)
    discriminant = linear**2 - constant * high * (2 * bottom - high)
    return constant / (linear + math.sqrt(max(discriminant, 0.0)))
