"""The Scores view: positives above a line and negatives below it, a plot for each curve.

The threshold thus cuts each plot into the four cells of the confusion matrix.
"""

from functools import partial

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.cases import Counted, class_names
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.document.style import Style
from rocviewer.figures.layout.zoom import fitted
from rocviewer.figures.model.marks import (
    GREY,
    GREY_LINE,
    INK,
    Axis,
    Corner,
    Dots,
    Figure,
    Guide,
    LegendEntry,
    Line,
    Mark,
    Plot,
    Ribbon,
    Stack,
)
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.handles import AtScore
from rocviewer.figures.views.markers.class_shapes import Bars, ClassShape, Swarm, class_shapes
from rocviewer.figures.views.markers.score_axis import (
    ScoreAxis,
    axis_label,
    by_marker,
    page_with,
    report_pages,
    score_axis,
)
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.core.class_scores import quantiles
from rocviewer.stats.core.sample import Floats

_CLASSES = Axis("", -1, 1, ticks=((0.5, "Positive"), (-0.5, "Negative")))
OFF_SCALE = Style(GREY, width=0.0, marker="diamond", marker_size=9.0)
THRESHOLD = Style(INK, width=1.5, marker="none")
_LONGEST_CLASS_NAME = 12
_LANE = 0.045
_WIDEST_SWARM = 0.4


class AtVertex(AtScore, frozen=True):
    """Sets the cut-off to the score that a dot, or a vertex of a histogram, stands at."""

    scores: Floats = field(default_factory=lambda: np.empty(0))

    def point(self, cases: Counted, where: float) -> int:
        return super().point(cases, float(self.scores[int(where)]))


class _ClassInPlot(Struct, frozen=True):
    """One class in one plot."""

    each: Drawable
    name: str
    shape: ClassShape
    middle: float
    style: Style

    def amount(self, mass: float) -> str:
        share = words.rate(mass / self.shape.total)
        if not self.each.cases.tally.whole:
            return f"Weighted share of the class {share}"
        return f"{words.counted_noun(int(mass), 'case')}, {share} of the class"


def scores_figure(scene: Scene) -> Figure:
    """Folds show only if one of them is selected."""
    curves = case_views.all_drawable(scene)
    if not curves:
        return case_views.nothing_to_draw(scene, Axis("Score", 0, 1), _CLASSES)
    front = case_views.in_front(scene, curves)
    alike = [each for each in curves if each.curve.is_fold == front.curve.is_fold]
    page, note = page_with(front, alike, "Curves")
    cells = (_cell(scene, marker, len(page)) for marker in by_marker(page))
    return Figure(tuple(cells), legend=note)


def _cell(scene: Scene, curves: list[Drawable], plots: int) -> Stack:
    alone = len(curves) == plots
    scores = score_axis(scene, curves, axis_label(curves, "Score", alone), _CLASSES)
    if isinstance(scores, Plot):
        return (scores,)
    cutoffs = dict(case_views.cutoffs_of(scene, curves))
    top, *below = (
        _plot(scene, each, cutoffs.get(each), scores, plots, len(curves) > 1) for each in curves
    )
    front = cutoffs.get(case_views.in_front(scene, curves))
    focus = (case_views.place_on(scores.axis, front), 0.0) if front else None
    middle = quantiles(curves[0].cases.tally, [0.5]).positives[0]
    corner: Corner = "upper right" if fitted(scores.axis).place(middle) < 0.5 else "upper left"
    return replace(top, legend_corner=corner, focus=focus, legend_above=not alone), *below


