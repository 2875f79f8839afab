"""A row of tabs that come and go."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabBar


class Tabs(QTabBar):
    picked = Signal(str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.setElideMode(Qt.TextElideMode.ElideNone)
        self.keys: list[str] = []
        self.currentChanged.connect(lambda place: self.picked.emit(self.keys[place]))

    def offer(self, titles: Mapping[str, str], current: str) -> None:
        with QSignalBlocker(self):
            if self.keys != list(titles):
                self.keys = list(titles)
                while self.count():
                    self.removeTab(0)
                for title in titles.values():
                    self.addTab(title)
                # Qt does not tell the layout of tabs that were added while hidden.
                self.updateGeometry()
            self.setCurrentIndex(self.keys.index(current))
        self._tint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._tint()

    def _tint(self) -> None:
        """The style alone hardly marks the current tab in the dark."""
        palette = self.palette()
        for place in range(self.count()):
            brush = palette.link() if place == self.currentIndex() else palette.windowText()
            if self.tabTextColor(place) != brush.color():
                self.setTabTextColor(place, brush.color())
