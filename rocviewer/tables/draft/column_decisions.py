"""Decisions about the classes and the scores."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from rocviewer.tables import limits
from rocviewer.tables.decisions import Decision
from rocviewer.tables.draft.assigning import (
    SCORES,
    assign,
    named_columns,
    roles_by_column,
    with_class_scores,
    without_classes,
    without_column,
)
from rocviewer.tables.draft.cards import DraftEdit, sentence, with_rows
from rocviewer.tables.draft.state import Draft, Way
from rocviewer.tables.interpret.multiclass import match_classes
from rocviewer.tables.roles import ROLES
from rocviewer.tables.values.conventions import conventional_classes
from rocviewer.wording import named


def absence_decisions(draft: Draft) -> Iterator[Decision]:
    """A recipe from the command line or a project may name a column that the file lacks."""
    name = draft.asked["column"].column if draft.is_asked("column") else None
    if draft.preview and name and name not in draft.columns and name in named_columns(draft):
        way = DraftEdit("Go on without it", make=partial(without_column, draft, name))
        yield Decision("absent", f"The file has no column {named(name)}", "", [way])


def class_decisions(draft: Draft) -> Iterator[Decision]:
    roles, values = draft.roles, draft.truth_values()
    if roles.truth not in draft.columns:
        return
    if len(values) == 2 and draft.way == "values":
        # Yes and no settle themselves, though only once there is a score to read with them.
        unaided = not (draft.chosen_way or draft.is_asked("classes"))
        if roles.positive or not (unaided and conventional_classes(list(values))):
            yield _positive(draft, values)
    elif (len(values) > 2 or draft.way != "values") and len(ways := _ways(draft, values)) > 1:
        yield Decision("way", f"How does {named(roles.truth)} divide the cases?", "", ways)
    if draft.way == "classes":
        yield _class_scores(draft)


def _positive(draft: Draft, values: dict[str, int | None]) -> Decision:
    truth = draft.roles.truth
    choices = [
        DraftEdit(
            with_rows(draft.worded(truth, value), rows),
            chosen=value in draft.roles.positive,
            # With no negative named, a third value further on is a question, not a loss.
            make=partial(draft.give, positive=(value,), negative=()),
        )
        for value, rows in values.items()
    ]
    note = "The positive class is the one that the scores are meant to detect."
    return Decision(
        "positive", f"Which value of {named(truth)} is positive?", "", choices, note=note
    )


def _ways(draft: Draft, values: dict[str, int | None]) -> list[DraftEdit]:
    truth = draft.columns[str(draft.roles.truth)]
    taken = {n for n, role in roles_by_column(draft).items() if role not in (*SCORES, "class")}
    numeric = [n for n, c in draft.columns.items() if c.kind == "number" and n not in taken]

    def take(way: Way) -> Draft:
        if way == "classes":
            return with_class_scores(draft, match_classes(list(values), numeric), lower=False)
        return replace(without_classes(draft), chosen_way=way)

    numbered = bool(values) and all(map(str.isdigit, values))  # such as a hundred classes
    few = bool(truth.few_values) or truth.kind != "number" or numbered
    ways: list[tuple[Way, str, bool]] = [
        ("values", "Some values are positive, some negative", few),
        ("limit", "Numbers past a limit are positive", truth.kind == "number"),
        ("classes", "Each value is a class with its own score", few and len(numeric) > 1),
    ]
    return [
        DraftEdit(label, chosen=way == draft.way, make=partial(take, way))
        for way, label, applies in ways
        if applies or way == draft.way
    ]


def _class_scores(draft: Draft) -> Decision:
    pairs, lower = draft.roles.class_scores, bool(draft.roles.lower)
    if len(pairs) < 2:
        note = "Beside each column that scores a class, choose that class under “Use as”."
        return Decision("class scores", "Which column scores each class?", "", [], note=note)
    choices = [
        DraftEdit(
            label, chosen=lower == low, make=partial(with_class_scores, draft, pairs, lower=low)
        )
        for label, low in (("Higher scores", False), ("Lower scores", True))
    ]
    return Decision("direction", "Which scores point to a class?", "", choices)


def column_decisions(draft: Draft) -> Iterator[Decision]:
    if draft.way in ("columns", "elsewhere") or not (
        draft.roles.truth or draft.recipe.makes_truth or draft.roles.counts_classes
    ):
        return
    held, open_doubts = roles_by_column(draft), draft.open_doubts
    for name in [name for name in draft.doubts if name in open_doubts or name in draft.settled][:6]:
        role = str(draft.columns[name].suggested_role)
        now = None if name in open_doubts else held.get(name, "unused").replace("lower", "score")
        holds = (ROLES[role].answer or ROLES[role].help).capitalize()
        answers = {role: holds, "score": "A score", "unused": "Nothing that is needed"}
        if draft.way == "classes" or draft.columns[name].kind == "text":
            del answers["score"]
        choices = [
            DraftEdit(label, chosen=key == now, make=partial(assign, draft, [name], key))
            for key, label in answers.items()
        ]
        title = f"What does {named(name)} hold?"
        yield Decision(f"role {name}", title, "", choices, optional=now is not None)
    none = draft.lacks_scores or (draft.is_asked("scores") and not draft.roles.scores)
    title = "Which columns are the scores?"
    if draft.roles.screen:
        note = "All that could be scores are ranked, unless some are ticked."
        yield Decision("scores", title, "", _screen_or_curves(draft), note=note)
    elif draft.way != "classes" and (draft.many or none):
        note = "Tick them in the list of columns. Words such as low and high can be ranked."
        if (question := draft.asked.get("scores")) and question.column and draft.is_asked("scores"):
            note = f"{sentence(question.cause)} Correct the file, or tick another column."
        elif draft.many:
            note = f"{draft.many:,} columns could be scores. Each one that is ticked gets a curve"
            note += f", up to {limits.CURVES}." if draft.many > limits.CURVES else "."
        ways = _screen_or_curves(draft) if draft.many else []
        yield Decision("scores", title, "", ways, note=note, optional=not none)


def _screen_or_curves(draft: Draft) -> list[DraftEdit]:
    def take(screen: bool) -> Draft:
        fresh = draft.give(screen=screen, scores=(), lower=())
        return replace(fresh, scores_chosen=False, previewed=None)

    screen = draft.roles.screen
    ticked = not (screen or draft.lacks_scores)
    return [
        DraftEdit("Those that are ticked", chosen=ticked, make=partial(take, False)),
        DraftEdit(
            "Rank them all, and then graph the best", chosen=screen, make=partial(take, True)
        ),
    ]
