"""Tables that are in memory: data frames, and dicts of columns.

pandas and the tensor libraries are known by their methods, and never imported. A column is
converted only when it is wanted, and numbers are not copied.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import repeat
from typing import Any

import msgspec
import numpy as np
import polars as pl

from rocviewer.errors import InputError
from rocviewer.tables.formats.typed import LONGEST_VECTOR, Typed
from rocviewer.tables.limits import check_size
from rocviewer.tables.table import NESTED, Batches, Table, Wanted, sample_rows
from rocviewer.wording import listed, quoted

NamedCells = tuple[str, Any]
"""A column's name, and its cells as a list, a 1-D array or a series of polars or pandas."""


class Arrays(Typed):
    """Whole columns. Their lengths may differ, as with one array a class."""

    def __init__(self, name: str, kind: str, columns: list[NamedCells]) -> None:
        self._columns = columns
        height = max((len(cells) for _, cells in columns), default=0)
        check_size(name, len(columns), height)
        shown = min(sample_rows(len(columns)), height)
        start = [_padded(_series(_head(cells, shown)), shown).alias(own) for own, cells in columns]
        super().__init__(name, kind, start, height, self._whole)

    def _whole(self, places: list[int]) -> Iterator[list[pl.Series]]:
        columns = [_series(self._columns[at][1]) for at in places]
        height = max(map(len, columns))
        yield [_padded(column, height) for column in columns]

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        lengths = {name: len(self._columns[self.places[name]][1]) for name in wanted}
        if len(set(lengths.values())) > 1 and not padded:
            sizes = listed(f"{name} has {length:,}" for name, length in lengths.items())
            raise InputError(self.name, f"the arrays differ in length: {sizes}")
        self.height = max(lengths.values())
        return super().batches(wanted)


