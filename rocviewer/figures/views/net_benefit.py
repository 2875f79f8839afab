"""The Net benefit view: the decision curve, beside treating everyone and treating no one."""

from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.document import edits
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import INK, Axis, Figure, Guide, LegendEntry, Line, Mark, Plot
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import Drawable
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.operating_marks import operating_mark
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.calibration.net_benefit import net_benefit, treat_all
from rocviewer.stats.core.class_scores import quantiles
from rocviewer.stats.core.rates import prevalence_in_use

# Three significant digits, so that a rare outcome's curve is as smooth as a common one's.
_RISKS = np.concatenate([[0.0], *(np.arange(100, 1000) / 10**power for power in (6, 5, 4, 3))])
_RISK = Axis("Threshold probability", 0, 1, "rate")
_BENEFIT = Axis("Net benefit", 0, 1)
_TREAT_NONE = Style(INK, width=1.0, marker="none")
_DEPTH = 0.2
"""How far the axis goes below 0, as a share of its height above."""


class _AtRisk(AtPoint, frozen=True):
    """Here a threshold also weighs the errors, so a drag must not snap it to between two scores."""

    def vertex(self, where: float) -> int:
        return int(where)

    def apply(self, scene: Scene, where: float) -> Document:
        curve = scene.document.find(self.curve)
        if curve is None or curve.locked:
            return scene.document
        cutoff = Cutoff("threshold", float(_RISKS[self.vertex(where)]))
        return edits.change(scene.document, [self.curve], cutoff=cutoff)


class _NearRisk(_AtRisk, frozen=True):
    """Sets the threshold to the probability that a guide was dragged to."""

    def vertex(self, where: float) -> int:
        return int(np.abs(_RISKS - where).argmin())


def net_benefit_figure(scene: Scene) -> Figure:
    curves, stated = case_views.with_risks(scene), scene.settings.stakes.prevalence
    if not curves:
        return case_views.nothing_to_draw(scene, _RISK, _BENEFIT, case_views.NEEDS_RISKS)
    everyone, key = case_views.references(scene, curves, "Treat all")
    marks: list[Mark] = [Guide("y", 0, _TREAT_NONE)]
    marks += [Line(_treat_all(share), style) for share, style in everyone]
    for each in reversed(curves):
        if path := ready(_path_of, scene.results, each.series, stated):
            describe = partial(_describe, each, path, stated)
            marks.append(Line(path, each.curve.style, describe, _AtRisk(each.curve.key)))
    height = max(prevalence_in_use(each.cases.tally, stated) for each in curves)
    highest = max(height, *(ready(_reach, scene.results, each.series) or 0 for each in curves))
    x = replace(_RISK, high=1.0 if highest > 0.5 else 1.2 * highest)
    cutoffs, focus = case_views.cutoffs_of(scene, curves), None
    marks += case_views.threshold_guides(cutoffs, x, _NearRisk)
    for each, chosen in cutoffs:
        if (risk := chosen.shown_threshold) is not None and 0 <= risk < 1:
            (benefit,) = net_benefit(each.cases.tally, np.array([risk]), stated)
            focus = risk, float(benefit)
            marks += operating_mark(*focus, each.curve.style)
    label = "Net benefit" if stated is None else f"Net benefit at a prevalence of {stated:.10g}"
    legend = (
        *case_views.legend_of(scene, curves, otherwise=case_views.NOT_RISKS),
        key,
        LegendEntry("Treat none", _TREAT_NONE),
    )
    y = Axis(label, -_DEPTH * height, height)
    return Figure.of(Plot(x, y, tuple(marks), legend, "upper right", focus=focus))


@cached("Computing the net benefit")
def _path_of(results: Results, series: Series, prevalence: float | None) -> Polyline:
    return Polyline(_RISKS, net_benefit(both_classes(results, series).tally, _RISKS, prevalence))


@cached("Computing the net benefit")
def _reach(results: Results, series: Series) -> float:
    """The risk past which hardly a positive is treated, so that there is no benefit to see."""
    return float(quantiles(both_classes(results, series).tally, [0.99]).positives[0])


@lru_cache(maxsize=16)
def _treat_all(prevalence: float) -> Polyline:
    """The same object each time, which tells the canvas that it need not be drawn again."""
    return Polyline(_RISKS, treat_all(_RISKS, prevalence))


def _describe(each: Drawable, path: Polyline, stated: float | None, vertex: int) -> str:
    everyone = _treat_all(prevalence_in_use(each.cases.tally, stated))
    return each.hover(
        f"Threshold ≥ {_RISKS[vertex]:g}",
        f"Net benefit {words.number(path.y[vertex])}",
        f"Treat all {words.number(everyone.y[vertex])}",
    )


NET_BENEFIT = View(
    "net-benefit",
    "Net benefit",
    "Decision curves: the net benefit of acting at each threshold probability.",
    net_benefit_figure,
    case_views.has_risks,
    options=lambda document: (*cutoff_options(document), "prevalence", "probability"),
    rings=True,
    scores_across=True,
)
