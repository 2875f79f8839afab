"""A figure as it will be saved, drawn off the GUI thread. Its labels can be dragged."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rocviewer.document.figure_options import DPIS, MM_PER_INCH
from rocviewer.document.figures import Annotation, NamedFigure
from rocviewer.export.figure.file import rendered
from rocviewer.export.figure.page import Rendering, page_size
from rocviewer.figures.layout.frame import Box
from rocviewer.figures.panels import FinishedFigure
from rocviewer.gui.app.jobs import Job, Jobs
from rocviewer.progress import Progress

_PAUSE_MS = 40
_NUDGE = 0.02
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}

Finish = Callable[[NamedFigure, Progress], FinishedFigure]


class ShownLabel(Struct, frozen=True):
    panel: int
    annotation: Annotation
    area: QRectF
    plot: QRectF
    """Both in the widget's pixels."""

    @property
    def identity(self) -> tuple[int, Annotation]:
        return self.panel, self.annotation.unplaced


class FigurePreview(QWidget):
    failed = Signal(object)
    drawn = Signal()
    panel_picked = Signal(int)
    annotated = Signal(int, object, object)
    """A panel, one of its annotations, and what takes its place: None to remove it."""
    opened = Signal(int, object)
    """A panel, and a text of it that the user wants to change."""

    def __init__(self, finish: Finish, jobs: Jobs) -> None:
        super().__init__()
        self.image = QImage()
        self.finished: FinishedFigure | None = None
        self.rendering: Rendering | None = None
        self._finish, self._jobs = finish, jobs
        self._wanted: NamedFigure | None = None
        self._started: tuple[NamedFigure, int] | None = None
        self._job: Job | None = None
        self._current: tuple[int, Annotation] | None = None
        self._pressed: QPointF | None = None
        self._shift = QPointF()
        """How far the current label has been moved since it was drawn."""
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._draw)
        self.setAccessibleName("Preview")
        self.setAccessibleDescription("Space picks a label, the arrows move it, Delete removes it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(360, 300)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def up_to_date(self) -> bool:
        return self._job is None and not self._pause.isActive()

    @property
    def labels(self) -> list[ShownLabel]:
        if not (self.rendering and self.finished):
            return []
        page = self.rendering.page
        return [
            ShownLabel(
                panel,
                one.label.annotation,
                self._area(one.box),
                self._area(cell.plots[0].frame.box),
            )
            for panel, cell, labels in zip(
                self.finished.panel_of, page.cells, page.labels, strict=True
            )
            for one in labels
        ]

    def show_figure(self, figure: NamedFigure) -> None:
        self._wanted = figure
        self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = self._started = self._wanted = None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._pause.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "Drawing…")
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self._paper, self.image)
            painter.setPen(self.palette().mid().color())
            painter.drawRect(self._paper.adjusted(0, 0, -1, -1))
            if label := self._label:
                painter.setPen(QPen(self.palette().link().color(), 1.5, Qt.PenStyle.DashLine))
                painter.drawRect(label.area.translated(self._shift))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        label = self._label_at(point) if self.up_to_date else None
        self._current, self._pressed = (label.identity, point) if label else (None, None)
        if self.rendering and self.finished:
            areas = [self._area(cell.plots[0].frame.box) for cell in self.rendering.page.cells]
            away = [(area.center() - point).manhattanLength() for area in areas]
            self.panel_picked.emit(
                label.panel if label else self.finished.panel_of[away.index(min(away))]
            )
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            self._shift = event.position() - self._pressed
            self.update()
        over = self._pressed is not None or self._label_at(event.position())
        self.setCursor(Qt.CursorShape.SizeAllCursor if over else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._pressed = self._pressed is not None, None
        if dragged and self._shift.manhattanLength() > 2:
            self._report_move()
        elif dragged:
            self._shift = QPointF()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        label, key, labels = self._label, event.key(), [one.identity for one in self.labels]
        if key == Qt.Key.Key_Space and labels:
            after = labels.index(label.identity) + 1 if label else 0
            self._current, self._shift = labels[after % len(labels)], QPointF()
        elif label and key in _ARROWS:
            self._shift += _ARROWS[key] * _NUDGE * label.plot.width()
            self._report_move()
        elif label and key == Qt.Key.Key_Delete:
            self.annotated.emit(label.panel, label.annotation, None)
        elif label and key == Qt.Key.Key_F2:
            self._open()
        else:
            super().keyPressEvent(event)
        self.update()

    @property
    def _label(self) -> ShownLabel | None:
        return next((one for one in self.labels if one.identity == self._current), None)

    @property
    def _paper(self) -> QRectF:
        size, room = self.image.deviceIndependentSize(), QSizeF(self.size())
        if size.width() > room.width() or size.height() > room.height():
            size.scale(room, Qt.AspectRatioMode.KeepAspectRatio)
        spare = ((room - size) / 2).toSize()
        return QRectF(spare.width(), spare.height(), size.width(), size.height())

    def _area(self, box: Box) -> QRectF:
        assert self.rendering
        paper = self._paper
        scale = paper.width() / page_size(self.rendering.options)[0]
        return QRectF(
            box.left * scale, box.top * scale, box.width * scale, box.height * scale
        ).translated(paper.topLeft())

    def _label_at(self, point: QPointF) -> ShownLabel | None:
        return next((one for one in reversed(self.labels) if one.area.contains(point)), None)

    def _open(self) -> None:
        if (label := self._label) and label.annotation.kind == "text":
            self.opened.emit(label.panel, label.annotation)

    def _report_move(self) -> None:
        if label := self._label:
            middle, plot = label.area.center() + self._shift, label.plot
            shares = (
                (middle.x() - plot.left()) / plot.width(),
                (plot.bottom() - middle.y()) / plot.height(),
            )
            x, y = (round(min(max(share, 0.0), 1.0), 4) for share in shares)
            self.annotated.emit(label.panel, label.annotation, replace(label.annotation, x=x, y=y))

    def _draw(self) -> None:
        """One drawing at a time; the last figure wins."""
        if self._wanted is None or self._job:
            return
        named, options = self._wanted, self._wanted.options
        per_mm = min(self.width() / options.width_mm, self.height() / options.height_mm)
        dpi = min(int(per_mm * MM_PER_INCH * self.devicePixelRatioF()), DPIS[1])

        def work(progress: Progress) -> tuple[FinishedFigure, Rendering]:
            found = self._finish(named, progress)
            return found, rendered(found.figure, "png", replace(options, dpi=dpi), progress)

        if (named, dpi) != self._started:
            self._started = named, dpi
            self._job = self._jobs.start("", work, self._show, self._fail)

    def _show(self, outcome: tuple[FinishedFigure, Rendering]) -> None:
        self._job = None
        # While the arrows are moving a label, an overtaken picture would set it back.
        if self._shift.isNull() or (self._started and self._started[0] == self._wanted):
            self.finished, self.rendering = outcome
            self.image, self._shift = QImage.fromData(outcome[1].content), QPointF()
            self.image.setDevicePixelRatio(self.devicePixelRatioF())
            self.update()
            self.drawn.emit()
        self._draw()

    def _fail(self, error: BaseException) -> None:
        self._job = None
        self._pause.start()
        self.failed.emit(error)
