"""What `auc_inference` gives, for thousands of markers at once, and their false discovery rate."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.stats.auc.delong import auc_variance
from rocviewer.stats.auc.inference import ENOUGH_MISPLACED, auc_inference
from rocviewer.stats.auc.newcombe import chance_inflation, newcombe_variance
from rocviewer.stats.core.distributions import critical_value, two_sided_p
from rocviewer.stats.core.estimate import Interval
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import tally
from rocviewer.stats.core.units import units

BENJAMINI_HOCHBERG = Method(
    "Benjamini–Hochberg",
    "Benjamini and Hochberg's false discovery rate",
    (
        "Benjamini Y, Hochberg Y. Controlling the false discovery rate: a practical and powerful "
        "approach to multiple testing. J R Stat Soc B 1995;57:289–300.",
    ),
)
_HALVINGS = 52
_MANY_MARKERS = 20
_LONG = 6000
"""From this many cases a marker is quicker alone, where it needs only a plain sort."""


class MarkerAreas(Struct, frozen=True, eq=False):
    """One entry a marker, with higher scores as positive. NaN where a class has no score."""

    auc: Floats
    low: Floats
    high: Floats
    p: Floats
    positives: Floats
    negatives: Floats
    deviate: Floats
    """The size of the logit over its standard error. NaN where there is none."""
    fewer: Floats
    more: Floats
    """The sizes of the smaller and the larger class: Kish's, with weights or clusters."""


def delong_moments(scores: Floats, positive: NDArray[np.bool_]) -> Floats:
    """From a row for each marker, with NaN for no score: rows of AUC, variance, m and n."""
    if len(positive) >= _LONG:
        return np.array([_from_tally(own, positive) for own in scores]).T
    order = scores.argsort(axis=1)
    ranked = np.take_along_axis(scores, order, axis=1)
    # One running sum counts both classes: the positives in its low half, the negatives above.
    step = np.where(positive, np.int64(1), np.int64(1 << 32)).take(order)
    if np.isnan(ranked[:, -1]).any():
        step[np.isnan(ranked)] = 0
    upto = step.cumsum(axis=1)
    twice = 2 * upto - step
    tied = np.zeros(scores.shape, np.int8)
    tied[:, :-1] = ranked[:, 1:] == ranked[:, :-1]
    edges = np.flatnonzero(np.diff(tied.ravel(), prepend=np.int8(0)))
    first, last = edges[::2], edges[1::2]
    sizes = last - first + 1
    within = np.arange(sizes.sum()) + np.repeat(first - sizes.cumsum() + sizes, sizes)
    twice.put(within, np.repeat(upto.take(first) - step.take(first) + upto.take(last), sizes))
    m, n = (upto[:, -1] & 0xFFFFFFFF).astype(float), (upto[:, -1] >> 32).astype(float)
    # Twice the cases of the other class that lie below a case, with ties as halves.
    under_positives = ((twice >> 32) * (step & 1)).astype(float)
    under_negatives = ((twice & 0xFFFFFFFF) * (step >> 32)).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = np.zeros(len(scores))
        for under, own, other in ((under_positives, m, n), (under_negatives, n, m)):
            squares = np.einsum("ij,ij->i", under, under) - under.sum(axis=1) ** 2 / own
            variance += squares / (4 * other**2 * own * (own - 1))
        return np.array([under_positives.sum(axis=1) / (2 * m * n), variance, m, n])


def _from_tally(scores: Floats, positive: NDArray[np.bool_]) -> list[float]:
    kept = ~np.isnan(scores)
    sample = Sample(scores, positive) if kept.all() else Sample(scores[kept], positive[kept])
    m = int(np.count_nonzero(sample.positive))
    n = len(sample.positive) - m
    if not (m and n):
        return [np.nan, np.nan, m, n]
    variance = auc_variance(sample, tally(sample))
    return [variance.value, variance.total, m, n]


