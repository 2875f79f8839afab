"""Actions on the two lists of curves."""

from PySide6.QtCore import Qt

from rocviewer.document.style import Style
from tests.gui.window.user import CTRL, PLAIN, SHIFT
from tests.wear.actions.weights import often
from tests.wear.controls import NAMES, click_one, pick_one


@often(10)
def select(driver, user, chance):
    items = _items(chance.choice((user.lists.graph, user.lists.graph, user.lists.dont_graph)))
    if not items:
        return False
    user.click_item(chance.choice(items), chance.choice((PLAIN, PLAIN, PLAIN, CTRL, SHIFT)))


@often(4)
def move(driver, user, chance):
    return click_one(user, chance, [user.lists.to_graph, user.lists.to_dont_graph])


@often(3)
def drag_in_lists(driver, user, chance):
    views = user.lists.graph, user.lists.dont_graph
    source, target = chance.choice(views), chance.choice(views)
    if not source.selectedItems():
        return False
    user.drag_selection(source, target, chance.choice([None, *_items(target)]))


@often(8)
def edit_by_key(driver, user, chance):
    keys = ("Alt+Up", "Alt+Down", "Del", "Ctrl+R", "Ctrl+R", "Ctrl+G", "Ctrl+D", "Up", "Left")
    user.press(chance.choice(keys), user.lists.graph)


@often(8)
def undo_or_redo(driver, user, chance):
    user.press(chance.choice(("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")), user.lists.graph)


@often(3)
def restyle(driver, user, chance):
    if not user.workspace.selected:
        return False
    user.press("F2", user.lists.graph)
    dialog = user.dialog
    if not hasattr(dialog, "colours"):
        return None
    if dialog.name.isVisible():
        user.type(dialog.name, chance.choice(NAMES))
    user.click(chance.choice(dialog.colours))
    user.type(dialog.line_width, str(chance.uniform(0, 2 * Style().width)))
    pick_one(user, chance, [dialog.dash, dialog.marker])


@often(2)
def treat_many_curves(driver, user, chance):
    if not user.workspace.document.curves:
        return False
    if user.lists.search.isVisible() and chance.random() < 0.5:
        user.type(user.lists.search, chance.choice(("a", "1", "zz")))
        # A project that was still opening may have left too few curves to search.
        return user.type(user.lists.search, "") if user.lists.search.isVisible() else None
    if chance.random() < 0.5:
        return user.menu("Edit", "Reverse all")
    return user.menu("View", "Summary", chance.choice)


def _items(view):
    items = view.findItems("*", Qt.MatchFlag.MatchWildcard | Qt.MatchFlag.MatchRecursive)
    return [item for item in items if not item.parent() or item.parent().isExpanded()]
