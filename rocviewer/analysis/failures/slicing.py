"""The columns of a source that have no role, each cut into slices."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.exploring.offshoots import Conditions
from rocviewer.analysis.exploring.values import MOST_CODES, among, bands
from rocviewer.analysis.written import number_text
from rocviewer.document.data.columns import OtherColumn, read_columns, source_table
from rocviewer.errors import InputError
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.table import Column
from rocviewer.tables.values.spelling import is_number

MOST_COLUMNS = 100
MOST_VALUES = 200
_QUARTILE_ROWS = 50_000


class Slicing(Struct, frozen=True, eq=False):
    column: str
    slices: dict[str, Conditions]
    """By the value, or by the band in words."""
    codes: NDArray[np.uint8]
    """Each row's place among `slices`."""


class Slicings(Struct, frozen=True):
    columns: list[Slicing]
    passed_over: list[str]
    """Columns with too many values, or past the limit."""


@cached("Reading the other columns")
def slicings_of(results: Results, data: Dataset) -> Slicings | NotEstimable:
    roles = data.recipe.roles
    taken = {data.truth_column, data.id_column, roles.count, roles.weight, roles.fold}
    taken |= {name for _, name in roles.class_scores}
    # The time to an event is half of the truth.
    taken |= {data.follow_up.column if data.follow_up else None}
    try:
        with source_table(data, results.progress) as (table, _):
            free = [column for column in table.columns if column.name not in taken]
            tried = [one for one in free[:MOST_COLUMNS] if not one.is_row_number]
            names = [column.name for column in tried if _may_be_sliced(column)]
        read = read_columns(data, names, results.progress, once=True) if names else {}
    except InputError as error:
        return NotEstimable(str(error))
    found = results.each(lambda _, column: _sliced(column), list(read.values()))
    done = {one.column for one in found if one}
    others = [column.name for column in (*tried, *free[MOST_COLUMNS:]) if column.name not in done]
    return Slicings([one for one in found if one and len(one.slices) > 1], others)


def _may_be_sliced(column: Column) -> bool:
    """Names and notes hardly repeat."""
    return column.kind == "number" or len(column.values) <= max(20, 0.45 * len(column.cells))


def _sliced(column: OtherColumn) -> Slicing | None:
    words = column.categories
    if words is None or (len(words.names) > MOST_CODES and all(map(is_number, words.names))):
        return _quartiles(column.name, column.positions())
    if len(words.names) > MOST_VALUES:
        return None
    codes = (words.codes + 1).astype(np.uint8)
    slices = {value or "(blank)": among(column.name, [value]) for value in ("", *words.names)}
    return Slicing(column.name, slices, codes)


def _quartiles(name: str, numbers: Floats) -> Slicing | None:
    """Cut at round numbers near the quartiles, so that a slice is just what its name says."""
    some = numbers[:: len(numbers) // _QUARTILE_ROWS | 1]
    if not len(some := some[np.isfinite(some)]):
        return None
    quartiles = np.quantile(some, [0.25, 0.5, 0.75], method="higher")
    gaps = np.diff(np.unique([some.min(), *quartiles, some.max()]))
    spread = gaps.min() if len(gaps) else 1.0
    cuts = np.unique(quartiles.round(1 - int(np.floor(np.log10(spread)))))
    codes = np.ones(len(numbers), np.uint8)
    for cut in cuts:
        codes += numbers >= cut
    codes[np.isnan(numbers)] = 0
    slices = bands(name, " ".join(map(number_text, cuts.tolist())))
    return Slicing(name, {"(blank)": among(name, [""]), **slices}, codes)
