"""The Calibration view: the reliability diagram, with the Brier score, slope and intercept."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.measures.calibration import calibration_of
from rocviewer.document.sources.kinds import Series
from rocviewer.figures.model.marks import (
    NO_KEY,
    Axis,
    Figure,
    LegendEntry,
    Line,
    Mark,
    Plot,
    Whiskers,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views import case_views
from rocviewer.figures.views.case_views import REFERENCE, Drawable
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import View
from rocviewer.stats.calibration.fit import Calibration
from rocviewer.stats.calibration.reliability import Bin, reliability
from rocviewer.stats.core.estimate import NotEstimable

_PREDICTED = Axis("Predicted probability", 0, 1, "rate")
_OBSERVED = Axis("Observed share of positives", 0, 1, "rate")
_DIAGONAL = Polyline(np.array([0.0, 1.0]), np.array([0.0, 1.0]), rising=True)
_MOST_WITH_INTERVALS = 3

_Fit = Calibration | NotEstimable | None


def calibration_figure(scene: Scene) -> Figure:
    curves, level = case_views.with_risks(scene), scene.level
    if not curves:
        return case_views.nothing_to_draw(scene, _PREDICTED, _OBSERVED, case_views.NEEDS_RISKS)
    diagrams = {
        each: diagram
        for each in curves
        if (diagram := ready(_diagram_of, scene.results, each.series, level))
    }
    fits = {each: ready(calibration_of, scene.results, each.series) for each in curves}
    detailed = case_views.prominent(scene, curves, _MOST_WITH_INTERVALS)
    marks: list[Mark] = [Line(_DIAGONAL, REFERENCE)]
    marks += [_whiskers(each, diagrams[each][0]) for each in detailed if each in diagrams]
    marks += [
        Line(path, each.curve.style, partial(_describe, each, bins, level, fits[each]))
        for each, (bins, path) in reversed(diagrams.items())
    ]
    # A rare outcome's probabilities would otherwise crowd into one corner.
    reach = max((_reach(bins) for bins, _ in diagrams.values()), default=1.0)
    x, y = (replace(axis, high=1.0 if reach > 0.5 else reach) for axis in (_PREDICTED, _OBSERVED))
    marks += case_views.threshold_guides(case_views.cutoffs_of(scene, curves), x)
    y = replace(y, label=f"{y.label}, with {words.percent(level)} CI")
    return Figure.of(
        Plot(x, y, tuple(marks), tuple(_legend(scene, fits)), "upper left", square=True)
    )


@cached("Binning the probabilities")
def _diagram_of(results: Results, series: Series, level: float) -> tuple[tuple[Bin, ...], Polyline]:
    cases = both_classes(results, series)
    bins = reliability(cases.sample, cases.tally, level)
    assert not isinstance(bins, NotEstimable)
    x, y = np.array([(each.mean_score, each.observed.value) for each in bins]).T
    return bins, Polyline(x, y)


def _reach(bins: tuple[Bin, ...]) -> float:
    return max(max(one.highest, one.observed.limits[1]) for one in bins)


def _whiskers(each: Drawable, bins: tuple[Bin, ...]) -> Whiskers:
    at, low, high = np.array([(one.mean_score, *one.observed.limits) for one in bins]).T
    return Whiskers("y", at, low, high, replace(each.curve.style, dash="solid", width=1.0))


def _describe(each: Drawable, bins: tuple[Bin, ...], level: float, fit: _Fit, place: int) -> str:
    one = bins[place]
    scores = " to ".join(dict.fromkeys(map(words.rate, (one.lowest, one.highest))))
    return each.hover(
        f"{words.counted_noun(one.cases, 'case')} scoring {scores}",
        f"Predicted {words.rate(one.mean_score)}",
        f"Observed {words.rate(one.observed.value)}",
        words.stated_interval(one.observed.interval, level),
        *_fit_lines(fit),
    )


def _legend(scene: Scene, fits: dict[Drawable, _Fit]) -> Iterator[LegendEntry]:
    """One curve's figures take a line each. Those of several form a table, to spare the names."""
    curves = list(fits)

    def entry(each: Drawable, plain: LegendEntry) -> LegendEntry:
        if not isinstance(fit := fits[each], Calibration):
            return replace(plain, value="…")
        brier = words.rate(fit.brier)
        if len(curves) == 1:
            return replace(plain, value=f"Brier {brier}")
        terms = (_coefficient(value, "none") for value in (fit.slope, fit.intercept))
        return replace(plain, value=" / ".join([brier, *terms]))

    if len(curves) > 1:
        yield LegendEntry("", NO_KEY, "Brier / slope / intercept")
    for line in case_views.legend_of(scene, curves, entry, case_views.NOT_RISKS):
        yield line
        if line.value.startswith("Brier") and isinstance(fit := fits[curves[0]], Calibration):
            yield LegendEntry("", NO_KEY, f"slope {_coefficient(fit.slope)}")
            yield LegendEntry("", NO_KEY, f"intercept {_coefficient(fit.intercept)}")
    yield LegendEntry("Perfect calibration", REFERENCE)


def _fit_lines(fit: _Fit) -> Iterator[str]:
    """What the legend has no room to explain."""
    if isinstance(fit, Calibration):
        for name, value in ("Slope", fit.slope), ("Intercept", fit.intercept):
            if isinstance(value, NotEstimable):
                yield f"{name} {words.not_estimable(value)}"
        if fit.left_out:
            cases = words.counted_noun(fit.left_out, "case")
            yield f"Slope and intercept leave out {cases} scoring 0 or 1"


def _coefficient(value: float | NotEstimable, absent: str = "not estimable") -> str:
    return absent if isinstance(value, NotEstimable) else f"{value:z.2f}".replace("-", "−")


CALIBRATION = View(
    "calibration",
    "Calibration",
    "Observed against predicted risk, in groups of like score.",
    calibration_figure,
    case_views.has_risks,
    options=lambda document: (*cutoff_options(document), "level", "probability"),
    scores_across=True,
)
