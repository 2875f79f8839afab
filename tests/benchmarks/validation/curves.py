"""The intervals of one curve."""

import math
from functools import cache, partial

from msgspec.structs import replace

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.band import FixedRate, rate_at
from rocviewer.stats.auc.beta_interval import beta_interval
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.auc.partial import PartialRange, partial_area, partial_auc
from rocviewer.stats.auc.precision_recall import average_precision, average_precision_interval
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.measures import crossing, early_recognition
from rocviewer.stats.measures.binormal import binormal_fit
from tests.benchmarks.validation.simulated import FEWER_DESIGNS, Draw, rows, truth
from tests.benchmarks.validation.simulation import COVERAGE, Table, column, covers

TOP, ALPHA = 0.1, 20
LOW_FPR = PartialRange("fpr", 0, 0.2)
enrichment = partial(crossing.enrichment_factor, top=TOP)
bedroc = partial(early_recognition.bedroc, alpha=ALPHA)
linearise_bedroc = partial(early_recognition.linearise_bedroc, alpha=ALPHA)


def log_auc(tally):
    """With the area of chance, as its interval is computed."""
    return early_recognition.log_auc(tally) + early_recognition.LOG_AUC_OF_CHANCE


@cache
def _in_a_list(of, statistic, share):
    return statistic(replace(of.curve, tp=of.curve.tp * share, fp=of.curve.fp * (1 - share)))


def list_truth(of, statistic, curve):
    """Of a list with the sample's share of positives.

    That is rounded up, so that a true enrichment never exceeds the most that the sample can have.
    """
    share = curve.tally.positives / (curve.tally.positives + curve.tally.negatives)
    return _in_a_list(of, statistic, math.ceil(share * 5000) / 5000)


def _auc(draw):
    return covers(auc_inference(*draw.curve.cases, placed=draw.curve.known), truth(draw.of, auc))


def _partial(span, draw):
    found = partial_auc(*draw.curve.cases, span, placed=draw.curve.known)
    return covers(found.raw, truth(draw.of, partial_area, span))


def _precision(stated, draw):
    design = draw.design
    # Two-phase weights give the classes another prevalence than their numbers.
    if design.weights == "two-phase" and not stated:
        return []
    found = average_precision_interval(*draw.curve.cases, stated, placed=draw.curve.known)
    share = stated or design.m / (design.m + design.n)
    return covers(found, truth(draw.of, average_precision, share))


def _fixed(fixed, draw):
    found = rate_at(*draw.curve.cases, fixed, placed=draw.curve.known)
    return covers(found, truth(draw.of, fixed.read))


def _equal_error(draw):
    found = crossing.equal_error_interval(draw.curve.tally, draw.curve.sizes, 0.95)
    return covers(found, truth(draw.of, crossing.equal_error_rate))


def _enrichment(draw):
    found = crossing.enrichment_interval(draw.curve.tally, draw.curve.sizes, 0.95, TOP)
    return covers(found, list_truth(draw.of, enrichment, draw.curve))


def _bedroc(draw):
    found = beta_interval(*draw.curve.cases, linearise_bedroc, 0.95, draw.curve.known)
    return covers(found, list_truth(draw.of, bedroc, draw.curve))


def _log_auc(draw):
    linearise = early_recognition.linearise_log_auc
    found = beta_interval(*draw.curve.cases, linearise, 0.95, draw.curve.known)
    return covers(found, truth(draw.of, log_auc))


def _binormal(draw):
    """Its truth is the AUC before the scores are cut into grades."""
    fit = binormal_fit(draw.curve.tally, draw.curve.sizes)
    return [] if isinstance(fit, NotEstimable) else covers(fit.interval(0.95), draw.of.area)


_SPANS = LOW_FPR, PartialRange("fpr", 0.1, 0.3), PartialRange("tpr", 0.9, 1)
_RATES = ("specificity", 0.8), ("specificity", 0.95), ("sensitivity", 0.8)

INTERVALS = Table(
    "One curve: coverage, %",
    [
        column("AUC", COVERAGE, _auc),
        column("Partial AUC", COVERAGE, *(partial(_partial, span) for span in _SPANS)),
        column("AP", COVERAGE, partial(_precision, None), partial(_precision, 0.01)),
        column("Se at Sp", COVERAGE, *(partial(_fixed, FixedRate(*rate)) for rate in _RATES)),
    ],
    rows(Draw, (0.6, 0.8, 0.95)),
)

FURTHER = Table(
    "Further measures: coverage, %",
    [
        column("EER", COVERAGE, _equal_error),
        column("EF", COVERAGE, _enrichment),
        column("BEDROC", COVERAGE, _bedroc),
        column("logAUC", COVERAGE, _log_auc),
        column("Binormal", COVERAGE, _binormal),
    ],
    rows(Draw, (0.7, 0.95), FEWER_DESIGNS, ["SD 0.5", "SD 2", "exponential"]),
    most_draws=3200,
)
