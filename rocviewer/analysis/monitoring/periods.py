"""A series by day, week, month, quarter, year or batch."""

from typing import get_args

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import MISSING_TRUTH, Cases, Counted, cases_of, counted
from rocviewer.analysis.cutoffs.operating import Chosen, Rates, rates_at
from rocviewer.analysis.measures.auc import formula_inference
from rocviewer.analysis.scope import times
from rocviewer.document.curve import Curve
from rocviewer.document.settings import Period, Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.class_scores import Quantiles, quantiles
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.proportion import ProportionMethod
from rocviewer.stats.core.single_class import single_class_quantiles
from rocviewer.tables.dataset import Dataset

QUARTILES = (0.25, 0.5, 0.75)
MOST_PERIODS = 5000
# Unless the user says, the period is the shortest that gives few enough, large enough parts.
_READABLE_PERIODS, _USEFUL_ROWS = 60, 100
_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_THURSDAY = 3


class Span(Struct, frozen=True):
    start: int
    stop: int
    """Days from 1970, or batch codes."""
    name: str
    start_text: str


class PeriodResult(Struct, frozen=True):
    span: Span
    series: Series
    cases: Cases
    inference: AucInference | NotEstimable
    prevalence: float | None
    missing_truth: float
    """The share of the period's rows that have no label."""
    quartiles: Quantiles
    """NaN for a class with no cases."""


def is_monitored(curve: Curve) -> bool:
    series = curve.series
    return bool(series and series.dataset.time_column and not series.period and not curve.is_fold)


@cached("Splitting the rows")
def period_in_use(results: Results, data: Dataset, period: Period | None) -> Period | None:
    """None for batches."""
    if data.days is None or period:
        return None if data.days is None else period
    days, most = times(results, data), min(_READABLE_PERIODS, len(data.truth) // _USEFUL_ROWS)
    fitting = (one for one in get_args(Period) if len(_starts(days, one)) <= max(most, 12))
    return next(fitting, "year")


@cached("Computing the periods")
def periods_of(
    results: Results, series: Series, period: Period | None, level: float
) -> list[PeriodResult] | NotEstimable:
    """The periods that have rows, in order."""
    spans = _spans(results, series.dataset, period_in_use(results, series.dataset, period))
    if len(spans) > MOST_PERIODS:
        return NotEstimable(f"there are {len(spans):,} periods, and the limit is {MOST_PERIODS:,}")

    def one(results: Results, span: Span) -> PeriodResult | None:
        part = replace(series, period=(span.start, span.stop))
        cases = cases_of(results, part)
        rows = cases.positives + cases.negatives + cases.excluded
        if not rows:
            return None
        inference = formula_inference(results, part, level, "default")
        unlabelled = cases.left_out.get(MISSING_TRUTH, 0) / rows
        both = counted(results, part)
        share, scores = None, Quantiles(*np.full((2, len(QUARTILES)), np.nan))
        if isinstance(both, Counted):
            tally = both.tally
            share = tally.positives / (tally.positives + tally.negatives)
            scores = quantiles(tally, QUARTILES)
        elif cases.single_class:
            share = float(cases.positives > 0)
            scores = single_class_quantiles(cases.single_class, QUARTILES)
        return PeriodResult(span, part, cases, inference, share, unlabelled, scores)

    return [found for found in results.each(one, spans) if found]


def rates_at_cutoff(results: Results, chosen: Chosen | None, settings: Settings) -> list[Rates]:
    """For each of `periods_of`, or for none where there is no threshold."""
    if chosen is None or (threshold := chosen.shown_threshold) is None:
        return []
    how = settings.uncertainty.level, settings.proportions
    return rates_by_period(results, chosen.series, settings.period, threshold, *how)


@cached("Computing the periods")
def rates_by_period(
    results: Results,
    series: Series,
    period: Period | None,
    threshold: float,
    level: float,
    proportions: ProportionMethod,
) -> list[Rates]:
    """At one threshold, for each of `periods_of`."""
    periods = periods_of(results, series, period, level)
    assert isinstance(periods, list)
    return [rates_at(results, one.series, threshold, level, proportions) for one in periods]


def find_period(periods: list[PeriodResult], moment: int | None) -> PeriodResult | None:
    return next(
        (one for one in periods if moment is not None and one.span.start <= moment < one.span.stop),
        None,
    )


def baseline_of(periods: list[PeriodResult], moment: int | None) -> PeriodResult | None:
    """The period with that day or batch, else the first that has a curve."""
    drawable = [one for one in periods if isinstance(one.inference, AucInference)]
    return find_period(drawable, moment) or next(iter(drawable), None)


def _starts(days: NDArray[np.int64], period: Period) -> NDArray[np.int64]:
    """Weeks start on Monday."""
    if period in _MONTHS:
        months = days.astype("datetime64[D]").astype("datetime64[M]").view(np.int64)
        days = _first_day(months - months % _MONTHS[period])
    return np.unique(days - (days + _THURSDAY) % 7 if period == "week" else days)


def _first_day(months: NDArray[np.int64]) -> NDArray[np.int64]:
    return months.astype("datetime64[M]").astype("datetime64[D]").view(np.int64)


def _spans(results: Results, data: Dataset, period: Period | None) -> list[Span]:
    values = times(results, data)
    if period is None:
        assert data.batches
        names = data.batches.names
        return [Span(code, code + 1, names[code], names[code]) for code in values.tolist()]
    starts = _starts(values, period)
    dates = starts.astype("datetime64[D]")
    if period in _MONTHS:
        stops = _first_day(dates.astype("datetime64[M]").view(np.int64) + _MONTHS[period])
    else:
        stops = starts + (7 if period == "week" else 1)
    return [
        Span(start, stop, _name(date, period), date)
        for start, stop, date in zip(
            starts.tolist(), stops.tolist(), dates.astype(str).tolist(), strict=True
        )
    ]


def _name(date: str, period: Period) -> str:
    year, month, _ = date.rsplit("-", 2)
    return {
        "day": date,
        "week": f"Week of {date}",
        "month": f"{year}-{month}",
        "quarter": f"{year} Q{(int(month) + 2) // 3}",
        "year": year,
    }[period]
