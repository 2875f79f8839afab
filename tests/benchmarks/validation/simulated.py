"""Made-up studies whose true curves are known."""

import math
from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
from scipy.special import log_ndtr, ndtr, ndtri

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.delong import independent_cases, placements
from rocviewer.stats.core.sample import Sample, needs_rows
from rocviewer.stats.core.tally import Tally, tally
from tests.benchmarks.validation.simulation import Row

SHAPES = {"equal SD": 1.0, "SD 0.5": 0.5, "SD 2": 2.0, "exponential": None}
"""The positives' standard deviation, where scores are normal. The negatives' is 1."""


@dataclass(frozen=True)
class Population:
    shape: str
    area: float
    """Before the scores are cut into grades."""
    graded: bool = False
    """Into five grades, which are equally common where the classes are."""

    def scores(self, deviates, positive):
        scores = self._continuous(deviates, positive)
        return np.r_[-100, self._edges][self._edges.searchsorted(scores)] if self.graded else scores

    @cached_property
    def curve(self):
        """The true curve, as a tally of shares."""
        scores = (self._edges if self.graded else self._grid)[::-1]
        tpr, fpr = self._rates(scores)
        return Tally(np.r_[scores, -100], np.r_[0, tpr, 1], np.r_[0, fpr, 1], False, False)

    def cutoff(self, specificity):
        """The laxest threshold with this true specificity, if any, and its true TPR and FPR."""
        point = max(self.curve.fp.searchsorted(1 - specificity, "right") - 1, 1)
        return self.curve.scores[point - 1], self.curve.tp[point], self.curve.fp[point]

    def risks(self, scores, share):
        """The true probability of a positive at each score, where `share` of the cases are."""
        if self.graded:
            points = (-self.curve.scores).searchsorted(-scores)
            ratios = (np.diff(self.curve.tp) / np.diff(self.curve.fp))[points]
        elif sd := SHAPES[self.shape]:
            ratios = np.exp((scores**2 - ((scores - self._shift) / sd) ** 2) / 2) / sd
        else:
            ratios = np.exp(np.minimum(scores - scores / self._shift, 100)) / self._shift
        return share * ratios / (share * ratios + 1 - share)

    @cached_property
    def _shift(self):
        """The positives' mean."""
        sd = SHAPES[self.shape]
        return math.hypot(1, sd) * ndtri(self.area) if sd else self.area / (1 - self.area)

    def _continuous(self, deviates, positive):
        if sd := SHAPES[self.shape]:
            return np.where(positive, self._shift + sd * deviates, deviates)
        return -log_ndtr(-deviates) * np.where(positive, self._shift, 1)

    def _rates(self, scores):
        if sd := SHAPES[self.shape]:
            return ndtr((self._shift - scores) / sd), ndtr(-scores)
        return np.exp(-scores / self._shift), np.exp(-scores)

    @cached_property
    def _grid(self):
        deviates = np.linspace(-6, 6, 20_001)
        return np.union1d(*(self._continuous(deviates, side) for side in (True, False)))

    @cached_property
    def _edges(self):
        below = 1 - sum(self._rates(self._grid)) / 2
        return self._grid[below.searchsorted([0.2, 0.4, 0.6, 0.8])]


