"""The tests between the graphed curves."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from msgspec import Struct

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, cases_of, counted
from rocviewer.analysis.common_cases import common_cases, common_placements
from rocviewer.analysis.measures import placements_of
from rocviewer.analysis.pairing import Pairing, comparable, pairing_of
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Measure, Settings, Test, Uncertainty
from rocviewer.document.sources import Series
from rocviewer.progress import part
from rocviewer.stats.auc import auc
from rocviewer.stats.bootstrap_comparison import bootstrap_comparison
from rocviewer.stats.comparison import Comparison, holm
from rocviewer.stats.delong import AucVariance, auc_variance
from rocviewer.stats.delong_comparison import Omnibus, omnibus, paired_delong, unpaired_delong
from rocviewer.stats.estimate import NotEstimable
from rocviewer.stats.operating_point import needs_rows
from rocviewer.stats.partial_auc import PartialRange, partial_area
from rocviewer.stats.permutation import permutation_comparison
from rocviewer.stats.precision_recall import average_precision
from rocviewer.stats.resample import Detail
from rocviewer.stats.tally import Tally

# About a thousand pairs. Nobody reads more, and Holm's adjustment would leave nothing of them.
MOST_CURVES_IN_ALL_PAIRS = 45


class Method(Struct, frozen=True):
    """How curves are compared, with no more than the result depends on."""

    measure: Measure
    test: Test
    how: Uncertainty
    span: PartialRange | None = None
    prevalence: float | None = None

    @property
    def measure_name(self) -> str:
        if self.span:
            return f"partial AUC ({self.span.axis.upper()} {self.span.low:g}–{self.span.high:g})"
        return "AUC" if self.measure == "auc" else "average precision"


class Outcome(Struct, frozen=True):
    found: Pairing
    """What the data say of the pairing."""
    paired: bool | None
    """What the test took. None while it is a question."""
    cases: int | None
    result: Comparison | NotEstimable


class Pair(Struct, frozen=True):
    first: Curve
    second: Curve
    outcome: Outcome
    answered: bool
    """The user chose the pairing."""
    p_holm: float | NotEstimable


class Comparisons(Struct, frozen=True):
    method: Method
    pairs: list[Pair]
    reference: Curve | None
    omnibus: Omnibus | NotEstimable | None


_Request = tuple[Series, Series, bool | None]


def method_of(settings: Settings) -> Method:
    comparing, how = settings.comparing, settings.uncertainty
    if comparing.measure == "average-precision":
        return Method(comparing.measure, "bootstrap", how, prevalence=settings.stakes.prevalence)
    if comparing.measure == "partial" and settings.partial:
        return Method(comparing.measure, "bootstrap", how, settings.partial)
    return Method(
        "auc", comparing.test, Uncertainty(how.level) if comparing.test == "delong" else how
    )


def candidates(document: Document) -> list[Curve]:
    """Folds share their training data, so no test between them would be sound."""
    return [curve for curve in document.graphed if curve.series and not curve.is_fold]


def comparisons(results: Results, document: Document) -> Comparisons:
    curves, method = candidates(document), method_of(document.settings)
    reference = document.find(document.settings.comparing.reference)
    if reference not in curves:
        reference = curves[0] if len(curves) > MOST_CURVES_IN_ALL_PAIRS else None
    wanted = (
        [(curve, reference) for curve in curves if curve is not reference]
        if reference
        else combinations(curves, 2)
    )
    pairs, requests = [], []
    for first, second in wanted:
        if first.series and second.series and comparable(first.series, second.series):
            pairs.append((first, second))
            requests.append((first.series, second.series, document.paired(first.key, second.key)))
    if not pairs:
        return Comparisons(method, [], reference, None)
    compare = _by_formula if method.test == "delong" else _by_resampling
    outcomes = compare(results, tuple(requests), method)
    adjusted = holm(
        [one.result.p if isinstance(one.result, Comparison) else one.result for one in outcomes]
    )
    everyone = len(pairs) == (len(curves) - 1) * (1 if reference else len(curves) / 2)
    overall = None
    if len(curves) > 2 and everyone and method.measure == "auc" and all(o.paired for o in outcomes):
        overall = _omnibus(results, tuple(curve.series for curve in curves if curve.series))
    return Comparisons(
        method,
        [
            Pair(*pair, outcome, request[2] is not None, p_holm)
            for pair, outcome, request, p_holm in zip(
                pairs, outcomes, requests, adjusted, strict=True
            )
        ],
        reference,
        overall,
    )


@cached("Comparing the curves")
def _by_formula(results: Results, requests: tuple[_Request, ...], method: Method) -> list[Outcome]:
    return _all_outcomes(results, requests, method)


@cached("Resampling to compare the curves", slow=True)
def _by_resampling(
    results: Results, requests: tuple[_Request, ...], method: Method
) -> list[Outcome]:
    return _all_outcomes(results, requests, method)


def _all_outcomes(
    results: Results, requests: tuple[_Request, ...], method: Method
) -> list[Outcome]:
    share = 1 / len(requests)
    return [
        _outcome(
            Results(results.store, part(results.progress, done * share, (done + 1) * share)),
            *request,
            method,
        )
        for done, request in enumerate(requests)
    ]


@cached()
def _outcome(
    results: Results, first: Series, second: Series, answer: bool | None, method: Method
) -> Outcome:
    found, members = pairing_of(results, first, second), (first, second)
    # The matched rows can be large, and are not needed to show the outcome.
    shown = Pairing(found.kind, found.reason)
    paired = {"paired": True, "unpaired": False}.get(found.kind) if answer is None else answer
    own = [cases_of(results, series) for series in members]
    if any(isinstance(cases.sample, NotEstimable) for cases in own):
        return Outcome(shown, bool(paired), None, NotEstimable("one curve has a single class"))
    if paired is None:
        return Outcome(shown, None, None, NotEstimable("the pairing is not settled"))
    if not paired:
        curves = [one for series in members if isinstance(one := counted(results, series), Counted)]
        total = sum(cases.positives + cases.negatives for cases in own)
        if method.test != "delong":
            return Outcome(shown, False, total, _resampled(results, curves, False, method))
        variances = _variance(results, first), _variance(results, second)
        return Outcome(shown, False, total, unpaired_delong(*variances, method.how.level))
    common = common_cases(results, members)
    if isinstance(common, NotEstimable):
        return Outcome(shown, True, None, common)
    if method.test != "delong":
        return Outcome(
            shown, True, common.cases, _resampled(results, [*common.curves], True, method)
        )
    ours, theirs = common_placements(results, members, common)
    return Outcome(shown, True, common.cases, paired_delong(ours, theirs, method.how.level))


@cached()
def _variance(results: Results, series: Series) -> AucVariance:
    cases = counted(results, series)
    assert isinstance(cases, Counted)
    placed = placements_of(results, series) if needs_rows(cases.sample) else None
    return auc_variance(cases.sample, cases.tally, placed)


def _resampled(results: Results, curves: list[Counted], paired: bool, method: Method) -> Comparison:
    samples, tallies = [one.sample for one in curves], [one.tally for one in curves]
    replicates, progress = method.how.replicates, results.progress
    if method.test == "permutation":
        return permutation_comparison(
            samples, tallies, paired=paired, replicates=replicates, progress=progress
        )
    statistic: Callable[[Tally], float] = auc
    detail = method.span or Detail.CORNERS
    if method.span:
        statistic = partial(partial_area, span=method.span)
    elif method.measure == "average-precision":
        statistic = partial(average_precision, prevalence=method.prevalence)
        detail = Detail.EVERY_POSITIVE
    return bootstrap_comparison(
        samples,
        tallies,
        statistic,
        paired=paired,
        level=method.how.level,
        detail=detail,
        replicates=replicates,
        progress=progress,
    )


@cached("Comparing the curves")
def _omnibus(results: Results, members: tuple[Series, ...]) -> Omnibus | NotEstimable:
    common = common_cases(results, members)
    if isinstance(common, NotEstimable):
        return common
    return omnibus(common_placements(results, members, common))
