"""The Cut-offs view: rates, or the expected cost, against the threshold."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.analysis.cutoffs.rules import costs_in_use, cutoff_options
from rocviewer.document.document import Document
from rocviewer.document.settings import CutoffRates
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import (
    INK,
    NO_KEY,
    Axis,
    Figure,
    LegendEntry,
    Line,
    Mark,
    Plot,
    Stack,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.markers.score_axis import (
    axis_label,
    by_marker,
    page_with,
    report_pages,
    score_axis,
)
from rocviewer.figures.views.operating_marks import operating_mark, threshold_line
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.core import rates
from rocviewer.stats.core.costs import Costs
from rocviewer.stats.core.sample import Floats

PlottedRate = Literal["Sensitivity", "Specificity", "PPV", "NPV", "Expected cost"]

_QUANTITIES: dict[CutoffRates, tuple[PlottedRate, ...]] = {
    "sensitivity": ("Sensitivity", "Specificity"),
    "predictive": ("PPV", "NPV"),
    "cost": ("Expected cost",),
}
_KEY = Style(INK, marker="none")
_MOST_CROSSING = 4


class _Trace(Struct, frozen=True, eq=False):
    """One quantity of one curve. Vertex i starts the step of point `first` + i."""

    path: Polyline
    first: int
    greatest: float

    def at(self, point: int) -> float | None:
        vertex = point - self.first
        return float(self.path.y[vertex]) if 0 <= vertex < len(self.path.y) - 1 else None


_Traces = dict[Drawable, dict[PlottedRate, _Trace]]


def cutoffs_figure(scene: Scene) -> Figure:
    """A cell for each marker, in which its two quantities cross."""
    quantities, curves = (
        _QUANTITIES[scene.settings.overlays.cutoff_rates],
        case_views.all_drawable(scene),
    )
    if not curves:
        x, y = Axis("Threshold", 0, 1), _y_axis(scene, quantities, {})
        return case_views.nothing_to_draw(scene, x, y)
    front, markers = case_views.in_front(scene, curves), by_marker(curves)
    page, note = page_with(next(one for one in markers if front in one), markers, "Markers")
    # All curves bear the same costs, or they could not be compared.
    costs = costs_in_use(front.curve.cutoff, scene.settings.stakes)
    cells = [_cell(scene, marker, quantities, costs, len(page) == 1) for marker in page]
    keys: tuple[LegendEntry, ...] = ()
    if quantities == _QUANTITIES["cost"]:
        text = f"Costs: FP {costs.false_positive:.10g}, FN {costs.false_negative:.10g}"
        keys = (LegendEntry(text, NO_KEY),)
    elif any(len(stack) == 1 for stack in cells):
        keys = tuple(
            LegendEntry(name, _style(_KEY, turn, True)) for turn, name in enumerate(quantities)
        )
    return Figure(tuple(cells), legend=(*keys, *note))


def _cell(
    scene: Scene,
    curves: list[Drawable],
    quantities: tuple[PlottedRate, ...],
    costs: Costs,
    alone: bool,
) -> Stack:
    """Where dashes could not tell the two quantities apart, each has a plot of its own."""
    label = axis_label(curves, "Threshold", alone)
    scores = score_axis(scene, curves, label, _y_axis(scene, quantities, {}))
    if isinstance(scores, Plot):
        return (scores,)
    x, main = scores.axis, [each for each in curves if not each.curve.is_fold]
    traces = {each: _traces(scene, each, quantities, costs) for each in curves}
    cutoffs = case_views.cutoffs_of(scene, curves)
    solid = all(each.curve.style.dash == "solid" for each in curves)
    crossing = len(curves) == 1 or (solid and len(main) <= _MOST_CROSSING)
    plots = [quantities] if crossing else [(quantity,) for quantity in quantities]
    # Under a legend, a guide's label would lie on the lines, so the legend names the cut-off.
    named = {each.curve.key: "" for each in curves if alone or curves[1:]}
    named |= {each.curve.key: f", cut-off {at.statement}" for each, at in cutoffs if named}
    guides = case_views.threshold_guides(cutoffs, x)
    guides = [replace(guide, label="") for guide in guides] if named else guides
    stack: list[Plot] = []
    for plot in plots:
        marks = (*_lines(traces, plot), *guides, *_rings(traces, plot, cutoffs, x))
        y = _y_axis(scene, plot, traces)
        if len(plots) > 1:
            # A low plot's own margins would cut the rings.
            y = replace(y, low=-0.03, high=1.03)
        stack.append(Plot(x, y, marks))
    focus = None
    for each, chosen in cutoffs[-1:]:
        trace = traces[each].get(quantities[0])
        height = trace.at(chosen.point) if trace else None
        focus = None if height is None else (case_views.place_on(x, chosen), height)
    legend = (
        LegendEntry(name + named[one.key], one.style)
        for one, name in scene.legend_names()
        if one.key in named
    )
    return replace(stack[0], legend=tuple(legend), legend_above=True, focus=focus), *stack[1:]


def _traces(
    scene: Scene, each: Drawable, quantities: tuple[PlottedRate, ...], costs: Costs
) -> dict[PlottedRate, _Trace]:
    stakes, found = scene.settings.stakes, {}
    for quantity in quantities:
        prevalence = None if quantity in _QUANTITIES["sensitivity"] else stakes.prevalence
        borne = costs if quantity == "Expected cost" else Costs()
        if trace := ready(_trace_of, scene.results, each.series, quantity, prevalence, borne):
            found[quantity] = trace
    return found


@cached("Computing the rates")
def _trace_of(
    results: Results, series: Series, quantity: PlottedRate, prevalence: float | None, costs: Costs
) -> _Trace:
    cases = both_classes(results, series)
    match quantity:
        case "Sensitivity":
            values = rates.sensitivities(cases.tally)
        case "Specificity":
            values = rates.specificities(cases.tally)
        case "PPV":
            values = rates.positive_predictive_values(cases.tally, prevalence)
        case "NPV":
            values = rates.negative_predictive_values(cases.tally, prevalence)
        case "Expected cost":
            values = rates.expected_costs(cases.tally, costs, prevalence)
    first = int(quantity == "PPV")
    x = _step_edges(results, series)[first : first + len(values) + 1]
    path = Polyline(x, np.r_[values, values[-1]], steps="x-first")
    return _Trace(path, first, float(values.max()))


@cached("Computing the rates")
def _step_edges(results: Results, series: Series) -> Floats:
    """The thresholds from edge i up to edge i + 1 yield point i. The outer two are out of sight."""
    cases = both_classes(results, series)
    far = sys.float_info.max
    strictest = -far if series.lower else far
    edges = np.concatenate(([strictest], cases.tally.scores, [-strictest]))
    edges[[1, -2]] = edges[[1, -2]].clip(-far, far)
    return edges


def _y_axis(scene: Scene, quantities: tuple[PlottedRate, ...], traces: _Traces) -> Axis:
    label, stated = (
        " and ".join(quantities).replace("and S", "and s"),
        scene.settings.stakes.prevalence,
    )
    if quantities == _QUANTITIES["cost"]:
        label += " per case"
    if stated is not None and quantities[0] not in _QUANTITIES["sensitivity"]:
        label += f" at a prevalence of {stated:.10g}"
    if quantities != _QUANTITIES["cost"]:
        return Axis(label, 0, 1, "rate")
    tops = [trace.greatest for own in traces.values() for trace in own.values()]
    return Axis(label, 0, max(tops, default=1.0))


def _style(own: Style, turn: int, crossing: bool) -> Style:
    """Where two quantities cross in a plot, the first is solid and the second dashed."""
    if not crossing:
        return own
    return replace(own, dash="dashed", marker="none") if turn else replace(own, dash="solid")


def _lines(traces: _Traces, quantities: tuple[PlottedRate, ...]) -> list[Mark]:
    return [
        Line(
            trace.path,
            _style(each.curve.style, turn, len(quantities) > 1),
            partial(_describe, each, own, trace.first),
            AtPoint(each.curve.key, trace.first),
        )
        for each, own in reversed(traces.items())
        for turn, quantity in enumerate(quantities)
        if (trace := own.get(quantity))
    ]


def _rings(
    traces: _Traces,
    quantities: tuple[PlottedRate, ...],
    cutoffs: list[tuple[Drawable, Chosen]],
    x: Axis,
) -> list[Mark]:
    return [
        mark
        for each, chosen in cutoffs
        for quantity, trace in traces[each].items()
        if quantity in quantities and (height := trace.at(chosen.point)) is not None
        for mark in operating_mark(case_views.place_on(x, chosen), height, each.curve.style)
    ]


def _describe(each: Drawable, traces: dict[PlottedRate, _Trace], first: int, vertex: int) -> str:
    point = min(first + vertex, len(each.cases.tally.scores))
    lines = [each.label, threshold_line(each.series, each.cases.tally, point)]
    for quantity, trace in traces.items():
        if (value := trace.at(point)) is not None:
            as_text = words.number if quantity == "Expected cost" else words.rate
            lines.append(f"{quantity} {as_text(value)}")
    return "\n".join(lines)


def _options(document: Document) -> Iterator[str]:
    rates = document.settings.overlays.cutoff_rates
    yield from (*CUTOFFS.menu, *cutoff_options(document, priced=rates == "cost"))
    yield from ["prevalence"] if rates == "predictive" else []


CUTOFFS: View = View(
    "cutoffs",
    "Cut-offs",
    "What each choice of threshold gives.",
    cutoffs_figure,
    menu=("log_scores", "rates"),
    options=_options,
    rings=True,
    scores_across=True,
    report_parts=report_pages,
)
