"""The one counting routine. Every curve, area and cut-off derives from its result."""

from dataclasses import dataclass

import numpy as np

from rocviewer.stats.sample import Floats, Sample

BLOCK = 1 << 16
"""Long arrays are worked through in blocks of this length, which stay in the cache."""


@dataclass(frozen=True, eq=False)
class Tally:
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
    scores, step = np.unique(sample.scores, return_inverse=True)
    order = slice(None, None, 1 if sample.lower else -1)
    mass = 1.0 if sample.mass is None else sample.mass
    tp, fp = (
        np.r_[0.0, np.bincount(step, side * mass, len(scores))[order].cumsum()]
        for side in (sample.positive, ~sample.positive)
    )
    return Tally(scores[order], tp, fp, sample.lower, sample.weights is None)
