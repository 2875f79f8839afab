"""The columns as they were read, for the checks to question and amend."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.tables import limits
from rocviewer.tables.dataset import Categories
from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.interpret.plan import Plan
from rocviewer.tables.interpret.truth import Truth
from rocviewer.tables.readers.ids import repeats
from rocviewer.tables.readers.labels import Labels, Watched
from rocviewer.tables.readers.missing_codes import extent
from rocviewer.tables.readers.numbers import Doubles, Numbers
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Recipe
from rocviewer.tables.values.spelling import label_name

FIRST_ROWS = 1000
"""Most suspicions are refuted by these alone. None is confirmed without all the rows."""
_FEW_LEVELS = 8


class Findings:
    def __init__(
        self,
        rows: RowsRead,
        plan: Plan,
        truth: Truth,
        scores: dict[str, Doubles],
        watched: Mapping[str, Labels | Numbers],
        ids: Mapping[str, pl.Series],
    ) -> None:
        self.rows, self.file, self.plan, self._watched = rows, rows.table.name, plan, watched
        self.truth, self.scores, self.ids, self.roles = truth, scores, ids, truth.roles
        self.combined: dict[str, tuple[str, ...]] = {}
        """By score, the columns that it was made from, if there are several."""

    @cached_property
    def factors(self) -> dict[str, Categories]:
        """The watched columns that kept to few values."""
        found = {name: _categories(reader) for name, reader in self._watched.items()}
        return {name: factor for name, factor in found.items() if factor and factor.names}

    @cached_property
    def has_unique_id(self) -> bool:
        """Then no case recurs."""
        return any(cells.count() and not repeats(cells) for cells in self.ids.values())

    @property
    def is_binary(self) -> bool:
        """There is one truth, of two classes."""
        return self.truth.classes is None and not self.roles.score_truths

    def give(self, **roles: Any) -> None:
        self.roles = replace(self.roles, **roles)

    def decide(self, decision: Decision, remedy: str | None = None) -> Alternative:
        """What the user said, or else the default. Raises Question if there is neither."""
        choice = decision.choice(Recipe(self.file, roles=self.roles))
        if choice is None:
            raise decision.question(self.file, remedy)
        self.rows.note(decision)
        return choice

    def may_drop(self, score: str) -> bool:
        """Not one that the user asked for, and not the last."""
        asked = score in self.roles.lower or score in self.plan.named_scores
        return score in self.scores and len(self.scores) > 1 and not asked

    def set_aside(self, score: str, why: str) -> None:
        if self.may_drop(score) and self.truth.classes is None:
            del self.scores[score]
            self.rows.unused[score] = why


def _categories(reader: Labels | Numbers) -> Categories | None:
    if isinstance(reader, Labels):
        overflowed = isinstance(reader, Watched) and reader.overflowed
        return None if overflowed else reader.categories(quietly=True)
    values = reader.so_far
    cells = pl.Series(values, nan_to_null=True)
    levels = cells.head(FIRST_ROWS).drop_nulls().unique().sort()
    codes = _codes(values, levels) if len(levels) <= _FEW_LEVELS else None
    if codes is None or np.count_nonzero(codes < 0) > cells.null_count():
        levels = cells.drop_nulls().unique().sort()
        if len(levels) > limits.WATCHED_VALUES:
            return None
        codes = np.searchsorted(levels.to_numpy(), values).astype(np.int32)
        codes[codes == len(levels)] = -1
    return Categories(reader.name, tuple(label_name(repr(level)) for level in levels), codes)


def _codes(values: Doubles, levels: pl.Series) -> NDArray[np.int32]:
    """For a few levels, comparing is quicker than searching. -1 where a value is not among them."""
    codes = np.zeros(len(values), np.int8)
    for place, level in enumerate(levels, 1):
        codes += (values == level).view(np.int8) * np.int8(place)
    return (codes - np.int8(1)).astype(np.int32)


def gap_between(codes: NDArray[np.integer], values: Doubles) -> tuple[float, float] | None:
    """Where a cut of the values gives exactly the codes 0 and 1, if one does."""
    for rows in (slice(FIRST_ROWS), slice(None)):
        first, second = sorted(extent(values[rows].compress(codes[rows] == c)) for c in (0, 1))
        if first[1] >= second[0]:
            return None
    return (first[1], second[0]) if second[0] <= second[1] else None


def is_two_valued(values: Doubles) -> bool:
    start = values[:FIRST_ROWS]
    if len(set(start[~np.isnan(start)].tolist())) > 2:
        return False
    low, high = extent(values)
    return bool(low < high and not ((values > low) & (values < high)).any())
