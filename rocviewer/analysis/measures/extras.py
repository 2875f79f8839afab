"""The measures of biometrics, virtual screening and rating studies."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes, counted
from rocviewer.analysis.measures.areas import outline_of
from rocviewer.analysis.measures.auc import AUC_STATISTIC
from rocviewer.analysis.measures.intervals import cluster_placements
from rocviewer.analysis.measures.measure import Comparable, Statistic
from rocviewer.document.extra_measure import ExtraKind, ExtraMeasure
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series, Source
from rocviewer.stats.auc.beta_interval import Linearisation, beta_fit
from rocviewer.stats.auc.delong import independent_cases
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.units import units
from rocviewer.stats.measures import crossing, early_recognition
from rocviewer.stats.measures.binormal import BINORMAL, Binormal, binormal_fit
from rocviewer.stats.resampling.kept_points import Resolution

_Bounds = Interval | NotEstimable


class Extra(Struct, frozen=True):
    """Its texts may name the measure's parameter as `number` or as `percent`."""

    name: str
    brief: str
    """For a column and for the legend."""
    method: Method
    value: Callable[..., float] | None = None
    """Of a tally and the parameter, if there is one. A fit has none."""
    interval: Callable[..., _Bounds] | None = None
    """Of a tally, its independent cases, the level and the parameter."""
    linearise: Callable[..., Linearisation] | None = None
    """In place of `interval`."""
    chance: float = 0.0
    """What the value takes off the area that `linearise` is of."""
    show: Callable[[float], str] = words.rate
    of_any_curve: bool = False
    """The shape is enough, so averages and ready-made points have it too."""


EXTRAS: dict[ExtraKind, Extra] = {
    "eer": Extra(
        "equal error rate",
        "EER",
        crossing.EQUAL_ERROR,
        crossing.equal_error_rate,
        crossing.equal_error_interval,
        of_any_curve=True,
    ),
    "ef": Extra(
        "enrichment factor at {percent}",
        "EF {percent}",
        crossing.ENRICHMENT,
        crossing.enrichment_factor,
        crossing.enrichment_interval,
        show=words.number,
    ),
    "bedroc": Extra(
        "BEDROC (α = {number})",
        "BEDROC({number})",
        early_recognition.BEDROC,
        early_recognition.bedroc,
        linearise=early_recognition.linearise_bedroc,
    ),
    "logauc": Extra(
        "logAUC",
        "logAUC",
        early_recognition.LOG_AUC,
        early_recognition.log_auc,
        linearise=early_recognition.linearise_log_auc,
        chance=early_recognition.LOG_AUC_OF_CHANCE,
        of_any_curve=True,
    ),
    "binormal": Extra("binormal AUC", "Binormal AUC", BINORMAL),
}


def name_of(measure: ExtraMeasure) -> str:
    return _filled(EXTRAS[measure.kind].name, measure)


def brief_of(measure: ExtraMeasure) -> str:
    return _filled(EXTRAS[measure.kind].brief, measure)


@cached("Computing the measure")
def extra_value(results: Results, source: Source, measure: ExtraMeasure) -> float | NotEstimable:
    extra = EXTRAS[measure.kind]
    if source.series is None:
        if not (extra.of_any_curve and extra.value):
            return NotEstimable("a curve has no cases of its own")
        if isinstance(line := outline_of(results, source), NotEstimable):
            return line
        return extra.value(line.as_tally)
    if extra.value is None:
        fit = binormal_of(results, source.series)
        return fit.auc if isinstance(fit, Binormal) else fit
    cases = counted(results, source.series)
    return extra.value(cases.tally, *_arguments(measure)) if isinstance(cases, Counted) else cases


@cached("Computing the interval")
def extra_interval(
    results: Results, series: Series, measure: ExtraMeasure, level: float
) -> _Bounds:
    if isinstance(sizes := _sizes(results, series), NotEstimable):
        return sizes
    extra, cases = EXTRAS[measure.kind], both_classes(results, series)
    if extra.interval:
        return extra.interval(cases.tally, sizes, level, *_arguments(measure))
    if extra.linearise:
        linearise, arguments = extra.linearise, _arguments(measure)
        placed = cluster_placements(results, series, cases.sample)
        area = beta_fit(
            cases.sample, cases.tally, lambda *of: linearise(*of, *arguments), placed=placed
        )
        if isinstance(area, NotEstimable):
            return area
        limits = area.interval(level)
        return replace(limits, low=limits.low - extra.chance, high=limits.high - extra.chance)
    fit = binormal_of(results, series)
    return fit.interval(level) if isinstance(fit, Binormal) else fit


@cached("Fitting the binormal curve")
def binormal_of(results: Results, series: Series) -> Binormal | NotEstimable:
    if isinstance(sizes := _sizes(results, series), NotEstimable):
        return sizes
    return binormal_fit(both_classes(results, series).tally, sizes)


@cached("Computing the interval")
def _sizes(results: Results, series: Series) -> tuple[float, float] | NotEstimable:
    cases = counted(results, series)
    if isinstance(cases, NotEstimable):
        return cases
    placed = cluster_placements(results, series, cases.sample)
    return independent_cases(cases.sample, cases.tally, placed)


def _filled(text: str, measure: ExtraMeasure) -> str:
    number = measure.parameter or 0
    return text.format(number=f"{number:.10g}", percent=words.percent(number))


def _arguments(measure: ExtraMeasure) -> tuple[float, ...]:
    return () if measure.parameter is None else (measure.parameter,)


def _statistic(kind: ExtraKind, settings: Settings) -> Statistic | None:
    """Of the first measure of its kind that was asked for."""
    extra = EXTRAS[kind]
    measure = next((one for one in settings.measures if one.kind == kind), None)
    if measure is None or extra.value is None:
        return None
    return Statistic(
        name_of(measure),
        extra.value,
        _arguments(measure),
        Resolution.CORNERS,
        _top_too_short if kind == "ef" else AUC_STATISTIC.objection,
        linearisation=extra.linearise,
        stepped=extra.linearise is None,
        follows_prevalence=not extra.of_any_curve,
        lower_is_better=kind == "eer",
    )


def _top_too_short(sample: Sample, tally: Tally, top: float) -> NotEstimable | None:
    return crossing.top_too_short(units(sample).kish, top)


COMPARABLE_EXTRAS = (
    Comparable("eer", "equal error rate", "EER", partial(_statistic, "eer"), ("measure",)),
    Comparable("ef", "enrichment factor", "EF", partial(_statistic, "ef"), ("measure",)),
    Comparable("bedroc", "BEDROC", "BEDROC", partial(_statistic, "bedroc"), ("measure",)),
    Comparable("logauc", "logAUC", "logAUC", partial(_statistic, "logauc"), ("measure",)),
)
