"""How a curve looks."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

Dash = Literal["solid", "dashed", "dotted", "dash-dot"]
Marker = Literal["circle", "triangle", "square", "diamond", "triangle-down", "plus", "star", "none"]

# Red first, as in PoPS. Each shows on white and on a dark plot, and neighbours differ for
# colour-blind readers; seven markers over eight colours keep 56 curves distinct.
COLOURS = ("#d7191c", "#1f78c8", "#e69f00", "#009e73", "#b565c9", "#56b4e9", "#a0692f", "#8a8f98")
BLACK = "#000000"
"""On a dark screen it is drawn as the text is."""
_MARKERS: tuple[Marker, ...] = get_args(Marker)[:-1]


class Style(Struct, frozen=True):
    """Sizes are pixels on screen at scale 1; a figure file scales them with its font."""

    colour: str = COLOURS[0]
    dash: Dash = "solid"
    width: float = 2.0
    marker: Marker = "circle"
    marker_size: float = 7.0
    opacity: float = 1.0

    def marked(self, marker: Marker = "circle") -> "Style":
        """For dots, which a curve without markers needs too."""
        return replace(self, marker=marker) if self.marker == "none" else self


LOOKS = [
    Style(COLOURS[turn % len(COLOURS)], dash, marker=_MARKERS[turn % len(_MARKERS)])
    for dash in get_args(Dash)
    for turn in range(len(COLOURS) * len(_MARKERS))
]
"""Every style that a curve can be given unasked."""


def fresh_styles(count: int, taken: Iterable[Style]) -> list[Style]:
    """The next `count` styles: unused ones first, with the least used colour and marker."""
    used = Counter[object]()

    def use(style: Style) -> Style:
        used.update([style.colour, style.marker, (style.colour, style.marker, style.dash)])
        return style

    def wear(look: Style) -> tuple[int, bool, int, int]:
        times = used[look.colour, look.marker, look.dash]
        return times, look.dash != "solid", used[look.colour], used[look.marker]

    for style in taken:
        use(style)
    return [use(min(LOOKS, key=wear)) for _ in range(count)]
