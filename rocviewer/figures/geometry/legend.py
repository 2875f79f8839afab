"""A legend as a tidy table: key, name, value and interval."""

import math
from dataclasses import dataclass, replace

import numpy as np

from rocviewer.document.figure_options import LegendContent
from rocviewer.figures.geometry.frame import Box
from rocviewer.figures.geometry.shapes import (
    Caption,
    Fill,
    Lettering,
    Markers,
    Shape,
    Stroke,
    one_line,
)
from rocviewer.figures.marks import Figure, LegendEntry

PADDING = 6.0
_KEY = 26.0
_KEY_GAP = 6.0
_GAP = 10.0
_COLUMN_GAP = 16.0
_MOST_ENTRIES = 120


@dataclass(frozen=True)
class Legend:
    entries: tuple[LegendEntry, ...]
    """Those that fit, with their names shortened to fit."""
    left_out: int
    rows: int
    row_height: float
    column_width: float
    value_end: float
    """From the left of its column."""
    width: float

    @property
    def height(self) -> float:
        return self.rows * self.row_height + PADDING

    def shapes(self, left: float, top: float) -> list[Shape]:
        def start(index: int) -> complex:
            column, row = divmod(index, self.rows)
            x = left + PADDING + column * (self.column_width + _COLUMN_GAP)
            return complex(x, top + PADDING / 2 + (row + 0.5) * self.row_height)

        shapes: list[Shape] = []
        for index, entry in enumerate(self.entries):
            at = start(index)
            shapes += key_shapes(entry, at, _KEY)
            shapes.append(Caption(entry.name, at + _KEY + _KEY_GAP))
            if entry.value:
                shapes.append(Caption(entry.value, at + self.value_end, "right"))
            if entry.interval:
                shapes.append(Caption(entry.interval, at + self.value_end + _GAP, opacity=0.75))
        if self.left_out:
            at = start(len(self.entries)) + _KEY + _KEY_GAP
            shapes.append(Caption(_more(self.left_out), at, opacity=0.75))
        return shapes


def legends_showing(figure: Figure, content: LegendContent | None) -> Figure:
    """With only this much in its legends, or with none."""

    def entries(legend: tuple[LegendEntry, ...]) -> tuple[LegendEntry, ...]:
        if content is None or content == "intervals":
            return legend if content else ()
        return tuple(
            LegendEntry(e.name, e.style, e.value if content == "values" else "", area=e.area)
            for e in legend
        )

    below = tuple(replace(panel, legend=entries(panel.legend)) for panel in figure.below)
    return replace(figure, legend=entries(figure.legend), below=below)


def key_shapes(entry: LegendEntry, start: complex, length: float) -> list[Shape]:
    """The sample of a style, with the very heavy and the very faint toned to fit a line of text."""
    style = entry.style
    if entry.area:
        patch = Box(start.real + 3, start.imag - 5, start.real + length - 3, start.imag + 5)
        return [Fill(patch.corners, style.colour, min(max(style.opacity, 0.2), 0.4))]
    style = replace(
        style,
        width=min(style.width, 5.0),
        marker_size=min(style.marker_size, 11.0),
        opacity=max(style.opacity, 0.45),
    )
    line: list[Shape] = [Stroke(np.array([start, start + length]), style, True)]
    return [*(line if style.width > 0 else []), Markers(np.array([start + length / 2]), style)]


def legend_within(
    entries: tuple[LegendEntry, ...],
    lettering: Lettering,
    width: float,
    height: float,
    spread: bool = False,
) -> Legend:
    """In one column, or if `spread` in as few rows as the width allows."""
    row_height = lettering.height * 1.12
    most_rows = max(1, int((height - PADDING) / row_height))
    measured = entries[: _MOST_ENTRIES if spread else most_rows]

    def widest(texts: list[str], gap: float) -> float:
        return max((lettering.width(one_line(text)) + gap for text in texts if text), default=0.0)

    values = widest([entry.value for entry in measured], _GAP)
    intervals = widest([entry.interval for entry in measured], _GAP)
    fixed = _KEY + _KEY_GAP + values + intervals
    # A name with no value beside it may run on under the values.
    wanted = max(
        lettering.width(one_line(entry.name)) - (0 if entry.value else values) for entry in measured
    )
    names = max(min(wanted, width - 2 * PADDING - fixed), min(wanted, 3 * lettering.height))
    columns = 1
    if spread:
        columns = max(1, int((width - 2 * PADDING + _COLUMN_GAP) / (fixed + names + _COLUMN_GAP)))
    places = min(most_rows * columns, len(measured))
    shown = entries if len(entries) <= places else entries[: max(places - 1, 1)]
    left_out = len(entries) - len(shown)
    if left_out:
        names = max(names, lettering.width(_more(left_out)) - values - intervals)
    cells = len(shown) + bool(left_out)
    rows = math.ceil(cells / columns)
    fitted = tuple(
        replace(entry, name=lettering.fitted(entry.name, names + (0 if entry.value else values)))
        for entry in shown
    )
    return Legend(
        fitted,
        left_out,
        rows,
        row_height,
        fixed + names,
        fixed + names - intervals,
        math.ceil(cells / rows) * (fixed + names + _COLUMN_GAP) - _COLUMN_GAP + 2 * PADDING,
    )


def _more(count: int) -> str:
    return f"and {count:,} more"
