"""The Model table of a panel, and what a report says of it."""

import math
from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import model_of, panel_fit
from rocviewer.analysis.measures.directions import has_picked_markers
from rocviewer.analysis.panel_model import FittedPanel
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind, every_curve
from rocviewer.analysis.sheets.per_curve import sheet_with_methods
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, empty_sheet, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.panel import Panel, PanelModel, Term
from rocviewer.stats.core.distributions import critical_value, two_sided_p
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.studies.panel import BEST_MARKER_TEST, REPEATS, Gain
from rocviewer.stats.studies.regression import (
    CASES_A_COEFFICIENT,
    MAXIMUM_LIKELIHOOD,
    RIDGE,
    ROBUST_WALD,
    WALD,
)

_UNUSED = {
    "baseline": "baseline",
    "constant": "left out: constant",
    "collinear": "left out: follows from those above",
}
_WHY_RIDGE = {
    "few cases": f"the smaller class has under {CASES_A_COEFFICIENT} cases a coefficient",
    "separation": "the markers separate some or all cases perfectly",
}
_PICKED = NotEstimable("a screen of the same cases picked its markers")
_LARGEST_EXPONENT = 700
_MOST_TERMS_IN_A_NOTE = 12


def is_panel(document: Document, curve: Curve) -> bool:
    return curve.series is not None and curve.series.panel is not None


def formula_text(panel: Panel, model: PanelModel, spelt_out: bool = True) -> str:
    def term(one: Term) -> str:
        name = panel.term_name(one) if one.level is None else f"[{panel.term_name(one)}]"
        return f" {'−' if one.coefficient < 0 else '+'} {abs(one.coefficient):.6g} × {name}"

    text = f"{model.intercept:.6g}".replace("-", "−")
    terms = "".join(term(one) for one in model.terms if not one.unused)
    text += terms if spelt_out else " + each coefficient × its term"
    return f"Score = {text}" if model.ridge else f"Risk = 1 / (1 + exp(−x)), where x = {text}"


def _gain(curve: Curve, fitted: FittedPanel) -> Gain | NotEstimable:
    return _PICKED if has_picked_markers(curve) else fitted.fit.gain


def gain_text(results: Results, curve: Curve) -> str:
    """Whether the panel beats its best marker. Nothing for a frozen one, which Compare tests."""
    if not ((series := curve.series) and series.panel and series.is_cross_validated):
        return ""
    if not isinstance(fitted := panel_fit(results, series), FittedPanel):
        return ""
    if isinstance(gain := _gain(curve, fitted), NotEstimable):
        return f"Whether the panel beats its best marker cannot be tested: {gain.reason}."
    best = _best_marker(series.panel, fitted, gain)
    figures = (
        f"cross-validated AUC {words.area(gain.panel_auc)} against {words.area(gain.best_auc)}; "
        f"the other markers add with {words.p_statement(gain.p)}"
    )
    if gain.shown:
        return f"The panel beats its best marker, {best} ({figures})."
    return f"These data do not show that the panel beats its best marker, {best} ({figures})."


def _best_marker(panel: Panel, fitted: FittedPanel, gain: Gain) -> str:
    term = fitted.free_terms[gain.best]
    return panel.inputs[term.input].name if term.level is None else panel.term_name(term)


def _method(model: PanelModel) -> Method:
    return RIDGE if model.ridge else MAXIMUM_LIKELIHOOD


def _term_cells(model: PanelModel, term: Term, level: float) -> list[Cell]:
    """The coefficient, its error, the odds ratio, its interval and p."""
    if term.unused:
        return [None] * 5
    if term.error is None:
        return [term.coefficient, *[None] * 4]
    reach = critical_value(level) * term.error
    ratio, low, high = (
        math.exp(power) if power < _LARGEST_EXPONENT else math.inf
        for power in (term.coefficient, term.coefficient - reach, term.coefficient + reach)
    )
    interval = Interval(low, high, ROBUST_WALD if model.robust else WALD)
    p = two_sided_p(term.coefficient / term.error) if term.error else None
    return [term.coefficient, term.error, ratio, interval, p]


