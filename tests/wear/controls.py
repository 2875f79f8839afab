"""A random hand on any of Qt's controls."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)

from tests.gui.window.user import entries

NUMBERS = ("0", "1", "0.5", "0.1", "0.95", "90%", "-1", "2.5", "100", "1e300", "nan", "x", "")
NAMES = ("<b>x</b>", "a&b", "=1+1", "$x$", "_x", "", "a long name " * 12)
KINDS = QAbstractButton, QComboBox, QLineEdit, QPlainTextEdit, QAbstractItemView, QTabBar


def usable(widgets):
    return [one for one in widgets if one.isVisible() and one.isEnabled()]


def click_one(user, chance, buttons):
    if not (buttons := usable(buttons)):
        return False
    button = chance.choice(buttons)
    if hasattr(button, "menu") and button.menu():
        button.menu().aboutToShow.emit()
        return user.menu_of(button, chance.choice) if entries(button.menu()) else False
    user.click(button)
    return _close_popup()


def pick_one(user, chance, choices):
    if not (choices := [one for one in usable(choices) if one.count()]):
        return False
    choice = chance.choice(choices)
    return user.pick(choice, choice.itemText(chance.randrange(choice.count())))


def work(user, chance, control):
    """One of `KINDS`."""
    if isinstance(control, QAbstractButton):
        click_one(user, chance, [control])
    elif isinstance(control, QComboBox):
        pick_one(user, chance, [control])
    elif isinstance(control, QTabBar):
        user.click(control, control.tabRect(chance.randrange(control.count())).center())
    elif isinstance(control, QAbstractItemView):
        _click_cell(user, chance, control)
    elif isinstance(control.parent(), QAbstractSpinBox):
        user.press(chance.choice(("Up", "Down", "PgUp", "PgDown")), control.parent())
    else:
        user.type(control, chance.choice(chance.choice((NUMBERS, NUMBERS, NAMES))))


def _click_cell(user, chance, view):
    """Or a heading. Near the left edge are the tick boxes."""
    port = view.viewport()
    across = chance.choice((10, chance.randrange(port.width() + 1)))
    user.click(port, QPoint(across, chance.randrange(1, min(port.height(), 160) + 2)))
    if isinstance(popup := QApplication.focusWidget(), QAbstractItemView) and _popup():
        for _ in range(chance.randrange(8)):
            QTest.keyClick(popup, Qt.Key.Key_Down)
        QTest.keyClick(popup, Qt.Key.Key_Enter)
        user.pause()
    _close_popup()


def _popup():
    return QApplication.activePopupWidget()


def _close_popup():
    while popup := _popup():
        popup.close()
