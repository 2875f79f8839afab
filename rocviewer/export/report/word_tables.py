"""A printed table in a Word file."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from docx.document import Document as WordFile
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm

from rocviewer.analysis.sheets.text_table import TextTable
from rocviewer.progress import Progress

_DIGIT_MM, _LETTER_MM, _PADDING_MM = 1.42, 1.7, 4.0
"""Of Arial at 8 points, and of Word's margins within a cell."""
_LONGEST_NAME = 28
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def width_mm(table: TextTable, broken: bool) -> float:
    return sum(_widths(table, broken))


def add_table(file: WordFile, table: TextTable, room_mm: float, progress: Progress) -> None:
    """With three rules, and a row of titles that is repeated on each page."""
    broken = width_mm(table, broken=False) > room_mm
    widths = _widths(table, broken)
    stretch = min(room_mm / sum(widths), 1.25)
    grid = file.add_table(0, len(widths))
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Mm(width * stretch)
    text_style = file.styles["Table Text"].style_id
    added, rows = count(), len(table.rows) + 1

    def add_row(texts: Sequence[str], *rules: str, bold: bool = False) -> Any:
        progress(min(next(added) / rows, 1))
        row = grid.add_row()
        row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
        cells = row.cells if texts[1:] else [row.cells[0].merge(row.cells[-1])]
        for cell, text, numeric in zip(cells, texts, table.numeric, strict=False):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = text_style  # by name, each cell would search all styles
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if numeric else None
            paragraph.paragraph_format.keep_with_next = bold or None
            # Either all intervals stand under their values, or none does.
            text = (
                printable(text).replace(" (", "\n(")
                if numeric and (broken or bold)
                else printable(text)
            )
            paragraph.add_run(text).bold = bold or None
            if rules:
                cell._tc.get_or_add_tcPr().append(_borders(rules))
        return row

    add_row(table.heads, "top", "bottom", bold=True)._tr.trPr.append(OxmlElement("w:tblHeader"))
    for block in table.blocks:
        if block.title:
            add_row([block.title], bold=True)
        for at, row in enumerate(block.rows, 1):
            add_row(row, *["bottom"] * (block is table.blocks[-1] and at == len(block.rows)))


def _widths(table: TextTable, broken: bool) -> list[float]:
    """What each column needs, with intervals beside their values or `broken` under them."""
    widths = []
    for numeric, head, *texts in zip(table.numeric, table.heads, *table.rows, strict=True):
        lines = (
            line for text in texts for line in (text.split(" (") if broken and numeric else [text])
        )
        body = min(max(map(len, lines), default=0) + broken, _LONGEST_NAME) * (
            _DIGIT_MM if numeric else _LETTER_MM
        )
        title = max(map(len, head.replace(", %", ",_%").split()), default=0) * _LETTER_MM
        widths.append(max(body, title) + _PADDING_MM)
    return widths


def _borders(sides: Iterable[str]) -> Any:
    borders = OxmlElement("w:tcBorders")
    for side in sides:
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): "6"}))
    return borders
