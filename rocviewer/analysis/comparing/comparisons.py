"""Which pairs of the graphed curves are tested, and what holds over them all."""

from itertools import combinations

from msgspec import Struct

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.comparing.at_cutoffs import AtCutoffs, at_cutoffs
from rocviewer.analysis.comparing.best import best_of
from rocviewer.analysis.comparing.common_cases import common_cases, common_placements
from rocviewer.analysis.comparing.comparable import comparable
from rocviewer.analysis.comparing.margins import margin_of
from rocviewer.analysis.comparing.pair_outcome import Outcome, Procedure, outcome_of
from rocviewer.analysis.measures.auc import AUC_STATISTIC
from rocviewer.analysis.measures.catalogue import COMPARABLE
from rocviewer.analysis.sheets.sheet import Waiting
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings, Uncertainty
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.compare.comparison import Comparison, holm
from rocviewer.stats.compare.delong import Omnibus, omnibus
from rocviewer.stats.compare.margin import MarginTest
from rocviewer.stats.core.estimate import NotEstimable

# About a thousand pairs. Nobody reads more, and Holm's adjustment would leave nothing of them.
MOST_CURVES_IN_ALL_PAIRS = 45


class Pair(Struct, frozen=True):
    first: Curve
    second: Curve
    outcome: Outcome
    answered: bool
    """The user chose the pairing."""
    p_holm: float | NotEstimable
    margin: MarginTest | NotEstimable | None = None
    at_cutoffs: AtCutoffs | Waiting | None = None


class Comparisons(Struct, frozen=True):
    procedure: Procedure
    pairs: list[Pair]
    reference: Curve | None
    omnibus: Omnibus | NotEstimable | None
    unseen_pairs: int = 0
    """Where the reference was chosen as the best, the other pairs that Holm's p allows for."""


_AskedPair = tuple[Series, Series, bool | None]


def procedure_of(settings: Settings) -> Procedure:
    """A measure whose setting has been withdrawn gives way to the AUC."""
    measure, test, how = settings.comparing.measure, settings.comparing.test, settings.uncertainty
    statistic = COMPARABLE[measure].statistic(settings) if measure in COMPARABLE else None
    if statistic is None:
        measure, statistic = "auc", AUC_STATISTIC
    test = "bootstrap" if statistic.stepped else test
    return Procedure(measure, statistic, test, Uncertainty(how.level) if test == "delong" else how)


def candidates(document: Document) -> list[Curve]:
    return [curve for curve in document.graphed if curve.source.can_be_tested]


def comparisons(results: Results, document: Document) -> Comparisons:
    curves, procedure = candidates(document), procedure_of(document.settings)
    reference = document.find(document.settings.comparing.reference)
    best = None
    if reference not in curves:
        best = best_of(results, curves, procedure.statistic, document.settings.comparing.against)
        reference = best or (curves[0] if len(curves) > MOST_CURVES_IN_ALL_PAIRS else None)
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
        return Comparisons(procedure, [], reference, None)
    compare = _by_formula if procedure.test == "delong" else _by_resampling
    outcomes = compare(results, tuple(requests), procedure)
    # Any pair could have held the best, so choosing it costs as much as testing them all.
    unseen = (len(curves) - 1) * (len(curves) - 2) // 2 if best else 0
    adjusted = holm(
        [one.result.p if isinstance(one.result, Comparison) else one.result for one in outcomes],
        unseen,
    )
    everyone = len(pairs) == (len(curves) - 1) * (1 if reference else len(curves) / 2)
    overall = None
    if (
        len(curves) > 2
        and everyone
        and procedure.measure == "auc"
        and all(o.paired for o in outcomes)
    ):
        overall = _omnibus(results, tuple(curve.series for curve in curves if curve.series))
    settings, tested = document.settings, list(zip(pairs, outcomes, strict=True))
    margins = [margin_of(results, *pair, one, procedure, settings) for pair, one in tested]
    matched = [pair if one.paired and one.cases else None for pair, one in tested]
    calls = at_cutoffs(results, matched, settings.stakes)
    return Comparisons(
        procedure,
        [
            Pair(*pair, outcome, requests[at][2] is not None, adjusted[at], margins[at], calls[at])
            for at, (pair, outcome) in enumerate(tested)
        ],
        reference,
        overall,
        unseen,
    )


def _all_outcomes(
    results: Results, requests: tuple[_AskedPair, ...], procedure: Procedure
) -> list[Outcome]:
    share = 1 / len(requests)
    return [
        outcome_of(results.during(done * share, (done + 1) * share), *request, procedure)
        for done, request in enumerate(requests)
    ]


_by_formula = cached("Comparing the curves")(_all_outcomes)
_by_resampling = cached("Resampling to compare the curves", slow=True)(_all_outcomes)


@cached("Comparing the curves")
def _omnibus(results: Results, members: tuple[Series, ...]) -> Omnibus | NotEstimable:
    common = common_cases(results, members)
    if isinstance(common, NotEstimable):
        return common
    return omnibus(common_placements(results, members, common))
