"""What a report holds, whether it becomes a web page or a Word file."""

from collections.abc import Sequence

from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES, report_sheets
from rocviewer.analysis.paper.table import paper_table
from rocviewer.analysis.sheets.declaration import Reported
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.analysis.sheets.text_table import TextTable
from rocviewer.document.document import Document
from rocviewer.document.paper import EVERY_VIEW
from rocviewer.export.report.figures import Exhibit, exhibits
from rocviewer.export.report.methods import methods_paragraph
from rocviewer.export.report.tables import printed
from rocviewer.figures.views.catalogue import VIEWS

_DETAILS = "summary", "cutoffs", "subgroups"


class Contents(Struct, frozen=True):
    subject: str
    """The names of the files."""
    table: TextTable
    sheets: Sequence[Sheet]
    """The comparisons, and the tables of whatever else the user asked for."""
    details: Sequence[Sheet]
    """The tables that the first one is drawn from, and those that come with them unasked."""
    figures: Sequence[Exhibit]
    methods: str
    references: Sequence[str]


def further_views(document: Document) -> list[str]:
    """Data that were given dates or follow-up times are there to be followed over time."""
    asked = document.settings.paper.further_views
    every = [key for key, view in VIEWS.items() if view.in_reports] * (EVERY_VIEW in asked)
    wanted = "monitoring", "over-time", *asked, *every
    return [key for key in VIEWS if key != "roc" and key in wanted]


def report_tables(document: Document) -> list[str]:
    """A table that belongs to a view comes with it, or with an option that only it shows."""
    views = [
        None,
        *further_views(document),
        *["precision-recall"] * document.settings.precision_interval,
    ]
    return [key for key, table in TABLES.items() if table.in_pages and table.view in views]


def contents_of(results: Results, document: Document, details: bool) -> Contents:
    """Without `details`, the methods cover no more of the cut-offs than the first table has."""

    tables = report_sheets(results.during(0, 0.6), document, report_tables(document))
    sheets = [printed(sheet) for sheet in tables]
    figures = [*exhibits(results.during(0.6, 0.9), document, further_views(document))]
    results = results.during(0.9, 0.9)
    described = (
        sheets
        if details
        else [_as_in_first_table(one, document) for one in sheets if one.key != "subgroups"]
    )
    return Contents(
        words.named([*dict.fromkeys(curve.source.data.name for curve in document.graphed)]),
        paper_table(results, document),
        [sheet for sheet in sheets if sheet.key not in _DETAILS],
        [sheet for sheet in sheets if sheet.key in _DETAILS and details],
        figures,
        *methods_paragraph(Reported(results, document, described), {one.view for one in figures}),
    )


def _as_in_first_table(sheet: Sheet, document: Document) -> Sheet:
    shown = {f"{key.replace('-', '_')}_ci" for key in document.settings.paper.columns}
    if sheet.key != "cutoffs":
        return sheet
    return sheet.narrowed(lambda column, _: not column.interval or column.key in shown)
