"""The AUC with its interval and its test against chance: the Summary table."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import cases_of, class_names, panel_fit, truth_column
from rocviewer.analysis.measures.areas import area_of, is_below_chance
from rocviewer.analysis.measures.calibration import calibration_of
from rocviewer.analysis.measures.measure import (
    RESAMPLING,
    Comparable,
    Measure,
    Statistic,
    bootstrapped,
    measured,
    placements_of,
)
from rocviewer.analysis.measures.notices import notice_lines, notices_by_curve
from rocviewer.analysis.measures.precision import average_precision_of
from rocviewer.analysis.measures.shape import Area, auc_or_reason
from rocviewer.analysis.panel_model import FittedPanel
from rocviewer.analysis.probabilities import is_probability
from rocviewer.analysis.reader_means import mean_of_readers
from rocviewer.analysis.rows_text import chosen_rows
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.per_curve import ColumnGroup, curve_sheet, of_series
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.edits import change
from rocviewer.document.settings import Settings, Uncertainty
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.inference import AucInference, IntervalMethod, auc_inference
from rocviewer.stats.calibration.fit import Calibration
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.sample import Sample, needs_rows
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.resampling.kept_points import Resolution
from rocviewer.stats.studies.panel import panel_inference

_APPARENT = SheetColumn(
    "apparent_auc",
    "Apparent",
    words.area,
    help="A panel's AUC on the cases that fitted it",
    spare=True,
)
_NOTICE = SheetColumn(
    "notices", "Notice", help="Select the curve to read it", mark="!", short_title="!"
)


def inference_of(
    results: Results, series: Series, settings: Settings
) -> AucInference | NotEstimable:
    if settings.interval == "bootstrap" and not series.is_cross_validated:
        return _bootstrap_inference(results, series, settings.uncertainty)
    return formula_inference(results, series, settings.uncertainty.level, settings.interval)


def curve_inference(
    results: Results, curve: Curve, settings: Settings
) -> AucInference | NotEstimable | None:
    """None for a curve of a kind that has no interval."""
    if curve.average and curve.average.kind == "readers":
        mean = mean_of_readers(results, curve.average, settings)
        if isinstance(mean, NotEstimable):
            return mean
        method = mean.interval.method
        return AucInference(mean.value, mean.standard_error, mean.interval, mean.p, method)
    return inference_of(results, curve.series, settings) if curve.series else None


@cached("Computing the interval")
def formula_inference(
    results: Results, series: Series, level: float, method: IntervalMethod
) -> AucInference | NotEstimable:
    def infer(sample: Sample, tally: Tally) -> AucInference:
        placed = placements_of(results, series) if needs_rows(sample) else None
        if series.is_cross_validated and isinstance(
            found := panel_fit(results, series), FittedPanel
        ):
            return panel_inference(sample, tally, found.fit, level, method == "wald", placed)
        return auc_inference(sample, tally, level, method, placed=placed)

    return measured(results, series, infer)


@cached("Bootstrapping the AUC", slow=True)
def _bootstrap_inference(
    results: Results, series: Series, how: Uncertainty
) -> AucInference | NotEstimable:
    return bootstrapped(results, series, how, partial(auc_inference, method="bootstrap"))


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    settings, graphed = document.settings, {curve.key for curve in document.graphed}
    if settings.listing.ungraphed:
        document = change(document, {curve.key for curve in document.curves}, graphed=True)
    curves = document.graphed

    def area(curve: Curve) -> list[Cell]:
        found = area_of(results, curve.source)
        return [found.auc if isinstance(found, Area) else found]

    def grade(curve: Curve) -> list[Cell]:
        found = area_of(results, curve.source)
        return [found.grade] if isinstance(found, Area) else []

    def interval(curve: Curve) -> list[Cell]:
        found = curve_inference(results, curve, settings)
        if not isinstance(found, AucInference):
            return []
        method = found.interval.method.name if isinstance(found.interval, Interval) else None
        return [found.interval, method, found.standard_error]

    def chance(curve: Curve) -> list[Cell]:
        found = curve_inference(results, curve, settings)
        return [found.p_chance] if isinstance(found, AucInference) else []

    def sizes(series: Series) -> list[Cell]:
        cases = cases_of(results, series)
        classes = class_names(series)[0], words.direction(series.lower)
        return [cases.positives, cases.negatives, cases.excluded, *classes]

    def apparent(series: Series) -> list[Cell]:
        found = panel_fit(results, series) if series.is_cross_validated else None
        return [found.model.apparent_auc] if isinstance(found, FittedPanel) else []

    def spread(curve: Curve) -> list[Cell]:
        found = area_of(results, curve.source)
        return [found.spread] if isinstance(found, Area) else []

    def remarks(curve: Curve) -> list[Cell]:
        texts = (notice.text for notice in notices.get(curve.key, ()))
        return [truth_column(curve.source), " ".join(texts) or None]

    notices = ready(notices_by_curve, results, curves) or {}
    noticed = any(notices.values())
    counted = [ready(cases_of, results, curve.series) for curve in curves if curve.series]
    losses = any(cases and cases.excluded for cases in counted)
    folded = any(curve.family and curve.family.kind == "folds" for curve in curves)
    groups: list[ColumnGroup] = [
        ([SheetColumn("auc", "AUC", words.area)], area),
        (
            [
                interval_column("auc", settings.uncertainty.level),
                SheetColumn("auc_ci_method", "Interval method", files_only=True),
                SheetColumn("auc_se", "Standard error", words.rate, files_only=True),
            ],
            interval,
        ),
        *(
            [([SheetColumn("fold_sd_auc", "SD", words.rate, help="Spread over folds")], spread)]
            if folded
            else []
        ),
        *[([_APPARENT], of_series(apparent))]
        * any(curve.series.is_cross_validated for curve in curves if curve.series),
        *(_beside_auc(results, settings) if settings.listing.precision_and_brier else []),
        ([SheetColumn("grade", "Grade", spare=True)], grade),
        (
            [SheetColumn("p_chance", "p", words.p_value, help="Two-sided, against an AUC of 0.5")],
            chance,
        ),
        (
            [
                SheetColumn("positives", "Pos.", words.count, help="Positive cases"),
                SheetColumn("negatives", "Neg.", words.count, help="Negative cases"),
                SheetColumn("excluded", "Left out", words.count, files_only=not losses),
                SheetColumn("positive", "Positive class", files_only=True),
                SheetColumn("direction", "Positive scores are", files_only=True),
            ],
            of_series(sizes),
        ),
        (
            [
                SheetColumn("truth", "Truth column", files_only=True),
                replace(_NOTICE, files_only=not noticed),
            ],
            remarks,
        ),
    ]
    if len(curves) > len(graphed):
        groups.append(
            ([SheetColumn("graphed", "Graphed")], lambda c: ["yes" if c.key in graphed else "no"])
        )
    note = "p tests the AUC against chance."
    note += " AP is the average precision." * settings.listing.precision_and_brier
    return curve_sheet(document, curves, groups, note)


def _beside_auc(results: Results, settings: Settings) -> list[ColumnGroup]:
    def precision(series: Series) -> list[Cell]:
        return [average_precision_of(results, series, settings.stakes.prevalence)]

    def brier(curve: Curve) -> list[Cell]:
        found = curve.series and is_probability(curve) and calibration_of(results, curve.series)
        return [found.brier] if isinstance(found, Calibration) else []

    risks = "The Brier score, where the scores are probabilities"
    return [
        (
            [SheetColumn("average_precision", "AP", words.rate, help="Average precision")],
            of_series(precision),
        ),
        ([SheetColumn("brier", "Brier", words.rate, help=risks)], brier),
    ]


def interval_options(settings: Settings) -> tuple[str, ...]:
    return "ci", *(RESAMPLING if settings.interval == "bootstrap" else ["level"])


def _record(results: Results, document: Document, curve: Curve) -> Record:
    area, series = area_of(results, curve.source), curve.series
    record: Record = {
        "auc": auc_or_reason(area),
        "grade": area.grade if isinstance(area, Area) else None,
        **dict.fromkeys(("positive", "direction", "positives", "negatives", "excluded")),
        "truth": truth_column(curve.source),
        **dict.fromkeys(("auc_se", "auc_ci", "p_chance")),
    }
    if isinstance(found := curve_inference(results, curve, document.settings), AucInference):
        record |= {
            "auc_se": found.standard_error,
            "auc_ci": found.interval,
            "p_chance": found.p_chance,
            "p_chance_method": found.chance_method,
        }
    if series is None:
        return record
    cases = cases_of(results, series)
    record |= {
        "score": series.score_name,
        "truth": series.truth_column,
        "rows": chosen_rows(results, series),
        "direction_chosen_on_data": curve.directed_by_data,
        **dict(zip(("positive", "negative"), class_names(series), strict=True)),
        "direction": words.direction(series.lower),
        "positives": cases.positives,
        "negatives": cases.negatives,
        "excluded": cases.excluded,
        "excluded_by_reason": cases.left_out,
        "clusters": cases.clusters,
    }
    return record


def _sentences(reported: Reported) -> Iterator[str]:
    settings, intervals = reported.document.settings, reported.methods("summary")
    chance = words.by_method(
        (found.chance_method.cited, reported.labels[curve.key])
        for curve in reported.document.graphed
        if isinstance(found := curve_inference(reported.results, curve, settings), AucInference)
    )
    if intervals == chance and chance:
        yield f"The CI of the AUC and its two-sided test against 0.5 used {chance}."
    else:
        yield from [f"The CI of the AUC used {intervals}."] if intervals else []
        yield from [f"The two-sided test of the AUC against 0.5 used {chance}."] if chance else []


def _remarks(results: Results, document: Document) -> Iterator[str]:
    labels = document.labels()
    plain = [one for one in document.graphed if not (one.series and one.series.panel)]
    if low := [labels[one.key] for one in plain if is_below_chance(results, one)]:
        yield f"The AUC is below 0.5 for {words.named(low)}: check which way the score points."
    on_reading = {text for data in document.datasets for text in data.notices}
    for name, text in notice_lines(results, document):
        yield from [f"{name}: {text}"] if text in on_reading else []


AUC_STATISTIC = Statistic("AUC", auc, (), Resolution.CORNERS)

AUC = Measure(
    TableKind(
        "summary",
        "Summary",
        _sheet,
        lambda document, _: ("one_vs_one", *interval_options(document.settings)),
        caption="The area under each curve",
        record=_record,
        sentences=_sentences,
        remarks=_remarks,
    ),
    Comparable("auc", "AUC", "AUC", lambda settings: AUC_STATISTIC),
)
