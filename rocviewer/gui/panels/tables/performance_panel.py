"""How the score does at the cut-off: the confusion matrix and what follows from it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.cutoffs.case_lists import OUTCOME_NAMES, outcome_sheet
from rocviewer.analysis.cutoffs.operating import Chosen, honest, performance, shows_out_of_bag
from rocviewer.analysis.cutoffs.tables import ESTIMATES, INDICES, shown_as
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.settings import ask_stakes
from rocviewer.gui.panels.tables.rows_dialog import show_rows
from rocviewer.gui.widgets import Text, button, column, grid, row, tip
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.cutoffs.operating_point import PENDING, OperatingPoint
from rocviewer.stats.cutoffs.out_of_bag import OutOfBag

_CELLS = {"tp": (True, True), "fn": (True, False), "fp": (False, True), "tn": (False, False)}
_OUT_OF_BAG = (
    "What to expect on new cases. The rule chooses a cut-off on each bootstrap resample, and is "
    "judged on the cases that the resample left out."
)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PerformancePanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.cells = {
            name: button(
                "", partial(self._list, *cell), f"{OUTCOME_NAMES[cell]}: click to list them"
            )
            for name, cell in _CELLS.items()
        }
        self.values = {field: Text() for field in (*ESTIMATES, *INDICES)}
        self.intervals = {field: Text(muted=True) for field in ESTIMATES}
        self.note, self.out_of_bag = Text(muted=True, wrap=True), Text(wrap=True)
        self.out_of_bag.setToolTip(tip(_OUT_OF_BAG))
        self.honest = Text(wrap=True)
        self.stakes = button("Prevalence and costs…", partial(ask_stakes, workspace, self))
        left = column(self._matrix(), self._numbers(INDICES, 2), None, spacing=8)
        numbers = row(left, None, column(self._numbers(ESTIMATES, 1), None), spacing=12)
        footer = row(self.note, self.stakes, grow=self.note)
        self.setLayout(column(numbers, self.out_of_bag, self.honest, footer, spacing=4))

    def show_point(self, chosen: Chosen | None) -> None:
        """Until a point has been found, no number of an earlier one stays in sight."""
        settings = self._workspace.document.settings
        point = performance(self._workspace.results, chosen, settings) if chosen else None
        for name, cell in self.cells.items():
            cell.setText(f"{name.upper()} {words.count(getattr(point, name)) if point else '…'}")
        for field, label in self.values.items():
            found = getattr(point, field, None)
            value = found.value if isinstance(found, Estimate) else found
            limits = found.interval if isinstance(found, Estimate) else found
            if isinstance(value, float):
                label.setText(words.beside(shown_as(field), value, limits))
            else:
                label.setText("–" if value else "…")
            label.setToolTip(tip(_why(value)))
            if field in self.intervals:
                text = words.interval(limits) if limits and limits is not PENDING else "…"
                self.intervals[field].setText(text)
                self.intervals[field].setToolTip(tip(_why(limits)))
        self.note.setText(self._methods(chosen, point) if chosen and point else "")
        shown = chosen and shows_out_of_bag(chosen, settings)
        rates, threshold = self._resampled(chosen) if chosen and shown else ("", "")
        self.out_of_bag.say(rates)
        self.honest.say(threshold if settings.honest_cutoffs else "")

    def _matrix(self) -> QGridLayout:
        table = grid(4, 3)
        for place, name in enumerate(("positive", "negative"), 1):
            table.addWidget(
                Text(f"Called {name}", muted=True), 0, place, Qt.AlignmentFlag.AlignCenter
            )
            table.addWidget(Text(name.capitalize(), muted=True), place, 0)
        for name, (positive, called) in _CELLS.items():
            self.cells[name].setMinimumWidth(self.fontMetrics().horizontalAdvance("TN 000,000,000"))
            table.addWidget(self.cells[name], 2 - positive, 2 - called)
        return table

    def _numbers(self, names: dict[str, str], across: int) -> QGridLayout:
        table = grid(10, 2)
        for place, (field, name) in enumerate(names.items()):
            line, left = place // across, 3 * (place % across)
            self.values[field].setAlignment(_RIGHT)
            self.values[field].setAccessibleDescription(name)
            table.addWidget(Text(name), line, left)
            table.addWidget(self.values[field], line, left + 1)
            if field in self.intervals:
                table.addWidget(self.intervals[field], line, left + 2)
        if across > 1:
            table.setColumnMinimumWidth(2, 6)
        else:
            # Fixed widths keep the columns still during a drag.
            table.setColumnMinimumWidth(1, self.fontMetrics().horizontalAdvance("0.00000"))
            table.setColumnMinimumWidth(2, self.fontMetrics().horizontalAdvance("0.00000–0.00000"))
        return table

    def _methods(self, chosen: Chosen, point: OperatingPoint) -> str:
        settings = self._workspace.document.settings
        estimates = [getattr(point, field) for field in ESTIMATES]
        methods = dict.fromkeys(
            one.interval.method.name
            for one in estimates
            if isinstance(one, Estimate) and isinstance(one.interval, Interval)
        )
        whose = "Sample" if settings.stakes.prevalence is None else "Stated"
        return (
            f"{words.percent(settings.uncertainty.level)} intervals: {'; '.join(methods) or '…'}. "
            f"{whose} prevalence {words.rate(point.prevalence)}."
            + ("" if chosen.cases.tally.whole else " The cells are sums of weights.")
        )

    def _resampled(self, chosen: Chosen) -> tuple[str, str]:
        found = ready(honest, self._workspace.results, chosen, self._workspace.document.settings)
        if not isinstance(found, OutOfBag):
            return f"Out of bag: {words.not_estimable(found) if found else '…'}", ""
        sensitivity, specificity = (
            words.rate(rate) if isinstance(rate, float) else words.not_estimable(rate)
            for rate in (found.sensitivity, found.specificity)
        )
        return (
            f"Out of bag: sensitivity {sensitivity}, specificity {specificity}.",
            f"Threshold interval {words.interval(found.threshold)} ({found.method.name}).",
        )

    def _list(self, positive: bool, called: bool) -> None:
        if chosen := self._workspace.operating_point:
            show_rows(
                self._workspace,
                self,
                lambda results: outcome_sheet(results, chosen, positive, called),
            )


def _why(value: object) -> str:
    if isinstance(value, NotEstimable):
        return f"Not estimable: {value.reason}."
    return value.method.name if isinstance(value, Interval) else ""
