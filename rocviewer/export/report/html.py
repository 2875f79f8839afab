"""The report: one HTML file with figures, tables, the methods and a record of the data."""

from collections.abc import Iterable, Iterator
from datetime import date
from importlib import resources
from itertools import count

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.document.document import Document
from rocviewer.export.markup import Html, tag
from rocviewer.export.report.contents import contents_of
from rocviewer.export.report.figures import figure_html
from rocviewer.export.report.record import record_html
from rocviewer.export.report.tables import paper_table_html, table_html
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.progress import in_turn, part
from rocviewer.version import __version__

_NOTHING_FROM_OUTSIDE = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'"
)


def report_html(results: Results, document: Document) -> str:
    contents = contents_of(results.during(0, 0.7), document, details=True)
    figure_numbers, table_numbers = count(1), count(2)
    steps = in_turn(part(results.progress, 0.7, 1), len(contents.figures))

    def figures_html(*views: str) -> Iterator[Html]:
        for exhibit in (exhibit for exhibit in contents.figures if exhibit.view in views):
            yield figure_html(exhibit, next(figure_numbers), next(steps))

    def tables_html(sheets: Iterable[Sheet], view: str | None = None) -> Iterator[Html]:
        for sheet in (sheet for sheet in sheets if TABLES[sheet.key].view == view):
            yield table_html(sheet, next(table_numbers), contents.subject)
            yield from remarks_html(sheet.key) if sheet.key != "summary" else ()

    def remarks_html(key: str) -> Iterator[Html]:
        return (tag("p", one, class_="remark") for one in TABLES[key].remarks(results, document))

    references = tag("ol", (tag("li", one) for one in contents.references), class_="note")
    sections = {
        "Results": [
            paper_table_html(contents.table),
            *remarks_html("summary"),
            *figures_html("roc"),
            *tables_html(contents.sheets),
        ],
        "Methods": [tag("p", contents.methods, id="methods"), references],
        "Further views": [
            html
            for view in VIEWS
            if view != "roc"
            for html in (*figures_html(view), *tables_html(contents.sheets, view))
        ],
        "In detail": [*tables_html(contents.details)],
        "Data": [*record_html(results, document)],
    }
    return _page(contents.subject, sections)


def _page(names: str, sections: dict[str, list[Html]]) -> str:
    style = (resources.files("rocviewer.resources") / "report.css").read_text("utf-8")
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_NOTHING_FROM_OUTSIDE),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"ROC analysis of {names}"),
        tag("style", Html(style)),
    )
    header = tag(
        "header",
        tag("h1", "ROC analysis"),
        tag("p", names),
        tag("p", f"{date.today().isoformat()} · ROC Viewer {__version__}", class_="note"),
    )
    body = (tag("section", tag("h2", title), parts) for title, parts in sections.items() if parts)
    return f"<!DOCTYPE html>\n{tag('html', head, tag('body', header, body), lang='en-GB')}\n"
