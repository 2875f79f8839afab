"""All that a view is drawn from."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis.cache import Results, ready
from rocviewer.analysis.cases import Counted, counted
from rocviewer.analysis.cutoffs.operating import Chosen, chosen_on
from rocviewer.document.curve import Curve
from rocviewer.document.document import REVERSED, Document
from rocviewer.document.settings import Settings
from rocviewer.stats.core.estimate import NotEstimable

CROWD = 12


class Scene(Struct, frozen=True, eq=False, dict=True):
    results: Results
    document: Document
    selected: Curve | None = None
    period: int | None = None
    """A day or batch in the period that the Monitoring view marks."""
    on_screen: bool = False
    """On screen the selected curve is highlighted in a crowd. In a file it is not."""
    also_selected: tuple[Curve, ...] = ()

    @property
    def settings(self) -> Settings:
        return self.document.settings

    @property
    def level(self) -> float:
        return self.settings.uncertainty.level

    @cached_property
    def labels(self) -> dict[int, str]:
        return self.document.labels()

    @property
    def foremost(self) -> Curve | None:
        """The graphed curve with cases that a view of one curve shows."""
        curves = [curve for curve in self.document.graphed if curve.series]
        return self.selected if self.selected in curves else next(iter(curves), None)

    def showing(self, curves: list[Curve]) -> "Scene":
        """Only these curves, each under the label that it has here."""
        named = (replace(curve, name=self.labels[curve.key], family=None) for curve in curves)
        return Scene(self.results, replace(self.document, curves=tuple(named)))

    def legend_names(self) -> Iterator[tuple[Curve, str]]:
        """The graphed curves and their labels. Folds or readers that look alike share one entry."""
        graphed = self.document.graphed
        alike = Counter((curve.family, curve.style) for curve in graphed if curve.is_faint)
        for curve in graphed:
            label, look = self.labels[curve.key], (curve.family, curve.style)
            if not curve.is_faint or alike[look] == 1:
                yield curve, label
            elif number := alike.pop(look, 0):
                kind = "folds" if curve.is_fold else "readers"
                stem = label.removesuffix(REVERSED).removesuffix(curve.name)
                yield curve, f"{stem}Single {kind} ({number})"

    @cached_property
    def crowded(self) -> bool:
        """On screen, so many curves that their legend would take the room of the plot."""
        return self.on_screen and len(list(self.legend_names())) > CROWD

    def legend_curves(self) -> list[tuple[Curve, str]]:
        """Those that a legend of all curves names. In a crowd, the list names the others."""
        if self.crowded and self.selected:
            return [(self.selected, self.labels[self.selected.key])]
        return list(self.legend_names())

    def with_cases(self) -> Iterator[tuple[Curve, Counted]]:
        """The graphed curves that have both classes, as far as they have been counted yet."""
        found = ((curve, self.cases(curve)) for curve in self.document.graphed)
        return ((curve, cases) for curve, cases in found if isinstance(cases, Counted))

    def cases(self, curve: Curve | None) -> Counted | NotEstimable | None:
        """None for a curve without cases, and until they have been counted."""
        return ready(counted, self.results, curve.series) if curve and curve.series else None

    def chosen(self, curve: Curve | None) -> Chosen | None:
        """Where its cut-off falls, if it has one and that has been found."""
        return ready(chosen_on, self.results, curve, self.settings.stakes) if curve else None
