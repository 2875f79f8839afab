"""A sheet on screen."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QTableView

from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.export.tables.file import CLIPBOARD_ROWS
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.files.copying import copy_sheet
from rocviewer.gui.panels.tables.sheet_model import PAGE_ROWS, SheetModel
from rocviewer.gui.widgets import as_list, selected_spans

_PADDING, _ROW_PADDING, _NARROWEST_NAME = 14, 6, 90
_SMALLEST_FIRST = "rank", "p", "q", "p_chance", "brier"
# Qt measures a table's height in a 32-bit number of pixels.
_MOST_PIXELS = 2**31 - 2**16
_ONE_ROW = QItemSelectionModel.SelectionFlag.ClearAndSelect | QItemSelectionModel.SelectionFlag.Rows


class SheetView(QTableView):
    picked = Signal(int)
    """The user has selected one row."""
    picked_several = Signal()
    entered_on = Signal(QModelIndex)
    """Enter was pressed on a cell."""
    sort_wanted = Signal(str, object)
    """A column's key, and whether to descend. None asks for the table's own order."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._wanted: list[int] = []
        self._pointing = False
        self._order: tuple[str, bool] = "", False
        self.rows = SheetModel(_MOST_PIXELS // self._row_height(1))
        self.setModel(self.rows)
        self.selectionModel().selectionChanged.connect(self._tell_of_pick)
        self.verticalHeader().setMinimumSectionSize(self._row_height(1))
        as_list(self)
        # A header that lights up would walk a selection of millions of rows.
        self.horizontalHeader().setHighlightSections(False)
        # Qt would select the whole column.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        self.horizontalHeader().sectionClicked.connect(self._sort_by)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(2 * self._row_height(2) + 4)

    @property
    def picked_row(self) -> int | None:
        """The row that is selected, where it is the only one."""
        spans = selected_spans(self)
        return spans[0].start if len(spans) == 1 == len(spans[0]) else None

    @property
    def has_several_rows(self) -> bool:
        return sum(map(len, selected_spans(self))) > 1

    def show_sheet(self, sheet: Sheet) -> None:
        if self.rows.show(sheet):
            self.setAccessibleName(sheet.title)
            lines = max((len(stack.columns) for stack in self.rows.stacks), default=1)
            if self.verticalHeader().defaultSectionSize() != self._row_height(lines):
                self.verticalHeader().setDefaultSectionSize(self._row_height(lines))
            self._measure()
            self._fit()

    def show_order(self, key: str = "", descending: bool = False) -> None:
        self._order = key, descending
        if self.rows.mark_order(key, descending):
            self._measure()
            self._fit()

    def point_at(self, row: int | None) -> None:
        """Select a row and bring it into sight."""
        if row is None or row >= self.rows.rowCount():
            self.clearSelection()
        elif row != self.picked_row:
            index, sideways = self.rows.index(row, 0), self.horizontalScrollBar().value()
            if not 0 <= self.rowViewportPosition(row) < self.viewport().height():
                self.scrollTo(index, QAbstractItemView.ScrollHint.PositionAtCenter)
            # The view's own method would extend the selection while Shift or Ctrl is down.
            self._pointing = True
            self.selectionModel().setCurrentIndex(index, _ONE_ROW)
            self._pointing = False
            self.horizontalScrollBar().setValue(sideways)

    def copy(self, whole: bool = False, in_full: bool = False) -> None:
        """The selected rows, if there are several; else the table."""
        copy_sheet(
            self._workspace, self.rows.sheet, None if whole else self._several_rows(), in_full
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.picked_row is not None:
            self.entered_on.emit(self.currentIndex())
            event.ignore()
        elif event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self._sort_by(self.currentIndex().column())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt would read every row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _sort_by(self, section: int) -> None:
        """Numbers start with the largest, and names with the first. A third click undoes it."""
        stack, (key, descending) = self.rows.stacks[section], self._order
        own = stack.columns[0].key
        first = stack.numeric and own not in _SMALLEST_FIRST
        self.sort_wanted.emit(
            own, first if key != own else not first if descending == first else None
        )

    def _row_height(self, lines: int) -> int:
        return lines * self.fontMetrics().height() + _ROW_PADDING

    def _tell_of_pick(self) -> None:
        if not self._pointing and (row := self.picked_row) is not None:
            self.picked.emit(row)
        elif not self._pointing and self.has_several_rows:
            self.picked_several.emit()

    def _several_rows(self) -> Sequence[int] | None:
        spans = selected_spans(self)
        count = sum(map(len, spans))
        if count > CLIPBOARD_ROWS:
            return range(count)  # it will be refused, so which rows does not matter
        return sorted({row for span in spans for row in span}) if count > 1 else None

    def _measure(self) -> None:
        length, width_of = self.rows.rowCount(), self.fontMetrics().horizontalAdvance
        sample = {*range(min(length, 2 * PAGE_ROWS)), *range(max(length - 1, 0), length)}
        self._wanted = []
        for at in range(len(self.rows.stacks)):
            texts = [self.rows.title(at), *(self.rows.text(row, at) for row in sample)]
            self._wanted.append(_PADDING + max(map(width_of, "\n".join(texts).split("\n"))))

    def _fit(self) -> None:
        """Spare room is shared. Without it, spare columns go from the last, then names shorten."""
        widths, room = list(self._wanted), self.viewport().width()
        for at, stack in reversed(list(enumerate(self.rows.stacks[: len(widths)]))):
            if stack.columns[0].spare and sum(widths) > room:
                widths[at] = 0
        spare = room - sum(widths)
        if widths and spare >= 0:
            widths = [width and width + spare // sum(map(bool, widths)) for width in widths]
        elif widths and self.rows.stacks and not self.rows.stacks[0].numeric:
            widths[0] = max(widths[0] + spare, min(widths[0], _NARROWEST_NAME))
        for at, width in enumerate(widths):
            self.setColumnHidden(at, not width)
            self.setColumnWidth(at, width)
