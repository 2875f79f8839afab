"""Every table, in the order of their tabs."""

from collections.abc import Iterable

from msgspec.structs import replace

from rocviewer.analysis.cache import Results, ready
from rocviewer.analysis.comparing.table import COMPARE
from rocviewer.analysis.cutoffs.bands import LR_BANDS
from rocviewer.analysis.cutoffs.subgroups import SUBGROUPS
from rocviewer.analysis.cutoffs.tables import AT_CUTOFFS
from rocviewer.analysis.cutoffs.thresholds import THRESHOLDS
from rocviewer.analysis.failures.slices import SLICES
from rocviewer.analysis.measures.auc import AUC
from rocviewer.analysis.measures.catalogue import MEASURES
from rocviewer.analysis.monitoring.table import PERIODS
from rocviewer.analysis.paper.table import FOR_A_PAPER
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.analysis.studies.follow_up import FOLLOW_UP
from rocviewer.analysis.studies.model_table import MODEL
from rocviewer.analysis.studies.panel_scores import PANEL_SCORES
from rocviewer.analysis.studies.readers_table import READERS
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document

TABLES = {
    table.key: table
    for table in (
        *(AUC.table, MODEL, FOLLOW_UP, READERS),
        *(COMPARE, THRESHOLDS, AT_CUTOFFS, SUBGROUPS, LR_BANDS),
        *(measure.table for measure in MEASURES if measure is not AUC),
        SLICES,
        PERIODS,
        PANEL_SCORES,
        FOR_A_PAPER,
    )
}


def sheets_of(results: Results, document: Document, key: str) -> list[Sheet]:
    """One table of the graphed curves or, where it shows one curve, one for each that it suits."""
    table = TABLES[key]
    curves = [curve for curve in document.graphed if table.applies(document, curve)]
    if table.subjects is None:
        return [table.sheet(results, document, curve) for curve in curves[:1]]
    return [
        replace(table.sheet(results, document, curve), subject=curve.full_name)
        for curve in table.subjects(results, document, curves)
    ]


def report_sheets(
    results: Results, document: Document, among: Iterable[str] = TABLES
) -> list[Sheet]:
    """Every table that has something to say, but for the lists of points."""
    keys = [key for key in among if TABLES[key].in_reports(results, document)]
    return [sheet for key in keys for sheet in sheets_of(results, document, key) if sheet.length]


def in_table_order(results: Results, document: Document) -> list[Curve]:
    """The graphed curves, as in the table of curves that was sorted last."""
    curves = document.graphed
    for sorting in reversed(document.settings.listing.sortings if curves else ()):
        table = TABLES.get(sorting.table)
        if (
            table
            and not table.subjects
            and table is not COMPARE
            and table.applies(document, curves[0])
        ):
            sheet = ready(table.sheet, results, document, curves[0])
            places = {key: at for at, key in enumerate(sheet.row_keys if sheet else ())}
            return sorted(curves, key=lambda curve: places.get(curve.key, len(places)))
    return curves
