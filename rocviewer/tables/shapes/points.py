"""Ready-made points: curves with no cases behind them."""

import re
from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from msgspec import Struct
from msgspec.structs import asdict, fields, replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.dataset import Points
from rocviewer.tables.decisions import Question
from rocviewer.tables.options import FLAG, OPTIONS
from rocviewer.tables.readers.gathering import gather
from rocviewer.tables.readers.ids import Ids
from rocviewer.tables.readers.numbers import Doubles, Numbers
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Recipe, Roles
from rocviewer.tables.shapes.rates import RateColumns
from rocviewer.tables.shapes.stacked import heads_blocks, possible_dividers, separate_curves
from rocviewer.tables.table import Table
from rocviewer.wording import counted, listed, quoted

_PER_CENT = re.compile(r"%|per ?cent|pct|^100", re.IGNORECASE)
_ONE_CURVE = f"If the file holds several curves, choose one with {FLAG['where']} COLUMN=VALUE."
_OMIT = f"Leave such text out with {FLAG['other_text']} omit."


class SeveralCurves(Points, frozen=True, eq=False):
    """A table's first curve, which carries them all until a document takes them in."""

    curves: tuple[Points, ...] = ()


def separately(points: Points) -> list[Points]:
    """Each has a recipe of its own, and reloads alone."""
    if not isinstance(points, SeveralCurves):
        return [points]
    return [replace(curve, files=points.files) for curve in points.curves]


class _ReadCurve(Struct, frozen=True, eq=False):
    name: str
    fpr: Doubles
    tpr: Doubles
    notices: tuple[str, ...]


def read_points(
    rows: RowsRead, recipe: Recipe, found: list[RateColumns], progress: Progress
) -> Points:
    """All its curves, or the one that the recipe names."""
    table, roles = rows.table, recipe.roles
    _check_options(table, roles)
    used = {column.name: column for each in found for column in each.columns}
    dividers = [Ids(column, rows) for column in possible_dividers(table, list(used.values()))]
    readers = {name: Numbers(column, rows, recipe.layout.decimal) for name, column in used.items()}
    gather(rows, [*readers.values(), *dividers], roles.where, progress, padded=len(found) > 1)
    values = {name: each.finish(roles.other_text, remedy=_OMIT) for name, each in readers.items()}
    names = {each.name: each.finish() for each in dividers}
    names |= {name: names[name].forward_fill() for name in names if heads_blocks(table.named[name])}
    lines: list[_ReadCurve] = []
    for columns in found:
        try:
            lines += _lines(rows, columns, readers, values, names, alone=len(found) == 1)
        except InputError:
            if not columns.name or found[0].name:
                raise
            working = listed(column.name for column in columns.columns)
            rows.notices.append(f"Columns {working} are not a ROC curve, and were not used.")
        if len(lines) > limits.CURVES:
            cause = f"it holds more than {limits.CURVES} curves, which is the limit"
            raise InputError(table.name, cause, _ONE_CURVE)
    recipe = replace(recipe, layout=table.layout)
    several = len(lines) > 1 or roles.curve is not None
    curves = tuple(
        Points(
            f"{table.name}: {line.name}" if several and line.name else table.name,
            replace(recipe, roles=replace(roles, curve=line.name if several else None)),
            (),
            line.fpr,
            line.tpr,
            (*table.notices, *rows.notices, *line.notices),
        )
        for line in _chosen(table, lines, roles.curve)
    )
    return SeveralCurves(**asdict(curves[0]), curves=curves) if curves[1:] else curves[0]


def _chosen(table: Table, lines: list[_ReadCurve], name: str | None) -> list[_ReadCurve]:
    if name is None:
        return lines
    if not (named := [line for line in lines if line.name == name]):
        cause = f"it no longer holds the curve {quoted(name)}, only {listed(c.name for c in lines)}"
        raise InputError(table.name, cause)
    return named[:1]


