"""Rows that do not belong in one curve: training and test rows, or those of several models."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.tables.checks.findings import Findings
from rocviewer.tables.dataset import Categories
from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.values.conventions import (
    are_splits,
    conventional_classes,
    is_divider_name,
    is_reader_name,
    is_setting_name,
    is_split_name,
    is_trait_name,
    says_predicted,
    stem,
)
from rocviewer.tables.values.spelling import is_number
from rocviewer.wording import listed, named

_FEWEST_CASES, _MOST_FACTORS, _NEARLY_ALL = 8, 4, 0.9


def check_pooling(found: Findings) -> None:
    """Splits where the values or the name say so, and asks where the same cases recur."""
    roles = found.roles
    # A split that was made before is decided again, so that the dialog can offer to undo it.
    by = [name for name in roles.by if name in found.factors]  # An empty one is refused later.
    given = [name for name in by if roles.pool or not _says_so(found.factors[name])]
    taken = {*given, *roles.confidence_in, *found.plan.named_scores}
    factors = [f for f in found.factors.values() if len(f.names) > 1 and f.column not in taken]
    if not factors:
        return
    truth = found.truth.classes.codes if found.truth.classes else found.truth.codes
    groups = np.zeros(len(truth), np.int64)
    for name in given:
        groups = _within(groups, found.factors[name])
    said: list[str] = []
    suspected: list[str] = []
    for factor in sorted(factors, key=lambda factor: not _says_so(factor)):
        name = factor.column
        if list(found.scores) == [name] or says_predicted(name):
            continue
        if _says_so(factor):
            divides = are_splits(list(factor.names)) or _has_curves(_class_counts(factor, truth))
            among = said
        else:
            free = not (roles.cluster or roles.independent or roles.count)
            divides, among = free and _recurs(found, factor, truth, len(factors)), suspected
        if divides and (finer := _within(groups, factor)).max() > groups.max():
            groups = finer
            among.append(name)
    if said or suspected:
        _decide(found, said, suspected)


def _says_so(factor: Categories) -> bool:
    """Under a name such as marker, numbers or yes and no are results, not the names of markers."""
    name, values = factor.column, list(factor.names)
    results = all(map(is_number, values)) or conventional_classes(values)
    return are_splits(values) or is_split_name(name) or (is_divider_name(name) and not results)


def _within(groups: NDArray[np.int64], factor: Categories) -> NDArray[np.int64]:
    """Codes from 0 for the combinations that occur."""
    if not groups.any():
        return factor.codes.astype(np.int64) + int(factor.codes.min() < 0)
    pairs = groups * (len(factor.names) + 1) + factor.codes + 1
    if groups.max() > 10_000:
        return groups + 1  # far past the limit on curves
    return (np.cumsum(np.bincount(pairs) > 0) - 1)[pairs]


def _class_counts(factor: Categories, truth: NDArray[np.integer]) -> NDArray[np.int64]:
    """A row for each value, and a column for each class."""
    classes = max(int(truth.max()), 1) + 2
    cells = (factor.codes + 1) * classes + np.maximum(truth, -1) + 1
    counts = np.bincount(cells, minlength=(len(factor.names) + 1) * classes)
    return counts.reshape(-1, classes)[1:, 1:]


def _has_curves(counts: NDArray[np.int64]) -> bool:
    """A method that was used only for the ill, say, does not divide the rows into curves."""
    return bool(((counts > 0).sum(axis=1) > 1).sum() > 1)


def _recurs(found: Findings, factor: Categories, truth: NDArray[np.integer], rivals: int) -> bool:
    """Whether each value has the same cases: by their ids, or else by the size of each class."""
    if found.has_unique_id and not is_setting_name(factor.column):
        return False
    counts = _class_counts(factor, truth)
    sizes = counts.sum(axis=1)
    if sizes.min() < sizes.max() / 2 or not _has_curves(counts):
        return False
    ids = [cells for cells in found.ids.values() if cells.count()]
    if any(_is_crossed(cells, factor, truth) for cells in ids):
        return True
    # Among many columns one would balance by chance, and a trait may balance by design.
    telling = is_setting_name(factor.column) or is_divider_name(factor.column)
    designed = is_trait_name(factor.column) or stem(factor.column) == "group"
    if designed or not (telling or (rivals <= _MOST_FACTORS and not ids)):
        return False
    return bool((counts == counts[0]).all() and sizes[0] >= _FEWEST_CASES)


def _is_crossed(ids: pl.Series, factor: Categories, truth: NDArray[np.integer]) -> bool:
    """Whether nearly every id has one truth, and as many rows under each value."""
    rows = pl.DataFrame({"id": ids, "value": factor.codes, "truth": truth}).drop_nulls()
    cells = rows.group_by("id", "value").agg(pl.len(), low=pl.min("truth"), high=pl.max("truth"))
    cases = cells.group_by("id").agg(
        whole=(pl.len() >= _NEARLY_ALL * len(factor.names))
        & (pl.min("len") == pl.max("len"))
        & (pl.min("low") == pl.max("high"))
    )
    return cases.height > 3 and cases["whole"].sum() >= 0.8 * cases.height


def _decide(found: Findings, said: list[str], suspected: list[str]) -> None:
    names = [name for name in found.rows.table.named if name in (*said, *suspected)]
    title = " and ".join(map(named, names))
    split = Alternative(f"One curve for each {title}", {"by": names})
    pool = Alternative("One curve for them all", {"pool": True})
    evidence = f"{listed(said)} names sets of rows, such as splits or models, that do not mix"
    if suspected:
        evidence = (
            f"the same cases seem to recur under each value of {listed(suspected)}, "
            "as they do with several models, readers or settings"
        )
    default = None if suspected else split
    ways = [split, pool]
    for name in [name for name in names if is_reader_name(name)][: not found.roles.reader]:
        tests = [other for other in names if other != name]
        options = {"reader": name, **({"by": tests} if tests else {})}
        ways.insert(0, Alternative(f"A reader study: average over {named(name)}", options))
    decision = Decision("pooling", "Should the rows be split?", evidence, tuple(ways), default)
    new = [name for name in names if name not in found.roles.by]
    if found.decide(decision) is split and new:
        found.give(by=(*found.roles.by, *new))
        found.rows.notices.append(f"The rows were split by {listed(new)}, a curve for each value.")
    for name in names:
        found.set_aside(name, "readers or settings")
        if name in found.roles.by:
            found.rows.unused.pop(name, None)
