"""The dot plot: one marker, its classes side by side, their medians and the cut-off."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes, cases_of, class_names
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.layout.frame import Scale
from rocviewer.figures.model.marks import (
    GREY,
    INK,
    NO_KEY,
    PLAIN_LABEL,
    Axis,
    Dots,
    Figure,
    Label,
    LegendEntry,
    Line,
    Mark,
    Plot,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.markers.score_axis import ScoreAxis, axis_label, score_axis
from rocviewer.figures.views.markers.scores import OFF_SCALE, AtVertex
from rocviewer.figures.views.operating_marks import CUTOFF_LINE, cutoff_labels
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import Parts, View
from rocviewer.stats.core.class_scores import quantiles
from rocviewer.stats.core.sample import Floats

_CLASSES = Axis("", -0.5, 1.5, ticks=((0, "Negative"), (1, "Positive")))
_MEDIAN = Style(INK, width=2.5, marker="none")
_MOST_DOTS = 1000
"""Of a class. More cases are shown by this many, evenly spaced in rank."""
_ROWS = 72
_STEP, _WIDTH = 0.028, 0.8
"""Between neighbouring dots and across a class, where the classes stand 1 apart."""


class _ClassDots(Struct, frozen=True, eq=False):
    scores: Floats
    offsets: Floats
    """Sideways, in steps."""
    cases: int
    median: float


def dot_plot_figure(scene: Scene) -> Figure:
    curves = case_views.all_drawable(scene)
    if not curves:
        return case_views.nothing_to_draw(scene, _CLASSES, Axis("Score", 0, 1))
    each = case_views.in_front(scene, curves)
    scores = score_axis(scene, [each], axis_label([each], "Score", alone=False), _CLASSES)
    if isinstance(scores, Plot):
        return Figure.of(Plot(_CLASSES, scores.x, message=scores.message))
    y = scores.axis
    classes = ready(_class_dots, scene.results, each.series, scores)
    if classes is None:
        return Figure.of(Plot(_CLASSES, y))
    names = [
        name or kind
        for name, kind in zip(class_names(each.series)[::-1], ("Negative", "Positive"), strict=True)
    ]
    ticks = tuple((float(at), f"{names[at]} (n = {one.cases:,})") for at, one in enumerate(classes))
    widest = max(float(np.abs(one.offsets).max()) for one in classes)
    step = min(_STEP, _WIDTH / 2 / max(widest, 1))
    marks = [mark for at, one in enumerate(classes) for mark in _marks(each, one, at, step, scores)]
    legend, focus = [LegendEntry("Median", _MEDIAN)], None
    labels: tuple[Label, ...] = ()
    how = scene.settings.overlays.cutoff_marks
    for _, chosen in case_views.cutoffs_of(scene, [] if how == "hidden" else [each]):
        guide = case_views.threshold_guide(each, chosen, y)
        marks.append(replace(guide, axis="y", style=CUTOFF_LINE, label=""))
        legend.append(LegendEntry("Cut-off", CUTOFF_LINE))
        labels = cutoff_labels(scene, [(each.curve, chosen, 0.5, guide.value)])
        labels = tuple(replace(label, style=PLAIN_LABEL) for label in labels)
        focus = 0.5, guide.value
    if any(((one.scores < scores.low) | (one.scores > scores.high)).any() for one in classes):
        legend.append(LegendEntry("Off the scale", OFF_SCALE))
    if not each.cases.tally.whole:
        legend.append(LegendEntry("A dot is an equal share of its class's weight", NO_KEY))
    elif any(one.cases > _MOST_DOTS for one in classes):
        legend.append(LegendEntry(f"Up to {_MOST_DOTS:,} dots a class, evenly by rank", NO_KEY))
    x = replace(_CLASSES, label=each.series.truth_column, ticks=ticks)
    return Figure.of(
        Plot(x, y, tuple(marks), tuple(legend), focus=focus, labels=labels, legend_above=True)
    )


@cached("Placing the dots")
def _class_dots(results: Results, series: Series, scores: ScoreAxis) -> list[_ClassDots]:
    """The negatives, then the positives."""
    both, cases = both_classes(results, series), cases_of(results, series)
    tally, axis, medians = both.tally, scores.axis, quantiles(both.tally, [0.5])

    def of_class(side: Floats, size: int, median: float) -> _ClassDots:
        dots = min(size, _MOST_DOTS)
        ranks = (np.arange(dots) + 0.5) / dots * side[-1]
        values = tally.scores[side.searchsorted(ranks, "right") - 1]
        places = Scale(axis.low, axis.high, 0, _ROWS, axis.log).place(
            values.clip(axis.low, axis.high)
        )
        rows = np.nan_to_num(places).astype(int)
        _, firsts, row_of, sizes = np.unique(rows, True, True, True)
        # The dots of a row go to the right and the left by turns, from its middle outwards.
        turn = np.arange(dots) - firsts[row_of]
        offsets = (turn + 1) // 2 * np.where(turn % 2, 1, -1) - (sizes[row_of] + 1) % 2 / 2
        return _ClassDots(values, offsets, size, float(median))

    return [
        of_class(tally.fp, cases.negatives, medians.negatives[0]),
        of_class(tally.tp, cases.positives, medians.positives[0]),
    ]


def _marks(
    each: Drawable, dots: _ClassDots, place: int, step: float, scores: ScoreAxis
) -> list[Mark]:
    axis, colour = scores.axis, each.curve.style.colour if place else GREY
    style = Style(colour, width=0.0, marker_size=7.0 if step > _STEP / 2 else 5.0, opacity=0.8)
    x, below, above = (
        place + step * dots.offsets,
        dots.scores < scores.low,
        dots.scores > scores.high,
    )
    y = np.select([below, above], [axis.low, axis.high], dots.scores)

    def some(which: NDArray[np.bool_], style: Style) -> Dots:
        values = dots.scores[which]
        handle = AtVertex(each.curve.key, scores=y[which])
        return Dots(x[which], y[which], style, False, lambda at: f"Score {values[at]:.15g}", handle)

    median = np.full(2, min(max(dots.median, axis.low), axis.high))
    bar = Polyline(place + np.array([-0.4, 0.4]) * _WIDTH, median)
    return [
        some(~(below | above), style),
        some(below | above, replace(OFF_SCALE, colour=colour)),
        Line(bar, _MEDIAN, lambda _: f"Median {dots.median:.6g}"),
    ]


def _parts(whole: Scene) -> Parts:
    for curve, _ in whole.with_cases():
        if not curve.is_fold:
            yield replace(whole, selected=curve), whole.labels[curve.key]


DOT_PLOT = View(
    "dot-plot",
    "Dot plot",
    "The scores of each class, with their medians.",
    dot_plot_figure,
    menu=("log_scores", "cutoff_marks"),
    options=lambda document: (*cutoff_options(document), "log_scores", "cutoff_marks"),
    scores_across=True,
    in_reports=False,
    report_parts=_parts,
)
