"""Where the plots, axis names and legends of one cell of a figure go."""

from typing import Literal

import numpy as np
from msgspec import Struct

from rocviewer.document.style import Style
from rocviewer.figures.layout.frame import Box, Frame, Scale
from rocviewer.figures.layout.legend import PADDING, Legend, legend_within
from rocviewer.figures.layout.shapes import (
    PAPER,
    Caption,
    Lettering,
    Patch,
    Shape,
    Stroke,
    one_line,
)
from rocviewer.figures.layout.ticks import Ticks, ticks
from rocviewer.figures.layout.tracing import guide_captions
from rocviewer.figures.layout.zoom import fitted, in_sight
from rocviewer.figures.model.marks import INK, Axis, Corner, Guide, Plot, Stack, Viewport

LegendSide = Corner | Literal["right", "below"]

TICK = 4.0
TICK_GAP = 3.0
"""Between a tick and its name."""
_INSET = 6.0
_SMALLEST = 20.0
_GRID = Style(INK, width=1.0, opacity=0.09)


class Surface(Struct, frozen=True):
    """What a figure, or one of its cells, is laid out on."""

    box: Box
    lettering: Lettering
    percent: bool = False
    grid: bool = True
    gutter: float = 0.0
    """The least room for the y axis, which lines up the plots of a column."""
    in_grid: bool = False
    """A square then keeps to the top left, and is not centred."""
    span: tuple[float, float] | None = None
    """The top and the bottom of the axes, which line up the plots of a row."""
    beneath: float = 0.0
    """Room that is kept for a legend below, which may then be as tall as this."""


class PlacedPlot(Struct, frozen=True, eq=False):
    content: Plot
    frame: Frame
    x_ticks: Ticks
    """Nameless on all but the lowest plot of a stack."""
    y_ticks: Ticks
    grid: list[Shape]


class PlacedCell(Struct, frozen=True, eq=False):
    plots: list[PlacedPlot]
    notes: list[Shape]
    """Axis labels, guide labels, legends and the message, drawn over everything else."""
    top: float
    """Where the drawing begins."""
    lowest: float
    """How far down its axes could reach."""
    gutter: float
    legend: Legend | None
    legend_box: Box | None
    """That of a single plot, as is `legend`."""