def _sheet(results: Results, document: Document, curve: Curve) -> Sheet:
    series, level = curve.series, document.settings.uncertainty.level
    assert series and series.panel
    if isinstance(model := model_of(results, series), NotEstimable):
        return empty_sheet(f"There is no model, as {model.reason}.")
    panel, ridge = series.panel, bool(model.ridge)
    columns = [
        SheetColumn("term", "Term"),
        SheetColumn("coefficient", "Coefficient", lambda value: words.number(value, 4)),
        SheetColumn("se", "Standard error", words.number, files_only=True),
        SheetColumn(
            "odds_ratio",
            "Odds ratio",
            words.number,
            help="For a rise of 1 in the term, with the others held fixed",
            files_only=ridge,
        ),
        interval_column("odds_ratio", level, files_only=ridge),
        SheetColumn("p", "p", words.p_value, files_only=ridge),
        SheetColumn("remark", "Remark", files_only=not any(one.unused for one in model.terms)),
    ]
    rows: list[list[Cell]] = [
        *(
            [
                panel.term_name(term),
                *_term_cells(model, term, level),
                _UNUSED.get(term.unused or ""),
            ]
            for term in model.terms
        ),
        ["Intercept", model.intercept, model.intercept_error, *[None] * 4],
    ]
    formula = formula_text(panel, model, spelt_out=len(model.terms) <= _MOST_TERMS_IN_A_NOTE)
    notes = gain_text(results, curve), f"{formula}.", _ridge_text(model)
    return sheet_with_methods(columns, rows, " ".join(filter(None, notes)))


def _ridge_text(model: PanelModel) -> str:
    if model.ridge is None:
        return ""
    return (
        f"Ridge regression was used, as {_WHY_RIDGE[model.ridge]}. Its score is not a risk, and "
        "it gives no odds ratios."
    )


def _record(results: Results, document: Document, curve: Curve) -> Record:
    series, level = curve.series, document.settings.uncertainty.level
    assert series and series.panel
    if isinstance(model := model_of(results, series), NotEstimable):
        return {"model": model}
    panel, keys = series.panel, ("coefficient", "se", "odds_ratio", "odds_ratio_ci", "p")
    terms = [term for term in model.terms if term.unused != "baseline"]
    record: Record = {
        "method": _method(model),
        "intercept": model.intercept,
        "coefficients": [term.coefficient for term in terms],
        "apparent_auc": model.apparent_auc,
        "terms": [
            {"name": panel.term_name(term), "left_out": term.unused}
            | dict(zip(keys, _term_cells(model, term, level), strict=True))
            for term in terms
        ],
        "formula": formula_text(panel, model),
        "positives": model.positives,
        "negatives": model.negatives,
        "fitted_on": panel.frozen and panel.frozen.fitted_on,
    }
    if series.is_cross_validated and isinstance(fitted := panel_fit(results, series), FittedPanel):
        gain = _gain(curve, fitted)
        record |= {"repeats": REPEATS, "folds": fitted.fit.folds, "best_marker": gain}
        record["variance_factor"] = fitted.fit.widening
        if isinstance(gain, Gain):
            record["best_marker"] = {
                "name": _best_marker(panel, fitted, gain),
                "auc": gain.best_auc,
                **{key: getattr(gain, key) for key in ("statistic", "df", "df2", "p")},
                "beaten": gain.shown,
                "verdict": gain_text(results, curve),
            }
    return {"model": record}


def _sentences(reported: Reported) -> Iterator[str]:
    tested = False
    for curve in reported.document.graphed:
        name, series = reported.labels[curve.key], curve.series
        if (
            series is None
            or series.panel is None
            or isinstance(model := model_of(reported.results, series), NotEstimable)
        ):
            continue
        inputs = [
            f"“{one.name}” (as its natural log)" if one.log else f"“{one.name}”"
            for one in series.panel.inputs
        ]
        yield (
            f"{name} combined {words.listed(inputs)} by {_method(model).cited}, on the "
            "rows that had them all."
        )
        if frozen := series.panel.frozen:
            yield f"It was fitted on {frozen.fitted_on}, and applied unchanged to other cases."
        elif isinstance(fitted := panel_fit(reported.results, series), FittedPanel):
            tested |= isinstance(_gain(curve, fitted), Gain)
            yield (
                f"Its curve was that of each case's mean out-of-fold log odds over {REPEATS} "
                f"repeats of stratified {fitted.fit.folds}-fold cross-validation; the apparent "
                f"AUC was {words.area(model.apparent_auc)}."
            )
    if methods := reported.methods("model"):
        yield f"CIs of odds ratios used {methods}."
    if tested:
        yield f"A panel was compared with its best marker by {BEST_MARKER_TEST.cited}."


MODEL = TableKind(
    "model",
    "Model",
    _sheet,
    lambda document, _: ("level",),
    is_panel,
    subjects=every_curve,
    caption="The model of the panel",
    record=_record,
    sentences=_sentences,
)
