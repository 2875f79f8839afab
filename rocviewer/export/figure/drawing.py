"""Shapes, drawn with matplotlib."""

import io
import re
from collections.abc import Callable
from contextlib import closing
from functools import cache

import matplotlib
import matplotlib.figure
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image

from rocviewer.document.figure_options import MM_PER_INCH, FigureOptions
from rocviewer.export.figure.fonts import Typeface
from rocviewer.export.figure.page import (
    FONT_PIXELS,
    LINE_PIXELS,
    DpiFor,
    Rendering,
    all_text,
    page_size,
    paper_page,
    pixel_size,
    points_per_pixel,
    subject_of,
    worded,
)
from rocviewer.export.figure.raster import pixels_of, strips_in
from rocviewer.export.figure.tiff import write_tiff
from rocviewer.figures.layout.cell import TICK, TICK_GAP, PlacedPlot
from rocviewer.figures.layout.frame import Positions
from rocviewer.figures.layout.page import Page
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
    one_line,
    outline,
)
from rocviewer.figures.layout.tracing import shapes_of
from rocviewer.figures.model.marks import INK, Figure
from rocviewer.progress import Progress, part
from rocviewer.safe_write import WriteError
from rocviewer.stats.core.sample import Floats
from rocviewer.version import __version__

_COLOURS = {INK: "black", PAPER: "white"}
_GRAINS = 0.25, 0.5, 1.0, 1.5
"""The first that keeps a vector file small is used. The last is 0.3 mm at a font size of 8."""
_MOST_VERTICES = 8000
_SHAPES_A_MILESTONE = 4
MOST_PIXELS = 100_000_000
_RASTER = "png", "tiff", "pixels"


def drawn(
    figure: Figure, format: str, options: FigureOptions, dpi_for: DpiFor | None, progress: Progress
) -> Rendering:
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        options = options.for_subject(subject_of(figure))
        figure = worded(figure, options)
        first, typeface = figure.first, Typeface(options.font, one_line(all_text(figure, options)))
        matplotlib.rcParams.update(
            {
                "text.parse_math": False,
                "text.hinting": "no_hinting",
                "path.simplify": False,
                "path.snap": False,
                # PDF can hold a font with PostScript outlines, from matplotlib, only as Type 3.
                "pdf.fonttype": 42 if typeface.is_truetype else 3,
                "svg.fonttype": "none",
                "svg.hashsalt": repr((options, first.x, first.y, first.legend)),
            }
        )
        lettering = Lettering(cache(lambda text: typeface.width(text, FONT_PIXELS)), LINE_PIXELS)
        page, options = paper_page(figure, options, lettering)
        options = replace(options, dpi=dpi_for(options)) if dpi_for else options
        _check_pixels(options, format)
        traced = _traced(page, part(progress, 0, 0.2))
        with closing(_Paper(options, typeface, format in _RASTER, progress)) as paper:
            for plot, shapes in zip(page.plots, traced, strict=True):
                paper.add_plot(plot, plot.grid + shapes)
            paper.add_shapes(paper.figure, page.notes, 1)
            if format == "pixels":
                return Rendering(b"", page, options, paper.pixels())
            return Rendering(paper.saved(format), page, options)


def _check_pixels(options: FigureOptions, format: str) -> None:
    width, height = pixel_size(options)
    if format in _RASTER and width * height > MOST_PIXELS:
        raise WriteError(
            f"{width:,} × {height:,} pixels is over the limit of {MOST_PIXELS // 10**6} million. "
            "Lower the dpi or the size, or save as PDF or SVG."
        )


def _traced(page: Page, progress: Progress) -> list[list[Shape]]:
    for attempt, grain in enumerate(_GRAINS):
        traced: list[list[Shape]] = [[] for _ in page.plots]
        for plot, shapes in zip(page.plots, traced, strict=True):
            for mark in plot.content.marks:
                progress(attempt / len(_GRAINS))
                shapes.extend(shapes_of(mark, plot.frame, grain))
        lines = [
            shape for shapes in traced for shape in shapes if isinstance(shape, Stroke | Patch)
        ]
        if sum(len(shape.points) for shape in lines) <= _MOST_VERTICES:
            break
    return traced


class _Milestone(Artist):
    """Draws nothing, and tells how far matplotlib has come."""

    def __init__(self, reached: Callable[[], None], depth: int) -> None:
        super().__init__()
        self._reached, self.zorder = reached, depth

    def draw(self, renderer: object) -> None:
        self._reached()


