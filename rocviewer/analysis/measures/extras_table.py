"""The table of the measures that the user has asked for beside the AUC."""

from collections.abc import Iterator
from functools import partial

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.measures.extras import (
    EXTRAS,
    binormal_of,
    brief_of,
    extra_interval,
    extra_value,
    name_of,
)
from rocviewer.analysis.measures.measure import Measure
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.per_curve import ColumnGroup, curve_sheet
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.extra_measure import ExtraMeasure
from rocviewer.stats.measures.binormal import Binormal

_KEY = "measures"


def _asked(document: Document) -> list[ExtraMeasure]:
    return list(dict.fromkeys(document.settings.measures))


def _value(results: Results, measure: ExtraMeasure, curve: Curve) -> list[Cell]:
    return [extra_value(results, curve.source, measure)]


def _interval(results: Results, measure: ExtraMeasure, level: float, curve: Curve) -> list[Cell]:
    if curve.series and isinstance(extra_value(results, curve.source, measure), float):
        return [extra_interval(results, curve.series, measure, level)]
    return [None]


def _parameters(results: Results, curve: Curve) -> list[Cell]:
    fit = binormal_of(results, curve.series) if curve.series else None
    return [fit.a, fit.b] if isinstance(fit, Binormal) else [None, None]


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    level, measures = document.settings.uncertainty.level, _asked(document)
    groups: list[ColumnGroup] = []
    for measure in measures:
        extra, name = EXTRAS[measure.kind], name_of(measure)
        meaning = f"The {name}, {extra.method.phrase}" if extra.value else ""
        value = SheetColumn(measure.key, brief_of(measure), extra.show, help=meaning)
        limits = interval_column(measure.key, level, under=len(measures) > 2)
        groups += [
            ([value], partial(_value, results, measure)),
            ([limits], partial(_interval, results, measure, level)),
        ]
        if measure.kind == "binormal":
            a = SheetColumn("a", "a", words.number, help="The intercept on normal-deviate axes")
            b = SheetColumn("b", "b", words.number, help="The slope there", under=limits.under)
            groups.append(([a, b], partial(_parameters, results)))
    return curve_sheet(document, document.graphed, groups)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    def one(measure: ExtraMeasure) -> Record:
        record = {
            "name": measure.key,
            "value": _value(results, measure, curve)[0],
            "value_ci": _interval(results, measure, document.settings.uncertainty.level, curve)[0],
        }
        if measure.kind == "binormal":
            record |= dict(zip("ab", _parameters(results, curve), strict=True))
        return record

    return {_KEY: [one(measure) for measure in document.settings.measures]}


def _sentences(reported: Reported) -> Iterator[str]:
    for measure in _asked(reported.document):
        extra = EXTRAS[measure.kind]
        if extra.value is None:
            yield f"Binormal curves and the CIs of their areas came from {extra.method.cited}."
            continue
        methods = words.by_method(
            (method.cited, name)
            for method, column, name in reported.intervals(_KEY)
            if column.key == f"{measure.key}_ci"
        )
        yield f"The {name_of(measure)} was {extra.method.cited}{words.with_intervals(methods)}."


EXTRA_MEASURES = Measure(
    TableKind(
        _KEY,
        "Measures",
        _sheet,
        lambda document, _: ("measure", "level"),
        lambda document, _: document.settings.measures,
        caption="Further measures of each curve",
        record=_record,
        sentences=_sentences,
    )
)
