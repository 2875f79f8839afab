"""The average precision."""

from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.measures.intervals import estimate_options, estimated
from rocviewer.analysis.measures.measure import (
    Comparable,
    Measure,
    Quantity,
    Statistic,
    measured,
    quantity_record,
    quantity_sheet,
)
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.sheet import Cell, Sheet
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.precision_recall import (
    average_precision,
    average_precision_interval,
    linearise_precision,
)
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.resampling.kept_points import Resolution


@cached("Computing the average precision")
def average_precision_of(
    results: Results, series: Series, prevalence: float | None
) -> float | NotEstimable:
    return measured(results, series, lambda _, tally: average_precision(tally, prevalence))


def precision_interval_of(
    results: Results, series: Series, settings: Settings
) -> Interval | NotEstimable:
    share = settings.stakes.prevalence
    return estimated(results, series, settings, average_precision_interval, share)


def _value(results: Results, series: Series, settings: Settings) -> Cell:
    return average_precision_of(results, series, settings.stakes.prevalence)


def _quantities(settings: Settings) -> list[Quantity]:
    interval = precision_interval_of if settings.precision_interval else None
    return [Quantity("average_precision", "Average precision", _value, interval)]


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    share = document.settings.stakes.prevalence
    note = "A sum of steps, never of trapezoids"
    note += "." if share is None else f", at a prevalence of {words.percent(share)}."
    return quantity_sheet(results, document, _quantities(document.settings), note)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    values = quantity_record(results, document, curve, _quantities(document.settings))
    return values or {"average_precision": None}


def _sentences(reported: Reported) -> Iterator[str]:
    yield (
        "Precision-recall curves were summarised by average precision, without interpolation"
        f"{reported.with_intervals('precision')}."
    )


def precision_interval_options(settings: Settings) -> tuple[str, ...]:
    return ("precision_ci", *estimate_options(settings)) if settings.precision_interval else ()


def _statistic(settings: Settings) -> Statistic:
    share = settings.stakes.prevalence
    return Statistic(
        "average precision",
        average_precision,
        (share,),
        Resolution.EVERY_POSITIVE,
        linearisation=linearise_precision,
        follows_prevalence=share is None,
    )


AVERAGE_PRECISION = Measure(
    TableKind(
        "precision",
        "Precision",
        _sheet,
        lambda document, _: ("prevalence", *precision_interval_options(document.settings)),
        view="precision-recall",
        caption="Average precision",
        record=_record,
        sentences=_sentences,
    ),
    Comparable("average-precision", "average precision", "AP", _statistic, ("prevalence",)),
)
