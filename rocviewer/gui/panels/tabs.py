"""A row of tabs that come and go."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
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
            self.setCurrentIndex(self.keys.index(current))
