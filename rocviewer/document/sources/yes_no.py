"""A test with two results has one cut-off, which nobody needs to choose."""

import math

import numpy as np

from rocviewer.document.cutoff import Cutoff
from rocviewer.document.sources.kinds import Source

_GLANCE = 200


def yes_no_cutoff(source: Source) -> Cutoff | None:
    """Half way between the two scores. A glance tells nearly every other score from such a one."""
    series = source.series
    if series is None or series.fold is not None or not isinstance(series.score, int):
        return None
    scores = series.dataset.scores[series.score].values
    glance = scores[:: len(scores) // _GLANCE + 1]
    # np.unique would import numpy.ma, which takes a fortieth of a launch.
    if not len(scores) or len(set(glance[~np.isnan(glance)].tolist())) > 2:
        return None
    low, high = float(np.fmin.reduce(scores)), float(np.fmax.reduce(scores))
    middle = float(f"{low / 2 + high / 2:.12g}") if math.isfinite(high - low) else math.nan
    if not low < middle < high or ((scores > low) & (scores < high)).any():
        return None
    return Cutoff("threshold", middle, prespecified=True)
