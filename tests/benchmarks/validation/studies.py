"""Panels, follow-up, several classes and readers."""

from functools import cache, cached_property, partial

import numpy as np
from msgspec.structs import replace
from scipy.special import ndtr, ndtri, softmax

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.delong import auc_covariance
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.compare.delong import paired_delong
from rocviewer.stats.core.distributions import critical_value
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.thresholds import point_at
from rocviewer.stats.cutoffs.operating_point import operating_point
from rocviewer.stats.studies.censoring import censoring_of
from rocviewer.stats.studies.panel import Gain, fit_panel, panel_inference
from rocviewer.stats.studies.readers import reader_mean, reader_test
from tests.benchmarks.validation.simulated import Curve, Design, population
from tests.benchmarks.validation.simulation import (
    ALARMS,
    BIAS,
    COVERAGE,
    Row,
    Table,
    column,
    covers,
    rejects,
)

_EVERYONE, _HORIZON, _FEWEST = 500_000, 0.5, 5


class Panel:
    """Of independent normal markers. The truth is the fitted panel's AUC in the population."""

    def __init__(self, design, markers, shifts, spread, random):
        self.shifts, self.spread = np.r_[shifts, np.zeros(markers - len(shifts))], spread
        samples = design.draw(random, [population("equal SD", 0.5)] * markers)
        positive, mixing = samples[0].positive, np.linalg.cholesky((np.eye(markers) + 1) / 2)
        noise = np.linalg.solve(mixing, [one.scores for one in samples])
        terms = noise * np.where(positive, spread, 1) + np.outer(self.shifts, positive)
        self.fit = fit = fit_panel(terms, samples[0])
        self.line = line = fit.line[1:]
        self.truth = ndtr(line @ self.shifts / np.sqrt((1 + spread**2) * line @ line))
        curve = Curve(replace(samples[0], scores=fit.out_of_fold))
        self.found = panel_inference(*curve.cases, fit, 0.95, False, curve.known)

    def odds_ratios(self):
        """With equal spreads, a marker's true coefficient is its shift."""
        if self.fit.errors is None or self.spread != 1:
            return []
        return list(np.abs(self.line - self.shifts) < critical_value(0.95) * self.fit.errors[1:])

    def chance(self):
        return [] if self.shifts.any() else rejects(self.found.p_chance)

    def beats_best(self):
        gain = self.fit.gain
        return [] if self.shifts[1:].any() else [isinstance(gain, Gain) and gain.shown]


_MARKERS = {
    "noise": ([], 1),
    "one good": ([1.2], 1),
    "three weak": ([0.25] * 3, 1),
    "three strong, SD 2": ([2.1] * 3, 2),
}

PANELS = Table(
    "A panel, %",
    [
        column("Bias", BIAS, lambda panel: [panel.found.auc - panel.truth]),
        column("Apparent bias", BIAS, lambda panel: [panel.fit.apparent_auc - panel.truth]),
        column("AUC covered", COVERAGE, lambda panel: covers(panel.found, panel.truth)),
        column("Odds ratios covered", COVERAGE, Panel.odds_ratios),
        column("Alarms: chance", ALARMS, Panel.chance),
        column("Alarms: beats best", ALARMS, Panel.beats_best),
    ],
    [
        Row(
            f"{markers} markers, {design.name}",
            design.m,
            {kind: partial(Panel, design, markers, *own) for kind, own in _MARKERS.items()},
        )
        for markers, design in (
            (3, Design("8 and 8", 8, 8)),
            (3, Design("30 and 30", 30, 30)),
            (20, Design("30 and 30", 30, 30)),
            (5, Design("100 and 100", 100, 100)),
            (3, Design("weighted, 50 and 50", 50, 50, weights="random")),
            (3, Design("50 clusters a class", 50, 50, clusters="apart")),
        )
    ],
    most_draws=3200,
)


def _followed(effect, loss, rivals, random, size):
    """Times to the event, to a competing one and to censoring are exponential."""
    risk = random.normal(size=size)
    means = np.exp(-effect * risk), np.full(size, 1 / rivals), np.full(size, 1 / loss)
    ends = random.exponential(means)
    times, kinds = ends.min(axis=0), ends.argmin(axis=0)
    seen, positive = (kinds < 2) | (times > _HORIZON), (kinds == 0) & (times <= _HORIZON)
    if min(positive.sum(), np.sum(times > _HORIZON)) < _FEWEST:
        return _followed(effect, loss, rivals, random, size)
    weights = censoring_of(times, kinds == 2, None).weights(_HORIZON)[seen]
    scores = risk + 0.5 * random.normal(size=(2, size))
    return [Sample(row[seen], positive[seen], weights=weights) for row in scores]


