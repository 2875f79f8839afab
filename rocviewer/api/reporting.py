"""What `rocviewer.report` and `rocviewer report` have in common."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import TABLES
from rocviewer.analysis.cutoffs.tables import shortfalls
from rocviewer.analysis.measures.areas import area_of
from rocviewer.analysis.measures.notices import notice_lines, truth_lines
from rocviewer.api.effects import idle_for_data, idle_in_output, remarks, shown_by_tables
from rocviewer.api.gates import gate_record
from rocviewer.api.inputs import read_document, read_screen
from rocviewer.api.request import Request
from rocviewer.api.screening import screen_record
from rocviewer.document import edits
from rocviewer.document.document import Document
from rocviewer.export.json import report_record
from rocviewer.option import Given


def tables_of_data() -> list[str]:
    return [key for key, table in TABLES.items() if not table.only_in_pages]


def document_for_tables(
    results: Results, request: Request, remark: Callable[[str], object]
) -> Document:
    """A plot starts with one average of the classes, but a table has room for all."""
    document = read_document(results, request, remark)
    if not request.projects and "against" not in request.given:
        # A program that reads the report finds the same rows however many curves there are.
        document = edits.configure_part(document, "comparing", against="pairs")
    if not request.projects:
        keys = [one.key for one in document.curves if one.average and one.average.of_all_classes]
        document = edits.change(document, keys, graphed=True)
    results.each(area_of, [curve.source for curve in document.graphed])
    return document


def report_remarks(
    document: Document, given: Given, tables: Iterable[str], in_full: bool, *also: str
) -> Iterator[str]:
    """On the options that these tables pass over. The output shows the options in `also` too."""
    if "fail_if_worse" in given:
        also = *also, *TABLES["compare"].options(document, in_full)
    shown = chain(also, shown_by_tables(document, tables, in_full))
    return remarks(given, chain(idle_for_data(document, given), idle_in_output(shown)))


def data_remarks(results: Results, document: Document, with_truth: bool = False) -> Iterator[str]:
    """What a figure or a bare table has no room for."""
    lines = truth_lines(document) if with_truth else []
    for subject, text in (*lines, *notice_lines(results, document)):
        yield f"{subject}: {text}"
    yield from shortfalls(results, document)


def report_of(request: Request, remark: Callable[[str], object]) -> dict[str, Any]:
    results = Results()
    if "screen" in request.given:
        return screen_record(read_screen(results, request, remark))
    document = document_for_tables(results, request, remark)
    report = report_record(results, document, "points" in request.given)
    report |= gate_record(results, document, request.given)
    for text in report_remarks(document, request.given, tables_of_data(), True):
        remark(text)
    return report
