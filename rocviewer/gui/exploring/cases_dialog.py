"""Choose cases: the same curves, of only some rows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from rocviewer.analysis.exploring.offshoots import Conditions, of_cases
from rocviewer.analysis.exploring.values import ColumnValue, Offer, keeping
from rocviewer.document.curve import Curve
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.exploring.column_dialog import ColumnDialog, Maker, shared_note
from rocviewer.gui.widgets import (
    Choice,
    NumberField,
    Text,
    button,
    column,
    holding,
    is_ticked,
    row,
    tick,
)
from rocviewer.tables.conditions import Condition, conditions_text, meets
from rocviewer.tables.dataset import POSITIVE


class CasesDialog(ColumnDialog):
    """Conditions on each column that is picked add up."""

    def __init__(
        self, workspace: Workspace, parent: QWidget, curves: list[Curve], names: list[str]
    ) -> None:
        super().__init__(workspace, parent, "Choose cases", curves, names)
        self._chosen: dict[str, Conditions | str] = {}
        """By column: its conditions, or why they make no sense."""
        self._listed: list[ColumnValue] = []
        self._quiet = False
        self.low, self.high = NumberField("The lower limit"), NumberField("The upper limit")
        self.above = Choice("From or over", {">=": "At least", ">": "Over"})
        self.below = Choice("Up to or under", {"<": "under", "<=": "at most"})
        self.blank = QCheckBox("Only the rows where it is &blank")
        limits = row(self.above, self.low, Text("and"), self.below, self.high, None)
        self._range = holding(column(limits, self.blank))
        ticks = button("&All", lambda: self._tick(True)), button("&None", lambda: self._tick(False))
        self._ticks, self.summary = holding(row(*ticks, None)), Text(wrap=True)
        self.values.itemChanged.connect(self._note_choice)
        self.blank.clicked.connect(self._note_choice)
        for field in (self.low, self.high):
            field.textEdited.connect(self._note_choice)
        for sign in (self.above, self.below):
            sign.picked.connect(self._note_choice)
        lead = "Adds a curve of only the chosen cases for {curves}."
        self.lay_out(lead, self._ticks, self._range, self.summary)

    def present(self, offer: Offer | None) -> str:
        self._ticks.setVisible(bool(offer and offer.values))
        self._range.setVisible(bool(offer and offer.spread))
        if offer is None:
            return ""
        earlier = self._chosen.get(offer.column.name, ())
        earlier = () if isinstance(earlier, str) else earlier
        whole = offer.shared[0] if offer.shared and offer.shared[1] < 0 else None
        # A blank that only marks the class that is kept anyway is no choice.
        self._listed = [
            value
            for value in offer.values
            if value.name
            or whole is None
            or (value.negatives if whole == POSITIVE else value.positives)
        ]
        self._quiet = True
        rows = [(one.name, one.positives, one.negatives) for one in self._listed]
        self.list_values(("Keep", "Positive", "Negative"), rows)
        for at, value in enumerate(self._listed):
            item, kept = self.cell(at, 0), meets(value.name, earlier)
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsUserCheckable)
            item.setCheckState(tick(kept))
        self.blank.setChecked(any(not one.text for one in earlier))
        for sign, field, mark in ((self.above, self.low, ">"), (self.below, self.high, "<")):
            limit = next((one for one in earlier if mark in one.sign), None)
            sign.show_value(limit and limit.sign)
            field.setText(limit.text if limit else "")
            field.setEnabled(not self.blank.isChecked())
        self._quiet = False
        return "" if whole is None else shared_note(offer)

    def maker(self) -> Maker:
        chosen: dict[str, Conditions] = {}
        for name, own in self._chosen.items():
            if isinstance(own, str):
                raise ValueError(own)
            chosen |= {name: own} if own else {}
        if not chosen:
            raise ValueError("Choose a column, and then the values to keep or a range.")
        label = conditions_text(one for own in chosen.values() for one in own)
        return lambda curves, read: of_cases(
            curves, [(read(n), c) for n, c in chosen.items()], label
        )

    def _tick(self, kept: bool) -> None:
        self._quiet = True
        for at in range(len(self._listed)):
            self.cell(at, 0).setCheckState(tick(kept))
        self._quiet = False
        self._note_choice()

    def _note_choice(self) -> None:
        if self._quiet or (offer := self.offer) is None:
            return
        name = offer.column.name
        try:
            self._chosen[name] = self._limits(name) if offer.spread else self._ticked(name)
        except ValueError as error:
            self._chosen[name] = str(error)
        sound = (one for own in self._chosen.values() if not isinstance(own, str) for one in own)
        text = conditions_text(sound)
        self.summary.setText(
            text and f"Cases with {text}. Pick another column to narrow them more."
        )
        self.error.hide()

    def _ticked(self, name: str) -> Conditions:
        names = [value.name for value in self._listed]
        kept = [one for at, one in enumerate(names) if is_ticked(self.cell(at, 0))]
        if not kept:
            raise ValueError(f"Tick at least one value of {name}.")
        return keeping(name, kept, names)

    def _limits(self, name: str) -> Conditions:
        for field in (self.low, self.high):
            field.setEnabled(not self.blank.isChecked())
        if self.blank.isChecked():
            return (Condition(name, "=", ""),)
        return tuple(
            Condition(name, sign.value, f"{field.number():.15g}")
            for sign, field in ((self.above, self.low), (self.below, self.high))
            if field.text().strip()
        )
