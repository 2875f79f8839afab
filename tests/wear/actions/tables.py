"""Actions on the tabs and on the panel beside the plot."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QComboBox

from tests.gui.window.user import titles
from tests.wear.actions.weights import often
from tests.wear.controls import NUMBERS, click_one, pick_one, usable


@often(14)
def switch_view_or_table(driver, user, chance):
    tabs = chance.choice((user.plot.tabs, user.tables.tabs))
    if not tabs.isVisible():
        return False
    # The later tabs are there more seldom.
    user.tab(tabs, chance.choice(titles(tabs) + titles(tabs)[-1:]))


@often(5)
def click_row(driver, user, chance):
    view = user.tables.view
    if not (view.isVisible() and view.rows.rowCount()):
        return False
    user.click_row(chance.randrange(view.rows.rowCount()))


@often(4)
def sort_a_table(driver, user, chance):
    view = user.tables.view
    if not (view.isVisible() and view.rows.rowCount()):
        return False
    header = view.horizontalHeader()
    user.click(header.viewport(), QPoint(chance.randrange(header.viewport().width()), 5))


@often(10)
def choose_beside_plot(driver, user, chance):
    return pick_one(user, chance, user.window.side.findChildren(QComboBox))


@often(8)
def click_beside_plot(driver, user, chance):
    buttons = [one for one in user.window.side.findChildren(QAbstractButton) if one.text()]
    return click_one(user, chance, [*buttons, user.window.banner.button])


@often(3)
def type_beside_plot(driver, user, chance):
    fields = usable([user.tables.cutoff.threshold, user.tables.cutoff.target])
    if not fields:
        return False
    user.type(chance.choice(fields), chance.choice(NUMBERS), enter=True)


@often(1.5)
def hide_or_show_statistics(driver, user, chance):
    if user.window.statistics_wanted and chance.random() < 0.8:
        return False
    user.press("Ctrl+T", user.lists.graph)


@often(4)
def open_the_cutoff(driver, user, chance):
    if not user.tables.isVisible():
        return False
    user.tab(user.tables.tabs, "Cut-off")
