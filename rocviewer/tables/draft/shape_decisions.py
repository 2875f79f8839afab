"""Decisions about where the truth is: in a column, in the order of columns, or in another file."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.tables.decisions import Decision, listable
from rocviewer.tables.draft.assigning import assign, without_classes
from rocviewer.tables.draft.cards import DraftEdit
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.recipe import Recipe, Roles
from rocviewer.tables.shapes.counts import whole_numbers
from rocviewer.tables.shapes.keys import likely_ids

_APART = ("columns", "counts", "elsewhere")
_TRUTH_NOTE = "The truth says what each case really is, such as ill or healthy."


class Files(Struct, frozen=True):
    own: Recipe
    """What the dialog was opened for."""
    companions: Sequence[str]
    """Other files that came with it and could not be opened alone."""
    choose: Callable[[str], str]
    """Asks the user for a file, under a title. Gives "" if none was chosen."""

    def alone(self, draft: Draft) -> Recipe:
        swapped = Path(draft.recipe.file).absolute() != Path(self.own.file).absolute()
        layout = draft.recipe.second_layout if swapped else draft.recipe.layout
        return Recipe(self.own.file, layout, pasted=self.own.pasted)


def shape_decisions(draft: Draft, files: Files) -> Iterator[Decision]:
    recipe, question = draft.recipe, draft.asked.get("truth")
    paired = bool(recipe.second_file)
    likely = [name for name in question.values if name in draft.columns] if question else []
    likely = [] if draft.any_column or (question and question.proposal) else likely
    apart = draft.way in _APART
    no_scores = draft.is_asked("scores") and not draft.roles.scores and not draft.scores_chosen
    if paired or apart or no_scores or draft.any_column or (question and not likely):
        yield _shape(draft, files, no_scores)
    if draft.way == "columns":
        yield from _sides(draft)
    elif draft.way == "counts":
        yield from _counts(draft)
    elif not apart and draft.columns and (likely or draft.any_column or (question and paired)):
        yield _truth(draft, likely)


def _truth(draft: Draft, likely: list[str]) -> Decision:
    names = likely or list(draft.columns)

    def label(name: str) -> str:
        values = draft.columns[name].few_values
        shown = ", ".join(draft.worded(name, value) for value in values)
        return f"{name}  ({shown})" if 0 < len(values) <= 4 else name

    def elsewhere() -> Draft:
        return replace(without_classes(draft).give(truth=None), chosen_way="elsewhere")

    ways = _for_role(draft, "truth", names, label)
    ways += [DraftEdit("None of these", make=elsewhere)] if likely else []
    note = _unlisted_note(names) or _TRUTH_NOTE
    return Decision("truth", "Which column holds the truth?", "", ways, note=note)


def _for_role(
    draft: Draft, role: str, names: Sequence[str], label: Callable[[str], str] = str
) -> list[DraftEdit]:
    """What is chosen is the role that the draft shows, which may have been worked out."""
    held = getattr(draft.roles, role)
    return [
        DraftEdit(label(name), chosen=name == held, make=partial(assign, draft, [name], role))
        for name in listable(names, held)
    ]


def _shape(draft: Draft, files: Files, no_scores: bool) -> Decision:
    recipe, alone = draft.recipe, files.alone(draft)
    second = recipe.second_file
    swapped = bool(second) and Path(recipe.file).absolute() != Path(alone.file).absolute()
    other = recipe.file if swapped else second
    if other is None and len(files.companions) == 1:
        other = files.companions[0]

    def in_a_column() -> Draft:
        fresh = Draft.of(alone) if second or draft.way in ("columns", "counts") else draft
        return replace(fresh, chosen_way=None, any_column=True)

    def in_columns() -> Draft:
        question = draft.asked.get("truth")
        proposal = question and question.proposal
        fresh = Draft.of(replace(alone, roles=proposal or Roles()))
        return replace(fresh, chosen_way="columns")

    def in_counts() -> Draft:
        return replace(Draft.of(alone), chosen_way="counts")

    def turned() -> Draft:
        return Draft.of(alone).give_layout(transpose=not transposed)

    def with_file(verb: str, holds: str, role: str, swap: bool = False) -> DraftEdit:
        def make() -> Draft | None:
            path = other or files.choose(f"Choose the file of {holds.replace('truth', 'labels')}")
            if not path:
                return None
            first, last = (Recipe(path), alone) if swap else (alone, Recipe(path))
            both = replace(first, second_layout=last.layout, **{role: last.file})
            return Draft.of(both)

        what = f"file {verb} the {holds}"
        label = f"The other {what}" if other else f"Another {what}…"
        return DraftEdit(label, chosen=bool(getattr(recipe, role)) and swap == swapped, make=make)

    way, on_disk = draft.way, alone.pasted is None
    in_column = not second and way not in _APART and bool(draft.roles.truth or draft.any_column)
    transposed = bool(draft.preview and draft.preview.layout.transpose)
    ways = [DraftEdit("A column holds the truth", chosen=in_column, make=in_a_column)]
    if way == "columns" or second or len(_numeric(draft)) > 1:
        label = "Each class has its own column"
        ways.append(DraftEdit(label, chosen=way == "columns", make=in_columns))
    if way == "counts" or _may_be_counts(draft):
        label = "Each row counts cases of both classes"
        ways.append(DraftEdit(label, chosen=way == "counts", make=in_counts))
    if not second and (transposed or _may_be_transposed(draft)):
        label = "Each row of the file is a case" if transposed else "Each column is a case"
        ways.append(DraftEdit(label, make=turned))
    ways.append(with_file("holds", "truth", "labels_file"))
    if recipe.positive_list or draft.preview is None or likely_ids(draft.preview.table):
        ways.append(with_file("lists", "positives", "positive_list"))
    if on_disk and (no_scores or other):
        ways.append(with_file("holds", "scores", "labels_file", swap=True))
    ways.append(with_file("holds", "negatives", "negative_file"))
    if on_disk:
        ways.append(with_file("holds", "positives", "negative_file", swap=True))
    note = _TRUTH_NOTE
    if other:
        note = f"This file is {Path(alone.file).name}, and the other is {Path(other).name}."
    return Decision("shape", "How is the data arranged?", "", ways, note=note)


def _unlisted_note(names: Sequence[str]) -> str:
    many = len(listable(names)) < len(names)
    return "For a column that is not listed here, find it on the right and click “Use as”." * many


def _numeric(draft: Draft) -> list[str]:
    return [name for name, column in draft.columns.items() if column.kind == "number"]


def _may_be_counts(draft: Draft) -> bool:
    columns = list(draft.columns.values())
    return 2 < len(columns) < 30 and sum(bool(whole_numbers(column)) for column in columns) > 1


def _may_be_transposed(draft: Draft) -> bool:
    """The first cell of each row would be its name, and the others mostly numbers."""
    columns = list(draft.columns.values())
    names = columns[0].cells if len(columns) > 3 else ()
    return 0 < 0.9 * len(names) < len(set(names)) and 2 * len(_numeric(draft)) > len(columns)


def _sides(draft: Draft) -> Iterator[Decision]:
    numeric, roles = _numeric(draft), draft.roles

    def choose(name: str, role: str) -> Draft:
        chosen = assign(draft, [name], role)
        if len(numeric) == 2 and role == "positive_column":
            chosen = assign(chosen, [n for n in numeric if n != name], "negative_column")
        return chosen.give(lower=_first(chosen) if roles.lower else ())

    # Of two columns, one follows from the other, unless a recipe came with only the first.
    follows = len(numeric) == 2 and bool(roles.negative_column or not roles.positive_column)
    for side in ("positive",) if follows else ("positive", "negative"):
        role = f"{side}_column"
        held = getattr(roles, role)
        ways = [
            DraftEdit(name, chosen=name == held, make=partial(choose, name, role))
            for name in listable(numeric, held)
        ]
        title = f"Which column holds the {side}s?"
        yield Decision(role, title, "", ways, note=_unlisted_note(numeric))
    if roles.positive_column and roles.negative_column:
        ways = [
            DraftEdit(
                label, chosen=bool(low) == bool(roles.lower), make=partial(draft.give, lower=low)
            )
            for label, low in (("Higher scores", ()), ("Lower scores", _first(draft)))
        ]
        yield Decision("direction", "Which scores mean positive?", "", ways)


def _counts(draft: Draft) -> Iterator[Decision]:
    numeric, title = _numeric(draft), "Which column counts the positives?"
    yield Decision("positive_count", title, "", _for_role(draft, "positive_count", numeric))
    if draft.roles.positive_count:
        rest = [name for name in numeric if name != draft.roles.positive_count]
        ways = _for_role(draft, "negative_count", rest, "{} counts the negatives".format)
        ways += _for_role(draft, "total_count", rest, "{} counts all cases".format)
        yield Decision("negative_count", "Which column counts the others?", "", ways)


def _first(draft: Draft) -> tuple[str, ...]:
    return tuple(filter(None, [draft.roles.positive_column]))
