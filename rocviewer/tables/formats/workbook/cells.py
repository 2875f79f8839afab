"""The cells of a sheet as text, with every digit of their numbers."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, islice

import polars as pl

_CELLS_AT_ONCE = 100_000
"""Between two such pieces, the window gets its turn."""


def as_text(rows: Iterator[Sequence[object]], width: int) -> pl.DataFrame:
    """An empty cell is null, and so is an error such as #DIV/0!, which comes as an empty text."""
    pieces, timed = [], set()
    while cells := list(chain.from_iterable(islice(rows, _CELLS_AT_ONCE // width))):
        numbers = pl.Series([c if type(c) is float else None for c in cells], dtype=pl.Float64)
        others = [None if type(c) is float else _spelt(c) for c in cells]
        # A line of the text must be a row of the sheet.
        texts = pl.Series(others, dtype=pl.String).str.replace_all(r"[\r\n]+", " ")
        pieces.append(texts.zip_with(numbers.is_null(), _digits(numbers)))
        if datetime in map(type, cells):
            timed |= {at % width for at, cell in enumerate(cells) if type(cell) is datetime}
    every = pl.concat(pieces, rechunk=True)
    columns = [every.gather_every(width, at).alias(str(at)) for at in range(width)]
    for at in timed:  # Midnight comes as a bare day, which among moments would pass for all of it.
        columns[at] = columns[at].str.replace(r"^\d{4}-\d\d-\d\d$", "$0 00:00:00")
    return pl.DataFrame(columns)


def _spelt(cell: object) -> str | None:
    if isinstance(cell, str):
        return cell or None
    if isinstance(cell, datetime):
        return cell.isoformat(" ", "milliseconds" if cell.microsecond else "seconds")
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        return f"{'-' * (cell.days < 0)}{hours}{str(rest).removeprefix('0')}"
    return str(cell).lower()


def _digits(numbers: pl.Series) -> pl.Series:
    """Labels and ids come as floats too: 1 has no point, and 0.000001 no exponent."""
    texts = numbers.cast(pl.String).str.strip_suffix(".0")
    powers = texts.str.contains("e", literal=True) & (numbers.abs() >= 1e-9)
    if len(places := powers.arg_true()):
        fixed = (f"{number:.9f}".rstrip("0").rstrip(".") for number in numbers.gather(places))
        spelt = pl.Series(list(fixed))
        exact = spelt.cast(pl.Float64) == numbers.gather(places)
        texts = texts.scatter(places, spelt.zip_with(exact, texts.gather(places)))
    return texts
