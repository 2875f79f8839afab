"""Cuts long JSON into pieces, since the library holds the GIL until it has decoded one."""

import re
from collections.abc import Iterator

import msgspec
import numpy as np

from rocviewer.progress import Progress

_PIECE = 1 << 18
LONGEST_SEARCH = 1 << 18
"""A search holds the GIL too, and may find no cut in the whole text."""
_STRING = rb'"(?:[^"\\]|\\.)*"'
_NAME = re.compile(rb"(%b)\s*:\s*" % _STRING)
FIRST_MEMBER = re.compile(rb"(?:\[|\{\s*%b\s*:)\s*(\S)" % _STRING)
_VISIBLE = re.compile(rb"\S")
_ENDS = {b"{": b"}", b"[": b"]"}
_QUOTE, _COMMA = b'",'
_IS_SIGN = bytes(byte in b'",[]{}' for byte in range(256))
_STEPS = np.array([(byte in b"[{") - (byte in b"]}") for byte in range(256)], np.int8)

Text = bytes | memoryview
"""A long member is a view, as a copy would hold the GIL too."""


def is_long(text: Text) -> bool:
    return len(text) > _PIECE


def pieces_of(text: Text, progress: Progress) -> Iterator[Text]:
    """A list or an object as several, cut after what looks like the end of its first member.

    That is quicker than `runs_of`. A cut within a member leaves a piece that does not decode.
    """
    opening, first = bytes(text[:1]), FIRST_MEMBER.match(text)
    end = re.escape(_ENDS.get(first[1], b"")) if first else b""
    between = re.compile(end + rb"\s*(,)\s*" + (b'"' if opening == b"{" else rb"[^\s\]]"))
    start, view = 1, memoryview(text)
    for near in range(_PIECE, len(text), _PIECE):
        progress(0.0)
        if cut := between.search(text, max(start + _PIECE, near), near + LONGEST_SEARCH):
            yield _together(opening, view[start : cut.start(1)], _ENDS[opening])
            start = cut.end(1)
    yield text if start == 1 else _together(opening, view[start:])


def _together(*parts: Text) -> Text:
    """Unlike Python, numpy lets go of the GIL to copy."""
    return np.concatenate([np.frombuffer(part, np.uint8) for part in parts]).data


def runs_of(text: Text, progress: Progress) -> Iterator[memoryview]:
    """The members of a list or an object, some at a time. A run that is long is one member."""
    view, start = memoryview(text), 1
    for end in _ends_of_runs(view, progress):
        progress(0.0)
        if not (first := _VISIBLE.search(view, start, end)):
            raise ValueError("a member is missing")
        yield view[first.start() : end]
        start = end + 1


def name_and_value(member: memoryview) -> tuple[str, memoryview]:
    if not (name := _NAME.match(member)):
        raise ValueError("a member has no name")
    return msgspec.json.decode(name[1]), member[name.end() :]


def _ends_of_runs(text: memoryview, progress: Progress) -> list[int]:
    """In each piece, the first and the last comma that is in no string and no inner bracket."""
    ends: list[int] = []
    at = depth = quotes = 0
    while at < len(text):
        progress(0.0)
        piece = bytes(text[at : at + _PIECE])
        if b"\\" in piece:
            piece = piece.replace(b"\\\\", b"  ").replace(b'\\"', b"  ")
        places = np.flatnonzero(np.frombuffer(piece.translate(_IS_SIGN), bool))
        signs = np.frombuffer(piece, np.uint8).take(places)
        bare = np.logical_xor.accumulate(signs == _QUOTE) == quotes % 2
        steps = _STEPS.take(signs) * bare
        depths = depth + steps.cumsum(dtype=np.int32)
        commas = at + places[bare & (signs == _COMMA) & (depths == 1)]
        ends += sorted({*commas[:1].tolist(), *commas[-1:].tolist()})
        if not depths.all():
            last = at + int(places[np.argmax(depths == 0)])
            closes = text[last : last + 1] == _ENDS[bytes(text[:1])]
            if closes and not _VISIBLE.search(text, last + 1):
                return [*ends, last]
            break
        depth, quotes = depth + int(steps.sum()), quotes + piece.count(b'"')
        at += len(piece) + piece.endswith(b"\\")  # Past the byte that it escapes.
    raise ValueError("not one whole list or object")
