"""What an option is. The command line, the Python call and dialogs all read one declaration."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

_Holder = TypeVar("_Holder", bound=Struct)
Given = Mapping[str, Any]
"""The options that the user gave, by name, each as its `Option` has read it."""


class Limits(Struct, frozen=True):
    """The numbers that a setting takes."""

    wanted: str
    """Completes "this is not …"."""
    low: float = -math.inf
    high: float = math.inf
    closed: bool = True
    """Whether `low` and `high` themselves are allowed."""
    whole: bool = False
    percent: bool = False
    """A number of 1 or more is taken as a percentage."""

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high if self.closed else self.low < value < self.high

    def __call__(self, text: str) -> float:
        try:
            value = int(text) if self.whole else float(text)
        except ValueError:
            value = math.nan
        return self.checked(value / 100 if self.percent and value >= 1 else value, text)

    def checked(self, value: float, text: str) -> float:
        if value not in self:
            raise ValueError(f"{text!r} is not {self.wanted}")
        return value


FINITE = Limits("a number", closed=False)
RATE = Limits("a number from 0 to 1", 0, 1)


class Option(Struct, frozen=True):
    name: str
    """The keyword of the Python call."""
    help: str
    takes: str = ""
    """A placeholder for each value, as "LO HI". With neither this nor `choices` it is a switch."""
    read: Callable[[str], Any] = str
    """One value from its text. Raises ValueError with a message. Numbers use `Limits`."""
    choices: Mapping[str, str] = {}
    """The words that it takes, each with its label in the window."""
    repeats: bool = False
    """It may be given several times, and its value is the tuple of them all."""
    negatable: bool = False
    """A switch that also has a --no- form, which gives False."""
    setting: str = ""
    """The field that takes each value, as "stakes.prevalence", where it is as simple as that."""
    label: str = ""
    """Its name in the window, with & before its key; a line for each value that it takes.

    In a menu of `choices`, it names the command that unsets the option.
    """
    needs: tuple[str, ...] = ()
    """What the data must have for it to change anything: keys of `api.effects.NEEDS`."""
    shown_by: str = ""
    """Where to see its effect. It has none in a table or view that does not list it."""

    @property
    def flag(self) -> str:
        return flag(self.name)

    @property
    def is_switch(self) -> bool:
        return not self.takes and not self.choices

    @property
    def arity(self) -> int:
        """How many values follow it."""
        return len(self.takes.split()) or 1

    def value_of(self, raw: Any) -> Any:
        """From what was typed, or passed in Python. Raises ValueError with a message."""
        if self.is_switch:
            if raw not in (True, False):
                raise ValueError(f"{raw!r} is not True or False")
            return bool(raw)
        values = tuple(map(self._read, self.texts_of(raw)))
        return values if self.repeats else values[0]

    def texts_of(self, raw: Any) -> list[list[str]]:
        """The words that would follow its flag, each time that it is given."""
        if self.repeats and isinstance(raw, Mapping):
            raw = [f"{name}={value}" for name, value in raw.items()]
        uses = raw if self.repeats and _is_several(raw) else [raw]
        return [list(map(str, use if _is_several(use) else [use])) for use in uses]

    def held_by(self, record: Struct) -> Any:
        """What the record has for its `setting`: a tuple where that names several fields."""
        return attrgetter(*self.setting.split())(record)

    def set_on(self, record: _Holder, value: Any) -> _Holder:
        """An option that has no `setting` changes nothing."""
        paths = self.setting.split()
        for path, one in zip(paths, value if paths[1:] else [value], strict=False):
            record = _with_field(record, path, one)
        return record

    def _read(self, texts: list[str]) -> Any:
        if len(texts) != self.arity:
            raise ValueError(f"expected {self.arity} argument{'s' * (self.arity > 1)}")
        for text in texts:
            if self.choices and text.replace(" ", "-") not in self.choices:
                choices = ", ".join(map(repr, self.choices))
                raise ValueError(f"invalid choice: {text!r} (choose from {choices})")
        values = tuple(map(self.read, texts))
        return values if self.arity > 1 else values[0]


class LateChoices(Mapping[str, str]):
    """Choices that come from a catalogue, which is imported only if the option is used."""

    def __init__(self, find: Callable[[], Mapping[str, str]]) -> None:
        self._find = find

    def __getitem__(self, key: str) -> str:
        return self._find()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._find())

    def __len__(self) -> int:
        return len(self._find())


class OptionGroup(Struct, frozen=True):
    """Options that --help lists together."""

    title: str
    options: tuple[Option, ...]
    note: str | None = None


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def by_name(groups: Iterable[OptionGroup]) -> dict[str, Option]:
    return {option.name: option for group in groups for option in group.options}


def _is_several(raw: Any) -> bool:
    """numpy's arrays of no dimension claim to be iterable."""
    single = isinstance(raw, str | bytes) or getattr(raw, "ndim", None) == 0
    return isinstance(raw, Iterable) and not single


def _with_field(record: _Holder, path: str, value: Any) -> _Holder:
    """A property, such as `Roles.ids`, is set by its `with_` method."""
    field, _, rest = path.partition(".")
    if field not in record.__struct_fields__:
        return cast(_Holder, getattr(record, f"with_{field}")(value))
    inner = _with_field(getattr(record, field), rest, value) if rest else value
    return replace(record, **{field: inner})
