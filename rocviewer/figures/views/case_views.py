"""What the views that need a curve's cases have in common: legends, guides and empty plots."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.cases import Counted
from rocviewer.analysis.cutoffs.operating import Chosen
from rocviewer.analysis.probabilities import is_probability, is_shrunk
from rocviewer.document.curve import Curve
from rocviewer.document.sources.kinds import Series
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import GREY, NO_KEY, Axis, Figure, Guide, LegendEntry, Plot
from rocviewer.figures.model.polyline import Polyline
from rocviewer.figures.views.handles import AtPoint, AtScore
from rocviewer.figures.views.scene import Scene
from rocviewer.stats.calibration.fit import why_not_risks
from rocviewer.stats.core.estimate import Interval
from rocviewer.stats.core.rates import prevalence_in_use
from rocviewer.stats.core.thresholds import threshold_at

REFERENCE = Style(GREY, "dashed", 1.2, "none")

_NEEDS_CASES = "This view needs a graphed curve with positive and negative cases."
NEEDS_RISKS = "This view needs probabilities: scores from 0 to 1, where higher means positive."
NOT_RISKS = "not probabilities"
# Enough vertices for the diagonal to bend smoothly on a logarithmic axis.
_ALONG = np.r_[0.0, np.geomspace(1e-12, 1.0, 600)]
DIAGONAL = Polyline(_ALONG, _ALONG, rising=True)

_MOST_LABELLED = 3
_MOST_REFERENCES = 8


class Drawable(Struct, frozen=True, eq=False):
    """A graphed curve whose cases have been counted."""

    curve: Curve
    series: Series
    cases: Counted
    label: str

    def hover(self, *lines: str) -> str:
        return "\n".join([self.label, *lines])


def drawable(scene: Scene) -> list[Drawable]:
    return [
        Drawable(curve, curve.series, cases, scene.labels[curve.key])
        for curve, cases in scene.with_cases()
        if curve.series
    ]


def all_drawable(scene: Scene) -> list[Drawable]:
    """None until all are counted. A view of a few would meanwhile show others in their place."""
    return [] if _is_counting(scene) else drawable(scene)


def _is_counting(scene: Scene) -> bool:
    counts = [scene.cases(curve) for curve in scene.document.graphed if curve.series]
    return any(found is None for found in counts)


def with_risks(scene: Scene) -> list[Drawable]:
    """Those whose scores are probabilities."""
    meant = (each for each in drawable(scene) if is_probability(each.curve))
    risks = (each for each in meant if why_not_risks(each.cases.tally) is None)
    return [each for each in risks if ready(is_shrunk, scene.results, each.series) is False]


def has_risks(scene: Scene) -> bool:
    return bool(with_risks(scene))


def in_front(scene: Scene, curves: Sequence[Drawable]) -> Drawable:
    """The selected one, or else the first."""
    key = scene.selected.key if scene.selected else None
    return next((each for each in curves if each.curve.key == key), curves[0])


def prominent(scene: Scene, curves: Sequence[Drawable], most: int) -> list[Drawable]:
    """The curves that get a detail: all but folds if at most `most`, or else the selected one."""
    main = [each for each in curves if not each.curve.is_fold] or curves
    return list(main) if len(main) <= most else [in_front(scene, curves)]


def nothing_to_draw(scene: Scene, x: Axis, y: Axis, needs: str = _NEEDS_CASES) -> Figure:
    """Empty axes. They say what the view needs, unless curves are still being counted."""
    message = "" if _is_counting(scene) else needs
    return Figure.of(Plot(x, y, square=x.kind == y.kind, message=message))


def legend_of(
    scene: Scene,
    drawn: Collection[Drawable],
    entry: Callable[[Drawable, LegendEntry], LegendEntry] = lambda _, plain: plain,
    otherwise: str = "…",
) -> Iterator[LegendEntry]:
    """An entry for each graphed curve but averages. One that is not drawn says why not."""
    by_key = {each.curve.key: each for each in drawn}
    for curve, name in scene.legend_curves():
        plain = LegendEntry(name, curve.style)
        if each := by_key.get(curve.key):
            yield entry(each, plain) if name == each.label else plain
        elif not curve.source.members:
            yield LegendEntry(name, NO_KEY, "has no cases")
        elif curve.series is None:
            continue
        elif (cases := scene.cases(curve)) is None:
            yield replace(plain, value="…")
        elif isinstance(cases, Counted):
            yield LegendEntry(name, NO_KEY, otherwise, hint=True)
        else:
            yield plain if curve.is_fold else LegendEntry(name, NO_KEY, "needs both classes")
    yield from others_in_list(scene)


def legend_interval(scene: Scene, limits: object) -> str:
    """Empty unless it is an interval."""
    return words.stated_interval(limits, scene.level) if isinstance(limits, Interval) else ""


def others_in_list(scene: Scene) -> Iterator[LegendEntry]:
    if scene.crowded and scene.selected:
        yield LegendEntry(f"and {len(scene.document.graphed) - 1} more in Graph", NO_KEY, hint=True)


def references(
    scene: Scene, curves: Sequence[Drawable], name: str
) -> tuple[list[tuple[float, Style]], LegendEntry]:
    """The prevalences to draw a reference line for, and their entry in the legend."""
    stated = scene.settings.stakes.prevalence

    def own(each: Drawable) -> tuple[float, Style]:
        style = replace(REFERENCE, colour=each.curve.style.colour, width=1.0)
        return prevalence_in_use(each.cases.tally, stated), style

    lines = [own(each) for each in prominent(scene, curves, len(curves))]
    shares = [share for share, _ in lines]
    if max(shares) - min(shares) <= 1e-9 * max(shares):
        return [(shares[0], REFERENCE)], LegendEntry(name, REFERENCE)
    if len(lines) <= _MOST_REFERENCES:
        return lines, LegendEntry(f"{name}, for each curve", REFERENCE)
    front = in_front(scene, curves)
    share, style = own(front)
    return [(share, style)], LegendEntry(f"{name}, for {front.label}", style)


def cutoffs_of(scene: Scene, curves: Collection[Drawable]) -> list[tuple[Drawable, Chosen]]:
    """The operating points back to front, with the selected curve's foremost."""
    found = [(each, chosen) for each in curves if (chosen := scene.chosen(each.curve))]
    key = scene.selected.key if scene.selected else None
    return sorted(found, key=lambda pair: pair[0].curve.key != key)[::-1]


