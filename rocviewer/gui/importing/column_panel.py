"""The list of columns with their roles, above the first rows of the file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QGridLayout,
    QHeaderView,
    QMenu,
    QStyle,
    QStyleOption,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from rocviewer.gui.importing.card import text_label
from rocviewer.gui.importing.table_models import NAME, USE, ColumnsModel, RowsModel
from rocviewer.gui.widgets import (
    Index,
    TickDelegate,
    as_list,
    button,
    menu_text,
    search_field,
    selected_spans,
)
from rocviewer.tables import limits
from rocviewer.tables.draft.assigning import SCORES, TITLES, assign, assign_class, offered
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.load import Reading
from rocviewer.wording import named

_SEARCH_FROM = 10
_GROUP_STARTS = ("truth", "by", "id", "unused")


class _RoleDelegate(TickDelegate):
    """Lines the names up whether or not they have a tick box, and shows that a role is a menu."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        if index.column() == USE:
            arrow, cell = QStyleOption(), option.rect
            arrow.initFrom(option.widget)
            arrow.rect = QRect(cell.right() - 18, cell.center().y() - 5, 12, 12)
            element = QStyle.PrimitiveElement.PE_IndicatorArrowDown
            option.widget.style().drawPrimitive(element, arrow, painter)

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        features = QStyleOptionViewItem.ViewItemFeature
        if index.column() == NAME and not option.features & features.HasCheckIndicator:
            side = option.widget.style().pixelMetric(QStyle.PixelMetric.PM_IndicatorWidth)
            option.features |= features.HasDecoration
            option.decorationSize = QSize(side, side)


