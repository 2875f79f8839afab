"""One question of the import dialog, with the controls that answer it."""

import re
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QRadioButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from rocviewer.gui.widgets import Text, called, menu_text, tip
from rocviewer.tables.decisions import Decision
from rocviewer.tables.draft.cards import sentence, taken
from rocviewer.tables.draft.state import Draft
from rocviewer.wording import curled

WIDTH_IN_LINES = 23
"""The width of the panel of cards, in heights of a line of text."""
TIP_LETTERS = 500
_MOST_BUTTONS = 7


def text_label(scale: float = 0) -> Text:
    label = Text(scale=scale)
    label.setWordWrap(True)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # A long word must not widen the dialog.
    label.setSizePolicy(policy)
    return label


def breakable(text: str) -> str:
    """Lets a label wrap within a word that would be too long for a line."""
    return re.sub(r"\S{22}(?=\S{4})", "\\g<0>\N{ZERO WIDTH SPACE}", text)


def narrow_combo(name: str) -> QComboBox:
    combo = called(name, QComboBox(minimumContentsLength=8, maxVisibleItems=16))
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setStyleSheet("combobox-popup: 0")  # The other kind measures every item, and has no end.
    return combo


def fit_rows(view: QAbstractItemView, rows: int, row_height: int, header: int = 0) -> None:
    view.setFixedHeight(min(rows, 8) * row_height + header + 2 * view.frameWidth() + 2)


class Card(QWidget):
    edited = Signal(object)
    """The draft as the user has changed it."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting = False
        self.title, self.note = text_label(scale=1.1), text_label()
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(12, 2, 6, 4)
        self.body.addWidget(self.title)
        self.body.addWidget(self.note)

    def say(self, title: str, note: str = "", *, waiting: bool = False) -> None:
        self.title.setText(breakable(curled(title)))
        self.setAccessibleName(title)
        self.note.say(breakable(curled(note)))
        self.waiting = waiting
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.waiting:
            with QPainter(self) as painter:
                painter.fillRect(0, 0, 3, self.height(), self.palette().link())


class ChoiceCard(Card):
    """Radio buttons, or a drop-down list where there would be many."""

    def __init__(self) -> None:
        super().__init__()
        self._labels: list[str] = []
        self.buttons: list[QRadioButton] = []
        self.combo = narrow_combo("Answer")
        self.combo.setPlaceholderText("Choose…")
        self.body.addWidget(self.combo)
        self.combo.activated.connect(self._choose)

    def present(self, draft: Draft, decision: Decision) -> None:
        self._draft, self._decision = draft, decision
        labels = [" ".join(each.label.splitlines()) for each in decision.alternatives]
        listed = len(labels) > _MOST_BUTTONS
        if labels != self._labels:
            self._labels = labels
            self.combo.clear()
            self.combo.addItems(labels if listed else [])
            self._label_buttons([] if listed else labels)
        choice = decision.choice(draft.recipe)
        note = f"{decision.evidence and sentence(decision.evidence)} {decision.note}".strip()
        self.say(decision.title, note, waiting=not (choice or decision.optional))
        self.combo.setVisible(listed)
        self.combo.setAccessibleName(decision.title)
        chosen = next((at for at, each in enumerate(decision.alternatives) if each is choice), -1)
        self.combo.setCurrentIndex(chosen)
        for at, button in enumerate(self.buttons):
            button.setChecked(at == chosen)

    def _label_buttons(self, labels: list[str]) -> None:
        """Buttons are kept where they can be, so that the keyboard's focus stays."""
        while len(self.buttons) > len(labels):
            button = self.buttons.pop()
            button.hide()
            button.deleteLater()
        while len(self.buttons) < len(labels):
            button = QRadioButton()
            # The draft alone says which is on, and arrow keys pass by without choosing a file.
            button.setAutoExclusive(False)
            button.clicked.connect(partial(self._choose, len(self.buttons)))
            self.body.addWidget(button)
            self.buttons.append(button)
        metrics = self.fontMetrics()
        room = WIDTH_IN_LINES * metrics.height() - 66
        for button, label in zip(self.buttons, labels, strict=True):
            shown = metrics.elidedText(curled(label), Qt.TextElideMode.ElideMiddle, room)
            button.setText(menu_text(shown))
            button.setAccessibleName(label)
            button.setToolTip(tip(label[:TIP_LETTERS]) if shown != curled(label) else "")

    def _choose(self, at: int) -> None:
        draft, decision = self._draft, self._decision
        choice = decision.alternatives[at]
        if choice is not decision.choice(draft.recipe) and (new := taken(draft, decision, choice)):
            self.edited.emit(new)
        else:
            self.present(draft, decision)
