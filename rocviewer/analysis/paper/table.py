"""The table for a paper: a row for each marker, and a block of rows for each subgroup or cohort."""

from collections.abc import Iterator
from itertools import islice

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cutoffs.tables import AT_CUTOFFS
from rocviewer.analysis.measures.auc import AUC
from rocviewer.analysis.paper.blocks import row_blocks
from rocviewer.analysis.paper.cells import PaperRow, head_of, text_of
from rocviewer.analysis.paper.footnote import footnote
from rocviewer.analysis.sheets.declaration import TableKind
from rocviewer.analysis.sheets.sheet import Sheet, SheetColumn, sheet_of_rows
from rocviewer.analysis.sheets.text_table import RowBlock, TextTable
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.options.paper import PAPER_TABLE


def paper_table(results: Results, document: Document) -> TextTable:
    """It waits for what it needs, so it is not for the GUI thread."""
    settings, blocks, labels = document.settings, row_blocks(results, document), document.labels()
    named = [entry for block in blocks.values() for entry in block]
    rows = [PaperRow(results, settings, curve) for _, curve in named]
    columns = {key: [row.found(key) for row in rows] for key in settings.paper.columns}
    columns = {key: found for key, found in columns.items() if any(found)}
    lines = (
        [name, *(text_of(found[at], key, settings.paper) for key, found in columns.items())]
        for at, (name, _) in enumerate(named)
    )
    notes = footnote(document, [(labels[row.curve.key], row) for row in rows], columns)
    return TextTable(
        "Diagnostic performance",
        ["Marker", *(head_of(key, found, settings) for key, found in columns.items())],
        [False] + [True] * len(columns),
        [RowBlock(title, list(islice(lines, len(block)))) for title, block in blocks.items()],
        " ".join(notes),
    )


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    table = paper_table(results, document)
    heads = [*["Block"] * bool(table.blocks[0].title), *table.heads]
    rows = [[*filter(None, [block.title]), *row] for block in table.blocks for row in block.rows]
    return sheet_of_rows(
        [SheetColumn(str(at), head) for at, head in enumerate(heads)], rows, table.footnote
    )


def _options(document: Document, _: bool) -> Iterator[str]:
    yield from (option.name for option in PAPER_TABLE.options)
    yield from (*AUC.table.options(document, False), *AT_CUTOFFS.options(document, False))


FOR_A_PAPER = TableKind(
    "paper",
    "For a paper",
    _sheet,
    _options,
    in_reports=lambda results, document: False,
    in_tabs=False,
    only_in_pages=True,
)