def open_frame(name: str, data: object) -> Table:
    """Rows are paired by their position, whatever index a series has."""
    try:
        return Arrays(name, "table", list(_columns(name, data)))
    except (TypeError, ValueError, RuntimeError, pl.exceptions.PolarsError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(name, f"the table cannot be read ({reason})") from None


def whole_frame(name: str, data: object) -> pl.DataFrame:
    """Every column of a table that `open_frame` has accepted."""
    columns = {title: _series(cells) for title, cells in _columns(name, data)}
    height = max(map(len, columns.values()), default=0)
    return pl.DataFrame({title: _padded(cells, height) for title, cells in columns.items()})


def _columns(name: str, data: Any) -> Iterator[NamedCells]:
    if isinstance(data, pl.LazyFrame):
        data = data.collect()
    if _is_pandas(data, 2):
        yield from _index_columns(data.index)
        named = list(data.items())
    elif isinstance(data, Mapping):
        named = list(data.items())
    elif isinstance(data, np.ndarray) and data.dtype.names:
        named = [(field, data[field]) for field in data.dtype.names]
    elif isinstance(data, pl.DataFrame):
        named = [(column.name, column) for column in data]
    elif hasattr(data, "__arrow_c_stream__") and not hasattr(data, "dtype"):
        named = [(column.name, column) for column in pl.DataFrame(data)]
    else:
        cause = f"a table is a data frame or a dict of columns, and this is {type(data).__name__}"
        raise InputError(name, cause, 'Name the columns, as in {"truth": y, "score": p}.')
    for key, values in named:
        yield from _unfolded(name, _title(key), values)


def _is_pandas(data: object, dimensions: int) -> bool:
    return hasattr(type(data), "iloc") and getattr(data, "ndim", None) == dimensions


def _index_columns(index: Any) -> Iterator[NamedCells]:
    """An index that only numbers the rows is no column."""
    for level, key in enumerate(index.names):
        values = index.get_level_values(level)
        if key is not None or values.dtype.kind not in "iu":
            yield "" if key is None else _title(key), values.to_series()


def _title(key: object) -> str:
    return " ".join(map(str, key)) if isinstance(key, tuple) else str(key)


def _unfolded(table: str, name: str, values: Any) -> list[NamedCells]:
    """The column, or one for each column of a matrix."""
    if isinstance(values, pl.Series) and isinstance(values.dtype, pl.Array):
        values = values.to_numpy()
    if isinstance(values, pl.Series) or _is_pandas(values, 1):
        return [(name, values)]
    if isinstance(values, pl.DataFrame) or _is_pandas(values, 2):
        parts = values.to_dict().items() if isinstance(values, pl.DataFrame) else values.items()
        return [(f"{name}_{_title(key)}", cells) for key, cells in parts]
    if hasattr(values, "detach"):  # a tensor may track gradients, or be on a graphics card
        values = values.detach().cpu()
    words = isinstance(values, list | tuple) and values and isinstance(values[0], str)
    array = np.asanyarray(values, object if words else None)
    if array.ndim not in (1, 2):
        held = f"has {array.ndim} dimensions" if array.ndim else f"is one {type(values).__name__}"
        raise InputError(table, f"{quoted(name)} {held}; a column has one value for each case")
    return matrix_columns(table, name, array)


def matrix_columns(table: str, name: str, array: np.ndarray) -> list[NamedCells]:
    """An array of one or two dimensions as columns, which are numbered if there are several."""
    if isinstance(array, np.matrix):
        array = np.asarray(array)
    if array.ndim == 1 or not array.size:
        return [(name, array.reshape(-1))]
    check_size(table, array.shape[1])
    if array.shape[1] == 1:
        return [(name, array[:, 0])]
    return [(f"{name}_{at}" if name else str(at), cells) for at, cells in enumerate(array.T)]


def _head(cells: Any, rows: int) -> Any:
    return (
        cells if len(cells) <= rows else cells.iloc[:rows] if _is_pandas(cells, 1) else cells[:rows]
    )


def _padded(cells: pl.Series, height: int) -> pl.Series:
    return cells.extend_constant(None, height - len(cells)) if len(cells) < height else cells


def _series(cells: Any) -> pl.Series:
    if isinstance(cells, pl.Series):
        return from_objects(cells.to_list()) if cells.dtype == pl.Object else cells.alias("")
    if isinstance(cells, list):
        return from_objects(cells)
    if isinstance(cells, np.ma.MaskedArray):
        return _series(cells.data).scatter(np.flatnonzero(np.ma.getmaskarray(cells)), None)
    if not isinstance(cells, np.ndarray):
        return _from_pandas(cells)
    kind = cells.dtype.kind
    if kind in "biu" or cells.dtype == np.float64:
        return pl.Series(cells.astype(cells.dtype.newbyteorder("="), copy=False))
    if kind == "S":
        return pl.Series(np.char.decode(cells, errors="replace"))
    if wider := {"f": "float64", "M": "datetime64[ms]"}.get(kind):
        return pl.Series(cells.astype(wider))
    return from_objects(cells.tolist())


def _from_pandas(cells: Any) -> pl.Series:
    if isinstance(cells.dtype, np.dtype) and cells.dtype.kind != "O":
        return _series(cells.to_numpy())
    if cells.dtype.name == "category":
        codes = pl.Series(cells.array.codes)
        return _series(cells.array.categories.to_series()).gather(codes.set(codes < 0, None))
    if getattr(cells.dtype, "tz", None):
        return _series(cells.dt.tz_localize(None))
    if cells.dtype.kind in "biuf":
        values = cells.to_numpy(cells.dtype.numpy_dtype, na_value=0)
        return _series(np.ma.MaskedArray(values, cells.isna().to_numpy()))
    return from_objects(cells.to_numpy(object, na_value=None).tolist())


def from_objects(cells: list[Any]) -> pl.Series:
    """Whole numbers or floats if all are, or else text as a CSV file would hold it."""
    kinds = set(map(type, cells)) - {type(None)}
    with suppress(TypeError, ValueError, OverflowError):
        if kinds == {int}:
            return pl.Series(cells, dtype=pl.Int64)
        if kinds <= {int, float}:
            return pl.Series(cells, dtype=pl.Float64, strict=False)
        if kinds == {str}:
            return pl.Series(cells, dtype=pl.String)
    return pl.Series(list(map(cell_text, cells)), dtype=pl.String)


def is_vector(cell: Any) -> bool:
    if not isinstance(cell, list | tuple) or not 0 < len(cell) <= LONGEST_VECTOR:
        return False
    return all(map(isinstance, cell, repeat((int, float))))


def _vector_text(numbers: Sequence[float]) -> str:
    """The library is several times as fast as `str`, but it spells nan and inf as null."""
    spelt = msgspec.json.encode(numbers, enc_hook=float).decode()
    return f"[{','.join(map(str, numbers))}]" if "null" in spelt else spelt


def cell_text(cell: Any) -> str | None:
    if getattr(cell, "shape", None) and hasattr(cell, "tolist"):
        cell = cell.tolist()
    if isinstance(cell, list | tuple):
        return _vector_text(cell) if is_vector(cell) else NESTED
    if isinstance(cell, dict | set):
        return NESTED
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return None if cell is None else str(cell).encode(errors="replace").decode()
