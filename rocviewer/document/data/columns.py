"""Columns that a dataset does not hold, read from its source when they are wanted."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.document.data.freshness import check_source
from rocviewer.document.sources.subsets import Contrast, Covariate, Subset
from rocviewer.errors import InputError
from rocviewer.progress import Progress, unwatched
from rocviewer.stats.core.sample import Floats
from rocviewer.tables.conditions import (
    Condition,
    Passing,
    passing,
    position,
    value_key,
    wanted_keys,
)
from rocviewer.tables.dataset import (
    NEGATIVE,
    NO_TRUTH,
    OTHER_CLASS,
    POSITIVE,
    Categories,
    Dataset,
    Score,
)
from rocviewer.tables.opened import Opened, sources_of
from rocviewer.tables.readers.gathering import gather
from rocviewer.tables.readers.labels import Labels
from rocviewer.tables.readers.missing_codes import as_number, codes_for
from rocviewer.tables.readers.numbers import Numbers
from rocviewer.tables.readers.rows import ColumnReader, RowsRead
from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import NESTED, Column, Table

MOST_CELLS = 200
"""Of a row, in a list of cases."""
FRAMES: WeakKeyDictionary[Dataset, object] = WeakKeyDictionary()
"""The tables in memory that datasets without a file came from."""


class OtherColumn(Struct, frozen=True, eq=False):
    """One entry for each row of a dataset. A column of few numbers is held both ways."""

    name: str
    categories: Categories | None
    numbers: Floats | None
    """NaN for a blank or for text. "<0.5" lies just under 0.5."""

    @property
    def codes(self) -> NDArray[np.int32]:
        """-1 for a blank. Measurements all have the code 0."""
        if self.categories:
            return self.categories.codes
        return -np.isnan(self.positions()).astype(np.int32)

    def meeting(self, conditions: Sequence[Condition]) -> Passing:
        return passing(conditions, len(self.codes), self._among, self.positions)

    def positions(self) -> Floats:
        if self.numbers is not None:
            return self.numbers
        assert self.categories
        return np.array([*map(position, self.categories.names), np.nan])[self.categories.codes]

    def _among(self, values: list[str]) -> Passing:
        keys = wanted_keys(values)
        if self.categories is None:
            numbers = self.positions()
            return np.isin(numbers, [*map(position, values)]) | (np.isnan(numbers) & ("" in keys))
        found = np.array([value_key(name) in keys for name in (*self.categories.names, "")])
        return found[self.categories.codes]


def subset_of(
    column: OtherColumn, conditions: Sequence[Condition], shared: int | None = None
) -> Subset:
    rows = np.flatnonzero(column.meeting(conditions)).astype(np.int32)
    return Subset(tuple(conditions), shared, rows)


def contrast_of(
    column: OtherColumn,
    positive: Sequence[Condition],
    negative: Sequence[Condition],
    names: tuple[str, str],
) -> Contrast:
    truth = np.where(column.codes < 0, np.int8(NO_TRUTH), np.int8(OTHER_CLASS))
    truth[column.meeting(negative)] = NEGATIVE
    truth[column.meeting(positive)] = POSITIVE
    return Contrast(tuple(positive), tuple(negative), *names, truth)


def covariate_of(column: OtherColumn, data: Dataset) -> Covariate:
    """The user's codes for missing hold in it as they do in a score."""
    if column.numbers is not None:
        codes = [*map(as_number, codes_for(column.name, data.recipe.roles.missing))]
        values = np.where(np.isin(column.numbers, codes), np.nan, column.numbers)
        return Covariate(column.name, Score(column.name, values))
    assert column.categories
    return Covariate(column.name, column.categories)


@contextmanager
def source_table(data: Dataset, progress: Progress) -> Iterator[tuple[Table, Roles]]:
    """The table that the dataset was read from. Raises `InputError` if it is so no longer."""
    if (frame := FRAMES.get(data)) is not None:
        yield Opened(data.recipe, sources_of(data.recipe, frame), frame).cases()
        return
    check_source(data, progress)
    yield Opened(data.recipe, sources_of(data.recipe, None, progress)).cases()
    check_source(data, progress)


def column_names(data: Dataset, progress: Progress = unwatched) -> list[str]:
    """All the source's columns, in its order. Not for the GUI thread."""
    with source_table(data, progress) as (table, _):
        return list(table.named)


def read_columns(
    data: Dataset, names: Sequence[str], progress: Progress = unwatched, *, once: bool = False
) -> dict[str, OtherColumn]:
    """These columns for the dataset's rows. Raises `InputError`. Not for the GUI thread.

    With `once`, each is read as numbers or as values and not as both, which is quicker.
    """
    with source_table(data, progress) as (table, roles):
        rows = RowsRead(table, roles.conditions)
        columns = {name: table.find(name) for name in names}
        numbers = {
            name: Numbers(column, rows, data.recipe.layout.decimal)
            for name, column in columns.items()
            if column.kind in ("number", "empty")
        }
        labels = {
            name: Labels(column, rows)
            for name, column in columns.items()
            if column.kind != "number" or column.few_values
        }
        if once:
            numbers = {name: reader for name, reader in numbers.items() if name not in labels}
        gather(rows, [*numbers.values(), *labels.values()], roles.where, progress, padded=True)
    places = places_of(data, rows.lines.values)

    def finished(name: str) -> OtherColumn:
        words = labels[name].categories() if name in labels else None
        numeric = name in numbers and (words is None or numbers[name].mostly_numbers())
        return OtherColumn(
            columns[name].name,
            words and Categories(words.column, words.names, words.codes[places]),
            numbers[name].finish("rank")[places] if numeric else None,
        )

    return {name: finished(name) for name in names}


def places_of(data: Dataset, lines: NDArray[np.int32]) -> NDArray[np.intp] | slice:
    """Where the dataset's rows are among the rows that were read again."""
    if np.array_equal(np.abs(lines), data.lines):
        return slice(None)
    places = np.searchsorted(lines, data.lines).clip(max=len(lines) - 1)
    if not ((lines[1:] > lines[:-1]).all() and np.array_equal(lines[places], data.lines)):
        raise InputError(data.name, "its rows are no longer those that were loaded. Load it again")
    return places


def read_column(data: Dataset, name: str, progress: Progress) -> OtherColumn:
    return read_columns(data, [name], progress)[name]


class _TextReader(ColumnReader):
    def __init__(self, column: Column, rows: RowsRead) -> None:
        super().__init__(column, rows)
        self.dtype, self.parts = pl.String(), list[pl.Series]()

    def add(self, cells: pl.Series, expected: int) -> None:
        self.parts.append(cells.cast(pl.String))


def read_cells(
    data: Dataset, known: Collection[str | None], rows: NDArray[np.intp], progress: Progress
) -> dict[str, pl.Series]:
    """These rows of the columns that are not `known`, as the source has them."""
    with source_table(data, progress) as (table, roles):
        read = RowsRead(table, roles.conditions)
        flat = (one for one in table.columns if one.name not in known and NESTED not in one.cells)
        readers = [_TextReader(column, read) for column in islice(flat, MOST_CELLS)]
        if not readers:
            return {}
        gather(read, readers, roles.where, progress, padded=True)
    places = np.arange(read.lines.size)[places_of(data, read.lines.values)][rows]
    return {one.name: pl.concat(one.parts).gather(places) for one in readers}
