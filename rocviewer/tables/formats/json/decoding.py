"""JSON text as Python's values, decoded so that the window has its turns."""

import json
from itertools import count
from typing import Any

import msgspec

from rocviewer.progress import Progress, unwatched
from rocviewer.tables.formats.json.columns import (
    CELLS_AT_ONCE,
    keyed_as_columns,
    records_as_columns,
)
from rocviewer.tables.formats.json.pieces import FIRST_MEMBER, Text, is_long, pieces_of

_DEEPEST_CUT = 3
"""Each level may scan the text twice."""


def decoded(text: bytes, progress: Progress = unwatched) -> Any:
    """The commonest shapes of a long table come as an object of columns. Raises ValueError."""
    bare = text.lstrip()
    try:
        return (
            records_as_columns(bare, progress)
            or keyed_as_columns(bare, progress)
            or _value(bare, progress)
        )
    except ValueError:
        return _leniently(text, progress)


def _leniently(text: bytes, progress: Progress) -> Any:
    """Slower, but it takes NaN and says where a fault is."""
    numbers = count()

    def number(spelt: str) -> float:
        if not next(numbers) % CELLS_AT_ONCE:
            progress(0.0)
        return float(spelt)

    return json.loads(text.decode(), parse_float=number)


def _value(text: Text, progress: Progress, depth: int = 0) -> Any:
    if not is_long(text) or depth > _DEEPEST_CUT or not FIRST_MEMBER.match(text):
        return msgspec.json.decode(text)
    try:
        parts = [
            _by_member(piece, progress, depth) if is_long(piece, 2) else msgspec.json.decode(piece)
            for piece in pieces_of(text, progress)
        ]
    except ValueError:
        return _by_member(text, progress, depth)
    whole, *others = parts
    for part in others:
        (whole.extend if isinstance(whole, list) else whole.update)(part)
    return whole


def _by_member(text: Text, progress: Progress, depth: int) -> Any:
    """Finding where the members end is many times as quick as decoding them."""
    if text[:1] == b"[":
        return [
            _value(memoryview(raw), progress, depth + 1)
            for raw in msgspec.json.decode(text, type=list[msgspec.Raw])
        ]
    members = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    return {key: _member(key, memoryview(raw), progress, depth + 1) for key, raw in members.items()}


def _member(key: str, text: Text, progress: Progress, depth: int) -> Any:
    """Of the keys of pandas' split tables, only a list under "data" may come as columns."""
    of_split = key in ("columns", "index") or (key == "data" and text[:1] != b"[")
    columns = records_as_columns(text, progress) if is_long(text) and not of_split else None
    return columns or _value(text, progress, depth)
