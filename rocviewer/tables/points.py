"""Ready-made points: a curve with no cases behind it."""

from dataclasses import replace

import numpy as np

from rocviewer.progress import Progress
from rocviewer.tables.conventions import is_truth_name, rate_named
from rocviewer.tables.dataset import Points
from rocviewer.tables.numbers import Numbers
from rocviewer.tables.problems import InputError, counted, quoted
from rocviewer.tables.readers import Rows, gather
from rocviewer.tables.recipe import Recipe, Roles
from rocviewer.tables.table import Column, Table


def rate_columns(table: Table, roles: Roles) -> tuple[Column, Column] | None:
    """The columns for x and y, if the table holds points and the user did not say otherwise."""
    if roles.truth or roles.scores or roles.class_scores:
        return None
    rates = [(rate_named(column.name), column) for column in table.columns]
    x = [column for rate, column in rates if rate == "fpr"]
    x = x or [column for rate, column in rates if rate == "specificity"]
    y = [column for rate, column in rates if rate == "tpr"]
    if len(x) != 1 or len(y) != 1:
        return None
    cases = any(is_truth_name(c.name) and len(c.values) == 2 for c in table.columns)
    return None if cases and rate_named(x[0].name) != "fpr" else (x[0], y[0])


def read_points(
    table: Table, recipe: Recipe, columns: tuple[Column, Column], progress: Progress
) -> Points:
    rows = Rows(table)
    readers = [Numbers(column, rows, recipe.layout.decimal) for column in columns]
    gather(rows, readers, recipe.roles.where, progress)
    x, y = (reader.finish() for reader in readers)
    present = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
    if not len(present):
        raise rows.error(columns[0].name, 0, "no row has both rates")
    if len(present) < len(x):
        rows.notices.append(
            f"Left out for a missing rate: {counted(len(x) - len(present), 'row')}."
        )
    x, y = x[present], y[present]
    whole = 100 if y.max() > 2 else 1
    for column, rates in zip(columns, (x, y), strict=True):
        if (wrong := (rates < 0) | (rates > whole)).any():
            cause = f"{rates[wrong][0]:g} in column {quoted(column.name)} is not from 0 to {whole}"
            raise rows.error(column.name, present[np.argmax(wrong)], cause)
    if whole == 100 and 0 < x.max() <= 1:
        cause = (
            f"{quoted(columns[1].name)} is in per cent, but {quoted(columns[0].name)} may not be"
        )
        raise InputError(table.name, cause)
    x, y = x / whole, y / whole
    if rate_named(columns[0].name) == "specificity":
        x = 1 - x

    order = np.lexsort((y, x))
    x, y = x[order], y[order]
    if (falls := np.diff(y) < -1e-9).any():
        cause = "sensitivity falls as false positives rise, so these points are not one ROC curve"
        remedy = "If the file holds several curves, choose one with --where COLUMN=VALUE."
        row = present[order[np.argmax(falls) + 1]]
        raise rows.question(columns[1].name, row, cause, remedy, "filter")
    for end, at in ((0, 0), (1, -1)):
        if (x[at], y[at]) != (end, end):
            x, y = (np.insert(rates, end * len(rates), end) for rates in (x, y))
            rows.notices.append(f"The points were joined to ({end}, {end}) by a straight line.")
    recipe = replace(recipe, layout=table.layout)
    notices = (*table.notices, *rows.notices)
    return Points(table.name, recipe, (), x, np.maximum.accumulate(y), notices)
