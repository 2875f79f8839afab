"""The grid into which a 2×2 table, or the counts of a rating scale, are typed."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from rocviewer.document.data.loading import add_data
from rocviewer.document.data.replacing import replace_data
from rocviewer.document.data.typed_counts import (
    MOST_IN_A_CELL,
    MOST_RATINGS,
    TypedCounts,
    dataset_of,
    typed_counts,
)
from rocviewer.errors import InputError
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.widgets import Text, called, grid
from rocviewer.tables.dataset import Dataset, Points

_CLASSES = "Truly positive", "Truly negative"
_WHOLE = re.compile(r"\d{1,10}|[1-9]\d{0,2}([, ']\d{3}){1,3}")
_INTRO = (
    "How many cases of each true class had each result. Two results make a 2×2 table. With more, "
    "a higher rating is more likely positive. You can paste a block of cells."
)
_ROWS_DOWN = 10


class CountsGrid(QWidget):
    def __init__(self, rows: tuple[tuple[int, int], ...]) -> None:
        super().__init__()
        self.results = called("Possible results", QSpinBox(minimum=2, maximum=MOST_RATINGS))
        self.results.setValue(len(rows))
        self._titles = [Text() for _ in range(MOST_RATINGS)]
        self._heads = [Text(title, muted=True) for title in _CLASSES * 2]
        self.cells = [QLineEdit() for _ in range(2 * MOST_RATINGS)]
        layout = grid(8, 4)
        for place, head in enumerate(self._heads):
            layout.addWidget(head, 0, 1 + place + place // 2)
        for place, cell in enumerate(self.cells):
            across, down = divmod(place // 2, _ROWS_DOWN)
            cell.setAlignment(Qt.AlignmentFlag.AlignRight)
            cell.setPlaceholderText("0")
            cell.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 13))
            cell.textEdited.connect(partial(self._spread, place))
            if place % 2 == 0:
                layout.addWidget(self._titles[place // 2], 1 + down, 3 * across)
            layout.addWidget(cell, 1 + down, 3 * across + 1 + place % 2)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.setColumnStretch(6, 1)
        self.setLayout(layout)
        self._fill(0, [str(count) for row in _as_shown(rows) for count in row])
        self.results.valueChanged.connect(self._show_rows)
        self._show_rows()

    def rows(self) -> tuple[tuple[int, int], ...]:
        """Raises ValueError with a sentence."""
        counts = [_count(cell) for cell in self.cells[: 2 * self.results.value()]]
        return _as_shown(tuple(zip(counts[::2], counts[1::2], strict=True)))

    def _show_rows(self) -> None:
        rows = self.results.value()
        names = ["Test positive", "Test negative"] if rows == 2 else []
        for place, title in enumerate(self._titles):
            title.setText(names[place] if names[place:] else f"Rating {place + 1}")
            title.setVisible(place < rows)
        for place, cell in enumerate(self.cells):
            cell.setAccessibleName(
                f"{self._titles[place // 2].text()}, {_CLASSES[place % 2].lower()}"
            )
            cell.setVisible(place < 2 * rows)
        for head in self._heads[2:]:
            head.setVisible(rows > _ROWS_DOWN)

    def _spread(self, place: int, text: str) -> None:
        """A block from a spreadsheet arrives in one cell, with its tabs and line breaks."""
        lines = [line.split("\t") for line in text.strip("\r\n").splitlines()]
        last = place // 2 + len(lines)
        fits = last <= MOST_RATINGS and all(place % 2 + len(line) <= 2 for line in lines)
        if fits and sum(map(len, lines)) > 1:
            self.results.setValue(max(self.results.value(), last))
            for down, line in enumerate(lines):
                self._fill(place + 2 * down, line)

    def _fill(self, start: int, texts: list[str]) -> None:
        for cell, text in zip(self.cells[start:], texts, strict=False):
            cell.setText(text)


def ask_counts(workspace: Workspace, parent: QWidget, old: Dataset | Points | None = None) -> None:
    """For a new table, or to change `old`."""
    typed = (typed_counts(old) if old else None) or TypedCounts("Typed counts", ())
    name, counts = QLineEdit(typed.name), CountsGrid(typed.rows)

    def apply() -> None:
        now = TypedCounts(name.text().strip() or typed.name, counts.rows())
        document = workspace.document
        try:
            if old not in document.datasets:
                workspace.edit("type the counts", add_data(document, dataset_of(now)))
                workspace.select(workspace.document.curves[-1].key)
            elif old and now != typed:
                workspace.edit("change the counts", replace_data(document, old, dataset_of(now)))
        except InputError as error:
            raise ValueError(f"{error.cause[:1].upper()}{error.cause[1:]}.") from None

    fields = [("&Name", name), ("Possible &results", counts.results), ("", counts)]
    FormDialog(parent, "Type counts", fields, apply, _INTRO).open()
    counts.cells[0].setFocus()


def _as_shown(rows: tuple[tuple[int, int], ...]) -> tuple[tuple[int, int], ...]:
    """A 2×2 table has its positive result on top, and a scale its lowest rating. And back."""
    return rows[::-1] if len(rows) == 2 else rows


def _count(cell: QLineEdit) -> int:
    text = cell.text().strip() or "0"
    count = int(re.sub(r"\D", "", text)) if _WHOLE.fullmatch(text) else -1
    if not 0 <= count <= MOST_IN_A_CELL:
        raise ValueError(f"“{cell.accessibleName()}” takes a whole number of cases.")
    return count
