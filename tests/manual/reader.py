"""A user who follows the manual, notes what is in sight, and takes its pictures."""

from pathlib import Path

from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QTabBar, QTableView, QWidget

from tests.gui.window.user import User, plain, wait_until

DOCS = Path(__file__).parents[2] / "docs"
_SIZE = 1150, 620
"""Small, so that the lettering can still be read in Help."""


class Reader(User):
    """Files go to the current folder."""

    def __init__(self):
        self.seen, self.pictures = set(), {}
        super().__init__()
        self.window.resize(*_SIZE)

    def pause(self):
        super().pause()
        for widget in (self.dialog or self.window).findChildren(QWidget):
            if widget.isVisible():
                self.seen.update(plain(text).strip() for text in _texts(widget))

    def menu(self, *path):
        super().menu(*path)
        self.seen.add(" ▸ ".join(path))

    def example(self, title):
        self.menu("File", "Open an example", title)

    def select_all(self):
        self.select(self.graph[0])
        self.press("Ctrl+A", self.lists.graph)

    def table_of(self, title):
        self.tab(self.tables.tabs, title)
        return self.table

    @property
    def verdict(self):
        return self.tables.compare.verdict.text()

    def look(self, widget=None):
        self.pause()
        wait_until(lambda: self.canvas.settled)
        if hasattr(preview := getattr(self.dialog, "preview", None), "up_to_date"):
            wait_until(lambda: preview.up_to_date)
        return (widget or self.dialog or self.window).grab().toImage()

    def snap(self, name, widget=None):
        self.pictures[name] = self.look(widget)

    def snap_side(self, name):
        """With the window's own margin round it."""
        side = self.window.side
        corner = side.mapTo(self.window, side.rect().topLeft())
        self.pictures[name] = self.look().copy(
            side.rect().translated(corner).adjusted(-8, -3, 3, 3)
        )

    def save_as(self, name):
        self.choose(Path(name).resolve())
        wait_until(Path(name).exists)
        self.settle()


def _texts(widget):
    if isinstance(widget, QAbstractButton | QLabel):
        yield widget.text()
    elif isinstance(widget, QComboBox):
        yield widget.currentText()
    elif isinstance(widget, QTabBar):
        yield from map(widget.tabText, range(widget.count()))
    elif isinstance(widget, QTableView) and hasattr(model := widget.model(), "sheet"):
        yield from (column.title for column in model.sheet.columns)
        yield from (model.text(0, at) for at in range(model.columnCount()) if model.rowCount())
