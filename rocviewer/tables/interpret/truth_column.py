"""Which column is the truth, where the user has not said."""

from collections import Counter
from contextlib import closing

import polars as pl

from rocviewer.progress import Progress
from rocviewer.tables.decisions import Question
from rocviewer.tables.options import FLAG
from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import Column, Table
from rocviewer.tables.values.conventions import (
    are_splits,
    conventional_classes,
    is_split_name,
    is_trait_name,
    is_truth_name,
    says_predicted,
    says_true,
)
from rocviewer.tables.values.spelling import is_missing, is_number, label_key
from rocviewer.wording import listed

CLASS_COLUMNS_REMEDY = (
    f"With one column a class, use {FLAG['positive_column']} and {FLAG['negative_column']}."
)
_MOST_VALUES = 6
"""A truth may have a few values besides its two classes, such as "unclear"."""


def found_truth(table: Table, roles: Roles, progress: Progress | None) -> str | None:
    """With `progress`, all rows are looked through where the first leave several candidates."""
    found = truth_candidates(table, roles)
    if any(map(_is_named, found)):
        return found[0].name if all(agree(found[0], other) for other in found[1:]) else None
    if progress and len(found) > 1 and not table.complete:
        sizes = _sizes(table, found, progress)
        found = [column for column in found if 2 <= sizes[column.name] <= _MOST_VALUES]
        found = found if 2 in sizes.values() else []
    alone = len(found) == 1 and (table.truth_hint or not is_trait_name(found[0].name))
    return found[0].name if alone else None


def _is_named(column: Column) -> bool:
    return is_truth_name(column.name) or (says_true(column.name) and len(column.values) <= 2)


def agree(one: Column, other: Column) -> bool:
    """Whether the first rows give each case the same class in both. All rows are checked later."""
    pairs = set(zip(one.cells, other.cells, strict=False))
    return not (one.labelled or other.labelled) and all(same_class(*pair) for pair in pairs)


def same_class(one: str, other: str) -> bool:
    """Yes and 1 are the same class."""
    if label_key(one) == label_key(other) or is_missing(one) or is_missing(other):
        return is_missing(one) == is_missing(other)
    ours, theirs = conventional_classes([one]), conventional_classes([other])
    return bool(ours and theirs and bool(ours[0]) == bool(theirs[0]))


def truth_candidates(table: Table, roles: Roles) -> list[Column]:
    """The columns that could be the truth unasked. It must turn out to be just one."""
    if table.truth_hint:
        return [table.named[table.truth_hint]]
    taken = {*roles.columns(), *roles.narrowed}
    free = [column for column in table.columns if column.name not in taken]
    free = [column for column in free if column.unnamed or not column.is_row_number]
    if any(column.aside for column in free):
        shown = [column for column in free if not column.aside]
        hidden_truth = any(is_truth_name(c.name) for c in free) > any(
            is_truth_name(c.name) for c in shown
        )
        free = free if hidden_truth or all(len(c.values) != 2 for c in shown) else shown
    labels = [column for column in free if column.labelled]
    free = labels or free
    named = [column for column in free if is_truth_name(column.name)]
    named = named or list(filter(_is_named, free))
    if roles.follow_up:
        named = [column for column in free if column.is_event] or named
    if _class_columns(table) and not any(len(column.values) <= 2 for column in named):
        return []
    kept = Counter(name for name, _ in roles.where if is_truth_name(name))
    several = [*(name for name in kept if kept[name] > 1), *filter(is_truth_name, roles.narrowed)]
    if named := named or [table.named[name] for name in dict.fromkeys(several)]:
        return named
    if len(labels or table.columns) > 3 and table.layout.header_line != 0:
        return [table.named[name] for name in kept]
    free = labels or [column for column in free if not is_of_model(column.name, column.values)]
    fewest = 2 if table.complete else 1  # a file that is sorted by class starts with one
    found = [column for column in free if fewest <= len(column.values) <= 2]
    if not found:
        return [table.named[name] for name in kept]
    return [column for column in free if column in found or _is_rival(table, column)]


def is_of_model(name: str, values: list[str]) -> bool:
    """Whether it holds predicted classes or splits, which are never taken for the truth."""
    return says_predicted(name) or is_split_name(name) or are_splits(values)


def _is_rival(table: Table, column: Column) -> bool:
    """Whether it could be a truth with a third value, and is not needed as the score."""
    size = len(column.values)
    if not 2 < size <= _MOST_VALUES or size == len(column.filled) or len(table.columns) < 3:
        return False
    if column.has_fractions or column.suggested_role or column.is_id or column.kind == "date":
        return False
    if is_trait_name(column.name):
        return False
    others = (other for other in table.columns if other is not column and other.kind == "number")
    spare = any(len(other.values) > 2 or not table.complete for other in others)
    return spare and (column.kind == "text" or size == 3 or _mostly_two(column))


def _mostly_two(column: Column) -> bool:
    commonest = Counter(map(label_key, column.filled)).most_common(2)
    return sum(rows for _, rows in commonest) >= 0.9 * len(column.filled)


def _sizes(table: Table, columns: list[Column], progress: Progress) -> dict[str, int]:
    """How many values each has in the whole file, counted until there are too many."""
    seen: dict[str, set[str]] = {column.name: set() for column in columns}
    with closing(table.batches(dict.fromkeys(seen, pl.String()))) as batches:
        for batch in batches:
            progress(batch.done)
            for name, keys in seen.items():
                if len(keys) <= _MOST_VALUES:
                    cells = batch.frame[name].drop_nulls().unique().head(100).cast(pl.String)
                    keys.update(label_key(cell) for cell in cells if not is_missing(cell))
    return {name: len(keys) for name, keys in seen.items()}


def may_be_class_columns(table: Table) -> bool:
    return [column.kind for column in table.columns[:3]] == ["number", "number"]


def _class_columns(table: Table) -> Roles | None:
    """Roles for two columns of numbers with names such as Patients and Controls."""
    classes = conventional_classes(list(table.named)) if may_be_class_columns(table) else None
    if classes is None or any(is_number(name) for name in table.named):
        return None
    return Roles(positive_column=classes[0][0], negative_column=classes[1][0])


def truth_question(table: Table, roles: Roles) -> Question:
    rivals = [column.name for column in truth_candidates(table, roles)]
    few = [column.name for column in table.columns[:200] if len(column.values) == 2]
    cause = "it is not clear which column holds the truth"
    if len(rivals) > 1:
        cause += f": it could be any of {listed(rivals)}"
    cause += f". The columns are {listed(table.named)}"
    remedy = f"Name it with {FLAG['truth']} COLUMN."
    proposal = _class_columns(table)
    if may_be_class_columns(table):
        remedy += f" {CLASS_COLUMNS_REMEDY}"
    elif len(table.columns) == 1:
        remedy = f"With one file a class, use {FLAG['positive_file']} and {FLAG['negative_file']}."
    elif all(says_predicted(name) or is_trait_name(name) for name in few):
        remedy += f" If it is in another file, add {FLAG['labels']} FILE."
    first, *others = table.columns[:20]
    if first.is_unique_text and len(others) > 5 and all(c.kind == "number" for c in others[4:]):
        remedy += f" If each column is a case, add {FLAG['transpose']}."
    values = rivals or few
    return Question(table.name, cause, remedy, topic="truth", values=values, proposal=proposal)
