"""Ids of several columns, and which columns join a file of scores to a file of labels."""

import re
from collections.abc import Iterable, Sequence
from contextlib import closing

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.tables.decisions import Alternative, Decision, Question, listable
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.ids import tidy_ids
from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import Batch, Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.values.conventions import is_id_name, is_truth_name, name_key
from rocviewer.tables.values.spelling import label_name
from rocviewer.wording import listed

_BETWEEN = " | "
_WHOLE = re.compile(r"-?[0-9]+")
ROW_ORDER = Alternative("Row by row, in the order of the files", {"row_order": True})
ColumnPair = tuple[Column, Column]
"""A column of the scores, and its like among the labels."""


def key_of(frame: pl.DataFrame, names: Sequence[str]) -> pl.Series:
    """Each row's id, or null where any part of it is missing."""
    first, *others = (tidy_ids(frame.get_column(name)).alias("") for name in names)
    for part in others:
        first = first.cast(pl.String) + _BETWEEN + part.cast(pl.String)
    return first


def shown_keys(columns: Sequence[Column]) -> list[str]:
    parts = zip(*(map(label_name, column.cells) for column in columns), strict=False)
    return list(map(_BETWEEN.join, parts))


class Keyed(Reshaped):
    """A table with one more column, which joins the several that together name a case."""

    def __init__(self, table: Table, parts: Sequence[str]) -> None:
        super().__init__(table)
        self.parts = tuple(table.find(part).name for part in parts)
        self.key = " + ".join(self.parts)
        self.columns = [
            replace(c, aside=True) if c.name in self.parts else c for c in table.columns
        ]
        self.columns.append(Column(self.key, shown_keys([table.named[n] for n in self.parts])))

    def place(self, column: str, line: int) -> tuple[str, str]:
        return self.inner.place(self.parts[0] if column == self.key else column, line)

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        own = {name: kind for name, kind in wanted.items() if name != self.key}
        with closing(self.inner.batches(own | dict.fromkeys(self.parts, pl.String()))) as batches:
            for batch in batches:
                key = key_of(batch.frame, self.parts).alias(self.key)
                yield Batch(batch.frame.with_columns(key), batch.lines, batch.done)


class Join(Struct, frozen=True):
    keys: list[ColumnPair]
    """With none, the files are joined row by row."""
    shared: list[ColumnPair]
    """Columns that both files have, and that could be part of a key."""


def likely_ids(table: Table) -> list[Column]:
    named = [column for column in table.columns if is_id_name(column.name)]
    return named or [column for column in table.columns if column.is_unique_text]


def find_join(scores: Table, labels: Table, roles: Roles) -> Join:
    theirs = {name_key(column.name): column for column in labels.columns}
    alike = [(c, theirs[name_key(c.name)]) for c in scores.columns if name_key(c.name) in theirs]
    shared = [pair for pair in alike if all(map(_may_be_key, pair))][: len(labels.columns) - 1]
    if roles.row_order:
        return Join([], shared)
    own = [scores.find(name) for name in roles.ids] or likely_ids(scores)
    pairs = [pair for column in own for pair in alike if pair[0] is column]
    if len(roles.ids) > 1:
        if len(pairs) < len(own):
            raise join_question(scores, labels, shared)
        return Join(pairs, shared)
    if len(pairs) > 1:
        pairs = [pair for pair in pairs if _tell_apart([pair])]
    elif not pairs and len(labels.columns) > 1:
        pairs = [(one, other) for one in own[:20] for other in likely_ids(labels)[:20]]
        pairs = [(a, b) for a, b in pairs if {*a.values} & {*b.values}] or pairs
        if len({frozenset(column.cells) for column, _ in pairs}) == 1:
            pairs = [pair for pair in pairs if pair[0] is pairs[0][0]]  # the same ids twice
    named = [pair for pair in shared if not pair[0].is_row_number or pair[0].name == roles.id]
    if len(pairs) == 1 and (roles.id or _tell_apart(pairs) or not _tell_apart(named)):
        return Join(pairs, shared)
    if not roles.id and len(pairs) < 2:
        for keys in (*([pair] for pair in named), named):
            if _tell_apart(keys):
                return Join(keys, shared)
        if not (own or likely_ids(labels)):
            return Join([], shared)
    raise join_question(scores, labels, shared)


def _may_be_key(column: Column) -> bool:
    """A measurement or a class names nothing."""
    if is_truth_name(column.name) or column.kind == "empty":
        return False
    return column.kind != "number" or all(map(_WHOLE.fullmatch, column.values))


def _tell_apart(keys: Sequence[ColumnPair]) -> bool:
    """Whether no two of the first rows of the labels have the same key."""
    cells = shown_keys([theirs for _, theirs in keys])
    return len(set(cells)) == len(cells) > 0


def join_question(
    scores: Table, labels: Table, shared: Sequence[ColumnPair], cause: str = ""
) -> Question:
    if not (cause or shared) and bool(likely_ids(scores)) != bool(likely_ids(labels)):
        lacking = labels if likely_ids(scores) else scores
        cause = f"one file has ids, but {lacking.name} seems to have none to match them with"
    cause = cause or (
        f"it is not clear which column joins it to {labels.name}: its columns are "
        f"{listed(scores.named)}, and those of the labels are {listed(labels.named)}"
    )
    both = [own.name for own, _ in shared]
    others = [c.name for c in scores.columns if _may_be_key(c)] if likely_ids(labels) else []
    ways = [Alternative(f"By {name}", {"id": [name]}) for name in listable([*both, *others])]
    if len(both) > 1:
        ways.insert(0, Alternative(f"By {' and '.join(both)} together", {"id": both}))
    decision = Decision(
        "join", "How do the rows of the two files match?", cause, (*ways, ROW_ORDER)
    )
    remedy = (
        f"Name the columns that both files have with {FLAG['id']} COLUMN, once for each. "
        f"If the rows are in the same order, add {ROW_ORDER.flags}."
    )
    return decision.question(scores.name, remedy, values=scores.named)


def no_match_question(file: str, own: Column, other_file: str, theirs: Iterable[str]) -> Question:
    cause = (
        f"no id is in {other_file} too: here they are like {listed(own.filled[:2])}, "
        f"and there like {listed(theirs)}"
    )
    return Question(file, cause, f"Check {FLAG['id']}.", topic="column", column=own.name)
