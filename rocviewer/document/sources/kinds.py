"""What a curve is computed from. Sources are hashable, and results are cached by them.

Every source says the same things of itself, so that other code need not ask which kind it is:

- `data`: the dataset that it reads
- `series`: its sample of cases, if it has one of its own. Intervals and cut-offs need that
- `members`: every series that it is made from. Their `inputs` are the columns that it needs
- `can_be_tested`: whether a test against another curve is valid
- `mapped`: the same source with each of its members changed
"""

from collections.abc import Callable
from typing import ClassVar, Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.document.sources.panel import Panel
from rocviewer.document.sources.subsets import Contrast, Subset
from rocviewer.tables.dataset import Dataset, LabelTruth, Points


class Series(Struct, frozen=True, cache_hash=True):
    """One score over some rows of a dataset.

    In a multiclass dataset, score i sets class i against the rest, or against `rival`.
    """

    dataset: Dataset
    score: int | Panel
    """A place among the dataset's scores, or a panel of several columns."""
    lower: bool = False
    group: int | None = None
    fold: int | None = None
    period: tuple[int, int] | None = None
    """From and before: days from 1970, or batch codes."""
    rival: int | None = None
    subsets: tuple[Subset, ...] = ()
    """Only the rows that are in them all."""
    contrast: Contrast | None = None
    best_of_name: bool = False
    """Of the rows that share a name, only that with the most positive score."""
    horizon: float | None = None
    """With follow-up times: a case is positive if it had the event by then."""
    reader: int | None = None

    @property
    def data(self) -> Dataset:
        return self.dataset

    @property
    def series(self) -> "Series":
        return self

    @property
    def members(self) -> tuple["Series", ...]:
        return (self,)

    @property
    def can_be_tested(self) -> bool:
        """Folds share their training data, and a panel has learnt from its own cases.

        Readers are tested together, with the variation between them.
        """
        return self.fold is None and self.reader is None and not self.is_cross_validated

    @property
    def panel(self) -> Panel | None:
        return None if isinstance(self.score, int) else self.score

    @property
    def is_cross_validated(self) -> bool:
        return self.panel is not None and self.panel.frozen is None

    def mapped(self, change: Callable[["Series"], "Series"]) -> "Series":
        return change(self)

    def within(self, *subsets: Subset) -> "Series":
        return replace(self, subsets=tuple(dict.fromkeys((*self.subsets, *subsets))))

    @property
    def inputs(self) -> tuple[int, ...]:
        """The places of the dataset's scores that it needs."""
        if isinstance(self.score, int):
            return (self.score,)
        names = {one.name for one in self.score.inputs if one.covariate is None}
        return tuple(at for at, score in enumerate(self.dataset.scores) if score.name in names)

    @property
    def truth(self) -> NDArray[np.int8]:
        """Of every row, where the truth has two classes."""
        if self.contrast:
            return self.contrast.truth
        return self.label.codes if self.label else self.dataset.truth

    @property
    def label(self) -> LabelTruth | None:
        """The score's own truth, where each has one."""
        return self.dataset.scores[self.score].truth if isinstance(self.score, int) else None

    @property
    def truth_column(self) -> str:
        own = self.contrast or self.label
        return own.column if own else self.dataset.truth_column

    @property
    def keeps_best(self) -> bool:
        """A panel, or a reloaded file in which no name repeats, has no best row to keep."""
        return self.best_of_name and self.dataset.clusters is not None and not self.panel

    @property
    def score_name(self) -> str:
        score = self.score
        return (self.dataset.scores[score] if isinstance(score, int) else score).name

    @property
    def words(self) -> tuple[str, ...]:
        """What the values of an ordinal score stand for, lowest first."""
        return self.dataset.scores[self.score].words if isinstance(self.score, int) else ()


class Average(Struct, frozen=True, cache_hash=True):
    """Curves of one dataset, averaged vertically so that the area is their mean AUC.

    A micro average pools their decisions instead.
    """

    members: tuple[Series, ...]
    kind: Literal["folds", "macro", "weighted", "micro", "readers"]

    series: ClassVar[None] = None
    can_be_tested: ClassVar[bool] = False

    @property
    def data(self) -> Dataset:
        return self.members[0].dataset

    def mapped(self, change: Callable[[Series], Series]) -> "Average":
        return replace(self, members=tuple(map(change, self.members)))

    @property
    def of_all_classes(self) -> bool:
        """Rather than of folds or readers, or of the two ways round of one pair among several."""
        first = self.members[0]
        classes = len(first.dataset.scores)
        every_pair = len(self.members) == classes * (classes - 1)
        return self.kind not in ("folds", "readers") and (first.rival is None or every_pair)


class ReadyMade(Struct, frozen=True):
    """The points of a curve whose cases are not known."""

    data: Points

    series: ClassVar[None] = None
    members: ClassVar[tuple[Series, ...]] = ()
    can_be_tested: ClassVar[bool] = False

    def mapped(self, change: Callable[[Series], Series]) -> "ReadyMade":
        return self


Source = Series | Average | ReadyMade


def directed(source: Source, lower: bool) -> Source:
    return source.mapped(lambda series: replace(series, lower=lower))
