"""The AUC within each slice of a sample, and the evidence that it is lower than the whole's."""

import math
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.delong import Placements, independent_cases
from rocviewer.stats.core.distributions import LEAST_P
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.ranks import row_steps
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.units import row_kish

SLICE_TEST = Method(
    "ROC Viewer's test against random slices",
    "ROC Viewer's own one-sided test, which sets a slice's AUC against those of random slices of "
    "its size by a saddlepoint approximation on DeLong's placements or by a beta curve, "
    "whichever gave the larger p",
)
_BINS = 256


class Slicer:
    """Ranks the cases once, so that each column then takes one sort of integers."""

    def __init__(self, sample: Sample, tally: Tally) -> None:
        self._sample, steps = sample, row_steps(sample)
        self._bits = len(tally.scores).bit_length() + 1
        self._keys = (steps << 1 | sample.positive).astype(np.uint32)
        self._tied = bool(((np.diff(tally.tp) > 0) & (np.diff(tally.fp) > 0)).any())
        self._area, self._classes = auc(tally), _placed_classes(tally)

    def shortfalls(
        self, codes: NDArray[np.uint8], slices: int, worth: Floats | float
    ) -> tuple[Floats, Floats, Floats]:
        """Each slice's cases, in a row for each class, its AUC, and the evidence that it is low.

        `worth` is the `case_worth`.
        """
        sample = self._sample
        cells = codes.astype(np.uint16) << 1 | ~sample.positive

        def total(weights: Floats | None) -> Floats:
            return np.bincount(cells, weights, 2 * slices).reshape(slices, 2).T.astype(float)

        cases = sizes = mass = total(sample.counts)
        if sample.weights is not None and sample.mass is not None:
            mass = total(sample.mass)
            sizes = mass**2 / np.maximum(total(sample.mass * sample.weights), 1e-300)
        areas, shares = self.areas(codes, slices), mass / mass.sum(axis=1, keepdims=True)
        sizes = np.maximum(sizes * worth, 1)
        return cases, areas, _shortfall_z(self._area, self._classes, areas, sizes, shares)

    def areas(self, codes: NDArray[np.uint8], slices: int) -> Floats:
        """NaN where a slice lacks a class."""
        kind: Any = np.uint32 if self._bits + slices.bit_length() <= 32 else np.uint64
        keys = codes.astype(kind) << kind(self._bits) | self._keys
        # Tied cases are counted in both orders, which makes each such pair a half.
        wins, pairs = self._wins(keys, slices, 1)
        if self._tied:
            wins = (wins + self._wins(keys ^ kind(1), slices, 0)[0]) / 2
        with np.errstate(invalid="ignore"):
            return wins / pairs

    def _wins(
        self, keys: NDArray[np.unsignedinteger], slices: int, bit: int
    ) -> tuple[Floats, Floats]:
        """The weight of the rightly ordered pairs, and of all. Positives end in `bit`."""
        mass = self._sample.mass
        if mass is None:
            keys = np.sort(keys)
        else:
            keys, mass = keys[order := keys.argsort()], mass[order]
        edges = keys.searchsorted(
            np.arange(slices + 1, dtype=keys.dtype) << keys.dtype.type(self._bits)
        )
        positive = (keys & 1) == bit
        wins, pairs = np.zeros((2, slices))
        for at in np.flatnonzero(np.diff(edges)):
            own = positive[edges[at] : edges[at + 1]]
            if mass is None:
                places = np.flatnonzero(own)
                m, n = len(places), len(own) - len(places)
                wins[at], pairs[at] = m * n - (int(places.sum()) - m * (m - 1) // 2), m * n
            else:
                weights = mass[edges[at] : edges[at + 1]]
                above, below = np.cumsum(weights * own), weights * ~own
                wins[at], pairs[at] = np.einsum("i,i", above, below), above[-1] * below.sum()
        return wins, pairs


def case_worth(sample: Sample, tally: Tally, placed: Placements | None) -> Floats | NotEstimable:
    """For each class, the share of an independent case that a clustered one is worth."""
    if sample.clusters is None:
        return np.ones((2, 1))
    sizes = independent_cases(sample, tally, placed)
    if isinstance(sizes, NotEstimable):
        return NotEstimable("there are too few clusters")
    plain = [row_kish(sample, rows) for rows in (sample.positive, ~sample.positive)]
    return np.minimum(np.divide(sizes, plain), 1).reshape(2, 1)


class Placed(Struct, frozen=True):
    """How placement − AUC is spread within one class."""

    values: Floats
    shares: Floats

    @property
    def variance(self) -> float:
        return float(self.shares @ self.values**2)


def _placed_classes(tally: Tally) -> tuple[Placed, Placed]:
    """The positives, and the negatives."""
    tpr, fpr, area = tally.tp / tally.positives, tally.fp / tally.negatives, auc(tally)
    found = []
    for places, own in ((1 - (fpr[1:] + fpr[:-1]) / 2, tpr), ((tpr[1:] + tpr[:-1]) / 2, fpr)):
        bins, steps = (places * _BINS).astype(np.intp), np.diff(own)
        shares, sums = np.bincount(bins, steps), np.bincount(bins, steps * places)
        found.append(
            Placed(sums[shares > 0] / shares[shares > 0] - area, shares[shares > 0].astype(float))
        )
    return found[0], found[1]


def _shortfall_z(
    area: float, classes: tuple[Placed, Placed], areas: Floats, sizes: Floats, shares: Floats
) -> Floats:
    """As a normal deviate, how far each slice's AUC lies below what a random slice would have.

    `sizes` are its independent cases, and `shares` its part of the whole: a row for each class.
    Good models have a long tail of placements, so a normal curve would flag small slices by luck.
    Where a few pairs of cases matter more than placements, a beta curve's tail is longer still.
    """
    from scipy.special import betainc, ndtri

    variances = np.array([[one.variance] for one in classes])
    linear = (variances / sizes).sum(axis=0)
    pairs = max(area * (1 - area) - variances.sum(), 0) / sizes.prod(axis=0)
    whole = (variances / sizes * (1 - shares)).sum(axis=0) + pairs * (1 - shares.prod(axis=0))
    with np.errstate(all="ignore"):
        # An AUC moves in steps of one pair.
        reached = areas + 0.5 / sizes.prod(axis=0)
        z = np.nan_to_num((area - reached) / np.sqrt(whole), posinf=0, neginf=0)
        low = np.flatnonzero((z > 1) & (linear > 0))
        gap, cases = -z[low] * np.sqrt(linear[low]), area * (1 - area) / whole[low] - 1
        by_beta = -ndtri(betainc(area * cases, (1 - area) * cases, reached[low]))
        tails = np.fmin(_saddlepoint(classes, sizes[:, low], gap), by_beta)
        z[low] = np.clip(np.nan_to_num(tails), 1, z[low])
    return np.asarray(z)


def one_sided_p(z: float) -> float:
    return max(math.erfc(z / math.sqrt(2)) / 2, LEAST_P)


def _saddlepoint(classes: tuple[Placed, Placed], sizes: Floats, gap: Floats) -> Floats:
    """Barndorff-Nielsen's deviate for the sum of two means lying at `gap`, below 0."""

    def cumulants(tilt: Floats) -> Floats:
        total = np.zeros((3, len(gap)))
        for one, size in zip(classes, sizes, strict=True):
            least = one.values.min()
            weights = one.shares * np.exp(np.outer(tilt / size, one.values - least))
            mass = weights.sum(axis=1)
            mean = weights @ one.values / mass
            spread = weights @ one.values**2 / mass - mean**2
            total += size * np.log(mass) + tilt * least, mean, spread / size
        return total

    low, high = np.full(len(gap), -5.0), np.log(60 * sizes.max(axis=0))
    for _ in range(22):
        middle = (low + high) / 2
        short = cumulants(-np.exp(middle))[1] > gap
        low, high = np.where(short, middle, low), np.where(short, high, middle)
    log_mean, reached, spread = cumulants(tilt := -np.exp(high))
    root = np.sqrt(2 * (tilt * reached - log_mean))
    corrected = root + np.log(-tilt * np.sqrt(spread) / root) / root
    return np.asarray(np.fmax(corrected, root - 1))
