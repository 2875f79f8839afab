"""Analyse ▸ Combine: a new curve from several markers."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from rocviewer.analysis.cache import Results
from rocviewer.analysis.studies.combining import (
    add_panel,
    can_combine,
    fitted,
    frozen_cutoff,
    questions_of,
    tested_on,
    with_markers_beside,
)
from rocviewer.analysis.studies.panel_offer import PanelOffer, panel_offer
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.columns import OtherColumn, subset_of
from rocviewer.document.settings import Stakes
from rocviewer.document.sources.kinds import Series
from rocviewer.document.sources.panel import Panel, PanelInput
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.widgets import Choice, Text, TickDelegate, as_list, called, is_ticked, tick, tip
from rocviewer.stats.studies.panel import FEWEST_IN_A_CLASS
from rocviewer.tables.conditions import Condition

NewPanel = tuple[Series, Cutoff | None, bool]
"""With its cut-off, and whether it is graphed. One that is not trained the next, which is."""

_ROWS_IN_SIGHT = 9


def ask_combine(workspace: Workspace, parent: QWidget) -> None:
    """The selected curves say which markers are ticked at first, and which rows are used."""
    keys = {curve.key for curve in workspace.chosen}
    curves = [one for one in workspace.document.curves if one.key in keys and can_combine(one)]
    chosen = [
        one.series for one in curves if one.series and one.source.data is curves[0].source.data
    ]
    inputs = [
        one
        for series in chosen
        for one in (series.panel.inputs if series.panel else [PanelInput(series.score_name)])
    ]
    questions = [one for one in questions_of(curves) if one.dataset is chosen[0].dataset]
    workspace.compute(
        "Reading the columns",
        lambda results: panel_offer(results, questions[0]),
        lambda offer: CombineDialog(workspace, parent, questions, offer, inputs).open(),
        owner=workspace,
    )


def add_when_fitted(
    workspace: Workspace, undo: str, work: Callable[[Results], Sequence[NewPanel]]
) -> None:
    """`work` runs off the GUI thread, and raises `InputError` where there is no panel to add."""

    @workspace.complaining()
    def done(panels: Sequence[NewPanel]) -> None:
        document, key = workspace.history.document, 0
        if all(series.dataset in document.datasets for series, *_ in panels):
            for panel in panels:
                document, key = add_panel(document, *panel)
            for (training, _, graphed), (test, *_) in pairwise(panels):
                if not graphed:
                    document = with_markers_beside(document, training, test)
            workspace.edit(undo, document)
            workspace.select(key)

    workspace.compute("Fitting the panel", work, done)


class CombineDialog(FormDialog):
    def __init__(
        self,
        workspace: Workspace,
        parent: QWidget,
        questions: Sequence[Series],
        offer: PanelOffer,
        ticked: Collection[PanelInput],
    ) -> None:
        self._workspace, self._questions, self._offer = workspace, questions, offer
        names, logs = {one.name for one in ticked}, {one.name for one in ticked if one.log}
        self._listed = sorted(offer.candidates, key=lambda one: one.input.name not in names)
        self.columns, self.count = self._table(names, logs), Text(wrap=True)
        cohorts = {
            (column, value): f"{column.name} = {value}, and test on the other rows"
            for column in offer.cohorts
            for value in (column.categories.names if column.categories else ())
        }
        self.cohort = Choice("Fit on", {None: "All rows, with cross-validation", **cohorts})
        self.cohort.setMaximumWidth(380)
        fields: list[tuple[str, QWidget]] = [("", self.columns), ("", self.count)]
        fields += [("&Fit on", self.cohort)] if cohorts else []
        intro = "Logistic regression makes one new curve of the ticked columns. " + offer.problem
        super().__init__(parent, "Combine markers", fields, self._combine, intro.strip())
        self.columns.itemChanged.connect(self._recount)
        self._recount()

    def _table(self, names: Collection[str], logs: Collection[str]) -> QTableWidget:
        table = called("Markers and covariates", QTableWidget(len(self._listed), 2))
        as_list(table)
        table.setItemDelegate(TickDelegate(table))
        table.setHorizontalHeaderLabels(["Marker or covariate", "Take its log"])
        table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.setShowGrid(False)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        for place, one in enumerate(self._listed):
            name = one.input.name
            table.setItem(place, 0, _box(name, name in names if one.usable else None))
            log = _box(one.hint, name in logs if one.has_log else None)
            log.setData(Qt.ItemDataRole.AccessibleTextRole, f"Log of {name} {one.hint}")
            table.setItem(place, 1, log)
        rows = min(len(self._listed), _ROWS_IN_SIGHT) * table.verticalHeader().defaultSectionSize()
        table.setFixedHeight(table.horizontalHeader().sizeHint().height() + rows + 4)
        table.setMinimumWidth(460)
        table.setCurrentCell(0, 0)
        return table

    def _inputs(self) -> tuple[PanelInput, ...]:
        item = self.columns.item
        return tuple(
            replace(one.input, log=is_ticked(item(place, 1)))
            for place, one in enumerate(self._listed)
            if is_ticked(item(place, 0))
        )

    def _recount(self) -> None:
        positives, negatives = self._offer.complete([one.name for one in self._inputs()])
        self.count.setText(
            f"{positives + negatives:,} of {sum(self._offer.complete([])):,} rows have every "
            f"ticked column: {positives:,} positive, {negatives:,} negative."
        )
        self.error.hide()

    def _combine(self) -> None:
        inputs, cohort, questions = self._inputs(), self.cohort.value, self._questions
        if len(inputs) < 2:
            raise ValueError("Tick at least two columns.")
        fewest = min(self._offer.complete([one.name for one in inputs]))
        if fewest < FEWEST_IN_A_CLASS and questions[0].dataset.counts is None:
            raise ValueError(f"A panel needs {FEWEST_IN_A_CLASS} cases of each class.")
        panels = [replace(question, score=Panel(inputs)) for question in questions]
        work = partial(_cross_validated, panels)
        if cohort:
            column, value = cohort
            work = partial(_tested, panels, column, value, self._workspace.document.settings.stakes)
        add_when_fitted(self._workspace, "combine markers", work)


def _tested(
    panels: Sequence[Series], column: OtherColumn, value: str, stakes: Stakes, results: Results
) -> list[NewPanel]:
    """The training curve waits in Don't Graph. Its Youden cut-off is frozen with the model."""
    inside = subset_of(column, [Condition(column.name, "=", value)])
    outside = subset_of(column, [Condition(column.name, "!=", value)])
    youden = Cutoff("youden")
    found: list[NewPanel] = []
    for series in panels:
        training, rest = series.within(inside), series.within(outside)
        test = tested_on(results, training, rest)
        found += [
            (training, youden, False),
            (test, frozen_cutoff(results, training, youden, stakes), True),
        ]
    return found


def _cross_validated(panels: Sequence[Series], results: Results) -> list[NewPanel]:
    for series in panels:
        fitted(results, series)
    return [(series, None, True) for series in panels]


def _box(text: str, ticked: bool | None) -> QTableWidgetItem:
    """None gives text with no box."""
    item = QTableWidgetItem(text)
    item.setToolTip(tip(text))
    if ticked is None:
        item.setFlags(Qt.ItemFlag.NoItemFlags)
    else:
        flags = Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsSelectable
        item.setFlags(flags | Qt.ItemFlag.ItemIsEnabled)
        item.setCheckState(tick(ticked))
    return item
