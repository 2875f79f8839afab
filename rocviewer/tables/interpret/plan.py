"""Which column plays which role: what the user said, and what names and first rows add."""

from collections import Counter
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.tables import limits
from rocviewer.tables.decisions import Question
from rocviewer.tables.dialects.docking import names_molecules
from rocviewer.tables.interpret import unused
from rocviewer.tables.interpret.follow_up import follow_up_question
from rocviewer.tables.interpret.multiclass import match_classes
from rocviewer.tables.interpret.resampling import Resampling, find_resampling, holds_repeats
from rocviewer.tables.interpret.row_numbers import in_doubt, numbers_rows
from rocviewer.tables.interpret.truth_column import (
    CLASS_COLUMNS_REMEDY,
    may_be_class_columns,
    truth_question,
)
from rocviewer.tables.options import FLAG
from rocviewer.tables.recipe import Roles
from rocviewer.tables.roles import ROLES, SINGLE_ROLES
from rocviewer.tables.table import NESTED, Column, Table
from rocviewer.tables.values import conventions
from rocviewer.tables.values.spelling import is_number, label_key
from rocviewer.wording import listed, quoted

MANY_SCORES, FEW_CLUSTERS = 8, 7
_COLUMNS_TRIED, _MOST_WATCHED = 200, 24


class Plan(Struct, frozen=True):
    roles: Roles
    """Columns by their names in the table. `scores` is filled in, unless `class_scores` is."""
    scores_named: bool
    ids: tuple[str, ...] = ()
    """Columns whose names say that they identify something."""
    unique_text: str | None = None
    """Where there is no such column: text that is an id unless it turns out to repeat."""
    question: Question | None = None
    notices: tuple[str, ...] = ()
    resampling: Resampling = field(default_factory=Resampling)
    unused: dict[str, str] = {}
    """By column, why it has no role."""
    watched: tuple[str, ...] = ()
    """Columns of few values, which the checks look at: they may name models or predict classes."""
    named_scores: tuple[str, ...] = ()
    """Those that the user named one by one, which no check sets aside."""
    truth_named: bool = True
    twins: tuple[str, ...] = ()
    """Other columns named as the truth, which agree with it in the first rows."""
    late: tuple[str, ...] = ()
    """Scores whose numbers start only after the first rows."""


def resolved(table: Table, roles: Roles) -> Roles:
    """The same roles with every column under its own name."""

    def name(reference: str) -> str:
        return table.find(reference).name

    def parts(reference: str) -> list[str]:
        if reference in table.named:
            return [reference]
        return [c.name for c in table.columns if c.part_of == reference] or [name(reference)]

    changes: dict[str, Any] = {}
    for role in sorted(ROLES.values(), key=lambda role: bool(role.several)):
        given = getattr(roles, role.field)
        if role.several:
            changes[role.field] = tuple(dict.fromkeys(n for each in given for n in parts(each)))
        elif role.name in SINGLE_ROLES and given is not None:
            changes[role.field] = name(given)
    return replace(
        roles,
        **changes,
        where=tuple((name(column), value) for column, value in roles.where),
        conditions=tuple(replace(one, column=name(one.column)) for one in roles.conditions),
        class_scores=tuple((value, name(column)) for value, column in roles.class_scores),
        score_truths=tuple((name(score), name(truth)) for score, truth in roles.score_truths),
    )