def _plot(
    scene: Scene,
    each: Drawable,
    chosen: Chosen | None,
    scores: ScoreAxis,
    plots: int,
    stacked: bool,
) -> Plot:
    x, own = scores.axis, each.curve.style
    shapes = ready(class_shapes, scene.results, each.series, scores.low, scores.high, x.log)
    marker = own.marked().marker
    style = Style(own.colour, width=0.0, marker=marker, marker_size=7.0 if plots < 3 else 5.0)
    positive, negative = map(_class_label, ("Positive", "Negative"), class_names(each.series))
    y = replace(_CLASSES, ticks=((0.5, positive), (-0.5, negative)))
    # In a stack the guide's own label would lie on the data.
    heading = f", cut-off {chosen.statement}" if chosen and stacked else ""
    legend = [LegendEntry(each.label + heading, style, "" if shapes else "…", area=True)]
    if plots > 1 and not stacked:
        legend = []  # the axis names it
    if shapes is None:
        return Plot(x, y, legend=tuple(legend))
    sides = (
        _ClassInPlot(each, positive, shapes[0], 0.5, style),
        _ClassInPlot(each, negative, shapes[1], -0.5, replace(style, colour=GREY)),
    )
    marks: list[Mark] = [Guide("y", 0, GREY_LINE)]
    for side in sides:
        body = side.shape.body
        marks += _dots(side, body, plots) if isinstance(body, Swarm) else _bars(side, body)
        marks += _off_scale(side, x)
    if chosen:
        guide = case_views.threshold_guide(each, chosen, x)
        marks.append(replace(guide, style=THRESHOLD, label="" if heading else guide.label))
    if off := sum(shape.below + shape.above for shape in shapes):
        amount = words.counted_noun(int(off), "case") if each.cases.tally.whole else ""
        if legend:
            legend.append(LegendEntry("Off the scale", OFF_SCALE, amount))
        else:
            x = replace(x, label=f"{x.label}; {amount or 'some'} off the scale")
    return Plot(x, y, tuple(marks), tuple(legend))


def _class_label(kind: str, name: str) -> str:
    worth_room = 0 < len(name) <= _LONGEST_CLASS_NAME and name.lower() != kind.lower()
    return f"{kind} ({name})" if worth_room else kind


def _dots(side: _ClassInPlot, swarm: Swarm, plots: int) -> list[Mark]:
    x = side.each.cases.tally.scores[swarm.steps]
    lane = min(_LANE * plots, _WIDEST_SWARM / np.abs(swarm.lanes).max(initial=1))

    def describe(dot: int) -> str:
        return f"{side.each.label}\n{side.name}\nScore {x[dot]:.15g}"

    handle = AtVertex(side.each.curve.key, scores=x)
    style = replace(side.style, opacity=0.85)
    return [Dots(x, side.middle + lane * swarm.lanes, style, describe=describe, handle=handle)]


def _bars(side: _ClassInPlot, bars: Bars) -> list[Mark]:
    path = bars.outline
    return [
        Ribbon(path.x, np.zeros(len(path.x)), path.y, side.style.colour, 0.35),
        Line(
            path,
            replace(side.style, width=1.2, marker="none"),
            partial(_describe_bar, side, bars),
            AtVertex(side.each.curve.key, scores=path.x),
        ),
    ]


def _describe_bar(side: _ClassInPlot, bars: Bars, vertex: int) -> str:
    place = bars.bin_of(vertex)
    low, high = bars.edges[place : place + 2]
    digits = next((n for n in range(4, 17) if f"{low:.{n - 1}g}" != f"{high:.{n - 1}g}"), 17)
    scores = f"Scores from {low:.{digits}g} to {high:.{digits}g}"
    return side.each.hover(side.name, scores, side.amount(bars.masses[place]))


def _off_scale(side: _ClassInPlot, x: Axis) -> list[Mark]:
    """Infinite scores, far outliers and, on a log axis, scores of 0 or less."""
    ends = [
        (at, f"{side.each.label}\n{side.name}\n{way} the scale\n{side.amount(mass)}")
        for at, way, mass in (
            (x.low, "Below", side.shape.below),
            (x.high, "Above", side.shape.above),
        )
        if mass
    ]
    if not ends:
        return []
    places, style = np.array([at for at, _ in ends]), replace(OFF_SCALE, colour=side.style.colour)
    return [Dots(places, np.full(len(ends), side.middle), style, describe=lambda end: ends[end][1])]


SCORES = View(
    "scores",
    "Scores",
    "The scores of positive cases, above each line, and of negative cases, below it.",
    scores_figure,
    menu=("log_scores",),
    options=lambda document: (*cutoff_options(document), "log_scores"),
    scores_across=True,
    report_parts=report_pages,
    report_height_mm=lambda figure: 26 + (26 if len(figure.cells) == 1 else 20) * len(figure.plots),
    report_legend_beside=False,
)
