"""The Enrichment view, or gains chart: how many positives the top of the list holds."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.document.document import Document
from rocviewer.document.extra_measure import ExtraMeasure, read_measure
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.figures.model.marks import (
    GREY_LINE,
    Axis,
    Corner,
    Figure,
    LegendEntry,
    Line,
    Mark,
    Plot,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import DIAGONAL, Drawable
from rocviewer.figures.views.fields.legend import with_measure
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.operating_marks import focus_of, rings, threshold_line
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.core.rates import prevalence_in_use

_ACROSS, _FOUND = "Share of the list screened", Axis("Share of the positives found", 0, 1, "rate")


def enrichment_figure(scene: Scene) -> Figure:
    curves = case_views.drawable(scene)
    if not curves:
        across = Axis(_ACROSS, 0, 1, "rate")
        return case_views.nothing_to_draw(scene, across, _FOUND)
    paths = {each: path for each in curves if (path := ready(_path_of, scene.results, each.series))}
    share = prevalence_in_use(case_views.in_front(scene, curves).cases.tally)
    alike = all(math.isclose(prevalence_in_use(each.cases.tally), share) for each in curves)
    ideal = Polyline(np.r_[share * DIAGONAL.x, 1.0], np.r_[DIAGONAL.y, 1.0], rising=True)
    references = [("Chance", DIAGONAL, GREY_LINE)]
    references += [("Ideal", ideal, case_views.REFERENCE)] if alike else []
    marks: list[Mark] = [Line(path, style) for _, path, style in references]
    marks += [
        Line(path, each.curve.style, partial(_describe, each, path), AtPoint(each.curve.key))
        for each, path in reversed(paths.items())
    ]
    points = [
        (each.curve, chosen, paths[each].x.item(chosen.point) / paths[each].x_unit, chosen.tpr)
        for each, chosen in case_views.cutoffs_of(scene, paths)
    ]
    measure = scene.settings.legend_measure or next(_asked(scene.settings), read_measure("ef"))
    entries = case_views.legend_of(
        scene, curves, lambda each, plain: with_measure(scene, each.curve, plain, measure)
    )
    legend = (*entries, *(LegendEntry(name, style) for name, _, style in references))
    log = scene.settings.overlays.log_screened
    least = min([0.1, *(path.x[1] / path.x_unit for path in paths.values())])
    low = 10.0 ** max(math.floor(math.log10(least)), -12) if log else 0
    across = Axis(_ACROSS, low, 1, "rate", log)
    corner: Corner = "upper left" if log else "lower right"
    focus = focus_of(scene, points)
    return Figure.of(Plot(across, _FOUND, (*marks, *rings(points)), legend, corner, True, focus))


@cached("Counting the curve")
def _path_of(results: Results, series: Series) -> Polyline:
    tally = both_classes(results, series).tally
    listed = tally.tp + tally.fp
    return Polyline(listed, tally.tp, listed.item(-1), tally.positives, rising=True)


def _describe(each: Drawable, path: Polyline, point: int) -> str:
    top, found = path.x[point] / path.x_unit, path.y[point] / path.y_unit
    return each.hover(
        threshold_line(each.series, each.cases.tally, point),
        f"Screened {words.rate(top)}, found {words.rate(found)}",
        *([f"Enrichment factor {words.number(found / top)}"] if top else []),
    )


def _asked(settings: Settings) -> Iterator[ExtraMeasure]:
    return (one for one in settings.measures if one.kind in ("ef", "bedroc", "logauc"))


def _options(document: Document) -> Iterator[str]:
    yield from (*cutoff_options(document), "log_screened", "legend_measure", "measure")
    yield from ["level"] if document.settings.figure.shows_intervals else ()


ENRICHMENT = View(
    "enrichment",
    "Enrichment",
    "The positives found against the part of the ranked list that is screened.",
    enrichment_figure,
    applies=lambda scene: any(_asked(scene.settings)),
    menu=("log_screened",),
    options=_options,
    rings=True,
    on_request=True,
)
