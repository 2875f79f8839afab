"""What every format and shape offers: a look at the first rows, then chosen columns in batches."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal

import numpy as np
import polars as pl
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.tables.decisions import Decision, Question
from rocviewer.tables.recipe import Layout
from rocviewer.tables.values import conventions
from rocviewer.tables.values.conventions import name_key
from rocviewer.tables.values.dates import is_date
from rocviewer.tables.values.spelling import (
    DecimalMark,
    decimal_marks,
    is_missing,
    is_number,
    label_key,
    label_name,
    mostly_numbers,
    natural_order,
    plain,
)
from rocviewer.tables.values.survival import MOST_KINDS_OF_EVENT, may_name_duration, may_name_event
from rocviewer.wording import listed, quoted

Kind = Literal["number", "date", "text", "empty"]
Wanted = Mapping[str, pl.DataType]
"""Columns by name, each with the type that would suit best. Any other may come instead."""
NESTED = "[…]"
"""Stands in the first rows for a cell that holds a list or a record."""


class Column(Struct, frozen=True, eq=False, dict=True):
    """A column as the first rows show it."""

    name: str
    cells: Sequence[str]
    unnamed: bool = False
    """The header leaves it blank, as it does for row numbers."""
    labelled: bool = False
    """It belongs to a file of labels, so it is not a score unless the user says so."""
    aside: bool = False
    """The sheet hides it, or it is part of a key, so it is not a score unless the user says so."""
    part_of: str | None = None
    """The column of lists, such as [0.3, 0.7], that it was taken from."""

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
        if 2 * self.numbers >= len(self.filled) or (self.numbers and mostly_numbers(self.filled)):
            return "number"
        first = self.filled[:9]
        return "date" if 2 * sum(map(is_date, first)) >= len(first) else "text"

    @cached_property
    def values(self) -> list[str]:
        """The different values, one spelling of each, in natural order."""
        spellings = {label_key(cell): cell for cell in reversed(dict.fromkeys(self.filled))}
        return sorted(map(label_name, spellings.values()), key=natural_order)

    @cached_property
    def recurs(self) -> bool:
        """Whether it has few enough values to divide the rows into sets."""
        different = len(set(self.cells))
        return different <= 2 or 2 * different <= len(self.cells)

    @property
    def has_fractions(self) -> bool:
        return self.kind == "number" and any(
            is_number(value) and re.search(r"[.,][0-9]*[1-9]", value) for value in self.values
        )

    @property
    def is_id(self) -> bool:
        """By its name, unless it holds measurements. Only an id proper may run 1.1, 1.2, 2.1."""
        if not conventions.is_id_name(self.name) or self.suggested_role:
            return False
        if not self.has_fractions:
            return True
        proper = conventions.name_words(self.name)[-1] in ("id", "no", "nr", "number", "code")
        return proper and not any(value.startswith(("0", "-")) for value in self.values)

    @property
    def is_event(self) -> bool:
        """The name is asked first, here and below, since finding the values takes far longer."""
        return may_name_event(self.name) and 1 < len(self.values) <= MOST_KINDS_OF_EVENT

    @property
    def is_duration(self) -> bool:
        if not may_name_duration(self.name) or len(self.values) <= MOST_KINDS_OF_EVENT:
            return False
        return not any(value.startswith(("-", "−")) for value in self.values)

    @property
    def few_values(self) -> list[str]:
        """The values, unless there are too many to choose among."""
        return self.values if len(self.values) <= 30 else []

    @cached_property
    def is_row_number(self) -> bool:
        if conventions.may_name_row_numbers(self.name):
            return self._counts_rows()
        if not (self.unnamed or conventions.is_row_number_name(self.name)):
            return False
        if self.kind == "text" and len(self.values) > 2:  # R's row names may be names
            return all(re.fullmatch(r"(?i:row) ?[0-9]+", value) for value in self.values)
        measured = (is_number(value) and not value.isdigit() for value in self.values)
        return not (conventions.may_name_score(self.name, unnamed=self.unnamed) and any(measured))

    def _counts_rows(self) -> bool:
        """Up from 0 or 1 in steps of one, starting afresh where a second file follows."""
        if len(self.cells) < 3 or not all(c.isdecimal() and len(c) < 10 for c in self.cells):
            return False
        numbers = [int(cell) for cell in self.cells]
        breaks = [after for before, after in pairwise(numbers) if after != before + 1]
        return numbers[:3] in ([0, 1, 2], [1, 2, 3]) and breaks in ([], numbers[:1])

    def recurs_as(self, pattern: re.Pattern[str]) -> bool:
        """Whether all values are spelt so, and some are in several rows."""
        if not all(pattern.fullmatch(cell) or is_missing(cell) for cell in self.cells):
            return False
        return len(self.values) < len(self.filled)

    @property
    def has_fold_names(self) -> bool:
        return self.recurs_as(conventions.FOLD_NAME)

    @property
    def suggested_role(self) -> str | None:
        """Count, weight or fold. tidymodels calls its folds id, or id2 where id is the repeat."""
        if (self.name == "id2" or conventions.is_id_name(self.name)) and self.has_fold_names:
            return "fold"
        role = conventions.suggested_role(self.name)
        return None if role in ("count", "fold") and self.has_fractions else role

    @property
    def is_unique_text(self) -> bool:
        return len(set(self.filled)) == len(self.cells) > 2 and self.kind == "text"

    @cached_property
    def marks(self) -> set[DecimalMark]:
        return decimal_marks(set(self.filled)) if self.kind == "number" else set()


class Batch(Struct, frozen=True, eq=False):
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
    numbered_header = False
    """A first line of 0, 1, 2 and so on was taken for the header unasked."""
    question: Question | None = None
    """What is open about the layout, though there are rows to show."""

    weighting: tuple[str, str] | None = None
    """The role, count or weight, that the file itself gives to a column, and that column."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.notices: list[str] = []
        self.decisions: list[Decision] = []
        """Those about the layout that are settled."""
        self.value_labels: dict[str, dict[str, str]] = {}
        """By column, the words that the file gives to its codes."""

    @abstractmethod
    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        """All rows in order. With `padded`, a row may stop short of a wanted column."""

    def note(self, *notices: str) -> None:
        """Once each, though the rows may be read several times."""
        self.notices += [notice for notice in notices if notice not in self.notices]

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
        key = name_key(reference)
        alike = [column for column in self.columns if name_key(column.name) == key]
        alike = alike or [column for column in self.columns if conventions.stem(column.name) == key]
        if len(alike) == 1:
            return alike[0]
        cause = f"there is no column {quoted(reference)}; the columns are {listed(self.named)}"
        raise Question(self.name, cause, topic="column", column=reference, values=self.named)

    def set_aside(self, places: Sequence[int]) -> None:
        for at in places:
            self.columns[at] = replace(self.columns[at], aside=True)
        self.__dict__.pop("named", None)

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


class Reshaped(Table):
    """Presents another table in a new shape."""

    def __init__(self, inner: Table) -> None:
        super().__init__(inner.name)
        self.inner, self.weighting = inner, inner.weighting
        self.layout, self.complete, self.sheets = inner.layout, inner.complete, inner.sheets
        self.notices, self.value_labels = inner.notices, inner.value_labels
        self.line_word, self.question = inner.line_word, inner.question


def sample_rows(width: int) -> int:
    """How many of the first rows are looked at: fewer where there are many columns."""
    return min(max(20_000 // max(width, 1), 4), 500)
