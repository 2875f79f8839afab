"""Small widgets. Qt guesses at HTML in labels and tooltips; these keep the user's text as text."""

import html
import math
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QBoxLayout,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTableWidgetItem,
    QToolButton,
    QToolTip,
    QWidget,
)

W = TypeVar("W", bound=QWidget)
Index = QModelIndex | QPersistentModelIndex
LayoutPart = QWidget | QLayout | None
"""None stands for a stretch of empty space."""
Margins = tuple[int, int, int, int]
DIALOG_MARGINS, _NO_MARGINS = (14, 14, 14, 12), (0, 0, 0, 0)
_AMBER, _RED = "#e69f00", "#d7191c"
_LIST_OR_DECIMALS = re.compile(r"[1-9]\d*(,\d\d+)+%?")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


class Text(QLabel):
    def __init__(
        self, text: str = "", *, muted: bool = False, wrap: bool = False, scale: float = 0
    ) -> None:
        """A `scale` makes it bold, at that multiple of the usual size."""
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if muted:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        if scale:
            font = self.font()
            font.setBold(True)
            font.setPointSizeF(font.pointSizeF() * scale)
            self.setFont(font)
        if wrap:
            # One long word, such as a file's name, must not widen the window.
            self.setMinimumWidth(1)
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def say(self, text: str) -> None:
        """Sets the text, and hides the label while that is empty."""
        self.setText(text)
        self.setVisible(bool(text))


class Callout(QWidget):
    """A sentence on a tinted ground, with its remedy."""

    def __init__(self, error: bool = False, text: Text | None = None) -> None:
        super().__init__()
        self._tint = QColor(_RED if error else _AMBER)
        self._remedy: Callable[[], object] = lambda: None
        self.text, self.button = text or Text(wrap=True), button("", lambda: self._remedy())
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.setLayout(row(self.text, self.button, margins=(9, 5, 6, 5)))

    def say(self, text: str, remedy: str = "", act: Callable[[], object] = lambda: None) -> None:
        self._remedy = act
        self.text.setText(text)
        self.button.setText(remedy)
        self.button.setVisible(bool(remedy))
        self.setVisible(bool(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, fill = QPainter(self), QColor(self._tint)
        fill.setAlphaF(0.14)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self._tint)
        painter.setBrush(fill)
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)


