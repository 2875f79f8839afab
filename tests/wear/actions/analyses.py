"""Analyses whose dialogs need more care than a random hand gives them."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QLineEdit

from rocviewer.gui.dialogs.counts import CountsGrid
from rocviewer.gui.dialogs.plan import PlanDialog
from tests.gui.window.user import plain
from tests.wear.actions.weights import is_full, often
from tests.wear.controls import NUMBERS, pick_one, usable

_STUDIES = (
    *("Combine markers…", "Test the panel…", "Horizons…"),
    *("Average as readers", "Set against the other readers"),
)


@often(5)
def change_settings(driver, user, chance):
    if not user.workspace.document.graphed:
        return False
    if chance.random() < 0.4:
        user.menu("Analyse", "Measure", chance.choice)
    else:
        user.menu("Analyse", lambda texts: chance.choice([t for t in texts if t != "Measure"]))
    if user.dialog and user.dialog.windowTitle() == "Intervals":
        pick_one(user, chance, user.dialog.findChildren(QComboBox))
        user.fill(chance.choice(("95", "80", "99.9")), chance.choice(("100", "200")))
    elif user.dialog and hasattr(user.dialog, "error"):
        pick_one(user, chance, user.dialog.findChildren(QComboBox))
        for field in usable(user.dialog.findChildren(QLineEdit)):
            if chance.random() < 0.5:
                user.type(field, chance.choice(NUMBERS))


@often(2)
def type_counts(driver, user, chance):
    if is_full(user):
        return False
    again = user.window.commands["Counts…"].isVisible() and chance.random() < 0.7
    user.menu(*(("Edit", "Counts") if again else ("File", "Type counts")))
    if user.dialog and (grid := user.dialog.findChild(CountsGrid)):
        grid.results.setValue(chance.choice((2, 2, 5, 11)))
        for cell in usable(grid.cells)[:6]:
            user.type(cell, chance.choice(("0", "1", "7", "40", "1000000", "")))


@often(1)
def plan_a_study(driver, user, chance):
    user.menu("Analyse", "Plan a study")
    if isinstance(dialog := user.dialog, PlanDialog):
        pick_one(user, chance, [dialog.aim])
        pick_one(user, chance, [dialog.first, dialog.second])
        user.type(chance.choice(usable(dialog.fields.values())), chance.choice(NUMBERS))
        user.pause()


@often(5)
def ask_a_new_question(driver, user, chance):
    if not user.window.questions.curves() or is_full(user):
        return False
    user.menu("Analyse", chance.choice(("Choose cases", "Split by", "Compare other")))
    user.settle()
    if not hasattr(dialog := user.dialog, "offers"):
        return None
    user.pick_column(dialog.columns.item(chance.randrange(dialog.columns.count())).text())
    user.settle()
    if user.dialog is not dialog:
        return None
    for _ in range(min(dialog.values.rowCount(), 2)):
        dialog.values.setCurrentCell(chance.randrange(dialog.values.rowCount()), 0)
        QTest.keyClick(dialog.values, Qt.Key.Key_Space)
    for field in usable(dialog.findChildren(QLineEdit)):
        if chance.random() < 0.5:
            user.type(field, chance.choice(NUMBERS))
    if user.dialog is dialog:
        user.button("OK")
        user.settle()
    return None


@often(2)
def screen(driver, user, chance):
    if not user.window.questions.curves() or is_full(user):
        return False
    user.menu("Analyse", "Screen")
    user.settle()
    if hasattr(user.dialog, "graph_best"):
        user.button("Graph the best")
        user.settle()
    return None


@often(3)
def look_for_failures(driver, user, chance):
    if sum(curve.series is not None for curve in user.workspace.document.graphed) < 2:
        return False
    return user.menu("Analyse", chance.choice(("Slices", "Disagreement")))


@often(4)
def run_a_study(driver, user, chance):
    """Its commands apply to few selections, so it makes one."""
    workspace = user.workspace
    if not workspace.document.curves or is_full(user):
        return False
    data = chance.choice(workspace.document.curves).source.data
    keys = [curve.key for curve in workspace.document.curves if curve.source.data is data]
    workspace.select(*chance.sample(keys, min(len(keys), chance.choice((1, 3)))))
    workspace.announce()
    commands = [user.window.commands[text] for text in _STUDIES]
    if not (commands := usable(commands)):
        return None
    user.menu("Analyse", plain(chance.choice(commands).text()))
    dialog = user.dialog
    if table := getattr(dialog, "columns", None):
        for _ in range(chance.randint(0, 3)):
            table.setCurrentCell(chance.randrange(table.rowCount()), chance.choice((0, 0, 1)))
            user.press("Space", table)
    if hasattr(dialog, "error"):
        pick_one(user, chance, dialog.findChildren(QComboBox))
        for field in usable(dialog.findChildren(QLineEdit)):
            user.type(field, " ".join(chance.sample(NUMBERS, 2)))
    return None
