"""One class's scores as dots when few and as a histogram when many, within a height of 1."""

import math
from dataclasses import dataclass

import numpy as np

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, counted
from rocviewer.document.sources import Series
from rocviewer.figures.geometry.frame import Scale
from rocviewer.figures.polyline import Polyline
from rocviewer.stats.class_scores import histogram
from rocviewer.stats.ranks import Indices
from rocviewer.stats.sample import Floats
from rocviewer.stats.tally import Tally

_MOST_DOTS = 200
_MOST_LANES = 17
_DOTS_ACROSS = 70
_TALLEST_BAR = 0.94
_BINS = 20, 100


@dataclass(frozen=True, eq=False)
class Swarm:
    """A dot a case."""

    steps: Indices
    """Each dot's index into the tally's scores."""
    lanes: Floats
    """0, 1, −1, 2…: how far each is nudged aside, so that none hides another."""


@dataclass(frozen=True, eq=False)
class Bars:
    outline: Polyline
    """Three vertices a bin: its top's left end, middle and right end. Negatives hang down."""
    edges: Floats
    masses: Floats


@dataclass(frozen=True, eq=False)
class ClassShape:
    body: Swarm | Bars
    total: float
    below: float
    above: float
    """The mass that is off the scale at either end."""


@cached("Counting the scores")
def class_shapes(
    results: Results, series: Series, low: float, high: float, log: bool
) -> tuple[ClassShape, ClassShape]:
    """The positives, then the negatives. Bars show shares of their class, on one scale."""
    cases = counted(results, series)
    assert isinstance(cases, Counted)
    tally, sample = cases.tally, cases.sample
    sides = tally.tp, tally.fp
    swarms = [_swarm(tally, side, low, high, log) for side in sides]
    positives = int(np.count_nonzero(sample.positive))
    sizes = (
        [side[-1] for side in sides] if tally.whole else [positives, len(sample.scores) - positives]
    )
    fewest = min((n for n, swarm in zip(sizes, swarms, strict=True) if not swarm), default=0)
    found = histogram(tally, low, high, int(np.clip(math.sqrt(fewest), *_BINS)), log)
    masses = found.positives, found.negatives
    tallest = max(
        (m[1:-1].max() / m.sum() for m, swarm in zip(masses, swarms, strict=True) if not swarm),
        default=0,
    )
    first, second = (
        ClassShape(
            swarm
            or _bars(found.edges, mass[1:-1], sign * _TALLEST_BAR / mass.sum() / (tallest or 1)),
            float(mass.sum()),
            float(mass[0]),
            float(mass[-1]),
        )
        for mass, swarm, sign in zip(masses, swarms, (1, -1), strict=True)
    )
    return first, second


def _swarm(tally: Tally, side: Floats, low: float, high: float, log: bool) -> Swarm | None:
    """None for many cases, for many ties, and for weights, which a dot would not show."""
    if not tally.whole or side[-1] > _MOST_DOTS:
        return None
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


def _bars(edges: Floats, masses: Floats, unit: float) -> Bars:
    x = np.column_stack((edges[:-1], edges[:-1] / 2 + edges[1:] / 2, edges[1:])).ravel()
    return Bars(Polyline(x, np.repeat(masses * unit, 3)), edges, masses)
