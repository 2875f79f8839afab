"""The table behind the Monitoring view."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cutoffs.operating import chosen_on
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.monitoring.periods import (
    is_monitored,
    period_in_use,
    periods_of,
    rates_at_cutoff,
)
from rocviewer.analysis.sheets.declaration import (
    Record,
    Reported,
    TableKind,
    every_curve,
    with_interval,
)
from rocviewer.analysis.sheets.per_curve import estimate_cells, sheet_with_methods
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, interval_column, sheet_of_rows
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import Interval, NotEstimable


def _sheet(results: Results, document: Document, curve: Curve) -> Sheet:
    settings, level, series = document.settings, document.settings.uncertainty.level, curve.series
    assert series
    periods = periods_of(results, series, settings.period, level)
    columns = [SheetColumn("period", "Period"), SheetColumn("auc", "AUC", words.area)]
    if isinstance(periods, NotEstimable):
        note = f"Choose a longer period: {periods.reason}."
        return replace(sheet_of_rows(columns, [["Too many", periods]], note), withheld=True)
    columns.append(interval_column("auc", level))
    rows: list[list[Cell]] = [
        [one.span.name, one.inference, None]
        if isinstance(one.inference, NotEstimable)
        else [one.span.name, one.inference.auc, one.inference.interval]
        for one in periods
    ]
    note = f"{document.labels()[curve.key]}."
    chosen = chosen_on(results, curve, settings.stakes)
    if chosen and chosen.shown_threshold is not None:
        for key, name in (("sensitivity", "Sensitivity"), ("false_positive_rate", "FPR")):
            columns += [
                SheetColumn(key, name, words.rate),
                interval_column(key, level, files_only=True),
            ]
        for row, at in zip(rows, rates_at_cutoff(results, chosen, settings), strict=True):
            row += [*estimate_cells(at.sensitivity), *estimate_cells(at.false_positive_rate)]
        note += f" Rates at score {chosen.statement}."
    columns += [
        SheetColumn("prevalence", "Prevalence", words.rate),
        SheetColumn(
            "missing_truth", "No label", words.rate, help="The share of rows with a missing truth"
        ),
        SheetColumn("positives", "Pos.", words.count),
        SheetColumn("negatives", "Neg.", words.count),
        *(
            SheetColumn(
                f"{name.lower()}_q{number}", f"{name}: {quartile}", words.number, files_only=True
            )
            for name in ("Positives", "Negatives")
            for number, quartile in enumerate(("lower quartile", "median", "upper quartile"), 1)
        ),
    ]
    for row, one in zip(rows, periods, strict=True):
        scores = [*one.quartiles.positives.tolist(), *one.quartiles.negatives.tolist()]
        row += [one.prevalence, one.missing_truth, one.cases.positives, one.cases.negatives]
        row += [None if math.isnan(score) else score for score in scores]
    keys = [one.span.start for one in periods]
    return sheet_with_methods(columns, rows, note, keys)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    settings = document.settings
    assert curve.series
    periods = periods_of(results, curve.series, settings.period, settings.uncertainty.level)
    if isinstance(periods, NotEstimable):
        return {"periods": periods}
    records: list[Record] = [
        {
            "start": one.span.start_text,
            "auc": one.inference.auc if isinstance(one.inference, AucInference) else one.inference,
            "auc_ci": one.inference.interval if isinstance(one.inference, AucInference) else None,
            "positives": one.cases.positives,
            "negatives": one.cases.negatives,
            "prevalence": one.prevalence,
            "missing_truth": one.missing_truth,
            "positive_quartiles": one.quartiles.positives.tolist(),
            "negative_quartiles": one.quartiles.negatives.tolist(),
            **dict.fromkeys(("sensitivity", "false_positive_rate")),
        }
        for one in periods
    ]
    rates = rates_at_cutoff(results, chosen_on(results, curve, settings.stakes), settings)
    for record, at in zip(records, rates, strict=False):
        record |= with_interval("sensitivity", at.sensitivity)
        record |= with_interval("false_positive_rate", at.false_positive_rate)
    return {"periods": records}


def _sentences(reported: Reported) -> Iterator[str]:
    results, document = reported.results, reported.document
    curves = [curve for curve in document.graphed if is_monitored(curve)]
    periods = dict.fromkeys(
        period_in_use(results, curve.series.dataset, document.settings.period) or "batch"
        for curve in curves
        if curve.series
    )
    # The figure also draws the intervals that the printed table has no room for.
    methods = words.by_method(
        (cell.method.cited, "the AUC" if column.key == "auc_ci" else "the rates")
        for curve in curves
        for column, cells in _sheet(results, document, curve).by_column()
        for cell in cells
        if isinstance(cell, Interval)
    )
    if all(_sheet(results, document, curve).withheld for curve in curves):
        return
    ending = words.with_intervals(methods)
    yield f"Performance was also followed by {words.listed([*periods])}{ending}."


PERIODS = TableKind(
    "periods",
    "Periods",
    _sheet,
    lambda document, _: (*cutoff_options(document), "period", "level", "proportions"),
    lambda _, curve: is_monitored(curve),
    subjects=every_curve,
    view="monitoring",
    caption="Performance by period",
    record=_record,
    sentences=_sentences,
)
