"""The pyqtgraph scene that shows a page: its axes, its marks, its notes and the hover text."""

import time
from collections.abc import Callable

import numpy as np
from msgspec import Struct
from pyqtgraph.graphicsItems.AxisItem import AxisItem
from pyqtgraph.graphicsItems.GraphicsWidget import GraphicsWidget
from pyqtgraph.widgets.GraphicsView import GraphicsView
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from rocviewer.figures.layout.cell import TICK, TICK_GAP, PlacedPlot, Surface
from rocviewer.figures.layout.frame import Box
from rocviewer.figures.layout.page import Page
from rocviewer.figures.layout.shapes import PAPER, Caption
from rocviewer.figures.model.marks import INK, Figure
from rocviewer.gui.plot.marks_layer import MarksLayer
from rocviewer.gui.plot.painting import Theme, paint, rectangle

_SECONDS_A_FRAME = 0.011
"""For curves; the rest of a sixtieth of a second goes on everything else."""
_AXIS_OPACITY = 0.55


class Hover(Struct, frozen=True):
    text: str
    at: complex
    colour: str


class _PaintedItem(GraphicsWidget):  # type: ignore[misc]
    def __init__(self, draw: Callable[[QPainter], None], depth: int) -> None:
        super().__init__()
        self._draw = draw
        self.setZValue(depth)

    def paint(self, painter: QPainter, *_: object) -> None:
        self._draw(painter)


class Graphics:
    """One scene unit is one pixel. The pointer and keys pass through to the parent."""

    def __init__(self, parent: QWidget) -> None:
        self.view = GraphicsView(parent, background=None)
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAcceptDrops(False)
        self.view.viewport().setAcceptDrops(False)
        self.layers: list[MarksLayer] = []
        self.hover: Hover | None = None
        self.moving = False
        self.unfinished = False
        self.painted = False
        """Until then, a change of size is the window being laid out, and not a drag."""
        self._shown: tuple[Page, Surface, Theme] | None = None
        self._axes: list[tuple[AxisItem, AxisItem]] = []
        self._drawings = _PaintedItem(self._draw_marks, -1), _PaintedItem(self._draw_notes, 1)
        for drawing in self._drawings:
            self.view.addItem(drawing)
        self._next_frame = QTimer(parent, singleShot=True, interval=0)
        self._next_frame.timeout.connect(self.view.viewport().update)

    def show_marks(self, figure: Figure) -> None:
        plots = figure.plots
        while len(self.layers) < len(plots):
            self.layers.append(MarksLayer())
            self._axes.append((self._new_axis("bottom"), self._new_axis("left")))
        while len(self.layers) > len(plots):
            self.layers.pop()
            for axis in self._axes.pop():
                self.view.removeItem(axis)
        for layer, plot in zip(self.layers, plots, strict=True):
            layer.show(plot.marks)

    def show_page(self, page: Page, surface: Surface, theme: Theme) -> None:
        before, self._shown = self._shown, (page, surface, theme)
        restyled = before is None or before[1:] != (surface, theme)
        if restyled:
            for drawing in self._drawings:
                drawing.setGeometry(QRectF(self.view.rect()))
        drawn = [] if restyled or before is None else list(map(_ruling, before[0].plots))
        if drawn != list(map(_ruling, page.plots)):
            for plot, axes in zip(page.plots, self._axes, strict=True):
                self._rule(plot, *axes, surface, theme)
        self.refresh()

    def refresh(self) -> None:
        self.view.viewport().update()

    def _new_axis(self, side: str) -> AxisItem:
        axis = AxisItem(side)
        axis.setStyle(
            tickLength=int(TICK),
            tickTextOffset=int(TICK_GAP),
            tickAlpha=_AXIS_OPACITY,
            hideOverlappingLabels=200,
            autoExpandTextSpace=False,
        )
        self.view.addItem(axis)
        return axis

    def _rule(
        self, plot: PlacedPlot, x: AxisItem, y: AxisItem, surface: Surface, theme: Theme
    ) -> None:
        box = plot.frame.box
        below = Box(
            box.left, box.bottom - 0.5, box.right, box.bottom + 4 * surface.lettering.height
        )
        beside = Box(0, box.top, box.left + 0.5, box.bottom)
        x.setHeight(below.height)
        y.setWidth(beside.width)
        pen = QPen(theme.colour(INK, _AXIS_OPACITY), 1)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        for axis, place, scale, ticks in (
            (x, below, plot.frame.x, plot.x_ticks),
            (y, beside, plot.frame.y, plot.y_ticks),
        ):
            places = theme.crisp(scale.place([value for value, _ in ticks]), 1).tolist()
            axis.style["tickFont"] = self.view.font()
            axis.setPen(pen)
            axis.setTextPen(theme.colour(INK, 0.8))
            axis.setGeometry(rectangle(place))
            axis.setRange(scale.start, scale.end)
            axis.setTicks([[(at, name) for at, (_, name) in zip(places, ticks, strict=True)]])

    def _draw_marks(self, painter: QPainter) -> None:
        if self._shown is None:
            return
        page, _, theme = self._shown
        self.painted, self.unfinished = True, False
        painter.fillRect(self.view.rect(), theme.colour(PAPER))
        deadline = time.perf_counter()
        for plot, layer in zip(page.plots, self.layers, strict=True):
            deadline += _SECONDS_A_FRAME / len(self.layers)
            paint(painter, plot.grid, theme)
            if layer.paint(painter, plot.frame, theme, self.moving, deadline):
                self.unfinished = True
                self._next_frame.start()

    def _draw_notes(self, painter: QPainter) -> None:
        if self._shown is None:
            return
        page, surface, theme = self._shown
        painter.setFont(self.view.font())
        paint(painter, page.notes, theme)
        if self.hover:
            _draw_hover(painter, self.hover, surface, theme)


def _ruling(plot: PlacedPlot) -> object:
    return plot.frame, plot.x_ticks, plot.y_ticks


def _draw_hover(painter: QPainter, hover: Hover, surface: Surface, theme: Theme) -> None:
    lettering, room, x, y = surface.lettering, surface.box, hover.at.real, hover.at.imag
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in (PAPER, 4.0), (hover.colour, 1.5):
        painter.setPen(QPen(theme.colour(colour), width))
        painter.drawEllipse(QPointF(x, y), 6.5, 6.5)
    lines = [lettering.fitted(line, room.width * 0.7) for line in hover.text.splitlines()[:12]]
    if not lines:
        return
    width, height = max(map(lettering.width, lines)) + 20, len(lines) * lettering.height + 10
    left = x + 18 if x + 18 + width <= room.right else max(x - 18 - width, room.left)
    top = y + 18 if y + 18 + height <= room.bottom else max(y - 18 - height, room.top)
    left, top = theme.crisp(np.array([left, top]), 1).tolist()
    painter.setPen(QPen(theme.colour(hover.colour), 1))
    painter.setBrush(theme.colour(PAPER, 0.96))
    painter.drawRoundedRect(QRectF(left, top, round(width), round(height)), 4, 4)
    first = complex(left + 10, top + 5 + lettering.height / 2)
    captions = (Caption(line, first + 1j * at * lettering.height) for at, line in enumerate(lines))
    paint(painter, captions, theme)
