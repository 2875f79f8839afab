"""The table for a paper beside its choices, and the way out to Word."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QTextBrowser, QWidget

from rocviewer.analysis.paper.table import paper_table
from rocviewer.analysis.sheets.text_table import TextTable
from rocviewer.document import edits
from rocviewer.document.options.binding import OPTIONS
from rocviewer.document.paper import COLUMN_NAMES, EVERY_VIEW, PaperOptions
from rocviewer.export.markup import joined, tag
from rocviewer.export.tables.formatted import table_markup
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.files.copying import copy_table
from rocviewer.gui.widgets import (
    DIALOG_MARGINS,
    Dialog,
    LayoutPart,
    Text,
    button,
    called,
    column,
    grid,
    holding,
    row,
)
from rocviewer.option import Limits
from rocviewer.wording import counted

_ACROSS = 7
_MOST_ON_ONE_LINE = 8
_MOST_PREVIEWED = 60
"""Rows. Laying out hundreds would stall the window."""
_NEEDS_CUTOFFS = (
    "Sensitivity, specificity and the like are given for curves that have a cut-off. "
    "Choose one in the window's Cut-off tab."
)


class PaperDialog(Dialog):
    """Each choice is an edit of the document, so it is kept and can be undone."""

    def __init__(
        self, workspace: Workspace, parent: QWidget, export: Callable[[str], object]
    ) -> None:
        super().__init__(parent, "Table and report")
        self._workspace, self._export = workspace, export
        self._table: TextTable | None = None
        options, scene = workspace.document.settings.paper, workspace.scene
        self.columns = {
            key: self._box(name, key in options.columns) for key, name in COLUMN_NAMES.items()
        }
        self.percent = self._box("Rates in per cent", options.percent)
        self.views = {
            key: self._box(
                view.title, key in options.further_views or EVERY_VIEW in options.further_views
            )
            for key, view in VIEWS.items()
            if key not in ("roc", "monitoring") and view.applies(scene)
        }
        self.decimals = self._decimals(options.decimals)
        self.preview = called("The table", QTextBrowser(openLinks=False))
        self.preview.document().setDefaultStyleSheet("td, th { white-space: pre-wrap }")
        self.preview.setPlaceholderText("Making the table…")
        self.hint = Text(_NEEDS_CUTOFFS, muted=True, wrap=True)
        self.copy = button("Copy table", self._copy, "For Word or a spreadsheet")
        self.word = button(
            "Save for Word…",
            partial(self._save, ".docx"),
            "The table, the comparisons, the figure and the methods",
        )
        self.page = button(
            "Save as web page…",
            partial(self._save, ".html"),
            "The same, with more detail and a record of the data",
        )
        self.word.setDefault(True)
        self._lay_out()
        self.hint.setVisible(any(one.series and not one.cutoff for one in scene.document.graphed))
        self.finished.connect(lambda: workspace.jobs.stop(self))
        self._show_table()

    def _lay_out(self) -> None:
        def boxes(title: str, widgets: Iterable[QWidget]) -> QGridLayout:
            table = grid(0, 2)
            table.addWidget(Text(title, muted=True), 0, 0)
            for place, widget in enumerate(widgets):
                table.addWidget(widget, place // _ACROSS, 1 + place % _ACROSS)
            # Each set of boxes has the same columns, so that they line up.
            width = self.fontMetrics().horizontalAdvance
            table.setColumnMinimumWidth(0, width("Further figures      "))
            for place in range(1, _ACROSS + 1):
                table.setColumnMinimumWidth(place, max(map(width, COLUMN_NAMES.values())) + 30)
                table.setColumnStretch(place, 1)
            return table

        numbers = holding(row(Text("Decimals"), self.decimals, None))
        buttons = row(self.copy, None, self.page, self.word, button("Close", self.reject))
        parts: list[LayoutPart] = [boxes("Columns", self.columns.values())]
        parts += [boxes("Numbers", [numbers, self.percent]), self.preview, self.hint]
        parts += [*[boxes("Further figures", self.views.values())] * bool(self.views), buttons]
        self.setLayout(column(*parts, spacing=10, margins=DIALOG_MARGINS, grow=self.preview))
        self.resize(QSize(1200, 540).boundedTo(self.screen().availableSize() * 0.95))

    def _box(self, text: str, checked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(checked)
        box.clicked.connect(self._apply)
        return box

    def _decimals(self, value: int) -> QSpinBox:
        limits, field = OPTIONS["decimals"].read, called("Decimals", QSpinBox())
        assert isinstance(limits, Limits)
        field.setRange(int(limits.low), int(limits.high))
        field.setValue(value)
        field.valueChanged.connect(self._apply)
        return field

    def _apply(self) -> None:
        options = PaperOptions(
            tuple(key for key, box in self.columns.items() if box.isChecked()),
            self.decimals.value(),
            self.percent.isChecked(),
            tuple(key for key, box in self.views.items() if box.isChecked()),
        )
        changed = edits.configure(self._workspace.document, paper=options)
        self._workspace.edit("change the table", changed, gesture=id(self))
        self._show_table()

    def _show_table(self) -> None:
        # Until the new table is there, the old one is greyed and cannot be copied.
        for part in (self.preview, self.copy):
            part.setEnabled(False)

        def done(table: TextTable) -> None:
            self._table = table
            shown = _first_rows(table)
            shown = _stacked(shown) if len(table.heads) > _MOST_ON_ONE_LINE else shown
            rows = table_markup(shown, self.palette().text().color().name())
            self.preview.setHtml(joined([rows, tag("p", tag("small", shown.footnote))]))
            for part in (self.preview, self.copy):
                part.setEnabled(True)

        work = partial(paper_table, document=self._workspace.document)
        self._workspace.compute("Making the table", work, done, "slow", owner=self)

    def _copy(self) -> None:
        if self._table:
            copy_table(self._workspace, self._table)

    def _save(self, suffix: str) -> None:
        self.accept()
        self._export(suffix)


def _first_rows(table: TextTable) -> TextTable:
    room, blocks = _MOST_PREVIEWED, []
    for block in table.blocks:
        if room > 0:
            blocks.append(replace(block, rows=block.rows[:room]))
        room -= len(block.rows)
    if room >= 0:
        return table
    more = f"The copy and the report have {counted(-room, 'more row')}."
    return replace(table, blocks=blocks, footnote=f"{more} {table.footnote}")


def _stacked(table: TextTable) -> TextTable:
    """With every interval under its value, where a wide table would wrap only some of them."""

    def stack(texts: Sequence[str]) -> list[str]:
        return [
            text.replace(" (", "\n(") if numeric else text
            for text, numeric in zip(texts, table.numeric, strict=True)
        ]

    blocks = [replace(block, rows=[*map(stack, block.rows)]) for block in table.blocks]
    return replace(table, heads=stack(table.heads), blocks=blocks)
