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
        self.total = int(cases.sum())
        self._filled = np.flatnonzero(cases)
        self._by_cell = self.total > _CASES_PER_BINOMIAL * len(self._filled)
        if self._by_cell:
            self._chances = cases[self._filled] / self.total
        else:
            self._cell_of_case = np.repeat(np.arange(len(cases)), cases)

    def draw(self, random: np.random.Generator) -> Counts:
        """How many of the drawn cases come from each cell."""
        if self._by_cell:
            drawn = np.zeros_like(self.cases)
            drawn[self._filled] = random.multinomial(self.total, self._chances)
            return drawn
        picks = random.integers(self.total, size=self.total)
        return np.bincount(self._cell_of_case.take(picks), minlength=len(self.cases))

    def draw_without_replacement(self, random: np.random.Generator, number: int) -> Counts:
        """How many come from each cell when `number` different cases are drawn."""
        # Toss a coin for each case, then put the total right with cases chosen evenly. Unlike
        # numpy's hypergeometric draws this has no limit of a billion cases.
        chance = number / max(self.total, 1)
        if self.total == len(self._filled):
            drawn = self.cases * (random.random(len(self.cases)) < chance)
        else:
            drawn = random.binomial(self.cases, chance)
        surplus = int(drawn.sum()) - number
        if surplus:
            ends = (drawn if surplus > 0 else self.cases - drawn).cumsum()
            chosen = random.choice(ends[-1], abs(surplus), replace=False, shuffle=False)
            np.subtract.at(drawn, ends.searchsorted(chosen, "right"), np.sign(surplus))
        return drawn
