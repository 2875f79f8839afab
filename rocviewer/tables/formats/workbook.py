"""Excel and OpenDocument workbooks. A sheet is read as the text that it would be saved as."""

import io
import re
import zipfile
from functools import partial

import numpy as np
import polars as pl
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.tables import limits
from rocviewer.tables.formats import hidden as hiding
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.hidden import Hidden
from rocviewer.tables.formats.sheets import chosen_sheet
from rocviewer.tables.formats.source import InputFile, blocks_of
from rocviewer.tables.recipe import Layout, Roles
from rocviewer.tables.table import Table
from rocviewer.tables.text.transposed import Transposed, open_delimited
from rocviewer.wording import counted, listed, quoted

_NEWER_ERROR = re.compile(
    rb"(?<=v>)#(?!(?:N/A|DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!)<)[A-Z_]+[!?]?<"
)
"""Such as #SPILL! and #CALC!. The library refuses a whole sheet for one."""


def open_workbook(source: InputFile, layout: Layout, roles: Roles) -> Table:
    import fastexcel

    def sheet(name: str) -> Table:
        with library_reading(source.name, "workbook"):
            load = partial(book.load_sheet, name, header_row=None, skip_rows=0)
            found = load(dtypes="string")
            if (texts := found.to_polars()).is_empty():
                raise InputError(source.name, f"sheet {quoted(name)} is empty")
            numbers = load(dtypes="float").to_polars()
        cells = pl.DataFrame([_exact(texts[own], numbers[own]) for own in texts.columns])
        left = next((at for at, column in enumerate(cells) if column.count()), 0)
        cells, left = cells[:, left:], left + found.selected_columns[0].absolute_index
        rows = _marked(hidden.get(name, Hidden()).rows, 0, cells.height)
        columns = _marked(hidden.get(name, Hidden()).columns, left, cells.width)
        table = _sheet(source.name, cells, rows, columns, layout)
        table.layout = replace(table.layout, separator=None, encoding=None, sheet=name)
        return table

    with library_reading(source.name, "workbook"), source.open() as file:
        content, hidden, states = _inspected(source.name, file.read())
        book = fastexcel.read_excel(content)
        names = book.sheet_names
        if not content.startswith(b"PK"):
            hidden = hiding.hidden_in_xls(content, names)
        if states is None:
            states = {name: book.load_sheet(name, n_rows=0).visible for name in names}
    # Excel itself never lists a very hidden sheet.
    offered = [
        n for n in names if states.get(n) not in ("veryhidden", "chart") or n == layout.sheet
    ]
    unseen = [name for name in offered if states.get(name) in ("hidden", "veryhidden")]
    return chosen_sheet(source.name, offered, sheet, layout.sheet, roles, unseen)


def _marked(runs: list[range], first: int, size: int) -> NDArray[np.bool_]:
    marks = np.zeros(size, np.bool_)
    for run in runs:
        marks[max(run.start - first, 0) : max(run.stop - first, 0)] = True
    return marks


