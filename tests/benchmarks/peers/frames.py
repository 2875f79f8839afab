"""A frame of pan, zoom or drag, beside matplotlib redrawing the same curves.

Each of `ROWS` returns our seconds and the peer's.
"""

import os
import statistics
import time
from functools import cache, lru_cache, partial

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import matplotlib.figure
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rocviewer.document.cutoff import Cutoff
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import Line
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.gui.plot.canvas import Canvas
from rocviewer.stats.core.sample import Sample
from tests.figures.made_up_scenes import scene_of
from tests.made_up_figures import altered, curves, point, staircase

WIDTH, HEIGHT = 900, 600
FRAMES = 40
LEFT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton
NO_BUTTON = Qt.MouseButton.NoButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


FAINT = "500 faint curves of 20,000 rows"


@cache
def ten_models():
    random = np.random.default_rng(0)
    positive = random.random(1_000_000) < 0.3
    odds = (np.exp(random.normal(positive * (0.5 + at / 5) - 1)) for at in range(10))
    return scene_of(*(Sample(one / (1 + one), positive) for one in odds), cutoff=Cutoff("youden"))


@lru_cache(maxsize=1)
def subject(name):
    """The figure, and matplotlib's time for a frame of its lines."""
    if name == FAINT:
        paths = [staircase(20_000, 0.5 + at / 250, at) for at in range(500)]
        figure = curves(paths, styles=[Style(width=1.0, marker="none", opacity=0.3)] * 500)
    else:
        figure = VIEWS[name].build(ten_models())
    return figure, matplotlib_frame(figure)


def matplotlib_frame(figure):
    ratio = application().devicePixelRatio()
    peer = matplotlib.figure.Figure((WIDTH / 100, HEIGHT / 100), 100 * ratio)
    canvas, low, high = FigureCanvasAgg(peer), figure.first.x.low, figure.first.x.high
    plots = peer.subplots(len(figure.plots), sharex=True, squeeze=False)[:, 0]
    for axes, panel in zip(plots, figure.plots, strict=True):
        axes.set(box_aspect=1 if figure.first.square else None, ylim=(panel.y.low, panel.y.high))
        for line in lines_of(panel):
            path, style = line.path, line.style
            x, y = (path.x / path.x_unit).clip(low, high), path.y / path.y_unit
            axes.plot(x, y, color="red", alpha=style.opacity, linewidth=style.width * 0.72)
    seconds = []
    for turn in range(5):
        plots[0].set_xlim(low - (high - low) * (turn + 1) / 200, high)
        started = time.perf_counter()
        canvas.draw()
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def lines_of(panel):
    return [mark for mark in panel.marks if isinstance(mark, Line)]


@cache
def application():
    return QApplication.instance() or QApplication([])


def send(canvas, kind, at, button=NO_BUTTON, held=NO_BUTTON):
    event = QMouseEvent(kind, QPointF(at), QPointF(at), button, held, NO_KEYS)
    QApplication.sendEvent(canvas, event)


def pan(canvas, figure, turn):
    at = QPoint(WIDTH // 2 + 2 * turn, HEIGHT // 2)
    if turn == 0:
        send(canvas, QEvent.Type.MouseButtonPress, at, MIDDLE, MIDDLE)
    send(canvas, QEvent.Type.MouseMove, at + QPoint(1, 0), held=MIDDLE)


def zoom(canvas, figure, turn):
    at = QPointF(WIDTH / 2, HEIGHT / 3)
    notch = QPoint(0, 60 if turn % 20 < 10 else -60)
    phase = Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), notch, NO_BUTTON, NO_KEYS, phase, False)
    QApplication.sendEvent(canvas, event)


def drag(canvas, figure, turn):
    """A point along a curve. The work of the window's panels is not part of this."""
    path = [line for line in lines_of(figure.first) if line.handle][-1].path
    vertex = len(path.x) * (turn + 10) // (FRAMES + 20)
    at = canvas.position(path.x[vertex] / path.x_unit, path.y[vertex] / path.y_unit)

    def show(_, where):
        ring = point(path, int(where))
        canvas.show_figure(altered(figure, marks=(*figure.first.marks, ring)), "view")

    if turn == 0:
        canvas.moved.connect(show)
        send(canvas, QEvent.Type.MouseButtonPress, at, LEFT, LEFT)
    send(canvas, QEvent.Type.MouseMove, at, held=LEFT)


def frame(name, move):
    """The median time from the event to the painted window."""
    app = application()
    figure, peer = subject(name)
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
    "A frame of panning, 10 curves of 1M rows; matplotlib": partial(frame, "roc", pan),
    "The same, zooming": partial(frame, "roc", zoom),
    "The same, dragging a cut-off": partial(frame, "roc", drag),
    f"A frame of panning, {FAINT}; matplotlib": partial(frame, FAINT, pan),
}
