"""What becomes of a byte that does not fit the text's encoding."""

import codecs
import re

import polars as pl

from rocviewer.tables.table import Batch, Table, Wanted
from rocviewer.tables.text.encoding import wrong_encoding

MARK_BAD_BYTES = "rocviewer.mark"
"""Decodes each bad byte as a private letter of its own, so that different texts stay different."""
_FIRST_MARK = 0x10FF00 - 2
_MARK = f"[{chr(_FIRST_MARK)}-{chr(_FIRST_MARK + 255)}]"
MARK_START = b"\xf4"
"""How a mark starts in UTF-8."""


def _marks(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeDecodeError):
        raise error
    bad = error.object[error.start : error.end]
    return "".join(chr(_FIRST_MARK + byte) for byte in bad), error.end


codecs.register_error(MARK_BAD_BYTES, _marks)


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and re.search(_MARK, text) is not None


def check_bytes(table: Table, batch: Batch, wanted: Wanted) -> None:
    """A bad byte matters in a number, a class or a group. An id is still one of its own."""
    for name, kind in wanted.items():
        cells = batch.frame.get_column(name)
        if kind != pl.String and isinstance(cells.dtype, pl.String | pl.Categorical):
            bad = cells.cast(pl.String).str.contains(_MARK).arg_true()
            if len(bad):
                file, line = table.place(name, int(batch.lines[bad[0]]))
                raise wrong_encoding(file, line, str(table.layout.encoding))
