"""The cells of a sheet as text, with every digit of their numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import polars as pl

_CELLS_AT_ONCE = 100_000
"""Between two such pieces, the window gets its turn."""


def as_text(rows: Iterator[Sequence[object]], width: int) -> pl.DataFrame:
    """An empty cell is null, and so is an error such as #DIV/0!, which comes as an empty text."""
    pieces = []
    while cells := list(chain.from_iterable(islice(rows, _CELLS_AT_ONCE // width))):
        numbers = pl.Series([c if type(c) is float else None for c in cells], dtype=pl.Float64)
        others = [None if type(c) is float else _spelt(c) for c in cells]
        # A line of the text must be a row of the sheet.
        texts = pl.Series(others, dtype=pl.String).str.replace_all(r"[\r\n]+", " ")
        pieces.append(texts.zip_with(numbers.is_null(), _digits(numbers)))
    every = pl.concat(pieces, rechunk=True)
    return pl.DataFrame({str(at): every.gather_every(width, at) for at in range(width)})


def _spelt(cell: object) -> str | None:
    return str(cell).lower() if type(cell) is bool else str(cell) or None


def _digits(numbers: pl.Series) -> pl.Series:
    """A sheet holds the label 1 or the id 1001 as a float, but shows it without a point."""
    whole = numbers.cast(pl.Int64, strict=False)
    is_whole = (whole == numbers).fill_null(False)
    return whole.cast(pl.String).zip_with(is_whole, numbers.cast(pl.String))
