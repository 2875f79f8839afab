"""Whether two tests of the same cases call as many of one class positive."""

import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.stats.core.distributions import LEAST_P, two_sided_p
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats, Sample, needs_rows

_MCNEMAR = (
    "McNemar Q. Note on the sampling error of the difference between correlated proportions or "
    "percentages. Psychometrika. 1947;12(2):153-157."
)
EXACT_MCNEMAR = Method("exact McNemar", "McNemar's exact test", (_MCNEMAR,))
SUMMED_MCNEMAR = Method(
    "McNemar, summed by unit",
    "McNemar's test on the weighted disagreements of each independent unit",
    (
        _MCNEMAR,
        "Obuchowski NA. On the comparison of correlated proportions for clustered data. Stat Med. "
        "1998;17(13):1495-1507.",
    ),
)
_WEIGHTED_MCNEMAR = SUMMED_MCNEMAR.extended(
    "widened", "with ROC Viewer's own allowance for heavy cases that a sample may lack"
)


class Discordance(Struct, frozen=True):
    """Among the cases of one class."""

    only_first: float
    only_second: float
    """The cases, or their weight, that only this test gets right."""
    total: float
    p: float
    method: Method

    @property
    def difference(self) -> float:
        """In the share that is right: first − second."""
        return (self.only_first - self.only_second) / self.total


def mcnemar(
    sample: Sample,
    first: NDArray[np.bool_],
    second: NDArray[np.bool_],
    positive: bool,
    error_weight: float = 0.0,
) -> Discordance:
    """`first` and `second` say which rows of `sample` each test calls positive.

    `error_weight` is what a misplaced case of the class is likely to weigh.
    """
    of_class, mass = sample.positive == positive, sample.mass
    rows = np.flatnonzero(of_class & (first != second))
    signs = np.where(first[rows] == positive, 1.0, -1.0)
    lead = signs if mass is None else signs * mass[rows]
    ours, theirs = float(lead[lead > 0].sum()), abs(float(lead[lead < 0].sum()))
    total = float(np.count_nonzero(of_class) if mass is None else mass.sum(where=of_class))
    if not needs_rows(sample):
        return Discordance(ours, theirs, total, _sign_test(ours, theirs), EXACT_MCNEMAR)
    if sample.clusters is not None:
        squares = np.bincount(sample.clusters[rows], lead).astype(float) ** 2
    else:
        squares = lead**2 if sample.counts is None else lead**2 / sample.counts[rows]
    variance, method = float(squares.sum()), SUMMED_MCNEMAR
    if sample.weights is not None:
        variance += _unseen_variance(lead, sample.weights[rows], error_weight)
        method = _WEIGHTED_MCNEMAR
    p = two_sided_p((ours - theirs) / math.sqrt(variance)) if variance else 1.0
    return Discordance(ours, theirs, total, p, method)


def _unseen_variance(lead: Floats, weights: Floats, error_weight: float) -> float:
    """What the variance gains if half of the gap passes to the side that trails.

    Where sampling went by one score, the cases that only the other gets right are few and heavy.
    """
    gap = float(lead.sum())
    ahead, behind = (
        float(np.average(weights[side], weights=lead[side])) if side.any() else 0.0
        for side in (lead * gap > 0, lead * gap < 0)
    )
    return abs(gap) / 2 * max(max(behind, error_weight) - ahead, 0)


def _sign_test(ours: float, theirs: float) -> float:
    from scipy.special import betainc

    fewer, more = sorted((ours, theirs))
    return min(max(2 * float(betainc(more, fewer + 1, 0.5)), LEAST_P), 1.0) if more else 1.0
