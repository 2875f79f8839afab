"""The card that corrects how a file's bytes become a table."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFormLayout, QSpinBox

from rocviewer.gui.importing.card import Card, narrow_combo
from rocviewer.gui.widgets import called
from rocviewer.tables.draft.cards import sentence
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.recipe import Layout

_FIELDS = {
    "sheet": "Sheet",
    "separator": "Separator",
    "decimal": "Decimal mark",
    "encoding": "Encoding",
    "transpose": "Each case is",
}
_OPTIONS: dict[str, dict[Any, str]] = {
    "separator": {
        ",": "Comma",
        ";": "Semicolon",
        "\t": "Tab",
        " ": "Spaces",
        "|": "Bar",
        ":": "Colon",
    },
    "transpose": {False: "A row", True: "A column"},
    "decimal": {".": "Point", ",": "Comma"},
    "encoding": {
        "utf-8": "UTF-8",
        "utf-8-sig": "UTF-8, marked",
        "utf-16": "UTF-16",
        "cp1252": "Western",
        "mac-roman": "Western, old Mac",
        "cp1250": "Central European",
        "cp1251": "Cyrillic",
        "cp1253": "Greek",
        "cp1254": "Turkish",
        "gb18030": "Simplified Chinese",
        "big5": "Traditional Chinese",
        "cp932": "Japanese",
        "cp949": "Korean",
    },
}


class LayoutCard(Card):
    def __init__(self) -> None:
        super().__init__()
        self._form = form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.file = narrow_combo("File")
        self.file.activated.connect(self._refresh)
        form.addRow("File", self.file)
        self.combos = {field: narrow_combo(title) for field, title in _FIELDS.items()}
        for field, combo in self.combos.items():
            form.addRow(_FIELDS[field], combo)
            combo.activated.connect(partial(self._chosen, field))
        self.header = called("Header row, or 0 for none", QSpinBox(maximum=9999))
        self.header.setSpecialValueText("None")
        self.header.setKeyboardTracking(False)
        self.header.valueChanged.connect(partial(self._give, "header_line"))
        form.addRow("Header row", self.header)
        self.body.addLayout(form)

    def present(self, draft: Draft) -> None:
        self._draft, recipe = draft, draft.recipe
        waiting = draft.is_asked("layout")
        note = sentence(draft.problem.cause) if waiting and draft.problem else ""
        self.say("How is the file laid out?", note, waiting=waiting)
        second = recipe.second_file
        at = max(self.file.currentIndex(), 0) if second else 0
        self.file.clear()
        self.file.addItems([Path(path).name for path in (recipe.file, second) if path])
        self.file.setCurrentIndex(at)
        self._form.setRowVisible(self.file, bool(second))
        self._refresh()

    def _refresh(self) -> None:
        draft, second = self._draft, self.file.currentIndex() == 1
        seen = None if second else draft.preview
        given = draft.recipe.second_layout if second else draft.recipe.layout
        found = seen.layout if seen else Layout()
        is_table = not seen or found.header_line is not None
        sheets = seen.table.sheets if seen else ()
        applies = {
            "sheet": len(sheets) > 1,
            "separator": not seen or found.separator is not None,
            "decimal": is_table,
            "transpose": not second,
            "encoding": not seen or (found.encoding is not None and draft.recipe.pasted is None),
        }
        for field, combo in self.combos.items():
            options = _OPTIONS.get(field) or {sheet: sheet for sheet in sheets}
            value, guess = getattr(given, field), getattr(found, field)
            if value is not None and value not in options:
                options = {**options, value: value}
            automatic = (
                f"Automatic: {options.get(guess, guess)}"
                if guess and value is None
                else "Automatic"
            )
            combo.clear()
            combo.addItem(automatic)
            for option, text in options.items():
                combo.addItem(text, option)
            combo.setCurrentIndex(0 if value is None else combo.findData(value))
            self._form.setRowVisible(combo, applies[field])
        line = found.header_line if given.header_line is None else given.header_line
        self.header.blockSignals(True)
        self.header.setValue(1 if line is None else line)
        self.header.blockSignals(False)
        self._form.setRowVisible(self.header, is_table)

    def _chosen(self, field: str, at: int) -> None:
        self._give(field, self.combos[field].itemData(at))

    def _give(self, field: str, value: Any) -> None:
        second = self.file.currentIndex() == 1
        self.edited.emit(self._draft.give_layout(second=second, **{field: value}))
