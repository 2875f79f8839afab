"""What every format and shape offers: a look at the first rows, then chosen columns in batches."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.tables.conventions import is_row_number_name, name_key
from rocviewer.tables.dates import is_date
from rocviewer.tables.problems import Question, listed, quoted
from rocviewer.tables.recipe import Layout
from rocviewer.tables.spelling import (
    Mark,
    decimal_marks,
    is_missing,
    is_number,
    label_key,
    label_name,
    natural_order,
    plain,
)

Kind = Literal["number", "date", "text", "empty"]
Wanted = Mapping[str, pl.DataType]
"""Columns by name, each with the type that would suit best. Any other may come instead."""


@dataclass(frozen=True, eq=False)
class Column:
    """A column as the first rows show it."""

    name: str
    cells: Sequence[str]
    unnamed: bool = False
    """The header leaves it blank, as it does for row numbers."""
    labelled: bool = False
    """It belongs to a file of labels, so it is not a score unless the user says so."""

    @cached_property
    def filled(self) -> list[str]:
        missing = set(filter(is_missing, set(self.cells)))
        return [cell for cell in self.cells if cell not in missing]

    @cached_property
    def numbers(self) -> int:
        """How many of the cells are numbers."""
        return sum(count for cell, count in Counter(self.filled).items() if is_number(cell))

    @cached_property
    def kind(self) -> Kind:
        if not self.filled:
            return "empty"
        if 2 * self.numbers >= len(self.filled):
            return "number"
        first = self.filled[:9]
        return "date" if 2 * sum(map(is_date, first)) >= len(first) else "text"

    @cached_property
    def values(self) -> list[str]:
        """The different values, one spelling of each, in natural order."""
        spellings = {label_key(cell): cell for cell in reversed(dict.fromkeys(self.filled))}
        return sorted(map(label_name, spellings.values()), key=natural_order)

    @property
    def is_row_number(self) -> bool:
        if name_key(self.name) == "obs":  # SAS numbers its rows so; R names the truth so
            return list(self.cells[:3]) == ["1", "2", "3"] and len(self.values) == len(self.cells)
        return self.unnamed or is_row_number_name(self.name)

    @property
    def is_unique_text(self) -> bool:
        return len(set(self.filled)) == len(self.cells) > 2 and self.kind == "text"

    @cached_property
    def marks(self) -> set[Mark]:
        return decimal_marks(set(self.filled)) if self.kind == "number" else set()


@dataclass(frozen=True, eq=False)
class Batch:
    frame: pl.DataFrame
    lines: NDArray[np.int32]
    done: float
    """The fraction of the file that has been read with this batch."""


Batches = Generator[Batch, None, None]


class Table(ABC):
    name: str
    """What messages call the file."""
    layout: Layout
    columns: list[Column]
    complete: bool
    """The first rows are all the rows."""
    sheets: tuple[str, ...] = ()
    truth_hint: str | None = None
    """The column that the file itself marks as the class."""
    line_word = "line"
    question: Question | None = None
    """What is open about the layout, though there are rows to show."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.notices: list[str] = []
        self.value_labels: dict[str, dict[str, str]] = {}
        """By column, the words that the file gives to its codes."""

    @abstractmethod
    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        """All rows in order. With `padded`, a row may stop short of a wanted column."""

    def place(self, column: str, line: int) -> tuple[str, str]:
        """The file and line that a cell came from, as a message names them."""
        return self.name, f"{self.line_word} {line}"

    def first_rows(self) -> list[tuple[str, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=False))

    @cached_property
    def named(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    def find(self, reference: str) -> Column:
        """The column with this name or number, or failing that with this name spelt loosely."""
        if reference in self.named:
            return self.named[reference]
        if reference.isdecimal() and len(reference) < 9 and 0 < int(reference) <= len(self.columns):
            return self.columns[int(reference) - 1]
        alike = [column for column in self.columns if name_key(column.name) == name_key(reference)]
        if len(alike) == 1:
            return alike[0]
        cause = f"there is no column {quoted(reference)}; the columns are {listed(self.named)}"
        raise Question(self.name, cause, topic="column", column=reference, values=self.named)

    def set_columns(self, header: Sequence[str] | None, cells: Sequence[Sequence[str]]) -> None:
        """Names the columns. A blank or repeated name gains the column's number."""
        given = [" ".join(name.split()) for name in header or [""] * len(cells)]
        uses = Counter(given)
        self.columns = []
        for number, (name, column) in enumerate(zip(given, cells, strict=True), 1):
            unique = name if plain(name) else f"column {number}"
            while uses[unique] > (unique == name):
                unique = f"{unique} ({number})"
            self.columns.append(Column(unique, column, unnamed=bool(header) and not name))


def sample_rows(width: int) -> int:
    """How many of the first rows are looked at: fewer where there are many columns."""
    return min(max(20_000 // max(width, 1), 4), 500)
