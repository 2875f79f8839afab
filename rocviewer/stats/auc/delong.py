"""DeLong's variance of the AUC, with weights, and with clusters after Obuchowski (1997)."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.stats.auc.area import auc
from rocviewer.stats.core.distributions import satterthwaite
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.ranks import row_steps
from rocviewer.stats.core.sample import Floats, Sample, needs_rows
from rocviewer.stats.core.tally import BLOCK, Tally
from rocviewer.stats.core.units import Units, error_weights, row_kish, units

ROUNDING = 1e-13
"""Placements, and so AUCs, that are closer than this may differ by rounding alone."""
# Errors are heavy where they cut a class's size by a third. An eighth of one is then allowed for.
_HEAVY, _UNSEEN_CASES = 1.5, 1 / 8


class AucVariance(Struct, frozen=True):
    """An AUC, or a difference of two, with its variance term by term."""

    value: float
    per_class: tuple[float, float]
    """What the positives and the negatives add."""
    between: float
    """Twice their covariance, which only clusters with both classes have."""
    units: Units

    @property
    def total(self) -> float:
        """The variance. It means nothing where `units.too_few`."""
        total = sum(self.per_class) + self.between
        least = max(ROUNDING**2 / min(self.units.kish), ROUNDING * sum(self.per_class))
        return total if total > least else 0.0

    @property
    def df(self) -> float:
        """Satterthwaite's degrees of freedom, of a variance above 0."""
        terms = zip(self.per_class, (max(k - 1, 1) for k in self.units.kish), strict=True)
        # Clusters that hold both classes must not be counted once for each.
        return min(satterthwaite(terms), self.units.total - 1)


class Placements(Struct, frozen=True, eq=False):
    """The influence of each independent unit on one curve's AUC. It takes 8 bytes a row.

    A case's placement is the share of the other class that it is rightly ordered against. The
    arrays hold placement − AUC times the case's share of its class, summed within clusters, and
    scaled so that their squares add up to the variance. Curves of the same rows line up.
    """

    auc: float
    positive: Floats
    negative: Floats
    units: Units
    unseen: float = 0.0
    """A variance for paired tests to add, for heavy misplaced cases that the sample may lack."""


def placements(sample: Sample, tally: Tally) -> Placements:
    area = auc(tally)
    found = unit_influences(sample, tally, area, partial(_deviations, tally, area))
    sizes = zip(among_errors(sample, tally, found.units.kish), found.units.kish, strict=True)
    unseen = sum(_UNSEEN_CASES / size**2 for size, kish in sizes if _HEAVY * size < kish)
    return replace(found, unseen=unseen) if unseen else found


def unit_influences(
    sample: Sample, tally: Tally, area: float, of_steps: Callable[[bool], Floats]
) -> Placements:
    """For any area. `of_steps` gives the influence at each step of a positive, or a negative."""
    steps = row_steps(sample)
    codes = 0 if sample.clusters is None else int(sample.clusters.max()) + 1
    # A row that counts for c cases adds c squares, but within a cluster it is added c times.
    scale = sample.mass
    if sample.clusters is None and sample.counts is not None and scale is not None:
        scale = scale / np.sqrt(sample.counts)
    influences = []
    for positive in (True, False):
        rows = np.flatnonzero(sample.positive == positive)
        influence = of_steps(positive).take(steps.take(rows))
        influence /= tally.positives if positive else tally.negatives
        if scale is not None:
            influence *= scale.take(rows)
        if sample.clusters is not None:
            influence = np.bincount(sample.clusters.take(rows), influence, codes).astype(np.float64)
        influences.append(influence)
    return Placements(area, influences[0], influences[1], units(sample))


def auc_variance(sample: Sample, tally: Tally, placed: Placements | None = None) -> AucVariance:
    """The variance of one AUC. Only weights and clusters need `placed`, which saves a sort."""
    if not needs_rows(sample):
        return _from_tally(tally)
    return placement_variance(placed or placements(sample, tally))


def placement_variance(placed: Placements) -> AucVariance:
    return _from_influences(placed.auc, placed.positive, placed.negative, placed.units)


def difference_variance(first: Placements, second: Placements) -> AucVariance:
    """The variance of first − second, for curves of the same rows."""
    return _from_influences(
        first.auc - second.auc,
        first.positive - second.positive,
        first.negative - second.negative,
        first.units,
    )


