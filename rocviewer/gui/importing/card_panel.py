"""The cards that apply to a draft, in a column that scrolls if it must."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from rocviewer.gui.importing.card import WIDTH_IN_LINES, Card, ChoiceCard
from rocviewer.gui.importing.class_cards import LimitCard, ValuesCard
from rocviewer.gui.importing.layout_card import LayoutCard
from rocviewer.gui.importing.list_cards import FilterCard, OrderCard
from rocviewer.tables.decisions import Decision
from rocviewer.tables.draft.cards import read_decisions, sentence
from rocviewer.tables.draft.column_decisions import (
    absence_decisions,
    class_decisions,
    column_decisions,
)
from rocviewer.tables.draft.shape_decisions import Files, shape_decisions
from rocviewer.tables.draft.state import Draft

C = TypeVar("C", bound=Card)

_PLACES = {"positive": 1, "repeats": 1, "shape": 2, "filter": 3, "layout": 3, "notices": 4}
"""These cards stand below the file's questions, unless they are one."""


class CardPanel(QScrollArea):
    edited = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedWidth(WIDTH_IN_LINES * self.fontMetrics().height())
        self.cards: dict[str, Card] = {}
        """Those in sight, from the top."""
        self.opened: set[str] = set()
        """Which of "filter" and "layout" are shown although nothing asks for them."""
        self._made: dict[str, Card] = {}
        self._places: dict[str, int] = {}
        page = QWidget()
        self._column = QVBoxLayout(page)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(14)
        self._column.addStretch(1)
        self.setWidget(page)

    @property
    def waiting(self) -> list[Card]:
        return [card for card in self.cards.values() if card.waiting]

    def present(self, draft: Draft, files: Files) -> None:
        before, was_waiting, self.cards = self.cards, self.waiting, {}
        self._fill(draft, files)
        if draft.problem and not self.cards:
            title = "The file cannot be opened as it is"
            self._card("problem", Card).say(title, sentence(draft.problem.cause), waiting=True)
        for key in self.cards.keys() - before.keys():  # A card keeps its place while in sight.
            self._places[key] = 0 if self.cards[key].waiting else _PLACES.get(key, 0)
        self.cards = dict(sorted(self.cards.items(), key=lambda item: self._places[item[0]]))
        for key in before.keys() - self.cards.keys():
            before[key].hide()
        if list(before) != list(self.cards):
            for at, card in enumerate(self.cards.values()):
                self._column.removeWidget(card)
                self._column.insertWidget(at, card)
                card.show()
        if self.waiting and self.waiting[0] not in was_waiting:
            self.reveal(self.waiting[0])

    def reveal(self, card: Card) -> None:
        # The card has no place until the layout has caught up.
        QTimer.singleShot(30, card, lambda: self.ensureWidgetVisible(card, 0, 8))

    def controls(self, cards: Iterable[Card]) -> list[QWidget]:
        """What takes the keyboard's focus in these cards, in reading order."""
        direct = Qt.FindChildOption.FindDirectChildrenOnly
        return [
            child
            for card in cards
            for child in card.findChildren(QWidget, options=direct)
            if not child.isHidden() and child.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]

    def _fill(self, draft: Draft, files: Files) -> None:
        self._ask(draft, read_decisions(draft, of_layout=True))
        self._ask(draft, absence_decisions(draft))
        if self.waiting:
            return
        if draft.is_asked("layout"):
            self.opened.add("layout")
        if draft.roles.filter:
            self.opened.add("filter")
        if "layout" in self.opened:
            self._card("layout", LayoutCard).present(draft)
        if draft.is_asked("layout"):
            return  # The columns may be nonsense, and so would questions about them be.
        self._ask(draft, shape_decisions(draft, files))
        if draft.preview and draft.preview.points:
            note = "This table holds ready-made points, not cases, so its columns need no roles."
            self._card("points", Card).say("Ready-made points", note)
        elif draft.has_cases:
            self._fill_columns(draft)
        self._ask(draft, read_decisions(draft, of_layout=False))
        if draft.preview and "filter" in self.opened and draft.way != "columns":
            self._card("filter", FilterCard).present(draft)
        if draft.notices and draft.has_cases:
            self._card("notices", Card).say("Worth knowing", "\n\n".join(draft.notices[:8]))

    def _fill_columns(self, draft: Draft) -> None:
        self._ask(draft, class_decisions(draft))
        if draft.roles.truth and draft.way == "limit":
            self._card("limit", LimitCard).present(draft)
        elif draft.way == "values" and len(draft.truth_values()) > 2:
            self._card("values", ValuesCard).present(draft)
        self._ask(draft, column_decisions(draft))
        if draft.words():
            self._card("order", OrderCard).present(draft)

    def _ask(self, draft: Draft, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            self._card(decision.subject, ChoiceCard).present(draft, decision)

    def _card(self, key: str, make: Callable[[], C]) -> C:
        if key not in self._made:
            self._made[key] = card = make()
            card.setParent(self.widget())
            card.edited.connect(self.edited)
        self.cards[key] = self._made[key]
        return cast(C, self._made[key])
