"""The sensitivity at fixed specificities, and the reverse, each with its cut-off."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, ready
from rocviewer.analysis.cases import Counted, counted
from rocviewer.analysis.measures.intervals import estimate_options, estimated
from rocviewer.analysis.measures.measure import Comparable, Measure, Statistic
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind, with_interval
from rocviewer.analysis.sheets.per_curve import estimate_cells, sheet_with_methods
from rocviewer.analysis.sheets.sheet import WAITING, Cell, Sheet, SheetColumn, interval_column
from rocviewer.analysis.written import point_statement, short_threshold, units_of
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.band import FixedRate, rate_at
from rocviewer.stats.auc.delong import independent_cases
from rocviewer.stats.core.estimate import Estimate, NotEstimable
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.thresholds import threshold_at
from rocviewer.stats.cutoffs.rules import target_sensitivity, target_specificity

_Rate = Literal["specificity", "sensitivity"]

_CUTOFF_COLUMNS = (
    SheetColumn("cutoff", "Cut-off", help="The best that reaches the fixed rate"),
    SheetColumn("threshold", "Threshold", repr, files_only=True),
    SheetColumn("cutoff_sensitivity", "Sensitivity there", words.rate),
    SheetColumn("cutoff_specificity", "Specificity there", words.rate, under=True),
)


def fixed_rates(settings: Settings, rate: _Rate) -> list[FixedRate]:
    values = settings.at_specificity if rate == "specificity" else settings.at_sensitivity
    return [FixedRate(rate, value) for value in dict.fromkeys(values)]


def rate_at_fixed(
    results: Results, series: Series, settings: Settings, fixed: FixedRate
) -> Estimate | NotEstimable:
    return estimated(results, series, settings, rate_at, fixed)


def values_text(fixed: list[FixedRate]) -> str:
    return words.listed([f"{one.value:.10g}" for one in fixed])


def _cutoff(results: Results, curve: Curve, series: Series, fixed: FixedRate) -> list[Cell]:
    cases = counted(results, series)
    if not isinstance(cases, Counted):
        return [None] * len(_CUTOFF_COLUMNS)
    rule = target_specificity if fixed.rate == "specificity" else target_sensitivity
    tally, point = cases.tally, int(rule(cases.tally, fixed.value)[0])
    return [
        point_statement(series, short_threshold(tally, point), point, units_of(curve)),
        threshold_at(tally, point),
        float(tally.tp[point]) / tally.positives,
        (tally.negatives - float(tally.fp[point])) / tally.negatives,
    ]


def _sheet(rate: _Rate, results: Results, document: Document, _: Curve) -> Sheet:
    settings, labels = document.settings, document.labels()
    targets, keys = fixed_rates(settings, rate), []
    rows: list[list[Cell]] = []
    waiting: list[Cell] = [WAITING] * len(_CUTOFF_COLUMNS)
    for fixed in targets:
        for curve in document.graphed:
            if series := curve.series:
                found = ready(rate_at_fixed, results, series, settings, fixed)
                cells = estimate_cells(found) if found else [WAITING] * 2
                cutoff = ready(_cutoff, results, curve, series, fixed)
                rows.append([labels[curve.key], fixed.value, *cells, *(cutoff or waiting)])
                keys.append(curve.key)
    other = targets[0].other
    columns = [
        SheetColumn("curve", "Curve"),
        SheetColumn(rate, f"At {rate}", "{:.10g}".format),
        SheetColumn(other, other.capitalize(), words.rate),
        interval_column(other, settings.uncertainty.level, under=True),
        *_CUTOFF_COLUMNS,
    ]
    note = f"The {other} is read from the curve, which runs straight across tied scores."
    return sheet_with_methods(columns, rows, note, keys)


def _record(rate: _Rate, results: Results, document: Document, curve: Curve) -> Record:
    if (series := curve.series) is None:
        return {}
    keys = [column.key for column in _CUTOFF_COLUMNS[1:]]
    records = [
        {rate: fixed.value}
        | with_interval(fixed.other, rate_at_fixed(results, series, document.settings, fixed))
        | dict(zip(keys, _cutoff(results, curve, series, fixed)[1:], strict=True))
        for fixed in fixed_rates(document.settings, rate)
    ]
    return {f"at_{rate}": records[0], f"at_{rate.removesuffix('y')}ies": records}


def _sentences(rate: _Rate, reported: Reported) -> Iterator[str]:
    targets = fixed_rates(reported.document.settings, rate)
    yield (
        f"{targets[0].other.capitalize()} was read from each curve at a {rate} of "
        f"{values_text(targets)}{reported.with_intervals(f'at-{rate}')}."
    )


def _read(tally: Tally, fixed: FixedRate) -> float:
    return fixed.read(tally)


def _too_few(sample: Sample, tally: Tally, fixed: FixedRate) -> NotEstimable | None:
    return fixed.too_few(independent_cases(sample, tally))


def _statistic(rate: _Rate, settings: Settings) -> Statistic | None:
    """Curves are compared at the first of the fixed rates."""
    for fixed in fixed_rates(settings, rate):
        name = f"{fixed.other} at {rate} {fixed.value:.10g}"
        return Statistic(name, _read, (fixed,), fixed.stretch, _too_few, stepped=True)
    return None


def _measure(rate: _Rate, other: _Rate) -> Measure:
    option = f"at_{rate}"
    return Measure(
        TableKind(
            f"at-{rate}",
            f"At {rate}",
            partial(_sheet, rate),
            lambda document, _: (option, *estimate_options(document.settings)),
            lambda document, _: fixed_rates(document.settings, rate),
            caption=f"{other.capitalize()} at a fixed {rate}",
            record=partial(_record, rate),
            sentences=partial(_sentences, rate),
        ),
        Comparable(
            other, other, f"{other[:4]}.", partial(_statistic, rate), (option,), f"a {rate}"
        ),
    )


AT_SPECIFICITY = _measure("specificity", "sensitivity")
AT_SENSITIVITY = _measure("sensitivity", "specificity")
