"""A sheet on screen. Only the rows in sight are ever built."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QTableView

from rocviewer.analysis.sheet import Cell, Column, Sheet, empty_sheet
from rocviewer.gui.outcomes import complaining
from rocviewer.gui.widgets import tip
from rocviewer.gui.workspace import Workspace
from rocviewer.stats.estimate import Interval, NotEstimable

_Index = QModelIndex | QPersistentModelIndex
_Page = list[list[tuple[str, Cell]]]
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_RIGHT, _LEFT = (side | _Align.AlignVCenter for side in (_Align.AlignRight, _Align.AlignLeft))
_ROOT = QModelIndex()
_PAGE_ROWS, _KEPT_PAGES = 16, 6
_PADDING, _NARROWEST_NAME = 16, 96
# Qt measures a table's height in a 32-bit number of pixels.
_MOST_PIXELS = 2**31 - 2**16


class SheetModel(QAbstractTableModel):
    def __init__(self, most_rows: int) -> None:
        super().__init__()
        self.sheet = empty_sheet("", "")
        self.columns: list[tuple[int, Column]] = []
        self._most_rows = most_rows
        self._pages: dict[int, _Page] = {}

    def show(self, sheet: Sheet) -> bool:
        """Whether anything in sight has changed. Selection and scrolling stay if they can."""
        columns = [(place, one) for place, one in enumerate(sheet.columns) if not one.detail]
        same = (sheet.length, sheet.keys, [one.title for _, one in columns]) == (
            self.sheet.length,
            self.sheet.keys,
            [one.title for _, one in self.columns],
        )
        if not same:
            self.beginResetModel()
        before, self._pages, self.sheet, self.columns = self._pages, {}, sheet, columns
        if not same:
            self.endResetModel()
        elif all(_texts(self._page(page)) == _texts(old) for page, old in before.items()):
            return False
        elif self.rowCount():
            last = self.index(self.rowCount() - 1, self.columnCount() - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        return True

    def text(self, row: int, column: int) -> str:
        return self._page(row // _PAGE_ROWS)[column][row % _PAGE_ROWS][0]

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else min(self.sheet.length, self._most_rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.text(index.row(), index.column())
        if role == _Role.TextAlignmentRole:
            return _RIGHT if self.columns[index.column()][1].numeric else _LEFT
        if role != _Role.ToolTipRole:
            return None
        _, cell = self._page(index.row() // _PAGE_ROWS)[index.column()][index.row() % _PAGE_ROWS]
        if isinstance(cell, NotEstimable):
            return tip(f"Not estimable: {cell.reason}.")
        if isinstance(cell, Interval):
            return tip(cell.method)
        return tip(cell) if isinstance(cell, str) else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.columns):
            return None
        column = self.columns[section][1]
        if role == _Role.TextAlignmentRole:
            return _RIGHT if column.numeric else _LEFT
        if role == _Role.ToolTipRole:
            return tip(column.help) or None
        return column.title if role == _Role.DisplayRole else None

    def _page(self, page: int) -> _Page:
        if page not in self._pages:
            if len(self._pages) >= _KEPT_PAGES:
                del self._pages[next(iter(self._pages))]
            start = page * _PAGE_ROWS
            block = self.sheet.block(start, min(start + _PAGE_ROWS, self.sheet.length))
            self._pages[page] = [
                [(column.text(cell, row), cell) for row, cell in enumerate(cells, start)]
                for place, column in self.columns
                for cells in [getattr(block[place], "tolist", block[place].__iter__)()]
            ]
        return self._pages[page]


class SheetView(QTableView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        height = self.fontMetrics().height() + 6
        self.rows = SheetModel(_MOST_PIXELS // height)
        self.setModel(self.rows)
        self.verticalHeader().setMinimumSectionSize(height)
        self.verticalHeader().setDefaultSectionSize(height)
        self.verticalHeader().hide()
        # The row headers are hidden, and must not walk a selection of millions of rows.
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setMinimumHeight(3 * height)
        self._wanted: list[int] = []

    def show_sheet(self, sheet: Sheet) -> None:
        if self.rows.show(sheet):
            self.setAccessibleName(sheet.title)
            self._measure()
            self._fit()

    def point_at(self, row: int | None) -> None:
        """Select a row and bring it into sight, without a word to anyone."""
        if row is None or row >= self.rows.rowCount():
            self.clearSelection()
        elif row != self.currentIndex().row() or not self.selectionModel().hasSelection():
            index, sideways = self.rows.index(row, 0), self.horizontalScrollBar().value()
            if (
                not self.viewport()
                .rect()
                .intersects(self.visualRect(index).adjusted(0, 0, 9999, 0))
            ):
                self.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)
            self.setCurrentIndex(index)
            self.horizontalScrollBar().setValue(sideways)

    def copy(self, whole: bool = False) -> None:
        """The selected rows, if there are several; else the table."""
        from rocviewer.export.table import CLIPBOARD_ROWS, clipboard_text

        selection = self.selectionModel().selection()
        spans = sorted(
            (part.top(), part.bottom() + 1) for part in map(selection.at, range(selection.count()))
        )
        count = sum(stop - start for start, stop in spans)
        rows: range | list[int] | None = None
        if count > 1 and not whole:
            many = count > CLIPBOARD_ROWS
            rows = range(count) if many else [row for span in spans for row in range(*span)]
        sheet, comma = self.rows.sheet, QLocale.system().decimalPoint() == ","

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self._workspace.said.emit(f"Copied {sheet.title}")

        self._workspace.jobs.start(
            "Copying",
            lambda _: clipboard_text(sheet, rows, comma),
            done,
            complaining(self._workspace),
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _measure(self) -> None:
        length, metrics = self.rows.rowCount(), self.fontMetrics()
        sample = {*range(min(length, 2 * _PAGE_ROWS)), *range(max(length - 1, 0), length)}
        self._wanted = [
            _PADDING
            + max(
                map(
                    metrics.horizontalAdvance, [one.title, *(self.rows.text(r, at) for r in sample)]
                )
            )
            for at, (_, one) in enumerate(self.rows.columns)
        ]

    def _fit(self) -> None:
        """Names give way before numbers do, and spare room is shared."""
        widths = list(self._wanted)
        spare = self.viewport().width() - sum(widths)
        names = [
            at
            for at, (_, one) in enumerate(self.rows.columns[: len(widths)])
            if not one.numeric and at < 2 and widths[at] > _NARROWEST_NAME
        ]
        for at in range(len(widths)) if spare >= 0 else names:
            share = spare // len(widths if spare >= 0 else names)
            widths[at] = max(widths[at] + share, min(widths[at], _NARROWEST_NAME))
        for at, width in enumerate(widths):
            self.setColumnWidth(at, width)


def _texts(page: _Page) -> list[list[str]]:
    return [[text for text, _ in cells] for cells in page]
