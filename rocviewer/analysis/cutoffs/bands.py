"""The table of likelihood ratios for bands of one curve's score."""

import math
from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import both_classes, counted
from rocviewer.analysis.sheets.declaration import (
    Record,
    Reported,
    TableKind,
    every_curve,
    with_interval,
)
from rocviewer.analysis.sheets.per_curve import estimate_cells, sheet_with_methods
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, empty_sheet, interval_column
from rocviewer.analysis.written import number_text
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import Estimate, NotEstimable
from rocviewer.stats.core.rates import prevalence_in_use
from rocviewer.stats.cutoffs.score_bands import ScoreBand, score_bands, usual_limits

_KEY = "lr-bands"


@cached("Counting the bands")
def _bands(
    results: Results, series: Series, limits: tuple[float, ...], level: float
) -> list[ScoreBand] | NotEstimable:
    cases = counted(results, series)
    if isinstance(cases, NotEstimable):
        return cases
    return score_bands(cases.sample, cases.tally, limits or usual_limits(cases.tally), level)


def _with_probabilities(
    results: Results, document: Document, curve: Curve
) -> tuple[float, list[tuple[ScoreBand, float | None]]] | NotEstimable:
    """The probability of a positive before the test, and the bands with that after it."""
    assert curve.series and curve.band_limits is not None
    bands = _bands(results, curve.series, curve.band_limits, document.settings.uncertainty.level)
    if isinstance(bands, NotEstimable):
        return bands
    tally = both_classes(results, curve.series).tally
    before = prevalence_in_use(tally, document.settings.stakes.prevalence)

    def after(ratio: Estimate | NotEstimable) -> float | None:
        if isinstance(ratio, NotEstimable):
            return None
        odds = ratio.value * before / (1 - before)
        return 1.0 if math.isinf(odds) else odds / (1 + odds)

    return before, [(band, after(band.likelihood_ratio)) for band in bands]


def _band_text(band: ScoreBand, lower: bool) -> str:
    low, high = (
        None if limit is None else number_text(limit).replace("-", "−")
        for limit in (band.low, band.high)
    )
    if low and high:
        return f"> {low} to {high}" if lower else f"{low} to < {high}"
    if low:
        return f"{'>' if lower else '≥'} {low}"
    return f"{'≤' if lower else '<'} {high}" if high else "all"


def _sheet(results: Results, document: Document, curve: Curve) -> Sheet:
    found = _with_probabilities(results, document, curve)
    if isinstance(found, NotEstimable):
        return empty_sheet(f"No likelihood ratios, as {found.reason}.")
    (before, bands), lower = found, bool(curve.series and curve.series.lower)
    columns = [
        SheetColumn("band", "Score"),
        SheetColumn("positives", "Pos.", words.count, help="Positive cases"),
        SheetColumn("negatives", "Neg.", words.count, help="Negative cases"),
        SheetColumn("likelihood_ratio", "LR", words.number, help="The likelihood ratio"),
        interval_column("likelihood_ratio", document.settings.uncertainty.level),
        SheetColumn("probability", "Probability", words.rate, help="Of a positive, after the test"),
    ]
    rows: list[list[Cell]] = [
        [
            *(_band_text(band, lower), band.positives, band.negatives),
            *(*estimate_cells(band.likelihood_ratio), after),
        ]
        for band, after in bands
    ]
    whose = "the sample's" if document.settings.stakes.prevalence is None else "a stated"
    note = f"Probabilities are at {whose} prevalence of {words.rate(before)}."
    return sheet_with_methods(columns, rows, note)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    found = _with_probabilities(results, document, curve)
    if isinstance(found, NotEstimable):
        return {"lr_bands": found}
    return {
        "lr_bands": [
            {
                **{key: getattr(band, key) for key in ("low", "high", "positives", "negatives")},
                **with_interval("likelihood_ratio", band.likelihood_ratio),
                "probability": after,
            }
            for band, after in found[1]
        ]
    }


def _sentences(reported: Reported) -> Iterator[str]:
    methods = [*dict.fromkeys(method.cited for method, *_ in reported.intervals(_KEY))]
    yield (
        "The likelihood ratio of a band of scores was its share of the positives over its share "
        f"of the negatives{words.with_intervals(words.listed(methods, 'or'))}."
    )


LR_BANDS = TableKind(
    _KEY,
    "Bands",
    _sheet,
    lambda document, _: ("lr_bands", "prevalence", "level"),
    lambda _, curve: curve.series and curve.band_limits is not None,
    subjects=every_curve,
    caption="Likelihood ratios for bands of the score",
    record=_record,
    sentences=_sentences,
)
