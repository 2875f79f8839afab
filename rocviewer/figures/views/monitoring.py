"""The Monitoring view: one curve's AUC, rates and scores, period by period."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.monitoring.periods import (
    PeriodResult,
    baseline_of,
    find_period,
    is_monitored,
    periods_of,
    rates_at_cutoff,
)
from rocviewer.analysis.monitoring.table import PERIODS
from rocviewer.document.curve import Curve
from rocviewer.document.style import COLOURS, Style
from rocviewer.figures.model.marks import (
    GREY,
    GREY_LINE,
    INK,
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
from rocviewer.figures.views.handles import AtPeriod
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import Parts, View
from rocviewer.stats.auc.inference import AucInference
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.sample import Floats

_SENSITIVITY = Style(COLOURS[3], marker="triangle")
_FALSE_ALARMS = Style(COLOURS[2], marker="triangle-down")
_PREVALENCE = Style(INK, "dashed", 1.2, "square")
_UNLABELLED = Style(GREY, "dotted", 1.2, "diamond")
_CLASSES = Style(COLOURS[4], marker="triangle"), Style(COLOURS[5], marker="triangle-down")
# Past this many periods, markers shrink and error bars give way to a band.
_SPARSE = 40
_MOST_TICKS = 8


def monitored(scene: Scene) -> Curve | None:
    curves = [curve for curve in scene.document.graphed if is_monitored(curve)]
    return scene.selected if scene.selected in curves else next(iter(curves), None)


def periods_in(scene: Scene, curve: Curve) -> list[PeriodResult] | NotEstimable | None:
    assert curve.series
    return ready(periods_of, scene.results, curve.series, scene.settings.period, scene.level)


def monitoring_figure(scene: Scene) -> Figure:
    curve = monitored(scene)
    periods = periods_in(scene, curve) if curve else NotEstimable("no curve has a date column")
    if not curve or not isinstance(periods, list) or not periods:
        needs = f"Nothing to show: {periods.reason}." if isinstance(periods, NotEstimable) else ""
        return Figure.of(Plot(Axis("", 0, 1), Axis("AUC", 0, 1, "rate"), message=needs))
    middles = np.array([(one.span.start + one.span.stop - 1) / 2 for one in periods])
    timeline = _Timeline(curve, periods, middles)
    areas = [
        Estimate(one.inference.auc, one.inference.interval)
        if isinstance(one.inference, AucInference)
        else None
        for one in periods
    ]
    style = replace(curve.style, dash="solid", opacity=1.0)
    marks = [*_guides(scene, timeline), *timeline.marks("AUC", areas, style)]
    lows = [area.limits[0] for area in areas if area]
    name = f"AUC with {words.percent(scene.level)} CI"
    if absent := areas.count(None):
        name += f" (none in {words.counted_noun(absent, 'period')} with one class)"
    top = Plot(
        timeline.axis(),
        Axis("AUC", min(np.floor(10 * min(lows, default=0)) / 10, 0.5), 1, "rate"),
        tuple(marks),
        (LegendEntry(f"{scene.labels[curve.key]}: {name}", style),),
    )
    return Figure.of(top, _rates(scene, timeline), _scores(timeline))


class _Timeline(Struct, frozen=True):
    curve: Curve
    periods: list[PeriodResult]
    x: Floats

    def axis(self) -> Axis:
        assert self.curve.series
        data = self.curve.series.dataset
        low, high = self.periods[0].span.start - 0.5, self.periods[-1].span.stop - 0.5
        if data.days is not None:
            return Axis(data.time_column or "", low, high, "date")
        named = self.periods[:: -(-len(self.periods) // _MOST_TICKS)]
        ticks = tuple((float(one.span.start), one.span.name) for one in named)
        return Axis(data.time_column or "", low, high, ticks=ticks)

    def marks(self, name: str, values: Sequence[Estimate | None], style: Style) -> list[Mark]:
        shown = [(place, value) for place, value in enumerate(values) if value]
        if not shown:
            return []
        x, y = self.x[[place for place, _ in shown]], np.array([one.value for _, one in shown])
        low, high = np.array([value.limits for _, value in shown]).T
        sparse = len(self.periods) <= _SPARSE
        style = replace(style, width=min(style.width, 1.5), marker_size=6.0 if sparse else 3.0)

        def describe(dot: int) -> str:
            place, value = shown[dot]
            limits = value.interval
            known = f" ({words.interval(limits)})" if isinstance(limits, Interval) else ""
            return f"{self.periods[place].span.name}\n{name} {words.rate(value.value)}{known}"

        marks: list[Mark] = []
        if (low < high).any():
            bars = Whiskers("y", x, low, high, replace(style, width=1.0, dash="solid"))
            marks.append(bars if sparse else Ribbon(x, low, high, style.colour))
        handle = AtPeriod(self.curve.key, tuple(self.periods[p].span.start for p, _ in shown))
        return [
            *marks,
            Line(Polyline(x, y), replace(style, marker="none"), describe, handle),
            Dots(x, y, style.marked(), False, describe, handle),
        ]


def _known(rate: Estimate | NotEstimable) -> Estimate | None:
    return rate if isinstance(rate, Estimate) else None


def _plain(values: Sequence[float | None]) -> list[Estimate | None]:
    none = NotEstimable("none is computed")
    return [Estimate(v, none) if v is not None and np.isfinite(v) else None for v in values]


def _guides(scene: Scene, timeline: _Timeline) -> list[Mark]:
    picked = find_period(timeline.periods, scene.period)
    baseline = baseline_of(timeline.periods, scene.settings.baseline)
    if picked is None:
        return []
    return [
        Guide("x", (one.span.start + one.span.stop - 1) / 2, style)
        for one, style in ((baseline, replace(GREY_LINE, dash="dotted")), (picked, GREY_LINE))
        if one
    ]


def _rates(scene: Scene, timeline: _Timeline) -> Plot:
    settings, periods = scene.settings, timeline.periods
    lines = [("Prevalence", _plain([one.prevalence for one in periods]), _PREVALENCE)]
    if any(one.missing_truth for one in periods):
        lines.append(("No label", _plain([one.missing_truth for one in periods]), _UNLABELLED))
    chosen = scene.chosen(timeline.curve)
    if chosen and chosen.shown_threshold is not None:
        rates = ready(rates_at_cutoff, scene.results, chosen, settings) or []
        found = [_known(at.sensitivity) for at in rates]
        lines[:0] = [
            (f"Sensitivity at {chosen.statement}", found, _SENSITIVITY),
            ("FPR", [_known(at.false_positive_rate) for at in rates], _FALSE_ALARMS),
        ]
    return Plot(
        timeline.axis(),
        Axis("Rate", 0, 1, "rate"),
        tuple(mark for line in lines for mark in timeline.marks(*line)),
        tuple(LegendEntry(name, style) for name, _, style in lines),
    )


def _scores(timeline: _Timeline) -> Plot:
    marks: list[Mark] = []
    legend, bounds = [], []
    for name, style in zip(("positives", "negatives"), _CLASSES, strict=True):
        low, median, high = np.array([getattr(one.quartiles, name) for one in timeline.periods]).T
        held = np.isfinite(low) & np.isfinite(high)
        if held.any():
            marks.append(Ribbon(timeline.x[held], low[held], high[held], style.colour))
            bounds += [low[held].min(), high[held].max()]
        marks += timeline.marks(f"Median of {name}", _plain(median.tolist()), style)
        legend.append(LegendEntry(f"{name.capitalize()}: median and quartiles", style))
    lowest, highest = min(bounds, default=0.0), max(bounds, default=1.0)
    axis = Axis("Score", lowest, highest if highest > lowest else lowest + max(abs(lowest), 1))
    return Plot(timeline.axis(), axis, tuple(marks), tuple(legend))


def _parts(whole: Scene) -> Parts:
    for curve in filter(is_monitored, whole.document.graphed):
        yield replace(whole, selected=curve), whole.labels[curve.key]


MONITORING = View(
    "monitoring",
    "Monitoring",
    "Performance over time.",
    monitoring_figure,
    lambda scene: bool(monitored(scene)),
    menu=("period",),
    options=lambda document: PERIODS.options(document, False),
    report_parts=_parts,
)
