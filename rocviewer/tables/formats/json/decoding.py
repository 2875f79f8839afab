"""JSON text as Python's values, decoded so that the window has its turns."""

import json
from itertools import count
from typing import Any

import msgspec

from rocviewer.progress import Progress, unwatched
from rocviewer.tables.formats.json.columns import (
    CELLS_AT_ONCE,
    LongList,
    keyed_as_columns,
    records_as_columns,
)
from rocviewer.tables.formats.json.pieces import (
    FIRST_MEMBER,
    Text,
    is_long,
    name_and_value,
    runs_of,
)

_DEEPEST_CUT = 3
"""Each level scans the text again."""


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
        return _at_once(text, progress)
    if text[:1] == b"[":
        items = LongList()
        for run in runs_of(text, progress):
            if is_long(run):
                items.append(_value(run, progress, depth + 1))
            else:
                items += _at_once(b"[" + run + b"]", progress)
        return items
    members = {}
    for run in runs_of(text, progress):
        if is_long(run):
            key, value = name_and_value(run)
            members[key] = _member(key, value, progress, depth + 1)
        else:
            members |= _at_once(b"{" + run + b"}", progress)
    return members


def _at_once(text: Text, progress: Progress) -> Any:
    try:
        return msgspec.json.decode(text)
    except ValueError:
        return _leniently(bytes(text), progress)


def _member(key: str, text: Text, progress: Progress, depth: int) -> Any:
    """Of the keys of pandas' split tables, only a list under "data" may come as columns."""
    of_split = key in ("columns", "index") or (key == "data" and text[:1] != b"[")
    columns = records_as_columns(text, progress) if is_long(text) and not of_split else None
    return columns or _value(text, progress, depth)
