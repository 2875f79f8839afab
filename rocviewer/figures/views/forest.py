"""The forest view: each curve's AUC with its interval, one under another."""

import math

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.catalogue import in_table_order
from rocviewer.analysis.measures.areas import area_of
from rocviewer.analysis.measures.auc import curve_inference, interval_options
from rocviewer.analysis.measures.shape import Area
from rocviewer.figures.model.marks import GREY_LINE, Axis, Dots, Figure, Guide, Mark, Plot, Whiskers
from rocviewer.figures.views.handles import Selects
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import LINE_MM, Parts, View, even_parts
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import Interval

_CHANCE = Guide("x", 0.5, GREY_LINE)
_MOST_ROWS = 30
"""In one figure of a report."""


def forest_figure(scene: Scene) -> Figure:
    curves = in_table_order(scene.results, scene.document)
    marks: list[Mark] = [_CHANCE]
    ticks, lowest, focus = [], 0.5, None
    for place, curve in enumerate(curves):
        name, y = scene.labels[curve.key], np.array([float(len(curves) - place)])
        area = ready(area_of, scene.results, curve.source)
        ticks.append((y[0], f"{name} (no AUC)" if area and not isinstance(area, Area) else name))
        if not isinstance(area, Area):
            continue
        focus = (area.auc, y[0]) if curve == scene.selected else focus
        style = replace(curve.style.marked("diamond"), dash="solid", marker_size=9.0, opacity=1.0)
        text, lowest = f"{name}\nAUC {words.area(area.auc)}", min(lowest, area.auc)
        found = ready(curve_inference, scene.results, curve, scene.settings)
        if isinstance(found, AucInference) and isinstance(limits := found.interval, Interval):
            marks.append(Whiskers("x", y, np.array([limits.low]), np.array([limits.high]), style))
            text += f" ({words.interval(limits)})\n{limits.method.name}"
            lowest = min(lowest, limits.low)
        describe = (text,).__getitem__
        marks.append(Dots(np.array([area.auc]), y, style, False, describe, Selects(curve.key)))
    level = words.percent(scene.level)
    plot = Plot(
        Axis(f"AUC with {level} confidence interval", math.floor(10 * lowest) / 10, 1, "rate"),
        Axis("", 0.5, len(curves) + 0.5, ticks=tuple(reversed(ticks))),
        tuple(marks),
        focus=focus,
        scrolls=True,
    )
    return Figure.of(plot)


def _parts(whole: Scene) -> Parts:
    curves = in_table_order(whole.results, whole.document)
    return [(whole.showing(some), "") for some in even_parts(curves, _MOST_ROWS)]


FOREST = View(
    "forest",
    "Forest",
    "The AUCs, with their confidence intervals.",
    forest_figure,
    lambda scene: sum(curve.series is not None for curve in scene.document.graphed) > 1,
    options=lambda document: ("one_vs_one", *interval_options(document.settings)),
    report_parts=_parts,
    most_report_parts=100,
    report_height_mm=lambda figure: 16 + 1.6 * LINE_MM * len(figure.first.y.ticks or ()),
)
