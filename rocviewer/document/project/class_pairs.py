"""Averages over every pair of many classes, which are stored by class and not by pair.

In full, the pairs of 330 classes would pass the limit for project.json.
"""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from rocviewer.document.document import Document
from rocviewer.document.project.faults import require
from rocviewer.document.sources.kinds import Series
from rocviewer.tables.limits import CURVES

EACH_OTHER_CLASS = -1
"""As a member's `rival`."""
_MOST_IN_FULL = 1000
_MOST_PAIRS = 10 * CURVES**2

Members = tuple[Series, ...]


def by_class(document: Document) -> Document:
    def shortened(members: Members) -> Members:
        if len(members) <= _MOST_IN_FULL or not members[0].dataset.classes:
            return members
        firsts = members[:: len(members[0].dataset.scores) - 1]
        short = tuple(replace(one, rival=EACH_OTHER_CLASS) for one in firsts)
        return short if _spelt_out(short) == members else members

    return _with_members(document, shortened)


def by_pair(document: Document) -> Document:
    members = (one for curve in document.curves for one in curve.source.members)
    pairs = sum(len(one.dataset.scores) for one in members if one.rival == EACH_OTHER_CLASS)
    require(pairs <= _MOST_PAIRS, f"its averages have more than {_MOST_PAIRS:,} pairs of classes")
    return _with_members(document, _spelt_out) if pairs else document


def _spelt_out(members: Members) -> Members:
    if any(one.rival != EACH_OTHER_CLASS for one in members):
        return members
    return tuple(
        replace(one, rival=other)
        for one in members
        for other in range(len(one.dataset.scores))
        if other != one.score
    )


def _with_members(document: Document, change: Callable[[Members], Members]) -> Document:
    once = cache(change)  # the macro and the weighted average share theirs
    curves = (
        replace(curve, source=replace(curve.average, members=once(curve.average.members)))
        if curve.average
        else curve
        for curve in document.curves
    )
    return replace(document, curves=tuple(curves))
