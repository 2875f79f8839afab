"""Sensitivity at given false-positive rates: one with its interval, or a whole band."""

from dataclasses import dataclass

import numpy as np

from rocviewer.progress import Progress, unwatched
from rocviewer.stats.estimate import Estimate, NotEstimable
from rocviewer.stats.resample import (
    REPLICATES,
    Detail,
    bootstrap,
    bootstrap_interval,
    bootstrap_method,
    too_few_to_resample,
)
from rocviewer.stats.sample import Floats, Sample
from rocviewer.stats.tally import Tally

# 1 − 0.9 falls just short of 0.1, and must reach 3 false positives of 30 all the same.
_ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Band:
    """Limits of sensitivity at each rising `fpr`. Each holds by itself, not all at once."""

    fpr: Floats
    low: Floats
    high: Floats
    method: str


def sensitivities(tally: Tally, fpr: Floats) -> Floats:
    """The height of the curve at each `fpr`: the top of a vertical step, straight across a tie."""
    fp = fpr * tally.negatives
    before = tally.fp.searchsorted(fp + _ROUNDING * tally.negatives, "right") - 1
    after = np.minimum(before + 1, len(tally.fp) - 1)
    start, width = tally.fp[before], tally.fp[after] - tally.fp[before]
    across = np.divide(np.maximum(fp - start, 0), width, out=np.zeros(len(fp)), where=width > 0)
    return (tally.tp[before] + across * (tally.tp[after] - tally.tp[before])) / tally.positives


def band(
    sample: Sample,
    tally: Tally,
    level: float = 0.95,
    *,
    fpr: Floats | None = None,
    replicates: int = REPLICATES,
    progress: Progress = unwatched,
) -> Band | NotEstimable:
    """The pointwise bootstrap band, at 101 even points unless `fpr` says where."""
    if reason := too_few_to_resample(sample):
        return reason
    grid = np.linspace(0, 1, 101) if fpr is None else fpr
    heights = bootstrap(
        [sample],
        [tally],
        lambda replicate: sensitivities(replicate.tally(), grid),
        detail=Detail.CORNERS,
        replicates=replicates,
        progress=progress,
    )
    low, high = np.quantile(heights, [(1 - level) / 2, (1 + level) / 2], axis=0)
    if np.all(high - low < 1e-12):
        return NotEstimable("nearly every resample gives the same curve")
    return Band(grid, low, high, f"pointwise, {bootstrap_method(sample, replicates)}")


def sensitivity_at_specificity(
    sample: Sample,
    tally: Tally,
    specificity: float,
    level: float = 0.95,
    *,
    replicates: int = REPLICATES,
    progress: Progress = unwatched,
) -> Estimate:
    """The curve's height there. Its interval allows for the threshold being estimated too."""
    fpr = np.array([1 - specificity])

    def height(of: Tally) -> float:
        return float(sensitivities(of, fpr)[0])

    interval = bootstrap_interval(
        sample,
        tally,
        height,
        level,
        detail=Detail.CORNERS,
        replicates=replicates,
        progress=progress,
    )
    return Estimate(height(tally), interval)
