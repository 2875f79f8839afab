"""The tables in a JSON value: lists of records, objects of columns, and pandas' orients."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import polars as pl

from rocviewer.errors import InputError
from rocviewer.tables import limits
from rocviewer.tables.formats.frames import NamedCells
from rocviewer.tables.formats.json.columns import LongList, is_flat
from rocviewer.tables.formats.typed import LONGEST_VECTOR
from rocviewer.tables.values.rate_names import is_rate_name, quantity_named

_DEEPEST, _MOST_TABLES = 4, 200
_WHOLE = "the whole file"


def tables_in(file: str, document: Any) -> dict[str, list[NamedCells]]:
    tables = dict(islice(_tables(file, document, ()), _MOST_TABLES))
    if not tables:
        cause = "this JSON holds no table: no list of records, and no lists of values"
        raise InputError(file, cause)
    if len(tables) > 1 and all(_holds_rates(*table) for table in tables.items()):
        curves = [(f"{name} {key}", cells) for key, own in tables.items() for name, cells in own]
        return {_WHOLE: [(name.removesuffix(f" {_WHOLE}"), cells) for name, cells in curves]}
    return tables


def _holds_rates(place: str, columns: list[NamedCells]) -> bool:
    """The points of several models are one table, with the models side by side."""
    names = [name for name, _ in columns]
    return is_rate_name(place) or sum(map(is_rate_name, names)) > 1


def _tables(
    file: str, value: Any, place: tuple[str, ...]
) -> Iterator[tuple[str, list[NamedCells]]]:
    """Each table in a value, under the keys that lead to it."""
    if not isinstance(value, list | dict) or not value or len(place) > _DEEPEST:
        return
    columns = _from_rows(file, value) if isinstance(value, list) else _from_object(file, value)
    if columns and (len(columns[0][1]) > 1 or not place):
        named = [(name.encode(errors="replace").decode(), cells) for name, cells in columns]
        yield "/".join(place).encode(errors="replace").decode() or _WHOLE, named
    if isinstance(value, list):
        inner = {} if columns else {str(at): each for at, each in enumerate(value, 1)}
    elif columns and (_is_split(value) or not any(map(_is_list, value.values()))):
        inner = {}
    else:
        inner = {key: each for key, each in value.items() if not _is_list(each)}
    for key, each in inner.items():
        if not (columns and isinstance(each, dict) and is_flat(each)):  # settings beside a table
            yield from _tables(file, each, (*place, key))


def _is_list(value: Any) -> bool:
    """Whether it could be a column, or a matrix of them."""
    if isinstance(value, pl.Series):
        return True
    return isinstance(value, list) and bool(value) and not isinstance(value[0], dict)


def _is_record(value: Any, longest: int = LONGEST_VECTOR) -> bool:
    """One case, and not a table: some value is a single one, and no two are long lists."""
    if not isinstance(value, dict):
        return False
    if is_flat(value):
        return bool(value)
    if longest < LONGEST_VECTOR and any(map(_holds_table, value.values())):
        return False
    lengths = Counter(len(each) for each in value.values() if _is_list(each))
    single = any(not isinstance(each, list | dict | pl.Series) for each in value.values())
    return single and not any(n > 1 and length > longest for length, n in lengths.items())


def _holds_table(value: Any) -> bool:
    if isinstance(value, dict):
        return not is_flat(value)
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], dict)


def _is_split(value: dict[str, Any]) -> bool:
    data = value.get("data")
    decoded_as_columns = isinstance(data, dict) and pl.Series in map(type, data.values())
    return (isinstance(data, list) or decoded_as_columns) and (
        "columns" in value or "schema" in value
    )


def _from_rows(file: str, rows: list[Any], header: list[Any] | None = None) -> list[NamedCells]:
    kinds = {list if isinstance(row, list) else type(row) for row in rows if row is not None}
    if kinds == {dict}:
        return _from_records(file, rows) if any(map(_is_record, rows[:100])) else []
    if not kinds & {list, dict}:
        return [("", rows)]
    if list not in kinds and not header:  # Objects among single values are no table.
        return []
    widths = {len(row) if isinstance(row, list) else -1 for row in rows}
    if len(widths) > 1 or (header and {len(header)} != widths):
        raise InputError(file, "the rows of this JSON are not all lists of one length")
    limits.check_size(file, columns=(width := widths.pop()))
    words = [all(isinstance(cell, str) for cell in row) for row in rows[:2]]
    if header is None and words == [True, False]:
        header, rows = rows[0], LongList(row for row in islice(rows, 1, None))
    names = map(str, header or (range(width) if width > 1 else [""] * width))
    return [(name, _column(rows, at)) for at, name in enumerate(names)]


def _column(rows: list[Any], at: int) -> LongList:
    return LongList(row[at] for row in rows)


def _from_records(file: str, records: list[Any]) -> list[NamedCells]:
    records = [record or {} for record in records]
    keys = _keys_of(records)
    limits.check_size(file, columns=len(keys))
    if len(keys) * len(records) > max(20 * sum(map(len, records)), 10_000):
        raise InputError(file, "the records of this JSON do not share their keys")
    columns: list[NamedCells] = []
    for key in keys:
        cells = LongList(record.get(key) for record in records)
        inner = isinstance(cells[0], dict) and is_flat(cells[0])
        if inner and set(map(type, cells)) <= {dict, type(None)}:
            parts = [(f"{key}.{own}", [(c or {}).get(own) for c in cells]) for own in cells[0]]
            columns += parts if len(parts) <= LONGEST_VECTOR else []
        else:
            columns.append((key, cells))
    return columns


def _from_object(file: str, value: dict[str, Any]) -> list[NamedCells]:
    if _is_split(value) and (data := value["data"]):
        names, index = value.get("columns"), value.get("index")
        header = names if isinstance(names, list) else None
        columns = _from_rows(file, data, header) if isinstance(data, list) else data.items()
        return [*(_index(index) if isinstance(index, list) else []), *columns]
    if lists := {key: each for key, each in value.items() if _is_list(each)}:
        return [column for key, cells in lists.items() for column in _unfolded(key, cells)]
    if is_flat(value):  # a score or a label for each id
        alike = len({isinstance(each, str) for each in value.values() if each is not None}) == 1
        return [("id", list(value)), ("", list(value.values()))] if alike and len(value) > 3 else []
    if not all(_is_record(each, 2) for each in value.values()):
        return []
    outer, inner = list(value), _keys_of(value.values())
    if len(outer) * len(inner) > 2 * sum(map(len, value.values())):
        return []
    numbered = [all(map(str.isdecimal, keys)) for keys in (outer, inner)]
    if numbered[0] if numbered[0] != numbered[1] else len(outer) > len(inner):
        return [*_index(outer), *_from_records(file, list(value.values()))]
    return [*_index(inner), *((key, list(map(value[key].get, inner))) for key in outer)]


def _keys_of(records: Iterable[dict[str, Any]]) -> list[str]:
    """In a loop of Python's own, which lets the window have its turn."""
    return list({key: None for record in records for key in record})


def _index(keys: list[Any]) -> list[NamedCells]:
    """As pandas writes it to CSV, unless it only counts the rows."""
    return [] if all(str(key) == str(at) for at, key in enumerate(keys)) else [("", keys)]


def _unfolded(name: str, cells: list[Any]) -> list[NamedCells]:
    width = len(cells[0]) if isinstance(cells[0], list) else 0
    alike = (isinstance(row, list) and len(row) == width for row in cells)
    if not 0 < width <= limits.CURVES or not all(alike):
        return [(name, cells)]
    return [(f"{name}_{at}" if width > 1 else name, _column(cells, at)) for at in range(width)]


def of_one_length(columns: list[NamedCells]) -> tuple[list[NamedCells], list[str]]:
    """A short list beside the columns, such as the names of the classes, is not one of them."""
    lengths = sorted(len(cells) for _, cells in columns)
    if len(lengths) < 3 or lengths[-1] != lengths[-2] or lengths[0] == lengths[-1]:
        return columns, []
    shared = {length for length, times in Counter(lengths).items() if times > 1 and length > 3}
    shared.add(lengths[-1])
    others = [n for n, cells in columns if len(cells) not in shared and not quantity_named(n)]
    return [column for column in columns if column[0] not in others], others
