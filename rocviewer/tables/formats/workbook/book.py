"""The sheets of a workbook, as the library reads them."""

import io
from functools import lru_cache
from threading import Lock

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.tables.formats.workbook.cells import as_text
from rocviewer.tables.formats.workbook.hidden import Hidden, hidden_in_xls
from rocviewer.tables.formats.workbook.inspection import inspected
from rocviewer.wording import quoted


class SheetCells(Struct, frozen=True, eq=False):
    """From the sheet's first row, and from its first column that holds anything."""

    cells: pl.DataFrame
    hidden_rows: NDArray[np.bool_]
    hidden_columns: NDArray[np.bool_]


class Book:
    def __init__(self, file: str, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        content, self._hidden = inspected(file, content)
        self._file, self._opened = file, CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.names, sheets = self._opened.sheet_names, self._opened.sheets_metadata
        if not content.startswith(b"PK"):
            self._hidden = hidden_in_xls(content, self.names)
        self.unseen = {each.name for each in sheets if each.visible != SheetVisibleEnum.Visible}
        self.unlisted = {
            each.name
            for each in sheets
            if each.visible == SheetVisibleEnum.VeryHidden or each.typ == SheetTypeEnum.ChartSheet
        }
        """Charts, and the very hidden sheets that Excel itself never lists."""
        self._sheets: dict[str, SheetCells] = {}
        self._reading = Lock()

    def sheet(self, name: str) -> SheetCells:
        with self._reading:
            if name not in self._sheets:
                self._sheets[name] = self._read(name)
            return self._sheets[name]

    def _read(self, name: str) -> SheetCells:
        found = self._opened.get_sheet_by_name(name, load_merged_cells=False)
        if found.start is None:
            raise InputError(self._file, f"sheet {quoted(name)} is empty")
        try:
            cells = as_text(found.iter_rows(), found.width)
        except OverflowError:
            cause = f"a cell of sheet {quoted(name)} is formatted as hours, but holds too many"
            raise InputError(self._file, f"{cause}. Format it as a number") from None
        hidden = self._hidden.get(name, Hidden())
        left = next((at for at, column in enumerate(cells) if column.count()), 0)
        cells, left = cells[:, left:], left + found.start[1]
        rows = _marked(hidden.rows, 0, cells.height)
        return SheetCells(cells, rows, _marked(hidden.columns, left, cells.width))


@lru_cache(maxsize=1)
def book_of(file: str, content: bytes) -> Book:
    """The last is kept. Even a glance reads a whole sheet, and a dialog takes one at each click."""
    return Book(file, content)


def _marked(runs: list[range], first: int, size: int) -> NDArray[np.bool_]:
    marks = np.zeros(size, np.bool_)
    for run in runs:
        marks[max(run.start - first, 0) : max(run.stop - first, 0)] = True
    return marks