class _PlainView(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        as_list(self)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        # Either would have the header ask about every selected row whenever it is painted.
        header.setSectionsClickable(False)
        header.setHighlightSections(False)


class _ColumnList(_PlainView):
    menu_wanted = Signal(QModelIndex)
    space_pressed = Signal(QModelIndex)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        alt_down = (
            event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier
        )
        if alt_down or event.key() in (Qt.Key.Key_F2, Qt.Key.Key_F4):
            self.menu_wanted.emit(self.currentIndex())
        elif event.key() == Qt.Key.Key_Space:
            self.space_pressed.emit(self.currentIndex())
        else:
            super().keyPressEvent(event)


def _caption(seen: Reading | None) -> str:
    if seen is None:
        return "No rows to show yet"
    sheet = f", sheet {named(seen.layout.sheet)}" if len(seen.table.sheets) > 1 else ""
    return f"The first rows of {seen.table.name}{sheet}"


class ColumnPanel(QWidget):
    edited = Signal(object)

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self.model, self._rows_model = ColumnsModel(draft), RowsModel()
        # No clear button: its icon loads every image plug-in, which stalls the window.
        self.search = search_field("Find a column", clearable=False)
        self.all = button("Tick &all", self._tick_all)
        self.none = button("Tick non&e", self._tick_none)
        self.columns = columns = _ColumnList("Columns and their roles")
        columns.setAccessibleDescription("Space ticks a score, and F2 chooses another role.")
        columns.setModel(self.model)
        columns.setItemDelegate(_RoleDelegate(columns))
        columns.setShowGrid(False)
        columns.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        columns.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        columns.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.rows = _PlainView("The first rows of the file")
        self.rows.setModel(self._rows_model)
        self.rows.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.rows.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._caption = text_label()
        self.menu = QMenu(self)

        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for at, widget in enumerate((self.search, self.all, self.none)):
            grid.addWidget(widget, 0, at)
        grid.addWidget(columns, 1, 0, 1, 3)
        grid.addWidget(self._caption, 2, 0, 1, 3)
        grid.addWidget(self.rows, 3, 0, 1, 3)
        grid.setRowStretch(3, 2)

        self.search.textChanged.connect(self._search)
        self.model.ticked.connect(self._tick)
        self._rows_model.modelReset.connect(self._fit_columns)
        columns.clicked.connect(self._clicked)
        columns.menu_wanted.connect(self._offer_roles)
        columns.space_pressed.connect(self._space)
        columns.customContextMenuRequested.connect(self._context_menu)
        columns.selectionModel().currentRowChanged.connect(self._follow)

    def present(self, draft: Draft) -> None:
        self._draft, many = draft, draft.has_cases and len(draft.columns) >= _SEARCH_FROM
        self.columns.setVisible(draft.has_cases)
        self._grid.setRowStretch(1, 3 if draft.has_cases else 0)
        self._caption.setText(_caption(draft.preview))
        self.search.setVisible(many)
        for one in (self.all, self.none):
            one.setVisible(many and draft.way not in ("classes", "columns"))
        self.model.present(draft, self.search.text() if many else "")
        self._rows_model.present(draft)
        height = self.columns.verticalHeader().defaultSectionSize()
        rows = max(len(draft.columns), 2)
        self.columns.setMaximumHeight(min((rows + 1) * height + 8, 4000))

    def _search(self) -> None:
        self.present(self._draft)

    def _fit_columns(self) -> None:
        header = self.rows.horizontalHeader()
        header.setResizeContentsPrecision(12)
        for column in range(min(len(self._rows_model.titles), 16)):
            width = max(self.rows.sizeHintForColumn(column), header.sectionSizeHint(column))
            header.resizeSection(column, min(width + 10, 220))

    def _follow(self, index: QModelIndex) -> None:
        if index.isValid() and (name := self.model.names[index.row()]) in self._rows_model.titles:
            self.rows.scrollTo(self._rows_model.index(0, self._rows_model.titles.index(name)))

    def _assign(self, names: list[str], role: str) -> None:
        self.edited.emit(assign(self._draft, names, role))

    def _tick(self, name: str, ticked: bool) -> None:
        self._assign([name], "score" if ticked else "unused")

    def _tick_all(self) -> None:
        free = (name for name in self.model.names if name not in self.model.held)
        self._assign([name for name in free if self._draft.columns[name].kind == "number"], "score")

    def _tick_none(self) -> None:
        scores = set(self._draft.roles.scores)
        self._assign([name for name in self.model.names if name in scores], "unused")

    def _chosen(self, index: QModelIndex) -> list[str]:
        """The selected columns if this is one of them, and otherwise this one alone."""
        rows = sorted({row for span in selected_spans(self.columns) for row in span})
        return [self.model.names[row] for row in (rows if index.row() in rows else [index.row()])]

    def _space(self, index: QModelIndex) -> None:
        if not index.isValid() or not self.model.is_tickable(name := self.model.names[index.row()]):
            return self._offer_roles(index)
        held = self.model.held
        names = [n for n in self._chosen(index) if held.get(n, "score") in SCORES]
        if name in held:
            return self._assign(names, "unused")
        return self._assign([n for n in names if n not in held], "score")

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == USE and not QGuiApplication.keyboardModifiers():
            self._offer_roles(index)

    def _context_menu(self, point: QPoint) -> None:
        self._offer_roles(self.columns.indexAt(point))

    def _offer_roles(self, index: QModelIndex) -> None:
        if not index.isValid():
            return
        draft, names, menu = self._draft, self._chosen(index), self.menu
        held = self.model.held.get(self.model.names[index.row()], "unused")
        menu.clear()
        if draft.way == "classes" and len(names) == 1 and held != "truth":
            for value in list(draft.truth_values())[: limits.CURVES]:
                chosen = (value, names[0]) in draft.roles.class_scores
                self._add(
                    f"Score of class {value[:60]}",
                    chosen,
                    partial(self._score_class, names[0], value),
                )
        for role in offered(draft, names):
            if role in _GROUP_STARTS:
                menu.addSeparator()
            self._add(TITLES[role], role == held, partial(self._assign, names, role))
        if not menu.isEmpty():
            cell = self.columns.visualRect(index.siblingAtColumn(USE))
            menu.popup(self.columns.viewport().mapToGlobal(cell.bottomLeft()))

    def _add(self, text: str, chosen: bool, choose: Callable[[], None]) -> None:
        action = self.menu.addAction(menu_text(text))
        action.setCheckable(chosen)
        action.setChecked(chosen)
        action.triggered.connect(lambda: choose())

    def _score_class(self, name: str, value: str) -> None:
        self.edited.emit(assign_class(self._draft, name, value))
