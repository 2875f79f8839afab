"""The description of a figure that both renderers draw. All text is plain text."""

from collections.abc import Callable, Hashable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.document.figures import Annotation
from rocviewer.document.style import Style
from rocviewer.figures.model.polyline import Polyline
from rocviewer.stats.core.sample import Floats

INK = "ink"
"""As a colour: that of the text, whatever the theme."""
GREY = "#969696"
NO_KEY = Style(width=0.0, marker="none")
"""The style of a legend entry that has text and no sample."""
PLAIN_LABEL = Style(INK, marker="none")
GREY_LINE = Style(GREY, width=1.0, marker="none")
"""For chance, baselines and the like."""


class Axis(Struct, frozen=True):
    label: str
    low: float
    high: float
    """What "fit" shows; renderers add a small margin."""
    kind: Literal["rate", "number", "date", "deviate"] = "number"
    """A rate has ticks within 0..1 only, and can be shown in percent. Dates are days from 1970.

    Normal deviates are named as the percentages that they stand for.
    """
    log: bool = False
    """Values at or below 0 are then off the low end."""
    ticks: tuple[tuple[float, str], ...] | None = None
    """Fixed positions and names, for an axis of categories."""


class Line(Struct, frozen=True, eq=False):
    """Markers sit on real vertices and thin out where those crowd."""

    path: Polyline
    style: Style
    describe: Callable[[int], str] | None = None
    """The hover text of a vertex."""
    handle: Hashable | None = None
    """Makes the line answer to clicks and drags, which report this and a vertex."""


class Shade(Struct, frozen=True, eq=False):
    """The area under a rising line between two x, or to its right between two y, within 0..1."""

    path: Polyline
    colour: str
    along: Literal["x", "y"]
    low: float
    high: float


class Ribbon(Struct, frozen=True, eq=False):
    """A translucent area between two lines of at most a few thousand vertices."""

    x: Floats
    low: Floats
    high: Floats
    colour: str
    opacity: float = 0.18


class Dots(Struct, frozen=True, eq=False):
    """At most a few thousand markers."""

    x: Floats
    y: Floats
    style: Style
    hollow: bool = False
    describe: Callable[[int], str] | None = None
    handle: Hashable | None = None


class Whiskers(Struct, frozen=True, eq=False):
    """Error bars from `low` to `high` along one axis, `at` a place on the other."""

    along: Literal["x", "y"]
    at: Floats
    low: Floats
    high: Floats
    style: Style


class Guide(Struct, frozen=True):
    """A line across the plot where x, or y, has this value."""

    axis: Literal["x", "y"]
    value: float
    style: Style
    label: str = ""
    handle: Hashable | None = None
    """Makes the guide draggable."""


Mark = Line | Shade | Ribbon | Dots | Whiskers | Guide


class LegendEntry(Struct, frozen=True):
    name: str
    style: Style
    value: str = ""
    """As "AUC 0.861"."""
    interval: str = ""
    """As "95% CI 0.79–0.91"; figure files show it on request."""
    area: bool = False
    """The key is a patch of the colour rather than a line."""
    hint: bool = False
    """Advice for someone at the window, which figure files leave out."""


class Label(Struct, frozen=True):
    """Text within a plot. Unless it has been moved, it finds a place where it covers nothing."""

    annotation: Annotation
    """What it is in the document, with the place that it was moved to."""
    text: str
    style: Style = PLAIN_LABEL
    """Its curve's. That gives the line to its point a colour, and its text a marker in front."""
    anchor: tuple[float, float] | None = None
    """The point that it is about, and is joined to."""
    in_percent: str = ""
    """Its text where rates are shown in percent, if that differs."""


Corner = Literal["lower right", "lower left", "upper right", "upper left"]


class Plot(Struct, frozen=True, eq=False):
    """One pair of axes, with its marks and its legend."""

    x: Axis
    y: Axis
    marks: tuple[Mark, ...] = ()
    """Back to front."""
    legend: tuple[LegendEntry, ...] = ()
    legend_corner: Corner = "lower right"
    square: bool = False
    focus: tuple[float, float] | None = None
    """What "zoom +" closes in on while it is in sight; otherwise it keeps a line in sight."""
    message: str = ""
    """One line, where there is nothing to draw: what the view needs."""
    labels: tuple[Label, ...] = ()
    letter: str = ""
    title: str = ""
    """The two stand over the top left of a cell, and only its first plot has them."""
    legend_above: bool = False
    """As in a stack, whatever place was asked for."""
    scrolls: bool = False
    """Each tick of y is a row that needs its name. A screen scrolls, and a file grows taller."""
    ground: Callable[[float, float], Hashable] | None = None
    """The handle that a click at an x and a y reports, where it takes hold of no mark."""


Stack = tuple[Plot, ...]
"""Plots over one x axis, top to bottom. Several zoom along x only, and have their legends above."""


class Figure(Struct, frozen=True, eq=False):
    """A grid whose cells each hold a plot, or a stack of plots."""

    cells: tuple[Stack, ...]
    """In reading order."""
    columns: int = 0
    """0 for as many as suit the shape of the page."""
    legend: tuple[LegendEntry, ...] = ()
    """What holds for all cells. It goes under them."""

    @staticmethod
    def of(*plots: Plot) -> "Figure":
        """A figure of one cell."""
        return Figure((plots,))

    @staticmethod
    def blank(message: str = "") -> "Figure":
        bare = Axis("", 0, 1, ticks=())
        return Figure.of(Plot(bare, bare, message=message))

    @property
    def plots(self) -> list[Plot]:
        return [plot for stack in self.cells for plot in stack]

    @property
    def first(self) -> Plot:
        return self.cells[0][0]

    @property
    def entries(self) -> list[LegendEntry]:
        """Of all its legends."""
        return [*(entry for plot in self.plots for entry in plot.legend), *self.legend]

    @property
    def message(self) -> str:
        """Why there is nothing to draw in any plot, if that is so."""
        return self.first.message if all(plot.message for plot in self.plots) else ""

    def changed(self, change: Callable[[Plot], Plot]) -> "Figure":
        return replace(self, cells=tuple(tuple(map(change, stack)) for stack in self.cells))


class Viewport(Struct, frozen=True):
    """The part of a cell in sight, in the units of its axes; y is that of its first plot."""

    x_low: float
    x_high: float
    y_low: float
    y_high: float


Viewports = Mapping[int, Viewport]
"""By the number of each cell that is zoomed or panned."""
