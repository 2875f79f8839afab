"""Sheets as the tables of a report."""

from collections.abc import Iterator, Sequence

from rocviewer.analysis.catalogue import TABLES
from rocviewer.analysis.cutoffs.tables import OUTCOMES
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.analysis.sheets.text_table import TextTable, with_limits
from rocviewer.export.markup import Content, Html, tag
from rocviewer.export.tables.formatted import table_markup
from rocviewer.stats.core.estimate import NotEstimable

_CURVES_ACROSS = 4
_MOST_UPRIGHT = 3 * _CURVES_ACROSS


def printed(sheet: Sheet) -> Sheet:
    """With the columns that a page has room for."""
    return sheet.narrowed(
        lambda column, cells: (
            (_is_upright(sheet) or not column.files_only)
            and column.key != "threshold"  # the cut-off's own column has it, with its sign
            and any(cell is not None for cell in cells)
        )
    )


def _is_upright(sheet: Sheet) -> bool:
    """A column for each curve and a row for each measure leaves room for them all."""
    return sheet.key == "cutoffs" and sheet.length <= _MOST_UPRIGHT


def table_caption(sheet: Sheet, files: str) -> str:
    """A table of one curve names it, without the file where the whole report is of that."""
    curve = f": {sheet.subject.removeprefix(f'{files}: ')}" * bool(sheet.subject)
    return (TABLES[sheet.key].caption or sheet.title) + curve


def table_html(sheet: Sheet, number: int, files: str) -> Html:
    upright = _is_upright(sheet)
    grids = _upright(sheet) if upright else [_flat(sheet)]
    body = (tag("div", grid, class_="scrolls upright" if upright else "scrolls") for grid in grids)
    kind, note = "table short" if sheet.length <= 20 else "table", " ".join(table_notes(sheet))
    return _captioned(number, table_caption(sheet, files), body, note, kind)


def paper_table_html(table: TextTable) -> Html:
    body = tag("div", table_markup(table), class_="scrolls paper")
    return _captioned(1, table.caption, body, table.footnote, "table")


def _captioned(number: int, title: str, body: Content, note: str, kind: str) -> Html:
    caption = tag("p", tag("b", f"Table {number}."), f" {title}.", class_="caption")
    return tag("div", caption, body, tag("p", note, class_="note"), class_=kind)


def grid(
    heads: Sequence[Content], rows: Sequence[Sequence[Content]], numeric: Sequence[bool]
) -> Html:
    kinds = ["number" if right else None for right in numeric]

    def line(cells: Sequence[Content], name: str) -> Html:
        return tag(
            "tr", (tag(name, cell, class_=kind) for cell, kind in zip(cells, kinds, strict=True))
        )

    return tag(
        "table", tag("thead", line(heads, "th")), tag("tbody", (line(row, "td") for row in rows))
    )


def _flat(sheet: Sheet) -> Html:
    return grid(
        [column.title for column in sheet.columns],
        list(zip(*(column.texts(cells) for column, cells in sheet.by_column()), strict=True)),
        [column.numeric for column in sheet.columns],
    )


def _upright(sheet: Sheet) -> Iterator[Html]:
    rows: list[list[str]] = []
    for column, cells in sheet.by_column():
        texts = [column.title, *column.texts(cells)]
        if column.attached:
            rows[-1] = with_limits(rows[-1], texts)
        elif column.key in OUTCOMES[1:]:
            rows[-1] = [
                " / ".join(filter(None, pair)) for pair in zip(rows[-1], texts, strict=True)
            ]
        else:
            rows.append(texts)
    for start in range(1, sheet.length + 1, _CURVES_ACROSS):
        heads, *body = ([row[0], *row[start : start + _CURVES_ACROSS]] for row in rows)
        yield grid(["", *heads[1:]], body, [False] * len(heads))


def table_notes(sheet: Sheet) -> Iterator[str]:
    yield sheet.note
    for column in sheet.columns:
        plain = column.title.endswith(".") or sheet.note.startswith(column.title)
        if column.help and not plain:
            yield f"{column.title}: {_within_sentence(column.help).rstrip('.')}."
    cells = (cell for _, cells in sheet.by_column() for cell in cells)
    reasons = dict.fromkeys(cell.reason for cell in cells if isinstance(cell, NotEstimable))
    if reasons:
        yield f"Not estimable where {', or '.join(reasons)}."


def _within_sentence(text: str) -> str:
    """A name such as McNemar, or an abbreviation, keeps its capital."""
    return text if any(map(str.isupper, text.split()[0][1:])) else text[0].lower() + text[1:]