def marker_areas(moments: Floats, level: float) -> MarkerAreas:
    """The default interval and test: DeLong's logit, and Newcombe's too where cases are few."""
    (area, variance, m, n), z = moments, critical_value(level)
    fewer, more = np.minimum(m, n), np.maximum(m, n)
    with np.errstate(all="ignore"):
        usable = (variance > 1e-24) & (area > 0) & (area < 1) & (fewer > 1)
        logit = np.where(usable, np.log(area / (1 - area)), np.nan)
        error = np.sqrt(variance) / (area * (1 - area))
        low, high = (1 / (1 + np.exp(side * z * error - logit)) for side in (1, -1))
        deviate = np.abs(logit / error)
        misplaced = fewer * np.minimum(area, 1 - area)
        few = np.flatnonzero(~np.isnan(area) & (~usable | (misplaced < ENOUGH_MISPLACED)))
        own = area[few], m[few], n[few]
        low[few] = np.fmin(low[few], _newcombe_limit(*own, z, 0.0))
        high[few] = np.fmax(high[few], _newcombe_limit(*own, z, 1.0))
        by_chance = newcombe_variance(np.full(len(few), 0.5), *own[1:]) * chance_inflation(*own[1:])
        statistic = deviate.copy()
        statistic[few] = np.fmin(deviate[few], np.abs(own[0] - 0.5) / np.sqrt(by_chance))
    p = np.where(np.isnan(area), np.nan, [two_sided_p(one) for one in statistic.tolist()])
    return MarkerAreas(area, low, high, p, m, n, deviate, fewer, more)


def one_marker(design: Sample, scores: Floats, level: float) -> list[float]:
    """With counts, weights or clusters: the fields of `MarkerAreas`."""
    kept = ~np.isnan(scores)
    extras = (
        one if one is None else one[kept]
        for one in (design.counts, design.weights, design.clusters)
    )
    sample = Sample(scores[kept], design.positive[kept], False, *extras)  # type: ignore[arg-type]
    sizes = np.bincount(sample.positive, sample.counts, 2)[::-1].tolist()
    if not all(sizes):
        return [*[np.nan] * 4, *sizes, *[np.nan] * 3]
    found = auc_inference(sample, tally(sample), level)
    limits = found.interval
    assert isinstance(limits, Interval)
    area, error, deviate = found.auc, found.standard_error, np.nan
    if isinstance(error, float) and 0 < area < 1:
        deviate = abs(np.log(area / (1 - area))) * area * (1 - area) / error
    kish = sorted(units(sample).kish)
    return [area, limits.low, limits.high, found.p_chance, *sizes, deviate, *kish]


def far_tail_p(areas: MarkerAreas) -> Floats:
    """The p values to take q from. This rule is our own.

    Among many markers q turns on p values near 0.0001. With a small class against a larger one,
    those come up to ten times too often although 0.05 is right, so the logit is referred to t.
    """
    p, ratio = areas.p.copy(), areas.more / np.maximum(areas.fewer, 1)
    small = (areas.fewer < 30) & (ratio > 2)
    moderate = (areas.fewer < 200) & (ratio > 4) & (len(p) > _MANY_MARKERS)
    unequal = np.flatnonzero(small | moderate)
    if len(unequal) and len(p) > 1:
        from scipy.special import stdtr

        tail = stdtr(np.maximum(areas.fewer[unequal] - 1, 1), -areas.deviate[unequal])
        p[unequal] = np.fmax(p[unequal], 2 * tail)
    return p


def benjamini_hochberg(p: Floats) -> Floats:
    """The q of each p. NaN is no test, and stays so."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    q = np.full(len(p), np.nan)
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q


def _newcombe_limit(area: Floats, m: Floats, n: Floats, z: float, end: float) -> Floats:
    inside, outside = area, np.full(len(area), end)
    for _ in range(_HALVINGS):
        middle = (inside + outside) / 2
        within = (area - middle) ** 2 <= z * z * newcombe_variance(middle, m, n)
        inside, outside = np.where(within, middle, inside), np.where(within, outside, middle)
    return outside
