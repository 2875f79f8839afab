"""One class's scores as dots when few and as a histogram when many, within a height of 1."""

import math

import numpy as np
from msgspec import Struct

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes
from rocviewer.document.sources.kinds import Series
from rocviewer.figures.layout.frame import Scale
from rocviewer.figures.model.polyline import Polyline
from rocviewer.stats.core.class_scores import histogram, quantiles
from rocviewer.stats.core.ranks import Indices
from rocviewer.stats.core.sample import Floats
from rocviewer.stats.core.tally import Tally

_MOST_DOTS = 200
_MOST_LANES = 29
_DOTS_ACROSS = 70
_TALLEST_BAR = 0.88
_BINS = 20, 64


class Swarm(Struct, frozen=True, eq=False):
    """A dot a case."""

    steps: Indices
    """Each dot's index into the tally's scores."""
    lanes: Floats
    """0, 1, −1, 2…: how far each is nudged aside, so that none hides another."""


class Bars(Struct, frozen=True, eq=False):
    outline: Polyline
    """From the baseline and back, by each bar's left end, middle and right end. Negatives hang."""
    edges: Floats
    masses: Floats

    def bin_of(self, vertex: int) -> int:
        return min(max((vertex - 1) // 3, 0), len(self.masses) - 1)


class ClassShape(Struct, frozen=True, eq=False):
    body: Swarm | Bars
    total: float
    below: float
    above: float
    """The mass that is off the scale at either end."""


@cached("Counting the scores")
def class_shapes(
    results: Results, series: Series, low: float, high: float, log: bool
) -> tuple[ClassShape, ClassShape]:
    """The positives, then the negatives. Each fills its own height, however rare its class."""
    cases = both_classes(results, series)
    tally = cases.tally
    sides = tally.tp, tally.fp
    # A dot would not show its weight.
    few = [tally.whole and side[-1] <= _MOST_DOTS for side in sides]
    swarms = [
        _swarm(tally, s, low, high, log) if f else None for s, f in zip(sides, few, strict=True)
    ]
    if all(few) and not all(swarms):
        # Classes of a like size are easier to compare in the same form.
        swarms = [None, None]

    def shape(positive: bool) -> ClassShape:
        found = histogram(tally, low, high, _bins(cases, positive, Scale(low, high, log=log)), log)
        masses = found.positives if positive else found.negatives
        body = swarms[not positive] or _bars(found.edges, masses[1:-1], positive)
        return ClassShape(body, float(sides[not positive][-1]), float(masses[0]), float(masses[-1]))

    return shape(True), shape(False)


def _bins(cases: Counted, positive: bool, scale: Scale) -> int:
    """Freedman and Diaconis's rule, within what looks like a histogram."""
    tally, (fewest, most) = cases.tally, _BINS
    if scale.low == scale.high or len(tally.scores) <= fewest:
        return most
    size = tally.positives if positive else tally.negatives
    if not tally.whole:
        size = int(np.count_nonzero(cases.sample.positive == positive))
    found = quantiles(tally, (0.25, 0.75))
    first, third = scale.place(found.positives if positive else found.negatives).clip(0, 1)
    return int(np.clip(1 / max(2 * (third - first) / size ** (1 / 3), 1 / most), fewest, most))


def _swarm(tally: Tally, side: Floats, low: float, high: float, log: bool) -> Swarm | None:
    """None where too many cases tie or crowd together."""
    steps = side.searchsorted(np.arange(side[-1]), "right") - 1
    steps = steps[(tally.scores[steps] >= low) & (tally.scores[steps] <= high)]
    places = np.zeros(len(steps))
    if low < high:
        places = Scale(low, high, 0, _DOTS_ACROSS, log).place(tally.scores[steps])
    lanes = np.empty(len(steps))
    last = [math.inf] * _MOST_LANES
    for dot, place in enumerate(places):
        lane = next((n for n, taken in enumerate(last) if abs(place - taken) >= 1), None)
        if lane is None:
            return None
        last[lane], lanes[dot] = place, (lane + 1) // 2 * (1 if lane % 2 else -1)
    return Swarm(steps, lanes)


def _bars(edges: Floats, masses: Floats, upward: bool) -> Bars:
    x = np.column_stack((edges[:-1], edges[:-1] / 2 + edges[1:] / 2, edges[1:])).ravel()
    heights = masses / (masses.max() or 1) * (_TALLEST_BAR if upward else -_TALLEST_BAR)
    return Bars(Polyline(np.r_[x[0], x, x[-1]], np.r_[0, np.repeat(heights, 3), 0]), edges, masses)
