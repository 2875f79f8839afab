"""Which rows of a dataset a series covers: its subgroup, fold, period and subsets."""

from typing import Any, Literal, TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.document.sources.kinds import Series
from rocviewer.document.sources.subsets import shared_by_groups
from rocviewer.tables.dataset import OTHER_CLASS, Dataset

Rows = NDArray[np.intp] | None
"""Rising indices into a dataset. None stands for all rows, and spares a copy of each column."""

_Divider = Literal["group", "fold", "period", "reader"]
_PerRow = TypeVar("_PerRow", bound=NDArray[Any] | None)


class _Partition(Struct, frozen=True):
    """A dataset's rows in the order of one column, so that each part is a slice."""

    rows: NDArray[np.intp]
    values: NDArray[np.int64]
    starts: NDArray[np.intp]

    def between(self, low: int, high: int) -> NDArray[np.intp]:
        first, last = np.searchsorted(self.values, (low, high))
        rows = self.rows[self.starts[first] : self.starts[last]]
        return rows if last - first < 2 else np.sort(rows)


def take(column: _PerRow, rows: Rows) -> _PerRow:
    """A column that a dataset does not have stays None."""
    return column if rows is None or column is None else column.take(rows)  # type: ignore[return-value]


def limits(series: Series) -> dict[_Divider, tuple[int, int]]:
    """The values, from and before, that each splitting column is held to."""
    found: dict[_Divider, tuple[int, int]] = {}
    if series.period:
        found["period"] = series.period
    if series.group is not None:
        found["group"] = series.group, series.group + 1
    if series.fold is not None:
        found["fold"] = series.fold, series.fold + 1
    if series.reader is not None:
        found["reader"] = series.reader, series.reader + 1
    return found


def scope(results: Results, series: Series) -> Rows:
    if series.keeps_best:
        return _best_rows(results, series)
    if not series.subsets and (series.group is None or not shared_in_groups(results, series)):
        return _within_limits(results, series)
    return _chosen_rows(results, replace(_of_any_score(series), rival=None, horizon=None))


def names_of(series: Series, rows: Rows) -> NDArray[np.int64]:
    """A code from 0 for each row's name. Rows that differ in their truth do not share one."""
    assert series.dataset.clusters is not None
    codes = take(series.dataset.clusters, rows).astype(np.int64)
    return np.asarray(4 * codes + (take(series.truth, rows) - OTHER_CLASS))


@cached("Finding each name's best score")
def _best_rows(results: Results, series: Series) -> Rows:
    rows = scope(results, replace(series, best_of_name=False))
    scores = take(series.dataset.scores[series.inputs[0]].values, rows)
    names, scores = names_of(series, rows), -scores if series.lower else scores
    best = np.full(names.max(initial=0) + 1, np.nan)
    np.fmax.at(best, names, scores)
    tops = np.flatnonzero((scores == best[names]) | np.isnan(best[names]))
    firsts = np.sort(tops[np.unique(names[tops], return_index=True)[1]])
    return firsts if rows is None else rows[firsts]


def shared_in_groups(results: Results, series: Series) -> tuple[int, int] | None:
    """The class that stays whole in each subgroup of the dataset, and its code there."""
    if series.group is None:
        return None
    return _shared(results, replace(_of_any_score(series), group=0))


def _of_any_score(series: Series) -> Series:
    """So that scores with one truth share a result."""
    return series if series.label else replace(series, score=0, lower=False)


@cached("Splitting the rows")
def _shared(results: Results, series: Series) -> tuple[int, int] | None:
    return shared_by_groups(series.dataset, series.truth)


@cached("Choosing the rows")
def _chosen_rows(results: Results, series: Series) -> Rows:
    """The same for every score."""
    parts: list[tuple[Any, int | None]] = [(one.rows, one.shared) for one in series.subsets]
    if shared := shared_in_groups(results, series):
        parts.append((_column(series.dataset, "group") == series.group, shared[0]))
        series = replace(series, group=None)
    if (rows := _within_limits(results, series)) is not None:
        parts.append((rows, None))
    kept = np.ones(len(series.truth), np.bool_)
    for own, whole in parts:
        inside = np.zeros(len(kept), np.bool_) if whole is None else series.truth == whole
        inside[own] = True
        kept &= inside
    return np.flatnonzero(kept)


def _within_limits(results: Results, series: Series) -> Rows:
    rows: Rows = None
    for role, (low, high) in limits(series).items():
        if rows is None:
            rows = _partition(results, series.dataset, role).between(low, high)
        else:
            values = _column(series.dataset, role).take(rows)
            rows = rows[(values >= low) & (values < high)]
    return rows


def times(results: Results, dataset: Dataset) -> NDArray[np.int64]:
    """The distinct days from 1970, or batch codes, that occur."""
    return _partition(results, dataset, "period").values


def _column(dataset: Dataset, role: _Divider) -> NDArray[Any]:
    if role == "period" and dataset.days is not None:
        return dataset.days.view(np.int64)
    splits = {"group": dataset.groups, "fold": dataset.folds, "reader": dataset.readers}
    categories = splits.get(role, dataset.batches)
    assert categories
    return categories.codes


@cached("Splitting the rows")
def _partition(results: Results, dataset: Dataset, role: _Divider) -> _Partition:
    column = _column(dataset, role)
    dated = role == "period" and dataset.days is not None
    known = column != np.iinfo(np.int64).min if dated else column >= 0
    if not known.any():
        return _Partition(np.empty(0, np.intp), np.empty(0, np.int64), np.zeros(1, np.intp))
    lowest = int(column.min(where=known, initial=column.max()))
    # Missing values get slot 0. Small integers sort in linear time.
    slots = np.zeros(len(column), np.min_scalar_type(int(column.max()) - lowest + 1))
    np.subtract(column, lowest - 1, out=slots, where=known, casting="unsafe")
    sizes = np.bincount(slots)
    used = np.flatnonzero(sizes[1:])
    starts = np.r_[sizes.cumsum()[used], len(slots)]
    return _Partition(np.argsort(slots, kind="stable"), used + lowest, starts)
