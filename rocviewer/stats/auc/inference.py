"""The AUC of one curve with its standard error, interval and test against chance."""

import math
from typing import Literal

from msgspec import Struct

from rocviewer.progress import Progress, unwatched
from rocviewer.stats import references
from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.delong import (
    AucVariance,
    Placements,
    among_errors,
    auc_variance,
    effective_sizes,
)
from rocviewer.stats.auc.newcombe import NEWCOMBE, chance_inflation, newcombe_limits, newcombe_z
from rocviewer.stats.core.distributions import critical_value, two_sided_p
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.resampling.bootstrap import bootstrap_interval
from rocviewer.stats.resampling.kept_points import Resolution
from rocviewer.stats.resampling.replicates import REPLICATES

IntervalMethod = Literal["default", "wald", "bootstrap"]

DELONG_LOGIT = Method(
    "DeLong logit", "DeLong's standard error on the logit scale", (references.DELONG,)
)
DELONG_WALD = Method(
    "DeLong Wald", "the normal approximation with DeLong's standard error", (references.DELONG,)
)
OBUCHOWSKI_LOGIT = Method(
    "Obuchowski logit",
    "Obuchowski's standard error for clustered data on the logit scale",
    (references.OBUCHOWSKI,),
)
OBUCHOWSKI_WALD = Method(
    "Obuchowski Wald",
    "the normal approximation with Obuchowski's standard error for clusters",
    (references.OBUCHOWSKI,),
)

# DeLong's error is trusted alone from 5 misplaced cases. 50 × (1 − 0.9) must not round to fewer.
ENOUGH_MISPLACED = 5 - 1e-9
_ENOUGH_TO_WEIGH_ERRORS = 30
_FEW_AGAINST_MANY = "few against many", "with ROC Viewer's own allowance for a very small class"


class AucInference(Struct, frozen=True):
    auc: float
    standard_error: float | NotEstimable
    interval: Interval | NotEstimable
    p_chance: float
    """Two-sided, against 0.5. The default interval inverts it, but for few against many."""
    chance_method: Method


def auc_inference(
    sample: Sample,
    tally: Tally,
    level: float = 0.95,
    method: IntervalMethod = "default",
    *,
    placed: Placements | None = None,
    replicates: int = REPLICATES,
    progress: Progress = unwatched,
    widening: float = 1.0,
) -> AucInference:
    """`placed` saves a sort with weights or clusters. Only the bootstrap uses `replicates`.

    `widening` multiplies the variance, as that many times fewer cases would.
    """
    variance = auc_variance(sample, tally, placed)
    area, error, z = variance.value, _standard_error(tally, variance), critical_value(level)
    clustered = sample.clusters is not None
    m, n = effective_sizes(sample, tally, variance)
    if min(m, n) >= _ENOUGH_TO_WEIGH_ERRORS:
        m, n = among_errors(sample, tally, (m, n))
    m, n = max(m / widening, 1), max(n / widening, 1)
    error = error * math.sqrt(widening) if isinstance(error, float) else error
    found = []
    if isinstance(error, float) and 0 < area < 1:
        logit, logit_error = math.log(area / (1 - area)), error / (area * (1 - area))
        low, high = (1 / (1 + math.exp(side * z * logit_error - logit)) for side in (1, -1))
        used = OBUCHOWSKI_LOGIT if clustered else DELONG_LOGIT
        found.append((Interval(low, high, used), logit / logit_error))
    if not found or min(m, n) * min(area, 1 - area) < ENOUGH_MISPLACED:
        limits = Interval(*newcombe_limits(area, m, n, z), NEWCOMBE)
        found.append((limits, newcombe_z(area, 0.5, m, n) / math.sqrt(chance_inflation(m, n))))
    default = _outer(*(limits for limits, _ in found))
    p_chance, test = max(two_sided_p(statistic) for _, statistic in found), default.method
    test = test.extended(*_FEW_AGAINST_MANY) if chance_inflation(m, n) > 1 else test

    interval: Interval | NotEstimable
    if method == "default":
        interval = default
    elif method == "bootstrap":
        interval = bootstrap_interval(
            sample,
            tally,
            auc,
            level,
            resolution=Resolution.CORNERS,
            replicates=replicates,
            progress=progress,
        )
    elif isinstance(error, NotEstimable):
        interval = error
    else:
        wald = OBUCHOWSKI_WALD if clustered else DELONG_WALD
        interval = Interval(max(area - z * error, 0.0), min(area + z * error, 1.0), wald)
    return AucInference(area, error, interval, p_chance, test)


def _outer(first: Interval, second: Interval | None = None) -> Interval:
    if second is None:
        return first
    method = Method(
        f"wider of {first.method.name} and {second.method.name}",
        f"{first.method.phrase} or {second.method.phrase}, whichever reached further,",
        first.method.references + second.method.references,
    )
    return Interval(min(first.low, second.low), max(first.high, second.high), method)


def _standard_error(tally: Tally, variance: AucVariance) -> float | NotEstimable:
    if reason := variance.units.too_few:
        return reason
    if variance.total > 0:
        return math.sqrt(variance.total)
    if min(variance.value, 1 - variance.value) < 1e-12:
        return NotEstimable("the classes do not overlap")
    if len(tally.scores) == 1:
        return NotEstimable("all cases have the same score")
    return NotEstimable(f"the {'clusters' if variance.units.clustered else 'cases'} do not differ")