def plan(table: Table, roles: Roles, *, ask_when_many: bool) -> Plan:
    """`roles` are resolved, and hold the truth if it could be worked out."""
    taken, resampling = roles.columns(), find_resampling(table, roles)
    # A list of patients to keep leaves their column the id.
    kept_values = Counter(name for name, _ in roles.where)
    lists = {n for n, size in kept_values.items() if size > FEW_CLUSTERS and table.named[n].is_id}
    taken -= lists - (with_role := replace(roles, where=()).columns())
    truth = table.named[roles.truth] if roles.truth else None
    free = [c for c in table.columns if c.name not in taken and not holds_repeats(c)]
    numbering = [column for column in free if numbers_rows(column, truth)]
    taken.update(column.name for column in numbering)
    free = [column for column in free if column.name not in taken]
    ids = [c for c in free if (c.is_id and not _names_models(c)) or names_molecules(c)]
    taken.update(column.name for column in ids)
    others = [column for column in free if column.name not in taken]
    texts = [] if ids or roles.id else others
    unique = next((c.name for c in texts if _may_name_cases(table, c, roles)), None)
    named = bool(roles.scores or roles.class_scores)
    question, given = None, roles
    notices: list[str] = []
    fates = dict.fromkeys((column.name for column in numbering), "row numbers")
    if not named:
        scores = [column for column in others if _may_be_score(table, column, roles)]
        aside = unused.passed_over(table, scores)
        roles = replace(
            roles,
            scores=tuple(c.name for c in scores if not c.suggested_role and c.name not in aside),
        )
        notices += unused.text_notices([c for c in others if not is_ordinal(c, roles)])
        repeat = table.named.get(resampling.repeat or "")
        if repeat and repeat.values == ["0", "1"] and not (roles.fold or resampling.fold):
            aside[repeat.name] = unused.BOOKKEEPING  # it may be a flag
        fates |= aside
        told = {name: why for name, why in aside.items() if table.named[name].filled}
        told |= {column.name: fates[column.name] for column in numbering if in_doubt(column)}
        notices += unused.notices_of(told)
        doubtful = [column for column in others if column.suggested_role]
        if doubtful:
            question = _role_question(table, doubtful[0])
        elif not scores:
            question = no_score_question(table, roles)
        elif ask_when_many and len(roles.scores) > MANY_SCORES and not _many_classes(table, roles):
            question = many_scores_question(table, roles.scores)
    if not named and (followed := follow_up_question(table, roles)):
        question = followed
    elif roles.truth is None:
        question = truth_question(table, given)
    elif question is None:
        question = _measured_truth_question(table, roles)
    unique = None if unique in roles.scores else unique
    found = tuple(column.name for column in ids[:4])
    question = question or _conflict(table, roles)
    kept = kept_values.keys() - lists - with_role
    filtered = [column for column in table.columns if column.name in kept]
    watched = _watched([*others, *filtered], resampling)
    return Plan(roles, named, found, unique, question, tuple(notices), resampling, fates, watched)


def _names_models(column: Column) -> bool:
    """Such as model_id and reader_id."""
    name = column.name
    return column.recurs and (
        conventions.is_divider_name(name) or conventions.is_setting_name(name)
    )


def is_telling(column: Column) -> bool:
    """Whether its name or its first values already suggest a split, a model or a prediction."""
    if conventions.says_predicted(column.name) or conventions.is_truth_name(column.name):
        return True
    return _names_models(column) or conventions.are_splits(column.values)


def _watched(columns: list[Column], resampling: Resampling) -> tuple[str, ...]:
    found = [
        column
        for column in columns[:_COLUMNS_TRIED]
        if column.recurs
        and column.name not in (resampling.fold, resampling.repeat)
        and column.kind != "empty"
        and not column.aside
        and NESTED not in column.cells[:1]
        and not column.suggested_role
    ]
    found.sort(key=lambda column: (not is_telling(column), column.kind == "number"))
    return tuple(dict.fromkeys(column.name for column in found[:_MOST_WATCHED]))


def _may_name_cases(table: Table, column: Column, roles: Roles) -> bool:
    """Text that the first rows do not repeat within a subgroup, or within what a filter keeps."""
    dividers = [table.named[name].cells for name in (*roles.by, *dict(roles.where))]
    if column.kind == "text" and not roles.pool:
        models = filter(_names_models, table.columns[:_COLUMNS_TRIED])
        dividers += [other.cells for other in models if other is not column]
    if column.is_unique_text or not dividers:
        return column.is_unique_text
    if column.kind != "text" or len(column.values) <= 2:
        return False
    return len(set(zip(column.cells, *dividers, strict=False))) == len(column.filled)


def is_ordinal(column: Column, roles: Roles) -> bool:
    words = {label_key(word) for word in roles.order if not is_number(word)}
    return bool(words) and any(label_key(value) in words for value in column.values)


def _may_be_score(table: Table, column: Column, roles: Roles) -> bool:
    if column.labelled or column.aside:
        return False
    late = column.kind == "empty" and not table.complete  # its numbers may be yet to come
    return column.kind == "number" or late or is_ordinal(column, roles)


