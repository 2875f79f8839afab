"""The Thresholds table: every point of one curve, built only as far as it is looked at."""

from functools import partial

import numpy as np

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import Counted, counted
from rocviewer.analysis.cutoffs.tables import OUTCOMES
from rocviewer.analysis.measures.areas import outline_of
from rocviewer.analysis.measures.shape import Outline
from rocviewer.analysis.sheets.declaration import TableKind, every_curve
from rocviewer.analysis.sheets.sheet import Block, Sheet, SheetColumn, empty_sheet
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.rates import sensitivities, specificities
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.core.thresholds import threshold_text, thresholds

_RATES = (
    SheetColumn("sensitivity", "Sensitivity", words.rate),
    SheetColumn("specificity", "Specificity", words.rate),
)
_FPR = SheetColumn("fpr", "1 − Specificity", words.rate, files_only=True)


def points_sheet(results: Results, document: Document, curve: Curve) -> Sheet:
    name = document.labels()[curve.key]
    found = counted(results, curve.series) if curve.series else outline_of(results, curve.source)
    if isinstance(found, NotEstimable):
        return empty_sheet(f"{name} has no curve: {found.reason}.")
    if not isinstance(found, Counted):
        note = f"The points of {name}, which has no thresholds."
        return Sheet((*_RATES, _FPR), len(found.fp), partial(_vertices, found), note)
    tally = found.tally
    sign = words.comparison_sign(tally.lower)
    columns = (
        SheetColumn("threshold", f"Threshold {sign}", show_row=partial(threshold_text, tally)),
        *_RATES,
        *(SheetColumn(key, key.upper(), words.count) for key in OUTCOMES),
        _FPR,
    )
    note = f"{name}: a case is called positive where score {sign} threshold."
    note += "" if tally.whole else " The counts are sums of weights."
    return Sheet(columns, len(tally.tp), partial(_points, tally), note)


def _points(tally: Tally, start: int, stop: int) -> Block:
    points = slice(start, stop)
    tp, fp = tally.tp[points], tally.fp[points]
    cells = [tp, fp, tally.negatives - fp, tally.positives - tp]
    return [
        thresholds(tally, start, stop),
        sensitivities(tally, points),
        specificities(tally, points),
        *(cell.astype(np.int64) if tally.whole else cell for cell in cells),
        fp / tally.negatives,
    ]


def _vertices(line: Outline, start: int, stop: int) -> Block:
    fpr = line.fp[start:stop] / line.negatives
    return [line.tp[start:stop] / line.positives, 1 - fpr, fpr]


THRESHOLDS = TableKind(
    "thresholds",
    "Thresholds",
    points_sheet,
    lambda document, _: ("one_vs_one", "points"),
    subjects=every_curve,
    in_reports=lambda results, document: False,
    in_pages=False,
)
