"""The views, in the order of their tabs."""

from collections.abc import Callable
from dataclasses import dataclass

from rocviewer.figures.forest import forest_figure
from rocviewer.figures.marks import Figure
from rocviewer.figures.roc import roc_figure
from rocviewer.figures.scene import Scene


@dataclass(frozen=True)
class View:
    key: str
    """Its name on the command line."""
    title: str
    build: Callable[[Scene], Figure]
    """Draws what is there so far, and never raises `Pending`."""
    applies: Callable[[Scene], bool]
    """Where it does not, the view has no tab and no place in the report. Must be instant."""


def has_cases(scene: Scene) -> bool:
    return any(curve.series for curve in scene.document.graphed)


def _has_several(scene: Scene) -> bool:
    return sum(curve.series is not None for curve in scene.document.graphed) > 1


VIEWS = {
    view.key: view
    for view in (
        View("roc", "ROC", roc_figure, lambda scene: True),
        View("forest", "Forest", forest_figure, _has_several),
    )
}
