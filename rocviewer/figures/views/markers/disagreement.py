"""The disagreement view: one score against another, by class, with both cut-offs."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Pending, Results, cached, ready
from rocviewer.analysis.cases import class_names
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.failures.disagreement import (
    Quadrant,
    matched,
    partner_of,
    quadrant_name,
    quadrant_sizes,
)
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import COLOURS, Style
from rocviewer.figures.model.marks import NO_KEY, Axis, Dots, Figure, LegendEntry, Mark, Plot
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.markers.score_axis import axis_label, score_axis
from rocviewer.figures.views.operating_marks import CUTOFF_LINE
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View

_MOST_DOTS = 1500
"""Of a class."""
_NEEDS = "This view needs two graphed curves of the same cases."
_BLANK = Axis("Score", 0, 1)
_NEGATIVE = Style(COLOURS[1], width=0.0, marker="circle", marker_size=6.0, opacity=0.6)
_POSITIVE = Style(COLOURS[0], width=0.0, marker="triangle", marker_size=7.0, opacity=0.6)


class InQuadrant(Struct, frozen=True):
    """Lists the cases that the two curves, by key, call in this way."""

    first: int
    second: int
    quadrant: Quadrant


def shown_pair(scene: Scene) -> tuple[Drawable, Drawable] | None:
    """The selected curve and its partner. Raises `Pending`."""
    curves = case_views.all_drawable(scene)
    by_key = {each.curve.key: each for each in curves}
    for each in [case_views.in_front(scene, curves)] if curves else ():
        partner = partner_of(scene.results, scene.document, each.curve, scene.also_selected)
        if partner and partner.key in by_key:
            first, second = (
                one for one in curves if one.curve.key in (each.curve.key, partner.key)
            )
            return first, second
    return None


def disagreement_figure(scene: Scene) -> Figure:
    try:
        pair = shown_pair(scene)
    except Pending:
        return Figure.of(Plot(_BLANK, _BLANK, square=True))
    if pair is None:
        return case_views.nothing_to_draw(scene, _BLANK, _BLANK, _NEEDS)
    axes = []
    for each in pair:
        scores = score_axis(scene, [each], axis_label([each], "Score", alone=False), _BLANK)
        if isinstance(scores, Plot):
            return Figure.of(scores)
        axes.append(scores.axis)
    (x, y), (first, second) = axes, pair
    dots = ready(_class_dots, scene.results, first.series, second.series, x, y)
    if dots is None:
        return Figure.of(Plot(x, y, square=True))
    marks: list[Mark] = [one for one, _ in dots]
    legend = [
        LegendEntry(f"{name or kind} (n = {cases:,})", replace(one.style, opacity=1.0))
        for name, kind, (one, cases) in zip(
            class_names(first.series), ("Positive", "Negative"), dots[::-1], strict=True
        )
    ]
    if any(cases > len(one.x) == _MOST_DOTS for one, cases in dots):
        legend.append(LegendEntry(f"A sample of {_MOST_DOTS:,} dots a class", NO_KEY))
    cutoffs = {each.curve.key: chosen for each, chosen in case_views.cutoffs_of(scene, pair)}
    for each, axis, along in ((first, x, "x"), (second, y, "y")):
        if chosen := cutoffs.get(each.curve.key):
            guide = case_views.threshold_guide(each, chosen, axis)
            marks.append(replace(guide, axis=along, style=CUTOFF_LINE))
    plot = Plot(x, y, tuple(marks), tuple(legend), square=True, legend_above=True)
    if len(cutoffs) < 2:
        hint = LegendEntry("Give both curves a cut-off to count their calls", NO_KEY, hint=True)
        return Figure.of(replace(plot, legend=(*legend, hint)))
    return Figure.of(_with_quadrants(scene, plot, pair, [cutoffs[one.curve.key] for one in pair]))


def _with_quadrants(
    scene: Scene, plot: Plot, pair: tuple[Drawable, Drawable], cutoffs: list[Chosen]
) -> Plot:
    (first, second), points = pair, (cutoffs[0].point, cutoffs[1].point)
    sizes = ready(quadrant_sizes, scene.results, first.series, second.series, points) or {}
    entries = [
        LegendEntry(
            f"{quadrant_name(one, first.label, second.label)}:", NO_KEY, f"{m:,} pos., {n:,} neg."
        )
        for one, (m, n) in sizes.items()
        if one[0] != one[1]
    ]
    entries.append(LegendEntry("Click a quadrant to list its cases", NO_KEY, hint=True))
    lines = case_views.place_on(plot.x, cutoffs[0]), case_views.place_on(plot.y, cutoffs[1])

    def ground(x: float, y: float) -> InQuadrant:
        quadrant = (x > lines[0]) != first.series.lower, (y > lines[1]) != second.series.lower
        return InQuadrant(first.curve.key, second.curve.key, quadrant)

    return replace(plot, legend=(*plot.legend, *entries), focus=lines, ground=ground)


@cached("Placing the dots")
def _class_dots(
    results: Results, first: Series, second: Series, x: Axis, y: Axis
) -> list[tuple[Dots, int]]:
    """The negatives and the positives, each with their number. Scores off an axis go to its end."""
    both, data = matched(results, first, second), first.dataset

    def of_class(own: NDArray[np.bool_], style: Style) -> tuple[Dots, int]:
        places = np.flatnonzero(own)
        cases = len(places) if both.counts is None else int(both.counts[places].sum())
        if len(places) > _MOST_DOTS:
            places = np.random.default_rng(0).choice(places, _MOST_DOTS, replace=False)
        across, up, lines = both.first[places], both.second[places], data.lines[both.rows[places]]

        def describe(at: int) -> str:
            return f"Line {lines[at]}\n{x.label}: {across[at]:.6g}\n{y.label}: {up[at]:.6g}"

        return Dots(
            across.clip(x.low, x.high), up.clip(y.low, y.high), style, False, describe
        ), cases

    return [of_class(~both.positive, _NEGATIVE), of_class(both.positive, _POSITIVE)]


DISAGREEMENT = View(
    "disagreement",
    "Disagreement",
    "One score against the other, for each case.",
    disagreement_figure,
    lambda scene: False,
    menu=("log_scores",),
    options=lambda document: (*cutoff_options(document), "log_scores"),
    scores_across=True,
    in_reports=False,
)
