"""What the ROC view draws around its curves: bands, the partial range, hulls and iso-cost."""

from itertools import product
from typing import Literal

import numpy as np
from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.cutoffs.operating import choose
from rocviewer.analysis.cutoffs.rules import costs_in_use
from rocviewer.analysis.measures.averages import spread_of
from rocviewer.analysis.measures.fixed_rates import fixed_rates, rate_at_fixed, values_text
from rocviewer.analysis.measures.intervals import band_of
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import (
    GREY,
    INK,
    NO_KEY,
    Dots,
    Guide,
    LegendEntry,
    Line,
    Mark,
    Ribbon,
    Shade,
    Whiskers,
)
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views.case_views import drawable
from rocviewer.figures.views.fields.binormal import binormal_overlay
from rocviewer.figures.views.handles import RangeEdge
from rocviewer.figures.views.scene import Scene
from rocviewer.stats.auc.average_curve import Spread
from rocviewer.stats.auc.band import ConfidenceBand, FixedRate
from rocviewer.stats.auc.hull import convex_hull
from rocviewer.stats.core.estimate import Estimate, Interval
from rocviewer.stats.core.rates import prevalence_in_use

_EDGE = Style(GREY, "dashed", 1.0, "none")
_FIXED = Style(GREY, "dotted", 1.0, "none")
_DODGE = 0.018
_HULL = Style(INK, "dashed", 1.2, "none")
_ISO_COST = Style(INK, "dotted", 1.5, "none")
# More shades than this cannot be told apart, so only the selected curve is then shaded.
_MOST_SHADED = 4


class Layers(Struct):
    """The marks behind the curves, those in front, and their entries in the legend."""

    behind: list[Mark] = field(default_factory=list)
    ahead: list[Mark] = field(default_factory=list)
    keys: list[LegendEntry] = field(default_factory=list)


def overlays(scene: Scene, paths: dict[Curve, Polyline]) -> Layers:
    layers = Layers()
    prominent = [curve for curve in paths if not curve.is_faint]
    if len(prominent) > _MOST_SHADED:
        prominent = [curve for curve in prominent if curve == scene.selected]
    _spreads(scene, prominent, layers)
    _partial_range(scene, {curve: paths[curve] for curve in prominent}, layers)
    if scene.settings.overlays.band:
        _bands(scene, prominent, layers)
    for rate in ("specificity", "sensitivity"):
        _fixed_rates(scene, prominent, fixed_rates(scene.settings, rate), layers)
    if scene.settings.overlays.binormal:
        fits, keys = binormal_overlay(scene, prominent)
        layers.ahead += fits
        layers.keys += keys
    _hull(scene, layers)
    if scene.settings.overlays.iso_cost:
        _iso_cost(scene, layers)
    return layers


def _area_key(name: str, colours: list[str]) -> list[LegendEntry]:
    colour = colours[0] if len(set(colours)) == 1 else GREY
    return [LegendEntry(name, Style(colour), area=True)] if colours else []


def _spreads(scene: Scene, curves: list[Curve], layers: Layers) -> None:
    colours = []
    for curve in curves:
        if curve.average and curve.average.kind == "folds":
            spread = ready(spread_of, scene.results, curve.average)
            if isinstance(spread, Spread):
                low, high = (np.clip(spread.mean + side * spread.sd, 0, 1) for side in (-1, 1))
                layers.behind.append(Ribbon(spread.fpr, low, high, curve.style.colour, 0.12))
                colours.append(curve.style.colour)
    layers.keys += _area_key("± 1 SD over folds", colours)


def _bands(scene: Scene, curves: list[Curve], layers: Layers) -> None:
    how, colours = scene.settings.uncertainty, []
    for curve in curves:
        found = (
            ready(band_of, scene.results, curve.series, scene.settings) if curve.series else None
        )
        if isinstance(found, ConfidenceBand):
            layers.behind.append(Ribbon(found.fpr, found.low, found.high, curve.style.colour))
            colours.append(curve.style.colour)
    layers.keys += _area_key(f"Pointwise {words.percent(how.level)} band", colours)


