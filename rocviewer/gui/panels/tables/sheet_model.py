"""A sheet as a Qt model. Only the rows in sight are ever built."""

from typing import Any

import numpy as np
from msgspec import Struct
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt

from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, empty_sheet
from rocviewer.gui.widgets import Index, tip
from rocviewer.stats.core.estimate import Interval, NotEstimable

PAGE_ROWS = 16
_KEPT_PAGES = 6

_ItemRole, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_RIGHT, _LEFT = (side | _Align.AlignVCenter for side in (_Align.AlignRight, _Align.AlignLeft))
_ROOT = QModelIndex()


class ScreenColumn(Struct, frozen=True):
    """A column on screen: one of the sheet's, and any that go under it."""

    places: list[int]
    columns: list[SheetColumn]

    @property
    def numeric(self) -> bool:
        return self.columns[0].numeric

    @property
    def title(self) -> str:
        return self.lines([column.short_title or column.title for column in self.columns])

    def lines(self, texts: list[str]) -> str:
        # An indent keeps text apart from the numbers that end just before it.
        indent = "  " * (self.places[0] > 0 and not self.numeric)
        return "\n".join(indent + text.replace("\n", " ") for text in texts)


class SheetModel(QAbstractTableModel):
    def __init__(self, most_rows: int) -> None:
        super().__init__()
        self.sheet = empty_sheet("")
        self.stacks: list[ScreenColumn] = []
        self._most_rows = most_rows
        self._order = "", False
        self._pages: dict[int, list[list[str]]] = {}
        self._dropped_page = False
        """A page left the cache, so the cached pages no longer show whether the sheet changed."""

    def show(self, sheet: Sheet) -> bool:
        """Whether anything in sight has changed. Selection and scrolling stay if they can."""
        stacks = _stacks(sheet)
        before, after = (
            (one.length, one.row_keys, [stack.title for stack in its])
            for one, its in ((self.sheet, self.stacks), (sheet, stacks))
        )
        if before != after:
            self.beginResetModel()
        pages, self._pages, self.sheet, self.stacks = self._pages, {}, sheet, stacks
        dropped_page, self._dropped_page = self._dropped_page, False
        if before != after:
            self.endResetModel()
        elif not dropped_page and all(self._page(page) == old for page, old in pages.items()):
            return False
        else:
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        return True

    def mark_order(self, key: str, descending: bool) -> bool:
        """Whether that is news."""
        before, self._order = self._order, (key, descending)
        if before != self._order and self.stacks:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(self.stacks) - 1)
        return before != self._order

    def title(self, section: int) -> str:
        stack, (key, descending) = self.stacks[section], self._order
        mark = (" ▾" if descending else " ▴") * (stack.columns[0].key == key)
        first, *others = stack.title.split("\n")
        return "\n".join([first + mark, *others])

    def text(self, row: int, column: int) -> str:
        return self._page(row // PAGE_ROWS)[column][row % PAGE_ROWS]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else min(self.sheet.length, self._most_rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.stacks)

    def data(self, index: Index, role: int = _ItemRole.DisplayRole) -> Any:
        if role == _ItemRole.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _ItemRole.TextAlignmentRole:
            return _RIGHT if self.stacks[index.column()].numeric else _LEFT
        if role == _ItemRole.ToolTipRole:
            block = self.sheet.block(index.row(), index.row() + 1)
            hints = (_hint(block[place][0]) for place in self.stacks[index.column()].places)
            return tip("\n".join(filter(None, hints))) or None
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.stacks):
            return None
        stack = self.stacks[section]
        if role == _ItemRole.TextAlignmentRole:
            return _RIGHT if stack.numeric else _LEFT
        if role == _ItemRole.ToolTipRole:
            return tip("\n".join(f"{one.title}: {one.help}" for one in stack.columns if one.help))
        return self.title(section) if role == _ItemRole.DisplayRole else None

    def _page(self, page: int) -> list[list[str]]:
        if page not in self._pages:
            if len(self._pages) >= _KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
                self._dropped_page = True
            start = page * PAGE_ROWS
            rows = range(start, min(start + PAGE_ROWS, self.sheet.length))
            block = [
                cells.tolist() if isinstance(cells, np.ndarray) else cells
                for cells in self.sheet.block(start, rows.stop)
            ]
            self._pages[page] = [
                [
                    stack.lines(
                        [
                            column.text(block[place][row - start], row)
                            for place, column in zip(stack.places, stack.columns, strict=True)
                        ]
                    )
                    for row in rows
                ]
                for stack in self.stacks
            ]
        return self._pages[page]


def _stacks(sheet: Sheet) -> list[ScreenColumn]:
    stacks: list[ScreenColumn] = []
    for place, column in enumerate(sheet.columns):
        if not column.files_only:
            if not column.under:
                stacks.append(ScreenColumn([], []))
            stacks[-1].places.append(place)
            stacks[-1].columns.append(column)
    return stacks


def _hint(cell: Cell) -> str:
    if isinstance(cell, NotEstimable):
        return f"Not estimable: {cell.reason}."
    if isinstance(cell, Interval):
        return cell.method.name
    return cell if isinstance(cell, str) else ""