def _one_against_rest(signal, random, size):
    """The first of three classes, by its probability. The second class resembles it."""
    classes = random.choice(3, size, p=[0.3, 0.2, 0.5])
    if np.sum(classes == 0) < _FEWEST:
        return _one_against_rest(signal, random, size)
    means = signal * np.array([[1, 0, 0], [0.5, 1, 0], [0, 0, 1]])[classes]
    logits = means + (random.normal(size=(size, 3)) + random.normal(size=(2, size, 3))) / 2**0.5
    return [Sample(row, classes == 0) for row in softmax(logits, axis=2)[..., 0]]


@cache
def _everyone(make):
    return Curve(make(np.random.default_rng(0), _EVERYONE)[0]).tally


class Cohort:
    """Two equally good scores, of cases whose classes are as large as they happen to be."""

    def __init__(self, make, size, random):
        self.first, self.second = map(Curve, make(random, size))
        self.true, self.random = _everyone(make), random

    def area(self):
        return covers(auc_inference(*self.first.cases, placed=self.first.known), _area(self.true))

    @cached_property
    def _rates(self):
        true = self.true
        point = true.fp.searchsorted(self.random.uniform(0.05, 0.5) * true.negatives)
        own = operating_point(*self.first.cases, point_at(self.first.tally, true.scores[point - 1]))
        return (
            covers(own.sensitivity, true.tp[point] / true.positives),
            covers(own.specificity, 1 - true.fp[point] / true.negatives),
        )

    def sensitivity(self):
        return self._rates[0]

    def specificity(self):
        return self._rates[1]

    def paired(self):
        return rejects(paired_delong(self.first.placed, self.second.placed))


_area = cache(auc)
_FOLLOWED = {
    f"effect {effect}, {name}": partial(_followed, effect, *rates)
    for effect in (0.7, 3.0)
    for name, rates in (("few lost", (0.4, 1e-9)), ("half lost", (2, 1e-9)), ("rivals", (1, 0.7)))
}
_CLASSES = {f"signal {signal}": partial(_one_against_rest, signal) for signal in (0.7, 2.2)}

COHORTS = Table(
    "A cohort, %",
    [
        column("AUC covered", COVERAGE, Cohort.area),
        column("Se, Sp covered", COVERAGE, Cohort.sensitivity, Cohort.specificity),
        column("Alarms: paired test", ALARMS, Cohort.paired),
    ],
    [
        Row(
            f"{title}, {size} cases",
            size // 6,
            {name: partial(Cohort, make, size) for name, make in settings.items()},
        )
        for title, settings in (("follow-up", _FOLLOWED), ("one of three classes", _CLASSES))
        for size in (40, 200)
    ],
)


class ReaderStudy:
    """Roe and Metz's kind of model, with two tests and an algorithm that are equally good."""

    def __init__(self, readers, size, area, between, spread, random):
        self.readers, self.size, self.area = readers, size, area
        positive, variance = np.arange(2 * size) < size, 1 + spread**2
        own = random.normal(size=(readers, 1)) + random.normal(size=(2, readers, 1))
        skill = np.sqrt(variance) * (ndtri(area) * np.hypot(1, between) + between * own / 2**0.5)
        shapes, scale = ((1, 1), (2, 1), (1, readers), (2, readers)), np.where(positive, spread, 1)
        noise = sum(0.5 * random.normal(size=(*shape, 2 * size)) for shape in shapes)
        machine = scale * random.normal(size=2 * size) + np.sqrt(variance) * ndtri(area) * positive
        ratings = [*(scale * noise + skill * positive).reshape(-1, 2 * size), machine]
        placed = [Curve(Sample(row, positive)).placed for row in ratings]
        self.aucs, self.covariance = np.array([one.auc for one in placed]), auc_covariance(placed)

    def mean(self):
        first = slice(self.readers)
        found = reader_mean(self.aucs[first], self.covariance[first, first], self.size, 0.95)
        return covers(found, self.area)

    def two_tests(self):
        return self._against(range(self.readers, 2 * self.readers))

    def algorithm(self):
        return self._against([-1] * self.readers)

    def _against(self, second):
        places = [*range(self.readers), *second]
        covariance = self.covariance[np.ix_(places, places)]
        return rejects(reader_test(self.aucs[places].reshape(2, -1), covariance, self.size))


READERS = Table(
    "Readers, %",
    [
        column("Mean AUC covered", COVERAGE, ReaderStudy.mean),
        column("Alarms: two tests", ALARMS, ReaderStudy.two_tests),
        column("Alarms: algorithm", ALARMS, ReaderStudy.algorithm),
    ],
    [
        Row(
            f"{readers} readers, {size} and {size}",
            size,
            {
                f"AUC {area}, readers vary by {between}, SD {spread}": partial(
                    ReaderStudy, readers, size, area, between, spread
                )
                for area in (0.75, 0.95)
                for between, spread in ((0.1, 2), (0.3, 1))
            },
        )
        for readers, size in ((2, 50), (3, 50), (4, 50), (5, 10), (5, 50), (10, 30))
    ],
)
