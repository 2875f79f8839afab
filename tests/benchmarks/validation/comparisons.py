"""The intervals and tests between curves, and the test against chance."""

from functools import cached_property, partial

import numpy as np
from msgspec.structs import replace

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.band import FixedRate
from rocviewer.stats.auc.beta_interval import beta_fit
from rocviewer.stats.auc.delong import placement_variance
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.auc.partial import linearise_partial, partial_area
from rocviewer.stats.auc.precision_recall import average_precision, linearise_precision
from rocviewer.stats.compare.bootstrap import bootstrap_comparison
from rocviewer.stats.compare.delong import omnibus, paired_delong, unpaired_delong
from rocviewer.stats.compare.margin import MarginTest, margin_test
from rocviewer.stats.compare.mcnemar import mcnemar
from rocviewer.stats.compare.mover import mover_comparison
from rocviewer.stats.compare.permutation import permutation_comparison
from rocviewer.stats.compare.shared_class import lined_up
from rocviewer.stats.core.sample import needs_rows
from rocviewer.stats.core.units import error_weights
from rocviewer.stats.measures.crossing import equal_error_rate
from rocviewer.stats.measures.early_recognition import linearise_log_auc
from rocviewer.stats.resampling.kept_points import Resolution
from tests.benchmarks.validation.curves import (
    LOW_FPR,
    bedroc,
    enrichment,
    linearise_bedroc,
    list_truth,
    log_auc,
)
from tests.benchmarks.validation.simulated import Curve, Draw, named, rows, truth
from tests.benchmarks.validation.simulation import ALARMS, COVERAGE, Table, column, covers, rejects

_GAP, _PREVALENCE = 0.1, 0.1
# With 120, the greatest p under 0.05 is 0.0496. Expanded percentiles lie further out.
_REPLICATES, _MORE_REPLICATES = 120, 1100
_PARTIAL = partial(partial_area, span=LOW_FPR), partial(linearise_partial, span=LOW_FPR)
_PRECISION = (
    partial(average_precision, prevalence=_PREVALENCE),
    partial(linearise_precision, prevalence=_PREVALENCE),
)
_EARLY = (bedroc, linearise_bedroc), (log_auc, linearise_log_auc)


class Equal(Draw):
    """A curve, a second of the same cases, and another of other cases."""

    gap = 0.0

    @property
    def lower(self):
        return self.at(self.of.area - self.gap)

    @cached_property
    def both(self):
        return self.curves(self.of, self.lower)

    @cached_property
    def other(self):
        return self.curves(self.lower)[0]

    def pair(self, paired):
        return self.both if paired else [self.both[0], self.other]

    @cached_property
    def five(self):
        return [curve.placed for curve in self.curves(*[self.of] * 5)]

    @cached_property
    def _fits(self):
        return {}

    def mover(self, linearise, paired):
        for curve in (pair := self.pair(paired)):
            if (curve, linearise) not in self._fits:
                fit = beta_fit(*curve.cases, linearise, paired=True, placed=curve.known)
                self._fits[curve, linearise] = fit
        return mover_comparison(*(self._fits[one, linearise] for one in pair), paired=paired)

    def delong(self, paired):
        placed = [curve.placed for curve in self.pair(paired)]
        return (
            paired_delong(*placed) if paired else unpaired_delong(*map(placement_variance, placed))
        )

    def shared(self):
        """Other positives against the same negatives, which only independent cases can have."""
        ours, theirs = self.both[0], self.other.sample
        if needs_rows(theirs) or (self.of.graded and self.gap):
            return None
        scores = np.where(theirs.positive, theirs.scores, ours.sample.scores)
        return paired_delong(
            *lined_up((ours.placed, Curve(replace(theirs, scores=scores)).placed), 0)
        )

    def difference(self, area):
        if area is bedroc:
            return list_truth(self.of, area, self.both[0]) - list_truth(
                self.lower, area, self.both[0]
            )
        return truth(self.of, area) - truth(self.lower, area)


class Unequal(Equal):
    gap = _GAP


def _judged(found, area, draw):
    if found is None:
        return []
    return covers(found, draw.difference(area)) if draw.gap else rejects(found)


def _delong(paired, draw):
    return _judged(draw.delong(paired), auc, draw)


def _mover(area, linearise, paired, draw):
    return _judged(draw.mover(linearise, paired), area, draw)


