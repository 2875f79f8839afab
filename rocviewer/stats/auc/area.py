"""The area under the curve, and its grade."""

from fractions import Fraction

import numpy as np

from rocviewer.stats.core.sample import Floats
from rocviewer.stats.core.tally import BLOCK, Tally

GRADES = ((9, "Excellent"), (8, "Very good"), (7, "Good"), (6, "Average"), (5, "Poor"))
"""The least AUC of each grade, in tenths."""
BELOW_CHANCE = "Worse than random"

# Sums of weights are rounded, and rescaling the weights must not change a grade.
_WEIGHT_ROUNDING = Fraction(1, 10**12)


def auc(tally: Tally) -> float:
    """The trapezoid area, which equals Mann-Whitney's statistic with ties counted ½."""
    if tally.whole:
        return min(_wins(tally) / (tally.positives * tally.negatives), 1.0)
    # Sums of weights are rounded, which must not keep a perfect curve from 1.
    if tally.tp[tally.fp.searchsorted(0, "right") - 1] == tally.positives:
        return 1.0
    return min(trapezoids(tally.fp, tally.tp, tally.negatives) / tally.positives, 1.0)


def grade(tally: Tally) -> str:
    """The AUC in words, decided from the counts: 27 pairs of 30 are "Excellent"."""
    area = _exact_area(tally) if tally.whole else Fraction(auc(tally)) + _WEIGHT_ROUNDING
    return next((name for tenths, name in GRADES if 10 * area >= tenths), BELOW_CHANCE)


def trapezoids(x: Floats, y: Floats, unit: float = 1.0) -> float:
    """The area under straight lines through the points, with x measured in `unit`.

    Weights can be so large or small that the product of two would not fit a float.
    """
    twice = 0.0
    for start in range(0, len(x) - 1, BLOCK):
        across, up = x[start : start + BLOCK + 1], y[start : start + BLOCK + 1]
        widths = across[1:] - across[:-1]
        if unit != 1:
            widths /= unit
        twice += np.einsum("i,i", widths, up[1:] + up[:-1])
    return float(twice) / 2


def _wins(tally: Tally) -> float:
    """The pairs that are rightly ordered. The area, its grade and its variance share one pass."""
    if "wins" not in tally.__dict__:
        tally.__dict__["wins"] = trapezoids(tally.fp, tally.tp)
    return float(tally.__dict__["wins"])


def _exact_area(tally: Tally) -> Fraction:
    pairs = int(tally.positives) * int(tally.negatives)
    twice_wins = 2 * _wins(tally)
    if 2 * pairs <= 2**53:
        return Fraction(int(twice_wins), 2 * pairs)
    # Floats no longer hold the sum. They do place it to well within 2**64, and unsigned
    # integers, which wrap around, give the remainder exactly.
    if 2 * pairs <= 2**90:
        tp, fp = tally.tp.astype(np.uint64), tally.fp.astype(np.uint64)
        remainder = int(np.dot(fp[1:] - fp[:-1], tp[1:] + tp[:-1]))
        wraps = round((twice_wins - remainder) / 2**64)
        return Fraction(remainder + wraps * 2**64, 2 * pairs)
    tp, fp = (np.array([int(mass) for mass in side], object) for side in (tally.tp, tally.fp))
    return Fraction(np.dot(fp[1:] - fp[:-1], tp[1:] + tp[:-1]), 2 * pairs)
