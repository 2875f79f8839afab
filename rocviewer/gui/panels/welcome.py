"""What the empty window says."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton, QWidget

from rocviewer.document.project import is_project
from rocviewer.gui.files.examples import EXAMPLES, Example
from rocviewer.gui.files.projects import MOST_PROJECTS, Projects
from rocviewer.gui.widgets import Text, button, column, grid, menu_text, row, tip

_NAME_WIDTH, _FOLDER_WIDTH = 170, 340
_EXAMPLES_IN_SIGHT = 2
_MIDDLE = Qt.TextElideMode.ElideMiddle


class Welcome(QWidget):
    def __init__(
        self, load: Callable[[], object], show: Callable[[Example], object], projects: Projects
    ) -> None:
        super().__init__()
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        icon = QLabel()
        icon.setPixmap(QApplication.windowIcon().pixmap(72, 72))
        lines: Sequence[QLabel] = (
            icon,
            Text("Drop a data file here", scale=1.7),
            Text("A PoPS file, or any table with true outcomes and scores.", muted=True),
            Text("Text, Excel, Parquet, SPSS and Stata all open; so do pasted cells.", muted=True),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.load = button("Load a data file…", load)
        self.more = QPushButton("More examples")
        self.more.setMenu(others := QMenu(self))
        for one in EXAMPLES[_EXAMPLES_IN_SIGHT:]:
            others.addAction(one.title, partial(show, one))
        offers = [
            (button(one.title, partial(show, one), one.description), one.description)
            for one in EXAMPLES[:_EXAMPLES_IN_SIGHT]
        ]
        offers.append((self.more, "Classes, folds, subgroups, panels, follow-up and readers."))
        table = grid(12, 5)
        self._projects, self._paths = projects, list[Path]()
        self._heading = Text("Recent projects", scale=1)
        self.recent: list[tuple[QPushButton, Text]] = []
        table.addWidget(self._heading, 0, 0, 1, 2)
        for place in range(MOST_PROJECTS):
            self.recent.append((button("", partial(self._open, place)), Text(muted=True)))
            for side, widget in enumerate(self.recent[-1]):
                table.addWidget(widget, place + 1, side)
        below = MOST_PROJECTS + 1
        examples = Text("Or open an example", scale=1)
        examples.setContentsMargins(0, 10, 0, 0)
        table.addWidget(examples, below, 0, 1, 2)
        for place, (opener, description) in enumerate(offers, below + 1):
            table.addWidget(opener, place, 0)
            table.addWidget(Text(description, muted=True), place, 1)
        top = column(*lines, row(None, self.load, None))
        manual = row(None, Text("Press F1 for the manual and its walkthroughs.", muted=True), None)
        self.setLayout(column(None, top, row(None, table, None), manual, None, spacing=22))
        projects.recent_changed.connect(self._list_projects)
        self._list_projects()

    def _list_projects(self) -> None:
        """Without looking for the files: a network drive that is away would hold up the start."""
        self._paths = list(filter(is_project, self._projects.recent))[:MOST_PROJECTS]
        self._heading.setVisible(bool(self._paths))
        for place, widgets in enumerate(self.recent):
            for widget in widgets:
                widget.setVisible(place < len(self._paths))
        shortened = self.fontMetrics().elidedText
        for path, (opener, folder) in zip(self._paths, self.recent, strict=False):
            opener.setText(menu_text(shortened(path.stem, _MIDDLE, _NAME_WIDTH)))
            opener.setAccessibleName(f"Open {path.name}")
            opener.setToolTip(tip(str(path)))
            folder.setText(shortened(str(path.parent), _MIDDLE, _FOLDER_WIDTH))

    def _open(self, place: int) -> None:
        self._projects.open(self._paths[place])
