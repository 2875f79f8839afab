"""One entry of the Graph and Don't Graph lists."""

from typing import Literal

from msgspec import Struct, field

from rocviewer.document.cutoff import Cutoff
from rocviewer.document.sources.kinds import Average, Series, Source
from rocviewer.document.style import Style


class Notes(Struct, frozen=True):
    """The user's own record, for the report."""

    score: str = ""
    model_version: str = ""
    data_version: str = ""
    units: str = ""
    """Of the score. They follow its cut-off wherever that is written."""


class Family(Struct, frozen=True):
    """Curves of one table that the lists show as one expandable entry."""

    key: int
    name: str
    kind: Literal["classes", "pairs", "folds", "groups", "periods", "readers"]


class Curve(Struct, frozen=True):
    key: int
    """Unique in a document, and kept through every edit."""
    name: str
    source: Source
    style: Style
    graphed: bool = True
    family: Family | None = None
    cutoff: Cutoff | None = None
    notes: Notes = field(default_factory=Notes)
    styled_by_user: bool = False
    """Otherwise it may be given another look, to tell it from other graphed curves."""
    probability: bool | None = None
    """The user's word on whether its score is a probability. None goes by the score's name."""
    directed_by_data: bool = False
    """Its direction is the one that gave the larger AUC."""
    picked_from: int = 0
    """The number of markers in the screen that it came from."""
    band_limits: tuple[float, ...] | None = None
    """Asks for likelihood ratios between these rising scores. With none, the data set them."""

    @property
    def series(self) -> Series | None:
        """The cases behind the curve, where it has any."""
        return self.source.series

    @property
    def average(self) -> Average | None:
        return self.source if isinstance(self.source, Average) else None

    def is_mean_of(self, kind: Literal["folds", "readers"]) -> bool:
        return self.average is not None and self.average.kind == kind

    @property
    def is_fold(self) -> bool:
        return self.series is not None and self.series.fold is not None

    @property
    def is_faint(self) -> bool:
        """One fold or one reader, which stands behind their mean."""
        among_readers = self.family is not None and self.family.kind == "readers"
        return self.is_fold or (among_readers and self.series is not None)

    @property
    def locked(self) -> bool:
        """Its cut-off was chosen on another curve, and a stray click must not move it."""
        return self.cutoff is not None and self.cutoff.borrowed_from is not None

    @property
    def is_reversed(self) -> bool:
        """Lower scores mean positive, which was not said on loading."""
        return any(
            series.lower
            and not series.panel
            and (self.directed_by_data or not series.dataset.scores[series.inputs[0]].lower)
            for series in self.source.members[:1]
        )

    @property
    def full_name(self) -> str:
        return self.name if self.family is None else f"{self.family.name}: {self.name}"
