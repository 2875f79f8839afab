"""The commands as the real menu bar has them, so that a new one is tried without being listed."""

from msgspec import Struct
from PySide6.QtGui import QAction

from tests.gui.window.user import plain


class MenuEntry(Struct):
    actions: tuple[QAction, ...]
    """Of the menus that lead to it, and its own."""

    @property
    def path(self):
        return [plain(one.text()) for one in self.actions]

    @property
    def name(self):
        """The same whatever there is to undo, and whatever files were opened last."""
        *menus, own = self.path
        if own.startswith(("Undo", "Redo")):
            own = own[:4]
        elif menus[-1] == "Open recent":
            own = "a file" if own.endswith(")") else "Clear the list"
        return " ▸ ".join([*menus, own])

    @property
    def on_offer(self):
        return all(one.isVisible() and one.isEnabled() for one in self.actions)


def commands_of(window):
    return list(_entries(window.menuBar(), ()))


def _entries(menu, above):
    for action in menu.actions():
        if inner := action.menu():
            inner.aboutToShow.emit()
            yield from _entries(inner, (*above, action))
        elif not action.isSeparator():
            yield MenuEntry((*above, action))
