"""A table as it is printed: every cell is text, and an interval stands beside its value."""

from collections.abc import Sequence

from msgspec import Struct

from rocviewer.analysis.sheets.sheet import Sheet


class RowBlock(Struct, frozen=True):
    title: str
    """Empty where the table has only one block."""
    rows: Sequence[Sequence[str]]


class TextTable(Struct, frozen=True):
    caption: str
    heads: Sequence[str]
    numeric: Sequence[bool]
    blocks: Sequence[RowBlock]
    footnote: str = ""

    @property
    def rows(self) -> list[Sequence[str]]:
        return [row for block in self.blocks for row in block.rows]


def text_table(sheet: Sheet, rows: Sequence[int] | None = None, merged: bool = True) -> TextTable:
    """These rows, or all, as a page shows them. Unless `merged`, intervals stay apart."""
    spans = [(0, sheet.length)] if rows is None else [(row, row + 1) for row in rows]
    blocks = [(start, sheet.block(start, stop)) for start, stop in spans]
    heads: list[str] = []
    numeric, columns = [], list[list[str]]()
    for place, column in enumerate(sheet.columns):
        if column.files_only:
            continue
        texts = [text for start, block in blocks for text in column.texts(block[place], start)]
        if merged and column.attached and not sheet.columns[place - 1].files_only:
            heads[-1] += f" ({column.title})"
            columns[-1] = with_limits(columns[-1], texts)
        else:
            heads.append(column.title)
            numeric.append(column.numeric)
            columns.append(texts)
    body = RowBlock("", list(zip(*columns, strict=True)))
    return TextTable(sheet.title, heads, numeric, [body], sheet.note)


def with_limits(values: Sequence[str], intervals: Sequence[str]) -> list[str]:
    pairs = zip(values, intervals, strict=True)
    return [f"{value} ({limits})" if limits else value for value, limits in pairs]
