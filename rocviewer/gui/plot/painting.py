"""Shapes, drawn with Qt."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from msgspec import Struct
from pyqtgraph.functions import arrayToQPolygonF
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPalette, QPen, QPolygonF

from rocviewer.document.style import BLACK, Style
from rocviewer.figures.layout.frame import Box, Positions
from rocviewer.figures.layout.shapes import (
    DASHES,
    HOLLOW_EDGE,
    PAPER,
    Caption,
    Lettering,
    Patch,
    PointMarkers,
    Shape,
    Stroke,
    outline,
)
from rocviewer.figures.model.marks import INK
from rocviewer.stats.core.sample import Floats

_SCRIBBLE = 4000.0
"""Pixels. Qt strokes a wide line this long far faster in pieces, which look a shade heavier."""
_PHASES = 3
"""Positions within a pixel at which a marker is kept ready."""


class Theme(Struct, frozen=True):
    ink: str
    paper: str
    ratio: float
    """Device pixels to a pixel."""

    @staticmethod
    def of(palette: QPalette, ratio: float) -> "Theme":
        ink, paper = (
            palette.color(QPalette.ColorGroup.Active, role).name()
            for role in (QPalette.ColorRole.Text, QPalette.ColorRole.Base)
        )
        return Theme(ink, paper, ratio)

    def colour(self, name: str, opacity: float = 1.0) -> QColor:
        colour = QColor({INK: self.ink, BLACK: self.ink, PAPER: self.paper}.get(name, name))
        colour.setAlphaF(opacity)
        return colour

    def crisp(self, places: Floats, width: float) -> Floats:
        """The nearest places at which a line of this width covers whole device pixels."""
        half = max(round(width * self.ratio), 1) % 2 / 2
        return np.asarray((np.floor(places * self.ratio - half + 0.5) + half) / self.ratio)


def lettering_of(font: QFont) -> Lettering:
    metrics = QFontMetricsF(font)
    return Lettering(
        lru_cache(2048)(lambda text: metrics.horizontalAdvance(text)), metrics.height()
    )


def rectangle(box: Box) -> QRectF:
    return QRectF(box.left, box.top, box.width, box.height)


def blank(width: float, height: float, ratio: float) -> QImage:
    size = max(math.ceil(width * ratio), 1), max(math.ceil(height * ratio), 1)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image


def paint(painter: QPainter, shapes: Iterable[Shape], theme: Theme, hurried: bool = False) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for shape in shapes:
        match shape:
            case Stroke():
                _stroke(painter, shape, theme, hurried)
            case PointMarkers():
                _markers(painter, shape, theme)
            case Caption():
                _caption(painter, shape, theme)
            case Patch():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour(shape.colour, shape.opacity))
                painter.drawPolygon(_polygon(shape.points))


def _polygon(points: Positions) -> QPolygonF:
    polygon: QPolygonF = arrayToQPolygonF(points.real, points.imag)
    return polygon


def _stroke(painter: QPainter, stroke: Stroke, theme: Theme, hurried: bool) -> None:
    points, style = stroke.points, stroke.style
    if len(points) < 2 or style.width <= 0:
        return
    if stroke.pairs or (not hurried and _is_staircase(points)):
        points = theme.crisp(points.real, style.width) + 1j * theme.crisp(points.imag, style.width)
    hairline = style.width * theme.ratio <= 1
    in_pieces = style.dash == "solid" and not hairline and (hurried or _is_scribble(points))
    painter.setPen(_pen(style, theme, overlapping=in_pieces and not stroke.pairs))
    if stroke.pairs or in_pieces:
        ends = points.reshape(-1, 2) if stroke.pairs else np.column_stack([points[:-1], points[1:]])
        lines = PrimitiveArray(QLineF, 4)
        lines.resize(len(ends))
        lines.ndarray()[:] = ends.view(float)
        painter.drawLines(*lines.drawargs())
    else:
        painter.drawPolyline(_polygon(points))


def _is_scribble(points: Positions) -> bool:
    return len(points) > 200 and bool(np.abs(points[1:] - points[:-1]).sum() > _SCRIBBLE)


def _is_staircase(points: Positions) -> bool:
    strokes = points[1:] - points[:-1]
    square = (strokes.real * strokes.imag == 0) & (np.abs(strokes) >= 2)
    return bool(np.count_nonzero(square) > 0.7 * len(strokes))


@lru_cache(maxsize=256)
def _pen(style: Style, theme: Theme, overlapping: bool) -> QPen:
    # A colour that is faint on white would all but vanish on a dark ground. Ink turns light there.
    dim = style.colour not in (INK, BLACK) and QColor(theme.paper).lightnessF() < 0.5
    opacity = math.sqrt(style.opacity) if dim else style.opacity
    pen = QPen(theme.colour(style.colour, opacity), style.width)
    # Square caps close the corners between pieces, but would show through a translucent line.
    square = overlapping and style.opacity == 1
    pen.setCapStyle(Qt.PenCapStyle.SquareCap if square else Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.SvgMiterJoin)
    pen.setMiterLimit(1.5)
    if dashes := DASHES[style.dash]:
        pen.setDashPattern([length / min(style.width, 1) for length in dashes])
    return pen


def _markers(painter: QPainter, markers: PointMarkers, theme: Theme) -> None:
    if markers.style.marker == "none" or not len(markers.points):
        return
    stamps = _stamps(markers.style, markers.hollow, theme)
    middle, ratio = stamps[0].width() // 2, theme.ratio
    for point in (markers.points * (ratio * _PHASES)).tolist():
        x, x_phase = divmod(round(point.real), _PHASES)
        y, y_phase = divmod(round(point.imag), _PHASES)
        corner = QPointF((x - middle) / ratio, (y - middle) / ratio)
        painter.drawImage(corner, stamps[x_phase * _PHASES + y_phase])


@lru_cache(maxsize=256)
def _stamps(style: Style, hollow: bool, theme: Theme) -> list[QImage]:
    side = 1.6 * style.marker_size + 5
    colour = theme.colour(style.colour, style.opacity)
    stamps = []
    for x, y in np.ndindex(_PHASES, _PHASES):
        image = blank(side, side, theme.ratio)
        centre = (complex(x, y) / _PHASES + image.width() // 2 * (1 + 1j)) / theme.ratio
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, HOLLOW_EDGE) if hollow else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(theme.colour(PAPER, 0) if hollow else colour)
            painter.drawPolygon(_polygon(centre + outline(style.marker) * style.marker_size))
        stamps.append(image)
    return stamps


def _caption(painter: QPainter, caption: Caption, theme: Theme) -> None:
    font = QFont(painter.font())
    font.setBold(caption.bold)
    metrics = QFontMetricsF(font)
    share = {"left": 0.0, "center": 0.5, "right": 1.0}[caption.align]
    start = -share * metrics.horizontalAdvance(caption.text) if share else 0.0
    painter.save()
    painter.setFont(font)
    painter.setPen(theme.colour(caption.colour, caption.opacity))
    painter.translate(round(caption.at.real), round(caption.at.imag))
    if caption.upward:
        painter.rotate(-90)
    painter.drawText(QPointF(start, round(metrics.capHeight() / 2)), caption.text)
    painter.restore()
