"""A figure as the image that goes on the clipboard."""

import numpy as np
from PySide6.QtGui import QImage

from rocviewer.document.figure_options import MM_PER_INCH, FigureOptions
from rocviewer.export.figure.file import for_clipboard
from rocviewer.figures.model.marks import Figure
from rocviewer.progress import Progress


def image_to_copy(figure: Figure, options: FigureOptions, progress: Progress) -> tuple[QImage, int]:
    """And its dpi. For a job: Qt would hold the GIL to unpack a picture, and numpy does not."""
    drawn = for_clipboard(figure, options, progress)
    pixels, dpi = drawn.pixels, drawn.options.dpi
    assert pixels is not None
    image = QImage(pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)
    np.frombuffer(image.bits(), np.uint8)[:] = pixels.ravel()
    image.setDotsPerMeterX(round(1000 * dpi / MM_PER_INCH))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image, dpi
