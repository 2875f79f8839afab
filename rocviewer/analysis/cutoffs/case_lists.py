"""Lists of a dataset's own rows: those in a cell of the confusion matrix, and those left out."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of, reasons_to_leave_out, scores_of, truth_in
from rocviewer.analysis.cutoffs.operating import Chosen, calls_at
from rocviewer.analysis.scope import scope
from rocviewer.analysis.sheets.sheet import CellSource, Sheet, SheetColumn
from rocviewer.analysis.written import number_text
from rocviewer.document.case_names import names_of
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.ranks import dense_ranks
from rocviewer.tables.dataset import Dataset

OUTCOME_NAMES = {
    (True, True): "True positives",
    (True, False): "False negatives",
    (False, True): "False positives",
    (False, False): "True negatives",
}
"""By the truth and the call."""


def outcome_sheet(results: Results, chosen: Chosen, positive: bool, called: bool) -> Sheet:
    """The most positive score first."""
    series, sample = chosen.series, chosen.cases.sample
    calls = calls_at(chosen.cases, chosen.point, sample.scores)
    places = np.flatnonzero((sample.positive == positive) & (calls == called))
    scores = sample.scores[places]
    # Tied rows stay in the file's order. A stable argsort would take three times as long.
    ranks = dense_ranks(scores if series.lower else -scores)
    places = np.sort(ranks * len(calls) + places) % len(calls)
    used = cases_of(results, series).rows
    title = f"{OUTCOME_NAMES[positive, called]} at {chosen.statement}"
    return rows_sheet(results, title, series, places if used is None else used[places])


def left_out_sheet(results: Results, series: Series) -> Sheet:
    rows = scope(results, series)
    scores = scores_of(results, series, rows)
    reasons = reasons_to_leave_out(series, rows, truth_in(series, rows), scores)
    codes = np.zeros(len(scores), np.int8)
    for code, mask in enumerate(reasons.values(), 1):
        codes[mask] = code
    places = np.flatnonzero(codes)
    why = np.array(["", *reasons], object)[codes[places]]
    return rows_sheet(
        results, "Rows left out", series, places if rows is None else rows[places], why
    )


def rows_sheet(
    results: Results,
    title: str,
    series: Series,
    rows: NDArray[np.intp],
    why: NDArray[Any] | None = None,
) -> Sheet:
    data = series.dataset
    columns = {
        SheetColumn(key, name, show): _of_rows(values, rows)
        for key, name, show, values in (
            ("score", series.score_name, number_text, scores_of(results, series, None)),
            ("count", "Count", words.count, data.counts),
            ("weight", "Weight", number_text, data.weights),
        )
        if values is not None
    }
    if why is not None:
        columns[SheetColumn("reason", "Reason")] = lambda part: why[part].tolist()
    return replace(case_list(data, rows).widened(columns), title=title, cases=(series, rows))


def case_list(data: Dataset, rows: NDArray[np.intp]) -> Sheet:
    """The lines and the names of these rows, to be widened."""
    columns = {SheetColumn("line", "Line", str): _of_rows(data.lines, rows)}
    if (names := names_of(data)) is not None:
        id_column = SheetColumn("id", data.id_column or "Id")
        columns[id_column] = lambda part: names.gather(rows[part]).cast(str).to_list()
    note = f"{words.counted_noun(len(rows), 'row')}."
    return Sheet((), len(rows), lambda start, stop: [], note).widened(columns)


def _of_rows(values: NDArray[Any], rows: NDArray[np.intp]) -> CellSource:
    return lambda part: values[rows[part]]
