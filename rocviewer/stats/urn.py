"""Drawing one stratum with replacement."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

# One binomial draw costs about as much as drawing this many cases one by one.
_CASES_PER_BINOMIAL = 12


class Urn:
    """Cases in cells of equal ones. A draw takes as many cases as there are, with replacement."""

    def __init__(self, cases: Counts) -> None:
        self.cases = cases
        self._total = int(cases.sum())
        self._filled = np.flatnonzero(cases)
        self._by_cell = self._total > _CASES_PER_BINOMIAL * len(self._filled)
        if self._by_cell:
            self._chances = cases[self._filled] / self._total
        else:
            self._cell_of_case = np.repeat(np.arange(len(cases)), cases)

    def draw(self, random: np.random.Generator) -> Counts:
        """How many of the drawn cases come from each cell."""
        if self._by_cell:
            drawn = np.zeros_like(self.cases)
            drawn[self._filled] = random.multinomial(self._total, self._chances)
            return drawn
        picks = random.integers(self._total, size=self._total)
        return np.bincount(self._cell_of_case.take(picks), minlength=len(self.cases))
