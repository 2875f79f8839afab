"""Edits of curves and settings: each is a function from one document to the next."""

from collections.abc import Collection
from itertools import combinations, groupby
from typing import Any

from msgspec.structs import replace

from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.document import Document, PairingAnswer
from rocviewer.document.looks import told_apart
from rocviewer.document.options.binding import with_options
from rocviewer.document.sources.kinds import directed
from rocviewer.document.sources.yes_no import yes_no_cutoff
from rocviewer.option import Given


def change(document: Document, keys: Collection[int], **fields: Any) -> Document:
    """Set these fields of the curves with these keys."""
    curves = (replace(curve, **fields) if curve.key in keys else curve for curve in document.curves)
    return replace(document, curves=tuple(curves))


def configure(document: Document, **fields: Any) -> Document:
    return replace(document, settings=replace(document.settings, **fields))


def configure_part(document: Document, part: str, **fields: Any) -> Document:
    """Set fields of one record of the settings, such as "overlays"."""
    return configure(document, **{part: replace(getattr(document.settings, part), **fields)})


def set_options(document: Document, given: Given) -> Document:
    return replace(document, settings=with_options(document.settings, given))


def move(
    document: Document, keys: Collection[int], graphed: bool, before: int | None = None
) -> Document:
    """Put curves in a list, ahead of the curve `before` or else at its end."""
    place = next(
        (place for place, curve in enumerate(document.curves) if curve.key == before),
        len(document.curves),
    )
    head, tail = (
        [curve for curve in part if curve.key not in keys]
        for part in (document.curves[:place], document.curves[place:])
    )
    moved = [replace(curve, graphed=graphed) for curve in document.curves if curve.key in keys]
    placed = replace(document, curves=_families_together([*head, *moved, *tail]))
    reordered = len(placed.graphed) == len(document.graphed)
    return placed if reordered else told_apart(placed, keys)


def shift(document: Document, keys: Collection[int], way: int) -> Document:
    """Move curves past the entry before (-1) or after (1) them in their list."""
    first = next(curve for curve in document.curves if curve.key in keys)
    listed = [curve for curve in document.curves if curve.graphed == first.graphed]
    kin = [curve for curve in listed if first.family and curve.family == first.family]
    # Part of a family moves among its members; anything else moves past whole entries.
    within = any(curve.key not in keys for curve in kin)
    entries = [
        list(entry)
        for _, entry in groupby(
            kin if within else listed, lambda one: one.key if within else one.family or one.key
        )
    ]
    held = [place for place, entry in enumerate(entries) if entry[0].key in keys]
    place = held[0] - 1 if way < 0 else held[-1] + 2
    if place < 0:
        return document
    return move(document, keys, first.graphed, entries[place][0].key if entries[place:] else None)


def _families_together(curves: list[Curve]) -> tuple[Curve, ...]:
    entries: dict[object, list[Curve]] = {}
    for curve in curves:
        entries.setdefault((curve.family or curve.key, curve.graphed), []).append(curve)
    return tuple(curve for entry in entries.values() for curve in entry)


def remove(document: Document, keys: Collection[int]) -> Document:
    if document.settings.comparing.reference in keys:
        document = configure_part(document, "comparing", reference=None)
    left = replace(
        document,
        curves=tuple(curve for curve in document.curves if curve.key not in keys),
        figures=tuple(figure.without_curves(keys) for figure in document.figures),
        pairings=tuple(
            answer
            for answer in document.pairings
            if answer.first not in keys and answer.second not in keys
        ),
    )
    return told_apart(left)