def lay_out_cell(
    stack: Stack, viewport: Viewport | None, surface: Surface, side: LegendSide
) -> PlacedCell:
    first, stacked = stack[0], len(stack) > 1
    headed = stacked or first.legend_above
    lettering, line, room = surface.lettering, surface.lettering.height, surface.box
    sight = in_sight(stack, viewport)
    legend = None if headed else _outside_legend(first, surface, side)
    beside = legend.width + _INSET if legend and side == "right" else 0.0
    beneath = legend.height + _INSET if legend and side == "below" else 0.0
    beneath = max(beneath, surface.beneath)
    head_room = max(2.7 * line, room.height / 2.4 / len(stack))
    heads = [
        legend_within(plot.legend, lettering, room.width - 2 * line, head_room, spread=True)
        if headed and plot.legend
        else None
        for plot in stack
    ]
    gaps = [head.height if head else line * (0.7 if at else 0.3) for at, head in enumerate(heads)]
    headroom = heads[0] is None and any(
        isinstance(mark, Guide) and mark.axis == "x" and mark.label for mark in first.marks
    )
    gaps[0] += line * (0.8 * headroom + 1.2 * bool(first.letter or first.title))
    x_label = lettering.wrapped(_label(first.x, surface), room.width - beside - 4 * line)
    foot = TICK + TICK_GAP + line * (1 + len(x_label)) + 3 * bool(x_label)
    start, height = room.top, room.height - foot - beneath - sum(gaps)
    if surface.span:
        start, height = surface.span[0] - gaps[0], surface.span[1] - surface.span[0] - sum(gaps[1:])
    height = max(height, _SMALLEST * len(heads))

    def rows(top: float, height: float) -> list[Scale]:
        scales = []
        for plot, gap in zip(stack, gaps, strict=True):
            whole = fitted(plot.y)
            low, high = (whole.low, whole.high) if stacked else (sight.y_low, sight.y_high)
            first_row, top = top + gap, top + gap + height / len(stack)
            scales.append(Scale(low, high, round(top), round(first_row), plot.y.log))
        return scales

    # The names on the y axes decide the width that is left, which a square's height then follows.
    square = first.square and not stacked
    trial = rows(room.top, min(height, room.width - beside - 4 * line) if square else height)
    y_ticks = [_y_ticks(p.y, scale, surface) for p, scale in zip(stack, trial, strict=True)]
    y_labels = [
        lettering.wrapped(_label(plot.y, surface), scale.length + 0.6 * line)
        for plot, scale in zip(stack, trial, strict=True)
    ]
    parts = [part for each in y_ticks for _, name in each for part in name.split("\n")]
    names = max(map(lettering.width, ["0.0", *parts])) + TICK + TICK_GAP + 5
    gutter = max(names + line * max(map(len, y_labels)), surface.gutter)
    width = max(room.width - gutter - beside - line / 2, _SMALLEST)
    spare_height = 0.0
    if square:
        size = round(min(width, height))
        width, spare_height, height = size, height - size, size
    spare_width = max(room.width - gutter - width - beside - line / 2, 0)
    left = round(room.left + gutter + (0 if surface.in_grid else spare_width / 2))
    x = Scale(sight.x_low, sight.x_high, left, left + round(width), first.x.log)
    x_ticks = _x_ticks(first.x, x, surface)
    top = start + (0 if surface.in_grid else spare_height / 2)
    scales = rows(top, height)

    plots, notes = [], list[Shape]()
    for plot, y, named, label, head in zip(stack, scales, y_ticks, y_labels, heads, strict=True):
        frame = Frame(x, y)
        across = x_ticks if y is scales[-1] else [(value, "") for value, _ in x_ticks]
        grid = _grid(first.x, plot.y, frame, across, named) if surface.grid else []
        plots.append(PlacedPlot(plot, frame, across, named, [] if first.message else grid))
        for up, text in enumerate(reversed(label)):
            at = complex(left - names - (up + 0.5) * line, frame.box.centre.imag)
            notes.append(Caption(text, at, "center", upward=True))
        notes += guide_captions(plot.marks, frame, lettering, headroom and y is scales[0])
        if head:
            start = min(left - PADDING, room.right - head.width)
            notes += head.shapes(start, frame.box.top - head.height + 1)
    box = plots[-1].frame.box
    heading = 1j * ((room.top if surface.in_grid else top) + line / 2)
    if first.letter:
        notes.append(Caption(first.letter, left - gutter + heading, bold=True))
    if first.title:
        notes.append(Caption(lettering.fitted(first.title, room.right - left), left + heading))
    first_line = complex(box.centre.real, box.bottom + foot - (len(x_label) - 0.5) * line)
    notes += _centred(x_label, first_line, line)
    message = lettering.wrapped(first.message, box.width - line)
    notes += _centred(message, plots[0].frame.box.centre - 0.5j * line * (len(message) - 1), line)

    if headed or not first.legend:
        return PlacedCell(plots, notes, top, room.bottom - foot - beneath, gutter, None, None)
    inside = legend is None
    legend = legend or legend_within(
        first.legend, lettering, box.width - 2 * _INSET, box.height - 2 * _INSET
    )
    place = _legend_box(legend, side, first.legend_corner, box, foot, room)
    if inside:
        # Under the marks, so that it hides the grid and never a line.
        plots[0].grid.append(Patch(place.corners, PAPER, 0.82))
    return PlacedCell(
        plots,
        notes + legend.shapes(place.left, place.top),
        top,
        room.bottom - foot - beneath,
        gutter,
        legend,
        place,
    )


