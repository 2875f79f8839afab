"""The one counting routine. Every curve, area and cut-off derives from its result."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.stats.core.ranks import strictest_first
from rocviewer.stats.core.sample import Floats, Sample

BLOCK = 1 << 16
"""Long arrays are worked through in blocks of this length, which stay in the cache."""

# glibc hands freed blocks back to the system, and the page faults of taking them again would
# treble the time of every loop over blocks. Once it has freed one large array it keeps them.
np.empty(32 * BLOCK)

_SortedBlocks = Iterator[tuple[Floats, NDArray[Any], NDArray[Any]]]
"""Sorted scores, with the mass of positives and of negatives up to each."""


class Tally(Struct, frozen=True, eq=False, dict=True):
    """The k + 1 points of a ROC curve. Point i calls the first i distinct scores positive."""

    scores: Floats
    """The k distinct scores in the user's units, strictest first."""
    tp: Floats
    """The mass of positives called positive at each point, rising from 0."""
    fp: Floats
    """The same for negatives."""
    lower: bool
    whole: bool
    """The masses count cases, so that exact comparisons are possible."""

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])


def tally(sample: Sample) -> Tally:
    """Beyond the result this needs next to no memory, unless the rows have counts or weights."""
    mass = sample.mass
    scores, blocks = _sorted_cases(sample) if mass is None else _sorted_masses(sample, mass)
    size = len(sample.scores)
    # Memory that is never written to is never taken, so room for the worst case is free.
    tp, fp = np.empty(size + 1), np.empty(size + 1)
    tp[0] = fp[0] = 0
    steps = 0
    for block, tp_so_far, fp_so_far in blocks:
        # The last score of the block before may run on into this one.
        if steps and scores[steps - 1] == block[0]:
            steps -= 1
        columns = [block, tp_so_far, fp_so_far]
        last_of_tie = np.ones(len(block), bool)
        np.not_equal(block[:-1], block[1:], out=last_of_tie[:-1])
        if not last_of_tie.all():
            ends = np.flatnonzero(last_of_tie)
            columns = [column.take(ends) for column in columns]
        stop = steps + len(columns[0])
        scores[steps:stop], tp[steps + 1 : stop + 1], fp[steps + 1 : stop + 1] = columns
        steps = stop
    # Shrinking in place gives back the spare room, where a copy would take as much again. The
    # blocks have run out, so no view of these arrays is read any more.
    for column, length in (scores, steps), (tp, steps + 1), (fp, steps + 1):
        column.resize(length, refcheck=False)
    return Tally(scores, tp, fp, sample.lower, sample.weights is None)


def mirrored(tally: Tally) -> Tally:
    """The same curve with the classes exchanged: specificity against 1 − sensitivity."""
    tn, fn = tally.negatives - tally.fp[::-1], tally.positives - tally.tp[::-1]
    return Tally(tally.scores[::-1], tn, fn, not tally.lower, tally.whole)


def _sorted_cases(sample: Sample) -> tuple[Floats, _SortedBlocks]:
    """Room for the distinct scores, and the rows strictest first.

    A plain sort is eight times as fast as one that tells where each row went. So the scores of
    each sign are sorted apart as integers, which frees the sign's bit to carry the class.
    """
    # A block's scores go where keys that have already been read used to be.
    room = np.empty(len(sample.scores))
    keys = room.view(np.uint64)
    front, back = 0, len(keys)
    for start in range(0, len(keys), BLOCK):
        scores = np.asarray(sample.scores[start : start + BLOCK], np.float64)
        key = scores.view(np.uint64) << 1
        key |= sample.positive[start : start + BLOCK]
        strict = scores < 0 if sample.lower else scores >= 0
        early, late = key.compress(strict), key.compress(~strict)
        np.invert(early, out=keys[front : front + len(early)])
        keys[back - len(late) : back] = late
        front, back = front + len(early), back - len(late)
    keys[:front].sort()
    keys[front:].sort()

    def blocks() -> _SortedBlocks:
        tp, seen = 0, np.arange(1, min(BLOCK, len(keys)) + 1)
        for first, stop, early in ((0, front, True), (front, len(keys), False)):
            for start in range(first, stop, BLOCK):
                key = keys[start : min(start + BLOCK, stop)]
                key = ~key if early else key
                scores = (key >> 1).view(np.float64)
                if early == sample.lower:
                    np.negative(scores, out=scores)
                positive = (key & 1).view(np.int64)
                positive[0] += tp
                tp_so_far = positive.cumsum()
                tp = tp_so_far[-1]
                fp_so_far = seen[: len(key)] - tp_so_far
                fp_so_far += start
                yield scores, tp_so_far, fp_so_far

    return room, blocks()


def _sorted_masses(sample: Sample, mass: Floats) -> tuple[Floats, _SortedBlocks]:
    """The same for rows that do not all count 1."""
    order, scores = strictest_first(sample)
    # With the class in its sign, one look-up a row finds both.
    signed = np.where(sample.positive, mass, -mass)

    def blocks() -> _SortedBlocks:
        tp = fp = 0.0
        for start in range(0, len(order), BLOCK):
            masses = signed.take(order[start : start + BLOCK])
            tp_so_far = tp + np.maximum(masses, 0).cumsum()
            fp_so_far = fp - np.minimum(masses, 0).cumsum()
            tp, fp = tp_so_far[-1], fp_so_far[-1]
            yield scores[start : start + BLOCK] + 0.0, tp_so_far, fp_so_far

    return np.empty(len(scores)), blocks()
