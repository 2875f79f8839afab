"""Figure files. Safe to call from any thread; matplotlib is imported on first use."""

import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from rocviewer.document.figure_options import (
    DPIS,
    FONT_SIZES,
    SIZES_MM,
    FigureOptions,
)
from rocviewer.export.figure.page import DpiFor, Rendering, dpi_within, tall_enough
from rocviewer.figures.model.marks import Figure
from rocviewer.progress import Progress, unwatched
from rocviewer.safe_write import WriteError, replacing

FORMATS = {".pdf": "pdf", ".svg": "svg", ".png": "png", ".tiff": "tiff", ".tif": "tiff"}
_MOST_COPIED_PIXELS = 9_000_000
"""A double column at over 400 dpi. The window waits while the clipboard takes them."""

# matplotlib's settings and font caches belong to the whole process.
_DRAWING = threading.Lock()


def write_figure(
    figure: Figure,
    path: Path,
    options: FigureOptions,
    sources: Iterable[Path] = (),
    progress: Progress = unwatched,
) -> None:
    """In the format that the suffix names. Raises `WriteError`."""
    content = figure_bytes(figure, format_of(path), options, progress)
    progress(1.0)
    with replacing(path, sources) as file:
        file.write(content)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise WriteError(f"{path.name} must end in .pdf, .svg, .png or .tiff.")
    return FORMATS[path.suffix.lower()]


def figure_bytes(
    figure: Figure, format: str, options: FigureOptions, progress: Progress = unwatched
) -> bytes:
    """As "pdf", "svg", "png" or "tiff". Raises `WriteError` for options out of range."""
    return rendered(figure, format, options, progress).content


def rendered(
    figure: Figure,
    format: str,
    options: FigureOptions,
    progress: Progress = unwatched,
    dpi_for: DpiFor | None = None,
) -> Rendering:
    _check(options)
    with _DRAWING:
        from rocviewer.export.figure.drawing import drawn

        return drawn(figure, format.lower(), tall_enough(figure, options), dpi_for, progress)


def fonts(wanted: str) -> tuple[list[str], str]:
    """The installed families, and the one that is used when this one is asked for."""
    with _DRAWING:
        from rocviewer.export.figure.fonts import font_families, usable_family

        return font_families(), usable_family(wanted)


def for_clipboard(
    figure: Figure, options: FigureOptions, progress: Progress = unwatched
) -> Rendering:
    """As pixels, at a dpi that other programs can take."""
    return rendered(figure, "pixels", options, progress, partial(dpi_within, _MOST_COPIED_PIXELS))


def _check(options: FigureOptions) -> None:
    for name, value, (low, high) in (
        ("width in mm", options.width_mm, SIZES_MM),
        ("height in mm", options.height_mm, SIZES_MM),
        ("font size", options.font_size, FONT_SIZES),
        ("dpi", options.dpi, (1, DPIS[1])),
    ):
        if not low <= value <= high:
            raise WriteError(
                f"The figure's {name} must be from {low:g} to {high:g}, not {value:g}."
            )
