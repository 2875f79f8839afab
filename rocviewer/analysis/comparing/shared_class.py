"""The test between subgroups of one class that are each set against all of the other."""

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of
from rocviewer.analysis.measures.measure import placements_of
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.compare.comparison import Comparison
from rocviewer.stats.compare.delong import paired_delong
from rocviewer.stats.compare.shared_class import lined_up
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Sample


def with_shared_class(
    results: Results, first: Series, second: Series, by_delong: bool, level: float
) -> tuple[int | None, Comparison | NotEstimable]:
    """The number of cases, and DeLong's test with the shared class paired and the other not."""
    if not by_delong:
        return None, NotEstimable("only DeLong's test of whole AUCs allows for a shared class")
    ours, theirs = cases_of(results, first), cases_of(results, second)
    assert isinstance(ours.sample, Sample) and isinstance(theirs.sample, Sample)
    assert ours.rows is not None and theirs.rows is not None
    if ours.clusters or theirs.clusters:
        return None, NotEstimable("they share a class, and their cases are clustered")
    for side, name in enumerate(("positive", "negative")):
        rows = (
            ours.rows[ours.sample.positive != side],
            theirs.rows[theirs.sample.positive != side],
        )
        if np.array_equal(*rows):
            placed = placements_of(results, first), placements_of(results, second)
            cases = ours.positives + ours.negatives
            cases += theirs.positives if side else theirs.negatives
            return cases, _renamed(paired_delong(*lined_up(placed, 1 - side), level), name)
    return None, NotEstimable("they share only a part of one class")


def _renamed(result: Comparison, shared: str) -> Comparison:
    paired = result.method
    method = Method(
        f"{paired.name.removeprefix('paired ')}, shared {shared}s",
        paired.phrase.replace("paired curves", f"curves that share their {shared} cases"),
        paired.references,
    )
    limits = result.interval
    limits = replace(limits, method=method) if isinstance(limits, Interval) else limits
    return replace(result, method=method, interval=limits)