def reverse(document: Document, *keys: int, by_data: bool = False) -> Document:
    """Turn the scores' directions round. `by_data` says that their AUCs called for it.

    Folds and classes turn with their whole family, whose averages would otherwise mix the two,
    and a followed score turns at all its horizons.
    A panel has learnt its direction, and to turn it would pass bad luck off as a finding.
    A threshold would select other cases afterwards, so it is dropped. A rule stays, and so does
    the one cut-off of a yes/no test.
    """

    def unit(curve: Curve) -> object:
        whole = curve.family and curve.family.kind not in ("groups", "periods")
        if not whole and curve.series and curve.series.horizon is not None:
            return replace(curve.series, horizon=None)
        return curve.family if whole else curve.key

    lower = {
        unit(one): not one.series.lower
        for one in document.curves
        if one.key in keys and one.series and not one.series.panel
    }

    def turned(curve: Curve) -> Curve:
        cutoff = curve.cutoff
        if cutoff and cutoff.rule == "threshold" and cutoff != yes_no_cutoff(curve.source):
            cutoff = None
        source = directed(curve.source, lower[unit(curve)])
        return replace(curve, source=source, cutoff=cutoff, directed_by_data=by_data)

    curves = (turned(curve) if unit(curve) in lower else curve for curve in document.curves)
    return replace(document, curves=tuple(curves))


def set_cutoffs(
    document: Document, lead: Curve, others: Collection[Curve], cutoff: Cutoff | None
) -> Document:
    """A rule gives each curve a cut-off of its own. A threshold goes to the lead's marker alone."""
    number = cutoff is not None and cutoff.rule == "threshold"
    keys = [
        curve.key
        for curve in others
        if curve.series and not (curve.is_fold or curve.locked)
        if not number or same_marker(lead, curve)
    ]
    return change(document, [lead.key, *keys], cutoff=cutoff)


def same_marker(first: Curve, second: Curve) -> bool:
    """Whether a threshold means the same for both. Two files of one score each are taken to."""
    ours, theirs = first.series, second.series
    if ours is None or theirs is None or ours.lower != theirs.lower or not same_kind(first, second):
        return False
    lone = not ours.panel and len(ours.dataset.scores) == len(theirs.dataset.scores) == 1
    apart = ours.dataset is not theirs.dataset and ours.dataset.files != theirs.dataset.files
    return ours.score_name.casefold() == theirs.score_name.casefold() or (lone and apart)


def same_kind(first: Curve, second: Curve) -> bool:
    """A panel's score is its model's own, so no threshold passes between it and a column."""
    ours, theirs = (bool(one.series and one.series.panel) for one in (first, second))
    return ours == theirs


def lend_cutoff(
    document: Document, lender: Curve, threshold: float, keys: Collection[int]
) -> Document:
    """Apply a threshold that was chosen on one curve, locked, to others."""
    cutoff = Cutoff("threshold", threshold, prespecified=True, borrowed_from=lender.full_name)
    return change(document, keys, cutoff=cutoff)


def borrowers(document: Document, lender: Curve) -> list[Curve]:
    """The curves whose scores are of its kind and point the same way."""
    return [
        curve
        for curve in document.curves
        if curve.key != lender.key
        and curve.series
        and lender.series
        and curve.series.lower == lender.series.lower
        and same_kind(lender, curve)
    ]


def answer_pairing(document: Document, first: int, second: int, paired: bool | None) -> Document:
    """None leaves the pairing to the data again."""
    others = [one for one in document.pairings if {one.first, one.second} != {first, second}]
    answer = [] if paired is None else [PairingAnswer(first, second, paired)]
    return replace(document, pairings=(*others, *answer))


def answer_all_pairings(document: Document, paired: bool | None) -> Document:
    """For the pairs that are graphed now. A file that is loaded later is judged afresh."""
    keys = [curve.key for curve in document.graphed if curve.source.can_be_tested]
    document = configure_part(document, "comparing", paired=None)
    others = [one for one in document.pairings if not {one.first, one.second} <= set(keys)]
    answers = (
        [] if paired is None else [PairingAnswer(*two, paired) for two in combinations(keys, 2)]
    )
    return replace(document, pairings=(*others, *answers))
