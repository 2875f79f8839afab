"""`rocviewer report --screen`: the ranking in place of the curves."""

from pathlib import Path
from typing import BinaryIO

import msgspec

from rocviewer.analysis.cache import Results
from rocviewer.analysis.exploring.screen import Screen, screen_sheet
from rocviewer.api.inputs import read_screen
from rocviewer.api.request import Request
from rocviewer.api.screening import screen_record
from rocviewer.cli.messages import destination, say
from rocviewer.document.document import Document
from rocviewer.export.tables.file import write_csv, write_table
from rocviewer.export.text import text_report

_MOST_NOTICES = 10


def report_screen(results: Results, request: Request, form: str) -> int:
    screen, output = read_screen(results, request, say), request.given.get("output")
    data = screen.series.dataset
    sources = [*request.protected(Document()), *(Path(file.path) for file in data.files)]
    notes = [(data.name, text) for text in (screen.question, *data.notices)]
    if output and (form == "workbook" or (form, output.suffix.lower()) == ("csv", ".csv")):
        write_table([screen_sheet(screen)], output, sources=sources, notes=notes)
    else:
        with destination(output, sources) as file:
            _write(file, form, results, screen)
    for name, text in notes[:_MOST_NOTICES] if form != "json" else ():
        say(f"{name}: {text}")
    return 0


def _write(file: BinaryIO, form: str, results: Results, screen: Screen) -> None:
    if form == "json":
        file.write(msgspec.json.format(msgspec.json.encode(screen_record(screen))) + b"\n")
    elif form == "csv":
        write_csv([screen_sheet(screen)], file)
    else:
        lines = text_report(results, Document(), [screen_sheet(screen)], tables_only=True)
        file.writelines(f"{line}\n".encode(errors="replace") for line in lines)
