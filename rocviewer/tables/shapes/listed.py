"""Scores in one file, and in another the ids of the cases that are positive."""

from contextlib import closing

import polars as pl

from rocviewer.tables.decisions import Alternative, Decision, Question, listable
from rocviewer.tables.options import FLAG
from rocviewer.tables.recipe import Roles
from rocviewer.tables.shapes.by_class import CLASS
from rocviewer.tables.shapes.keys import key_of, likely_ids, no_match_question, shown_keys
from rocviewer.tables.table import NESTED, Batch, Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.values.conventions import (
    conventional_classes,
    is_id_name,
    is_truth_name,
    name_key,
)
from rocviewer.wording import counted, listed

_COLUMNS_TRIED = 20


class Listed(Reshaped):
    def __init__(self, scores: Table, positives: Table, roles: Roles) -> None:
        super().__init__(scores)
        self._file = positives.name
        _check_not_labels(positives)
        self._lists = _lists(positives, len(roles.ids))
        every = {cell for each in self._lists for cell in each}
        own = [scores.find(name) for name in roles.ids] or [self._id_column(every)]
        self._own = [column.name for column in own]
        self.roles = roles.with_ids(self._own)
        cells = ["positive" if key in every else "negative" for key in shown_keys(own)]
        self.columns = [c for c in scores.columns if c.name != CLASS]
        self.columns.append(Column(CLASS, cells, labelled=True))
        sides = {"positive": f"in {self._file}", "negative": f"not in {self._file}"}
        self.value_labels = scores.value_labels | {CLASS: sides}
        self.question = scores.question or positives.question
        self.unmatched_labels = 0

    def _id_column(self, every: set[str]) -> Column:
        likely = likely_ids(self.inner)
        texts = likely or [column for column in self.inner.columns if column.kind == "text"]
        found = [column for column in texts if every.intersection(column.values)] or likely
        if len(found) == 1:
            return found[0]
        names = [column.name for column in found or self.inner.columns]
        ways = tuple(Alternative(name, {"id": [name]}) for name in listable(names))
        cause = f"it is not clear which column has the ids that {self._file} lists: {listed(names)}"
        decision = Decision("join", "Which column names the cases?", cause, ways)
        raise decision.question(self.name, f"Name it with {FLAG['id']} COLUMN.", values=names)

    def _keys(self, frame: pl.DataFrame) -> pl.Series:
        return key_of(frame, self._own).cast(pl.String)

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        keys = dict.fromkeys(self._own, pl.String())
        positives = self._lists[0]
        if len(self._lists) > 1:  # The ids are the column of the list that matches best.
            ids = pl.concat(self._keys(batch.frame) for batch in self.inner.batches(keys))
            positives = max(self._lists, key=lambda each: each.unique().is_in(ids.implode()).sum())
        met: set[str] = set()
        own = {name: kind for name, kind in wanted.items() if name != CLASS}
        with closing(self.inner.batches(own | keys)) as batches:
            for batch in batches:
                ids = self._keys(batch.frame)
                found = ids.is_in(positives.implode())
                met.update(ids.filter(found))
                sides = pl.Series(CLASS, ["negative", "positive"]).gather(found.cast(pl.UInt8))
                yield Batch(batch.frame.with_columns(sides), batch.lines, batch.done)
        if not met:
            own_ids = self.named[self._own[0]]
            raise no_match_question(self.name, own_ids, self._file, positives.tail(2))
        unmet = set(positives) - met
        if self._is_header(positives[0]):
            unmet.discard(positives[0])
        self.unmatched_labels = len(unmet)
        if unmet:
            self.note(f"{self.name} has no row for {counted(len(unmet), 'id')} of {self._file}.")

    def _is_header(self, first: str) -> bool:
        return is_id_name(first) or name_key(first) == name_key("".join(self._own))


def _check_not_labels(table: Table) -> None:
    for column in table.columns[1:_COLUMNS_TRIED]:
        values = Column("", column.cells[is_truth_name(column.cells[0]) :]).values
        if len(values) == 2 and conventional_classes(values):
            cause = (
                f"this is not a list of positives: each id has a class beside it, {listed(values)}"
            )
            raise Question(table.name, cause, f"Give it with {FLAG['labels']}.", topic="truth")


def _lists(table: Table, parts: int) -> list[pl.Series]:
    """Each column that could be the list. One line is a list too."""
    names = [column.name for column in table.columns if NESTED not in column.cells]
    if parts < 2 and table.complete and len(table.columns[0].cells) == 1:
        frames = [pl.DataFrame({"id": [table.named[name].cells[0] for name in names]})]
        names = ["id"]
    else:
        names = names[: parts if parts > 1 else _COLUMNS_TRIED]
        wanted = dict.fromkeys(names, pl.String())
        frames = [batch.frame for batch in table.batches(wanted, padded=True)] if names else []
    keys = [names] if parts > 1 else [[name] for name in names]
    none = pl.Series("", dtype=pl.String)
    return [
        pl.concat([none, *(key_of(frame, key).cast(pl.String) for frame in frames)]).drop_nulls()
        for key in keys
    ] or [none]