class Choice(QComboBox):
    """`picked` follows the user alone, so that showing a value never edits anything."""

    picked = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._options: list[tuple[Any, str]] = []
        self.offer(options or {})
        self.activated.connect(lambda: self.picked.emit(self.value))

    @property
    def value(self) -> Any:
        return self._options[self.currentIndex()][0]

    def offer(self, options: Mapping[Any, str]) -> None:
        if self._options != list(options.items()):
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: Any) -> None:
        self.setCurrentIndex(next((i for i, one in enumerate(self._options) if one[0] == value), 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not edit anything."""
        event.ignore()

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().boundedTo(QSize(90, 1000))


class NumberField(QLineEdit):
    """A field for a number. Unlike a spin box, it neither rounds nor clamps."""

    entered = Signal(float)

    def __init__(self, name: str, *, rate: bool = False, letters: int = 10) -> None:
        super().__init__()
        self._rate = rate
        self.setAcceptDrops(False)  # a file that is dropped here is for the window
        self.setAccessibleName(name)
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * letters) + 14)
        self.editingFinished.connect(self._finish)

    def show_text(self, text: str) -> None:
        """Does nothing while the user is typing."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.setCursorPosition(0)

    def number(self) -> float:
        """Raises ValueError with a sentence. A rate may be typed as 0.9, 90 or 90%."""
        return self._read(self.text())

    def numbers(self) -> tuple[float, ...]:
        """Any number of them, with spaces or commas between."""
        texts = re.split(r"[\s;]+|,(?=\s|$|\d*\.)|(?<=%),", re.sub(r"\s+%", "%", self.text()))
        for text in texts:
            if _LIST_OR_DECIMALS.fullmatch(text):
                raise ValueError(f"Type {text.replace(',', ', ')} or {text.replace(',', '.')}.")
        return tuple(self._read(text) for text in texts if text)

    def _read(self, text: str) -> float:
        text = text.strip().replace("−", "-")
        percent = self._rate and text.endswith("%")
        digits = text[:-1] if percent else text
        if _THOUSANDS_OR_DECIMALS.fullmatch(digits):
            raise ValueError(f"Type {digits.replace(',', '')} or {digits.replace(',', '.')}.")
        try:
            value = float(digits.replace(",", "."))
        except ValueError:
            value = math.nan
        if percent or (self._rate and value > 1):
            value = float(f"{value / 100:.15g}")
        if not math.isfinite(value) or (self._rate and not 0 <= value <= 1):
            wanted = "a number from 0 to 1, or a percentage" if self._rate else "a number"
            raise ValueError(f"{self.accessibleName()} takes {wanted}.")
        return value

    def _finish(self) -> None:
        if not self.isModified():
            return
        self.setModified(False)
        try:
            self.entered.emit(self.number())
        except ValueError as error:
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tip(str(error)), self)


class Dialog(QDialog):
    """Over the window of `parent`, and deleted once it is closed."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def ok_and_cancel(self) -> QDialogButtonBox:
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        for one in buttons.buttons():
            one.setIcon(QIcon())
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        return buttons


def called(name: str, widget: W) -> W:
    """Gives a control the name that a screen reader speaks."""
    widget.setAccessibleName(name)
    return widget


def search_field(name: str, clearable: bool = True) -> QLineEdit:
    return called(name, QLineEdit(placeholderText=name, clearButtonEnabled=clearable))


def as_list(table: QTableView) -> None:
    """Close rows of one line, with no numbers. Tab leaves the table."""
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(table.fontMetrics().height() + 8)
    table.setTabKeyNavigation(False)
    table.setWordWrap(False)


def selected_spans(view: QAbstractItemView) -> list[range]:
    """Of rows. Qt's own list of them would be slow to make for millions."""
    selection = view.selectionModel().selection()
    parts = map(selection.at, range(selection.count()))
    return [range(part.top(), part.bottom() + 1) for part in parts]


def tick(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def is_ticked(item: QListWidgetItem | QTableWidgetItem | None) -> bool:
    return item is not None and item.checkState() == Qt.CheckState.Checked


def tip(text: str) -> str:
    """A tooltip that shows `text` as it is."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")


def button(text: str, act: Callable[[], object], hint: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setToolTip(tip(hint))
    made.setAccessibleDescription(hint)
    made.clicked.connect(lambda: act())
    return made


def flat_button(text: str, hint: str) -> QToolButton:
    made = called(text or hint, QToolButton(autoRaise=True))
    made.setText(text)
    made.setToolTip(tip(hint))
    return made


def menu_button(text: str, hint: str, menu: QMenu) -> QToolButton:
    made = flat_button(f"{text} ", hint)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


def grid(across: int, down: int) -> QGridLayout:
    """A grid with this spacing across and down."""
    layout = QGridLayout()
    layout.setHorizontalSpacing(across)
    layout.setVerticalSpacing(down)
    return layout


def _box(
    direction: QBoxLayout.Direction,
    *parts: LayoutPart,
    spacing: int = 6,
    margins: Margins = _NO_MARGINS,
    grow: LayoutPart = None,
) -> QBoxLayout:
    """The part that is to `grow` takes the spare room."""
    layout = QBoxLayout(direction)
    layout.setContentsMargins(*margins)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, part is grow)
        else:
            layout.addWidget(part, part is grow)
    return layout


row = partial(_box, QBoxLayout.Direction.LeftToRight)
column = partial(_box, QBoxLayout.Direction.TopToBottom)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def edged(palette: QPalette) -> QPalette:
    """The style edges tick boxes and radio buttons with a shade of the window, lost in the dark."""
    palette.setColor(QPalette.ColorRole.Window, QColor(Qt.GlobalColor.lightGray))
    return palette


class TickDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.palette = edged(option.palette)
