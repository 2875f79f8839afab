"""Which rows of a batch meet the conditions on one column."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.tables.conditions import Condition, Passing, is_day, passing, value_key, wanted_keys
from rocviewer.tables.decisions import Question
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.labels import Labels
from rocviewer.tables.readers.numbers import Doubles, Numbers
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.values.spelling import MISSING, label_name, natural_order
from rocviewer.wording import listed, quoted


class Filter:
    def __init__(self, rows: RowsRead, conditions: Sequence[Condition]) -> None:
        self.name, self._conditions, self._table = conditions[0].column, conditions, rows.table
        self._labels = Labels(rows.table.named[self.name], rows)
        self._limits = [one.text for one in conditions if one.is_limit]
        self.dtype = pl.String() if self._limits else self._labels.dtype
        self._keys: list[str] = []
        """Of each spelling so far."""

    def passing(self, cells: pl.Series, lines: NDArray[np.int32]) -> Passing:
        def among(values: list[str]) -> Passing:
            codes = self._encode(cells)
            wanted = set().union(*map(self._keys_of, values))
            return np.array([key in wanted for key in self._keys], np.bool_).take(codes)

        return passing(self._conditions, len(cells), among, lambda: self._positions(cells, lines))

    def look_through(self, cells: pl.Series) -> None:
        """A value may be only in rows that another filter rejects."""
        if self._unmet():
            self._encode(cells)

    def check(self) -> None:
        """A value that no row has is a slip of the pen."""
        if value := self._unmet():
            found = dict(zip(self._keys, self._labels.spellings(), strict=False))
            found.pop("", None)
            values = sorted(map(label_name, found.values()), key=natural_order)
            cause = f"no row has {quoted(value)} in {quoted(self.name)}; it holds {listed(values)}"
            raise self._question(self._table.name, cause, values)

    def _unmet(self) -> str | None:
        values = (one.text for one in self._conditions if not one.is_limit and value_key(one.text))
        met = set(self._keys)
        return next((value for value in values if self._keys_of(value).isdisjoint(met)), None)

    def _encode(self, cells: pl.Series) -> NDArray[np.integer]:
        codes = self._labels.encode(cells)
        if len(codes) and codes.max() >= len(self._keys):
            self._keys += map(value_key, self._labels.spellings()[len(self._keys) :])
        return codes

    def _keys_of(self, value: str) -> set[str]:
        return wanted_keys([value]) | (self._labels.keys(value) if value_key(value) else set())

    def _positions(self, cells: pl.Series, lines: NDArray[np.int32]) -> Doubles:
        """A cell that is neither blank nor in or out of the range would be lost unseen."""
        dated = is_day(self._limits[0])
        if dated:
            days = cells.cast(pl.String).str.strip_chars().str.slice(0, 10)
            found = days.str.to_date("%Y-%m-%d", strict=False).cast(pl.Float64).to_numpy()
        else:
            rows = RowsRead(self._table)
            rows.lines.extend(lines, 0)
            numbers = Numbers(self._labels.column, rows, self._table.layout.decimal)
            numbers.add(cells, 0)
            found = numbers.finish("rank")
        unread = np.flatnonzero(np.isnan(found))
        texts = cells.gather(unread).cast(pl.String).fill_null("").str.strip_chars()
        skipped = [one.text.lower() for one in self._conditions if one.sign == "!="]
        if len(odd := (~texts.str.to_lowercase().is_in([*MISSING, *skipped])).arg_true()):
            file, line = self._table.place(self.name, int(lines[unread[odd[0]]]))
            kind = "a date such as 2026-01-31" if dated else "a number"
            cause = (
                f"{line}: {quoted(texts[odd[0]])} in column {quoted(self.name)} is not {kind}, "
                "so it has no place in a range"
            )
            raise self._question(
                file, cause, [], f", or leave such rows out with {self.name}!=TEXT"
            )
        return found

    def _question(self, file: str, cause: str, values: list[str], way: str = "") -> Question:
        remedy = f"Correct {FLAG['where']}{way}."
        return Question(file, cause, remedy, topic="filter", column=self.name, values=values)