def _many_classes(table: Table, roles: Roles) -> bool:
    """Whether the many scores may be one a class."""
    values = table.named[roles.truth].values if roles.truth else []
    return len(values) != 2 and bool(match_classes(values[: limits.CURVES], roles.scores))


def _measured_truth_question(table: Table, roles: Roles) -> Question | None:
    """A truth of measurements is asked about at once, before its every value is listed."""
    truth = table.named[str(roles.truth)]
    answered = roles.truth_limit or roles.positive or roles.class_scores or roles.filter
    if answered or truth.kind != "number" or len(truth.values) <= 100:
        return None
    if all(value.isdigit() for value in truth.values) and _many_classes(table, roles):
        return None
    cause = (
        f"column {quoted(truth.name)} holds measurements, not classes: {listed(truth.values, 5)}"
    )
    remedy = (
        f'Cut it in two with {FLAG["truth_limit"]} ">=LIMIT", or name another '
        f"column with {FLAG['truth']}."
    )
    if may_be_class_columns(table):
        remedy += f" {CLASS_COLUMNS_REMEDY}"
    return Question(
        table.name, cause, remedy, topic="classes", column=truth.name, values=truth.values
    )


def _role_question(table: Table, column: Column) -> Question:
    role, name = str(column.suggested_role), column.name
    cause = f"column {quoted(name)} may hold the {role} of each row"
    cause += ", not a score" if column.kind == "number" else ""
    remedy = (
        f"If it does, add {FLAG[role]} {quoted(name)}; if not, name the scores "
        f"with {FLAG['score']}."
    )
    return Question(table.name, cause, remedy, topic="role", column=name)


def no_score_question(table: Table, roles: Roles) -> Question:
    others = [column for column in table.columns[:200] if column.name != roles.truth]
    for column in others:
        if why := unused.why_no_score(column, example=True):
            remedy = f"Save it with one bare number a row, or name a column with {FLAG['score']}."
            cause = f"there is no column of scores: {why}"
            return Question(table.name, cause, remedy, topic="scores", column=column.name)
    shown = [
        quoted(column.name) + (f" (such as {quoted(column.filled[0])})" if column.filled else "")
        for column in others[:12]
    ]
    cause = "there is no column of scores"
    if shown:
        cause += f" among {', '.join(shown)}"
    remedy = f"Name one with {FLAG['score']} COLUMN, and rank any words in it with {FLAG['order']}."
    return Question(table.name, cause, remedy, topic="scores")


def many_scores_question(table: Table, scores: tuple[str, ...]) -> Question:
    cause = f"{len(scores):,} columns could be scores: {listed(scores, 6)}"
    if len(scores) > limits.CURVES:
        cause += f". The limit is {limits.CURVES} curves"
    return Question(
        table.name,
        cause,
        f"Choose with {FLAG['score']}, or rank them all with {FLAG['screen']}.",
        topic="scores",
        values=scores,
    )


def _conflict(table: Table, roles: Roles) -> Question | None:
    scores = (*roles.scores, *(column for _, column in roles.class_scores))
    if len(scores) > limits.CURVES:
        return many_scores_question(table, scores)
    if roles.truth in scores:
        name, cause = roles.truth, "cannot be both the truth and a score"
    elif stray := [name for name in roles.lower if name not in scores]:
        name, cause = stray[0], f"is given a direction but is not among the scores {listed(scores)}"
    elif clash := [name for name in roles.confidence_in if name in (roles.truth, *scores)]:
        name, cause = clash[0], "cannot be both the predicted class and the truth or a score"
    elif twice := {roles.follow_up, roles.reader} & {*scores, roles.truth, *roles.by} - {None}:
        name, cause = str(twice.pop()), "has two roles"
    elif roles.follow_up and (roles.score_truths or roles.class_scores):
        name, cause = str(roles.follow_up), "is a follow-up time, which needs a single event"
    elif roles.reader and (roles.score_truths or roles.class_scores or roles.fold):
        name, cause = roles.reader, "names readers, which need two classes and no folds"
    elif roles.count is not None and roles.count == roles.weight:
        name, cause = roles.count, "cannot be both the count and the weight"
    else:
        return None
    return Question(table.name, f"column {quoted(str(name))} {cause}", topic="column", column=name)
