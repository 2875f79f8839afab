"""Whether two curves come from the same cases, and which rows of theirs belong together."""

from typing import Literal

import numpy as np
import polars as pl
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import truth_in
from rocviewer.analysis.comparing.comparable import same_rows
from rocviewer.analysis.scope import Rows, names_of, scope, take
from rocviewer.document.case_names import spelled_alike
from rocviewer.document.sources.kinds import Series
from rocviewer.tables.dataset import NEGATIVE, Dataset


class Pairing(Struct, frozen=True):
    kind: Literal["paired", "unpaired", "question", "overlapping"]
    reason: str
    rows: tuple[Rows, Rows] | None = None
    """The rows of each dataset that pair off, in step, wherever pairing is possible at all."""


class _Side(Struct, frozen=True):
    """The rows of a series, whether or not they have a score."""

    data: Dataset
    rows: Rows
    truth: NDArray[np.int8]

    @property
    def ids(self) -> pl.Series | None:
        ids = self.data.ids
        return ids if ids is None or self.rows is None else ids.gather(self.rows)

    @property
    def known(self) -> NDArray[np.bool_]:
        return self.truth >= NEGATIVE

    def labelled(self) -> "_Side":
        places = np.flatnonzero(self.known)
        return _Side(self.data, self.at(places), self.truth[places])

    def at(self, places: NDArray[np.intp]) -> NDArray[np.intp]:
        return places if self.rows is None else self.rows[places]


@cached("Matching the cases", passing=True)
def pairing_of(results: Results, first: Series, second: Series) -> Pairing:
    """For curves that are `comparable`."""
    one_table = first.dataset is second.dataset
    if one_table and same_rows(first, second):
        if first.keeps_best:
            best = _in_order_of_names(results, first), _in_order_of_names(results, second)
            return Pairing("paired", "they are the best scores of the same names", best)
        rows = scope(results, first)
        return Pairing("paired", "they are scores of the same rows", (rows, rows))
    ours, theirs = _all_rows(results, first), _all_rows(results, second)
    if one_table and (side := _class_in_common(ours, theirs)):
        return Pairing("overlapping", f"they share {side} cases")
    if not one_table and _same_rows_of_one_file(ours, theirs):
        return Pairing("paired", "they are scores of the same rows", (ours.rows, theirs.rows))
    match = _by_truth if first.dataset.ids is None or second.dataset.ids is None else _by_ids
    if match is _by_ids and first.dataset.id_numbering != second.dataset.id_numbering:
        match = _without_names
    if match is _by_ids and (reordered := _reordered(results, first, second, ours, theirs)):
        return reordered
    found = match(ours, theirs)
    if found.kind != "paired" and not (ours.known.all() and theirs.known.all()):
        # One file may have kept the rows with no truth, and the other dropped them.
        again = match(ours.labelled(), theirs.labelled())
        found = again if again.kind == "paired" or found.kind == "unpaired" else found
    if found.kind == "unpaired" and (doubt := _shared_clusters(ours, theirs)):
        return Pairing("question", doubt, found.rows)
    return found


def _in_order_of_names(results: Results, series: Series) -> Rows:
    rows = scope(results, series)
    assert rows is not None
    return rows[names_of(series, rows).argsort()]


def _all_rows(results: Results, series: Series) -> _Side:
    rows = scope(results, series)
    return _Side(series.dataset, rows, truth_in(replace(series, horizon=None), rows))


def _class_in_common(ours: _Side, theirs: _Side) -> str | None:
    """Subgroups of one class are each set against all of the other."""
    if ours.rows is None or theirs.rows is None:
        return None
    both = ours.truth[np.isin(ours.rows, theirs.rows, kind="table") & ours.known]
    return None if not len(both) else "negative" if both[0] == NEGATIVE else "positive"


def _agree(ours: NDArray[np.int8], theirs: NDArray[np.int8]) -> NDArray[np.bool_]:
    """A missing truth contradicts nothing."""
    agree: NDArray[np.bool_] = (ours == theirs) | (np.minimum(ours, theirs) < NEGATIVE)
    return agree


def _same_sequence(ours: _Side, theirs: _Side) -> bool:
    return len(ours.truth) == len(theirs.truth) and bool(_agree(ours.truth, theirs.truth).all())


def _same_rows_of_one_file(ours: _Side, theirs: _Side) -> bool:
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


