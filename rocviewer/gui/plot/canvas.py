"""The plot: it shows any figure, and answers to the pointer and the keys."""

from collections.abc import Callable, Hashable
from functools import partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rocviewer.figures.layout import zoom
from rocviewer.figures.layout.cell import LegendSide, Surface
from rocviewer.figures.layout.frame import Box
from rocviewer.figures.layout.legend import legends_showing
from rocviewer.figures.layout.page import Page, clear_sides, lay_out
from rocviewer.figures.layout.picking import Target, Targets, dragged_to, nearest_spot
from rocviewer.figures.model.marks import Figure, Guide, Stack, Viewport, Viewports
from rocviewer.gui.plot.graphics import Graphics, Hover
from rocviewer.gui.plot.painting import Theme, lettering_of
from rocviewer.gui.plot.row_scroller import RowScroller

_BORDER = 10
_REST_MS = 120
_WHEEL_NOTCH = 1.25
_ARROWS: dict[int, complex] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Down: -1j,
    Qt.Key.Key_Up: 1j,
}
_SCROLLING = Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End
_RESTYLING = QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.DevicePixelRatioChange


class _Drag(Struct):
    plot: int
    mark: Target
    """As it was when pressed, so that the drag stays on it when the figure is rebuilt."""
    where: float | None = None


