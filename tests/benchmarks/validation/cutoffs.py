"""The intervals at a cut-off, of bands of a score and of calibration, and the out-of-bag rates."""

from functools import cached_property, partial

import numpy as np
from msgspec.structs import replace
from scipy.stats import binom

from rocviewer.stats.calibration.reliability import reliability
from rocviewer.stats.core.proportion import Proportion, binomial
from rocviewer.stats.core.tally import tally
from rocviewer.stats.core.thresholds import point_at, threshold_at
from rocviewer.stats.cutoffs.operating_point import operating_point
from rocviewer.stats.cutoffs.out_of_bag import out_of_bag
from rocviewer.stats.cutoffs.rules import youden
from rocviewer.stats.cutoffs.score_bands import score_bands, usual_limits
from tests.benchmarks.validation.simulated import Draw, named, rows
from tests.benchmarks.validation.simulation import (
    BIAS,
    COVERAGE,
    UNJUDGED,
    Table,
    column,
    covers,
    header,
)

_STATED, _REPLICATES = 0.1, 10


def true_rates(of, threshold):
    point = point_at(of.curve, threshold)
    return of.curve.tp[point], of.curve.fp[point]


class AtCutoff(Draw):
    """Its cut-off is fixed beforehand, at a true specificity between 0.5 and 0.95."""

    @cached_property
    def cutoff(self):
        return self.of.cutoff(self.random.uniform(0.5, 0.95))

    @cached_property
    def own(self):
        return operating_point(*self.curve.cases, point_at(self.curve.tally, self.cutoff[0]))

    @cached_property
    def stated(self):
        return operating_point(*self.curve.cases, self.own.point, prevalence=_STATED)

    @property
    def share(self):
        """Of positives. Two-phase weights give the classes another than their numbers."""
        design = self.design
        return None if design.weights == "two-phase" else design.m / (design.m + design.n)


_TRUTHS = {
    "sensitivity": lambda tp, fp, tn, fn: tp / (tp + fn),
    "specificity": lambda tp, fp, tn, fn: tn / (tn + fp),
    "lr_positive": lambda tp, fp, tn, fn: tp / (tp + fn) / (fp / (tn + fp)),
    "lr_negative": lambda tp, fp, tn, fn: fn / (tp + fn) / (tn / (tn + fp)),
    "ppv": lambda tp, fp, tn, fn: tp / (tp + fp),
    "npv": lambda tp, fp, tn, fn: tn / (tn + fn),
    "accuracy": lambda tp, fp, tn, fn: tp + tn,
}


def _measure(field, stated, draw):
    share = _STATED if stated else draw.share if field in ("ppv", "npv", "accuracy") else 0.5
    if share is None:
        return []
    tp, fp = share * draw.cutoff[1], (1 - share) * draw.cutoff[2]
    found = getattr(draw.stated if stated else draw.own, field)
    return covers(found, _TRUTHS[field](tp, fp, 1 - share - fp, share - tp))


def _measures(title, *fields, stated=False):
    return column(title, COVERAGE, *(partial(_measure, field, stated) for field in fields))


def _bands(draw):
    """At the limits that the program takes from the data."""
    outcomes = []
    for band in score_bands(*draw.curve.cases, usual_limits(draw.curve.tally)):
        low = (1, 1) if band.low is None else true_rates(draw.of, band.low)
        high = (0, 0) if band.high is None else true_rates(draw.of, band.high)
        if low[1] > high[1]:
            outcomes += covers(band.likelihood_ratio, (low[0] - high[0]) / (low[1] - high[1]))
    return outcomes


def _calibration(draw):
    """The scores are turned into true risks, so each bin's truth is its mean score."""
    if draw.share is None:
        return []
    sample = replace(draw.curve.sample, scores=draw.of.risks(draw.curve.sample.scores, draw.share))
    bins = reliability(sample, tally(sample))
    return [outcome for one in bins for outcome in covers(one.observed, one.mean_score)]


FIXED = Table(
    "At a cut-off: coverage, %",
    [
        _measures("Se, Sp", "sensitivity", "specificity"),
        _measures("LR+, LR−", "lr_positive", "lr_negative"),
        _measures("PPV, NPV", "ppv", "npv"),
        _measures("Accuracy", "accuracy"),
        _measures("At 10%", "ppv", "npv", "accuracy", stated=True),
        column("LR of a band", COVERAGE, _bands),
        column("Calibration", COVERAGE, _calibration),
    ],
    rows(AtCutoff, (0.7, 0.95)),
)


class AtYouden(Draw):
    @cached_property
    def point(self):
        return operating_point(*self.curve.cases, int(youden(self.curve.tally)[0]))

    @cached_property
    def true(self):
        """The sensitivity and specificity that the chosen cut-off has on new cases."""
        tpr, fpr = true_rates(self.of, threshold_at(self.curve.tally, self.point.point))
        return {"sensitivity": tpr, "specificity": 1 - fpr}

    @cached_property
    def out_of_bag(self):
        """A mean over draws needs few replicates in each."""
        return out_of_bag(*self.curve.cases, youden, replicates=_REPLICATES)


def _apparent(rate, draw):
    return [getattr(draw.point, rate).value - draw.true[rate]]


def _out_of_bag(rate, draw):
    return [getattr(draw.out_of_bag, rate) - draw.true[rate]]


def _covered(rate, draw):
    return covers(getattr(draw.point, rate), draw.true[rate])


def _of_both(title, kind, check):
    return column(title, kind, partial(check, "sensitivity"), partial(check, "specificity"))


CHOSEN = Table(
    "At Youden's cut-off",
    [
        _of_both("Bias on the same cases", BIAS, _apparent),
        _of_both("Bias out of bag", BIAS, _out_of_bag),
        _of_both("Coverage on the same cases, %", UNJUDGED, _covered),
    ],
    rows(AtYouden, [0.8], named("10 and 10", "30 and 30", "30 and 300", "100 and 100")),
)


def _least_coverage(cases, method):
    """Coverage is lowest just outside a limit."""
    counts = np.arange(cases + 1)
    found = (binomial(Proportion(hits / cases, cases), 0.95, method).interval for hits in counts)
    low, high = np.array([(one.low, one.high) for one in found]).T
    rates = np.r_[low[1:] - 1e-9, high[:-1] + 1e-9][:, None]
    return (binom.pmf(counts, cases, rates) * ((low <= rates) & (rates <= high))).sum(axis=1).min()


def exact_lines():
    yield from header("A proportion: least coverage, %", "By default", "Exact, on request")
    for first, last in ((5, 29), (30, 50), (51, 200)):
        least = (
            min(_least_coverage(cases, method) for cases in range(first, last + 1))
            for method in ("wilson", "exact")
        )
        yield f"| {first} to {last} cases | {' | '.join(f'{100 * one:.1f}' for one in least)} |"
