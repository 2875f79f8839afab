"""Actions on the plot."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from rocviewer.figures.model.marks import Dots, Guide, Line
from tests.gui.window.user import entries
from tests.wear.actions.weights import often
from tests.wear.controls import click_one


@often(10)
def drag_on_plot(driver, user, chance):
    if not user.canvas.isVisible():
        return False
    marks = [(at, m) for at, panel in enumerate(user.plot.figure.plots) for m in panel.marks]
    held = [(at, mark) for at, mark in marks if getattr(mark, "handle", None)]
    places = [_anywhere(user, chance) for _ in range(chance.randint(1, 4))]
    if held and (start := _on_mark(user, chance, *chance.choice(held))):
        places[0] = start
    user.drag(*places)


@often(6)
def look_about(driver, user, chance):
    if not user.canvas.isVisible():
        return False
    QTest.mouseMove(user.canvas, _anywhere(user, chance))
    if chance.random() < 0.3:
        return user.wheel(_anywhere(user, chance), chance.randint(-3, 6))
    return click_one(user, chance, [user.window.zoom_in, user.window.zoom_out, user.window.fit])


@often(4)
def step(driver, user, chance):
    if not user.canvas.isVisible():
        return False
    user.press(chance.choice(("Left", "Right", "Up", "Shift+Right", "Shift+Left")), user.canvas)


@often(5)
def view_option(driver, user, chance):
    if not user.plot.options_button.isVisible() or len(entries(user.plot.options)) < 3:
        return False
    user.menu_of(
        user.plot.options_button,
        lambda texts: chance.choice([text for text in texts if "figure" not in text]),
    )


@often(2)
def ask_for_a_view(driver, user, chance):
    if not user.workspace.document.graphed:
        return False
    user.menu("View", chance.choice(("DET", "Enrichment")))


def _anywhere(user, chance):
    return QPoint(chance.randrange(1, user.canvas.width()), chance.randrange(user.canvas.height()))


def _on_mark(user, chance, place, mark):
    plot = user.plot.figure.plots[place]
    if isinstance(mark, Line) and len(mark.path.x):
        at = chance.randrange(len(mark.path.x))
        x, y = mark.path.x[at] / mark.path.x_unit, mark.path.y[at] / mark.path.y_unit
    elif isinstance(mark, Dots) and len(mark.x):
        x, y = chance.choice(list(zip(mark.x, mark.y, strict=True)))
    elif isinstance(mark, Guide):
        middle = plot.x.high / 2 + plot.x.low / 2, plot.y.high / 2 + plot.y.low / 2
        x, y = (mark.value, middle[1]) if mark.axis == "x" else (middle[0], mark.value)
    else:
        return None
    if not (plot.x.low <= x <= plot.x.high) or user.plot.viewport or user.canvas.rows.room:
        return None
    return user.canvas.position(x, y, place)
