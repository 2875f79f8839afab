"""Where each row stands among the distinct scores."""

import numpy as np
from numpy.typing import NDArray

from rocviewer.stats.sample import Sample

Indices = NDArray[np.intp]


def row_steps(sample: Sample) -> Indices:
    """For each row, the index of its score in `Tally.scores`."""
    return np.unique(sample.scores if sample.lower else -sample.scores, return_inverse=True)[1]
