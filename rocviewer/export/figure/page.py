"""A figure laid out as its export options ask."""

import math
from collections.abc import Callable

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.document.figure_options import MM_PER_INCH, FigureOptions
from rocviewer.document.figures import may_grow
from rocviewer.figures.layout.cell import LegendSide, PlacedCell, Surface
from rocviewer.figures.layout.frame import Box
from rocviewer.figures.layout.legend import legends_showing
from rocviewer.figures.layout.page import Page, clear_sides, columns_of, lay_out, rows_with_legends
from rocviewer.figures.layout.shapes import Caption, Lettering, Shape
from rocviewer.figures.model.marks import Figure, Plot
from rocviewer.figures.palette import in_palette

FONT_PIXELS = 14.0
"""Lines and markers are as heavy beside the text as they would be on screen with this font."""
LINE_PIXELS = 1.22 * FONT_PIXELS
_BORDER = 5.0
_TALLEST_LEGEND = 60 * LINE_PIXELS

DpiFor = Callable[[FigureOptions], int]
"""Chooses a picture's dpi once its height is known, which a legend or a forest may add to."""


class Rendering(Struct, frozen=True, eq=False):
    content: bytes
    page: Page
    options: FigureOptions
    """With the height that the file has."""
    pixels: NDArray[np.uint8] | None = None
    """In place of the content, for the format "pixels": rows of opaque RGBA."""


def points_per_pixel(options: FigureOptions) -> float:
    return options.font_size / FONT_PIXELS


def page_size(options: FigureOptions) -> tuple[float, float]:
    per_mm = 72 / MM_PER_INCH / points_per_pixel(options)
    return options.width_mm * per_mm, options.height_mm * per_mm


def pixel_size(options: FigureOptions) -> tuple[int, int]:
    width, height = (mm / MM_PER_INCH * options.dpi for mm in (options.width_mm, options.height_mm))
    return round(width), round(height)


def dpi_within(most_pixels: int, options: FigureOptions) -> int:
    return int(options.dpi * min(math.sqrt(most_pixels / math.prod(pixel_size(options))), 1))


def tall_enough(figure: Figure, options: FigureOptions) -> FigureOptions:
    """Taller than was asked, where the rows of a forest would otherwise lose their names."""
    rows = max((len(plot.y.ticks or ()) for plot in figure.plots if plot.scrolls), default=0)
    lines = 1.15 * rows + 5 + 2.2 * bool(options.title) if rows else 0
    needed = lines * LINE_PIXELS * points_per_pixel(options) / 72 * MM_PER_INCH
    return replace(options, height_mm=math.ceil(needed)) if needed > options.height_mm else options


def subject_of(figure: Figure) -> str:
    return f"{figure.first.y.label} against {figure.first.x.label}"


def worded(figure: Figure, options: FigureOptions) -> Figure:
    """With the palette, the axis labels and the legend content that were asked for."""
    content = None if options.legend == "none" else options.legend_content
    x, y = figure.first.x.label, figure.first.y.label

    def labelled(plot: Plot) -> Plot:
        """A typed label stands for the first plot's, wherever that is repeated."""
        if options.x_label and plot.x.label == x:
            plot = replace(plot, x=replace(plot.x, label=options.x_label))
        if options.y_label and plot.y.label == y:
            plot = replace(plot, y=replace(plot.y, label=options.y_label))
        return plot

    figure = in_palette(figure, options.palette)
    return legends_showing(figure, content, hints=False).changed(labelled)


def all_text(figure: Figure, options: FigureOptions) -> str:
    texts = [options.title, "JanFebMarAprMayJunJulAugSepOctNovDec"]
    texts += [entry.name + entry.value + entry.interval for entry in figure.entries]
    for plot in figure.plots:
        texts += [label.text + label.in_percent for label in plot.labels]
        texts += [plot.letter, plot.title, plot.message, plot.x.label, plot.y.label]
        texts += [name for axis in (plot.x, plot.y) for _, name in axis.ticks or ()]
        texts += [getattr(mark, "label", "") for mark in plot.marks]
    return "".join(texts)


def paper_page(
    figure: Figure, options: FigureOptions, lettering: Lettering
) -> tuple[Page, FigureOptions]:
    """And the options with the page's true height, which may grow by a legend under the plots."""
    width, height = page_size(options)
    title = lettering.wrapped(options.title, width - 2 * _BORDER)
    line = lettering.height
    box = Box(_BORDER, _BORDER + line * 1.1 * len(title), width - _BORDER, height - _BORDER)
    surface = Surface(box, lettering, options.percent, options.grid)
    figure = replace(figure, columns=columns_of(figure, box))
    sides = _sides(figure, options, surface)
    if "below" in sides and may_grow(options):
        surface = _with_room_below(figure, surface, sides)
        extra_mm = (surface.box.bottom - box.bottom) * options.height_mm / height
        options = replace(options, height_mm=options.height_mm + extra_mm)
    page = lay_out(figure, {}, surface, sides)
    first, *others = page.cells
    half = max(map(lettering.width, title), default=0.0) / 2 + _BORDER
    centre = (box if others else first.plots[0].frame.box).centre.real
    middle = min(max(centre, half), width - half)
    top = (box.top if others else first.top) - line * 0.1
    captions: list[Shape] = [
        Caption(text, complex(middle, top - (len(title) - at - 0.5) * line), "center")
        for at, text in enumerate(title)
    ]
    return replace(page, cells=[replace(first, notes=first.notes + captions), *others]), options


def _plots_alone(figure: Figure, surface: Surface, sides: list[LegendSide]) -> list[PlacedCell]:
    return lay_out(figure.changed(lambda plot: replace(plot, labels=())), {}, surface, sides).cells


def _sides(figure: Figure, options: FigureOptions, surface: Surface) -> list[LegendSide]:
    """Unless asked otherwise, a legend goes where it costs the plot nothing, or else below."""
    if options.legend != "auto" and options.legend != "none":
        return [options.legend] * len(figure.cells)
    sides = clear_sides(figure, {}, surface)
    if not may_grow(options):
        return sides
    inside = _plots_alone(figure, surface, ["lower right"] * len(sides))
    for at, cell in enumerate(_plots_alone(figure, surface, sides)):
        shrunk = cell.plots[0].frame.box.width < inside[at].plots[0].frame.box.width - 1
        cut = cell.legend and (cell.legend.left_out or cell.legend.shortened)
        if cell.legend and (cut or (sides[at] == "right" and shrunk)):
            sides[at] = "below"
    # Panels look alike if their legends do.
    return ["below"] * len(sides) if "below" in sides else sides


def _with_room_below(figure: Figure, surface: Surface, sides: list[LegendSide]) -> Surface:
    """Taller, so that the plots keep the size that they have without legends."""
    rows = sum(rows_with_legends(figure, figure.columns))

    def taller(extra: float, beneath: float) -> Surface:
        box = replace(surface.box, bottom=surface.box.bottom + rows * extra)
        return replace(surface, box=box, beneath=beneath)

    tall = taller(_TALLEST_LEGEND, _TALLEST_LEGEND)
    legends = [cell.legend for cell in _plots_alone(figure, tall, sides) if cell.legend]
    if not legends:
        return surface
    beneath = max(legend.height for legend in legends) + 7
    spare = min(
        cell.lowest
        - cell.plots[-1].frame.box.bottom
        + (cell.top - surface.box.top) * (len(sides) == 1)
        for cell in _plots_alone(figure, surface, ["lower right"] * len(sides))
    )
    return taller(max(beneath - max(spare, 0), 0), beneath)
