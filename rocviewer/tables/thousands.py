"""1.900 among whole numbers such as 210 may have a thousands mark, as German has it."""

import re

import polars as pl

from rocviewer.tables.table import Column, Table

_TWO_WAYS = r"^[+-]?[1-9][0-9]{0,2}\.[0-9]{3}$"
_WHOLE = r"^[+-]?[1-9][0-9]{0,2}$"
_HUNDREDS = r"^[+-]?[1-9][0-9]{2}$"


class PointWatch:
    """Follows a column whose first rows do not show what a point means."""

    def __init__(self, table: Table) -> None:
        self._first: tuple[int, str] | None = None
        self._settled = self._whole = False
        self._suspect = _has_semicolons(table)

    def add(self, text: pl.Series, offset: int) -> None:
        if self._settled:
            return
        two_ways = text.str.contains(_TWO_WAYS)
        self._settled = (text.str.contains(r"\.[0-9]") & ~two_ways).any()
        self._whole |= text.str.contains(_WHOLE).any()
        # Whatever writes 210 for 210.000 would not write 1.900 for 1.9.
        self._suspect |= ((two_ways & text.str.ends_with("0")) | text.str.contains(_HUNDREDS)).any()
        if self._first is None and two_ways.any():
            at = two_ways.arg_true()[0]
            self._first = offset + at, text[at]

    @property
    def awaits_point(self) -> bool:
        """Whole numbers can tell it nothing more."""
        return self._whole and self._suspect

    @property
    def doubt(self) -> tuple[int, str] | None:
        """The first row that reads two ways, and its cell."""
        return self._first if self._whole and self._suspect and not self._settled else None


def watch_for(table: Table, column: Column) -> PointWatch | None:
    if table.layout.decimal or table.layout.separator in (None, ",") or column.marks:
        return None
    sign = re.compile(f"{_TWO_WAYS}|{_HUNDREDS}" if _has_semicolons(table) else _TWO_WAYS)
    return PointWatch(table) if any(map(sign.match, column.filled)) else None


def _has_semicolons(table: Table) -> bool:
    return table.layout.separator == ";" and len(table.columns) > 1
