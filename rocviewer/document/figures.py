"""The figures that a project keeps: their panels, and the labels in each."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.document.figure_options import PRESETS, FigureOptions
from rocviewer.document.settings import Overlays

MOST_PANELS = 9
_HEIGHTS_MM = {2: 92.0, 5: 128.0, 6: 128.0}
"""By the number of panels. Three or four go two by two, so that labels have room."""
_TWO_COLUMNS_MM = PRESETS["two-columns"].width_mm


class Annotation(Struct, frozen=True):
    """A label in a panel: a curve's cut-off, the p of two curves, or the user's own text."""

    kind: Literal["cutoff", "p", "text"]
    curves: tuple[int, ...] = ()
    text: str = ""
    x: float | None = None
    y: float | None = None
    """Its middle, in shares of the plot from the lower left. None until it has been dragged."""

    @property
    def unplaced(self) -> "Annotation":
        return replace(self, x=None, y=None)


class Zoom(Struct, frozen=True):
    """What was in sight of one of a view's plots."""

    cell: int
    x_low: float
    x_high: float
    y_low: float
    y_high: float


class FigurePanel(Struct, frozen=True):
    view: str
    curves: tuple[int, ...]
    """By key. A view of one curve shows the first."""
    overlays: Overlays = field(default_factory=Overlays)
    title: str = ""
    annotations: tuple[Annotation, ...] = ()
    """A cut-off's label is here only once it has been moved."""
    zooms: tuple[Zoom, ...] = ()

    def annotated(self, old: Annotation | None, new: Annotation | None) -> "FigurePanel":
        """With one annotation added, changed or removed. `old` is found wherever it has moved."""
        kept = list(self.annotations)
        unplaced = [one.unplaced for one in kept]
        at = unplaced.index(old.unplaced) if old and old.unplaced in unplaced else len(kept)
        kept[at : at + 1] = [new] if new else []
        return replace(self, annotations=tuple(kept))


class NamedFigure(Struct, frozen=True):
    name: str
    panels: tuple[FigurePanel, ...]
    options: FigureOptions = field(default_factory=FigureOptions)

    def with_panels(self, panels: Collection[FigurePanel]) -> "NamedFigure":
        """The page follows their number, unless the user has sized it."""
        options = self.options
        if (options.width_mm, options.height_mm) == _page_for(len(self.panels)):
            width, height = _page_for(len(panels))
            options = replace(options, width_mm=width, height_mm=height)
        return NamedFigure(self.name, tuple(panels), options)

    def without_curves(self, keys: Collection[int]) -> "NamedFigure":
        panels = (
            replace(
                panel,
                curves=tuple(key for key in panel.curves if key not in keys),
                annotations=tuple(a for a in panel.annotations if not set(a.curves) & set(keys)),
            )
            for panel in self.panels
        )
        return replace(self, panels=tuple(panels))


def may_grow(options: FigureOptions) -> bool:
    """Whether the page is a column's usual one. Any other size was asked for, and is kept."""
    usual = [_page_for(panels) for panels in range(1, MOST_PANELS + 1)]
    usual.append((_TWO_COLUMNS_MM, PRESETS["two-columns"].height_mm))
    return (options.width_mm, options.height_mm) in usual


def _page_for(panels: int) -> tuple[float, float]:
    if panels == 1:
        return FigureOptions().width_mm, FigureOptions().height_mm
    return _TWO_COLUMNS_MM, _HEIGHTS_MM.get(panels, _TWO_COLUMNS_MM)
