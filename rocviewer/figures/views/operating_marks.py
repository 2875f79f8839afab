"""How every view marks the operating points and describes a point."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.analysis.written import short_threshold, threshold_statement
from rocviewer.document.curve import Curve
from rocviewer.document.figures import Annotation
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import INK, Dots, Label, Mark
from rocviewer.figures.views.scene import Scene
from rocviewer.stats.core.tally import Tally

CUTOFF_LINE = Style(INK, "dashed", 1.2, "none")
_MOST_LABELS = 8
PlacedPoint = tuple[Curve, Chosen, float, float]
"""A curve's cut-off, and its x and y in a view."""


def operating_points(scene: Scene) -> Iterator[tuple[Curve, Chosen]]:
    """Those of the graphed curves, as far as they have been found yet."""
    for curve in scene.document.graphed:
        if chosen := scene.chosen(curve):
            yield curve, chosen


def operating_mark(x: float, y: float, style: Style) -> list[Mark]:
    """A dot in the curve's colour inside a ring. A drag takes hold of the line under it."""
    at = np.array([x]), np.array([y])
    dot = replace(style, marker="circle", marker_size=8.0, opacity=1.0)
    return [Dots(*at, dot), Dots(*at, Style(INK, width=1.5, marker_size=15.0), hollow=True)]


def rings(points: Iterable[PlacedPoint]) -> list[Mark]:
    return [mark for curve, _, x, y in points for mark in operating_mark(x, y, curve.style)]


def focus_of(scene: Scene, points: Iterable[PlacedPoint]) -> tuple[float, float] | None:
    return next(((x, y) for curve, _, x, y in points if curve == scene.selected), None)


def threshold_line(series: Series, tally: Tally, point: int) -> str:
    """The line of a hover text that names a point's threshold."""
    if (short := short_threshold(tally, point)) is None:
        return "No threshold gives this point"
    return f"Threshold {threshold_statement(series, short)}"


def cutoff_labels(
    scene: Scene, points: Sequence[PlacedPoint], predictive: bool = False
) -> tuple[Label, ...]:
    """Of cut-offs that are drawn at these x and y. On screen, or of many, only the selected."""
    if scene.settings.overlays.cutoff_marks != "labelled" or scene.crowded:
        return ()
    points = [point for point in points if not point[0].is_fold]
    if scene.on_screen or len(points) > _MOST_LABELS:
        points = [point for point in points if point[0] == scene.selected]

    def label(curve: Curve, chosen: Chosen, x: float, y: float) -> Label:
        rates = {"Se": chosen.tpr} | ({"PPV": y} if predictive else {"Sp": 1 - chosen.fpr})
        plain, percent = (
            chosen.statement + "\n" + ", ".join(f"{name} {show(rates[name])}" for name in rates)
            for show in (words.rate, _in_percent)
        )
        return Label(Annotation("cutoff", (curve.key,)), plain, curve.style, (x, y), percent)

    return tuple(label(*point) for point in points)


def _in_percent(rate: float) -> str:
    """With the digits of `words.rate`, so that it too never rounds to all or none."""
    return f"{Decimal(words.rate(rate)).scaleb(2):f}%"
