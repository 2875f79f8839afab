"""How a score does at one cut-off."""

import math
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.stats import references
from rocviewer.stats.core.contingency import ContingencyTable, DesignMoments, design_moments
from rocviewer.stats.core.costs import Costs
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.proportion import (
    LOG_RATIO,
    ProportionMethod,
    binomial,
    effective,
    ratio,
    weighted_mean,
)
from rocviewer.stats.core.rates import expected_costs, negative_scale, prevalence_in_use
from rocviewer.stats.core.sample import Sample, needs_rows
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.units import error_weights

MERCALDO = Method("Mercaldo logit", "Mercaldo's logit method", (references.MERCALDO,))

_BY_BAYES = {LOG_RATIO: MERCALDO, effective(LOG_RATIO): effective(MERCALDO)}
_TP, _FP, _TN, _FN = range(4)
_NONE_POSITIVE = NotEstimable("no case is called positive")
_NONE_NEGATIVE = NotEstimable("no case is called negative")
_EQUAL_COSTS = Costs()

PENDING = NotEstimable("the effective sample size is still being worked out")
"""In place of the intervals that `operating_point(quick=True)` skips."""


class OperatingPoint(Struct, frozen=True):
    point: int
    tp: float
    fp: float
    tn: float
    fn: float
    """The sample's own counts, or sums of weights, whatever the prevalence in use."""
    prevalence: float
    """The one in use. It governs the predictive values, accuracy, F1, MCC and expected cost."""
    sensitivity: Estimate
    specificity: Estimate
    ppv: Estimate | NotEstimable
    npv: Estimate | NotEstimable
    lr_positive: Estimate | NotEstimable
    """Infinite, as is its upper limit, where there are true positives and no false ones."""
    lr_negative: Estimate | NotEstimable
    """Infinite, as is its upper limit, where there are false negatives and no true ones."""
    accuracy: Estimate
    f1: float
    mcc: float | NotEstimable
    youden_j: float
    expected_cost: float
    """Per case."""


def operating_point(
    sample: Sample,
    tally: Tally,
    point: int,
    level: float = 0.95,
    prevalence: float | None = None,
    costs: Costs = _EQUAL_COSTS,
    proportions: ProportionMethod = "wilson",
    *,
    quick: bool = False,
) -> OperatingPoint:
    """Takes constant time unless `needs_rows`; `quick` then leaves the intervals `PENDING`."""
    tp, fp = float(tally.tp[point]), float(tally.fp[point])
    tn, fn = tally.negatives - fp, tally.positives - tp
    by_rows = needs_rows(sample)
    design = _design_moments(sample, tally, point) if by_rows and not quick else None
    table = ContingencyTable((tp, fp, tn, fn), design, level)
    rate = partial(binomial, level=level, method=proportions)
    hits, false_alarms = ([_TP], [_FN]), ([_FP], [_TN])
    tpr, fnr = table.proportion(*hits), table.proportion(*hits[::-1])
    fpr, tnr = table.proportion(*false_alarms), table.proportion(*false_alarms[::-1])
    correlation = table.correlation(hits, false_alarms)
    lr_positive = ratio(tpr, fpr, level, correlation)
    share = prevalence_in_use(tally, prevalence)
    if prevalence is None:
        ppv = rate(table.proportion([_TP], [_FP])) if tp + fp else None
        npv = rate(table.proportion([_TN], [_FN])) if tn + fn else None
        accuracy = rate(table.proportion([_TP, _TN], [_FP, _FN]))
    else:
        ppv = _after_the_test(share, lr_positive)
        npv = _after_the_test(1 - share, ratio(tnr, fnr, level, correlation))
        accuracy = weighted_mean(tpr, tnr, share, level, -correlation)
    lr_negative = ratio(fnr, tnr, level, correlation)

    def shown(estimate: Estimate) -> Estimate:
        return Estimate(estimate.value, PENDING) if by_rows and quick else estimate

    scale = negative_scale(tally, prevalence)
    return OperatingPoint(
        point,
        tp,
        fp,
        tn,
        fn,
        share,
        sensitivity=shown(rate(tpr)),
        specificity=shown(rate(tnr)),
        ppv=shown(ppv) if ppv else _NONE_POSITIVE,
        npv=shown(npv) if npv else _NONE_NEGATIVE,
        lr_positive=shown(lr_positive) if lr_positive else _NONE_POSITIVE,
        lr_negative=shown(lr_negative) if lr_negative else _NONE_NEGATIVE,
        accuracy=shown(accuracy),
        f1=2 * tp / (2 * tp + fp * scale + fn),
        mcc=_matthews(tpr.value, fpr.value, share),
        youden_j=tpr.value - fpr.value,
        expected_cost=float(expected_costs(tally, costs, prevalence, np.array([point]))[0]),
    )


def _design_moments(sample: Sample, tally: Tally, point: int) -> DesignMoments:
    if point == 0:
        called = np.zeros(len(sample.scores), bool)
    else:
        last = tally.scores[point - 1]
        called = sample.scores <= last if tally.lower else sample.scores >= last
    positive = sample.positive
    cells = called & positive, called & ~positive, ~called & ~positive, ~called & positive
    missed, false_alarm = error_weights(sample, tally)
    unseen = np.array([0, false_alarm, 0, missed]) / (tally.positives + tally.negatives)
    return replace(design_moments(sample, cells), unseen=unseen)


def _after_the_test(before: float, likelihood_ratio: Estimate | None) -> Estimate | None:
    """A predictive value. Mercaldo's logit interval is the ratio's log interval, by Bayes' rule."""
    if likelihood_ratio is None:
        return None

    def after(factor: float) -> float:
        return 1.0 if factor == math.inf else before * factor / (before * factor + (1 - before))

    value, limits = after(likelihood_ratio.value), likelihood_ratio.interval
    if isinstance(limits, NotEstimable):
        return Estimate(value, limits)
    low, high = after(limits.low), after(limits.high)
    if low >= high:
        return Estimate(value, NotEstimable("the interval is too narrow to compute"))
    return Estimate(value, Interval(low, high, _BY_BAYES.get(limits.method, limits.method)))


def _matthews(tpr: float, fpr: float, prevalence: float) -> float | NotEstimable:
    called = prevalence * tpr + (1 - prevalence) * fpr
    cleared = prevalence * (1 - tpr) + (1 - prevalence) * (1 - fpr)
    if called == 0 or cleared == 0:
        return _NONE_NEGATIVE if called else _NONE_POSITIVE
    return (tpr - fpr) * math.sqrt(prevalence * (1 - prevalence) / (called * cleared))
