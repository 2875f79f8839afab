"""Two curves of the same cases, case by case: where their calls agree, and where they do not."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import polars as pl
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import both_classes, cases_of, class_names, scores_of, truth_in
from rocviewer.analysis.comparing.comparable import comparable
from rocviewer.analysis.comparing.pairing import pairing_of
from rocviewer.analysis.cutoffs.case_lists import rows_sheet
from rocviewer.analysis.cutoffs.operating import calls_at, chosen_on
from rocviewer.analysis.scope import take
from rocviewer.analysis.sheets.sheet import Cell, CellSource, Sheet, SheetColumn
from rocviewer.analysis.written import number_text
from rocviewer.document.curve import Curve
from rocviewer.document.data.columns import read_cells
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.progress import Progress
from rocviewer.stats.core.sample import Floats
from rocviewer.tables.dataset import POSITIVE

Quadrant = tuple[bool, bool]
"""Whether the first curve calls a case positive, and whether the second does."""
QUADRANTS: tuple[Quadrant, ...] = (True, False), (False, True), (True, True), (False, False)
_MOST_SCORES = 50


class Matched(Struct, frozen=True, eq=False):
    """The cases that both curves use."""

    rows: NDArray[np.intp]
    """In the first curve's dataset."""
    positive: NDArray[np.bool_]
    counts: Floats | None
    first: Floats
    second: Floats


def partner_of(
    results: Results, document: Document, curve: Curve, preferred: Sequence[Curve] = ()
) -> Curve | None:
    """A graphed curve of the same cases: a preferred one, the reference, or else the first."""
    reference = document.find(document.settings.comparing.reference)
    others = (*preferred, *filter(None, [reference]), *document.graphed)
    graphed = [other for other in others if other.graphed and other.key != curve.key]
    return _first_paired(results, document, curve, graphed)


def _first_paired(
    results: Results, document: Document, curve: Curve, others: Sequence[Curve]
) -> Curve | None:
    if curve.series is None or curve.is_fold:
        return None
    usable = [(one, one.series) for one in others if one.series and not one.is_fold]
    asked = tuple((series, document.paired(curve.key, one.key)) for one, series in usable)
    place = _search(results, curve.series, asked)
    return None if place is None else usable[place][0]


@cached("Matching the cases")
def _search(
    results: Results, ours: Series, others: tuple[tuple[Series, bool | None], ...]
) -> int | None:
    """One job, or the window would take a refresh for each curve that is not paired."""
    for place, (theirs, answer) in enumerate(others):
        if comparable(ours, theirs):
            found = pairing_of(results, ours, theirs)
            if found.rows is not None and (found.kind == "paired" if answer is None else answer):
                return place
    return None


@cached("Matching the cases")
def matched(results: Results, first: Series, second: Series) -> Matched:
    data, theirs = first.dataset, _scores_for(results, first, second)
    used = cases_of(results, first).rows
    rows = np.flatnonzero(~np.isnan(theirs)) if used is None else used[~np.isnan(theirs[used])]
    positive, counts = truth_in(first, rows) == POSITIVE, take(data.counts, rows)
    return Matched(rows, positive, counts, scores_of(results, first, rows), theirs[rows])


def _scores_for(results: Results, first: Series, second: Series) -> Floats:
    """The second's scores for the rows of the first's dataset, with NaN where it has none."""
    link, found = pairing_of(results, first, second).rows, np.full(len(first.truth), np.nan)
    assert link
    found[slice(None) if link[0] is None else link[0]] = scores_of(results, second, link[1])
    return found


def _calls(
    results: Results, first: Series, second: Series, points: tuple[int, int]
) -> NDArray[np.uint8]:
    """Each matched case's quadrant, as two bits."""
    both = matched(results, first, second)
    ours = calls_at(both_classes(results, first), points[0], both.first)
    theirs = calls_at(both_classes(results, second), points[1], both.second)
    return np.asarray(2 * ours.view(np.uint8) + theirs)


@cached("Counting the disagreements")
def quadrant_sizes(
    results: Results, first: Series, second: Series, points: tuple[int, int]
) -> dict[Quadrant, tuple[int, int]]:
    """The positives and the negatives in each."""
    both = matched(results, first, second)
    sizes = np.bincount(2 * _calls(results, first, second, points) + both.positive, both.counts, 8)
    table = sizes.astype(int).reshape(2, 2, 2)
    return {one: tuple(table[int(one[0]), int(one[1])].tolist()[::-1]) for one in QUADRANTS}


def quadrant_name(quadrant: Quadrant, first: str, second: str) -> str:
    if quadrant[0] == quadrant[1]:
        return "Called by both" if quadrant[0] else "Called by neither"
    return f"Called only by {first if quadrant[0] else second}"


def quadrant_sheet(
    results: Results, document: Document, first: Curve, second: Curve, quadrant: Quadrant
) -> Sheet:
    ours, theirs = (chosen_on(results, one, document.settings.stakes) for one in (first, second))
    assert ours and theirs
    calls = _calls(results, ours.series, theirs.series, (ours.point, theirs.point))
    both, labels = matched(results, ours.series, theirs.series), document.labels()
    inside = np.flatnonzero(calls == 2 * quadrant[0] + quadrant[1])
    name = quadrant_name(quadrant, labels[first.key], labels[second.key])
    sheet = rows_sheet(results, name, ours.series, both.rows[inside])
    names = np.array(class_names(ours.series)[::-1], object)[both.positive[inside].view(np.uint8)]
    return sheet.widened({SheetColumn("class", "Class"): lambda part: names[part].tolist()})


def with_graphed_scores(results: Results, document: Document, sheet: Sheet) -> Sheet:
    """A list of cases, with the score that each other graphed curve gives them."""
    if sheet.cases is None:
        return sheet
    (series, rows), labels = sheet.cases, document.labels()
    added: dict[SheetColumn, CellSource] = {}
    own = next((curve for curve in document.curves if curve.series == series), None)
    seen = {(series.dataset, series.score)}
    for curve in document.graphed:
        other = curve.series
        if other is None or (other.dataset, other.score) in seen or len(added) == _MOST_SCORES:
            continue
        if other.dataset is series.dataset:
            scores, title = scores_of(results, other, rows), other.score_name
        elif own and _first_paired(results, document, own, [curve]):
            scores, title = _scores_for(results, series, other)[rows], labels[curve.key]
        else:
            continue
        seen.add((other.dataset, other.score))
        added[SheetColumn(f"score_{curve.key}", title, number_text)] = scores.__getitem__
    return sheet.widened(added)


def with_other_columns(sheet: Sheet, progress: Progress) -> Sheet:
    """A list of cases, with the rest of their rows from the source. Raises `InputError`."""
    assert sheet.cases
    series, rows = sheet.cases
    cells = read_cells(series.dataset, {column.title for column in sheet.columns}, rows, progress)
    added = {
        SheetColumn(f"column_{name}", name): partial(_texts, one) for name, one in cells.items()
    }
    return sheet.widened(added)


def _texts(cells: pl.Series, part: slice) -> list[Cell]:
    return cells[part].to_list()