def _by_truth(ours: _Side, theirs: _Side) -> Pairing:
    if ours.data.counts is not None or theirs.data.counts is not None:
        # Rows of counts are not cases, so their order says nothing.
        if _class_sizes(ours.labelled()) == _class_sizes(theirs.labelled()):
            return Pairing("question", "they have equal counts, which cannot be matched by case")
        return Pairing("unpaired", "they have different cases")
    if not _same_sequence(ours, theirs):
        return Pairing("unpaired", "no ids link them, and their truth differs")
    rows = ours.rows, theirs.rows
    both = ours.truth[ours.known & theirs.known]
    if 2 * len(both) < max(np.count_nonzero(side.known) for side in (ours, theirs)):
        return Pairing("question", "few rows have a truth in both", rows)
    if np.count_nonzero(np.diff(both)) < 2:
        return Pairing("question", "their truth agrees, but it is sorted by class", rows)
    if ours.data is theirs.data:
        return Pairing("question", "their truth agrees, but no ids confirm the cases", rows)
    return Pairing("paired", "their truth agrees row for row", rows)


def _class_sizes(cases: _Side) -> list[float]:
    return list(np.bincount(cases.truth, take(cases.data.counts, cases.rows), 2))


@cached("Matching the cases")
def _sorted_ids(results: Results, series: Series) -> tuple[NDArray[np.intp], pl.Series] | None:
    """The order that sorts the ids, and the result. None if any repeats or is missing."""
    ids = _all_rows(results, series).ids
    if ids is None or ids.has_nulls():
        return None
    order = ids.arg_sort()
    ids = ids.gather(order)
    return None if (ids[1:] == ids[:-1]).any() else (order.to_numpy().astype(np.intp), ids)


def _reordered(
    results: Results, first: Series, second: Series, ours: _Side, theirs: _Side
) -> Pairing | None:
    """The same cases in another order. One sort a curve spares a join for each pair of curves."""
    if len(ours.truth) != len(theirs.truth) or _same_sequence(ours, theirs):
        return None
    one, other = _sorted_ids(results, first), _sorted_ids(results, second)
    if not (one and other and one[1].equals(other[1], check_dtypes=True)):
        return None
    there = np.empty_like(one[0])
    there[one[0]] = other[0]
    if not _agree(ours.truth, theirs.truth[there]).all():
        return None
    rows = ours.at(np.arange(len(there))), theirs.at(there)
    return Pairing("paired", "their ids name the same cases", rows)


def _by_ids(ours: _Side, theirs: _Side) -> Pairing:
    our_ids, their_ids = ours.ids, theirs.ids
    assert our_ids is not None and their_ids is not None
    if our_ids.dtype != their_ids.dtype:
        our_ids, their_ids = our_ids.cast(pl.String), their_ids.cast(pl.String)
    if _same_sequence(ours, theirs) and our_ids.equals(their_ids):
        return Pairing("paired", "their ids name the same cases", (ours.rows, theirs.rows))
    left, right = (
        pl.DataFrame({"id": ids}).with_row_index(side).drop_nulls()
        for ids, side in ((our_ids, "ours"), (their_ids, "theirs"))
    )
    if left.join(right, "id", "semi").is_empty():
        if ours.data is not theirs.data and our_ids.dtype == pl.String:
            alike = spelled_alike(their_ids).drop_nulls().implode()
            if spelled_alike(our_ids).is_in(alike).any():
                return Pairing("question", "their ids differ only in letter case or leading zeros")
        return Pairing("unpaired", "they share no id")
    once = pl.col("id").is_unique()
    left, right = left.filter(once), right.filter(once)
    shared = left.join(right, "id", maintain_order="left")
    here, there = (shared[side].to_numpy().astype(np.intp) for side in ("ours", "theirs"))
    agree = _agree(ours.truth[here], theirs.truth[there])
    rows = (ours.at(here[agree]), theirs.at(there[agree])) if agree.any() else None
    if not agree.all():
        disputed = words.counted_noun(int(np.count_nonzero(~agree)), "id")
        return Pairing("question", f"their truth differs for {disputed}", rows)
    if len(left) < len(our_ids) or len(right) < len(their_ids):
        return Pairing("question", "some ids repeat or are missing", rows)
    if len(shared) < max(len(left), len(right)):
        return Pairing("question", f"they share only {words.counted_noun(len(shared), 'id')}", rows)
    return Pairing("paired", "their ids name the same cases", rows)


def _without_names(ours: _Side, theirs: _Side) -> Pairing:
    """Where a project has numbers for the names of one side, other ids say nothing."""
    found = _by_truth(ours, theirs)
    reason = "the project did not keep the names that would match their cases"
    return Pairing("question", reason, found.rows)


def _shared_clusters(ours: _Side, theirs: _Side) -> str | None:
    """Why different cases may still not be independent."""
    one, other = ours.data, theirs.data
    if one.clusters is None or other.clusters is None:
        return None
    if one is other:
        shared = np.isin(take(one.clusters, ours.rows), take(one.clusters, theirs.rows)).any()
        return "some clusters have cases in both" if shared else None
    # The names of clusters are not kept, so across files only ids can rule it out.
    if one.cluster_column == other.cluster_column != one.id_column:
        return f"they may share clusters by “{one.cluster_column}”"
    return None
