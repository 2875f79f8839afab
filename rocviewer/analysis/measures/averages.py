"""Averages of curves: over folds, or over classes."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, cases_of, counted
from rocviewer.analysis.facts import classes_text, score_text
from rocviewer.analysis.measures.shape import Area, Outline, outline_of_tally
from rocviewer.analysis.reader_means import ratings_of
from rocviewer.analysis.rows_text import chosen_rows
from rocviewer.analysis.scope import take
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Average, Series
from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.average_curve import Spread, vertical_average, vertical_spread
from rocviewer.stats.auc.one_vs_one import areas_against_classes
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import Tally, tally

_NO_MEMBER = NotEstimable("none of its curves has both classes")
_OVER_CLASSES = {
    "macro": "an unweighted (macro) average",
    "weighted": "an average weighted by the number of cases",
    "micro": "pooling all decisions (micro average)",
}


def average_outline(results: Results, average: Average) -> Outline | NotEstimable:
    if average.kind == "micro":
        pooled = _pooled(results, average)
        return outline_of_tally(pooled) if isinstance(pooled, Tally) else pooled
    tallies, weights = _weighted_members(results, average)
    if not tallies:
        return _NO_MEMBER
    mean = vertical_average(tallies, weights, results.progress)
    return Outline(mean.fpr, mean.tpr)


@cached("Counting the curve")
def average_area(results: Results, average: Average) -> Area | NotEstimable:
    if average.kind == "micro":
        pooled = _pooled(results, average)
        return Area(auc(pooled)) if isinstance(pooled, Tally) else pooled
    if average.members[0].rival is not None and average.of_all_classes:
        areas, weights = _areas_of_pairs(results, average)
    else:
        tallies, weights = _weighted_members(results, average)
        areas = [auc(member) for member in tallies]
    if not areas:
        return _NO_MEMBER
    spread = float(np.std(areas, ddof=1)) if average.kind == "folds" and areas[1:] else None
    return Area(float(np.average(areas, weights=weights)), None, spread, len(areas))


def mean_over_members(
    results: Results, average: Average, area: Callable[[Tally], float]
) -> float | NotEstimable:
    """The vertical average's own area would not be this mean over a range of sensitivity."""
    tallies, weights = _weighted_members(results, average)
    return float(np.average([*map(area, tallies)], weights=weights)) if tallies else _NO_MEMBER


def average_facts(results: Results, average: Average) -> list[str]:
    area = average_area(results, average)
    if not isinstance(area, Area):
        return [f"No average, as {area.reason}."]
    if average.kind == "micro":
        return ["The decisions of all classes, pooled. Each case counts once for each class."]
    if average.kind == "readers":
        return _reader_facts(results, average, area.averaged)
    noun = "fold" if average.kind == "folds" else "curve"
    text = f"The vertical average of {words.counted_noun(area.averaged, noun)}"
    text += ", weighted by their cases." if average.kind == "weighted" else "."
    if missing := len(average.members) - area.averaged:
        text += f" {words.counted_noun(missing, noun)} with a single class left out."
    if area.spread is not None:
        text += f" Their SD, {words.rate(area.spread)}, is a spread and no confidence interval."
    return [text]


def _reader_facts(results: Results, average: Average, readers: int) -> list[str]:
    first, ratings = average.members[0], ratings_of(results, average.members)
    mean = f"The mean of {words.counted_noun(readers, 'reader')}"
    if isinstance(ratings, NotEstimable):
        return [f"{mean}.", f"No interval, as {ratings.reason}."]
    classes = classes_text(first, cases_of(results, first))
    rest = mean, score_text(results, first), ", ".join(chosen_rows(results, first))
    return [f"{first.truth_column}: {classes}.", " · ".join(filter(None, rest))]


def average_sentences(document: Document) -> Iterator[str]:
    members = [series for curve in document.graphed for series in curve.source.members[:1]]
    rivals = {series.rival is not None for series in members if series.dataset.classes}
    ways = {False: "the rest (one-vs-rest)", True: "each other class (one-vs-one)"}
    if rivals:
        against = " and against ".join(ways[one] for one in sorted(rivals))
        yield f"Each class was set against {against}."
    kinds = {curve.average.kind for curve in document.graphed if curve.average}
    if over_classes := [phrase for kind, phrase in _OVER_CLASSES.items() if kind in kinds]:
        yield f"Classes were combined by {words.listed(over_classes)}."
    if any(series.dataset.folds and series.fold is None for series in members):
        yield "The pooled curve took the predictions of all cross-validation folds together."
    if "folds" in kinds:
        yield (
            "The mean curve was the vertical average of the cross-validation folds that had both "
            "classes; their standard deviation describes spread and is not a confidence interval."
        )


@cached("Averaging the folds")
def spread_of(results: Results, average: Average) -> Spread | NotEstimable:
    tallies, _ = _weighted_members(results, average)
    return vertical_spread(tallies) if tallies else _NO_MEMBER


def _areas_of_pairs(results: Results, average: Average) -> tuple[list[float], list[float]]:
    """Counting each pair's curve would take a pass over the rows for every pair."""
    by_class: dict[tuple[int, ...], list[Series]] = {}
    for series in average.members:
        by_class.setdefault(series.inputs, []).append(series)
    areas, weights = [], []
    wholes = [replace(pairs[0], rival=None) for pairs in by_class.values()]
    for pairs, found in zip(by_class.values(), results.each(_against_classes, wholes), strict=True):
        if found:
            rivals = np.array([series.rival for series in pairs])
            rivals = rivals[~np.isnan(found[0][rivals])]
            areas += found[0][rivals].tolist()
            weights += found[1][rivals].tolist()
    return areas, weights if average.kind == "weighted" else [1.0] * len(areas)


@cached("Counting the curve")
def _against_classes(results: Results, series: Series) -> tuple[Floats, Floats] | None:
    cases, classes = cases_of(results, series), series.dataset.classes
    if classes is None or not isinstance(cases.sample, Sample):
        return None
    return areas_against_classes(cases.sample, take(classes.codes, cases.rows), len(classes.names))


def _weighted_members(results: Results, average: Average) -> tuple[list[Tally], list[float]]:
    """A class weighs as much as its cases, and a pair of classes as much as those of both."""
    found = zip(average.members, results.each(counted, average.members), strict=True)
    members = [(series, cases) for series, cases in found if isinstance(cases, Counted)]
    weights = [
        cases.tally.positives + (0 if series.rival is None else cases.tally.negatives)
        if average.kind == "weighted"
        else 1.0
        for series, cases in members
    ]
    return [cases.tally for _, cases in members], weights


@cached("Pooling the classes")
def _pooled(results: Results, average: Average) -> Tally | NotEstimable:
    """A class with no rows has no curve, but its column's false alarms count."""
    members = [cases_of(results, series) for series in average.members]
    if not any(isinstance(cases.sample, Sample) for cases in members):
        return _NO_MEMBER
    if len({series.lower for series in average.members}) > 1:
        return NotEstimable("the classes' scores point different ways")
    either = (cases.single_class or cases.sample for cases in members)
    samples = [sample for sample in either if isinstance(sample, Sample)]
    masses = [mass for sample in samples if (mass := sample.mass) is not None]
    return tally(
        Sample(
            np.concatenate([sample.scores for sample in samples]),
            np.concatenate([sample.positive for sample in samples]),
            samples[0].lower,
            weights=np.concatenate(masses) if masses else None,
        )
    )
