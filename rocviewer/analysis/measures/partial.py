"""The partial AUC."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import asdict

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.measures.areas import outline_of
from rocviewer.analysis.measures.averages import mean_over_members
from rocviewer.analysis.measures.intervals import estimate_options, estimated
from rocviewer.analysis.measures.measure import (
    Comparable,
    Measure,
    Quantity,
    Statistic,
    measured,
    nested,
    quantity_record,
    quantity_sheet,
)
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.per_curve import estimate_cells
from rocviewer.analysis.sheets.sheet import Cell, Sheet
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Average, Series, Source
from rocviewer.stats.auc.partial import (
    linearise_partial,
    partial_area,
    partial_area_of_points,
    partial_auc,
    standardise,
)
from rocviewer.stats.core.citing import cite
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.references import MCCLISH
from rocviewer.stats.resampling.kept_points import PartialRange

_OPTIONS = "partial_fpr", "partial_tpr"


@cached("Computing the partial AUC")
def partial_area_of(results: Results, source: Source, span: PartialRange) -> float | NotEstimable:
    if source.series:
        return measured(results, source.series, lambda _, tally: partial_area(tally, span))
    if isinstance(source, Average) and source.kind != "micro":
        return mean_over_members(results, source, partial(partial_area, span=span))
    line = outline_of(results, source)
    if isinstance(line, NotEstimable):
        return line
    return partial_area_of_points(line.fp / line.negatives, line.tp / line.positives, span)


def _span(settings: Settings) -> PartialRange:
    assert settings.partial
    return settings.partial


def _raw(results: Results, source: Source, settings: Settings) -> float | NotEstimable:
    return partial_area_of(results, source, _span(settings))


def _standardised(results: Results, source: Source, settings: Settings) -> Cell:
    raw = _raw(results, source, settings)
    return None if isinstance(raw, NotEstimable) else standardise(raw, _span(settings))


def _interval(field: str, results: Results, series: Series, settings: Settings) -> Cell:
    found = estimated(results, series, settings, partial_auc, _span(settings))
    return None if isinstance(found, NotEstimable) else estimate_cells(getattr(found, field))[1]


_QUANTITIES = (
    Quantity("raw", "Partial AUC", _raw, partial(_interval, "raw"), _raw),
    Quantity(
        "standardised",
        "Standardised",
        _standardised,
        partial(_interval, "standardised"),
        _standardised,
        words.area,
    ),
)


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    span = _span(document.settings)
    note = (
        f"Over {span.axis.upper()} {span.low:.10g} to {span.high:.10g}. "
        "Standardised after McClish: 0.5 is chance and 1 is perfect."
    )
    return quantity_sheet(results, document, _QUANTITIES, note)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    values = quantity_record(results, document, curve, _QUANTITIES)
    return nested("partial_auc", values, **asdict(_span(document.settings)))


def _sentences(reported: Reported) -> Iterator[str]:
    span = _span(reported.document.settings)
    rates = "false-positive rates" if span.axis == "fpr" else "sensitivities"
    yield (
        f"The partial AUC was taken over {rates} from {span.low:.10g} to {span.high:.10g} and "
        f"standardised by McClish's formula{cite(MCCLISH)}{reported.with_intervals('partial')}."
    )


def _statistic(settings: Settings) -> Statistic | None:
    if (span := settings.partial) is None:
        return None
    name = f"partial AUC ({span.axis.upper()} {span.low:.10g}–{span.high:.10g})"
    return Statistic(name, partial_area, (span,), span, linearisation=linearise_partial)


PARTIAL_AUC = Measure(
    TableKind(
        "partial",
        "Partial AUC",
        _sheet,
        lambda document, _: (*_OPTIONS, *estimate_options(document.settings), "one_vs_one"),
        lambda document, _: document.settings.partial,
        record=_record,
        sentences=_sentences,
    ),
    Comparable("partial", "partial AUC", "pAUC", _statistic, _OPTIONS, "a range"),
)
