"""One of the two lists. It shows the document, and turns drops into edits."""

from collections.abc import Collection, Iterator

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from rocviewer.document.curve import Curve, Family
from rocviewer.document.style import Style
from rocviewer.gui.plot.swatch import SWATCH_SIZE, swatch
from rocviewer.gui.widgets import Index, tip

_KEYS = Qt.ItemDataRole.UserRole
_FAMILY = Qt.ItemDataRole.UserRole + 1
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
# A family with more members than this starts folded.
_FEW_MEMBERS = 6


class CurveList(QTreeWidget):
    dropped = Signal(list, object)
    """The keys that were dropped here, and the key that they go ahead of, or None."""
    opened = Signal()
    """A curve was double-clicked, or Enter was pressed."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHeaderHidden(True)
        self.setIconSize(SWATCH_SIZE)
        self.setIndentation(14)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setMinimumSize(120, 60)
        self._swatches = _Swatches(self)
        self.setItemDelegate(self._swatches)
        self._shown: list[object] = []
        self._search = ""
        self._names: dict[int, str] = {}
        self._expanded: dict[int, bool] = {}
        self.itemDoubleClicked.connect(
            lambda item: None if item.childCount() else self.opened.emit()
        )
        self.itemExpanded.connect(self._note_expansion)
        self.itemCollapsed.connect(self._note_expansion)

    @property
    def selected_keys(self) -> list[int]:
        keys = (key for item in self.selectedItems() for key in item.data(0, _KEYS))
        return list(dict.fromkeys(keys))

    @property
    def current_key(self) -> int | None:
        """That of the row last clicked, if it is selected; else of the first that is."""
        item = self.currentItem()
        keys = item.data(0, _KEYS) if item and item.isSelected() else self.selected_keys
        return keys[0] if keys else None

    def show_curves(self, curves: list[Curve], chosen: Collection[int]) -> None:
        shown: list[object] = [(one.key, one.name, one.style, one.family) for one in curves]
        with QSignalBlocker(self):
            if shown != self._shown:
                self._shown, scrolled = shown, self.verticalScrollBar().value()
                self._names = {one.key: one.full_name.casefold() for one in curves}
                self._fill(curves)
                if self._search:
                    self.show_only(self._search)
                self.verticalScrollBar().setValue(scrolled)
            wanted = {curve.key for curve in curves}.intersection(chosen)
            if wanted != set(self.selected_keys):
                self._select(wanted)

    def show_only(self, text: str) -> None:
        """The curves whose names hold the text. A family's row then stands for those alone."""
        self._search = text.casefold()
        for item in self._items():
            own = [
                one.data(0, _KEYS)[0] for one in map(item.child, range(item.childCount())) if one
            ]
            keys = [key for key in own or item.data(0, _KEYS) if self._search in self._names[key]]
            item.setHidden(not keys)
            if own:
                item.setData(0, _KEYS, keys or own)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.selected_keys:
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def supportedDropActions(self) -> Qt.DropAction:
        # After a move Qt would take the rows out itself, behind the document's back.
        return Qt.DropAction.CopyAction

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if isinstance(event.source(), CurveList):
            super().dragEnterEvent(event)
        else:
            event.ignore()

    def dropEvent(self, event: QDropEvent) -> None:
        source, point = event.source(), event.position().toPoint()
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        if isinstance(source, CurveList):
            item = self.itemAt(point)
            if item and point.y() > self.visualItemRect(item).center().y():
                item = self.itemBelow(item)
            event.accept()
            self.dropped.emit(source.selected_keys, item.data(0, _KEYS)[0] if item else None)

    def _fill(self, curves: list[Curve]) -> None:
        self.clear()
        entries: dict[Family | int, list[Curve]] = {}
        for curve in curves:
            entries.setdefault(curve.family or curve.key, []).append(curve)
        self._swatches.styles = {curve.key: curve.style for curve in curves}
        # In "file: column" it is the end that tells curves apart.
        columns, modes = any(": " in curve.name for curve in curves), Qt.TextElideMode
        self.setTextElideMode(modes.ElideLeft if columns else modes.ElideMiddle)
        self.setRootIsDecorated(any(curve.family for curve in curves))
        for entry, members in entries.items():
            leaves = [_item(one.name, one.full_name, [one]) for one in members]
            if isinstance(entry, Family):
                head = _item(f"{entry.name} ({len(members)})", entry.name, members)
                head.setData(0, _FAMILY, entry.key)
                head.addChildren(leaves)
                self.addTopLevelItem(head)
                few = len(members) <= _FEW_MEMBERS and members[0].graphed
                head.setExpanded(self._expanded.get(entry.key, few))
            else:
                self.addTopLevelItems(leaves)

    def _select(self, keys: set[int]) -> None:
        self.clearSelection()
        for item in self._items():
            head = item.parent()
            if keys.issuperset(item.data(0, _KEYS)) and not (head and head.isSelected()):
                if head:
                    head.setExpanded(True)
                if not self.selectionModel().hasSelection():
                    self.setCurrentItem(item, 0, QItemSelectionModel.SelectionFlag.NoUpdate)
                item.setSelected(True)

    def _items(self) -> Iterator[QTreeWidgetItem]:
        for top in map(self.topLevelItem, range(self.topLevelItemCount())):
            if top:
                yield top
                yield from filter(None, map(top.child, range(top.childCount())))

    def _note_expansion(self, item: QTreeWidgetItem) -> None:
        self._expanded[item.data(0, _FAMILY)] = item.isExpanded()


class _Swatches(QStyledItemDelegate):
    """Gives a curve's row its swatch once it is in sight; hundreds at once would stall."""

    def __init__(self, parent: CurveList) -> None:
        super().__init__(parent)
        self.styles: dict[int, Style] = {}

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(_FAMILY) is None:
            option.icon = swatch(self.styles[index.data(_KEYS)[0]])
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration


def _item(text: str, hint: str, curves: list[Curve]) -> QTreeWidgetItem:
    item = QTreeWidgetItem([text])
    item.setToolTip(0, tip(hint))
    item.setData(0, _KEYS, [curve.key for curve in curves])
    item.setFlags(_FLAGS)
    return item
