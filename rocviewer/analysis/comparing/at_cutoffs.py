"""Two paired curves, each at its own cut-off."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached, ready
from rocviewer.analysis.cases import both_classes
from rocviewer.analysis.comparing.common_cases import common_cases
from rocviewer.analysis.cutoffs.operating import calls_at, chosen_on
from rocviewer.analysis.sheets.declaration import Record
from rocviewer.analysis.sheets.sheet import WAITING, Cell, SheetColumn, Waiting
from rocviewer.document.curve import Curve
from rocviewer.document.settings import Stakes
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.compare.mcnemar import Discordance, mcnemar
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.units import error_weights

_Call = tuple[Series, int]
"""A series and the point of its cut-off."""


class AtCutoffs(Struct, frozen=True):
    sensitivity: Discordance
    specificity: Discordance

    def by_rate(self) -> dict[str, Discordance]:
        return {"sensitivity": self.sensitivity, "specificity": self.specificity}


def at_cutoffs(
    results: Results, pairs: Sequence[tuple[Curve, Curve] | None], stakes: Stakes
) -> list[AtCutoffs | Waiting | None]:
    """For each pair of paired curves. None where one has no cut-off."""
    wanted = [pair if pair and all(curve.cutoff for curve in pair) else None for pair in pairs]
    tests = ready(_of_curves, results, [pair for pair in wanted if pair], stakes)
    found = iter(tests or ())
    return [None if pair is None else WAITING if tests is None else next(found) for pair in wanted]


def at_cutoffs_text(found: AtCutoffs | Waiting) -> str:
    if isinstance(found, Waiting):
        return "At their cut-offs: …"
    parts = [
        f"{rate} differs by {words.rate(one.difference)} ({words.p_statement(one.p)})"
        for rate, one in found.by_rate().items()
    ]
    return f"At their cut-offs, by McNemar's test, {words.listed(parts)}."


def at_cutoffs_columns(
    tests: Sequence[AtCutoffs | Waiting | None],
) -> list[tuple[SheetColumn, list[Cell]]]:
    return [
        (
            SheetColumn(
                f"{rate}_p",
                f"{rate[:4].capitalize()}. p",
                words.p_value,
                help=f"McNemar's test of the {rate} at the two cut-offs",
                under=rate == "specificity",
            ),
            [one.by_rate()[rate].p if isinstance(one, AtCutoffs) else one for one in tests],
        )
        for rate in ("sensitivity", "specificity")
        if any(tests)
    ]


def at_cutoffs_sentences(tests: Sequence[AtCutoffs | Waiting | None]) -> Iterator[str]:
    done = [one.sensitivity.method.cited for one in tests if isinstance(one, AtCutoffs)]
    if done:
        yield (
            "The sensitivities, and the specificities, of paired curves at their cut-offs were "
            f"compared by {words.listed([*dict.fromkeys(done)], 'or')}, without adjustment."
        )


def at_cutoffs_record(found: AtCutoffs | Waiting | None) -> Record:
    if not isinstance(found, AtCutoffs):
        return {}
    fields = "difference", "only_first", "only_second", "p"
    record = {
        f"{rate}_{field}": getattr(one, field)
        for rate, one in found.by_rate().items()
        for field in fields
    }
    return {"at_cutoffs": record | {"method": found.sensitivity.method}}


def _of_curves(
    results: Results, pairs: Sequence[tuple[Curve, Curve]], stakes: Stakes
) -> list[AtCutoffs | None]:
    calls: dict[int, _Call] = {}
    for key, curve in {curve.key: curve for pair in pairs for curve in pair}.items():
        at = chosen_on(results, curve, stakes)
        assert at, "a curve that was compared has both classes"
        calls[key] = at.series, at.point
    requests = tuple((calls[first.key], calls[second.key]) for first, second in pairs)
    return _all_tests(results, requests) if requests else []


@cached("Comparing the cut-offs")
def _all_tests(
    results: Results, requests: tuple[tuple[_Call, _Call], ...]
) -> list[AtCutoffs | None]:
    return [_test(results, *request) for request in requests]


@cached()
def _test(results: Results, first: _Call, second: _Call) -> AtCutoffs | None:
    common = common_cases(results, (first[0], second[0]))
    if isinstance(common, NotEstimable):
        return None
    ours = common.curves[0].sample
    one, other = (
        calls_at(both_classes(results, series), point, shared.sample.scores)
        for (series, point), shared in zip((first, second), common.curves, strict=True)
    )
    missed, false_alarm = np.max([error_weights(c.sample, c.tally) for c in common.curves], 0)
    test = partial(mcnemar, ours, one, other)
    return AtCutoffs(test(True, missed), test(False, false_alarm))
