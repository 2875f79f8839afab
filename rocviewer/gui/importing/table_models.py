"""A draft's columns and first rows, for views that ask only about what is in sight."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication

from rocviewer.gui.importing.card import TIP_LETTERS
from rocviewer.gui.widgets import Index, tick, tip
from rocviewer.tables.draft.assigning import SCORES, TITLES, offered, roles_by_column
from rocviewer.tables.draft.state import Draft

_Shown = Qt.ItemDataRole
NAME, USE = 0, 1
_TOP = QModelIndex()


def _faint() -> QColor:
    colour = QGuiApplication.palette().text().color()
    colour.setAlphaF(0.6)
    return colour


class _FlatModel(QAbstractTableModel):
    """Rows under `titles`. A subclass says how many there are."""

    titles: Sequence[str] = ()
    length = 0

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self.length

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == _Shown.DisplayRole
        return self.titles[section] if wanted else None


class ColumnsModel(_FlatModel):
    """One row a column. A tick makes the column a score."""

    ticked = Signal(str, bool)
    titles = "Column", "Use as"

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self.names: list[str] = []
        self.present(draft, "")

    def present(self, draft: Draft, search: str) -> None:
        self.draft, self.held = draft, roles_by_column(draft)
        self._classes = {name: value for value, name in draft.roles.class_scores}
        search = search.strip().casefold()
        names = list(draft.columns) if draft.preview else []
        if search:
            names = [name for name in names if search in name.casefold()]
        if names != self.names:
            self.beginResetModel()
            self.names, self.length = names, len(names)
            self.endResetModel()
        elif names:
            self.dataChanged.emit(self.index(0, NAME), self.index(len(names) - 1, USE))

    def is_tickable(self, name: str) -> bool:
        free = self.held.get(name, "unused") in (*SCORES, "unused")
        return free and "score" in offered(self.draft, [name])

    def flags(self, index: Index) -> Qt.ItemFlag:
        return (
            Qt.ItemFlag.ItemIsEnabled
            | Qt.ItemFlag.ItemIsSelectable
            | Qt.ItemFlag.ItemIsUserCheckable
        )

    def data(self, index: Index, role: int = 0) -> Any:
        name = self.names[index.row()]
        held = self.held.get(name, "unused")
        if role == _Shown.ForegroundRole and held == "unused":
            return _faint()
        if index.column() == USE:
            if role != _Shown.DisplayRole:
                return None
            if held == "unused" and (why := self.draft.unused.get(name)):
                return f"{TITLES[held]}: {why}"
            return f"Score of class {self._classes[name]}" if held == "class" else TITLES[held]
        if role == _Shown.CheckStateRole and self.is_tickable(name):
            return tick(held in SCORES)
        if role == _Shown.ToolTipRole:
            return tip(name[:TIP_LETTERS])
        return name if role == _Shown.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        self.ticked.emit(self.names[index.row()], Qt.CheckState(value) == Qt.CheckState.Checked)
        return True


class RowsModel(_FlatModel):
    _rows: Sequence[tuple[str, ...]] = ()

    def present(self, draft: Draft) -> None:
        self._held = roles_by_column(draft) if draft.has_cases else draft.columns
        names, rows = (list(draft.columns), draft.preview.rows) if draft.preview else ([], [])
        if (names, rows) != (self.titles, self._rows):
            self.beginResetModel()
            self.titles, self._rows, self.length = names, rows, len(rows)
            self.endResetModel()
        elif rows:
            self.dataChanged.emit(self.index(0, 0), self.index(len(rows) - 1, len(names) - 1))

    def data(self, index: Index, role: int = 0) -> Any:
        if role == _Shown.ForegroundRole and self.titles[index.column()] not in self._held:
            return _faint()
        return self._rows[index.row()][index.column()][:200] if role == _Shown.DisplayRole else None
