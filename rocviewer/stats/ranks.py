"""Where each row stands among the scores."""

import numpy as np
from numpy.typing import NDArray

from rocviewer.stats.sample import Floats, Sample

Indices = NDArray[np.intp]


def strictest_first(sample: Sample) -> tuple[Indices, Floats]:
    """The rows in order of their scores, and those scores. Tied rows come in any order."""
    order, scores = rising_order(np.asarray(sample.scores, np.float64))
    return (order, scores) if sample.lower else (order[::-1], scores[::-1])


def row_steps(sample: Sample) -> Indices:
    """For each row, the index of its score in `Tally.scores`."""
    order, scores = strictest_first(sample)
    rising = np.zeros(len(order), np.intp)
    np.not_equal(scores[1:], scores[:-1], out=rising[1:])
    del scores
    steps = np.empty_like(rising)
    steps[order] = rising.cumsum(out=rising)
    return steps


def rising_order(values: Floats) -> tuple[Indices, Floats]:
    """What `argsort` gives, and the sorted values, in about half the time.

    Each value's leading bits are sorted as an integer, with the row's number in place of the rest.
    """
    row_bits = (1 << len(values).bit_length()) - 1
    bits = values.view(np.int64)
    keys = bits >> 63
    keys &= 2**63 - 1
    keys ^= bits
    keys &= ~row_bits
    order = np.arange(len(values))
    keys |= order
    keys.sort()
    np.bitwise_and(keys, row_bits, out=order)
    ordered = values.take(order)

    # Values that agree in their leading bits are still in the order of their rows.
    leading = keys[1:].compress(ordered[1:] < ordered[:-1]) & ~row_bits
    if len(leading):
        leading = leading[np.r_[True, leading[1:] != leading[:-1]]]
        starts = keys.searchsorted(leading)
        lengths = keys.searchsorted(leading | row_bits, "right") - starts
        places = np.repeat(starts - (lengths.cumsum() - lengths), lengths)
        places += np.arange(len(places))
        sources = places.take(ordered.take(places).argsort())
        order[places], ordered[places] = order.take(sources), ordered.take(sources)
    return order, ordered
