"""Cuts long JSON into pieces, since the library holds the GIL until it has decoded one."""

import re
from collections.abc import Iterator

import numpy as np

from rocviewer.progress import Progress

_PIECE = 1 << 18
LONGEST_SEARCH = 1 << 18
"""A search holds the GIL too, and may find no cut in the whole text."""
FIRST_MEMBER = re.compile(rb'(?:\[|\{\s*"(?:[^"\\]|\\.)*"\s*:)\s*(\S)')
_ENDS = {b"{": b"}", b"[": b"]"}

Text = bytes | memoryview
"""A long member is a view, as a copy would hold the GIL too."""


def is_long(text: Text, pieces: int = 1) -> bool:
    return len(text) > pieces * _PIECE


def pieces_of(text: Text, progress: Progress) -> Iterator[Text]:
    """A list or an object as several, cut after what looks like the end of its first member.

    A cut that falls within a member or a string leaves a piece that does not decode.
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
