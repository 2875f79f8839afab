"""Columns that hold a list of scores in each cell, such as Spark's [0.3,0.7]."""

import re
from contextlib import closing
from string import ascii_letters

import polars as pl
from msgspec.structs import replace

from rocviewer.tables import limits
from rocviewer.tables.table import Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.values.conventions import says_predicted, says_score

_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
_LIST = rf"^(?:[A-Za-z]+\()?[\[(]+ *({_NUMBER}(?:[,\s]+{_NUMBER})+) *[\])]+(?:, ?[a-z_]+=.*\))?$"


def unpacked(table: Table) -> Table:
    """The same table, with a column for each place in such lists: NAME_0, NAME_1 and so on."""
    found = {column.name: parts for column in table.columns[:200] if (parts := _parts(column))}
    if "probability" in found:
        found.pop("rawPrediction", None)  # Spark writes the same scores on two scales.
    clash = any(part.name in table.named for parts in found.values() for part in parts)
    return Unpacked(table, found) if found and not clash else table


def _parts(column: Column) -> list[Column]:
    # Most cells decide, since the first may be a row on which the model failed.
    bracketed = [cell.strip() for cell in column.cells if "]" in cell or ")" in cell]
    match = next(filter(None, map(re.compile(_LIST).match, bracketed)), None)
    if not match or 2 * len(bracketed) < len(column.filled):
        return []
    numbers = list(map(float, re.findall(_NUMBER, match[1])))
    # Boxes and embeddings are lists of numbers too.
    meant = says_score(column.name) or says_predicted(column.name) or abs(sum(numbers) - 1) < 0.02
    if not meant or len(numbers) > limits.CURVES:
        return []
    places = _split(pl.Series(list(column.cells)), len(numbers))
    return [
        Column(f"{column.name}_{at}", cells.to_list(), part_of=column.name)
        for at, cells in enumerate(places)
    ]


def _split(cells: pl.Series, size: int) -> list[pl.Series]:
    """A cell that is no list of this size stays whole, and so is text among the numbers."""
    text = cells.cast(pl.String).str.strip_chars()
    # To match a list and trim it takes half as long as to capture its numbers.
    numbers = text.str.strip_chars_start(f"{ascii_letters}[( ").str.replace(r"[\])].*", "")
    items = numbers.str.strip_chars_end().str.replace_all(r"\s[,\s]*|,[,\s]+", ",").str.split(",")
    fits = (text.str.contains(_LIST) & (items.list.len() == size)).fill_null(False)
    return [items.list.get(at, null_on_oob=True).zip_with(fits, text) for at in range(size)]


class Unpacked(Reshaped):
    def __init__(self, table: Table, parts: dict[str, list[Column]]) -> None:
        super().__init__(table)
        self.decisions, self.truth_hint = table.decisions, table.truth_hint
        self._parts = parts
        self.columns = [
            part for column in table.columns for part in parts.get(column.name, [column])
        ]

    def place(self, column: str, line: int) -> tuple[str, str]:
        known = self.named.get(column)
        return self.inner.place((known and known.part_of) or column, line)

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        lists = {self.named[name].part_of for name in wanted} & self._parts.keys()
        own = {name: kind for name, kind in wanted.items() if not self.named[name].part_of}
        own |= {str(name): pl.String() for name in lists}
        with closing(self.inner.batches(own, padded=padded)) as batches:
            for batch in batches:
                frame = batch.frame
                for name, parts in self._parts.items():
                    places = _split(frame[name], len(parts)) if name in lists else []
                    named = (
                        cells.alias(part.name) for cells, part in zip(places, parts, strict=False)
                    )
                    frame = frame.with_columns(named)
                yield replace(batch, frame=frame[list(wanted)])
