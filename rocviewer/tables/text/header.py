"""Works out from the first rows where the header and the data are."""

import re
from collections import Counter
from itertools import dropwhile, islice, takewhile

from msgspec import Struct

from rocviewer.tables.dialects import orange, pops, qualtrics
from rocviewer.tables.recipe import Layout
from rocviewer.tables.text.comments import starts_comment
from rocviewer.tables.text.records import split
from rocviewer.tables.values.conventions import (
    conventional_classes,
    is_id_name,
    is_row_number_name,
    is_truth_name,
    name_key,
)
from rocviewer.tables.values.rate_names import is_rate_name
from rocviewer.tables.values.spelling import MISSING, is_missing, is_number, label_key

Row = tuple[int, list[str]]
"""The line on which a record starts, from 1, and its cells."""

_COLUMNS_TRIED = 200
_RULE = re.compile(r"(?=.*(?:---|===))[-+=:| ]+")
_UNIT = re.compile(
    r"^[(\[]|[/%]|^(?:[fpnµμumk](?:M|g|[lL]|m|mol)|[AI]\.?U\.?|R[FL]U|OD|mmHg|cm|years|days)$"
)


def rows_of(
    text: bytes, separator: str, most: int, *, last: bool = True
) -> tuple[list[Row], set[int]]:
    """The first records that are not blank, and the lines of those that start as comments."""
    records = split(text, separator, last=last)
    filled = (~records.blank()).nonzero()[0]
    # Of a long preamble of comments, only the end can matter, unless it runs on as the data.
    preamble = (
        int((records.text[records.starts[filled]] != ord("#")).argmax()) if len(filled) else 0
    )
    if preamble > 50:
        above, below = map(records.cells, filled[preamble - 1 : preamble + 1])
        if not (len(above) == len(below) and _has_number(above[1:]) and _has_number(below)):
            filled = filled[preamble - 1 :]
    rows, hashed = [], set()
    for at in filled[:most].tolist():
        line, cells = int(records.lines[at]) + 1, [cell.strip() for cell in records.cells(at)]
        rows.append((line, cells))
        if cells[0].startswith(("#", "`")):
            indented = records.cells(at)[0][0].isspace() and not _has_number(cells)
            if indented or starts_comment(records, at):
                hashed.add(line)
    return rows, hashed


class Start(Struct, frozen=True):
    """How a table begins."""

    header: list[str] | None
    header_line: int
    data: list[Row]
    width: int
    comments: bool
    """Lines that start with # may be comments, since most rows do not start so."""
    skipped: list[Row]
    """Rows of units or the like, between the header and the data."""
    class_column: int | None = None