@dataclass(frozen=True)
class Design:
    name: str
    m: int
    n: int
    graded: bool = False
    weights: str = ""
    """Log-normal with σ = 0.5 for "random". For "two-phase", a third of low scores are kept."""
    clusters: str = ""
    """m and n count clusters of 1 to 7 cases a class, which correlate by 0.5. "apart": a cluster
    has one class. "mixed": it has both."""

    def draw(self, random, populations):
        """A sample from each population, all of the same rows. Their scores correlate by 0.5."""
        positive = np.arange(self.m + self.n) < self.m
        clusters = weights = None
        if self.clusters:
            sizes = random.integers(1, 8, len(positive))
            codes = np.arange(len(positive), dtype=np.int32)
            clusters = np.repeat(codes % self.m if self.clusters == "mixed" else codes, sizes)
            positive = np.repeat(positive, sizes)
        if self.weights == "two-phase":
            positive = np.repeat(positive, 6)
        noise = _correlated(random, len(populations), len(positive))
        if clusters is not None:
            shared = _correlated(random, len(populations), self.m + self.n)
            noise = (noise + shared[:, clusters]) / math.sqrt(2)
        scores = np.array(
            [of.scores(row, positive) for of, row in zip(populations, noise, strict=True)]
        )
        if self.weights == "random":
            weights = random.lognormal(0, 0.5, len(positive))
        if self.weights == "two-phase":
            weights = np.where(scores[0] < populations[0].cutoff(0.75)[0], 3.0, 1.0)
            kept = random.random(len(positive)) < 1 / weights
            rows = np.r_[
                np.flatnonzero(kept & positive)[: self.m],
                np.flatnonzero(kept & ~positive)[: self.n],
            ]
            scores, positive, weights = scores[:, rows], positive[rows], weights[rows]
        return [Sample(row, positive, weights=weights, clusters=clusters) for row in scores]


DESIGNS = [
    Design("5 and 5", 5, 5),
    Design("10 and 10", 10, 10),
    Design("5 and 200", 5, 200),
    Design("200 and 5", 200, 5),
    Design("30 and 30", 30, 30),
    Design("30 and 300", 30, 300),
    Design("100 and 100", 100, 100),
    Design("graded, 30 and 30", 30, 30, graded=True),
    Design("weighted, 30 and 30", 30, 30, weights="random"),
    Design("two-phase, 100 and 100", 100, 100, weights="two-phase"),
    Design("30 clusters a class", 30, 30, clusters="apart"),
    Design("10 mixed clusters", 10, 10, clusters="mixed"),
    Design("30 mixed clusters", 30, 30, clusters="mixed"),
]


population = cache(Population)


@cache
def truth(of, statistic, *arguments):
    return statistic(of.curve, *arguments)


class Curve:
    """A sample, with what several statistics share."""

    def __init__(self, sample):
        self.sample = sample

    @cached_property
    def tally(self):
        return tally(self.sample)

    @property
    def cases(self):
        return self.sample, self.tally

    @cached_property
    def placed(self):
        return placements(*self.cases)

    @property
    def known(self):
        """Only weights and clusters need the placements."""
        return self.placed if needs_rows(self.sample) else None

    @cached_property
    def sizes(self):
        return independent_cases(*self.cases, self.known)


class Draw:
    """One study. Its curves are drawn when a check first asks for them."""

    def __init__(self, design, of, random):
        self.design, self.of, self.random = design, of, random

    def curves(self, *populations):
        return [Curve(sample) for sample in self.design.draw(self.random, populations)]

    def at(self, area):
        return population(self.of.shape, round(area, 9), self.of.graded)

    @cached_property
    def curve(self):
        return self.curves(self.of)[0]

    @property
    def useless(self):
        """The same shape at an AUC of 0.5, for one setting of each shape.

        Grades can move the AUC of unequal spreads off a half, and then there is none.
        """
        found = self.at(0.5)
        return found if self.of.area < 0.9 and abs(truth(found, auc) - 0.5) < 1e-3 else None


def named(*names):
    return [design for design in DESIGNS if design.name in names]


FEWER_DESIGNS = named(
    *("5 and 5", "5 and 200", "200 and 5", "30 and 30", "30 and 300"),
    *("graded, 30 and 30", "weighted, 30 and 30", "30 clusters a class"),
)
"""For what is slow."""


def rows(kind, areas, designs=DESIGNS, shapes=SHAPES):
    """A row for each design, with a `kind` of draw for each shape and AUC."""
    return [
        Row(
            design.name,
            min(design.m, design.n),
            {
                f"{shape}, AUC {area}": partial(
                    kind, design, population(shape, area, design.graded)
                )
                for shape in shapes
                for area in areas
            },
        )
        for design in designs
    ]


def _correlated(random, curves, size):
    return (random.normal(size=size) + random.normal(size=(curves, size))) / math.sqrt(2)
