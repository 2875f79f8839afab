"""How a table with a row for each curve is put together."""

from collections.abc import Callable, Hashable, Sequence

from rocviewer.analysis.cache import Pending
from rocviewer.analysis.sheets.sheet import WAITING, Cell, Sheet, SheetColumn, sheet_of_rows
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable

RowCells = Callable[[Curve], Sequence[Cell]]
ColumnGroup = tuple[Sequence[SheetColumn], RowCells]
"""Columns whose cells arrive together. A short answer is padded with empty cells."""


def curve_sheet(
    document: Document, curves: Sequence[Curve], parts: Sequence[ColumnGroup], note: str = ""
) -> Sheet:
    labels, rows = document.labels(), []
    for curve in curves:
        row: list[Cell] = [labels[curve.key]]
        for columns, fill in parts:
            try:
                cells = [*fill(curve), *[None] * len(columns)]
            except Pending:
                cells = [WAITING] * len(columns)
            row += cells[: len(columns)]
        rows.append(row)
    titles = [SheetColumn("curve", "Curve"), *(one for columns, _ in parts for one in columns)]
    return sheet_with_methods(titles, rows, note, [curve.key for curve in curves])


def sheet_with_methods(
    columns: Sequence[SheetColumn], rows: list[list[Cell]], note: str, keys: Sequence[Hashable] = ()
) -> Sheet:
    """The note gains the methods of the intervals in the cells."""
    names = {cell.method.name: None for row in rows for cell in row if isinstance(cell, Interval)}
    methods = f" Intervals: {'; '.join(names)}." if names else ""
    return sheet_of_rows(columns, rows, (note + methods).strip(), keys)


def of_series(fill: Callable[[Series], Sequence[Cell]]) -> RowCells:
    return lambda curve: fill(curve.series) if curve.series else ()


def estimate_cells(estimate: Estimate | NotEstimable) -> list[Cell]:
    return (
        [estimate.value, estimate.interval] if isinstance(estimate, Estimate) else [estimate, None]
    )
