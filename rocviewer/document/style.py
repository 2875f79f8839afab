"""How a curve looks."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct

Dash = Literal["solid", "dashed", "dotted", "dash-dot"]
Marker = Literal["circle", "triangle", "square", "diamond", "triangle-down", "plus", "star", "none"]

# Red first, as in PoPS. Each shows on white and on a dark plot, and neighbours differ for
# colour-blind readers; seven markers over eight colours keep 56 curves distinct.
COLOURS = ("#d7191c", "#1f78c8", "#e69f00", "#009e73", "#b565c9", "#56b4e9", "#a0692f", "#8a8f98")
_MARKERS: tuple[Marker, ...] = get_args(Marker)[:-1]


class Style(Struct, frozen=True):
    """Sizes are pixels on screen at scale 1; a figure file scales them with its font."""

    colour: str = COLOURS[0]
    dash: Dash = "solid"
    width: float = 2.0
    marker: Marker = "circle"
    marker_size: float = 7.0
    opacity: float = 1.0


def fresh_styles(count: int, taken: Iterable[Style]) -> list[Style]:
    """The next `count` styles, least used first."""
    looks = [
        (COLOURS[turn % len(COLOURS)], _MARKERS[turn % len(_MARKERS)])
        for turn in range(len(COLOURS) * len(_MARKERS))
    ]
    used = Counter[object]()
    for style in taken:
        used.update([style.colour, (style.colour, style.marker)])
    styles = []
    for _ in range(count):
        colour, marker = min(looks, key=lambda look: (used[look[0]], used[look]))
        used.update([colour, (colour, marker)])
        styles.append(Style(colour, marker=marker))
    return styles
