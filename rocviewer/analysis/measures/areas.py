"""The line, the area and the description of a curve, by the kind of its source."""

from collections.abc import Callable
from typing import Any

import numpy as np
from msgspec import Struct

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.facts import series_facts
from rocviewer.analysis.measures.averages import average_area, average_facts, average_outline
from rocviewer.analysis.measures.measure import measured
from rocviewer.analysis.measures.shape import Area, Outline, outline_of_tally
from rocviewer.document.curve import Curve
from rocviewer.document.sources.kinds import Average, ReadyMade, Series, Source
from rocviewer.stats.auc.area import BELOW_CHANCE, auc, grade
from rocviewer.stats.core.estimate import NotEstimable


class _OfSource(Struct, frozen=True):
    """Each function takes a source of that kind."""

    outline: Callable[[Results, Any], Outline | NotEstimable]
    area: Callable[[Results, Any], Area | NotEstimable]
    facts: Callable[[Results, Any], list[str]]


def _series_outline(results: Results, series: Series) -> Outline | NotEstimable:
    return measured(results, series, lambda _, tally: outline_of_tally(tally))


def _series_area(results: Results, series: Series) -> Area | NotEstimable:
    return measured(results, series, lambda _, tally: Area(auc(tally), grade(tally)))


_KINDS: dict[type[Source], _OfSource] = {
    Series: _OfSource(_series_outline, _series_area, series_facts),
    Average: _OfSource(average_outline, average_area, average_facts),
    ReadyMade: _OfSource(
        lambda _, given: Outline(given.data.fpr, given.data.tpr),
        lambda _, given: Area(float(np.trapezoid(given.data.tpr, given.data.fpr))),
        lambda _, given: [
            "Ready-made points. With no cases there is no interval, test or cut-off."
        ],
    ),
}


@cached("Counting the curve")
def outline_of(results: Results, source: Source) -> Outline | NotEstimable:
    return _KINDS[type(source)].outline(results, source)


@cached("Counting the curve")
def area_of(results: Results, source: Source) -> Area | NotEstimable:
    return _KINDS[type(source)].area(results, source)


def facts_of(results: Results, curve: Curve) -> list[str]:
    """The lines that say what a curve was computed from."""
    return _KINDS[type(curve.source)].facts(results, curve.source)


def is_below_chance(results: Results, curve: Curve) -> bool:
    area = area_of(results, curve.source)
    return isinstance(area, Area) and area.grade == BELOW_CHANCE
