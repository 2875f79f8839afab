"""The ROC view: sensitivity against 1 − specificity."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import Counted
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.measures.areas import area_of, outline_of
from rocviewer.analysis.measures.auc import curve_inference, interval_options
from rocviewer.analysis.measures.intervals import estimate_options
from rocviewer.analysis.measures.shape import Area, Outline
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Source
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import (
    GREY_LINE,
    INK,
    Axis,
    Figure,
    LegendEntry,
    Line,
    Mark,
    Plot,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views, roc_overlays
from rocviewer.figures.views.case_views import DIAGONAL, others_in_list
from rocviewer.figures.views.fields.legend import with_measure
from rocviewer.figures.views.handles import AtPoint, Selects
from rocviewer.figures.views.operating_marks import (
    cutoff_labels,
    focus_of,
    operating_points,
    rings,
    threshold_line,
)
from rocviewer.figures.views.scene import CROWD, Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import NotEstimable

_NOTHING = Polyline(np.empty(0), np.empty(0), rising=True)


def roc_figure(scene: Scene) -> Figure:
    paths = {
        curve: path
        for curve in scene.document.graphed
        if isinstance(path := ready(path_of, scene.results, curve.source), Polyline)
    }
    layers = roc_overlays.overlays(scene, paths)
    # The first curve of the list is drawn last, on top. Faint ones stay under all others.
    order = sorted(paths, key=lambda curve: curve.is_faint)[::-1]
    lines = [_line(scene, curve, paths[curve]) for curve in order]
    marks: list[Mark] = [*layers.behind, Line(DIAGONAL, GREY_LINE), *lines]
    hidden = scene.settings.overlays.cutoff_marks == "hidden"
    points = [(one, at, at.fpr, at.tpr) for one, at in ([] if hidden else operating_points(scene))]
    marks += [*_outlined(scene, paths), *layers.ahead, *rings(points)]
    log = scene.settings.overlays.log_fpr
    plot = Plot(
        Axis("1 − Specificity", _least_rate(list(paths.values())) if log else 0, 1, "rate", log),
        Axis("Sensitivity", 0, 1, "rate"),
        tuple(marks),
        (*_legend(scene), *others_in_list(scene), *layers.keys),
        "upper left" if log else "lower right",
        square=True,
        focus=focus_of(scene, points),
        labels=cutoff_labels(scene, points),
    )
    return Figure.of(plot)


@cached("Counting the curve")
def path_of(results: Results, source: Source) -> Polyline | NotEstimable:
    line = outline_of(results, source)
    if not isinstance(line, Outline):
        return line
    return Polyline(line.fp, line.tp, line.negatives, line.positives, rising=True)


@cached("Counting the curve")
def _with_false_positives(results: Results, source: Source) -> Polyline:
    """Without the points at a rate of 0, which a log axis would draw as a line from nowhere."""
    path = path_of(results, source)
    assert isinstance(path, Polyline)
    first = int(np.searchsorted(path.x, 0.0, "right"))
    return replace(path, x=path.x[first:], y=path.y[first:])


def _line(scene: Scene, curve: Curve, path: Polyline) -> Line:
    cases = scene.cases(curve)
    drawn = path
    if scene.settings.overlays.log_fpr:
        drawn = ready(_with_false_positives, scene.results, curve.source) or _NOTHING
    first = len(path.x) - len(drawn.x)

    def describe(vertex: int) -> str:
        point, lines = first + vertex, [scene.labels[curve.key]]
        if curve.series and isinstance(cases, Counted):
            lines.append(threshold_line(curve.series, cases.tally, point))
        lines.append(f"Sensitivity {words.rate(path.y[point] / path.y_unit)}")
        lines.append(f"Specificity {words.rate((path.x_unit - path.x[point]) / path.x_unit)}")
        return "\n".join(lines)

    if curve.is_faint and curve != scene.selected:
        # A click among faint curves is meant for the curve that stands out.
        return Line(drawn, curve.style, describe)
    handle = AtPoint(curve.key, first) if cases else Selects(curve.key)
    return Line(drawn, curve.style, describe, handle)


def _outlined(scene: Scene, paths: dict[Curve, Polyline]) -> list[Mark]:
    """The selected curve once more, on top, where it would be lost in a crowd."""
    curve = scene.selected
    if not scene.on_screen or len(paths) <= CROWD or curve is None or curve not in paths:
        return []
    line = _line(scene, curve, paths[curve])
    outline = Style(INK, width=curve.style.width + 3, marker="none")
    return [Line(line.path, outline), replace(line, style=replace(curve.style, opacity=1.0))]


def _legend(scene: Scene) -> Iterator[LegendEntry]:
    for curve, name in scene.legend_curves():
        entry = LegendEntry(name, curve.style)
        if name != scene.labels[curve.key]:
            yield entry
            continue
        if measure := scene.settings.legend_measure:
            yield with_measure(scene, curve, entry, measure)
            continue
        area = ready(area_of, scene.results, curve.source)
        if isinstance(area, Area):
            spread = "" if area.spread is None else f"SD {words.rate(area.spread)}"
            value = f"AUC {words.area(area.auc)}"
            yield replace(entry, value=value, interval=spread or _interval(scene, curve))
        else:
            yield replace(entry, value="no AUC" if area else "…")


def _interval(scene: Scene, curve: Curve) -> str:
    found = ready(curve_inference, scene.results, curve, scene.settings)
    return case_views.legend_interval(
        scene, found.interval if isinstance(found, AucInference) else None
    )


def _least_rate(paths: list[Polyline]) -> float:
    """The smallest false-positive rate above 0, which is where the negatives run out."""
    rates = [path.x[np.searchsorted(path.x, 0.0, "right")] / path.x_unit for path in paths]
    return max(float(min([0.5, *rates])), 1e-12)


def _options(document: Document) -> Iterator[str]:
    settings = document.settings
    yield from (
        *ROC.menu,
        "legend_measure",
        "partial_fpr",
        "partial_tpr",
        "at_specificity",
        "at_sensitivity",
        "one_vs_one",
    )
    yield from cutoff_options(document, priced=settings.overlays.iso_cost)
    yield from interval_options(settings) if settings.figure.shows_intervals else ()
    estimates = settings.overlays.band or settings.at_specificity or settings.at_sensitivity
    yield from estimate_options(settings) if estimates else ()


ROC: View = View(
    "roc",
    "ROC",
    "ROC curves. The diagonal is chance.",
    roc_figure,
    applies=lambda scene: True,
    menu=("band", "binormal", "hull", "iso_cost", "log_fpr", "cutoff_marks"),
    options=_options,
    rings=True,
    report_parts=lambda whole: [(whole, "")],
    report_height_mm=lambda figure: 85,
)
