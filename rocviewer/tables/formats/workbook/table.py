"""A workbook as a table. A sheet is read as the text that it would be saved as."""

from functools import partial

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.hidden_rows import note_hidden_rows
from rocviewer.tables.formats.sheets import chosen_sheet
from rocviewer.tables.formats.source import InputFile, blocks_of
from rocviewer.tables.formats.workbook.book import SheetCells, book_of
from rocviewer.tables.recipe import Layout, Roles
from rocviewer.tables.table import Table
from rocviewer.tables.text.transposed import Transposed, open_delimited
from rocviewer.wording import counted, listed


def open_workbook(source: InputFile, layout: Layout, roles: Roles) -> Table:
    def sheet(name: str) -> Table:
        with library_reading(source.name, "workbook"):
            found = book.sheet(name)
        table = _table(source.name, found, layout)
        table.layout = replace(table.layout, separator=None, encoding=None, sheet=name)
        return table

    with library_reading(source.name, "workbook"), source.open() as file:
        book = book_of(source.name, file.read())
    offered = [name for name in book.names if name not in book.unlisted or name == layout.sheet]
    return chosen_sheet(source.name, offered, sheet, layout.sheet, roles, book.unseen)


def _table(file: str, sheet: SheetCells, layout: Layout) -> Table:
    cells, rows, columns = sheet.cells, sheet.hidden_rows, sheet.hidden_columns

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
