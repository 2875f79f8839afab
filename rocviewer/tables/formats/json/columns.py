"""A long table in JSON as series, with no Python object kept for each of its cells."""

import json
from operator import attrgetter
from types import GenericAlias
from typing import Any

import msgspec
import polars as pl

from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.formats.frames import from_objects, is_vector
from rocviewer.tables.formats.json.pieces import (
    FIRST_MEMBER,
    LONGEST_SEARCH,
    Text,
    is_long,
    name_and_value,
    pieces_of,
    runs_of,
)
from rocviewer.tables.formats.typed import LONGEST_VECTOR

CELLS_AT_ONCE = 20_000
_FREED_AT_ONCE = 200
"""Each may be a row of many cells."""
_Cell = int | float | bool | str | None
_Vector = list[int | float]


class LongList(list[Any]):
    """Freed a little at a time, since Python holds the GIL while it frees a list."""

    def __del__(self) -> None:
        while self:
            del self[-_FREED_AT_ONCE:]


def is_flat(record: dict[str, Any]) -> bool:
    return {list, LongList, dict, pl.Series}.isdisjoint(map(type, record.values()))


def as_column(cells: Any, progress: Progress) -> Any:
    """A long list as a series. The window would wait for its cells to be collected."""
    if not isinstance(cells, list) or len(cells) <= CELLS_AT_ONCE:
        return cells
    parts = []
    for start in range(0, len(cells), CELLS_AT_ONCE):
        progress(0.0)
        parts.append(from_objects(cells[start : start + CELLS_AT_ONCE]))
    try:
        return _joined(tuple(parts))
    except ValueError:
        return from_objects(cells)


def records_as_columns(text: Text, progress: Progress) -> dict[str, pl.Series] | None:
    """Records with the keys of the first need no dict each, which halves the time and memory.

    They are in a list, or in a long object under the names of their rows.
    """
    opening, listed = FIRST_MEMBER.match(text), text[:1] == b"["
    if not opening or opening[1] != b"{" or not (listed or is_long(text)):
        return None
    try:
        start = bytes(text[opening.start(1) : LONGEST_SEARCH]).decode(errors="ignore")
        first = json.JSONDecoder().raw_decode(start)[0]
        if not _starts_table(first, listed):
            return None
        keys = {f"field{at}": key for at, key in enumerate(first)}
        fields = [
            (field, Any, None) if listed else (field, _Vector if is_vector(first[key]) else _Cell)
            for field, key in keys.items()
        ]
        record = msgspec.defstruct(
            "Record", fields, rename=keys, forbid_unknown_fields=True, gc=False
        )
        shape = GenericAlias(list, record) if listed else GenericAlias(dict, (str, record))
        names, pieces = [], []
        for found in map(msgspec.json.Decoder(shape).decode, pieces_of(text, progress)):
            records = found if listed else found.values()
            names.append(pl.Series([] if listed else list(found), dtype=pl.String))
            pieces.append([from_objects(list(map(attrgetter(field), records))) for field in keys])
        columns = dict(zip(first, map(_joined, zip(*pieces, strict=True)), strict=True))
    except ValueError:
        return None
    if listed:
        return columns
    return _indexed(columns, pl.concat(names)) if sum(map(len, names)) > len(first) else None


def _starts_table(first: dict[str, Any], listed: bool) -> bool:
    """Under a name, an object with two lists may itself be a table."""
    single = {key: cell for key, cell in first.items() if not is_vector(cell)}
    if not (single and is_flat(single)) or len(first) > LONGEST_VECTOR or "data" in first:
        return False
    if listed:
        return True
    return len(first) <= len(single) + 1 and "" not in first and not all(map(str.isdecimal, first))


def keyed_as_columns(text: bytes, progress: Progress) -> dict[str, pl.Series] | None:
    """pandas' default, an object for each column, where its keys are too many not to be rows."""
    opening = FIRST_MEMBER.match(text)
    if not opening or (text[:1], opening[1]) != (b"{", b"{") or not is_long(text):
        return None
    if b"}" in text[: limits.COLUMNS]:  # The first object ends too soon to have so many keys.
        return None
    columns, rows = {}, pl.Series(dtype=pl.String)
    try:
        for name, member in map(name_and_value, runs_of(text, progress)):
            keys, columns[name] = _keys_and_cells(member, progress)
            if len(keys) <= limits.COLUMNS or not name or (len(rows) and not keys.equals(rows)):
                return None
            rows = keys
    except ValueError:
        return None
    return _indexed(columns, rows)


def _indexed(columns: dict[str, pl.Series], rows: pl.Series) -> dict[str, pl.Series] | None:
    """With the names of the rows, unless they only count them. None if one recurs."""
    if rows.equals(pl.int_range(len(rows), eager=True).cast(pl.String)):
        return columns
    return {"": rows, **columns} if rows.n_unique() == len(rows) else None


def _keys_and_cells(text: Text, progress: Progress) -> tuple[pl.Series, pl.Series]:
    if text[:1] != b"{":
        raise ValueError("not an object")
    keys, cells = [], []
    for piece in pieces_of(text, progress):
        found = msgspec.json.decode(piece, type=dict[str, _Cell])
        keys.append(pl.Series(list(found), dtype=pl.String))
        cells.append(from_objects(list(found.values())))
    return pl.concat(keys), _joined(tuple(cells))


def _joined(parts: tuple[pl.Series, ...]) -> pl.Series:
    kinds = {part.dtype for part in parts if part.null_count() < len(part)}
    if len(kinds) > 1 and pl.String() in kinds:
        raise ValueError("numbers among text keep their spelling only if the column is read whole")
    kind = kinds.pop() if len(kinds) == 1 else pl.Float64()
    return pl.concat(part.cast(kind) for part in parts)