def place_on(axis: Axis, chosen: Chosen, as_written: bool = False) -> float:
    """Where a cut-off is drawn. One off the axis is drawn at its end, to be dragged back.

    A line through a score would not show which side that score is on, so it goes to the midpoint.
    """
    place, tally = chosen.shown_threshold, chosen.cases.tally
    if place is None:
        return axis.high if (chosen.point == 0) != chosen.series.lower else axis.low
    if not as_written and chosen.point and tally.scores[chosen.point - 1] == place:
        middle = threshold_at(tally, chosen.point)
        place = place if middle is None else middle
    return min(max(place, axis.low), axis.high)


def threshold_guides(
    cutoffs: Sequence[tuple[Drawable, Chosen]], axis: Axis, handle: type[AtPoint] = AtScore
) -> list[Guide]:
    """A line for each different cut-off or, where there are many, for the last only."""
    different = list({chosen.statement: (each, chosen) for each, chosen in cutoffs}.values())
    shown = cutoffs[-1:] if len(different) > _MOST_LABELLED else different
    return [threshold_guide(each, chosen, axis, handle) for each, chosen in shown]


def threshold_guide(
    each: Drawable, chosen: Chosen, axis: Axis, handle: type[AtPoint] = AtScore
) -> Guide:
    curve, place = each.curve, place_on(axis, chosen, as_written=handle is not AtScore)
    style = Style(curve.style.colour, "dotted", 1.5, "none")
    return Guide("x", place, style, chosen.statement, None if curve.locked else handle(curve.key))
