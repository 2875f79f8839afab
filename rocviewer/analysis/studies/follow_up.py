"""Curves at horizons: their table of events, and the AUC against time."""

from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import CENSORED_EARLY, cases_in, cases_of
from rocviewer.analysis.horizon import competing_events
from rocviewer.analysis.measures.auc import inference_of
from rocviewer.analysis.scope import scope, take
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.per_curve import curve_sheet, of_series
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.inference import AucInference, auc_inference
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import tally
from rocviewer.stats.studies.censoring import CENSORING_WEIGHTS
from rocviewer.tables.dataset import NEGATIVE, POSITIVE
from rocviewer.tables.values.horizons import horizon_text, time_text

_TIMES_DRAWN = 24
# An AUC on fewer cases than this says nothing, and its interval would fill the plot.
_FEWEST_DRAWN = 5


class EventCounts(Struct, frozen=True):
    events: int
    event_free: int
    """Still followed after the horizon."""
    competing: int
    censored: int


def is_followed(curve: Curve) -> bool:
    return curve.series is not None and curve.series.horizon is not None


@cached("Counting the events")
def event_counts(results: Results, series: Series) -> EventCounts:
    cases, counts = cases_of(results, series), series.dataset.counts
    rivals, competing = competing_events(series, cases.rows), 0
    if rivals is not None:
        competing = int(rivals.sum() if counts is None else take(counts, cases.rows) @ rivals)
    censored = cases.left_out.get(CENSORED_EARLY, 0)
    return EventCounts(cases.positives, cases.negatives - competing, competing, censored)


@cached("Following the AUC over time", slow=True)
def aucs_over_time(results: Results, series: Series, level: float) -> dict[float, AucInference]:
    """At times spread over those of the events. The series' own horizon does not matter."""
    follow_up, rows = series.dataset.follow_up, scope(results, series)
    assert follow_up
    times, truth = take(follow_up.times, rows), take(series.truth, rows)
    events = np.sort(times[(truth == POSITIVE) & ~np.isnan(times)])
    everyone = np.sort(times[(truth >= NEGATIVE) & ~np.isnan(times)])
    if not len(events):
        return {}
    few = _FEWEST_DRAWN if series.dataset.counts is None else 1
    first, last = events[:few][-1], min(events[-1], everyone[-few - 1 :][0])
    horizons = np.unique(np.linspace(first, last, _TIMES_DRAWN)).tolist() if first <= last else []
    found = {}
    for done, horizon in enumerate(horizons):
        step = results.during(done / len(horizons), (done + 1) / len(horizons))
        step.progress(0.0)
        sample = cases_in(step, replace(series, horizon=horizon), rows).sample
        if isinstance(sample, Sample):
            found[horizon] = auc_inference(sample, tally(sample), level)
    return found


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    curves = [curve for curve in document.graphed if is_followed(curve)]
    followed = [curve.series.dataset.follow_up for curve in curves if curve.series]
    rivals = any(one and one.competing is not None for one in followed)

    def area(series: Series) -> list[Cell]:
        found = inference_of(results, series, document.settings)
        return [found.auc, found.interval] if isinstance(found, AucInference) else [found]

    def counts(series: Series) -> list[Cell]:
        found = event_counts(results, series)
        return [found.events, found.event_free, found.competing, found.censored]

    sizes = [
        SheetColumn("events", "Events", words.count, help="By the horizon"),
        SheetColumn("event_free", "Event-free", words.count, help="Still followed after it"),
        SheetColumn("competing", "Competing", words.count, files_only=not rivals),
        SheetColumn("censored", "Censored", words.count, help="Lost by then, and left out"),
    ]
    areas = [
        SheetColumn("auc", "AUC", words.area),
        interval_column("auc", document.settings.uncertainty.level),
    ]
    horizon = SheetColumn("horizon", "Horizon", time_text, files_only=True)
    groups = [
        ([horizon], of_series(lambda series: [series.horizon])),
        (areas, of_series(area)),
        (sizes, of_series(counts)),
    ]
    note = "The censored are left out, and the others are weighted to stand in for them."
    return curve_sheet(document, curves, groups, note)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    series = curve.series
    assert series and series.dataset.follow_up
    counts = asdict(event_counts(results, series))
    own = {"column": series.dataset.follow_up.column, "method": CENSORING_WEIGHTS}
    return {"horizon": series.horizon, "follow_up": own | counts}


def _sentences(reported: Reported) -> Iterator[str]:
    followed = [
        (series.dataset.follow_up, series.horizon)
        for _, series in reported.series
        if series.dataset.follow_up and series.horizon is not None
    ]
    times = dict.fromkeys(horizon_text(one.column, horizon) for one, horizon in followed)
    rivals = " or had had a competing event" * any(one.competing is not None for one, _ in followed)
    yield (
        f"At {words.listed([*times])}, a case was positive if it had had the event, and negative "
        f"if it was still followed without it{rivals}. Cases censored by then were left out, and "
        f"the others were {CENSORING_WEIGHTS.cited}; variances took these weights as known."
    )


FOLLOW_UP = TableKind(
    "follow-up",
    "Follow-up",
    _sheet,
    lambda document, _: ("level",),
    lambda _, curve: is_followed(curve),
    caption="Events and censoring by each horizon",
    record=_record,
    sentences=_sentences,
)
