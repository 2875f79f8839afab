"""What it means to click or drag a mark. The canvas reports a handle and where it was taken."""

from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis.cases import Counted
from rocviewer.analysis.cutoffs.operating import cutoff_at
from rocviewer.document import edits
from rocviewer.document.document import Document
from rocviewer.figures.views.scene import Scene
from rocviewer.stats.core.thresholds import point_at


class AtPoint(Struct, frozen=True):
    """Sets a curve's cut-off to the vertex that was taken. Vertex 0 is the point `first`."""

    label: ClassVar[str] = "move the cut-off"
    curve: int
    first: int = 0

    def point(self, cases: Counted, where: float) -> int:
        return self.first + int(where)

    def apply(self, scene: Scene, where: float) -> Document:
        curve = scene.document.find(self.curve)
        if curve is None or curve.locked or not isinstance(cases := scene.cases(curve), Counted):
            return scene.document
        point, now = self.point(cases, where), scene.chosen(curve)
        cutoff = cutoff_at(cases, point)
        # A click on the cut-off itself must not cost it its rule, or its being fixed beforehand.
        if cutoff is None or (now and now.point == point):
            return scene.document
        return edits.change(scene.document, [curve.key], cutoff=cutoff)


class AtScore(AtPoint, frozen=True):
    """Sets a curve's cut-off to the score that a guide was dragged to."""

    def point(self, cases: Counted, where: float) -> int:
        return point_at(cases.tally, where)


class RangeEdge(Struct, frozen=True):
    """One limit of the partial AUC's range."""

    label: ClassVar[str] = "change the partial range"
    edge: Literal["low", "high"]

    def apply(self, scene: Scene, where: float) -> Document:
        span = scene.settings.partial
        if span is None:
            return scene.document
        # A limit is quoted in papers, so a drag lands on round numbers.
        value = min(max(float(f"{where:.2g}"), 0.0), 1.0)
        low, high = (value, span.high) if self.edge == "low" else (span.low, value)
        if low >= high:
            return scene.document
        return edits.configure(scene.document, partial=replace(span, low=low, high=high))


class Selects(Struct, frozen=True):
    curve: int


class AtPeriod(Struct, frozen=True):
    """Picks the period of the dot that was taken. `starts` has each dot's first day."""

    curve: int
    starts: tuple[int, ...]
