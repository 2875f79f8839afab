"""A table of many markers, presented as a narrow one so that the usual rules can read it."""

from collections.abc import Generator, Sequence
from contextlib import closing

import numpy as np
import polars as pl
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.dataset import Dataset, Markers
from rocviewer.tables.interpret.plan import Plan
from rocviewer.tables.readers.gathering import gather
from rocviewer.tables.readers.missing_codes import may_hold_codes
from rocviewer.tables.readers.numbers import Doubles, Numbers
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Roles
from rocviewer.tables.screening.cells import Cells, cells_of, numbers_in
from rocviewer.tables.table import Batch, Batches, Reshaped, Table, Wanted
from rocviewer.tables.text.delimited import Delimited
from rocviewer.tables.values.conventions import is_truth_name

_EDGE = 100
"""So many columns at either end are judged one by one. Numbers between them are markers."""
_PLAIN = frozenset("0123456789.-+eE")


class Wide(Reshaped):
    def __init__(self, inner: Table, given: Roles) -> None:
        super().__init__(inner)
        self.truth_hint, self._given = inner.truth_hint, given
        self.roles = replace(given, scores=given.scores[:1], lower=())
        """To read the narrow table with."""
        named = replace(given, scores=given.scores[:1]).columns() | {
            inner.truth_hint,
            *given.narrowed,
        }
        self._hidden = {
            column.name
            for column in inner.columns[_EDGE:-_EDGE]
            if column.name not in named and not (column.aside or column.labelled)
            if _PLAIN.issuperset("".join(column.cells)) or column.kind in ("number", "empty")
            if given.truth or len(set(column.cells)) > 2 or not is_truth_name(column.name)
        }
        self.columns = [column for column in inner.columns if column.name not in self._hidden]
        self._names: list[str] = []
        self._blocks: list[Doubles] = []
        self._lines: list[NDArray[np.int32]] = []
        self._odd: set[str] = set()
        """Markers with a cell that is neither a plain number nor blank."""

    def place(self, column: str, line: int) -> tuple[str, str]:
        return self.inner.place(column, line)

    def narrowed(self, plan: Plan) -> Plan:
        """Its scores are markers too, and the first stands in for them all."""
        scores = [name for name in plan.roles.scores if name not in self._given.narrowed]
        found = {*scores, *self._hidden}
        self._names = [*self._given.scores] or [name for name in self.inner.named if name in found]
        return replace(plan, roles=replace(plan.roles, scores=(*scores, *plan.roles.scores)[:1]))

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        """Plain text gives up all its markers in the same pass."""
        inner = self.inner
        if not (self._hidden and self._names and _is_plain_text(inner)):
            yield from inner.batches(wanted, padded=padded)
            return
        assert isinstance(inner, Delimited)
        places = {name: at for at, name in enumerate(inner.named)}
        markers = np.array([places[name] for name in self._names])
        self._blocks, self._lines = [], []
        for cells in cells_of(inner, markers):
            self._keep(cells)
            own = {name: cells.text.gather_every(len(places), places[name]) for name in wanted}
            yield Batch(pl.DataFrame(own), cells.lines, cells.done)

    def with_markers(self, data: Dataset, progress: Progress) -> Dataset:
        roles, names = data.recipe.roles, self._names
        if data.classes or roles.score_truths:
            raise InputError(self.name, "a screen needs one truth of two classes")
        if not self._blocks and self._hidden and self.inner.layout.decimal != ",":
            for cells in self._cells_of_columns():
                progress(cells.done)
                self._keep(cells)
        if self._blocks and len(lines := np.concatenate(self._lines)) == len(np.unique(lines)):
            values, self._blocks = np.concatenate(self._blocks), []
            if not np.array_equal(lines, data.lines):
                values = values[np.isin(lines, data.lines)]
            coded = may_hold_codes(values, roles).tolist()
            slow = [n for n, code in zip(names, coded, strict=True) if code or n in self._odd]
        else:
            self._check_size(len(data.lines))
            values, slow = np.empty((len(data.lines), len(names))), names
        notices = self._read_one_by_one(slow, values, data, progress) if slow else []
        roles = replace(roles, scores=self._given.scores, lower=self._given.lower)
        return replace(
            data,
            recipe=replace(data.recipe, roles=roles),
            markers=Markers(tuple(names), values),
            notices=tuple(dict.fromkeys((*data.notices, *notices))),
        )

    def _cells_of_columns(self) -> Generator[Cells, None, None]:
        with closing(self.inner.batches(dict.fromkeys(self._names, pl.Float64()))) as batches:
            for batch in batches:
                yield numbers_in(batch, self._names)

    def _keep(self, cells: Cells) -> None:
        self._blocks.append(cells.numbers)
        self._lines.append(cells.lines)
        self._odd.update(self._names[at] for at in cells.odd)
        self._check_size(sum(map(len, self._lines)))

    def _check_size(self, rows: int) -> None:
        if rows * len(self._names) > limits.SCREENED_CELLS:
            cause = f"a screen takes at most {limits.SCREENED_CELLS:,} values, markers times cases"
            raise InputError(self.name, cause)

    def _read_one_by_one(
        self, names: Sequence[str], values: Doubles, data: Dataset, progress: Progress
    ) -> list[str]:
        """As any score is read. Returns the notices."""
        rows, inner = RowsRead(self.inner, self._given.conditions), self.inner
        roles = replace(data.recipe.roles, scores=tuple(self._names))
        readers = {
            name: Numbers(inner.named[name], rows, data.recipe.layout.decimal) for name in names
        }
        gather(rows, [*readers.values()], self._given.where, progress)
        for at, name in enumerate(self._names):
            if name in readers:
                values[:, at] = readers.pop(name).as_score(roles)
        return rows.notices


def _is_plain_text(table: Table) -> bool:
    return isinstance(table, Delimited) and table.layout.decimal != ","
