"""Data with one column or one file a class, presented as a table with a truth column."""

from contextlib import closing

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.tables.conventions import name_key
from rocviewer.tables.problems import InputError, Question, listed, quoted
from rocviewer.tables.recipe import Roles
from rocviewer.tables.summary_rows import summary_rows
from rocviewer.tables.table import Batch, Batches, Column, Table, Wanted

CLASS = "true class"
_SIDES = ("positive", "negative")


def with_sides(roles: Roles) -> Roles:
    """Roles for the tables of this module, whose truth is of their own making."""
    return replace(roles, truth=CLASS, positive=(), negative=(), truth_limit=None, class_scores=())


def _with_class(frame: pl.DataFrame, side: str) -> pl.DataFrame:
    return frame.with_columns(pl.Series(CLASS, [side]).new_from_index(0, frame.height))


class ClassColumns(Table):
    """Two columns of scores side by side, as Prism has them."""

    def __init__(self, table: Table, roles: Roles) -> None:
        super().__init__(table.name)
        if roles.positive_column is None or roles.negative_column is None:
            cause = f"each class needs a column; the columns are {listed(table.named)}"
            remedy = "Give both --positive-column and --negative-column."
            raise Question(table.name, cause, remedy, topic="truth", values=table.named)
        sides = table.find(roles.positive_column), table.find(roles.negative_column)
        self.sides = sides[0].name, sides[1].name
        named = (roles.id, roles.count, roles.weight, roles.cluster, roles.fold, roles.time)
        if sides[0] is sides[1] or any((*named, roles.by, roles.where)):
            cause = "one column a class takes two different columns, and no other roles"
            raise Question(table.name, cause, topic="column", column=sides[0].name)
        self._table = table
        self.score = " vs ".join(self.sides)
        self.columns = [
            Column(CLASS, _SIDES),
            Column(self.score, [*sides[0].cells, *sides[1].cells]),
        ]
        self.value_labels = {CLASS: dict(zip(_SIDES, self.sides, strict=True))}
        self.layout, self.complete, self.notices = table.layout, table.complete, table.notices
        self.line_word = table.line_word

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        parts: list[Batch] = []
        with closing(
            self._table.batches(dict.fromkeys(self.sides, pl.String()), padded=True)
        ) as read:
            for batch in read:
                parts.append(batch)
                yield Batch(empty_frame(wanted), batch.lines[:0], batch.done * 0.7)
        filled = [
            np.concatenate([_filled(part.frame[name]) for part in parts]) for name in self.sides
        ]
        for line, cells, row in summary_rows(parts):
            filled[0][row] = filled[1][row] = False
            notice = (
                f"{self.line_word.capitalize()} {line} ({quoted(cells)}) sums up the columns "
                "above it, and was left out."
            )
            self.notices += [] if notice in self.notices else [notice]
        # Blanks after a column's last score are padding; so are all, where no row has two scores.
        staggered = not (filled[0] & filled[1]).any()
        for at, (side, name) in enumerate(zip(_SIDES, self.sides, strict=True)):
            keep = filled[at] if staggered else np.logical_or.accumulate(filled[at][::-1])[::-1]
            start = 0
            for part in parts:
                rows = keep[start : (start := start + len(part.lines))]
                frame = part.frame[name].filter(pl.Series(rows)).to_frame(self.score)
                done = 0.7 + 0.15 * (at + part.done)
                yield Batch(_with_class(frame, side), part.lines[rows], min(done, 1))


def _filled(cells: pl.Series) -> np.ndarray:
    if cells.dtype != pl.String:
        return cells.is_not_null().to_numpy()
    return (cells.str.strip_chars() != "").fill_null(False).to_numpy()


def empty_frame(wanted: Wanted) -> pl.DataFrame:
    """No rows: a batch of these only reports progress."""
    return pl.DataFrame(schema=dict(wanted))


class ClassFiles(Table):
    """A file of positives, then one of negatives, whose lines are counted as -1, -2 and so on."""

    def __init__(self, positives: Table, negatives: Table) -> None:
        super().__init__(f"{positives.name} vs {negatives.name}")
        self._tables = positives, negatives
        others = {name_key(column.name): column for column in negatives.columns}
        pairs = [
            (c, others[name_key(c.name)]) for c in positives.columns if name_key(c.name) in others
        ]
        if len(positives.columns) == len(negatives.columns) == 1:
            pairs = [(positives.columns[0], negatives.columns[0])]
        headless = 0 in (positives.layout.header_line, negatives.layout.header_line)
        if not pairs or (headless and len(positives.columns) != len(negatives.columns)):
            cause = (
                f"the two files need the same columns, but one has {listed(positives.named)} "
                f"and the other {listed(negatives.named)}"
            )
            raise InputError(self.name, cause)
        pairs = [pair for pair in pairs if pair[0].name != CLASS]
        self._names = {first.name: (first.name, second.name) for first, second in pairs}
        self.columns = [replace(a, cells=[*a.cells, *b.cells]) for a, b in pairs]
        self.columns.append(Column(CLASS, _SIDES))
        self.layout, self.sheets = positives.layout, positives.sheets
        self.question = positives.question or negatives.question or _header_question(self._tables)
        self.complete = positives.complete and negatives.complete

    def first_rows(self) -> list[tuple[str, ...]]:
        rows = list(zip(*(column.cells for column in self.columns[:-1]), strict=True))
        positives = len(self._tables[0].columns[0].cells)
        return [(*row, _SIDES[at >= positives]) for at, row in enumerate(rows)]

    def place(self, column: str, line: int) -> tuple[str, str]:
        return self._tables[line < 0].place(column, abs(line))

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        for at, table in enumerate(self._tables):
            names = {self._names[name][at]: name for name in wanted if name != CLASS}
            own = {theirs: wanted[name] for theirs, name in names.items()}
            with closing(table.batches(passed_on(own, self, table))) as batches:
                for batch in batches:
                    frame = _with_class(batch.frame.rename(names), _SIDES[at])
                    yield Batch(frame, -batch.lines if at else batch.lines, (at + batch.done) / 2)
            self.notices += [f"{table.name}: {notice}" for notice in table.notices]


def _header_question(tables: tuple[Table, Table]) -> Question | None:
    """Two files were written alike, so a header of numbers in only one of them may be scores."""
    for table, other in (tables, tables[::-1]):
        if table.numbered_header and other.layout.header_line == 0:
            cause = (
                f"{table.line_word} {table.layout.header_line} could be a header that numbers the "
                f"columns, or a case, since {other.name} seems to have no header"
            )
            remedy = "Give --header-line 1 if both files have a header, or else --header-line 0."
            return Question(table.name, cause, remedy, topic="header")
    return None


def passed_on(wanted: Wanted, outer: Table, inner: Table) -> Wanted:
    """Numbers are best left as text where the inner table has another decimal mark."""
    if (outer.layout.decimal == ",") == (inner.layout.decimal == ","):
        return wanted
    return {name: pl.String() if kind == pl.Float64 else kind for name, kind in wanted.items()}
