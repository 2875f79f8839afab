"""One choice that restyles every curve of a figure: grey for print, or lines without markers."""

from typing import get_args

from msgspec.structs import replace

from rocviewer.document.figure_options import Palette
from rocviewer.document.style import BLACK, Dash, Style
from rocviewer.figures.model.marks import (
    GREY,
    INK,
    Figure,
    LegendEntry,
    Line,
    Mark,
    Plot,
    Ribbon,
    Shade,
)

_DASHES: tuple[Dash, ...] = get_args(Dash)
_SHADES = BLACK, "#787878"
_DOTS = "#4d4d4d"
"""Of a plot's one curve, so that black lines show on its dots."""


def in_palette(figure: Figure, palette: Palette) -> Figure:
    if palette.startswith("grey"):
        # A colour becomes the same grey in every panel.
        order = list(dict.fromkeys(colour for plot in figure.plots for colour in _colours(plot)))
        figure = figure.changed(lambda plot: _in_grey(plot, order))
    return figure.changed(_without_markers) if palette.endswith("lines") else figure


def _colour(mark: Mark | LegendEntry) -> str:
    return mark.colour if isinstance(mark, Ribbon | Shade) else mark.style.colour


def _colours(plot: Plot) -> list[str]:
    found = dict.fromkeys(_colour(one) for one in (*plot.legend, *plot.marks))
    return [colour for colour in found if colour not in (INK, GREY)]


def _in_grey(plot: Plot, order: list[str]) -> Plot:
    own = _colours(plot)
    lines = {(one.style.colour, one.style.dash) for one in plot.marks if isinstance(one, Line)}
    # Where a curve has both a solid and a dashed line, dashes mean something already.
    dashing = not any(
        dash != "solid" and (colour, "solid") in lines for colour, dash in lines if colour in own
    )

    def grey(colour: str) -> str:
        if colour not in own:
            return colour
        return (
            _SHADES[order.index(colour) % 2]
            if own[1:]
            else BLACK
            if lines & {(colour, "solid")}
            else _DOTS
        )

    def restyled(style: Style, line: bool) -> Style:
        dash = style.dash
        if (
            line
            and dashing
            and own[1:]
            and style.colour in own
            and dash == "solid"
            and style.opacity == 1
        ):
            dash = _DASHES[order.index(style.colour) // 2 % len(_DASHES)]
        return replace(style, colour=grey(style.colour), dash=dash)

    def mark(one: Mark) -> Mark:
        if isinstance(one, Ribbon | Shade):
            return replace(one, colour=grey(one.colour))
        return replace(one, style=restyled(one.style, isinstance(one, Line)))

    return replace(
        plot,
        marks=tuple(map(mark, plot.marks)),
        legend=tuple(replace(one, style=restyled(one.style, bool(lines))) for one in plot.legend),
        labels=tuple(replace(one, style=restyled(one.style, True)) for one in plot.labels),
    )


def _without_markers(plot: Plot) -> Plot:
    """Dots that are data, and their keys, keep theirs."""
    lined = {one.style for one in plot.marks if isinstance(one, Line) and one.style.width}

    def bare(style: Style) -> Style:
        return replace(style, marker="none") if style in lined else style

    return replace(
        plot,
        marks=tuple(
            replace(one, style=bare(one.style)) if isinstance(one, Line) else one
            for one in plot.marks
        ),
        legend=tuple(replace(one, style=bare(one.style)) for one in plot.legend),
        labels=tuple(replace(one, style=bare(one.style)) for one in plot.labels),
    )