def _label(axis: Axis, surface: Surface) -> str:
    percent = surface.percent and axis.kind == "rate" and axis.label and "%" not in axis.label
    return f"{axis.label.replace('1 − ', '100 − ')} (%)" if percent else axis.label


def _centred(lines: list[str], first: complex, height: float) -> list[Shape]:
    return [Caption(text, first + 1j * height * at, "center") for at, text in enumerate(lines)]


def _y_ticks(axis: Axis, scale: Scale, surface: Surface) -> Ticks:
    found = ticks(axis, scale, surface.lettering, False, surface.percent)
    if axis.ticks is None:
        return found
    lettering, width = surface.lettering, surface.box.width
    apart = np.abs(np.diff(scale.place([value for value, _ in found]))).min(initial=scale.length)
    widest = max((lettering.width(one_line(name)) for _, name in found), default=0.0)
    if apart < 2.2 * lettering.height or widest <= width * 0.3:
        return [(value, lettering.fitted(name, width * 0.5)) for value, name in found]

    def on_two_lines(name: str) -> str:
        narrow = lettering.wrapped(name, width * 0.25)
        return "\n".join(
            lettering.wrapped(name, width * 0.45) if "…" in "".join(narrow) else narrow
        )

    return [(value, on_two_lines(name)) for value, name in found]


def _x_ticks(axis: Axis, scale: Scale, surface: Surface) -> Ticks:
    """A name that would run off the surface is left out, or for a category shortened."""
    found = ticks(axis, scale, surface.lettering, True, surface.percent)
    places = scale.place([value for value, _ in found])
    apart = np.abs(np.diff(places)).min(initial=scale.length) - 6
    named = []
    for (value, name), place in zip(found, places, strict=True):
        room = 2 * min(place - surface.box.left + 3, surface.box.right + 3 - place)
        if axis.ticks is not None:
            name = surface.lettering.fitted(name, min(room, apart))
        named.append((value, name if surface.lettering.width(name) <= room else ""))
    return named


def _grid(x: Axis, y: Axis, frame: Frame, x_ticks: Ticks, y_ticks: Ticks) -> list[Shape]:
    """Between two rates it covers only the unit square, which thus shrinks when zoomed out."""
    box = frame.box
    left, right, top, bottom = box.left, box.right, box.top, box.bottom
    if x.kind == y.kind == "rate":
        left, right = frame.x.place([0, 1]).clip(left, right)
        bottom, top = frame.y.place([0, 1]).clip(top, bottom)
    columns = frame.x.place([value for value, _ in x_ticks])[:, None] + [top * 1j, bottom * 1j]
    rows = frame.y.place([value for value, _ in y_ticks])[:, None] * 1j + [left, right]
    return [Stroke(np.concatenate([columns, rows], dtype=complex).ravel(), _GRID, pairs=True)]


def _outside_legend(plot: Plot, surface: Surface, side: LegendSide) -> Legend | None:
    if not plot.legend or side not in ("right", "below"):
        return None
    width, height, line = surface.box.width, surface.box.height, surface.lettering.height
    if side == "below":
        most = surface.beneath - _INSET if surface.beneath else height * 0.4
        return legend_within(plot.legend, surface.lettering, width, most, spread=True)
    spare = width - height - 2 * line if plot.square else 0.0
    return legend_within(
        plot.legend, surface.lettering, max(spare, width * 0.42), height - 3 * line
    )


def _legend_box(
    legend: Legend, side: LegendSide, corner: Corner, plot: Box, foot: float, room: Box
) -> Box:
    if side == "below":
        left = max(min(plot.centre.real - legend.width / 2, room.right - legend.width), room.left)
        top = plot.bottom + foot + _INSET
    elif side == "right":
        left = plot.right + _INSET + 3
        top = max(plot.bottom - legend.height, room.top) if "lower" in corner else plot.top
    else:
        left = plot.left + _INSET if "left" in side else plot.right - _INSET - legend.width
        top = plot.top + _INSET if "upper" in side else plot.bottom - _INSET - legend.height
    return Box(left, top, left + legend.width, top + legend.height)
