"""What had to be decided about a file, on what evidence, and what else it could have been."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from rocviewer.errors import InputError
from rocviewer.option import Given, Option, flag
from rocviewer.tables.options import OPTIONS, stored
from rocviewer.tables.recipe import Recipe, Roles
from rocviewer.wording import quoted

_MOST_VALUES, _FIRST_LISTED, _LAST_LISTED = 1000, 150, 50


class Alternative(Struct, frozen=True):
    """One way to read a file."""

    label: str
    options: Given = {}
    """What asks for it, as the user would give it: text, a pair of texts, or True for a switch."""

    @property
    def flags(self) -> str:
        """As it is typed on the command line."""
        words = []
        for name, value in self.options.items():
            option = OPTIONS[name]
            for each in _each(value):
                text = "=".join(each) if isinstance(each, tuple) else str(each)
                own = option.takes.startswith("COL") or not text.lstrip("-").isalnum()
                words.append(flag(f"no_{name}") if each is False else option.flag)
                words += [] if option.is_switch else [quoted(text) if own else text]
        return " ".join(words)

    def holds(self, recipe: Recipe) -> bool:
        return bool(self.options) and all(
            set(value) <= set(option.held_by(recipe))
            if option.repeats
            else value == option.held_by(recipe)
            for option, value in self._settings()
        )

    def applied(self, recipe: Recipe) -> Recipe:
        for option, value in self._settings():
            if option.repeats:
                value = tuple(dict.fromkeys((*option.held_by(recipe), *value)))
            recipe = option.set_on(recipe, value)
        return recipe

    def withdrawn(self, recipe: Recipe) -> Recipe:
        for option, value in self._settings():
            rest = option.held_by(Recipe(""))
            if option.repeats:
                rest = tuple(each for each in option.held_by(recipe) if each not in value)
            recipe = option.set_on(recipe, rest)
        return recipe

    def _settings(self) -> Iterator[tuple[Option, Any]]:
        for name, value in self.options.items():
            option = OPTIONS[name]
            read = tuple(option.read(v) if isinstance(v, str) else v for v in _each(value))
            yield option, read if option.repeats else stored(name, read[0])


def _each(value: Any) -> list[Any]:
    """An option that is given several times has a list."""
    return value if isinstance(value, list) else [value]


class Decision(Struct, frozen=True):
    subject: str
    """What it is about. A later decision on the same subject takes its place."""
    title: str
    """The question, as the import dialog puts it."""
    evidence: str
    """What the file shows, as the cause of a message: no capital and no full stop."""
    alternatives: Sequence[Alternative]
    default: Alternative | None = None
    """The alternative that the evidence favours. With none, the user must choose."""
    note: str = ""
    """What else the user should know to choose."""
    both_files: bool = False
    """The answer holds for the layout of a second file too."""
    optional: bool = False
    """The file can be read without an answer."""

    def choice(self, recipe: Recipe) -> Alternative | None:
        held = (each for each in self.alternatives if each.holds(recipe))
        return max(held, key=lambda each: len(each.options), default=self.default)

    def answered(self, recipe: Recipe, choice: Alternative) -> Recipe:
        for alternative in [each for each in self.alternatives if each.holds(recipe)]:
            recipe = alternative.withdrawn(recipe)
        return choice.applied(recipe)

    def question(self, file: str, remedy: str | None = None, **details: Any) -> "Question":
        """For a decision that is open. The usual remedy lists the alternatives."""
        if remedy is None:
            remedy = f"Say which with {' or '.join(a.flags for a in self.alternatives)}."
        return Question(file, self.evidence, remedy, topic=self.subject, decision=self, **details)


def listable(names: Sequence[str], chosen: str | None = None) -> list[str]:
    """Of very many columns, those at either end. The list of columns can search them all."""
    ends = (*names[:_FIRST_LISTED], *names[-_LAST_LISTED:])
    return list(dict.fromkeys((*ends, chosen) if chosen else ends))


class Question(InputError):
    """The file is a table but its meaning is open: the import dialog can settle it.

    Where the answers can be listed, it has a `decision`. Otherwise its `topic` names the part
    of the dialog that answers it:

    layout   the separator, header line or encoding may be wrong
    sheet    which of the sheets in `values` to read
    column   a role names a column that is not there, or one column has two roles
    truth    which column is the truth; `values` are the likeliest columns
    classes  which `values` of `column` are positive and negative, or where to cut it
    scores   which columns are scores; `values` are the candidates
    role     whether `column` is a score, or has the role that its name suggests
    order    how the words in `values` rank
    filter   no row has the wanted value; `values` are those that `column` holds
    """

    def __init__(
        self,
        file: str,
        cause: str,
        remedy: str = "",
        *,
        topic: str = "layout",
        column: str | None = None,
        values: Iterable[str] = (),
        counts: Iterable[int] = (),
        proposal: Roles | None = None,
        decision: Decision | None = None,
    ) -> None:
        super().__init__(file, cause, remedy)
        self.topic, self.column, self.decision = topic, column, decision
        self.values = tuple(islice(values, _MOST_VALUES))
        self.counts = tuple(islice(counts, _MOST_VALUES))
        """How many rows hold each of `values`, where they were counted."""
        self.proposal = proposal
        """Roles for one column a class, where the names of the columns suggest that."""
