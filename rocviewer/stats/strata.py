"""What the bootstrap draws from: cases within each class, or whole clusters."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from rocviewer.stats.ranks import Indices, row_steps
from rocviewer.stats.sample import Floats, Sample
from rocviewer.stats.tally import Tally
from rocviewer.stats.urn import Counts, Urn

Times = Sequence[NDArray[Any]]
"""For each urn, how often each of its cells is counted."""


class Detail(Enum):
    """Which points a statistic needs. The fewer they are, the faster it is resampled."""

    EVERY_SCORE = auto()
    """All of them: point i of a replicate is point i of the sample's own tally."""
    EVERY_POSITIVE = auto()
    """Runs of negatives are one step, which leaves average precision as it is."""
    CORNERS = auto()
    """Runs of either class are one step, which leaves the curve's shape as it is."""


class Strata(Protocol):
    urns: Sequence[Urn]
    size: int
    """About how many numbers one replicate handles."""

    def tally(self, curve: int, times: Times) -> Tally: ...


def strata(samples: Sequence[Sample], tallies: Sequence[Tally], detail: Detail) -> Strata:
    """The strata of one sample, or of several that share their rows."""
    first = samples[0]
    if len(samples) == 1 and first.weights is None and first.clusters is None:
        return _Steps(tallies[0], detail)
    return _Rows(samples, tallies, detail)


class _Steps:
    """Independent cases of equal weight, of which the tally tells everything."""

    def __init__(self, tally: Tally, detail: Detail) -> None:
        kept = _kept_points(tally, detail)
        self._scores = tally.scores[kept[1:]]
        self._lower = tally.lower
        self.size = len(self._scores)
        self.urns: Sequence[Urn] = [
            Urn(np.diff(side[kept]).astype(np.int64)) for side in (tally.tp, tally.fp)
        ]

    def tally(self, curve: int, times: Times) -> Tally:
        return Tally(self._scores, _rising(times[0]), _rising(times[1]), self._lower, True)


class _Rows:
    """Rows that carry weights, fall into clusters or have several scores."""

    def __init__(self, samples: Sequence[Sample], tallies: Sequence[Tally], detail: Detail) -> None:
        first = samples[0]
        kept = [_kept_points(tally, detail) for tally in tallies]
        self._scores = [tally.scores[k[1:]] for tally, k in zip(tallies, kept, strict=True)]
        self._tallies = tallies
        steps = [
            (np.cumsum(k) - 1)[row_steps(sample)] for sample, k in zip(samples, kept, strict=True)
        ]
        sides = np.flatnonzero(first.positive), np.flatnonzero(~first.positive)
        self._clusters: list[Indices] | None = None
        if first.clusters is None:
            cells = [_equal_rows(first, steps, rows) for rows in sides]
            rows_used = [rows for rows, _ in cells]
            self.urns: Sequence[Urn] = [Urn(cases) for _, cases in cells]
            mass = first.weights
        else:
            cluster, sizes = _clusters_by_kind(first.clusters, first.positive)
            rows_used = list(sides)
            self._clusters = [cluster[rows] for rows in sides]
            self.urns = [Urn(np.ones(size, np.int64)) for size in sizes]
            mass = first.mass
        self.size = sum(len(rows) for rows in rows_used)
        self._steps = [[step[rows] for rows in rows_used] for step in steps]
        self._mass = None if mass is None else [mass[rows] for rows in rows_used]

    def tally(self, curve: int, times: Times) -> Tally:
        if self._clusters is not None:
            by_cluster = np.concatenate(times, dtype=np.float64)
            times = [by_cluster.take(cluster) for cluster in self._clusters]
        if self._mass is not None:
            times = [t * mass for t, mass in zip(times, self._mass, strict=True)]
        scores, own = self._scores[curve], self._tallies[curve]
        tp, fp = (
            _rising(np.bincount(steps, t, len(scores)))
            for steps, t in zip(self._steps[curve], times, strict=True)
        )
        return Tally(scores, tp, fp, own.lower, own.whole)


def _kept_points(tally: Tally, detail: Detail) -> NDArray[np.bool_]:
    kept = np.ones(len(tally.tp), bool)
    if detail is not Detail.EVERY_SCORE:
        kept[1:-1] = tally.tp[2:] != tally.tp[:-2]
    if detail is Detail.CORNERS:
        kept[1:-1] &= tally.fp[2:] != tally.fp[:-2]
    return kept


def _rising(masses: NDArray[Any]) -> Floats:
    total = np.empty(len(masses) + 1)
    total[0] = 0
    total[1:] = masses.cumsum()
    return total


def _equal_rows(sample: Sample, steps: Sequence[Indices], rows: Indices) -> tuple[Indices, Counts]:
    """One of each kind among `rows`, and the number of its cases.

    The kinds come in an order of their own, so that neither the order of the table nor writing
    it with counts changes what a seed draws.
    """
    keys: list[NDArray[Any]] = [step[rows] for step in steps]
    if sample.weights is not None:
        keys.append(sample.weights[rows])
    order = np.lexsort(keys[::-1])
    new = np.zeros(len(rows), bool)
    new[0] = True
    for key in keys:
        ordered = key[order]
        new[1:] |= ordered[1:] != ordered[:-1]
    rows, starts = rows[order], np.flatnonzero(new)
    cases = np.ones(len(rows)) if sample.counts is None else sample.counts[rows]
    return rows[starts], np.add.reduceat(cases, starts).astype(np.int64)


def _clusters_by_kind(
    clusters: NDArray[np.int32], positive: NDArray[np.bool_]
) -> tuple[Indices, list[int]]:
    """Each row's cluster, renumbered, and how many are all positive, all negative and mixed.

    Drawing each kind apart keeps both classes in every replicate.
    """
    kind = np.zeros(int(clusters.max()) + 1, np.int8)
    kind[clusters[positive]] = 1
    kind[clusters[~positive]] |= 2
    members = [np.flatnonzero(kind == k) for k in (1, 2, 3)]
    number = np.empty(len(kind), np.intp)
    number[np.concatenate(members)] = np.arange(np.count_nonzero(kind))
    return number[clusters], [len(codes) for codes in members]
