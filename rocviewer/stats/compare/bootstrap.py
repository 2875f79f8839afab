"""The bootstrap comparison of any one number of two curves."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from msgspec import Struct

from rocviewer.progress import Progress, part, unwatched
from rocviewer.stats.auc.delong import ROUNDING, auc_variance, difference_variance, placements
from rocviewer.stats.compare.comparison import (
    Comparison,
    referred_to_t,
    untested,
    wald_comparison,
    without_variance,
)
from rocviewer.stats.compare.delong import satterthwaite_df
from rocviewer.stats.core.distributions import critical_value, two_sided_p
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.units import units
from rocviewer.stats.resampling.bootstrap import (
    bootstrap,
    bootstrap_method,
    percentile_interval,
    replicates_of,
    too_few_to_resample,
)
from rocviewer.stats.resampling.kept_points import PartialRange, Resolution
from rocviewer.stats.resampling.replicates import REPLICATES

_ENOUGH_FOR_PERCENTILES = 10
_EXPANDED = (
    "expanded",
    "with Hesterberg's expanded percentiles for small samples",
    "Hesterberg TC. What teachers should know about the bootstrap: resampling in the undergraduate "
    "statistics curriculum. Am Stat. 2015;69(4):371-386.",
)
_TOO_FEW = NotEstimable("so few cases need more replicates")


class _PercentileP(Struct, frozen=True):
    differences: tuple[float, ...]

    def __call__(self, null: float) -> float:
        gaps = np.array(self.differences) - null
        beyond = min(np.count_nonzero(side * gaps <= ROUNDING) for side in (1, -1))
        return min(2 * (int(beyond) + 1) / (len(gaps) + 1), 1.0)


class _ExpandedP(Struct, frozen=True):
    """Reads a percentile as a normal deviate, and refers that to t as an area's test would."""

    plain: _PercentileP
    stretch: float
    df: float

    def __call__(self, null: float) -> float:
        return two_sided_p(critical_value(1 - self.plain(null)) / self.stretch, self.df)

    def interval(self, level: float, method: Method) -> Interval | NotEstimable:
        outside = two_sided_p(self.stretch * critical_value(level, self.df))
        if outside * (len(self.plain.differences) + 1) <= 2:
            return _TOO_FEW
        return percentile_interval(np.array(self.plain.differences), 1 - outside, method)


def bootstrap_comparison(
    samples: Sequence[Sample],
    tallies: Sequence[Tally],
    statistic: Callable[[Tally], float],
    *,
    paired: bool,
    stepped: bool = False,
    level: float = 0.95,
    resolution: Resolution | PartialRange = Resolution.EVERY_SCORE,
    replicates: int = REPLICATES,
    progress: Progress = unwatched,
    drawn: Iterable[Floats] | None = None,
) -> Comparison:
    """`statistic` of the first of two curves less that of the second.

    Paired samples share their rows. The best `resolution` for a partial AUC is its range. `drawn`
    gives the `replicates_of` two unpaired curves, where the caller keeps them. Their seeds are 0
    and 1, so that the draws are independent.

    An area's test uses the replicates' standard deviation. A `stepped` statistic, such as the
    height of the curve, is far from normal, and its test inverts the percentile interval.
    """
    first, second = (statistic(tally) for tally in tallies)
    clustered = samples[samples[0].clusters is None]
    method = bootstrap_method(clustered, replicates, paired)
    if reason := too_few_to_resample(samples[0]) or too_few_to_resample(samples[1]):
        return untested(first, second, reason, method)
    if paired:
        differences = bootstrap(
            samples,
            tallies,
            lambda replicate: statistic(replicate.tally(0)) - statistic(replicate.tally(1)),
            resolution=resolution,
            replicates=replicates,
            progress=progress,
        )
    else:
        firsts, seconds = drawn or (
            replicates_of(
                samples[side],
                tallies[side],
                statistic,
                side,
                resolution=resolution,
                replicates=replicates,
                progress=part(progress, side / 2, (side + 1) / 2),
            )
            for side in (0, 1)
        )
        differences = firsts - seconds
    if np.ptp(differences) <= ROUNDING:
        return without_variance(first, second, abs(first - second) <= ROUNDING, method)
    fewest = max(min(min(units(sample).kish) for sample in samples), 2)
    p_at = _PercentileP(tuple(differences.tolist()))
    if stepped and fewest >= _ENOUGH_FOR_PERCENTILES:
        interval = percentile_interval(differences, level, method)
        return Comparison(first, second, interval, first - second, None, p_at(0), method, p_at)
    if paired:
        df = satterthwaite_df(difference_variance(*map(placements, samples, tallies)))
    else:
        df = satterthwaite_df(*map(auc_variance, samples, tallies))
    # Resampling s cases shrinks their variance by (s − 1) / s.
    stretch = math.sqrt(fewest / (fewest - 1))
    if stepped:
        wider = _ExpandedP(p_at, stretch, df)
        interval = wider.interval(level, method := method.extended(*_EXPANDED))
        return Comparison(first, second, interval, first - second, None, wider(0), method, wider)
    error = float(differences.std(ddof=1)) * stretch
    return wald_comparison(first, second, error, df, level, referred_to_t(method, ", t"))
