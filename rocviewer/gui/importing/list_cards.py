"""Cards that hold a list of a column's values: to rank as a score, or to choose rows by."""

from collections.abc import Container
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from rocviewer.gui.importing.card import Card, fit_rows, narrow_combo
from rocviewer.gui.widgets import TickDelegate, button, called, is_ticked, row, tick
from rocviewer.tables.conditions import conditions_text
from rocviewer.tables.draft.state import Draft, distinct
from rocviewer.tables.values.spelling import label_key
from rocviewer.wording import named


class TickList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setItemDelegate(TickDelegate(self))

    def values(self, *, ticked: bool = False) -> tuple[str, ...]:
        items = map(self.item, range(self.count()))
        kept = (item for item in items if not ticked or is_ticked(item))
        return tuple(item.data(Qt.ItemDataRole.UserRole) for item in kept)

    def fill(self, texts: dict[str, str], ticked: Container[str]) -> None:
        """Takes each value with the text that stands for it."""
        self.blockSignals(True)
        if tuple(texts) != self.values():
            self.clear()
            for value, text in texts.items():
                QListWidgetItem(text, self).setData(Qt.ItemDataRole.UserRole, value)
        for at, value in enumerate(texts):
            self.item(at).setCheckState(tick(value in ticked))
        self.blockSignals(False)
        self.setVisible(bool(texts))
        fit_rows(self, len(texts), max(self.sizeHintForRow(0), 0))


class OrderCard(Card):
    """One order serves all columns of words, so it lists the words of them all."""

    def __init__(self) -> None:
        super().__init__()
        self.words = TickList("Words, from the lowest to the highest")
        self.words.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self.up = called("Move the word up", button("&Up", partial(self._move, -1)))
        self.down = called("Move the word down", button("&Down", partial(self._move, 1)))
        self.confirm = button("Use &this order", self._give)
        self.body.addWidget(self.words)
        self.body.addLayout(row(self.up, self.down, self.confirm))
        self.words.itemChanged.connect(self._rearranged)
        self.words.model().rowsMoved.connect(self._rearranged)

    def present(self, draft: Draft) -> None:
        self._draft, words = draft, draft.words()
        note = "Put the lowest at the top. Rows with a word that has no tick are left out."
        self.say("How do these words rank?", note, waiting=bool(draft.open_words()))
        self.confirm.setEnabled(self.waiting)
        if set(words) != set(self.words.values()):  # The user may be half way through them.
            ticked = {word for word in words if label_key(word) not in draft.unranked}
            self.words.fill({word: word for word in words}, ticked)
            self.words.setCurrentRow(0)

    def _move(self, step: int) -> None:
        at = self.words.currentRow()
        if at >= 0 and 0 <= at + step < self.words.count():
            self.words.insertItem(at + step, self.words.takeItem(at))
            self.words.setCurrentRow(at + step)
            self._rearranged()

    def _rearranged(self) -> None:
        if not self.waiting:
            self._give()

    def _give(self) -> None:
        order = self.words.values(ticked=True)
        unranked = frozenset(label_key(word) for word in self.words.values() if word not in order)
        draft = replace(self._draft.give(order=order), unranked=unranked)
        if unranked and draft.roles.other_text == "refuse":
            draft = draft.give(other_text="omit")
        self.edited.emit(draft)


class FilterCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self.column = narrow_combo("Column to filter by")
        self.column.setPlaceholderText("Choose a column…")
        self.values = TickList("Values to keep")
        self.other = called("Another value to keep", QLineEdit())
        self.other.setPlaceholderText("A value that is not listed")
        self.add = called("Keep this value", button("&Keep", self._give))
        self.body.addWidget(self.column)
        self.body.addWidget(self.values)
        self.body.addLayout(row(self.other, self.add))
        self.column.activated.connect(self._show_values)
        self.values.itemChanged.connect(self._give)
        self.other.editingFinished.connect(self._give)

    def present(self, draft: Draft) -> None:
        self._draft, where = draft, draft.roles.where
        if self._names != (names := list(draft.columns)):
            self._names = names
            self.column.clear()
            self.column.addItems(names)
            self.column.setCurrentIndex(self.column.findText(where[0][0]) if where else -1)
        rules = [
            f"{named(column)} is {' or '.join(named(v) for c, v in where if c == column)}"
            for column in dict(where)
        ]
        rules += filter(None, [conditions_text(draft.roles.conditions)])
        note = (
            f"Only those where {', and '.join(rules)}." if rules else "All, until some are chosen."
        )
        self.say("Which rows are used?", note)
        self._show_values()

    def _show_values(self) -> None:
        draft, name = self._draft, self.column.currentText()
        column, question = draft.columns.get(name), draft.asked.get("filter")
        found = question.values if question and question.column == name else ()
        kept = [value for column_name, value in draft.roles.where if column_name == name]
        values = distinct((*(found or (column.few_values if column else ())), *kept))
        keys = set(map(label_key, kept))
        ticked = {value for value in values if label_key(value) in keys}
        self.values.fill({value: draft.worded(name, value) for value in values}, ticked)
        complete = draft.preview and draft.preview.table.complete
        all_listed = column is None or found or (column.few_values and complete)
        self.other.setVisible(not all_listed)
        self.add.setVisible(not all_listed)

    def _give(self) -> None:
        name, before = self.column.currentText(), self._draft.roles.where
        kept = distinct(
            (*self.values.values(ticked=True), *filter(None, [self.other.text().strip()]))
        )
        self.other.clear()
        where = (*(pair for pair in before if pair[0] != name), *((name, value) for value in kept))
        if set(where) != set(before):
            self.edited.emit(self._draft.give(where=where).forget("classes"))
