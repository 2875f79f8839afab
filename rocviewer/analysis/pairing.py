"""Whether two curves come from the same cases, and which rows of theirs belong together."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import truth_in
from rocviewer.analysis.scope import Rows, limits, scope, take
from rocviewer.document.sources import Series
from rocviewer.tables.dataset import NEGATIVE, Dataset


@dataclass(frozen=True)
class Pairing:
    kind: Literal["paired", "unpaired", "question"]
    reason: str
    rows: tuple[Rows, Rows] | None = None
    """The rows of each dataset that pair off, in step, wherever pairing is possible at all."""


@dataclass(frozen=True)
class _Labelled:
    """The rows of a series that have a class, whether or not they have a score."""

    data: Dataset
    rows: Rows
    truth: NDArray[np.int8]

    @property
    def ids(self) -> pl.Series | None:
        ids = self.data.ids
        return ids if ids is None or self.rows is None else ids.gather(self.rows)

    def at(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        return places if self.rows is None else self.rows[places]


def comparable(first: Series, second: Series) -> bool:
    """Not where rows are shared under different truths, or one curve has part of the other."""
    if first.dataset is not second.dataset:
        return True
    ours, theirs = limits(first), limits(second)
    if any(
        ours[role][1] <= theirs[role][0] or theirs[role][1] <= ours[role][0]
        for role in ours.keys() & theirs.keys()
    ):
        return True
    return ours == theirs and first.dataset.classes is None


@cached("Matching the cases")
def pairing_of(results: Results, first: Series, second: Series) -> Pairing:
    """For curves that are `comparable`."""
    one_table = first.dataset is second.dataset
    if one_table and limits(first) == limits(second):
        rows = scope(results, first)
        return Pairing("paired", "they are scores of the same rows", (rows, rows))
    ours, theirs = _labelled(results, first), _labelled(results, second)
    if not one_table and _same_rows_of_one_file(ours, theirs):
        return Pairing("paired", "they are scores of the same rows", (ours.rows, theirs.rows))
    if first.dataset.ids is not None and second.dataset.ids is not None:
        found = _by_ids(ours, theirs)
    else:
        found = _by_truth(ours, theirs)
    if found.kind == "unpaired" and one_table and _share_clusters(ours, theirs):
        return Pairing("question", "some clusters have cases in both", found.rows)
    return found


def _labelled(results: Results, series: Series) -> _Labelled:
    rows = scope(results, series)
    truth = truth_in(series, rows)
    whole = _Labelled(series.dataset, rows, truth)
    if truth.min(initial=NEGATIVE) >= NEGATIVE:
        return whole
    known = np.flatnonzero(truth >= NEGATIVE)
    return _Labelled(series.dataset, whole.at(known), truth[known])


def _same_rows_of_one_file(ours: _Labelled, theirs: _Labelled) -> bool:
    one, other = ours.data, theirs.data
    return (
        bool(one.files)
        and [file.sha256 for file in one.files] == [file.sha256 for file in other.files]
        and one.recipe.layout == other.recipe.layout
        and one.truth_column == other.truth_column
        and one.recipe.roles.positive_column == other.recipe.roles.positive_column
        and np.array_equal(take(one.lines, ours.rows), take(other.lines, theirs.rows))
        and np.array_equal(ours.truth, theirs.truth)
    )


def _by_truth(ours: _Labelled, theirs: _Labelled) -> Pairing:
    if ours.data.counts is not None or theirs.data.counts is not None:
        # Rows of counts are not cases, so their order says nothing.
        if _class_sizes(ours) == _class_sizes(theirs):
            return Pairing("question", "they have equal counts, which cannot be matched by case")
        return Pairing("unpaired", "they have different cases")
    if not np.array_equal(ours.truth, theirs.truth):
        return Pairing("unpaired", "no ids link them, and their truth differs")
    rows = ours.rows, theirs.rows
    if np.count_nonzero(np.diff(ours.truth)) < 2:
        return Pairing("question", "their truth agrees, but it is sorted by class", rows)
    if ours.data is theirs.data:
        return Pairing("question", "their truth agrees, but no ids confirm the cases", rows)
    return Pairing("paired", "their truth agrees row for row", rows)


def _class_sizes(cases: _Labelled) -> list[float]:
    counts = None if cases.data.counts is None else take(cases.data.counts, cases.rows)
    return list(np.bincount(cases.truth, counts, 2))


def _by_ids(ours: _Labelled, theirs: _Labelled) -> Pairing:
    our_ids, their_ids = ours.ids, theirs.ids
    assert our_ids is not None and their_ids is not None
    if our_ids.dtype != their_ids.dtype:
        our_ids, their_ids = our_ids.cast(pl.String), their_ids.cast(pl.String)
    if np.array_equal(ours.truth, theirs.truth) and our_ids.equals(their_ids):
        return Pairing("paired", "their ids name the same cases", (ours.rows, theirs.rows))
    left, right = (
        pl.DataFrame({"id": ids}).with_row_index(side).drop_nulls()
        for ids, side in ((our_ids, "ours"), (their_ids, "theirs"))
    )
    if left.join(right, "id", "semi").is_empty():
        return Pairing("unpaired", "they share no id")
    once = pl.col("id").is_unique()
    left, right = left.filter(once), right.filter(once)
    shared = left.join(right, "id", maintain_order="left")
    here, there = (shared[side].to_numpy().astype(np.intp) for side in ("ours", "theirs"))
    agree = ours.truth[here] == theirs.truth[there]
    rows = (ours.at(here[agree]), theirs.at(there[agree])) if agree.any() else None
    if not agree.all():
        disputed = words.counted_noun(int(np.count_nonzero(~agree)), "id")
        return Pairing("question", f"their truth differs for {disputed}", rows)
    if len(left) < len(our_ids) or len(right) < len(their_ids):
        return Pairing("question", "some ids repeat or are missing", rows)
    if len(shared) < max(len(left), len(right)):
        return Pairing("question", f"they share only {words.counted_noun(len(shared), 'id')}", rows)
    return Pairing("paired", "their ids name the same cases", rows)


def _share_clusters(ours: _Labelled, theirs: _Labelled) -> bool:
    clusters = ours.data.clusters
    if clusters is None:
        return False
    return bool(np.isin(take(clusters, ours.rows), take(clusters, theirs.rows)).any())
