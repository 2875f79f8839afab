"""A workbook as a table. A sheet is read as the text that it would be saved as."""

import io
from functools import partial

import numpy as np
import polars as pl
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.hidden_rows import note_hidden_rows
from rocviewer.tables.formats.sheets import chosen_sheet
from rocviewer.tables.formats.source import InputFile, blocks_of
from rocviewer.tables.formats.workbook.cells import as_text
from rocviewer.tables.formats.workbook.hidden import Hidden, hidden_in_xls
from rocviewer.tables.formats.workbook.inspection import inspected
from rocviewer.tables.recipe import Layout, Roles
from rocviewer.tables.table import Table
from rocviewer.tables.text.transposed import Transposed, open_delimited
from rocviewer.wording import counted, listed, quoted


def open_workbook(source: InputFile, layout: Layout, roles: Roles) -> Table:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    def sheet(name: str) -> Table:
        with library_reading(source.name, "workbook"):
            found = book.get_sheet_by_name(name, load_merged_cells=False)
            if found.start is None:
                raise InputError(source.name, f"sheet {quoted(name)} is empty")
            cells = as_text(found.iter_rows(), found.width)
        left = next((at for at, column in enumerate(cells) if column.count()), 0)
        cells, left = cells[:, left:], left + found.start[1]
        rows = _marked(hidden.get(name, Hidden()).rows, 0, cells.height)
        columns = _marked(hidden.get(name, Hidden()).columns, left, cells.width)
        table = _sheet(source.name, cells, rows, columns, layout)
        table.layout = replace(table.layout, separator=None, encoding=None, sheet=name)
        return table

    with library_reading(source.name, "workbook"), source.open() as file:
        content, hidden = inspected(source.name, file.read())
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if not content.startswith(b"PK"):
            hidden = hidden_in_xls(content, book.sheet_names)
    # Excel itself never lists a very hidden sheet.
    offered = {
        each.name: each.visible == SheetVisibleEnum.Visible
        for each in book.sheets_metadata
        if each.name == layout.sheet
        or not (each.visible == SheetVisibleEnum.VeryHidden or each.typ == SheetTypeEnum.ChartSheet)
    }
    unseen = [name for name, visible in offered.items() if not visible]
    return chosen_sheet(source.name, list(offered), sheet, layout.sheet, roles, unseen)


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
        tabbed = replace(layout, separator="\t", encoding="utf-8")
        return open_delimited(file, partial(blocks_of, text.encode()), tabbed, "row")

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
        note_hidden_rows(table, evidence, layout.hidden_rows, every - count, every)
    table.set_aside(places := np.flatnonzero(aside[: len(table.columns)]).tolist())
    if names := [table.columns[at].name for at in places if table.columns[at].kind == "number"]:
        table.note(f"What the sheet hides is a score only if you choose it: {listed(names, 5)}.")
    return table