def _sheet(
    file: str,
    cells: pl.DataFrame,
    rows: NDArray[np.bool_],
    columns: NDArray[np.bool_],
    layout: Layout,
) -> Table:
    """`rows` and `columns` mark those that are hidden."""

    def as_table(cells: pl.DataFrame, layout: Layout) -> Table:
        text = cells.write_csv(include_header=False, separator="\t", quote_style="necessary")
        as_text = replace(layout, separator="\t", encoding="utf-8")
        return open_delimited(file, partial(blocks_of, text.encode()), as_text, "row")

    table = as_table(cells, layout)
    if not (rows.any() or columns.any()):
        return table
    # A hidden title, header or empty row is no case.
    if isinstance(table, Transposed):
        word, hidden, cases = "column", columns, np.zeros(cells.width, np.bool_)
        cases[table.lines - 1] = True
        aside = rows[table.marker_lines - 1]
    else:
        word, hidden, cases = "row", rows, np.zeros(cells.height, np.bool_)
        first = {table.columns[0].name: pl.String()}
        for batch in table.batches(first, padded=True) if rows.any() else ():
            cases[batch.lines - 1] = True
        aside = columns
    if count := int(np.count_nonzero(hidden & cases)):
        every = int(np.count_nonzero(cases))
        if layout.hidden_rows == "skip" and count == every:
            raise InputError(file, f"every {word} of data is hidden")
        if layout.hidden_rows == "skip" and isinstance(table, Transposed):
            table.leave_out(hidden[table.lines - 1])
        elif layout.hidden_rows == "skip":
            blanked = pl.when(pl.Series(~(hidden & cases))).then(pl.all()).name.keep()
            same = replace(layout, header_line=table.layout.header_line, transpose=False)
            table = as_table(cells.select(blanked), same)
            table.layout = replace(table.layout, transpose=layout.transpose)
        evidence = f"the sheet hides or filters out {count:,} of its {counted(every, word)} of data"
        hiding.note_hidden_rows(table, evidence, layout.hidden_rows, every - count, every)
    table.set_aside(places := np.flatnonzero(aside[: len(table.columns)]).tolist())
    if names := [table.columns[at].name for at in places if table.columns[at].kind == "number"]:
        table.note(f"What the sheet hides is a score only if you choose it: {listed(names, 5)}.")
    return table


def _exact(text: pl.Series, number: pl.Series) -> pl.Series:
    """The library spells numbers to nine decimal places, which would make ties of small scores."""
    rounded = (text.cast(pl.Float64, strict=False) != number).fill_null(False)
    text = number.cast(pl.String).zip_with(rounded, text)
    return text.str.replace_all(r"[\r\n]+", " ")  # so that a line is a row


def _inspected(file: str, content: bytes) -> tuple[bytes, dict[str, Hidden], dict[str, str] | None]:
    """Content that the library can read, what each sheet hides, and which are hidden if known."""
    if not content.startswith(b"PK"):
        return content, {}, None
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.namelist()
    if "content.xml" in members:
        return content, hiding.hidden_in_ods(archive.read("content.xml")), None
    if "xl/workbook.bin" in members:
        return content, hiding.hidden_in_xlsb(archive), None
    if "xl/workbook.xml" not in members:
        return content, {}, None
    hidden, mended = {}, {}
    parts = {member: name for name, member in hiding.sheet_parts(archive).items()}
    for member in [*parts, *({"xl/sharedStrings.xml"} & set(members))]:
        whole = xml = archive.read(member)
        if member in parts:
            _check_extent(file, xml)
            hidden[parts[member]] = hiding.hidden_in_xlsx(xml)
            xml = _NEWER_ERROR.sub(b"#N/A<", xml) if b"v>#" in xml else xml
        if not xml.isascii() and xml.startswith((b"<", b"\xef\xbb\xbf<")):
            xml = xml.decode(errors="replace").encode()
        if xml != whole:
            mended[member] = xml
    if mended:
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
            for member in dict.fromkeys(members):
                new.writestr(member, mended.get(member) or archive.read(member))
        content = copy.getvalue()
    charts = {name: "chart" for member, name in parts.items() if "/chartsheets/" in member}
    return content, hidden, hiding.sheet_states(archive) | charts


def _check_extent(file: str, sheet: bytes) -> None:
    """The library holds every cell of the rectangle in use, so one far-off cell costs gigabytes."""
    stated = re.findall(rb'<dimension ref="\w+:([A-Z]+)([0-9]+)"', sheet[:4096])
    if stated and _area(stated) <= limits.SHEET_CELLS:
        return
    # The stated extent includes cells that are only formatted.
    if _area(re.findall(rb'<c r="([A-Z]+)([0-9]+)"[^>]*(?<!/)>', sheet)) > limits.SHEET_CELLS:
        cause = f"a sheet spans more than {limits.SHEET_CELLS:,} cells, which is the limit"
        raise InputError(file, cause, "Delete stray cells, or save it as CSV.")


def _area(cells: list[tuple[bytes, bytes]]) -> int:
    letters = max((column for column, _ in cells), key=lambda name: (len(name), name), default=b"")
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(width * max((int(row) for _, row in cells), default=0))
