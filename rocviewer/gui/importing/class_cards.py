"""Cards that make two classes from a truth of many values."""

from msgspec.structs import replace
from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QHeaderView, QLineEdit, QTableWidget, QTableWidgetItem

from rocviewer.gui.importing.card import TIP_LETTERS, Card, fit_rows
from rocviewer.gui.widgets import TickDelegate, as_list, button, called, is_ticked, row, tick, tip
from rocviewer.tables.draft.cards import with_rows
from rocviewer.tables.draft.state import Draft
from rocviewer.wording import named

_SIDES = {1: "positive", 2: "negative"}
_SIGNS = {">=": "At least", ">": "Above", "<=": "At most", "<": "Below"}
_NUMBER = r"[+-]?([0-9]*[.,])?[0-9]+([eE][+-]?[0-9]+)?"


class ValuesCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self._values: dict[str, int | None] = {}
        self.table = table = called("The class of each value", QTableWidget(0, 3))
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        as_list(table)
        table.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        table.setItemDelegate(TickDelegate(table))
        self.rest = button("All the rest are &negative", self._rest_negative)
        self.body.addWidget(table)
        self.body.addWidget(self.rest, alignment=Qt.AlignmentFlag.AlignLeft)
        table.itemChanged.connect(self._ticked)

    def present(self, draft: Draft) -> None:
        self._draft, roles, values = draft, draft.roles, draft.truth_values()
        title = f"Which values of {named(roles.truth)} are positive, and which negative?"
        note, sides = "Rows with a value that has no tick are left out.", ["Positive", "Negative"]
        if roles.follow_up:
            title = f"Which values of {named(roles.truth)} are the event, and which censoring?"
            note, sides = "Give a competing event no tick.", ["Event", "Censored"]
        self.say(title, note, waiting=not (roles.positive and roles.negative))
        table = self.table
        table.setHorizontalHeaderLabels(["Value", *sides])
        self.rest.setVisible(not roles.follow_up)
        table.blockSignals(True)
        if list(values.items()) != list(self._values.items()):
            self._fill(values)
        for column, side in _SIDES.items():
            ticked = set(getattr(roles, side))
            for at, value in enumerate(values):
                if (item := table.item(at, column)) is not None:
                    item.setCheckState(tick(value in ticked))
        table.blockSignals(False)
        undecided = len(values) > len(roles.positive) + len(roles.negative)
        self.rest.setEnabled(bool(roles.positive) and undecided)

    def _fill(self, values: dict[str, int | None]) -> None:
        self._values, table = values, self.table
        table.setRowCount(len(values))
        for at, (value, rows) in enumerate(values.items()):
            text = self._draft.worded(self._draft.roles.truth, value)
            item = QTableWidgetItem(with_rows(text, rows))
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            item.setToolTip(tip(text[:TIP_LETTERS]))
            table.setItem(at, 0, item)
            for column, side in _SIDES.items():
                item = QTableWidgetItem()
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsUserCheckable)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{text} is {side}")
                table.setItem(at, column, item)
        header = table.horizontalHeader().sizeHint().height()
        fit_rows(table, len(values), table.verticalHeader().defaultSectionSize(), header)

    def _ticked(self, item: QTableWidgetItem) -> None:
        value = list(self._values)[item.row()]
        sides = {side: set(getattr(self._draft.roles, side)) - {value} for side in _SIDES.values()}
        if is_ticked(item):
            sides[_SIDES[item.column()]].add(value)
        ordered = {side: tuple(v for v in self._values if v in sides[side]) for side in sides}
        self.edited.emit(self._draft.give(**ordered))

    def _rest_negative(self) -> None:
        positive = self._draft.roles.positive
        rest = tuple(value for value in self._values if value not in positive)
        self.table.setFocus()  # The button is about to be disabled.
        self.edited.emit(self._draft.give(positive=positive, negative=rest))


class LimitCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[str | None, str | None] = None, None
        self.sign = called("Side of the limit", QComboBox())
        for sign, words in _SIGNS.items():
            self.sign.addItem(words, sign)
        self.limit = called("Limit", QLineEdit(placeholderText="a number, such as 6.5"))
        self.limit.setValidator(QRegularExpressionValidator(QRegularExpression(_NUMBER), self))
        self.body.addLayout(row(self.sign, self.limit, grow=self.limit))
        self.sign.activated.connect(self._changed)
        self.limit.textEdited.connect(self._changed)

    def present(self, draft: Draft) -> None:
        self._draft, truth, limit = draft, draft.roles.truth, draft.roles.truth_limit
        self.say(f"Which values of {named(truth)} are positive?", waiting=limit is None)
        if (truth, limit) != self._shown:  # Half a number, such as "6.", is left as typed.
            self._shown = truth, limit
            text = (limit or "").replace("≥", ">=").replace("≤", "<=").replace(" ", "")
            sign = next((sign for sign in _SIGNS if text.startswith(sign)), ">=")
            self.sign.setCurrentIndex(self.sign.findData(sign))
            self.limit.setText(text.removeprefix(sign))

    def _changed(self) -> None:
        whole = self.limit.hasAcceptableInput()
        limit = self.sign.currentData() + self.limit.text() if whole else None
        self._shown = self._draft.roles.truth, limit
        draft = self._draft.give(truth_limit=limit, positive=(), negative=())
        self.edited.emit(replace(draft, chosen_way="limit"))
