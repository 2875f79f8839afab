"""The user's data and choices, as one immutable value."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from msgspec import Struct, field
from msgspec.structs import replace

from rocviewer.document.curve import Curve
from rocviewer.document.figures import NamedFigure
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.tables.dataset import Dataset, Points

REVERSED = " (reversed)"


class PairingAnswer(Struct, frozen=True):
    """The user's word on whether two curves, given by key, come from the same cases."""

    first: int
    second: int
    paired: bool


class Document(Struct, frozen=True, dict=True, weakref=True):
    curves: tuple[Curve, ...] = ()
    """In the order of the lists."""
    settings: Settings = field(default_factory=Settings)
    pairings: tuple[PairingAnswer, ...] = ()
    figures: tuple[NamedFigure, ...] = ()
    keep_names: bool | None = None
    """Whether a project stores the names of the cases. None, until the user says, does not."""

    @property
    def graphed(self) -> list[Curve]:
        return [curve for curve in self.curves if curve.graphed]

    @property
    def datasets(self) -> list[Dataset | Points]:
        return list(dict.fromkeys(curve.source.data for curve in self.curves))

    @property
    def source_paths(self) -> list[Path]:
        """The files that no export may overwrite."""
        return [Path(file.path) for data in self.datasets for file in data.files]

    def find(self, key: int | None) -> Curve | None:
        return next((curve for curve in self.curves if curve.key == key), None)

    def mapped(self, change: Callable[[Series], Series]) -> "Document":
        """With every series of every curve changed."""
        curves = (replace(curve, source=curve.source.mapped(change)) for curve in self.curves)
        return replace(self, curves=tuple(curves))

    def labels(self) -> dict[int, str]:
        """What legends and tables call each curve: no family or file that all graphed share.

        One in which lower is positive is marked, unless all were loaded so.
        """
        graphed, labels = self.graphed, {curve.key: curve.full_name for curve in self.curves}
        if len({curve.family or curve.key for curve in graphed}) == 1:
            labels |= {curve.key: curve.name for curve in graphed}
        elif len(files := {curve.source.data for curve in graphed}) == 1:
            prefix = f"{files.pop().name}: "
            labels |= {curve.key: curve.full_name.removeprefix(prefix) for curve in graphed}
        ways = {series.lower for curve in graphed for series in curve.source.members[:1]}
        for curve in self.curves:
            lower = any(series.lower for series in curve.source.members[:1])
            if lower and (False in ways or curve.is_reversed):
                labels[curve.key] = labels[curve.key].removesuffix(REVERSED) + REVERSED
        return labels

    def paired(self, first: int, second: int) -> bool | None:
        """The user's choice for this pair of curves, if there is one."""
        return self._answers.get(frozenset((first, second)), self.settings.comparing.paired)

    @cached_property
    def _answers(self) -> dict[frozenset[int], bool]:
        return {frozenset((one.first, one.second)): one.paired for one in self.pairings}
