"""`rocviewer report`: the numbers of the window, without Qt."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import report_sheets, sheets_of
from rocviewer.analysis.measures.notices import data_notes
from rocviewer.analysis.sheets.declaration import Record
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.api.effects import remarks
from rocviewer.api.gates import gate_record
from rocviewer.api.inputs import read_document
from rocviewer.api.options import POINTS, TABLE
from rocviewer.api.reporting import (
    data_remarks,
    document_for_tables,
    report_remarks,
    tables_of_data,
)
from rocviewer.api.request import Request
from rocviewer.cli.messages import destination, say
from rocviewer.cli.screen import report_screen
from rocviewer.document import case_names
from rocviewer.document.document import Document
from rocviewer.document.project import SUFFIX, is_project, save_project
from rocviewer.errors import InputError
from rocviewer.export.json import json_report
from rocviewer.export.tables.file import write_csv, write_table
from rocviewer.export.text import text_report
from rocviewer.option import Given
from rocviewer.safe_write import WriteError

_GATE_FAILED = 1
_FORMATS = {
    ".txt": "text",
    ".json": "json",
    ".csv": "csv",
    ".xlsx": "workbook",
    ".html": "page",
    ".docx": "page",
    SUFFIX: "project",
}


def run(files: list[str], given: Given) -> int:
    output: Path | None = given.get("output")
    given = _for_saving_again(files, given)
    form, results, request = _format(given), Results(), Request(files, given)
    if "screen" in given and form not in ("page", "project"):
        return report_screen(results, request, form)
    read = read_document if form in ("page", "project") else document_for_tables
    document = read(results, request, say)
    sources, gate = request.protected(document), gate_record(results, document, given)
    if output and form == "project":
        _save(results, document, output, given)
    elif output and form == "page":
        from rocviewer.export.report.file import write_report

        write_report(results, document, output, sources=sources)
    elif output and form == _FORMATS.get(output.suffix.lower()) and form in ("workbook", "csv"):
        sheets, notes = _sheets(results, document, form, given), data_notes(results, document)
        write_table(sheets, output, sources=sources, notes=notes)
        for withheld in dict.fromkeys(f"{one.title}: {one.note}" for one in sheets if one.withheld):
            say(withheld)
    else:
        with destination(output, sources) as file:
            _write(file, form, results, document, given, gate)
    if (only := _only_table(form, given)) or form == "workbook":
        named = "truth" in given or form == "workbook" or (form, only) == ("csv", "summary")
        for remark in data_remarks(results, document, not named):
            say(remark)
    for remark in _remarks(document, form, given):
        say(remark)
    failures = gate["gate"]["failures"] if gate else []
    for failure in failures:
        say(failure)
    return _GATE_FAILED if failures else 0


def _for_saving_again(files: list[str], given: Given) -> Given:
    """A project is not read again, so there --no-id can only mean --no-keep-ids."""
    if "no_id" in given and files and all(map(is_project, [str(given.get("output")), *files])):
        return {name: given[name] for name in given.keys() - {"no_id"}} | {"keep_ids": False}
    return given


def _save(results: Results, document: Document, path: Path, given: Given) -> None:
    keep = given.get("keep_ids", document.keep_names)
    if keep:
        document = case_names.restored(document, results.progress)
    save_project(replace(document, keep_names=keep), path)
    if keep and (lost := [data.name for data in case_names.numbered(document)]):
        say(case_names.lost_text(lost))
    elif keep is None and case_names.named(document):
        say("The names of the cases were left out of the project. --keep-ids stores them.")


def _format(given: Given) -> str:
    output, asked = given.get("output"), given.get("format")
    named = _FORMATS.get(output.suffix.lower()) if output else "text"
    if output and asked and named in ("workbook", "page", "project"):
        cause = f"{output.name} has a format of its own"
        raise InputError(f"--format {asked}", cause, "Leave out --format.")
    if not (form := asked or named):
        raise WriteError(f"-o takes a file that ends in one of {', '.join(_FORMATS)}.")
    return form


def _write(
    file: BinaryIO, form: str, results: Results, document: Document, given: Given, gate: Record
) -> None:
    if form == "json":
        file.writelines(json_report(results, document, "points" in given, gate))
    elif form == "csv":
        write_csv(_sheets(results, document, form, given), file)
    else:
        sheets = _sheets(results, document, form, given)
        lines = text_report(results, document, sheets, tables_only="table" in given)
        file.writelines(f"{line}\n".encode(errors="replace") for line in lines)


def _only_table(form: str, given: Given) -> str | None:
    if form == "csv" and "table" not in given:
        return "thresholds" if "points" in given else "summary"
    return None if form in ("json", "page", "project") else given.get("table")


def _remarks(document: Document, form: str, given: Given) -> Iterator[str]:
    if form == "project":  # it keeps every setting for later
        return remarks(given, [(one.name, one.shown_by) for one in (TABLE, POINTS)])
    if only := _only_table(form, given):
        return report_remarks(document, given, [only], form != "text", "table")
    if form == "page":
        from rocviewer.export.report.contents import report_tables

        return report_remarks(document, given, report_tables(document), True, "further_view")
    return report_remarks(document, given, tables_of_data(), form != "text")


def _sheets(results: Results, document: Document, form: str, given: Given) -> list[Sheet]:
    if key := _only_table(form, given):
        return _table(results, document, key)
    points = sheets_of(results, document, "thresholds") if "points" in given else []
    return [*report_sheets(results, document), *points]


def _table(results: Results, document: Document, key: str) -> list[Sheet]:
    sheets = sheets_of(results, document, key)
    if not any(sheet.length and not sheet.withheld for sheet in sheets):
        why = sheets[0].note if sheets else "it does not apply to these files and options"
        raise InputError(f"--table {key}", why)
    return [sheet for sheet in sheets if sheet.length]
