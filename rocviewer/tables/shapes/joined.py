"""Scores in one file and labels in another, joined by ids or row by row."""

from contextlib import closing

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.decisions import Question
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.ids import of_one_type
from rocviewer.tables.recipe import Roles
from rocviewer.tables.shapes.by_class import empty_frame, passed_on
from rocviewer.tables.shapes.keys import (
    find_join,
    join_question,
    key_of,
    likely_ids,
    no_match_question,
    shown_keys,
)
from rocviewer.tables.table import Batch, Batches, Reshaped, Table, Wanted
from rocviewer.tables.values.conventions import name_key
from rocviewer.wording import counted, listed, quoted

_ID, _LINE = "\x1fid", "\x1fline"  # no column of a file can have these names


class Joined(Reshaped):
    def __init__(self, scores: Table, labels: Table, roles: Roles) -> None:
        super().__init__(scores)
        _check_not_a_list(scores, labels)
        self._labels = labels
        self._join = join = find_join(scores, labels, roles)
        # Rows that are joined by their order unasked must agree in whatever the files share.
        self._compared = join.keys or ([] if roles.row_order else join.shared)
        twice = [theirs for _, theirs in join.keys or join.shared]
        others = [column for column in labels.columns if column not in twice]
        bare = len(others) == 1 and others[0].name.removeprefix("column ").isdigit()
        self._names = {
            (labels.name if bare else f"{c.name} (labels)" if c.name in scores.named else c.name): c
            for c in others
        }
        """The columns of the labels file, by their names here."""
        self.columns = [
            *scores.columns,
            *(replace(column, name=name, labelled=True) for name, column in self._names.items()),
        ]
        words = {name: labels.value_labels.get(c.name, {}) for name, c in self._names.items()}
        self.value_labels = words | scores.value_labels
        self.question = scores.question or labels.question
        self.complete = scores.complete and labels.complete
        self.truth_hint = next(iter(self._names)) if len(others) == 1 else None
        self.unmatched_labels = 0
        # Where both files have a column of that name, the truth is the one among the labels.
        theirs = {name_key(column.name): name for name, column in self._names.items()}
        truth = theirs.get(name_key(roles.truth), roles.truth) if roles.truth else None
        self.roles = replace(roles, truth=truth)
        if join.keys:
            self.roles = self.roles.with_ids([own.name for own, _ in join.keys])

    def first_rows(self) -> list[tuple[str, ...]]:
        rows, keys = self.inner.first_rows(), self._join.keys
        cells = list(zip(*(column.cells for column in self._names.values()), strict=True))
        own, theirs = (
            shown_keys([pair[side] for pair in keys]) if keys else list(map(str, range(size)))
            for side, size in enumerate((len(rows), len(cells)))
        )
        labels = dict(zip(theirs, cells, strict=False))
        unseen = ("" if self._labels.complete else "…",) * len(self._names)
        return [row + labels.get(name, unseen) for name, row in zip(own, rows, strict=True)]

    def place(self, column: str, line: int) -> tuple[str, str]:
        if column not in self._names:
            return self.inner.place(column, line)
        return self._labels.place(column, self._label_lines[np.searchsorted(self._lines, line)])

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        theirs = {self._names[name].name: name for name in wanted if name in self._names}
        own = {name: kind for name, kind in wanted.items() if name not in self._names}
        asked = (
            (self.inner, passed_on(own, self, self.inner)),
            (self._labels, dict.fromkeys(theirs, pl.String())),  # alike in every batch
        )
        parts: tuple[list[Batch], list[Batch]] = [], []
        keys: list[pl.Series] = []
        for at, (table, columns) in enumerate(asked):
            names = [pair[at].name for pair in self._compared]
            columns = {**columns, **dict.fromkeys(names, pl.String())}
            with closing(table.batches(columns or {table.columns[0].name: pl.String()})) as batches:
                for batch in batches:
                    parts[at].append(batch)
                    keys += [key_of(batch.frame, names)] if names else []
                    yield Batch(empty_frame(wanted), batch.lines[:0], (at + batch.done) * 0.4)
        if not all(parts):
            raise InputError(self._labels.name if parts[0] else self.name, "there is no data")
        self._lines, lines = (np.concatenate([part.lines for part in side]) for side in parts)
        read = pl.concat([part.frame for part in parts[1]], how="vertical_relaxed")
        labels = pl.DataFrame(
            {new: read.get_column(old) for old, new in theirs.items()} | {_LINE: lines}
        )
        keys, count = of_one_type(keys), len(parts[0])
        ids = [pl.concat(side) for side in (keys[:count], keys[count:]) if side]
        if self._join.keys:
            labels = self._matched(ids[0], labels.with_columns(ids[1].alias(_ID)).drop_nulls(_ID))
        else:
            self._check_row_order(lines, ids)
        self.note(*(f"{self._labels.name}: {notice}" for notice in self._labels.notices))
        self._label_lines = labels[_LINE].fill_null(0).to_numpy()
        start = 0
        for part in parts[0]:
            beside = labels.slice(start, len(part.lines)).drop(_ID, _LINE, strict=False)
            start += len(part.lines)
            frame = part.frame.hstack(beside) if beside.width else part.frame
            yield Batch(frame, part.lines, min(0.8 + 0.2 * part.done, 1))

    def _check_row_order(self, lines: np.ndarray, ids: list[pl.Series]) -> None:
        scores, labels = self.inner, self._labels
        if len(lines) != len(self._lines):
            cause = (
                f"it has {counted(len(self._lines), 'row')} and {labels.name} has {len(lines):,}, "
                "so they cannot be matched row by row"
            )
            remedy = f"Give both files a column of ids, and name it with {FLAG['id']} COLUMN."
            raise InputError(self.name, cause, remedy)
        steps = np.diff(self._lines), np.diff(lines)
        gaps = all(each.max(initial=1) > each.min(initial=np.iinfo(np.int32).max) for each in steps)
        if gaps and len(moved := np.flatnonzero(steps[0] != steps[1])):
            at = moved[0]
            table, above = (scores, self._lines) if steps[0][at] > steps[1][at] else (labels, lines)
            cause = (
                f"{table.line_word} {above[at] + 1} is no case here but is one in the other file, "
                "so their rows may not match"
            )
            raise InputError(table.name, cause, "Write NA for a missing value, or remove the line.")
        if ids and len(unlike := ids[0].ne_missing(ids[1]).arg_true()):
            names = listed(own.name for own, _ in self._compared)
            _, line = scores.place("", self._lines[unlike[0]])
            cause = f"{line} differs from the same row of {labels.name} in {names}"
            raise join_question(scores, labels, self._join.shared, cause)
        self.note(f"The labels in {labels.name} were matched to the scores row by row.")

    def _matched(self, ids: pl.Series, labels: pl.DataFrame) -> pl.DataFrame:
        """For each id, its row of labels, or nulls."""
        file, (own, theirs) = self._labels.name, self._join.keys[0]
        if labels[_ID].n_unique() < labels.height:
            compared = [name for name in labels.columns if name != _LINE]
            labels = labels.unique(compared, keep="first", maintain_order=True)
            if (twice := labels.filter(~pl.col(_ID).is_first_distinct())).height:
                _, line = self._labels.place(theirs.name, twice[_LINE][0])
                cause = f"{line}: the id {quoted(str(twice[_ID][0]))} is labelled in two ways"
                remedy = f"If several columns name a case, give {FLAG['id']} for each."
                raise InputError(file, cause, remedy)
        matched = ids.to_frame(_ID).join(labels, on=_ID, how="left", maintain_order="left")
        unlabelled = matched[_LINE].null_count()
        if unlabelled == matched.height:
            raise no_match_question(self.name, own, file, theirs.filled[:2])
        self.unmatched_labels = labels.height - matched[_LINE].drop_nulls().n_unique()
        if unlabelled or self.unmatched_labels:
            self.note(
                f"Left out for want of a match by id: {counted(unlabelled, 'row')} of {self.name} "
                f"and {counted(self.unmatched_labels, 'row')} of {file}."
            )
        return matched


def _check_not_a_list(scores: Table, labels: Table) -> None:
    (only, *others), own = labels.columns, likely_ids(scores)
    if not others and only.kind == "text" and any({*only.values} & {*c.values} for c in own):
        cause = "this is a list of ids, with no class beside them"
        remedy = f"If they are the positive cases, give the file with {FLAG['positive_list']}."
        raise Question(labels.name, cause, remedy, topic="truth")
