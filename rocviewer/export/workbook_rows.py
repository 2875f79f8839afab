"""Long tables of numbers, put into a finished workbook.

xlsxwriter spends 5 µs on a cell, and a curve of a million points has eight million.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from string import ascii_uppercase
from typing import BinaryIO

import numpy as np
import polars as pl

from rocviewer.analysis.sheet import Sheet
from rocviewer.export.cells import plain_columns

_BLOCK_ROWS = 1 << 15
_END_OF_ROWS = b"</sheetData>"


def is_all_numbers(sheet: Sheet) -> bool:
    columns = plain_columns(sheet, 0, 1) if sheet.length else []
    in_arrays = all(isinstance(values, np.ndarray) for values in columns)
    return in_arrays and 0 < len(columns) <= len(ascii_uppercase)


def copy_with_rows(
    book: BinaryIO, sheets: Mapping[int, Sheet], file: BinaryIO, written: Callable[[int], None]
) -> None:
    """`sheets` go by their number from 1 in `book`, which has only their titles."""
    pages = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in sheets.items()}
    with (
        zipfile.ZipFile(book) as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
    ):
        for name in source.namelist():
            content = source.read(name)
            with target.open(name, "w") as member:
                if sheet := pages.get(name):
                    head, tail = content.split(_END_OF_ROWS)
                    member.write(_with_last_row(head, sheet.length + 1))
                    for start, stop in sheet.spans(_BLOCK_ROWS):
                        member.write(_rows(sheet, start, stop))
                        written(stop - start)
                    content = _END_OF_ROWS + tail
                member.write(content)


def _with_last_row(head: bytes, row: int) -> bytes:
    """Some readers stop at the stated dimension."""
    return re.sub(rb'(<dimension ref=)"(?:A1:)?([A-Z])1"', rb'\1"A1:\g<2>%d"' % row, head, count=1)


def _rows(sheet: Sheet, start: int, stop: int) -> bytes:
    columns = dict(zip(ascii_uppercase, plain_columns(sheet, start, stop), strict=False))
    row, cells = pl.col("row"), []
    for letter, values in columns.items():
        number = pl.col(letter)
        cell = pl.format(f'<c r="{letter}{{}}"><v>{{}}</v></c>', row, number)
        if np.isinf(np.asarray(values)).any():
            text = pl.format(
                f'<c r="{letter}{{}}" t="inlineStr"><is><t>{{}}</t></is></c>', row, number
            )
            cell = pl.when(number.is_infinite()).then(text).otherwise(cell)
        cells.append(cell.alias(letter))
    frame = pl.DataFrame(columns | {"row": np.arange(start, stop) + 2}, nan_to_null=True)
    frame = frame.with_columns(row.cast(pl.String))
    parts = frame.select(pl.format('<row r="{}">', row).alias("row"), *cells)
    # A space between the elements means nothing, and an empty cell is left out.
    parts.write_csv(
        xml := io.BytesIO(),
        include_header=False,
        separator=" ",
        line_terminator="</row>",
        quote_style="never",
    )
    return xml.getvalue()
