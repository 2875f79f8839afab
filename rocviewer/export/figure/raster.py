"""A figure as pixels, a strip at a time, since matplotlib holds the GIL to clear or fill them."""

import math
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from numpy.typing import NDArray

_STRIP_PIXELS = 6_500_000
"""At 600 dpi, a figure has one strip for each column of the page."""
_UNSEEN = 1.0, 1.0, 1.0, 1e-9


class _Strip(RendererAgg):
    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        """A line with no filling would be cut at the strip's edge, and its dashes begin anew."""
        super().draw_path(gc, path, transform, rgbFace or _UNSEEN)  # type: ignore[no-untyped-call]


def strips_in(width: int, height: int) -> int:
    return math.ceil(width * height / _STRIP_PIXELS)


def pixels_of(figure: Figure, width: int, height: int) -> NDArray[np.uint8]:
    """RGBA, on white. The figure is drawn once for each strip."""
    rows = math.ceil(height / strips_in(width, height))
    canvas: Any = _Strip(width, rows, figure.dpi)  # type: ignore[no-untyped-call]
    strip, whole = np.asarray(canvas.buffer_rgba()), figure.bbox_inches.frozen()
    pixels = np.empty((height, width, 4), np.uint8)
    figure.patch.set_visible(False)
    # A long legend would take most of the time, were it set again for each strip.
    texts = [each for each in figure.artists if isinstance(each, Text) and rows < height]
    boxes = [text.get_window_extent(canvas).expanded(1, 3) for text in texts]
    for top in range(0, height, rows):
        below = height - top - rows
        for text, box in zip(texts, boxes, strict=True):
            text.set_visible(box.ymax > below and box.ymin < below + rows)
        figure.bbox_inches.set(whole.translated(0, -below / figure.dpi))
        strip.fill(255)
        figure.draw(canvas)
        pixels[top : top + rows] = strip[: height - top]
    return pixels
