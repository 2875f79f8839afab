"""The dialogs of the Analyse menu, and that of a curve's notes."""

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from rocviewer.analysis.written import units_of
from rocviewer.document import edits
from rocviewer.document.curve import Notes
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.dialogs.options import ask_options, number_field
from rocviewer.gui.widgets import Choice
from rocviewer.stats.resampling.kept_points import PartialRange

_AXES = {"fpr": "1 − specificity (FPR)", "tpr": "Sensitivity (TPR)", None: "No partial AUC"}


def ask_intervals(workspace: Workspace, parent: QWidget) -> None:
    names = "level", "ci", "proportions", "replicates"
    ask_options(workspace, parent, "Intervals", names, "change the intervals")


def ask_partial(workspace: Workspace, parent: QWidget) -> None:
    span = workspace.document.settings.partial or PartialRange("fpr", 0.0, 0.1)
    axis = Choice("Range of", _AXES)
    axis.show_value(span.axis)
    low, high = (
        number_field("From", span.low, rate=True),
        number_field("Up to", span.high, rate=True),
    )

    def apply() -> None:
        chosen = PartialRange(axis.value, low.number(), high.number()) if axis.value else None
        workspace.configure("set the partial AUC", partial=chosen)

    intro = "The area under part of the curve. You can also drag the limits on the plot."
    fields = [("&Range of", axis), ("&From", low), ("&Up to", high)]
    FormDialog(parent, "Partial AUC", fields, apply, intro).open()


def ask_fixed_rates(workspace: Workspace, parent: QWidget) -> None:
    intro = (
        "Each curve's other rate there, with its interval and its cut-off. Type one value or "
        "several, as 0.9, 0.95 or 99.9%. Leave a field empty for none."
    )
    usual = {} if workspace.document.settings.at_sensitivity else {"at_specificity": (0.9,)}
    title, names = (
        "Sensitivity at a specificity, or the reverse",
        ("at_specificity", "at_sensitivity"),
    )
    ask_options(workspace, parent, title, names, "set the fixed rates", intro, usual)


def ask_stakes(workspace: Workspace, parent: QWidget) -> None:
    curve = workspace.selected
    by_utility = curve and curve.cutoff and curve.cutoff.rule == "utility"
    title = "Prevalence and utilities" if by_utility else "Prevalence and costs"
    names = "prevalence", *(["utility"] if by_utility else ["cost_fp", "cost_fn"])
    intro = (
        "The prevalence where the test will be used, as 0.05 or 5%, governs predictive values, "
        "accuracy, precision, net benefit and expected cost."
    )
    ask_options(workspace, parent, title, names, "change the stakes", intro, placeholder="sample's")


def ask_notes(workspace: Workspace, parent: QWidget) -> None:
    curve, keys = workspace.selected, [one.key for one in workspace.chosen]
    if curve is None:
        return
    score = QPlainTextEdit(tabChangesFocus=True)
    score.setMaximumHeight(90)
    score.setPlainText(curve.notes.score)
    model, data = QLineEdit(curve.notes.model_version), QLineEdit(curve.notes.data_version)

    units = QLineEdit(curve.notes.units, placeholderText=units_of(curve) or "As ng/mL")

    def apply() -> None:
        notes = Notes(
            score.toPlainText().strip(), *(one.text().strip() for one in (model, data, units))
        )
        workspace.edit("change the notes", edits.change(workspace.document, keys, notes=notes))

    fields = [
        ("What the &score is", score),
        ("&Model version", model),
        ("&Data version", data),
        ("&Units of the score", units),
    ]
    whose = curve.full_name if len(keys) == 1 else f"{len(keys)} curves"
    FormDialog(parent, "Notes", fields, apply, f"The report records these for {whose}.").open()
