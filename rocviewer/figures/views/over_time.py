"""The view of the AUC against the horizon, with intervals."""

import math
from collections.abc import Mapping

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.measures.auc import formula_inference
from rocviewer.analysis.studies.follow_up import aucs_over_time, is_followed
from rocviewer.document.curve import Curve
from rocviewer.document.data.proposals import at_horizon
from rocviewer.document.sources.kinds import Series
from rocviewer.figures.model.marks import (
    GREY_LINE,
    Axis,
    Dots,
    Figure,
    Guide,
    LegendEntry,
    Line,
    Mark,
    Plot,
    Ribbon,
    Whiskers,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views.handles import Selects
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import Estimate
from rocviewer.stats.core.sample import Floats

_CHANCE = Guide("y", 0.5, GREY_LINE)
_MOST_RIBBONS = 4


def over_time_figure(scene: Scene) -> Figure:
    """A line for each score, with a dot at each horizon that has a curve."""
    scores: dict[Series, list[Curve]] = {}
    for curve in scene.document.graphed:
        if curve.series and is_followed(curve) and not curve.is_faint:
            scores.setdefault(replace(curve.series, horizon=0.0), []).append(curve)
    behind: list[Mark] = [_CHANCE]
    marks: list[Mark] = []
    legend, latest, lowest, level = [], 0.0, 0.5, scene.level
    for series, curves in scores.items():
        first, own = curves[0], _own_horizons(scene, curves)
        assert first.series and first.series.horizon is not None
        name = scene.labels[first.key].replace(at_horizon(series.dataset, first.series.horizon), "")
        legend.append(LegendEntry(name, replace(first.style, dash="solid")))
        # A panel is fitted for one horizon, so it has no AUC in between.
        between = None if series.panel else ready(aucs_over_time, scene.results, series, level)
        if not (found := dict(sorted({**(between or {}), **own}.items()))):
            continue
        times, areas, low, high = _columns(found)
        latest, lowest = max(latest, times[-1]), min(lowest, low.min())
        if between and len(scores) <= _MOST_RIBBONS:
            behind.append(Ribbon(times, low, high, first.style.colour))
        line, handle = replace(first.style, marker="none", dash="solid"), Selects(first.key)
        marks.append(Line(Polyline(times, areas), line, _texts(name, found).__getitem__, handle))
        if own:
            times, areas, low, high = _columns(own)
            dot = first.style.marked()
            marks.append(Whiskers("y", times, low, high, replace(line, width=1.0, dash="solid")))
            marks.append(Dots(times, areas, dot, False, _texts(name, own).__getitem__, handle))
    columns = {one.dataset.follow_up.column: None for one in scores if one.dataset.follow_up}
    plot = Plot(
        Axis(f"Horizon ({', '.join(columns)})" if columns else "Horizon", 0, float(latest) or 1),
        Axis(f"AUC with {words.percent(level)} CI", math.floor(10 * lowest) / 10, 1, "rate"),
        (*behind, *marks),
        tuple(legend),
        message="" if scores else "No curve in Graph has a follow-up time.",
    )
    return Figure.of(plot)


def _own_horizons(scene: Scene, curves: list[Curve]) -> dict[float, AucInference]:
    found = {
        series.horizon: ready(formula_inference, scene.results, series, scene.level, "default")
        for series in (curve.series for curve in curves)
        if series and series.horizon is not None
    }
    return {horizon: one for horizon, one in found.items() if isinstance(one, AucInference)}


def _columns(found: Mapping[float, AucInference]) -> Floats:
    """The times, the AUCs, and their lower and upper limits."""
    rows = [(time, one.auc, *Estimate(one.auc, one.interval).limits) for time, one in found.items()]
    return np.array(rows).T.copy()


def _texts(name: str, found: Mapping[float, AucInference]) -> list[str]:
    return [
        f"{name}\nHorizon {words.number(time)}\n"
        f"AUC {words.area(one.auc)} ({words.interval(one.interval)})"
        for time, one in found.items()
    ]


OVER_TIME = View(
    "over-time",
    "Over time",
    "The AUC at each horizon, with pointwise confidence intervals.",
    over_time_figure,
    lambda scene: any(map(is_followed, scene.document.graphed)),
    options=lambda document: ("level",),
)
