"""The time column: dates, or batches in their natural order."""

import re
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.tables.dataset import Categories
from rocviewer.tables.dates import TIME_OF_DAY, is_date, month_named, numbered_date, read_date
from rocviewer.tables.problems import quoted
from rocviewer.tables.readers import Labels, Rows
from rocviewer.tables.table import Column

_SECONDS_A_DAY = 86_400


class Times(Labels):
    """Moments are cut to their day as they come, which leaves few values to interpret."""

    def __init__(self, column: Column, rows: Rows) -> None:
        super().__init__(column, rows)
        self._serial = re.search("date|day|time|when", column.name, re.IGNORECASE) is not None
        self._clock = any(":" in cell for cell in column.filled) and column.kind == "date"
        self._numbered = column.kind == "number" and all(map(self._numbered_date, column.filled))
        if self._clock or self._numbered:
            self.dtype = pl.String()

    def _numbered_date(self, text: str) -> date | None:
        try:
            return numbered_date(float(text), serial=self._serial)
        except ValueError:
            return None

    def encode(self, cells: pl.Series) -> NDArray[np.uint32]:
        if cells.dtype == pl.Datetime:
            cells = cells.dt.date()
        elif self._clock:
            cells = cells.cast(pl.String).str.replace(TIME_OF_DAY, "")
        elif self._numbered:
            cells = _whole_days(cells)
        return super().encode(cells)

    def timeline(self, day_first: bool | None) -> NDArray[np.datetime64] | Categories:
        names, counts = self.finish()
        if self._numbered:
            days = [self._numbered_date(name) for name in names]
            if names and days[0]:
                self.rows.notices.append(
                    f"The numbers in column {quoted(self.name)} were read as dates, "
                    f"starting on {days[0].isoformat()}."
                )
        elif 2 * sum(n for name, n in zip(names, counts, strict=True) if is_date(name)) > sum(
            counts
        ):
            days = self._days(names, day_first)
        else:
            return _in_calendar_order(self.categories())
        if None in days:
            at = days.index(None)
            cause = f"{quoted(names[at])} in column {quoted(self.name)} is not a date like the rest"
            raise self.rows.error(self.name, self.first_row(at), cause)
        return self.mapped(np.array([*days, None], "datetime64[D]"))

    def _days(self, names: list[str], day_first: bool | None) -> list[date | None]:
        if day_first is not None:
            return [read_date(name, day_first=day_first) for name in names]
        european, american = self._days(names, True), self._days(names, False)
        if european.count(None) != american.count(None) or european == american:
            return min(european, american, key=lambda days: days.count(None))
        at = next(at for at, day in enumerate(european) if day != american[at])
        cause = f"{quoted(names[at])} in column {quoted(self.name)} could have day or month first"
        remedy = "Say which with --day-first or --month-first."
        row = self.first_row(at)
        raise self.rows.question(self.name, row, cause, remedy, "day order", values=names)


def _in_calendar_order(batches: Categories) -> Categories:
    """Batches that are all names of months would otherwise start with April."""
    months = [month_named(name) or 0 for name in batches.names]
    if not months or 0 in months:
        return batches
    order = np.argsort(months, kind="stable")
    codes = np.append(np.argsort(order), -1).astype(np.int32)[batches.codes]
    return Categories(batches.column, tuple(batches.names[at] for at in order), codes)


def _whole_days(cells: pl.Series) -> pl.Series:
    """Rounds Unix times and spreadsheet serials down to the start of their day."""
    number = pl.first().cast(pl.String).str.strip_chars().cast(pl.Float64, strict=False)
    day = (
        pl.when(number > 1e11)
        .then(1000 * _SECONDS_A_DAY)
        .when(number > 1e8)
        .then(_SECONDS_A_DAY)
        .otherwise(1)
    )
    start = (number // day * day).cast(pl.Int64, strict=False).cast(pl.String)
    return cells.to_frame().select(pl.coalesce(start, pl.first().cast(pl.String))).to_series()