def _lines(
    rows: RowsRead,
    columns: RateColumns,
    readers: Mapping[str, Numbers],
    values: Mapping[str, Doubles],
    dividers: Mapping[str, pl.Series],
    *,
    alone: bool,
) -> Iterator[_ReadCurve]:
    """The curves of one set of columns."""
    names = [column.name for column in columns.columns]
    present = np.flatnonzero(~np.isnan(sum(values[name] for name in names)))
    if not len(present):
        raise rows.error(names[0], 0, f"no row has all of {listed(names)}")
    cells = [values[name][present] for name in names]
    gaps = (rows.lines.size if alone else int(present[-1]) + 1) - len(present)
    notices = [f"Left out for a missing rate: {counted(gaps, 'row')}."] if gaps else []
    counts = len(names) > 2
    wholes = [np.inf] * 4 if counts else _wholes(rows.table, [readers[n] for n in names], *cells)
    for name, numbers, whole in zip(names, cells, wholes, strict=True):
        if (wrong := (numbers < 0) | (numbers > whole) | np.isinf(numbers)).any():
            wanted = "a count" if counts else f"from 0 to {whole}"
            cause = f"{numbers[wrong][0]:.15g} in column {quoted(name)} is not {wanted}"
            raise rows.error(name, present[np.argmax(wrong)], cause)
    totals = [cells[0] + cells[1], cells[2] + cells[3]] if counts else []
    if counts and not (np.minimum(*totals) > 0).all():
        row = present[np.argmin(np.minimum(*totals))]
        raise rows.error(names[0], row, "the counts leave no positive or no negative case")
    x, y = (
        (cells[0] / totals[0], cells[2] / totals[1])
        if counts
        else np.divide(cells, np.array(wholes)[:, None])
    )
    x = 1 - x if columns.quantities[0] == "specificity" else x
    y = 1 - y if columns.quantities[1] == "fnr" else y
    within = {name: each.gather(present) for name, each in dividers.items()}
    for titles, own in separate_curves(rows.table, within, x, y):
        for total in totals:
            if (unlike := ~np.isclose(total[own], total[own[0]])).any():
                cause = (
                    "the counts add up to other totals than above, so they are not one ROC curve"
                )
                raise rows.error(names[0], present[own[np.argmax(unlike)]], cause)
        title = ", ".join(filter(None, [columns.name, *titles]))
        line = _in_order(rows, names[-1], present[own], x[own], y[own])
        yield replace(line, name=title, notices=(*notices, *line.notices))


def _in_order(
    rows: RowsRead, column: str, places: NDArray[np.intp], x: Doubles, y: Doubles
) -> _ReadCurve:
    order = np.lexsort((y, x))
    x, y, notices = x[order], y[order], []
    if (falls := np.diff(y) < -1e-9).any():
        cause = "sensitivity falls as false positives rise, so these points are not one ROC curve"
        fault = rows.error(column, places[order[np.argmax(falls) + 1]], cause)
        raise Question(fault.file, fault.cause, _ONE_CURVE, topic="filter", column=column)
    for end, at in ((0, 0), (1, -1)):
        if (x[at], y[at]) != (end, end):
            x, y = (np.insert(rates, end * len(rates), end) for rates in (x, y))
            notices.append(f"The points were joined to ({end}, {end}) by a straight line.")
    return _ReadCurve("", x, np.maximum.accumulate(y), tuple(notices))


def _check_options(table: Table, roles: Roles) -> None:
    bare = Roles(where=roles.where, conditions=roles.conditions, other_text=roles.other_text)
    bare = replace(bare, curve=roles.curve)
    given = [f.name for f in fields(Roles) if getattr(roles, f.name) != getattr(bare, f.name)]
    if given:
        options = ", ".join(
            " or ".join(
                each.flag
                for each in OPTIONS.values()
                if each.setting in (f"roles.{name}", f"roles.{name}s")
            )
            for name in given
            if name != "more_ids"
        )
        cause = f"it holds ready-made points, not cases, so {options} cannot apply"
        raise InputError(table.name, cause, _ONE_CURVE)


def _wholes(table: Table, readers: list[Numbers], x: Doubles, y: Doubles) -> tuple[int, int]:
    """What stands for all cases on each axis: 1, or 100 for per cent."""
    x_said, y_said = (r.has_per_cent_signs or bool(_PER_CENT.search(r.name)) for r in readers)
    x_name, y_name = (quoted(reader.name) for reader in readers)
    if y_said and 0 < y.max() <= 1 and not readers[1].has_per_cent_signs:
        raise InputError(table.name, f"{y_name} is said to be in per cent, but holds fractions")
    whole = 100 if y_said or y.max() > 2 else 1
    if whole == 100 and not x_said and 0 < x.max() <= 1:
        cause = f"{y_name} is in per cent, but {x_name} may not be. If it is, put % in its name"
        raise InputError(table.name, cause)
    return 100 if x_said else whole, whole