class _Paper:
    def __init__(
        self, options: FigureOptions, typeface: Typeface, raster: bool, progress: Progress
    ) -> None:
        self._options, self._typeface, self._progress = options, typeface, progress
        self._milestones = self._passed = 0
        self._font = typeface.font(options.font_size)
        self._bold = self._font.copy()
        self._bold.set_weight("bold")
        self._point = points_per_pixel(options)
        inches = options.width_mm / MM_PER_INCH, options.height_mm / MM_PER_INCH
        if raster:
            # matplotlib rounds a size down to whole pixels.
            width, height = pixel_size(options)
            inches = (width + 1e-6) / options.dpi, (height + 1e-6) / options.dpi
        self.figure = matplotlib.figure.Figure(inches, options.dpi, facecolor="white")
        width_pixels, height_pixels = page_size(options)
        self._to_fractions = Affine2D().scale(1 / width_pixels, -1 / height_pixels).translate(0, 1)

    def add_plot(self, plot: PlacedPlot, shapes: list[Shape]) -> None:
        box, point = plot.frame.box, self._point
        corners = self._to_fractions.transform([(box.left, box.bottom), (box.right, box.top)])
        axes: Axes = self.figure.add_axes((*corners[0], *(corners[1] - corners[0])))
        axes.patch.set_visible(False)
        for axis, scale, ticks in (
            (axes.xaxis, plot.frame.x, plot.x_ticks),
            (axes.yaxis, plot.frame.y, plot.y_ticks),
        ):
            names = [self._typeface.drawable(name) for _, name in ticks]
            axis.set_ticks(scale.place([value for value, _ in ticks]), names, font=self._font)
        for name in axes.get_yticklabels():
            name.set_verticalalignment("center" if "\n" in name.get_text() else "center_baseline")
        axes.set(xlim=(box.left, box.right), ylim=(box.bottom, box.top))
        axes.tick_params(length=TICK * point, width=point, pad=TICK_GAP * point)
        axes.spines[:].set(linewidth=point, zorder=len(shapes))
        axes.spines[["top", "right"]].set_visible(False)
        self.add_shapes(axes, shapes, 0)

    def add_shapes(
        self, to: Axes | matplotlib.figure.Figure, shapes: list[Shape], first: int
    ) -> None:
        for depth, shape in enumerate(shapes, first):
            if depth % _SHAPES_A_MILESTONE == first:
                self._milestones += 1
                self._progress(0.2)
                to.add_artist(_Milestone(self._pass_milestone, depth))
            to.add_artist(self._artist(shape, depth))

    def _pass_milestone(self) -> None:
        self._passed += 1
        self._progress(0.2 + 0.7 * min(self._passed / self._milestones, 1))

    def _artist(self, shape: Shape, depth: int) -> Artist:
        artist: Artist
        match shape:
            case Stroke():
                artist = self._stroke(shape)
            case PointMarkers():
                artist = self._markers(shape)
            case Patch():
                colour = _colour(shape.colour), shape.opacity
                artist = Polygon(_pairs(shape.points), facecolor=colour, linewidth=0)
            case Caption():
                baseline = shape.at + 0.36 * FONT_PIXELS * (1 if shape.upward else 1j)
                artist = Text(
                    baseline.real,
                    baseline.imag,
                    self._typeface.drawable(shape.text),
                    color=(_colour(shape.colour), shape.opacity),
                    fontproperties=self._bold if shape.bold else self._font,
                    horizontalalignment=shape.align,
                    rotation=90 * shape.upward,
                    rotation_mode="anchor",
                )
        artist.set(transform=self._to_fractions + self.figure.transFigure, zorder=depth)
        return artist

    def _stroke(self, stroke: Stroke) -> Line2D:
        points, style = stroke.points, stroke.style
        if stroke.pairs:
            points = np.insert(points, np.arange(2, len(points), 2), np.nan)
        dashes = [length / min(style.width or 1, 1) for length in DASHES[style.dash]]
        return Line2D(
            points.real,
            points.imag,
            color=(_colour(style.colour), style.opacity),
            linewidth=style.width * self._point,
            linestyle=(0, dashes) if dashes and style.width else "-",
            solid_capstyle="butt",
        )

    def _markers(self, markers: PointMarkers) -> Line2D:
        style, corners = markers.style, _pairs(outline(markers.style.marker).conj())
        colour = _colour(style.colour), style.opacity
        marker = MarkerStyle("o" if style.marker == "circle" else "none")
        size = style.marker_size * self._point
        if style.marker not in ("circle", "none"):
            marker = MarkerStyle(Path(np.vstack([corners, corners[:1]]), closed=True))
            # matplotlib scales a marker's furthest coordinate to half its size.
            size *= 2 * np.abs(corners).max()
        return Line2D(
            markers.points.real,
            markers.points.imag,
            linestyle="none",
            marker=marker,
            markersize=size,
            markerfacecolor="none" if markers.hollow else colour,
            markeredgecolor=colour,
            markeredgewidth=HOLLOW_EDGE * self._point * markers.hollow,
        )

    def saved(self, format: str) -> bytes:
        file, creator = io.BytesIO(), f"ROC Viewer {__version__}"
        if format == "pdf":
            FigureCanvasPdf(self.figure)
            self.figure.savefig(
                file, format="pdf", metadata={"Creator": creator, "CreationDate": None}
            )
        elif format == "svg":
            FigureCanvasSVG(self.figure)
            nothing = dict.fromkeys(["Creator", "Date", "Format", "Type"])
            self.figure.savefig(file, format="svg", metadata=nothing)
            rules = self._typeface.css(text.get_text() for text in self.figure.findobj(Text))
            return (
                _compact(file.getvalue().decode())
                .replace("</style>", f"{rules}</style>", 1)
                .encode()
            )
        else:
            # Journals refuse an alpha channel.
            image = Image.fromarray(self.pixels()).convert("RGB")
            if format == "tiff":
                write_tiff(image, file, self._options.dpi, part(self._progress, 0.9, 1))
            else:
                image.save(file, format, dpi=(self._options.dpi,) * 2)
        return file.getvalue()

    def pixels(self) -> NDArray[np.uint8]:
        size = pixel_size(self._options)
        self._milestones *= strips_in(*size)
        return pixels_of(self.figure, *size)

    def close(self) -> None:
        """Breaks the artists' reference cycles, which would take the window long to collect."""
        for artist in self.figure.findobj():
            vars(artist).clear()


def _compact(svg: str) -> str:
    """With paths to a hundredth of a point, where matplotlib writes millionths."""
    excess = re.compile(r"(?<=\.\d\d)\d+| \n")
    return re.sub(r'<path d="[^"]*"', lambda path: excess.sub("", path[0]), svg)


def _colour(name: str) -> str:
    return _COLOURS.get(name, name)


def _pairs(points: Positions) -> Floats:
    return np.column_stack([points.real, points.imag])
