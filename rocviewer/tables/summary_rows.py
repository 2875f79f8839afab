"""Means and the like that stand, with no label, under columns of scores."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from rocviewer.tables.table import Batch

_MOST_ROWS = 5


def summary_rows(parts: Sequence[Batch]) -> list[tuple[int, str, int]]:
    """The few rows after a closing gap, if one holds every column's mean or sum.

    Gives the line, the cells and the index of each.
    """
    lines = np.concatenate([part.lines for part in parts])
    gaps = np.flatnonzero(np.diff(lines) > 1) + 1
    if not len(gaps) or len(lines) - gaps[-1] > _MOST_ROWS or 2 * len(gaps) >= len(lines):
        return []
    start = int(gaps[-1])
    text = pl.concat(part.frame.cast(pl.String) for part in parts)
    text = text.select(pl.all().str.strip_chars().str.replace(",", ".", literal=True))
    numbers = text.cast(pl.Float64, strict=False)
    above = numbers.head(start)
    if min(above.count().row(0)) < 2:
        return []
    closing = range(start, len(lines))
    if not any(
        all(map(_rounds_to, figures.row(0), numbers.row(at), text.row(at)))
        for at in closing
        for figures in (above.mean(), above.sum())
    ):
        return []
    return [(int(lines[at]), " ".join(filter(None, text.row(at))), at) for at in closing]


def _rounds_to(figure: float, number: float | None, cell: str) -> bool:
    if number is None:
        return False
    places = len(cell.partition(".")[2])
    # A small whole number is too easily near the mean by chance.
    slack = 0.5 * 10.0**-places if places or abs(number) >= 10 else 0
    return abs(figure - number) <= slack + 1e-9 * abs(number)
