"""From a curve's cut-off to the point that it picks, and how the score does there."""

from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import Counted, both_classes, cases_of, counted
from rocviewer.analysis.cutoffs.rules import Search, costs_in_use, origin_text, rule_text, search_of
from rocviewer.analysis.measures.measure import bootstrapped
from rocviewer.analysis.written import (
    number_text,
    point_statement,
    short_threshold,
    units_of,
)
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.typed_counts import typed_counts
from rocviewer.document.settings import Settings, Stakes, Uncertainty
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.costs import Costs
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.proportion import ProportionMethod
from rocviewer.stats.core.sample import Floats, needs_rows
from rocviewer.stats.core.single_class import single_class_rate
from rocviewer.stats.core.thresholds import point_at, threshold_at
from rocviewer.stats.cutoffs.operating_point import OperatingPoint, operating_point
from rocviewer.stats.cutoffs.out_of_bag import OutOfBag, is_quick, out_of_bag


class Chosen(Struct, frozen=True):
    """Where a cut-off falls on a curve."""

    series: Series
    cases: Counted
    cutoff: Cutoff
    tied: NDArray[np.intp]
    """All the points that the rule finds best, strictest first."""
    point: int
    units: str = ""

    @property
    def threshold(self) -> float | None:
        """Where a rule chose it, the exact midpoint between two scores."""
        if self.cutoff.rule == "threshold":
            return self.cutoff.value
        return threshold_at(self.cases.tally, self.point)

    @property
    def shown_threshold(self) -> float | None:
        """The number that the user reads, which is therefore the one to apply to other cases."""
        if self.cutoff.rule == "threshold":
            return self.cutoff.value
        return short_threshold(self.cases.tally, self.point)

    @property
    def threshold_text(self) -> str:
        return "none" if (shown := self.shown_threshold) is None else number_text(shown)

    @property
    def is_typed_result(self) -> bool:
        """Whether it parts the two rows of a typed 2×2 table, whose scores the user never saw."""
        typed = self.point == 1 and typed_counts(self.series.dataset)
        return bool(typed and len(typed.rows) == 2)

    @property
    def statement(self) -> str:
        """As "≥ 39 U/mL"."""
        if self.is_typed_result:
            return "negative test" if self.series.lower else "positive test"
        return point_statement(self.series, self.shown_threshold, self.point, self.units)

    def tie_texts(self, most: int) -> list[str]:
        """The thresholds of the first few tied points."""
        return [replace(self, point=int(point)).threshold_text for point in self.tied[:most]]

    @property
    def shortfall(self) -> str:
        """Why the rule calls no case positive, where its target is out of reach."""
        missed = self.cutoff.rule == "precision" and not self.point
        return f"No threshold reaches a precision of {self.cutoff.value:.10g}." * missed

    @property
    def description(self) -> str:
        """As "≥ 39.3 (Youden's J, chosen on this data)"."""
        rule = "" if self.cutoff.rule == "threshold" else f"{rule_text(self.cutoff)}, "
        return f"{self.statement} ({rule}{origin_text(self.cutoff)})"

    @property
    def fpr(self) -> float:
        return float(self.cases.tally.fp[self.point]) / self.cases.tally.negatives

    @property
    def tpr(self) -> float:
        return float(self.cases.tally.tp[self.point]) / self.cases.tally.positives


def chosen_on(results: Results, curve: Curve, stakes: Stakes) -> Chosen | None:
    """None for a curve without a cut-off, or without both classes. Cheap on every frame."""
    if curve.series is None or curve.cutoff is None:
        return None
    chosen = choose(results, curve.series, curve.cutoff, stakes)
    return chosen and replace(chosen, units=units_of(curve))


def choose(results: Results, series: Series, cutoff: Cutoff, stakes: Stakes) -> Chosen | None:
    cases = counted(results, series)
    if isinstance(cases, NotEstimable):
        return None
    if search := search_of(cutoff, stakes):
        tied = _optima(results, series, search)
    else:
        tied = np.array([point_at(cases.tally, cutoff.value)])
    return Chosen(series, cases, cutoff, tied, int(tied[min(cutoff.tie, len(tied) - 1)]))


