"""The Precision-recall view, drawn in the steps whose area is the average precision."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.measures.precision import (
    average_precision_of,
    precision_interval_of,
    precision_interval_options,
)
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.figures.model.marks import Axis, Figure, Guide, LegendEntry, Line, Mark, Plot
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.operating_marks import cutoff_labels, focus_of, rings, threshold_line
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.core.rates import positive_predictive_values

_RECALL = Axis("Recall (sensitivity)", 0, 1, "rate")
_PRECISION = Axis("Precision (PPV)", 0, 1, "rate")


def precision_recall_figure(scene: Scene) -> Figure:
    curves, stated = case_views.drawable(scene), scene.settings.stakes.prevalence
    if not curves:
        return case_views.nothing_to_draw(scene, _RECALL, _PRECISION)
    paths = {
        each: path
        for each in curves
        if (path := ready(_path_of, scene.results, each.series, stated))
    }
    chances, key = case_views.references(scene, curves, "Chance")
    marks: list[Mark] = [Guide("y", share, style) for share, style in chances]
    marks += [
        Line(path, each.curve.style, partial(_describe, each, path), AtPoint(each.curve.key))
        for each, path in reversed(paths.items())
    ]
    points = [
        (each.curve, chosen, chosen.tpr, float(paths[each].y[chosen.point]))
        for each, chosen in case_views.cutoffs_of(scene, paths)
        if chosen.point and scene.settings.overlays.cutoff_marks != "hidden"
    ]
    chance, _ = chances[0]
    if len(chances) == 1:
        key = replace(key, value=words.rate(chance))
    label = "Precision (PPV)" if stated is None else f"Precision at a prevalence of {stated:.10g}"
    plot = Plot(
        _RECALL,
        replace(_PRECISION, label=label),
        (*marks, *rings(points)),
        (*case_views.legend_of(scene, curves, partial(_entry, scene)), key),
        "lower left" if chance >= 0.2 else "upper right",
        square=True,
        focus=focus_of(scene, points),
        labels=cutoff_labels(scene, points[::-1], predictive=True),
    )
    return Figure.of(plot)


@cached("Computing the precision")
def _path_of(results: Results, series: Series, prevalence: float | None) -> Polyline:
    tally = both_classes(results, series).tally
    precision = positive_predictive_values(tally, prevalence)
    # Point 0 has no precision. Its vertex only starts the first step at a recall of 0.
    return Polyline(tally.tp, np.r_[precision[0], precision], tally.positives, steps="y-first")


def _describe(each: Drawable, path: Polyline, point: int) -> str:
    return each.hover(
        threshold_line(each.series, each.cases.tally, point),
        f"Precision {words.rate(path.y[point])}" if point else "No case is called positive",
        f"Recall {words.rate(path.x[point] / path.x_unit)}",
    )


def _entry(scene: Scene, each: Drawable, plain: LegendEntry) -> LegendEntry:
    area = ready(average_precision_of, scene.results, each.series, scene.settings.stakes.prevalence)
    entry = replace(plain, value=f"AP {words.rate(area)}" if isinstance(area, float) else "…")
    if scene.settings.precision_interval:
        limits = ready(precision_interval_of, scene.results, each.series, scene.settings)
        return replace(entry, interval=case_views.legend_interval(scene, limits))
    return entry


def _options(document: Document) -> Iterator[str]:
    yield from (*cutoff_options(document), "prevalence", "cutoff_marks")
    if document.settings.figure.shows_intervals:
        yield from precision_interval_options(document.settings)


PRECISION_RECALL = View(
    "precision-recall",
    "Precision-recall",
    "Precision against recall. Unlike a ROC curve, it depends on prevalence.",
    precision_recall_figure,
    menu=("precision_ci", "cutoff_marks"),
    options=_options,
    rings=True,
    abbreviations="Se is sensitivity and PPV the positive predictive value.",
)