def difference_covariance(curves: Sequence[Placements]) -> Floats:
    """The covariance matrix of each later curve's AUC less the first's."""
    shared = curves[0].units
    matrix = np.zeros((len(curves) - 1,) * 2)
    for start in range(0, max(len(curves[0].positive), len(curves[0].negative)), BLOCK):
        a = np.array([curve.positive[start : start + BLOCK] for curve in curves])
        b = np.array([curve.negative[start : start + BLOCK] for curve in curves])
        a, b = a[1:] - a[0], b[1:] - b[0]
        matrix += _unbias(shared.per_class[0]) * (a @ a.T)
        matrix += _unbias(shared.per_class[1]) * (b @ b.T)
        if shared.clustered:
            matrix += _unbias(shared.total) * (a @ b.T + b @ a.T)
    return matrix


def auc_covariance(curves: Sequence[Placements]) -> Floats:
    """Of the AUCs themselves, which are their differences from a curve that never varies."""
    first = curves[0]
    fixed = Placements(0.0, 0 * first.positive, 0 * first.negative, first.units)
    return difference_covariance([fixed, *curves])


def independent_cases(
    sample: Sample, tally: Tally, placed: Placements | None = None
) -> tuple[float, float] | NotEstimable:
    """The sizes that an interval may count on, where there are units enough for one."""
    counted = placed.units if placed else units(sample)
    if reason := counted.too_few:
        return reason
    sizes = counted.kish
    if counted.clustered:
        sizes = effective_sizes(sample, tally, auc_variance(sample, tally, placed))
    return among_errors(sample, tally, sizes)


def among_errors(sample: Sample, tally: Tally, sizes: tuple[float, float]) -> tuple[float, float]:
    """The `effective_sizes`, were every case at least as heavy as a misplaced one."""
    m, n = (
        min(size, max(round(total / weight, 9), 1.0)) if weight else size
        for size, total, weight in zip(
            sizes, (tally.positives, tally.negatives), error_weights(sample, tally), strict=True
        )
    )
    return m, n


def effective_sizes(sample: Sample, tally: Tally, variance: AucVariance) -> tuple[float, float]:
    """How many independent, equally weighted cases each class is worth.

    With clusters it is the number that would give the class's term of the variance, kept between
    its values for identical and for independent cases within a cluster.
    """
    fewest = variance.units.kish
    if sample.clusters is None or variance.units.too_few or variance.total == 0:
        return fewest
    m, n = (
        min(max(spread / term, least), max(row_kish(sample, rows), least)) if term > 0 else least
        for spread, term, least, rows in zip(
            _placement_spread(tally, variance.value),
            variance.per_class,
            fewest,
            (sample.positive, ~sample.positive),
            strict=True,
        )
    )
    return m, n


def _placement_spread(tally: Tally, area: float) -> tuple[float, float]:
    """The mean square of placement − AUC among the positives, and among the negatives."""
    sums = np.zeros(2)
    for start in range(0, len(tally.scores), BLOCK):
        points = slice(start, start + BLOCK + 1)
        for side, own in enumerate((tally.tp[points], tally.fp[points])):
            deviations = _deviations(tally, area, side == 0, points)
            deviations *= deviations
            sums[side] += np.einsum("i,i", own[1:] - own[:-1], deviations)
    return float(sums[0] / tally.positives), float(sums[1] / tally.negatives)


def _deviations(tally: Tally, area: float, positive: bool, points: slice = slice(None)) -> Floats:
    """Placement − AUC for a case of one class at each step."""
    other = (tally.fp if positive else tally.tp)[points]
    values = other[1:] + other[:-1]
    values *= -0.5 / tally.negatives if positive else 0.5 / tally.positives
    values += 1 - area if positive else -area
    return values


def _from_tally(tally: Tally) -> AucVariance:
    area, m, n = auc(tally), int(tally.positives), int(tally.negatives)
    first, second = _placement_spread(tally, area)
    terms = _unbias(m) * first / m, _unbias(n) * second / n
    return AucVariance(area, terms, 0.0, Units((m, n), m + n, (m, n), False))


def _from_influences(value: float, positive: Floats, negative: Floats, of: Units) -> AucVariance:
    def term(number: int, a: Floats, b: Floats) -> float:
        return _unbias(number) * float(np.einsum("i,i", a, b))

    m, n = of.per_class
    between = 2 * term(of.total, positive, negative) if of.clustered else 0.0
    return AucVariance(
        value, (term(m, positive, positive), term(n, negative, negative)), between, of
    )


def _unbias(number: int) -> float:
    return number / max(number - 1, 1)
