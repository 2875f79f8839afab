"""Tables with a row for each score, which counts its cases of each class."""

import re
from contextlib import closing
from itertools import combinations, pairwise

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.numbers import Numbers
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Roles
from rocviewer.tables.shapes.by_class import CLASS, with_sides
from rocviewer.tables.table import Batch, Batches, Column, Reshaped, Table, Wanted
from rocviewer.tables.values.conventions import conventional_classes, is_id_name, is_truth_name
from rocviewer.tables.values.spelling import label_name
from rocviewer.wording import counted, listed, named, quoted

CASES = "cases in the row"
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:[,'’\s][0-9]{3})+")
_WIDEST = 30
_COUNT_WORD = re.compile(r"\b(?:n|num|number|of|counts?|freq|frequency|cnt)\b|^no\b(?=\.| of)|#")
_TOTAL = re.compile(r"|all|total(?: \w+)?|trials|size|at risk|tested|exposed|patients|subjects")
_EVENTS = re.compile(
    r"events?|cases|positives?|pos|deaths?|dead|died|success(?:es)?|diseased|responders|bads?|defaults"
)
_OTHER_PAIRS = re.compile(
    r"(?:dead|died|deaths)/(?:alive|survived|survivors)|success(?:es)?/failures?|bads?/goods?|"
    r"(?:with )?(.+)/(?:no|non|not|without) ?\1"
)
_RATING = re.compile(
    r"rating|score|grade|categor|stage|level|points|decile|bin|band|risk|rads|confidence|dose|prob",
    re.IGNORECASE,
)
_DERIVED = re.compile(r"%|percent|pct|rate$|proportion|share|cum|odds", re.IGNORECASE)


def whole_numbers(column: Column) -> list[int] | None:
    """The first rows as counts, if they could be. An empty cell counts none."""
    if column.kind != "number" or column.labelled or "," in column.marks:
        return None
    counts = []
    for cell in column.cells:
        digits = re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else label_name(cell)
        if not (len(digits) < 16 and (digits.isdecimal() or not digits)):
            return None
        counts.append(int(digits or 0))
    return counts


def _subject(name: str) -> str:
    """What a column counts: "cases" for n_cases."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_()]", " ", name).lower()
    return " ".join(_COUNT_WORD.sub(" ", words).replace(".", " ").split())


def _is_pair(positive: str, negative: str) -> bool:
    found = conventional_classes([positive, negative]) == ([positive], [negative])
    return found or _OTHER_PAIRS.fullmatch(f"{positive}/{negative}") is not None


def with_counts(table: Table, roles: Roles) -> Roles:
    """With the columns that count each class, where names and values agree. It asks otherwise."""
    said = (
        roles.truth or roles.class_scores or roles.count or roles.no_count or roles.counts_classes
    )
    if said or not 2 < len(table.columns) <= _WIDEST:
        return roles
    truths = [c for c in table.columns if is_truth_name(c.name) and len(c.values) <= 2]
    if any(len(c.cells) > 2 or max(whole_numbers(c) or [0]) <= 2 for c in truths):
        return roles
    counts = {c.name: found for c in table.columns if (found := whole_numbers(c))}
    counts = {name: found for name, found in counts.items() if max(found) > 1}
    subjects = {name: _subject(name) for name in counts if name not in roles.columns()}
    orders = [order for pair in combinations(subjects, 2) for order in (pair, pair[::-1])]
    sides = [(a, b) for a, b in orders if _is_pair(subjects[a], subjects[b])]
    within = [(a, b) for a, b in orders if _TOTAL.fullmatch(subjects[b]) and counts[a] != counts[b]]
    within = [(a, b) for a, b in within if all(map(int.__le__, counts[a], counts[b]))]
    events = [(a, b) for a, b in within if _EVENTS.fullmatch(subjects[a])]
    pair = next(iter(sides or events), ("", ""))
    others = [c for c in table.columns if c.name not in pair and not is_id_name(c.name)]
    rated = roles.scores or any(_RATING.search(column.name) for column in others)
    if len(sides) == 1:
        positive, negative = pair
        sums = list(map(int.__add__, counts[positive], counts[negative]))
        says_so = _COUNT_WORD.search(positive.lower().replace("_", " ")) or sums in counts.values()
        if (rated or says_so or table.layout.transpose) and not _cumulative(*map(counts.get, pair)):
            return replace(roles, positive_count=positive, negative_count=negative)
        if any(not column.is_row_number for column in others):
            raise _question(table, sides, [])
    elif len(events) == 1 and not any(len(c.values) == 2 and c.name not in pair for c in others):
        return replace(roles, positive_count=pair[0], total_count=pair[1])
    elif not any(len(column.values) == 2 for column in table.columns) or events:
        ratings = [c for c in table.columns if _RATING.search(c.name) and _all_differ(c)]
        unnamed = [(a, b) for a, b in orders if not any(c.name in (a, b) for c in ratings)]
        if within or (ratings and len(unnamed) == 2 and len(table.columns) == 3):
            raise _question(table, [] if within else unnamed, (events or within)[:4])
    return roles


def _all_differ(column: Column) -> bool:
    return len(column.values) == len(column.cells)


def _cumulative(*columns: list[int] | None) -> bool:
    """Counts of the cases past each threshold both rise, or both fall."""
    steps = [after - before for cells in columns for before, after in pairwise(cells or ())]
    return len(steps) > 4 and (min(steps) >= 0 or max(steps) <= 0)


def _question(
    table: Table, sides: list[tuple[str, str]], within: list[tuple[str, str]]
) -> Question:
    ways = [
        Alternative(
            f"{named(a)} counts the positives, and {named(b)} {what}",
            {"positive_count": a, option: b},
        )
        for pairs, option, what in (
            (sides, "negative_count", "the negatives"),
            (within, "total_count", "all cases"),
        )
        for a, b in pairs
    ]
    first = [*sides, *within][0]
    cause = f"columns {listed(first)} hold whole numbers, which may count the cases of each row"
    no = Alternative("They do not count cases", {"no_count": True})
    decision = Decision(
        "class counts", "Does each row stand for several cases?", cause, (*ways, no)
    )
    remedy = f"If they do, add {ways[0].flags}. If not, name the truth with {FLAG['truth']} COLUMN"
    remedy += f", or give {FLAG['positive_column']} and {FLAG['negative_column']}."
    return decision.question(table.name, remedy)


class ClassCounts(Reshaped):
    """Each row of the file becomes two: its positive cases and its negative ones."""

    def __init__(self, table: Table, roles: Roles) -> None:
        super().__init__(table)
        second = roles.negative_count or roles.total_count
        if not (roles.positive_count and second) or (roles.negative_count and roles.total_count):
            cause = "counts need a column of positives, and one of negatives or of all cases"
            remedy = (
                f"Give {FLAG['positive_count']} with either {FLAG['negative_count']} or "
                f"{FLAG['total_count']}."
            )
            raise Question(table.name, cause, remedy, topic="truth")
        self._of_total = roles.total_count is not None
        self._counts = positive, other = table.find(roles.positive_count), table.find(second)
        if positive is other or roles.truth or roles.count or roles.positive_column:
            cause = "counts of each class take two different columns, and no truth or other count"
            raise Question(table.name, cause, topic="column", column=positive.name)
        sizes = [whole_numbers(column) or [] for column in self._counts]
        derived = [list(map(step, *sizes)) for step in (int.__add__, int.__rsub__)]
        rest = [c for c in table.columns if c not in self._counts and c.name not in (CLASS, CASES)]
        aside = [c for c in rest if _DERIVED.search(c.name) or whole_numbers(c) in derived]
        self.columns = [replace(c, aside=True) if c in aside else c for c in rest]
        self.columns += [Column(CLASS, ("positive", "negative")), Column(CASES, ("1",), aside=True)]
        words = {"positive": positive.name}
        words["negative"] = f"not {positive.name}" if self._of_total else other.name
        self.value_labels = table.value_labels | {CLASS: words}
        taken = {table.find(name).name for name in roles.columns()}
        free = [column for column in rest if column not in aside and column.name not in taken]
        rated = [column for column in free if _RATING.search(column.name)]
        only = free if len(free) == 1 else [c for c in rated if c.kind != "number"][:1]
        if len(free) > 1 and any(c.kind == "number" and not c.is_row_number for c in free):
            only = []
        self._given = roles
        self.roles = replace(
            with_sides(roles),
            scores=roles.scores or tuple(column.name for column in only),
            count=CASES,
            independent=True,
            no_id=True,
            positive_count=None,
            negative_count=None,
            total_count=None,
        )
        rest_word = "all cases" if self._of_total else "negatives"
        self.note(
            f"Each row counts positives in {quoted(positive.name)} and {rest_word} in "
            f"{quoted(other.name)}."
        )

    def own_terms(self, roles: Roles) -> Roles:
        positive, other = (column.name for column in self._counts)
        return replace(
            roles,
            count=None,
            independent=self._given.independent,
            no_id=self._given.no_id,
            positive_count=positive,
            negative_count=None if self._of_total else other,
            total_count=other if self._of_total else None,
        )

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        own = {name: kind for name, kind in wanted.items() if name not in (CLASS, CASES)}
        own |= {column.name: pl.String() for column in self._counts}
        empty = 0
        with closing(self.inner.batches(own)) as batches:
            for batch in batches:
                counts = np.column_stack([self._read(batch, column) for column in self._counts])
                empty += int(np.isnan(counts).sum())
                counts = np.nan_to_num(counts)
                if self._of_total:
                    counts[:, 1] -= counts[:, 0]
                if (short := counts[:, 1] < 0).any():
                    file, line = self.inner.place("", int(batch.lines[np.argmax(short)]))
                    positive, total = (quoted(column.name) for column in self._counts)
                    raise InputError(file, f"{line}: {positive} is more than {total}")
                rows = np.arange(counts.size)
                sides = pl.Series(CLASS, ["positive", "negative"]).gather(rows % 2)
                frame = batch.frame[rows // 2].with_columns(sides, pl.Series(CASES, counts.ravel()))
                yield Batch(frame, batch.lines[rows // 2], batch.done)
        if empty:
            self.note(f"An empty count was taken as 0, in {counted(empty, 'cell')}.")

    def _read(self, batch: Batch, column: Column) -> np.ndarray:
        rows = RowsRead(self.inner)
        rows.lines.extend(batch.lines, 0)
        # A count has no decimals, so 1,234 is more than a thousand.
        pointed = any(re.search(r"\.[0-9]{3}$", cell) for cell in column.cells)
        numbers = Numbers(column, rows, self.layout.decimal or (None if pointed else "."))
        numbers.add(batch.frame.get_column(column.name), 0)
        values = numbers.finish()
        if (wrong := (values < 0) | (values > np.floor(values)) | np.isinf(values)).any():
            cause = f"{values[wrong][0]:.15g} in column {quoted(column.name)} is not a count"
            raise rows.error(column.name, int(np.argmax(wrong)), cause)
        return values
