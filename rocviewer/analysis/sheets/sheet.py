"""A table as data. The window, the clipboard, files and reports all show these."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis import words
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import Interval, NotEstimable


class Waiting:
    """A cell whose result is still being computed. Only the window's tables have any."""


WAITING = Waiting()

Cell = str | float | Interval | NotEstimable | Waiting | None
Block = Sequence[Sequence[Cell] | NDArray[Any]]
"""Some rows, column by column. In an array, NaN is an empty cell."""
CellSource = Callable[[slice], Sequence[Cell] | NDArray[Any]]
"""Gives one column's cells in some rows."""


class SheetColumn(Struct, frozen=True):
    key: str
    """What code knows it by, so that a title can be reworded freely."""
    title: str
    show: Callable[[float], str] | None = None
    """Rounds a number for reading. A column of text or of intervals has none."""
    interval: bool = False
    """A file gets two columns for it."""
    attached: bool = False
    """It is the interval of the column before, and its title does not say so."""
    show_row: Callable[[int], str] | None = None
    """In place of `show`, where the digits depend on the row."""
    help: str = ""
    files_only: bool = False
    """Files hold it, but it would crowd a window or a page."""
    under: bool = False
    """A window, which is short of width, puts it under the column before."""
    spare: bool = False
    """A window hides it before it would shorten a name."""
    mark: str = ""
    """Stands for a cell's text on a screen or page. Files and tooltips have the text itself."""
    short_title: str = ""
    """For a window, where the title is much wider than the numbers."""

    @property
    def numeric(self) -> bool:
        return bool(self.show or self.show_row or self.interval)

    def text(self, cell: Cell, row: int) -> str:
        if cell is None or cell != cell:
            return ""
        if isinstance(cell, Waiting):
            return "…"
        if isinstance(cell, NotEstimable | Interval):
            return words.interval(cell)
        if isinstance(cell, str):
            return cell and (self.mark or cell)
        return self.show_row(row) if self.show_row else (self.show or str)(cell)

    def texts(self, cells: Sequence[Cell] | NDArray[Any], start: int = 0) -> list[str]:
        """Of the rows from `start` on."""
        if isinstance(cells, np.ndarray) and not self.show_row:
            # Along a curve, most counts and rates repeat.
            distinct, places = np.unique(cells, return_inverse=True)
            texts = [self.text(cell, start) for cell in distinct.tolist()]
            return [texts[place] for place in places.tolist()]
        plain = cells.tolist() if isinstance(cells, np.ndarray) else cells
        return [self.text(cell, row) for row, cell in enumerate(plain, start)]


class Sheet(Struct, frozen=True):
    columns: tuple[SheetColumn, ...]
    length: int
    block: Callable[[int, int], Block]
    """Builds the rows from and before two indices, so that a long table is never built whole."""
    note: str = ""
    """The methods behind the numbers or, in an empty table, what it needs."""
    row_keys: tuple[Hashable, ...] = ()
    """What each row stands for, such as a curve's key."""
    subject: str = ""
    """The curve, where a table is of one curve alone."""
    key: str = ""
    title: str = ""
    """Both are those of its entry in the catalogue, where it has one."""
    order: Sequence[int] = ()
    """Where it is sorted: the place that each row had before."""
    cases: tuple[Series, NDArray[np.intp]] | None = None
    """In a list of cases: their curve, and their rows in its dataset."""
    withheld: bool = False
    """It is past a limit. It holds only the reason, so that no report drops it unsaid."""

    def spans(self, rows: int) -> Iterator[tuple[int, int]]:
        """The arguments of `block` that cover the table, so many rows at a time."""
        for start in range(0, self.length, rows):
            yield start, min(start + rows, self.length)

    def by_column(self) -> Iterator[tuple[SheetColumn, Sequence[Cell]]]:
        """Every cell at once, so only for a short table."""
        return zip(self.columns, map(list, self.block(0, self.length)), strict=True)

    def widened(self, added: Mapping[SheetColumn, CellSource]) -> "Sheet":
        def block(start: int, stop: int) -> Block:
            own = (cells(slice(start, stop)) for cells in added.values())
            return [*self.block(start, stop), *own]

        return replace(self, columns=(*self.columns, *added), block=block)

    def narrowed(self, keep: Callable[[SheetColumn, Sequence[Cell]], object]) -> "Sheet":
        """With only some columns, of a short table."""
        kept = [pair for pair in self.by_column() if keep(*pair)]
        return replace(
            self,
            columns=tuple(column for column, _ in kept),
            block=lambda start, stop: [cells[start:stop] for _, cells in kept],
        )


def sheet_of_rows(
    columns: Sequence[SheetColumn],
    rows: Sequence[Sequence[Cell]],
    note: str = "",
    row_keys: Sequence[Hashable] = (),
) -> Sheet:
    def block(start: int, stop: int) -> Block:
        return [[row[place] for row in rows[start:stop]] for place in range(len(columns))]

    def beside_interval(place: int, show: Callable[[float], str], row: int) -> str:
        value, bounds = rows[row][place : place + 2]
        assert isinstance(value, int | float)
        return words.beside(show, value, bounds)

    shown = list(columns)
    for place, (column, following) in enumerate(pairwise(columns)):
        if column.show and following.interval:
            shown[place] = replace(column, show_row=partial(beside_interval, place, column.show))
    return Sheet(tuple(shown), len(rows), block, note, tuple(row_keys))


def empty_sheet(needs: str) -> Sheet:
    return sheet_of_rows((), (), needs)


def interval_column(
    of: str, level: float, name: str = "", files_only: bool = False, under: bool = False
) -> SheetColumn:
    """The interval of the value with the key `of`. It needs a `name` unless it follows that."""
    return SheetColumn(
        f"{of}_ci",
        f"{name} {words.percent(level)} CI".strip(),
        interval=True,
        attached=not name,
        files_only=files_only,
        under=under,
    )


def holm_column(tests: int, of: str) -> SheetColumn:
    """It goes under p. One test needs no adjustment, so then only files have it."""
    help = f"Adjusted for the number of {of}"
    return SheetColumn(
        "p_holm", "Holm p", words.p_value, help=help, files_only=tests < 2, under=True
    )
