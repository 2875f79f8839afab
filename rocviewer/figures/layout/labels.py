"""Where labels go: as near their points as they can be without covering anything."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.document.style import Style
from rocviewer.figures.layout.cell import PlacedPlot, Surface
from rocviewer.figures.layout.frame import Box, Positions
from rocviewer.figures.layout.shapes import Caption, PointMarkers, Shape, Stroke
from rocviewer.figures.layout.tracing import shapes_of
from rocviewer.figures.model.marks import Label
from rocviewer.stats.core.ranks import Indices

_SQUARE = 3.0
"""The side of the squares in which the plot is marked as taken or free."""
_RING = 8.5
_KEY = 12.0
"""The room for a marker in front of the text."""
_MOST_MARKS = 60
_MOST_LINES = 8
_COVERING = 120.0
"""How much further a label would go to avoid covering one square."""
_CROSSING = 40.0
"""The same for each step of its leader through another leader or ring."""
_CONTENDERS = 600
_REACH = 0.2
"""Of the plot's width. Further from its point, a lone label would seem to be another curve's."""


class PlacedLabel(Struct, frozen=True, eq=False):
    label: Label
    box: Box
    shapes: list[Shape]


_Form = Literal["wide", "narrow", "first line"]
"""Of the labels of points. The last is for a plot with no room for more."""


class _Arrangement(Struct, frozen=True, eq=False):
    labels: list[PlacedLabel]
    form: _Form
    covering: int
    """How many of the labels cover something."""
    cost: float


def placed_labels(plot: PlacedPlot, legend: Box | None, surface: Surface) -> list[PlacedLabel]:
    """The best of a few arrangements: wide or narrow, and placed in one order or the other."""
    frame, marks = plot.frame, plot.content.marks
    labels = [
        (label, anchor)
        for label in plot.content.labels
        if (anchor := label.anchor and complex(frame.place(*label.anchor))) is None
        or frame.box.grown(1).holds(anchor)
    ]
    if not labels:
        return []
    room = _Room(frame.box)
    for mark in marks[:: -(1 + len(marks) // _MOST_MARKS)]:
        room.take_shapes(shapes_of(mark, frame, _SQUARE))
    for _, anchor in labels:
        if anchor is not None:
            room.take_ring(anchor)
    if legend:
        room.take_box(legend)

    def best(some: list[tuple[Label, complex | None]], form: _Form) -> _Arrangement:
        downward = sorted(some, key=lambda pair: (pair[1] or 0j).imag)
        orders = [downward, downward[::-1], some][: len(some)]
        return min(
            (_arranged(order, form, deepcopy(room), surface) for order in orders), key=_merit
        )

    # The form is chosen as if none had been dragged, so that a drag does not change it.
    unmoved = [(replace(one, annotation=one.annotation.unplaced), at) for one, at in labels]
    found = min(best(unmoved, "wide"), best(unmoved, "narrow"), key=_merit)
    reach = _REACH * frame.box.width if len(labels) == 1 else np.inf
    if found.covering or found.cost > reach:
        short = best(unmoved, "first line")
        if short.covering < found.covering or short.cost <= reach < found.cost:
            found = short
    return (found if unmoved == labels else best(labels, found.form)).labels


def _merit(arrangement: _Arrangement) -> tuple[int, float]:
    return arrangement.covering, arrangement.cost


def _arranged(
    labels: list[tuple[Label, complex | None]], form: _Form, room: "_Room", surface: Surface
) -> _Arrangement:
    """Those that the user has moved come first, so that the others keep clear of them."""
    lettering, total, covering, placed = surface.lettering, 0.0, 0, []
    for label, anchor in sorted(labels, key=lambda pair: pair[0].annotation.x is None):
        text = label.in_percent if surface.percent and label.in_percent else label.text
        parts = text.splitlines()[:_MOST_LINES]
        if form != "wide" and anchor is not None:
            parts[1:] = [one for part in parts[1:] for one in part.split(", ") if form == "narrow"]
        lines = [line for part in parts for line in lettering.wrapped(part, room.box.width - 12)]
        indents = [_KEY * (label.style.marker != "none"), *[0.0] * len(lines)]
        widths = (lettering.width(line) + indents[at] for at, line in enumerate(lines))
        size = complex(max(widths, default=0) + 6, len(lines) * lettering.height + 2)
        cost, covers, box = room.place(size, anchor, label.annotation.x, label.annotation.y)
        first = complex(box.left + 3, box.top + 1 + lettering.height / 2)
        shapes: list[Shape] = [
            Caption(line, first + indents[at] + 1j * at * lettering.height)
            for at, line in enumerate(lines)
        ]
        shapes.append(
            PointMarkers(np.array([first + 4]), replace(label.style, marker_size=7.0, opacity=1.0))
        )
        if anchor is not None and len(leader := _leader(anchor, box)):
            shapes.append(Stroke(leader, Style(label.style.colour, width=0.8, marker="none")))
            room.take_leader(leader)
        room.take_box(box)
        covering += covers
        placed.append(PlacedLabel(label, box, shapes))
        total += cost
    return _Arrangement(placed, form, covering, total)


def _nearest(point: complex, box: Box) -> complex:
    return complex(
        min(max(point.real, box.left), box.right), min(max(point.imag, box.top), box.bottom)
    )


def _leader(anchor: complex, box: Box) -> Positions:
    """From the ring to the nearest point of the box. Empty where they all but touch."""
    end = _nearest(anchor, box)
    length = abs(end - anchor)
    if length < _RING + 3:
        return np.empty(0, complex)
    return np.array([anchor + (end - anchor) * _RING / length, end])


def _along(starts: Positions, ends: Positions) -> Positions:
    """Points of straight strokes, close enough to mark every square that they cross."""
    counts = np.minimum(np.abs(ends - starts) / _SQUARE * 1.5, 2000).astype(int) + 2
    stroke = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(counts.sum()) - (counts.cumsum() - counts)[stroke]) / (counts[stroke] - 1)
    return np.asarray(starts[stroke] + share * (ends - starts)[stroke])


class _Room:
    """Which squares of a plot hold a mark, which hold text, and which a ring or a leader."""

    def __init__(self, box: Box) -> None:
        self.box = box
        shape = max(int(box.height / _SQUARE), 1), max(int(box.width / _SQUARE), 1)
        self._marks, self._text, self._pointers = np.zeros((3, *shape), bool)

    def take_shapes(self, shapes: list[Shape]) -> None:
        """A label may lie on a band or a shade."""
        for shape in shapes:
            if isinstance(shape, Stroke):
                every = 2 if shape.pairs else 1
                self._marks[
                    self._squares(_along(shape.points[:-1:every], shape.points[1::every]))
                ] = True
            elif isinstance(shape, PointMarkers):
                reach = np.linspace(-0.5, 0.5, 7) * shape.style.marker_size
                around = (reach[:, None] + 1j * reach).ravel()
                self._marks[self._squares((shape.points[:, None] + around).ravel())] = True

    def take_leader(self, leader: Positions) -> None:
        self._pointers[self._squares(_along(leader[:1], leader[1:]))] = True

    def take_ring(self, centre: complex) -> None:
        reach = np.linspace(-0.5, 0.5, 5) * _RING
        self._pointers[self._squares((centre + reach[:, None] + 1j * reach).ravel())] = True

    def take_box(self, box: Box) -> None:
        left, right = (max(int((x - self.box.left) / _SQUARE), 0) for x in (box.left, box.right))
        top, bottom = (max(int((y - self.box.top) / _SQUARE), 0) for y in (box.top, box.bottom))
        self._text[top : bottom + 1, left : right + 1] = True

    def place(
        self, size: complex, anchor: complex | None, x: float | None, y: float | None
    ) -> tuple[float, bool, Box]:
        """The best place for a box, with its cost and whether it or its leader covers anything."""
        plot = self.box
        if x is not None and y is not None:
            left = min(plot.left + x * plot.width - size.real / 2, plot.right - size.real)
            top = min(plot.bottom - y * plot.height - size.imag / 2, plot.bottom - size.imag)
            return 0.0, False, _box_at(complex(max(left, plot.left), max(top, plot.top)), size)
        # Text about no point keeps to the right, where a ROC plot is empty.
        aim = complex(plot.right, plot.top + 0.6 * plot.height) if anchor is None else anchor
        best = np.inf, True, _box_at(complex(plot.left, plot.top), size)
        for cost, covers, box in self._cheapest(size, aim):
            if cost >= best[0]:
                break
            leader = np.empty(0, complex) if anchor is None else _leader(anchor, box)
            path = self._squares(_along(leader[:1], leader[1:]))
            through_text = int(self._text[path].sum())
            cost += _COVERING * through_text + _CROSSING * int(self._pointers[path].sum())
            if cost < best[0]:
                best = cost, covers or through_text > 0, box
        return best

    def _cheapest(self, size: complex, aim: complex) -> Iterator[tuple[float, bool, Box]]:
        """The places for a box, by their distance from `aim` and by what they cover."""
        high, wide = int(size.imag / _SQUARE) + 2, int(size.real / _SQUARE) + 2
        # Text over text cannot be read at all, which is worse than text over a line.
        sums = np.pad(
            ((self._marks | self._pointers) + 3 * self._text).cumsum(0).cumsum(1), ((1, 0), (1, 0))
        )
        covered = (
            sums[high:, wide:] - sums[:-high, wide:] - sums[high:, :-wide] + sums[:-high, :-wide]
        )
        lefts = self.box.left + _SQUARE * (np.arange(covered.shape[1]) + 0.5)
        tops = self.box.top + _SQUARE * (np.arange(covered.shape[0]) + 0.5)
        dx = aim.real - np.clip(aim.real, lefts, lefts + size.real)
        dy = aim.imag - np.clip(aim.imag, tops, tops + size.imag)
        costs = (np.hypot(dx, dy[:, None]) + _COVERING * covered)[::2, ::2]
        for at in np.argsort(costs, axis=None)[:_CONTENDERS].tolist():
            row, column = divmod(at, costs.shape[1])
            yield (
                float(costs[row, column]),
                bool(covered[2 * row, 2 * column]),
                _box_at(complex(lefts[2 * column], tops[2 * row]), size),
            )

    def _squares(self, points: Positions) -> tuple[Indices, Indices]:
        points = (points[self.box.holds(points)] - complex(self.box.left, self.box.top)) / _SQUARE
        rows, columns = self._marks.shape
        return points.imag.astype(int).clip(0, rows - 1), points.real.astype(int).clip(
            0, columns - 1
        )


def _box_at(corner: complex, size: complex) -> Box:
    return Box(corner.real, corner.imag, corner.real + size.real, corner.imag + size.imag)
