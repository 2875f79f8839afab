"""A frame of pan, zoom or drag, beside matplotlib redrawing the same curves.

Run `python -m tests.benchmarks.frames`. Each of `ROWS` returns our seconds and the peer's.
"""

import os
import statistics
import time
from dataclasses import replace
from functools import cache, partial

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import matplotlib.figure
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rocviewer.document.style import Style
from rocviewer.gui.plot.canvas import Canvas
from tests.made_up_figures import DIAGONAL, curves, point, sawtooth, staircase

WIDTH, HEIGHT = 900, 600
FRAMES = 40
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


@cache
def scene(name):
    """The figure, and matplotlib's time for a frame of it."""
    make, count, rows = {
        "10 ROC curves of 1M rows": (staircase, 10, 1_000_000),
        "10 precision-recall curves of 1M rows": (sawtooth, 10, 1_000_000),
        "10 ROC curves of 1,000 rows": (staircase, 10, 1000),
        "500 faint curves of 20,000 rows": (staircase, 500, 20_000),
    }[name]
    paths = [make(rows, 0.5 + 2 * at / count, at) for at in range(count)]
    faint = [Style(width=1.0, marker="none", opacity=0.2)] * count if count > 10 else None
    figure = curves(paths, styles=faint, under=(DIAGONAL,))
    return figure, matplotlib_frame(figure.marks[1:])


def matplotlib_frame(lines):
    ratio = application().devicePixelRatio()
    figure = matplotlib.figure.Figure((WIDTH / 100, HEIGHT / 100), 100 * ratio)
    canvas, axes = FigureCanvasAgg(figure), figure.add_subplot(box_aspect=1)
    for line in lines:
        path, style = line.path, line.style
        axes.plot(
            path.x / path.x_unit,
            path.y / path.y_unit,
            color=style.colour,
            alpha=style.opacity,
            linewidth=style.width * 0.72,
        )
    seconds = []
    for turn in range(5):
        axes.set_xlim(-0.03 + turn / 500, 1.03 + turn / 500)
        started = time.perf_counter()
        canvas.draw()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


@cache
def application():
    return QApplication.instance() or QApplication([])


def send(canvas, kind, at, button=NO_BUTTON, held=NO_BUTTON):
    event = QMouseEvent(kind, QPointF(at), QPointF(at), button, held, NO_KEYS)
    QApplication.sendEvent(canvas, event)


def pan(canvas, figure, turn):
    at = QPoint(WIDTH // 2 + 2 * turn, HEIGHT - 80)
    if turn == 0:
        send(canvas, QEvent.Type.MouseButtonPress, at, LEFT, LEFT)
    send(canvas, QEvent.Type.MouseMove, at, held=LEFT)


def zoom(canvas, figure, turn):
    at = QPointF(canvas.position(0.3, 0.7))
    notch = QPoint(0, 60 if turn % 20 < 10 else -60)
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), notch, NO_BUTTON, NO_KEYS, phase, False)
    QApplication.sendEvent(canvas, event)


def drag(canvas, figure, turn):
    path = figure.marks[-1].path
    vertex = len(path.x) * (turn + 10) // (FRAMES + 20)
    at = canvas.position(path.x[vertex] / path.x_unit, path.y[vertex] / path.y_unit)
    if turn == 0:
        canvas.moved.connect(
            lambda _, where: canvas.show_figure(
                replace(figure, marks=(*figure.marks, point(path, where))), "view"
            )
        )
        send(canvas, QEvent.Type.MouseButtonPress, at, LEFT, LEFT)
    send(canvas, QEvent.Type.MouseMove, at, held=LEFT)


def frame(name, move):
    """The median time from the event to the painted window."""
    app = application()
    figure, peer = scene(name)
    canvas = Canvas()
    canvas.resize(WIDTH, HEIGHT)
    canvas.show_figure(figure, "view")
    canvas.show()
    QTest.qWait(50)
    while not canvas.settled:
        QTest.qWait(20)
    seconds = []
    for turn in range(FRAMES):
        started = time.perf_counter()
        move(canvas, figure, turn)
        app.processEvents()
        seconds.append(time.perf_counter() - started)
    canvas.close()
    return statistics.median(seconds), peer


ROWS = {
    f"{move.__name__.capitalize()}, {name}": partial(frame, name, move)
    for name in (
        "10 ROC curves of 1M rows",
        "10 precision-recall curves of 1M rows",
        "10 ROC curves of 1,000 rows",
        "500 faint curves of 20,000 rows",
    )
    for move in (pan, zoom, drag)
}

if __name__ == "__main__":
    print("| Frame | ROC Viewer | matplotlib | Ratio |\n|---|---|---|---|")
    for label, row in ROWS.items():
        ours, peers = row()
        print(f"| {label} | {ours * 1e3:.1f} ms | {peers * 1e3:.0f} ms | {peers / ours:.0f}× |")