def _partial_range(scene: Scene, paths: dict[Curve, Polyline], layers: Layers) -> None:
    span = scene.settings.partial
    if span is None:
        return
    along: Literal["x", "y"] = "x" if span.axis == "fpr" else "y"
    layers.behind += [
        Shade(path, curve.style.colour, along, span.low, span.high) for curve, path in paths.items()
    ]
    layers.ahead += [
        Guide(along, span.low, _EDGE, handle=RangeEdge("low")),
        Guide(along, span.high, _EDGE, handle=RangeEdge("high")),
    ]
    name = f"Partial AUC, {span.axis.upper()} {span.low:.10g}–{span.high:.10g}"
    layers.keys += _area_key(name, [curve.style.colour for curve in paths])


def _fixed_rates(
    scene: Scene, curves: list[Curve], targets: list[FixedRate], layers: Layers
) -> None:
    settings, before = scene.settings, len(layers.ahead)
    for fixed, curve in product(targets, curves):
        found = curve.series and ready(rate_at_fixed, scene.results, curve.series, settings, fixed)
        if isinstance(found, Estimate) and isinstance(limits := found.interval, Interval):
            style = replace(curve.style, dash="solid", width=1.5)
            at, value, low, high = np.c_[[fixed.value, found.value, limits.low, limits.high]]
            # Bars at one rate stand side by side, or each would hide the others.
            aside = _DODGE * (curves.index(curve) - (len(curves) - 1) / 2)
            if fixed.rate == "specificity" and settings.overlays.log_fpr:
                at = 1 - (1 - at) * 10 ** (3 * aside)
            else:
                at = at - aside
            layers.ahead += (
                [Whiskers("y", 1 - at, low, high, style), Dots(1 - at, value, style, hollow=True)]
                if fixed.rate == "specificity"
                else [
                    Whiskers("x", at, 1 - high, 1 - low, style),
                    Dots(1 - value, at, style, hollow=True),
                ]
            )
    if len(layers.ahead) > before:
        level = words.percent(settings.uncertainty.level)
        name = f"Bars: {level} CI at {targets[0].rate} {values_text(targets)}"
        layers.keys.append(LegendEntry(name, NO_KEY))
        across = targets[0].rate == "specificity"
        layers.behind += [
            Guide("x", 1 - one.value, _FIXED) if across else Guide("y", one.value, _FIXED)
            for one in (targets if curves[1:] else [])
        ]


def _hull(scene: Scene, layers: Layers) -> None:
    kind = scene.settings.overlays.hull
    members = tuple(
        each.series
        for each in drawable(scene)
        if kind == "all" or (kind == "selected" and each.curve == scene.foremost)
    )
    path = ready(_hull_path, scene.results, members) if members else None
    if path and scene.foremost:
        style = _HULL if kind == "all" else replace(_HULL, colour=scene.foremost.style.colour)
        layers.ahead.append(Line(path, style))
        layers.keys.append(LegendEntry("Convex hull", style))


@cached("Finding the convex hull")
def _hull_path(results: Results, members: tuple[Series, ...]) -> Polyline:
    hull = convex_hull(*(both_classes(results, series).tally for series in members))
    return Polyline(hull.fpr, hull.tpr, rising=True)


def _iso_cost(scene: Scene, layers: Layers) -> None:
    """The points as costly as the operating point or, without one, as the cheapest."""
    curve, stakes = scene.foremost, scene.settings.stakes
    if curve is None or curve.series is None:
        return
    if curve.cutoff:
        chosen = scene.chosen(curve)
    else:
        chosen = ready(choose, scene.results, curve.series, Cutoff("cost"), stakes)
    if chosen is None:
        return
    share = prevalence_in_use(chosen.cases.tally, stakes.prevalence)
    costs = costs_in_use(curve.cutoff, stakes)
    run, rise = costs.false_negative * share, costs.false_positive * (1 - share)
    moving = [(at, step) for at, step in ((chosen.fpr, run), (chosen.tpr, rise)) if step]
    first = max(-at / step for at, step in moving)
    last = min((1 - at) / step for at, step in moving)
    along = first + (last - first) * np.r_[0.0, np.geomspace(1e-9, 1.0, 200)]
    path = Polyline(chosen.fpr + run * along, chosen.tpr + rise * along, rising=True)
    layers.ahead.append(Line(path, _ISO_COST))
    layers.keys.append(LegendEntry("Equal expected cost", _ISO_COST))