def cutoff_at(cases: Counted, point: int) -> Cutoff | None:
    """The cut-off that the user means by pointing at a point, if any number yields it."""
    short = short_threshold(cases.tally, point) if 0 <= point < len(cases.tally.tp) else None
    return None if short is None else Cutoff("threshold", short)


def performance(results: Results, chosen: Chosen, settings: Settings) -> OperatingPoint:
    """Where the intervals take a pass over the rows, they are `PENDING` until it is done."""
    level, prevalence = settings.uncertainty.level, settings.stakes.prevalence
    costs, cases = costs_in_use(chosen.cutoff, settings.stakes), chosen.cases
    how = chosen.point, level, prevalence, costs, settings.proportions
    full = ready(_by_rows, results, chosen.series, *how) if needs_rows(cases.sample) else None
    return full or operating_point(cases.sample, cases.tally, *how, quick=True)


def shows_out_of_bag(chosen: Chosen, settings: Settings) -> bool:
    """A rule's cut-off is tried out of bag unasked, wherever that is quick."""
    cases, replicates = chosen.cases, settings.uncertainty.replicates
    return chosen.cutoff.rule != "threshold" and (
        settings.honest_cutoffs or is_quick(cases.sample, cases.tally, replicates)
    )


def honest(results: Results, chosen: Chosen, settings: Settings) -> OutOfBag | NotEstimable:
    search = search_of(chosen.cutoff, settings.stakes)
    if search is None:
        return NotEstimable("no rule chose this threshold, so its choice cannot be repeated")
    return _honest(results, chosen.series, search, settings.uncertainty)


@cached("Finding the cut-off")
def _optima(results: Results, series: Series, search: Search) -> NDArray[np.intp]:
    cases = both_classes(results, series)
    return search(cases.tally)


@cached("Computing the intervals")
def _by_rows(
    results: Results,
    series: Series,
    point: int,
    level: float,
    prevalence: float | None,
    costs: Costs,
    proportions: ProportionMethod,
) -> OperatingPoint:
    cases = both_classes(results, series)
    return operating_point(cases.sample, cases.tally, point, level, prevalence, costs, proportions)


@cached("Bootstrapping the cut-off", slow=True)
def _honest(
    results: Results, series: Series, search: Search, how: Uncertainty
) -> OutOfBag | NotEstimable:
    return bootstrapped(results, series, how, partial(out_of_bag, rule=search))


class Rates(Struct, frozen=True):
    sensitivity: Estimate | NotEstimable
    specificity: Estimate | NotEstimable

    @property
    def false_positive_rate(self) -> Estimate | NotEstimable:
        rate = self.specificity
        return _complement(rate) if isinstance(rate, Estimate) else rate


def rates_at(
    results: Results, series: Series, threshold: float, level: float, proportions: ProportionMethod
) -> Rates:
    """A single class has no AUC, but it has its own rate."""
    both = counted(results, series)
    if isinstance(both, Counted):
        point = point_at(both.tally, threshold)
        at = operating_point(both.sample, both.tally, point, level, proportions=proportions)
        return Rates(at.sensitivity, at.specificity)
    cases = cases_of(results, series)
    if cases.single_class is None:
        return Rates(both, both)
    rate = single_class_rate(cases.single_class, threshold, level, proportions)
    return Rates(rate, both) if cases.positives else Rates(both, _complement(rate))


def _complement(rate: Estimate) -> Estimate:
    limits = rate.interval
    if isinstance(limits, Interval):
        limits = Interval(1 - limits.high, 1 - limits.low, limits.method)
    return Estimate(1 - rate.value, limits)


def calls_at(cases: Counted, point: int, scores: Floats) -> NDArray[np.bool_]:
    """Which of these scores a point of the curve calls positive."""
    if not point:
        return np.zeros(len(scores), np.bool_)
    last = cases.tally.scores[point - 1]
    return np.asarray(scores <= last if cases.sample.lower else scores >= last)
