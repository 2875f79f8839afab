"""A dialog for any options that stand for settings."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from rocviewer.document import edits
from rocviewer.document.options.binding import OPTIONS
from rocviewer.document.settings import Settings
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.widgets import Choice, NumberField
from rocviewer.option import Limits, Option


class OptionFields:
    """The fields of one option, filled with a value."""

    def __init__(self, option: Option, value: Any, optional: bool) -> None:
        self.option, self._optional = option, optional
        values = value if option.arity > 1 else [value]
        self.rows = [
            (label, self._field(re.sub(r"&| \(%\)", "", label), one))
            for label, one in zip(option.label.split("\n"), values, strict=True)
        ]

    def value(self) -> Any:
        """Raises ValueError with a sentence."""
        values = tuple(self._read(field) for _, field in self.rows)
        return values if self.option.arity > 1 else values[0]

    def _field(self, name: str, value: Any) -> Choice | NumberField:
        if not isinstance(limits := self.option.read, Limits):
            choice = Choice(name, self.option.choices)
            choice.show_value(value)
            return choice
        rate = limits.low >= 0 and limits.high <= 1
        if self.option.repeats:
            field = NumberField(name, rate=rate, letters=24)
            field.setText(", ".join(f"{one:.12g}" for one in value))
            field.selectAll()
            return field
        return number_field(name, 100 * value if limits.percent else value, rate)

    def _read(self, field: Choice | NumberField) -> Any:
        if isinstance(field, Choice):
            return field.value
        if self._optional and not field.text().strip():
            return None
        if self.option.repeats:
            return tuple(allowed(self.option, field, number) for number in field.numbers())
        return allowed(self.option, field, field.number())


def allowed(option: Option, field: NumberField, number: float) -> float:
    """Raises ValueError with a sentence."""
    limits = option.read
    assert isinstance(limits, Limits)
    if number not in limits or (limits.whole and number % 1):
        raise ValueError(f"{field.accessibleName()} takes {limits.wanted}.")
    return int(number) if limits.whole else number


def ask_options(
    workspace: Workspace,
    parent: QWidget,
    title: str,
    names: Sequence[str],
    undo: str,
    intro: str = "",
    suggested: Mapping[str, Any] = {},
    placeholder: str = "",
) -> None:
    """A setting that may be unset can be left empty, and is then shown as `placeholder`."""
    fields = []
    for option in map(OPTIONS.__getitem__, names):
        value = option.held_by(workspace.document.settings)
        value = suggested.get(option.name, value) if value in (None, ()) else value
        optional = option.held_by(Settings()) is None
        fields.append(OptionFields(option, value, optional))
        if optional and isinstance(first := fields[-1].rows[0][1], NumberField):
            first.setPlaceholderText(placeholder)

    def apply() -> None:
        changed = edits.set_options(
            workspace.document, {one.option.name: one.value() for one in fields}
        )
        changed.settings.stakes.check()
        workspace.edit(undo, changed)

    FormDialog(parent, title, [row for one in fields for row in one.rows], apply, intro).open()


def number_field(name: str, value: float | None, rate: bool = False) -> NumberField:
    field = NumberField(name, rate=rate)
    field.setText("" if value is None else f"{value:.12g}")
    field.selectAll()  # or a 9 typed after 0.9 would make 0.99
    return field