def find_start(rows: list[Row], hashed: set[int], layout: Layout) -> Start:
    def mostly_hashed(some: list[Row]) -> bool:
        return 2 * sum(line in hashed and _has_number(row[1:]) for line, row in some) > len(some)

    header_line = layout.header_line
    past_preamble = list(dropwhile(lambda row: row[0] in hashed, rows))[1:] or rows
    usual = mostly_hashed(rows[len(rows) // 2 :]) and mostly_hashed(past_preamble)
    comments = layout.hash_rows == "comments" or not usual
    live = [row for row in rows if not (comments and row[0] in hashed)]
    live = [row for row in live if not _is_rule(row[1][:_COLUMNS_TRIED])]
    body = [cells for _, cells in live[len(live) // 2 :]]
    body = [cells for cells in body if _has_number(cells)] or body
    width = Counter(map(len, body)).most_common(1)[0][0] if body else 1
    if header_line is None:
        header_line = _header_line(rows, live, body, width)
    header = next((_names(cells, width) for line, cells in rows if line == header_line), None)
    data = [row for row in live if row[0] > header_line]
    if header is None:
        titles = list(takewhile(lambda row: width > 1 and _is_title(row[1]), data))
        return Start(None, 0, data[len(titles) :] or data, width, comments, [])
    if len(header) == width - 1 and _has_row_names(header, data):
        header = ["", *header]
    types, flags = (dict(data[:2]).get(header_line + down, []) for down in (1, 2))
    if (marked := orange.class_columns(types, flags)) is not None:
        data = [row for row in data if row[0] > header_line + 2]
        only = marked[0] if len(marked) == 1 and marked[0] < len(header) else None
        return Start(header, header_line, data, len(header), comments, [], only)
    skipped = data[:1] if len(data) > 2 and _is_units(data[0][1], data[1:]) else []
    if len(data) > 2 and qualtrics.is_last_header(data[1][1]):
        skipped = data[:2]
    return Start(header, header_line, data[len(skipped) :], len(header), comments, skipped)


def _header_line(rows: list[Row], live: list[Row], body: list[list[str]], width: int) -> int:
    numeric = [at for at in range(min(width, _COLUMNS_TRIED)) if _mostly_numbers(body[:20], at)]
    alone = width == 1 or not any(any(cells[1:]) for cells in body)  # as "0.5," leaves it

    def words(cells: list[str]) -> int:
        return sum(_is_word(cells[at]) for at in numeric if at < len(cells))

    def is_data(cells: list[str]) -> bool:
        numbers = sum(is_number(cells[at]) for at in numeric if at < len(cells))
        return numbers > 0 and not words(cells) and len(cells) >= min(width, 2)

    def could_head(line: int, cells: list[str]) -> bool:
        wide = alone or not _is_title(cells) or (len(cells) == width == 2 and not cells[0])
        if not wide or len(cells) < width - 1:
            return False
        told = {cell for cell in _ends(cells) if _is_telling(cell) or "score" in cell.lower()}
        names = [cell if cell in told else "" for cell in cells]
        if not any(names):
            return not _recurs(cells, line, live)
        # A column named "disease" may well hold the values "disease" and "healthy".
        first = all(_is_title(above) for at, above in live[:110] if at < line)
        return (first and words(cells) > 0) or not _recurs(names, line, live)

    def under_data(line: int) -> bool:
        """Whether the row just above is of the same kind as the rest, so this one is too."""
        above = [row for row in live[:110] if row[0] < line][-1:]
        return any(is_data(row) and _recurs(row, at, live) for at, row in above)

    top = list(takewhile(lambda row: not is_data(row[1]), live))
    if not numeric:  # Words tell no header from a case, so only titles may stand above one.
        full = [at for at, (_, cells) in enumerate(top) if sum(map(bool, cells)) >= width]
        top = top[: full[0] + 1] if full else top[:10]
    for line, cells in top[-1:]:
        if _names(cells, width) is pops.HEADER:
            return line
    if live and _numbers_the_columns(live[0][1], [cells for _, cells in live[1:]], width):
        return live[0][0]
    # A line such as "Run, 3" can pass for data, so look a little further for a telling name.
    telling = [
        (line, cells)
        for line, cells in live[: len(top) + 10][:100]
        if (line == live[0][0] or (not _has_number(_ends(cells)) and (words(cells) or not numeric)))
        and (numeric or line <= top[-1][0] or not _recurs(live[0][1], live[0][0], live))
        and any(map(_is_telling, _ends(cells)))
        and could_head(line, cells)
        and not under_data(line)
    ]
    if live and live[0][1][1:] == [str(at) for at in range(width - 1)] and not live[0][1][0]:
        return live[0][0]  # pandas, with columns that have no names
    candidates = [row for row in top[:100] if could_head(*row) and (words(row[1]) or not numeric)]
    if telling:
        # Names of groups of columns may stand over the fuller row of names.
        candidates = [row for row in candidates if row[0] == telling[0][0] + 1]
        return max(telling + candidates, key=lambda row: min(sum(map(bool, row[1])), width))[0]
    if candidates and not numeric:
        return candidates[0][0]
    if candidates:
        lines = {line for line, _ in rows}
        return max(
            candidates,
            # The fullest; of equals, the first after the last gap.
            key=lambda row: (
                min(sum(map(bool, row[1])), width) - _has_number(row[1]) / 2,
                row[0] if row[0] - 1 not in lines else 0,
            ),
        )[0]
    if live:  # numpy writes the header as a comment
        for line, cells in rows:
            names = _names(cells, width)
            if line == live[0][0] - 1 and len(names) == width and any(map(is_truth_name, names)):
                return line
    return 0


def _numbers_the_columns(cells: list[str], below: list[list[str]], width: int) -> bool:
    """Whether it is pandas' 0,1,2: told by a column that has no other bare whole number."""
    if cells != [str(at) for at in range(width)]:
        return False
    for at in range(min(width, _COLUMNS_TRIED)):
        column = [row[at] for row in below if at < len(row) and not is_missing(row[at])]
        if len(column) > 1 and not any(cell.lstrip("+-").isdigit() for cell in column):
            return True
    return False


def _names(cells: list[str], width: int) -> list[str]:
    """A header's cells, without the # of a comment."""
    if cells[0] == "#" and len(cells) == width + 1:
        return cells[1:]
    if name_key("".join(cells)) == name_key("".join(pops.HEADER)) and len(cells) != width == 3:
        return pops.HEADER  # typed with spaces, whatever separates the cells below
    return [cells[0].lstrip("# ") or cells[0], *cells[1:]]


def _ends(cells: list[str]) -> list[str]:
    """Of thousands of names, it is the first and the last that tell what the table is."""
    return cells[:_COLUMNS_TRIED] + cells[_COLUMNS_TRIED:][-_COLUMNS_TRIED:]


def _is_telling(name: str) -> bool:
    return is_truth_name(name) or is_rate_name(name) or name_key(name) in ("id", "case")


def _is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def _has_number(cells: list[str]) -> bool:
    return any(map(is_number, cells))


def _is_title(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and _is_word(filled[0])


def _is_rule(cells: list[str]) -> bool:
    """A line of dashes. One sign by itself is a class."""
    return bool(_RULE.fullmatch("".join(cells))) and all(len(cell) != 1 for cell in cells)


def _mostly_numbers(body: list[list[str]], at: int) -> bool:
    cells = [row[at] for row in body if at < len(row)]
    return sum(map(is_number, cells)) >= max(sum(map(_is_word, cells)), 1)


def _recurs(cells: list[str], line: int, rows: list[Row]) -> bool:
    """Whether a row shares a value with a few-valued column below it, as only data would."""
    below = list(islice((row for at, row in rows if at > line and row != cells), 60))
    for at, cell in enumerate(cells[:50]):
        values = {label_key(row[at]) for row in below if at < len(row)}
        values -= MISSING
        paired = len(values) == 1 and conventional_classes([cell, *values])
        if paired or ((len(values) <= 3 or len(cells) == 1) and label_key(cell) in values):
            return True
    return False


def _has_row_names(header: list[str], data: list[Row]) -> bool:
    """R's write.table gives row names no cell in the header."""
    rows = [cells for _, cells in data]
    names = [cells[0] for cells in rows]
    if any(len(cells) != len(header) + 1 for cells in rows) or not any(row[-1] for row in rows):
        return False
    if not len(set(names)) == len(rows) > 2 or any(is_number(n) and not n.isdigit() for n in names):
        return False

    def different(at: int) -> int:
        return len({cells[at] for cells in rows if not is_missing(cells[at])})

    # The cell too many may be at the end instead, as where a decimal comma splits each score.
    if names == [str(at + 1) for at in range(len(rows))] and not is_row_number_name(header[0]):
        return not is_id_name(header[0]) or different(1) > 2
    return not any(is_truth_name(name) and different(at) <= 2 for at, name in enumerate(header))


def _is_units(cells: list[str], below: list[Row]) -> bool:
    """A row of words over numbers, none of which is a value of its column."""
    rows = [row for _, row in below[:20]]
    return (
        not _has_number(cells)
        and any(_is_word(cell) and _mostly_numbers(rows, at) for at, cell in enumerate(cells))
        and not _recurs(cells, 0, below)
        and any(not cell or _UNIT.search(cell) for cell in cells)
    )
