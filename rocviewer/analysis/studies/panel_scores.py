"""Each case's score under a panel, as a table to export."""

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import model_of, scores_of, truth_in
from rocviewer.analysis.cutoffs.case_lists import case_list
from rocviewer.analysis.panel_model import as_scores, log_odds
from rocviewer.analysis.scope import scope
from rocviewer.analysis.sheets.declaration import TableKind, every_curve
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, empty_sheet
from rocviewer.analysis.studies.model_table import is_panel
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.tables.dataset import NEGATIVE, POSITIVE


def _sheet(results: Results, document: Document, curve: Curve) -> Sheet:
    assert curve.series
    return _scores_sheet(results, curve.series)


@cached("Scoring the cases")
def _scores_sheet(results: Results, series: Series) -> Sheet:
    panel, data = series.panel, series.dataset
    assert panel
    if isinstance(model := model_of(results, series), NotEstimable):
        return empty_sheet(f"There are no scores, as {model.reason}.")
    rows = scope(results, series)
    scores = scores_of(results, series, rows)
    scored = np.flatnonzero(~np.isnan(scores))
    rows, scores = scored if rows is None else rows[scored], scores[scored]
    noun = "score" if model.ridge else "risk"
    numbers = {SheetColumn("score", noun.capitalize(), words.number): scores}
    sheet = case_list(data, rows)
    if series.is_cross_validated:
        numbers = {
            SheetColumn("score", f"Cross-validated {noun}", words.number): scores,
            SheetColumn("fitted", f"Fitted {noun}", words.number): as_scores(
                model, log_odds(panel, model, data, rows)
            ),
        }
        note = f" The curve is of the cross-validated {noun}. The fitted one is the formula's."
        sheet = replace(sheet, note=sheet.note + note)

    def classes(part: slice) -> list[Cell]:
        names = {POSITIVE: "positive", NEGATIVE: "negative"}
        return [names.get(code) for code in truth_in(series, rows[part]).tolist()]

    sheet = sheet.widened({SheetColumn("truth", "Class"): classes})
    return sheet.widened({column: values.__getitem__ for column, values in numbers.items()})


PANEL_SCORES = TableKind(
    "panel-scores",
    "Panel scores",
    _sheet,
    lambda document, _: (),
    is_panel,
    subjects=every_curve,
    in_reports=lambda results, document: False,
)
