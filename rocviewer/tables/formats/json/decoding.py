"""Decodes JSON a piece at a time, since the library holds the GIL until it is done."""

import json
import re
from collections.abc import Iterator
from operator import attrgetter
from types import GenericAlias
from typing import Any

import msgspec
import polars as pl

from rocviewer.tables import limits
from rocviewer.tables.formats.frames import from_objects
from rocviewer.tables.formats.typed import LONGEST_VECTOR

_PIECE = 1 << 18
_LONGEST_SEARCH = 1 << 18
"""A search holds the GIL too, and may find no cut in the whole text."""
_DEEPEST_CUT = 3
"""Each level may scan the text twice."""
_FIRST_MEMBER = re.compile(rb'(?:\[|\{\s*"(?:[^"\\]|\\.)*"\s*:)\s*(\S)')
_ENDS = {b"{": b"}", b"[": b"]"}

_Cell = int | float | bool | str | None
_Text = bytes | memoryview
"""A long member is a view, as a copy would hold the GIL too."""


def decoded(text: bytes) -> Any:
    """The commonest shapes of a long table come as an object of columns. Raises ValueError."""
    bare = text.lstrip()
    try:
        return _records_as_columns(bare) or _keyed_as_columns(bare) or _value(bare)
    except ValueError:
        # Slower, but it takes NaN and says where a fault is. Unlike `float` itself, a call of
        # Python code lets go of the GIL.
        return json.loads(text.decode(), parse_float=lambda number: float(number))


def is_flat(record: dict[str, Any]) -> bool:
    return {list, dict, pl.Series}.isdisjoint(map(type, record.values()))


def _value(text: _Text, depth: int = 0) -> Any:
    if len(text) <= _PIECE or depth > _DEEPEST_CUT or not _FIRST_MEMBER.match(text):
        return msgspec.json.decode(text)
    try:
        parts = [
            _by_member(piece, depth) if len(piece) > 2 * _PIECE else msgspec.json.decode(piece)
            for piece in _pieces(text)
        ]
    except ValueError:
        return _by_member(text, depth)
    whole, *others = parts
    for part in others:
        (whole.extend if isinstance(whole, list) else whole.update)(part)
    return whole


def _by_member(text: _Text, depth: int) -> Any:
    """Finding where the members end is many times as quick as decoding them."""
    if text[:1] == b"[":
        return [
            _value(memoryview(raw), depth + 1)
            for raw in msgspec.json.decode(text, type=list[msgspec.Raw])
        ]
    members = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    return {key: _member(memoryview(raw), depth + 1) for key, raw in members.items()}


def _member(text: _Text, depth: int) -> Any:
    return (len(text) > _PIECE and _records_as_columns(text)) or _value(text, depth)


def _pieces(text: _Text) -> Iterator[_Text]:
    """A list or an object as several, cut after what looks like the end of its first member.

    A cut that falls within a member or a string leaves a piece that does not decode.
    """
    opening, first = bytes(text[:1]), _FIRST_MEMBER.match(text)
    end = re.escape(_ENDS.get(first[1], b"")) if first else b""
    between = re.compile(end + rb"\s*(,)\s*" + (b'"' if opening == b"{" else rb"[^\s\]]"))
    start = 1
    for near in range(_PIECE, len(text), _PIECE):
        if cut := between.search(text, max(start + _PIECE, near), near + _LONGEST_SEARCH):
            yield opening + text[start : cut.start(1)] + _ENDS[opening]
            start = cut.end(1)
    yield text if start == 1 else opening + text[start:]


def _records_as_columns(text: _Text) -> dict[str, pl.Series] | None:
    """Records with the keys of the first need no dict each, which halves the time and memory.

    They are in a list, or in a long object under the names of their rows.
    """
    opening, listed = _FIRST_MEMBER.match(text), text[:1] == b"["
    if not opening or opening[1] != b"{" or not (listed or len(text) > _PIECE):
        return None
    try:
        start = bytes(text[opening.start(1) : _LONGEST_SEARCH]).decode(errors="ignore")
        first = json.JSONDecoder().raw_decode(start)[0]
        if not (0 < len(first) <= LONGEST_VECTOR and is_flat(first)) or "data" in first:
            return None
        if not listed and ("" in first or all(map(str.isdecimal, first))):
            return None
        keys = {f"field{at}": key for at, key in enumerate(first)}
        fields = [(field, Any, None) if listed else (field, _Cell) for field in keys]
        record = msgspec.defstruct(
            "Record", fields, rename=keys, forbid_unknown_fields=True, gc=False
        )
        shape = GenericAlias(list, record) if listed else GenericAlias(dict, (str, record))
        names, pieces = [], []
        for found in map(msgspec.json.Decoder(shape).decode, _pieces(text)):
            records = found if listed else found.values()
            names.append(pl.Series([] if listed else list(found), dtype=pl.String))
            pieces.append([from_objects(list(map(attrgetter(field), records))) for field in keys])
        columns = dict(zip(first, map(_joined, zip(*pieces, strict=True)), strict=True))
    except ValueError:
        return None
    if listed:
        return columns
    return _indexed(columns, pl.concat(names)) if sum(map(len, names)) > len(first) else None


def _keyed_as_columns(text: bytes) -> dict[str, pl.Series] | None:
    """pandas' default, an object for each column, where its keys are too many not to be rows."""
    if not text.startswith(b"{") or len(text) <= _PIECE:
        return None
    if b"}" in text[: limits.COLUMNS]:  # The first object ends too soon to have so many keys.
        return None
    columns, rows = {}, pl.Series(dtype=pl.String)
    try:
        for piece in _pieces(text):
            for name, raw in msgspec.json.decode(piece, type=dict[str, msgspec.Raw]).items():
                keys, columns[name] = _keys_and_cells(memoryview(raw))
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


def _keys_and_cells(text: _Text) -> tuple[pl.Series, pl.Series]:
    if text[:1] != b"{":
        raise ValueError("not an object")
    keys, cells = [], []
    for piece in _pieces(text):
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