def _pair_columns(kind):
    def by_mover(title, *areas, designs=(True, False)):
        return column(title, kind, *(partial(_mover, *one, p) for one in areas for p in designs))

    return [
        column("AUC, paired", kind, partial(_delong, True)),
        column("Unpaired", kind, partial(_delong, False)),
        column("Shared controls", kind, lambda draw: _judged(draw.shared(), auc, draw)),
        by_mover("Partial AUC", _PARTIAL),
        by_mover("AP", _PRECISION),
        by_mover("BEDROC, logAUC", *_EARLY, designs=[True]),
    ]


def _margin(paired, draw):
    """The lower curve is worse by exactly the margin, so to find it not worse is a false alarm."""
    placed = [curve.placed for curve in draw.pair(paired)[::-1]]
    found = paired_delong(*placed) if paired else unpaired_delong(*map(placement_variance, placed))
    test = margin_test(found, draw.difference(auc), 0.95)
    return [test.finding == "not worse"] if isinstance(test, MarginTest) else []


DIFFERENCES = Table(
    "A difference: coverage, %",
    [
        *_pair_columns(COVERAGE),
        column("Margin: false alarms", ALARMS, partial(_margin, True), partial(_margin, False)),
    ],
    rows(Unequal, (0.7, 0.95)),
)


def _chance(draw):
    if not draw.useless:
        return []
    (curve,) = draw.curves(draw.useless)
    return rejects(auc_inference(*curve.cases, placed=curve.known).p_chance)


def _mcnemar(positive, draw):
    threshold = draw.of.cutoff(0.8)[0]
    calls = (curve.sample.scores >= threshold for curve in draw.both)
    heavy = max(error_weights(*curve.cases)[not positive] for curve in draw.both)
    return rejects(mcnemar(draw.both[0].sample, *calls, positive, heavy))


TESTS = Table(
    "Tests: false alarms, %",
    [
        column("Chance", ALARMS, _chance),
        *_pair_columns(ALARMS),
        column("McNemar", ALARMS, partial(_mcnemar, True), partial(_mcnemar, False)),
        column(
            "Omnibus",
            ALARMS,
            lambda draw: rejects(omnibus(draw.five[:3])),
            lambda draw: rejects(omnibus(draw.five)),
        ),
    ],
    rows(Equal, (0.7, 0.95)),
)


def _resampled(test, paired, statistic, options, draw):
    samples, tallies = zip(*(curve.cases for curve in draw.pair(paired)), strict=True)
    expanded = "stepped" in options and min(draw.design.m, draw.design.n) < 10
    replicates = _MORE_REPLICATES if expanded else _REPLICATES
    return rejects(
        test(samples, tallies, statistic, paired=paired, replicates=replicates, **options)
    )


def _sensitivity(paired, draw):
    fixed = FixedRate("specificity", 0.8)
    if any(fixed.too_few(curve.sizes) for curve in draw.pair(paired)):
        return []
    options = {"stepped": True, "resolution": fixed.stretch}
    return _resampled(bootstrap_comparison, paired, fixed.read, options, draw)


def _both_ways(title, test, statistic, **options):
    checks = (partial(_resampled, test, paired, statistic, options) for paired in (True, False))
    return column(title, ALARMS, *checks)


_CORNERS = {"resolution": Resolution.CORNERS}

RESAMPLED = Table(
    "Resampled tests: false alarms, %",
    [
        column("Se at Sp", ALARMS, partial(_sensitivity, True), partial(_sensitivity, False)),
        _both_ways("EER", bootstrap_comparison, equal_error_rate, stepped=True, **_CORNERS),
        _both_ways("EF", bootstrap_comparison, enrichment, stepped=True, **_CORNERS),
        _both_ways("AUC, bootstrap", bootstrap_comparison, auc, **_CORNERS),
        _both_ways("AUC, permutation", permutation_comparison, auc),
        column(
            "Partial AUC, permutation",
            ALARMS,
            partial(_resampled, permutation_comparison, True, _PARTIAL[0], {}),
        ),
    ],
    rows(
        Equal,
        [0.8],
        named("10 and 10", "5 and 200", "30 and 30", "weighted, 30 and 30", "30 clusters a class"),
        ["SD 2"],
    ),
    most_draws=1600,
)
