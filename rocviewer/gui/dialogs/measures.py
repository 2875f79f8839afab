"""The dialogs for more measures, for a margin, and for bands of a score."""

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from rocviewer.analysis import words
from rocviewer.analysis.comparing.comparisons import procedure_of
from rocviewer.analysis.written import number_text
from rocviewer.document import edits
from rocviewer.document.band_limits import read_band_limits
from rocviewer.document.extra_measure import PARAMETERS, ExtraKind, ExtraMeasure, read_measure
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.dialogs.options import ask_options
from rocviewer.gui.widgets import Choice, row

_MEASURES: dict[ExtraKind, tuple[str, str]] = {
    "eer": ("&Equal error rate", "Equal error rate"),
    "ef": ("Enrichment &factor in the top", "Enrichment factor"),
    "bedroc": ("&BEDROC, with α", "BEDROC"),
    "logauc": ("log&AUC", "logAUC"),
    "binormal": ("AUC of a bi&normal fit", "Binormal AUC"),
}
"""The label of each one's box, and its name."""


def ask_measures(workspace: Workspace, parent: QWidget) -> None:
    settings = workspace.document.settings
    boxes, numbers = {kind: QCheckBox(label) for kind, (label, _) in _MEASURES.items()}, {}
    for kind, box in boxes.items():
        known = [*settings.measures, *filter(None, [settings.legend_measure])]
        own = [one for one in dict.fromkeys(known) if one.kind == kind]
        box.setChecked(bool(own))
        if kind in PARAMETERS:
            limits, usual = PARAMETERS[kind]
            spelt = words.percent if limits.percent else "{:.10g}".format
            values = [one.parameter or usual for one in own] or [usual]
            field = numbers[kind] = QLineEdit("; ".join(map(spelt, values)))
            field.setAccessibleName(_MEASURES[kind][1])
            field.setFixedWidth(field.fontMetrics().horizontalAdvance("0" * 16))
            field.textEdited.connect(lambda _, box=box: box.setChecked(True))
    legend = Choice("In the legend", {None: "AUC"} | {k: v[1] for k, v in _MEASURES.items()})
    legend.show_value(settings.legend_measure and settings.legend_measure.kind)
    legend.picked.connect(lambda kind: boxes[kind].setChecked(True) if kind else None)

    def of_kind(kind: ExtraKind) -> list[ExtraMeasure]:
        if kind not in numbers:
            return [ExtraMeasure(kind)]
        texts = numbers[kind].text().replace(" %", "%").replace(", ", " ").replace(";", " ").split()
        try:
            return [read_measure(f"{kind}={text.replace(',', '.')}") for text in texts or [""]]
        except ValueError:
            raise ValueError(f"{_MEASURES[kind][1]} takes {PARAMETERS[kind][0].wanted}.") from None

    def apply() -> None:
        chosen = [one for kind, box in boxes.items() if box.isChecked() for one in of_kind(kind)]
        shown = next((one for one in chosen if one.kind == legend.value), None)
        measures = tuple(dict.fromkeys(chosen))
        workspace.configure("choose the measures", measures=measures, legend_measure=shown)

    rows = [
        ("", row(box, *([numbers[k]] if k in numbers else []), None)) for k, box in boxes.items()
    ]
    intro = "Each gets an interval, in a table of its own. For several depths, type 1%; 5%."
    FormDialog(parent, "More measures", [*rows, ("In the &legend", legend)], apply, intro).open()


def ask_margin(workspace: Workspace, parent: QWidget) -> None:
    measure = procedure_of(workspace.document.settings).statistic.name
    intro = (
        f"The greatest loss of {measure} that would not matter, settled before the data were seen. "
        "The first curve of each pair is tested against the second. Leave it empty for no test."
    )
    ask_options(workspace, parent, "Not worse by a margin", ["margin"], "set the margin", intro)


def ask_bands(workspace: Workspace, parent: QWidget) -> None:
    curves = [curve for curve in workspace.chosen if curve.series]
    now = curves[0].band_limits
    kinds = {
        "auto": "Each grade, or quartiles of a long scale",
        "given": "Between the limits below",
        None: "No bands",
    }
    kind = Choice("Bands", kinds)
    kind.show_value("given" if now else "auto")
    limits = QLineEdit("; ".join(map(number_text, now or ())))
    limits.setPlaceholderText("as 10; 25; 100")
    limits.textEdited.connect(lambda: kind.show_value("given"))

    def apply() -> None:
        text = limits.text() if kind.value == "given" else kind.value
        try:
            chosen = None if text is None else read_band_limits(text)
        except ValueError as error:
            raise ValueError(f"Limits: {error}.") from None
        changed = edits.change(workspace.document, [one.key for one in curves], band_limits=chosen)
        workspace.edit("set the bands", changed)

    whose = curves[0].full_name if len(curves) == 1 else f"{len(curves)} curves"
    intro = f"How far a result in each band of scores shifts the odds of a positive, for {whose}."
    fields = [("&Bands", kind), ("&Limits", limits)]
    FormDialog(parent, "Likelihood ratios of bands", fields, apply, intro).open()
