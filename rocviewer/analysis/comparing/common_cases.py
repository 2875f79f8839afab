"""Paired curves, recounted on the cases that all of them have."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes, cases_in, cases_of, counted
from rocviewer.analysis.comparing.pairing import pairing_of
from rocviewer.analysis.measures.measure import placements_of
from rocviewer.analysis.scope import Rows
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.delong import Placements, placements
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import tally


class Common(Struct, frozen=True):
    """Samples that share their rows, counts, weights and clusters."""

    curves: tuple[Counted, ...]
    cases: int
    whole: bool
    """No curve had to be recounted."""
    orders: tuple[NDArray[np.intp], ...] = ()
    """Where curves were only put in step: the place of each row in the curve's own sample."""


@cached("Matching the cases", passing=True)
def common_cases(results: Results, members: tuple[Series, ...]) -> Common | NotEstimable:
    first, *others = members
    matches = [pairing_of(results, first, other).rows for other in others]
    if not all(matches):
        return NotEstimable("their cases cannot be matched one to one")
    links = [match for match in matches if match]
    if all(_in_step(results, first, *pair) for pair in zip(others, links, strict=True)):
        found = results.each(counted, members)
        own = cases_of(results, first)
        if all(isinstance(cases, Counted) for cases in found):
            curves = tuple(cases for cases in found if isinstance(cases, Counted))
            return Common(curves, own.positives + own.negatives, whole=True)

    shared, partners = _usable(results, first), []
    for other, (ours, theirs) in zip(others, links, strict=True):
        partner = np.full(len(shared), -1, np.intp)
        partner[_indices(first, ours)] = _indices(other, theirs)
        shared &= (partner >= 0) & _usable(results, other)[partner]
        partners.append(partner)
    rows = np.flatnonzero(shared)
    if reordered := _reordered(results, members, [rows, *(one[rows] for one in partners)]):
        return reordered
    parts = [cases_in(results, first, rows)]
    parts += [
        cases_in(results, one, partner[rows]) for one, partner in zip(others, partners, strict=True)
    ]
    samples = [part.sample for part in parts if isinstance(part.sample, Sample)]
    if len(samples) < len(parts):
        return NotEstimable("the cases that they share do not include both classes")
    design = _one_design(samples)
    if isinstance(design, NotEstimable):
        return design
    curves = tuple(results.each(lambda _, sample: Counted(sample, tally(sample)), design))
    return Common(curves, parts[0].positives + parts[0].negatives, whole=False)


def common_placements(
    results: Results, members: tuple[Series, ...], common: Common
) -> list[Placements]:
    if common.whole:
        return results.each(placements_of, members)
    if common.orders:
        return [
            _placed_in_order(results, *pair) for pair in zip(members, common.orders, strict=True)
        ]
    return results.each(lambda _, one: placements(one.sample, one.tally), common.curves)


def _reordered(
    results: Results, members: tuple[Series, ...], rows: list[NDArray[np.intp]]
) -> Common | None:
    """Plain curves that keep all their cases keep their tallies too."""
    curves, orders = [], []
    for series, wanted in zip(members, rows, strict=True):
        cases, own = counted(results, series), cases_of(results, series).rows
        if not isinstance(cases, Counted) or len(cases.sample.scores) != len(wanted):
            return None
        if (sample := cases.sample).mass is not None or sample.clusters is not None:
            return None
        orders.append(order := wanted if own is None else np.searchsorted(own, wanted))
        moved = replace(sample, scores=sample.scores[order], positive=sample.positive[order])
        curves.append(Counted(moved, cases.tally))
    return Common(tuple(curves), len(rows[0]), False, tuple(orders))


def _placed_in_order(results: Results, series: Series, order: NDArray[np.intp]) -> Placements:
    placed, cases = placements_of(results, series), both_classes(results, series)
    positive, by_row = cases.sample.positive, np.empty(len(order))
    by_row[np.flatnonzero(positive)], by_row[np.flatnonzero(~positive)] = (
        placed.positive,
        placed.negative,
    )
    ours, rest = order.compress(positive[order]), order.compress(~positive[order])
    return replace(placed, positive=by_row[ours], negative=by_row[rest])


def _in_step(results: Results, first: Series, other: Series, link: tuple[Rows, Rows]) -> bool:
    """Whether the two samples line up as they are, which is the usual case and costs nothing."""
    ours, theirs = cases_of(results, first), cases_of(results, other)
    if first.dataset is other.dataset and link[0] is link[1]:
        return _equal(ours.followed, theirs.followed)
    plain = all(
        isinstance(sample, Sample) and sample.mass is None and sample.clusters is None
        for sample in (ours.sample, theirs.sample)
    )
    return plain and _equal(ours.rows, link[0]) and _equal(theirs.rows, link[1])


def _equal(one: Rows, other: Rows) -> bool:
    return one is other or (one is not None and other is not None and np.array_equal(one, other))


def _indices(series: Series, rows: Rows) -> NDArray[np.intp]:
    return np.arange(len(series.dataset.truth)) if rows is None else rows


def _usable(results: Results, series: Series) -> NDArray[np.bool_]:
    usable = np.zeros(len(series.dataset.truth), bool)
    usable[_indices(series, cases_of(results, series).followed)] = True
    return usable


def _one_design(samples: list[Sample]) -> list[Sample] | NotEstimable:
    """The samples with the same counts, weights and clusters, unless they disagree on those."""
    first = samples[0]
    ones = np.ones(len(first.scores))

    def shares(weights: Floats | None) -> Floats:
        return ones if weights is None else weights / weights.mean()

    for other in samples[1:]:
        counts = [ones if one.counts is None else one.counts for one in (first, other)]
        if not np.array_equal(counts[0], counts[1]):
            return NotEstimable("their counts differ for the same rows")
        if not np.allclose(shares(first.weights), shares(other.weights), rtol=1e-9, atol=0):
            return NotEstimable("their weights differ for the same cases")
    codes = [sample.clusters for sample in samples if sample.clusters is not None]
    if not all(_same_partition(codes[0], other) for other in codes[1:]):
        return NotEstimable("their clusters differ for the same cases")
    clusters = codes[0] if codes else None
    return [
        replace(sample, counts=first.counts, weights=first.weights, clusters=clusters)
        for sample in samples
    ]


def _same_partition(one: NDArray[np.int32], other: NDArray[np.int32]) -> bool:
    def determines(source: NDArray[np.int32], target: NDArray[np.int32]) -> bool:
        image = np.zeros(source.max() + 1, np.int32)
        image[source] = target
        return np.array_equal(image[source], target)

    return determines(one, other) and determines(other, one)
