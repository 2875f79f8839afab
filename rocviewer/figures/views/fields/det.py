"""The DET view: both error rates on normal-deviate axes, where binormal scores give a line."""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import Counted
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.measures.areas import outline_of
from rocviewer.analysis.measures.shape import Outline
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.extra_measure import ExtraMeasure
from rocviewer.document.sources.kinds import Source
from rocviewer.figures.model.marks import Axis, Figure, LegendEntry, Line, Mark, Plot
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.fields.legend import with_measure
from rocviewer.figures.views.handles import AtPoint, Selects
from rocviewer.figures.views.operating_marks import (
    focus_of,
    operating_points,
    rings,
    threshold_line,
)
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats
from rocviewer.stats.measures.crossing import equal_error_rate

_FAR = 1000.0
"""Where a rate of 0 or 1 is drawn: so far off that the stroke to it is level or upright."""
_EQUAL = Polyline(np.array([-_FAR, _FAR]), np.array([-_FAR, _FAR]), rising=True)
_USUAL_LOW, _LOWEST = NormalDist().inv_cdf(0.01), NormalDist().inv_cdf(1e-12)


class _Drawn(Struct, frozen=True):
    outline: Outline
    path: Polyline
    least: tuple[float, float]
    """The smallest deviates across and up that a case gives."""
    crossing: float


def det_figure(scene: Scene) -> Figure:
    drawn = {
        curve: found
        for curve in scene.document.graphed
        if isinstance(found := ready(_drawn, scene.results, curve.source), _Drawn)
    }
    marks: list[Mark] = [Line(_EQUAL, case_views.REFERENCE)]
    marks += [_line(scene, curve, one) for curve, one in reversed(drawn.items())]
    points = [
        (curve, at, drawn[curve].path.x.item(at.point), drawn[curve].path.y.item(at.point))
        for curve, at in operating_points(scene)
        if curve in drawn
    ]
    marks, focus = marks + rings(points), focus_of(scene, points)
    high = min(max([0.5, *(one.crossing + 1.2 for one in drawn.values())]), -_USUAL_LOW)
    across, up = (
        Axis(f"False {kind} rate (%)", max(min(_USUAL_LOW, *least), _LOWEST), high, "deviate")
        for side, kind in enumerate(("positive", "negative"))
        if (least := [0.0, *(one.least[side] for one in drawn.values())])
    )
    legend = (*_legend(scene), LegendEntry("Equal errors", case_views.REFERENCE))
    return Figure.of(Plot(across, up, tuple(marks), legend, "upper right", True, focus))


@cached("Drawing the error rates")
def _drawn(results: Results, source: Source) -> _Drawn | NotEstimable:
    line = outline_of(results, source)
    if isinstance(line, NotEstimable):
        return line
    x, y = _deviates(line.fp, line.negatives), _deviates(line.tp, line.positives)
    np.negative(y, out=y)
    least = float(x.min(where=x > -_FAR, initial=0)), float(y.min(where=y > -_FAR, initial=0))
    rate = equal_error_rate(line.as_tally)
    return _Drawn(line, Polyline(x, y), least, float(_deviates(np.array([rate]), 1)[0]))


def _deviates(masses: Floats, total: float) -> Floats:
    from scipy.special import ndtri

    rates = masses / total
    return np.asarray(ndtri(rates, out=rates).clip(-_FAR, _FAR, out=rates))


def _line(scene: Scene, curve: Curve, drawn: _Drawn) -> Line:
    cases = scene.cases(curve)
    line = drawn.outline

    def describe(point: int) -> str:
        lines = [scene.labels[curve.key]]
        if curve.series and isinstance(cases, Counted):
            lines.append(threshold_line(curve.series, cases.tally, point))
        missed = (line.positives - line.tp[point]) / line.positives
        lines.append(f"False positive rate {words.rate(line.fp[point] / line.negatives)}")
        return "\n".join([*lines, f"False negative rate {words.rate(missed)}"])

    return Line(drawn.path, curve.style, describe, (AtPoint if cases else Selects)(curve.key))


def _legend(scene: Scene) -> Iterator[LegendEntry]:
    for curve, name in scene.legend_names():
        entry, own = LegendEntry(name, curve.style), name == scene.labels[curve.key]
        yield with_measure(scene, curve, entry, ExtraMeasure("eer")) if own else entry


def _options(document: Document) -> Iterator[str]:
    yield from cutoff_options(document)
    yield from ["level"] if document.settings.figure.shows_intervals else ()


DET = View(
    "det",
    "DET",
    "Detection error trade-off, on normal-deviate axes. Lower left is better.",
    det_figure,
    applies=lambda scene: ExtraMeasure("eer") in scene.settings.measures,
    options=_options,
    rings=True,
    report_parts=lambda whole: [(whole, "")],
    on_request=True,
)
