"""The decisions that the import dialog shows for a draft, and what it means to take a choice."""

from collections.abc import Callable, Iterator

from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.draft.assigning import answer
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.options import OPTIONS
from rocviewer.tables.recipe import Recipe
from rocviewer.wording import counted


class DraftEdit(Alternative, frozen=True, kw_only=True):
    """An alternative that no option spells, such as the first step of a choice."""

    chosen: bool = False
    make: Callable[[], Draft | None]
    """Gives None where the user thinks better of it, as by cancelling a choice of file."""

    def holds(self, recipe: Recipe) -> bool:
        return self.chosen


def taken(draft: Draft, decision: Decision, choice: Alternative) -> Draft | None:
    return choice.make() if isinstance(choice, DraftEdit) else answer(draft, decision, choice)


def read_decisions(draft: Draft, *, of_layout: bool) -> Iterator[Decision]:
    """Those that reading met. The layout's come first, since the columns depend on them."""
    for subject, decision in draft.decisions.items():
        shown = decision.choice(draft.recipe) or draft.is_asked(subject)
        if shown and _is_of_layout(decision) == of_layout:
            yield decision


def _is_of_layout(decision: Decision) -> bool:
    names = [name for each in decision.alternatives for name in each.options if name != "decimal"]
    return any(OPTIONS[name].setting.startswith("layout.") for name in names)


def with_rows(value: str, rows: int | None) -> str:
    return f"{value}  ({counted(rows, 'row')})" if rows else value


def sentence(cause: str) -> str:
    text = cause[:1].upper() + cause[1:]
    return text + "." if len(text) <= 300 else text[:300] + "…"
