"""The test between two series."""

from collections.abc import Sequence
from math import isclose

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes, cases_of
from rocviewer.analysis.comparing.common_cases import Common, common_cases, common_placements
from rocviewer.analysis.comparing.pairing import Pairing, pairing_of
from rocviewer.analysis.comparing.shared_class import with_shared_class
from rocviewer.analysis.measures.intervals import cluster_placements
from rocviewer.analysis.measures.measure import Statistic, placements_of
from rocviewer.document.settings import MeasureKey, Test, Uncertainty
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.beta_interval import BetaFit, beta_fit
from rocviewer.stats.auc.delong import AucVariance, auc_variance
from rocviewer.stats.compare.bootstrap import bootstrap_comparison
from rocviewer.stats.compare.comparison import NO_TEST, Comparison, untested
from rocviewer.stats.compare.delong import paired_delong, unpaired_delong
from rocviewer.stats.compare.mover import mover_comparison, mover_method
from rocviewer.stats.compare.permutation import permutation_comparison
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.rates import prevalence_in_use
from rocviewer.stats.core.sample import Floats, needs_rows
from rocviewer.stats.resampling.bootstrap import replicates_of


class Procedure(Struct, frozen=True):
    """How curves are compared, with no more than the result depends on."""

    measure: MeasureKey
    statistic: Statistic
    test: Test
    how: Uncertainty


class Outcome(Struct, frozen=True):
    found: Pairing
    """What the data say of the pairing."""
    paired: bool | None
    """What the test took. None while it is a question."""
    cases: int | None
    result: Comparison | NotEstimable


@cached()
def outcome_of(
    results: Results, first: Series, second: Series, answer: bool | None, procedure: Procedure
) -> Outcome:
    found, members = pairing_of(results, first, second), (first, second)
    # The matched rows can be large, and are not needed to show the outcome.
    shown = Pairing(found.kind, found.reason)
    paired = {"paired": True, "unpaired": False}.get(found.kind) if answer is None else answer
    own = [cases_of(results, series) for series in members]
    if any(isinstance(cases.sample, NotEstimable) for cases in own):
        lack = own[0].failure or own[1].failure or NotEstimable("one curve has a single class")
        return Outcome(shown, bool(paired), None, lack)
    if found.kind == "overlapping":
        by_delong = (procedure.measure, procedure.test) == ("auc", "delong")
        total, result = with_shared_class(results, first, second, by_delong, procedure.how.level)
        return Outcome(shown, False, total, result)
    if paired is None:
        return Outcome(shown, None, None, NotEstimable("the pairing is not settled"))
    if paired:
        if isinstance(common := common_cases(results, members), NotEstimable):
            return Outcome(shown, True, None, common)
    else:
        curves = tuple(both_classes(results, series) for series in members)
        common = Common(curves, sum(one.positives + one.negatives for one in own), whole=True)
    return Outcome(
        shown, paired, common.cases, _tested(results, members, common, paired, procedure)
    )


def _tested(
    results: Results, members: tuple[Series, ...], cases: Common, paired: bool, procedure: Procedure
) -> Comparison:
    """Unpaired curves each keep all their cases."""
    statistic, level = procedure.statistic, procedure.how.level
    if procedure.test != "delong":
        return _resampled(results, members, cases.curves, paired, procedure)
    if statistic.linearisation:
        fits = [
            _fit(results, series, statistic, paired)
            if cases.whole
            else beta_fit(one.sample, one.tally, statistic.linearise, paired=True)
            for series, one in zip(members, cases.curves, strict=True)
        ]
        return _by_mover(fits, cases.curves, paired, procedure)
    if paired:
        ours, theirs = common_placements(results, members, cases)
        return paired_delong(ours, theirs, level)
    return unpaired_delong(_variance(results, members[0]), _variance(results, members[1]), level)


@cached()
def _variance(results: Results, series: Series) -> AucVariance:
    cases = both_classes(results, series)
    placed = placements_of(results, series) if needs_rows(cases.sample) else None
    return auc_variance(cases.sample, cases.tally, placed)


@cached()
def _fit(
    results: Results, series: Series, statistic: Statistic, paired: bool
) -> BetaFit | NotEstimable:
    cases = both_classes(results, series)
    placed = cluster_placements(results, series, cases.sample)
    return beta_fit(cases.sample, cases.tally, statistic.linearise, paired=paired, placed=placed)


def _by_mover(
    fits: Sequence[BetaFit | NotEstimable],
    curves: Sequence[Counted],
    paired: bool,
    procedure: Procedure,
) -> Comparison:
    first, second = fits
    ours, theirs = (procedure.statistic(one.tally) for one in curves)
    if isinstance(first, BetaFit) and isinstance(second, BetaFit):
        tested = mover_comparison(first, second, paired=paired, level=procedure.how.level)
        # A measure may take a constant off its area, as logAUC does.
        return replace(tested, first=ours, second=theirs)
    reason = next(fit for fit in fits if isinstance(fit, NotEstimable))
    return untested(ours, theirs, reason, mover_method(paired))


def _objection(curves: Sequence[Counted], procedure: Procedure) -> NotEstimable | None:
    statistic = procedure.statistic
    shares = [prevalence_in_use(one.tally) for one in curves]
    if procedure.test == "permutation" and statistic.follows_prevalence and not isclose(*shares):
        return NotEstimable(
            "a permutation test needs a stated prevalence where the samples' differ"
        )
    lacks = (statistic.objection(one.sample, one.tally, *statistic.arguments) for one in curves)
    return next(filter(None, lacks), None)


def _resampled(
    results: Results,
    members: Sequence[Series],
    curves: Sequence[Counted],
    paired: bool,
    procedure: Procedure,
) -> Comparison:
    samples, tallies = [one.sample for one in curves], [one.tally for one in curves]
    replicates, progress = procedure.how.replicates, results.progress
    if lack := _objection(curves, procedure):
        first, second = map(procedure.statistic, tallies)
        return untested(first, second, lack, NO_TEST)
    if procedure.test == "permutation":
        area = auc if procedure.measure == "auc" else procedure.statistic
        return permutation_comparison(
            samples, tallies, area, paired=paired, replicates=replicates, progress=progress
        )
    halves = (results.during(at / 2, (at + 1) / 2) for at in (0, 1))
    return bootstrap_comparison(
        samples,
        tallies,
        procedure.statistic,
        paired=paired,
        stepped=procedure.statistic.stepped,
        level=procedure.how.level,
        resolution=procedure.statistic.resolution,
        replicates=replicates,
        progress=progress,
        drawn=(
            _replicates(half, members[side], side, procedure) for side, half in enumerate(halves)
        ),
    )


@cached()
def _replicates(results: Results, series: Series, side: int, procedure: Procedure) -> Floats:
    """Kept, so that unpaired curves are resampled twice each, however many pairs they are in."""
    cases = both_classes(results, series)
    return replicates_of(
        cases.sample,
        cases.tally,
        procedure.statistic,
        side,
        resolution=procedure.statistic.resolution,
        replicates=procedure.how.replicates,
        progress=results.progress,
    )
