"""Reading and changing settings through the options that stand for them."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from msgspec import Struct

from rocviewer.document.options.analysis import ANALYSIS
from rocviewer.document.options.figure import OVERLAYS, PAGE
from rocviewer.document.options.paper import PAPER_TABLE
from rocviewer.document.settings import Settings
from rocviewer.option import Given, Limits, by_name

OPTIONS = by_name([*ANALYSIS, OVERLAYS, PAGE, PAPER_TABLE])


def labels_of(name: str) -> dict[Any, str]:
    """The values that a menu offers for a switch or a choice, with their labels."""
    option = OPTIONS[name]
    unset = option.held_by(Settings())
    if option.is_switch and unset is None:
        return dict(zip((None, True, False), option.label.splitlines(), strict=True))
    if option.is_switch:
        return {True: option.label}
    return {unset: option.label, **option.choices} if option.label else {**option.choices}


def clicked(settings: Settings, name: str, value: Any) -> Settings:
    """By a menu. Where the default has no entry of its own, a second click goes back to it."""
    option = OPTIONS[name]
    unset = option.held_by(Settings())
    again = option.held_by(settings) == value and unset not in labels_of(name)
    return option.set_on(settings, unset if again else value)


def with_options(settings: Settings, given: Given) -> Settings:
    """Options that stand for no setting are passed over."""
    for name in filter(OPTIONS.__contains__, given):
        settings = OPTIONS[name].set_on(settings, given[name])
    return settings


def out_of_range(settings: Struct) -> Iterator[str]:
    """The settings whose values no option would accept."""
    for option in OPTIONS.values():
        for path in option.setting.split() if isinstance(option.read, Limits) else ():
            value = attrgetter(path)(settings)
            values = value if option.repeats else [] if value is None else [value]
            if any(one not in option.read for one in values):  # type: ignore[operator]
                yield option.name.replace("_", " ")
