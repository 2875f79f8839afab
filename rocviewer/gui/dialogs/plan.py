"""Analyse ▸ Plan a study. The answer follows each key that is typed."""

from PySide6.QtWidgets import QApplication, QFormLayout, QSizePolicy, QWidget

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.comparing.comparisons import candidates
from rocviewer.analysis.planning.pilot import UNSETTLED, Pilot, pilot_of
from rocviewer.analysis.planning.plans import (
    StudyPlan,
    plan_against_chance,
    plan_for_precision,
    plan_from_pilot,
)
from rocviewer.document.options.planning import PLANNING, USUAL
from rocviewer.figures.model.marks import Figure
from rocviewer.figures.study_size import size_figure
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.options import allowed
from rocviewer.gui.plot.canvas import Canvas
from rocviewer.gui.widgets import (
    DIALOG_MARGINS,
    Callout,
    Choice,
    Dialog,
    NumberField,
    Text,
    button,
    called,
    column,
    holding,
    row,
)
from rocviewer.option import by_name

_OPTIONS = by_name(PLANNING)
_AIMS = {
    "auc": "Show that an AUC is above chance",
    "difference": "Show that two AUCs differ",
    "sensitivity": "Estimate a sensitivity",
    "specificity": "Estimate a specificity",
}
_OF_A_TEST, _OF_AN_INTERVAL = ("power", "ratio", "level"), ("half_width", "prevalence", "level")
_SUGGESTED = {"auc": "0.75", "sensitivity": "90%", "specificity": "90%"} | {
    name: words.percent(USUAL[name]) for name in ("power", "half_width", "level")
}


class PlanDialog(Dialog):
    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent, "Plan a study")
        self._workspace, self._quotation = workspace, ""
        self._curves = {curve.key: curve for curve in candidates(workspace.document)}
        labels = workspace.document.labels()
        self.aim, self._form = Choice("The aim", _AIMS), QFormLayout(horizontalSpacing=12)
        self.first, self.second = (
            Choice(name, {key: labels[key] for key in self._curves})
            for name in ("The pilot's first curve", "The pilot's second curve")
        )
        self.second.setCurrentIndex(min(len(self._curves) - 1, 1))
        # A form of their own leaves the curves' names more room than the numbers have.
        self._pilots = QFormLayout(horizontalSpacing=12)
        self._pilots.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._pilots.addRow(self.aim)
        for label, choice in (("P&ilot curve", self.first), ("A&gainst", self.second)):
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._pilots.addRow(label, choice)
        self.fields: dict[str, NumberField] = {}
        for name, option in _OPTIONS.items():
            title = option.label.replace("&", "")
            field = self.fields[name] = NumberField(title, rate=name != "ratio", letters=12)
            field.setText(_SUGGESTED.get(name, ""))
            field.textEdited.connect(self._ask_again)
            self._form.addRow(option.label, field)
        self.fields["prevalence"].setPlaceholderText("not known")
        self.headline, self.sentence = Text(scale=1.3, wrap=True), Text(wrap=True)
        self.reference, self.problem = Text(wrap=True, muted=True), Callout()
        self.canvas = called("What each size of study gives", Canvas())
        self.copy = button("&Copy the sentence", self._copy, "With its reference, for a protocol")
        inputs = holding(column(self._pilots, self._form, None))
        inputs.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 42))
        said = self.headline, self.problem, self.canvas, self.sentence, self.reference
        body = row(inputs, column(*said, grow=self.canvas), spacing=18)
        buttons = row(None, self.copy, button("Close", self.reject))
        self.setLayout(column(body, buttons, spacing=10, margins=DIALOG_MARGINS))
        self.resize(860, 500)
        for choice in (self.aim, self.first, self.second):
            choice.picked.connect(self._ask_again)
        workspace.changed.connect(self._refresh)
        self._refresh()

    def _ask_again(self) -> None:
        self._workspace.refresh()

    def _refresh(self) -> None:
        aim = self.aim.value
        names = aim, *(_OF_A_TEST if aim in ("auc", "difference") else _OF_AN_INTERVAL)
        for name, field in self.fields.items():
            self._form.setRowVisible(field, name in names)
        for choice in (self.first, self.second):
            self._pilots.setRowVisible(choice, aim == "difference" and len(self._curves) > 1)
        try:
            plan, problem = self._plan(aim, names), ""
        except ValueError as error:
            plan, problem = None, str(error)
        references = " ".join(plan.method.references) if plan else ""
        self.problem.say(problem)
        self.headline.say(plan.headline if plan else "" if problem else "…")
        self.sentence.say(plan.sentence if plan else "")
        self.reference.say(references)
        self._quotation = f"{plan.sentence}\n{references}" if plan else ""
        self.copy.setEnabled(plan is not None)
        self.canvas.show_figure(size_figure(plan) if plan else Figure.blank(), self._quotation)

    def _plan(self, aim: str, names: tuple[str, ...]) -> StudyPlan | None:
        """None while the pilot is being measured."""
        self.fields["ratio"].setPlaceholderText("1")
        given = {
            name: allowed(_OPTIONS[name], field, field.number())
            for name in names
            if (field := self.fields[name]).text().strip() or name in _SUGGESTED
        }
        if aim == "difference":
            pilot = self._pilot()
            return plan_from_pilot(pilot, given) if pilot else None
        return plan_against_chance(given) if aim == "auc" else plan_for_precision(aim, given)

    def _pilot(self) -> Pilot | None:
        if len(self._curves) < 2:
            raise ValueError("This needs a pilot: graph two curves with cases, and come back.")
        curves = self._curves[self.first.value], self._curves[self.second.value]
        pilot = ready(pilot_of, self._workspace.results, self._workspace.document, *curves)
        if isinstance(pilot, Pilot):
            usual = abs(pilot.difference), pilot.negatives / pilot.positives
            for name, value in zip(("difference", "ratio"), usual, strict=True):
                self.fields[name].setPlaceholderText(f"pilot's {value:.3g}")
        elif pilot is not None:
            remedy = " Say which under the Compare table." * (pilot is UNSETTLED)
            raise ValueError(f"These curves are no pilot: {pilot.reason}.{remedy}")
        return pilot

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._quotation)
        self._workspace.said.emit("The sentence is on the clipboard.")
