"""The line and the area that every curve has, whatever its source."""

import numpy as np
from msgspec import Struct

from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats
from rocviewer.stats.core.tally import Tally


class Outline(Struct, frozen=True, eq=False):
    """Vertex i is (fp[i] / negatives, tp[i] / positives), so that a tally needs no copy."""

    fp: Floats
    tp: Floats
    negatives: float = 1.0
    positives: float = 1.0

    @property
    def as_tally(self) -> Tally:
        """With no scores, for a measure that needs only the shape."""
        return Tally(np.empty(0), self.tp, self.fp, False, False)


class Area(Struct, frozen=True):
    auc: float
    grade: str | None = None
    """Only a curve with cases is graded."""
    spread: float | None = None
    """The standard deviation of the AUC over folds."""
    averaged: int = 0
    """How many curves have gone into an average."""


def outline_of_tally(counts: Tally) -> Outline:
    return Outline(counts.fp, counts.tp, counts.negatives, counts.positives)


def auc_or_reason(area: Area | NotEstimable) -> float | NotEstimable:
    return area.auc if isinstance(area, Area) else area
