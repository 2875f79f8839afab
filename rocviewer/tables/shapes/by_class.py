"""Data with one column or one file a class, presented as a table with a truth column."""

from contextlib import closing
from itertools import pairwise

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.options import FLAG
from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import Batch, Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.text.footers import Summary, bare_summary, labelled_summary
from rocviewer.tables.values.conventions import name_key
from rocviewer.wording import listed, quoted

CLASS = "true class"
_SIDES = ("positive", "negative")
_FIRST_LINES = ("A header", "1"), ("A case", "0")


def with_sides(roles: Roles) -> Roles:
    """Roles for the tables of this module, whose truth is of their own making."""
    return replace(roles, truth=CLASS, positive=(), negative=(), truth_limit=None, class_scores=())


def _with_class(frame: pl.DataFrame, side: str) -> pl.DataFrame:
    return frame.with_columns(pl.Series(CLASS, [side]).new_from_index(0, frame.height))


class ClassColumns(Reshaped):
    """Two columns of scores side by side, as Prism has them."""

    def __init__(self, table: Table, roles: Roles) -> None:
        super().__init__(table)
        if roles.positive_column is None or roles.negative_column is None:
            cause = f"each class needs a column; the columns are {listed(table.named)}"
            remedy = f"Give both {FLAG['positive_column']} and {FLAG['negative_column']}."
            raise Question(table.name, cause, remedy, topic="truth", values=table.named)
        sides = table.find(roles.positive_column), table.find(roles.negative_column)
        self.sides = sides[0].name, sides[1].name
        if sides[0] is sides[1] or replace(roles, truth=None, scores=(), class_scores=()).columns():
            cause = "one column a class takes two different columns, and no other roles"
            raise Question(table.name, cause, topic="column", column=sides[0].name)
        self.score = " vs ".join(self.sides)
        self.columns = [
            Column(CLASS, _SIDES),
            Column(self.score, [*sides[0].cells, *sides[1].cells]),
        ]
        self.value_labels = {CLASS: dict(zip(_SIDES, self.sides, strict=True))}
        for side, beside in pairwise(table.columns):
            # Prism names only the first of a group's replicate columns.
            if side in sides and beside not in sides and beside.unnamed and beside.kind == "number":
                self.note(
                    f"The numbers beside {quoted(side.name)}, in {beside.name}, were not used. "
                    "A class takes one column."
                )

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        parts: list[Batch] = []
        names = list(self.inner.named)
        left = names[: min(map(names.index, self.sides))][-2:]  # where a label would stand
        if self.layout.header_line is None:
            left = []  # typed columns have no such rows
        columns = dict.fromkeys([*self.sides, *left], pl.String())
        with closing(self.inner.batches(columns, padded=True)) as read:
            for batch in read:
                parts.append(batch)
                yield Batch(empty_frame(wanted), batch.lines[:0], batch.done * 0.7)
        cells = pl.concat(part.frame for part in parts)
        lines = np.concatenate([part.lines for part in parts])
        filled = [_filled(cells[name]) for name in self.sides]
        for used, rows in zip(filled, self._summary_rows(cells, left, lines), strict=True):
            used[rows] = False
        # Blanks after a column's last score are padding; so are all, where no row has two scores.
        staggered = not (filled[0] & filled[1]).any()
        for at, (side, name) in enumerate(zip(_SIDES, self.sides, strict=True)):
            if not filled[at].any():
                raise InputError(self.name, f"column {quoted(name)} holds no scores")
            keep = filled[at] if staggered else np.logical_or.accumulate(filled[at][::-1])[::-1]
            start = 0
            for part in parts:
                rows = keep[start : (start := start + len(part.lines))]
                frame = part.frame[name].filter(pl.Series(rows)).to_frame(self.score)
                done = 0.7 + 0.15 * (at + part.done)
                yield Batch(_with_class(frame, side), part.lines[rows], min(done, 1))

    def _summary_rows(
        self, cells: pl.DataFrame, left: list[str], lines: np.ndarray
    ) -> tuple[np.ndarray, ...]:
        """For each side, the rows that hold its mean and the like."""
        labelled = labelled_summary([cells[name] for name in left])
        summary: Summary | None = Summary((labelled, labelled))
        if not len(labelled):
            summary = bare_summary(cells[list(self.sides)], lines, self.layout.decimal)
        if summary is None:
            return labelled, labelled
        rows = sorted({int(row) for side in summary.rows for row in side})
        numbers = ", ".join(str(lines[row]) for row in rows)
        numbers = numbers if len(rows) < 4 else f"{lines[rows[0]]} to {lines[rows[-1]]}"
        place = f"{self.line_word.capitalize()}{'s' * (len(rows) > 1)} {numbers}"
        notice = f"{place}: the means or other summaries of the columns were left out."
        if not summary.certain:
            notice = f"{place}: the last scores equal the means of those above, but were kept."
        self.note(notice)
        return summary.rows if summary.certain else (labelled, labelled)


def _filled(cells: pl.Series) -> np.ndarray:
    if cells.dtype.is_float():  # pandas and numpy have no blank but NaN
        cells = cells.fill_nan(None)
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
        if wanted.keys() <= {CLASS}:  # Only a column of the files tells how many rows they have.
            wanted = dict.fromkeys([*self._names][:1], pl.String())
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
            yes, no = (Alternative(text, {"header_line": line}) for text, line in _FIRST_LINES)
            title = "What is the first line of each file?"
            remedy = f"Give {yes.flags} if both files have a header, or else {no.flags}."
            decision = Decision("header", title, cause, (yes, no), both_files=True)
            return decision.question(table.name, remedy)
    return None


def passed_on(wanted: Wanted, outer: Table, inner: Table) -> Wanted:
    """Numbers are best left as text where the inner table has another decimal mark."""
    if (outer.layout.decimal == ",") == (inner.layout.decimal == ","):
        return wanted
    return {name: pl.String() if kind == pl.Float64 else kind for name, kind in wanted.items()}