class Canvas(QWidget):
    moved = Signal(object, object)
    """A mark's handle, and the vertex, dot or value that it was pressed at or dragged to."""
    released = Signal()
    stepped = Signal(int)
    """1 for Right and Up, -1 for Left and Down; ten times that with Shift."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._figure = Figure.blank()
        self._key: Hashable = None
        self._viewports: dict[Hashable, Viewports] = {}
        self._sides: list[LegendSide] = []
        self._targets: dict[tuple[int, bool], Targets] = {}
        self._drag: _Drag | None = None
        self._pan: tuple[int, complex] | None = None
        self._pressed = 0j
        """The cell that is being panned, and where the pointer last was."""
        self._lettering = lettering_of(self.font())
        self._graphics = Graphics(self)
        self.rows = RowScroller(self)
        self.rows.valueChanged.connect(self._follow_move)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._come_to_rest)
        self._page: Page
        self.setAccessibleName("Plot")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_figure(self._figure, None)

    def show_figure(self, figure: Figure, key: Hashable) -> None:
        """Each key keeps its own zoom."""
        if key != self._key or len(figure.cells) != len(self._sides):
            self._let_go()
        self._figure, self._key = legends_showing(figure, "values", hints=True), key
        self._graphics.show_marks(figure)
        self._lay_out(place_legend=self._drag is None)
        self.setAccessibleDescription(_in_words(figure))

    def viewport(self, key: Hashable) -> Viewports:
        """Empty when fitted."""
        return self._viewports.get(key, {})

    def zoom_in(self) -> None:
        self._move_view(zoom.stepped_in)

    def zoom_out(self) -> None:
        self._move_view(zoom.stepped_out)

    def fit(self) -> None:
        self._move_view(lambda *_: None)

    def forget_zooms(self) -> None:
        self._viewports.clear()

    def position(self, x: float, y: float, plot: int = 0) -> QPoint:
        """Where these values are drawn."""
        point = complex(self._page.plots[plot].frame.place(x, y))
        return QPoint(round(point.real), round(point.imag))

    @property
    def hover_text(self) -> str:
        return self._graphics.hover.text if self._graphics.hover else ""

    @property
    def settled(self) -> bool:
        """The last paint drew everything at full quality, labels too."""
        return not (self._rest.isActive() or self._graphics.unfinished)

    def sizeHint(self) -> QSize:
        return QSize(720, 560)

    def minimumSizeHint(self) -> QSize:
        return QSize(280, 220)

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESTYLING and hasattr(self, "_page"):
            self._lettering = lettering_of(self.font())
            self._lay_out(place_legend=True)
        elif event.type() == QEvent.Type.Leave:
            self._set_hover(None)
        elif event.type() == QEvent.Type.Hide:
            self._let_go()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._graphics.view.setGeometry(self.rect())
        if event.oldSize().isValid() and self._graphics.painted:
            self._keep_moving()
        self._lay_out(place_legend=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.rows.room and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.rows.wheelEvent(event)
            return
        point = _point(event)
        cell = self._cell_near(point)
        box = self._page.cells[cell].plots[0].frame.box
        x, y = (point.real - box.left) / box.width, (box.bottom - point.imag) / box.height
        about = complex(min(max(x, 0), 1), min(max(y, 0), 1))
        factor = _WHEEL_NOTCH ** (event.angleDelta().y() / 120)
        self._move_view(partial(zoom.zoomed, factor=factor, about=about), cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = _point(event), event.button() == Qt.MouseButton.LeftButton
        if self._drag or not (left or event.button() == Qt.MouseButton.MiddleButton):
            event.ignore()
        elif left and (found := self._under(point, draggable=True)):
            self._drag = _Drag(*found)
            self._drag_to(self._drag, point)
        else:
            self._pan, self._pressed = (self._cell_near(point), point), point
            self.setCursor(Qt.CursorShape.ClosedHandCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """On a mark, the first click has done all that is meant."""
        if not self._under(_point(event), draggable=True):
            self.mousePressEvent(event)
            self.fit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = _point(event)
        if self._drag:
            self._drag_to(self._drag, point)
        elif self._pan is not None:
            cell, way = self._pan[0], point - self._pan[1]
            box, self._pan = self._page.cells[cell].plots[0].frame.box, (cell, point)
            by = complex(way.real / box.width, -way.imag / box.height)
            self._move_view(partial(zoom.panned, by=by), cell)
        elif self.settled or len(self._figure.first.marks) < 40:
            self._point_at(point)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pan, point = self._pan, _point(event)
        if not event.buttons() & Qt.MouseButton.LeftButton:
            self._let_go()
        if pan and event.button() == Qt.MouseButton.LeftButton and abs(point - self._pressed) < 4:
            frame, ground = (
                self._page.cells[pan[0]].plots[0].frame,
                self._figure.cells[pan[0]][0].ground,
            )
            if ground and frame.box.holds(np.array(point)):
                place = float(frame.x.value(point.real)), float(frame.y.value(point.imag))
                self.moved.emit(ground(*place), 0.0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        way = _ARROWS.get(event.key())
        if event.key() in _SCROLLING:
            self.rows.keyPressEvent(event)
        elif way is None:
            super().keyPressEvent(event)
        elif event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._move_view(partial(zoom.panned, by=-way / 10))
        else:
            far = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.stepped.emit(round(way.real + way.imag) * (10 if far else 1))

    def _lay_out(self, place_legend: bool) -> None:
        figure = self.rows.in_sight(self._figure)
        right, bottom = self.width() - self.rows.room - _BORDER, self.height() - _BORDER
        surface = Surface(Box(_BORDER, _BORDER, right, bottom), self._lettering)
        if place_legend:
            self._sides = clear_sides(figure, {}, surface)
        if self._graphics.moving or self._drag:
            # Labels take too long to place in every frame of a pan, a zoom or a drag.
            figure = figure.changed(lambda plot: replace(plot, labels=()))
        self._page = lay_out(figure, self.viewport(self._key), surface, self._sides)
        self._targets.clear()
        self._graphics.hover = None
        theme = Theme.of(self.palette(), self.devicePixelRatioF())
        self._graphics.show_page(self._page, surface, theme)

    def _cell_near(self, point: complex) -> int:
        def away(at: int) -> float:
            return min(abs(plot.frame.box.centre - point) for plot in cells[at].plots)

        cells = self._page.cells
        return min(range(len(cells)), key=away)

    def _move_view(
        self, move: Callable[[Stack, Viewport | None], Viewport | None], cell: int | None = None
    ) -> None:
        """That of one cell, or of all."""
        before = self.viewport(self._key)
        after = {
            at: sight
            for at, stack in enumerate(self._figure.cells)
            if (sight := move(stack, before.get(at)) if cell in (None, at) else before.get(at))
        }
        if after != before:
            self._viewports[self._key] = after
            self._follow_move()

    def _follow_move(self) -> None:
        self._keep_moving()
        self._lay_out(place_legend=False)

    def _keep_moving(self) -> None:
        self._graphics.moving = True
        self._rest.start()

    def _come_to_rest(self) -> None:
        self._graphics.moving, self._graphics.unfinished = False, self.isVisible()
        if any(plot.labels for plot in self._figure.plots):
            self._lay_out(place_legend=False)
        self._graphics.refresh()

    def _under(self, point: complex, draggable: bool) -> tuple[int, Target] | None:
        for at, plot in enumerate(self._page.plots):
            if not plot.frame.box.grown(2).holds(point):
                continue
            if (at, draggable) not in self._targets:
                marks = [
                    mark
                    for mark in plot.content.marks
                    if getattr(mark, "handle" if draggable else "describe", None) is not None
                    and isinstance(mark, Target)
                ]
                traced = partial(self._graphics.layers[at].shapes, frame=plot.frame)
                self._targets[at, draggable] = Targets(marks, plot.frame, traced)
            if mark := self._targets[at, draggable].under(point):
                return at, mark
        return None

    def _point_at(self, point: complex) -> None:
        hover = None
        if found := self._under(point, draggable=False):
            frame, mark = self._page.plots[found[0]].frame, found[1]
            if not isinstance(mark, Guide) and mark.describe:
                spot = nearest_spot(mark, frame, point)
                if spot and frame.box.grown(1).holds(spot.at):
                    hover = Hover(mark.describe(spot.index), spot.at, mark.style.colour)
        self._set_hover(hover)
        found = self._under(point, draggable=True)
        self.setCursor(_cursor(found[1]) if found else Qt.CursorShape.ArrowCursor)

    def _set_hover(self, hover: Hover | None) -> None:
        if hover != self._graphics.hover:
            self._graphics.hover = hover
            self._graphics.refresh()

    def _drag_to(self, drag: _Drag, point: complex) -> None:
        plot, mark = self._page.plots[min(drag.plot, len(self._page.plots) - 1)], drag.mark
        where: float | None
        if isinstance(mark, Guide):
            axis = plot.content.x if mark.axis == "x" else plot.content.y
            where = dragged_to(mark, axis, plot.frame, point)
        else:
            spot = nearest_spot(mark, plot.frame, point)
            where = spot.index if spot else None
        if where != drag.where:
            drag.where = where
            self.moved.emit(mark.handle, where)

    def _let_go(self) -> None:
        dragging, self._drag, self._pan = self._drag is not None, None, None
        self.unsetCursor()
        if dragging:
            self._rest.start()
            self.released.emit()


def _point(event: QMouseEvent | QWheelEvent) -> complex:
    return complex(event.position().x(), event.position().y())


def _cursor(mark: Target) -> Qt.CursorShape:
    if not isinstance(mark, Guide):
        return Qt.CursorShape.PointingHandCursor
    return Qt.CursorShape.SplitHCursor if mark.axis == "x" else Qt.CursorShape.SplitVCursor


def _in_words(figure: Figure) -> str:
    parts = []
    for stack in figure.cells:
        parts.append(f"{', '.join(plot.y.label for plot in stack)} against {stack[0].x.label}")
        parts += [f"{entry.name} {entry.value}".strip() for entry in stack[0].legend[:20]]
    return figure.message or ". ".join([*parts, *(entry.name for entry in figure.legend)])
