"""Numbers such as -99 and 999, which tables often hold in place of a missing value."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.readers.rows import RowsRead
from rocviewer.tables.recipe import Roles
from rocviewer.tables.values.conventions import name_key
from rocviewer.tables.values.spelling import plain
from rocviewer.wording import counted, named, quoted

_LOW = (-999999, -99999, -9999, -999, -888, -99, -98, -88, -77, -9, -1)
_HIGH = (99, 777, 888, 998, 999, 8888, 9999, 99999, 999999)
_OFTEN_REAL = (-9, -1, 99)
"""Another column may well hold these as values, so an answer is for one column."""
_FEWEST_OTHERS = 5


def codes_for(column: str, entries: Iterable[str]) -> list[str]:
    """Those of the user's codes that are for every column, or for this one as COL=CODE."""
    found = []
    for entry in entries:
        left, _, code = entry.rpartition("=")
        found.append(code if left and name_key(left) == name_key(column) else entry)
    return [code.strip() for code in found]


def as_number(code: str) -> float:
    try:
        return float(plain(code).replace(",", "."))
    except ValueError:
        return math.nan


def ask_about_codes(rows: RowsRead, column: str, values: NDArray[np.float64], roles: Roles) -> None:
    """A code may be a real value, such as the top of an assay's range, so only the user can say."""
    answered = set(map(as_number, codes_for(column, (*roles.missing, *roles.not_missing))))
    ranked = set(map(as_number, codes_for(column, roles.rank_last)))
    for code in _suspects(values):
        text = f"{code:.0f}"
        shared = code not in _OFTEN_REAL or len(roles.scores) < 2
        entry = (
            text if shared or text in (*roles.missing, *roles.not_missing) else f"{column}={text}"
        )
        coded = values == code
        cause = (
            f"column {quoted(column)} has {text} in {counted(int(coded.sum()), 'row')}, far from "
            "its other values, so it may be a code for missing"
        )
        ways = (
            Alternative("No value: leave those cases out", {"missing": entry}),
            Alternative("A real value", {"not_missing": entry}),
        )
        title = f"What does {text} mean{'' if entry == text else f' in {named(column)}'}?"
        decision = Decision(f"code {entry}", title, cause, ways)
        if code in answered:
            rows.note(decision)
        elif code not in ranked:
            raise rows.question(column, int(coded.argmax()), decision)


def open_codes(column: str, values: NDArray[np.float64], roles: Roles) -> list[float]:
    """Those that `ask_about_codes` would ask about, for a column that is read later."""
    answered = set(map(as_number, codes_for(column, (*roles.missing, *roles.not_missing))))
    return [code for code in _suspects(values) if code not in answered]


def may_hold_codes(matrix: NDArray[np.float64], roles: Roles) -> NDArray[np.bool_]:
    """For each of thousands of columns, among which a few will end at -1 or 99 by chance."""
    low, high = np.fmin.reduce(matrix), np.fmax.reduce(matrix)
    found = np.isin(low, _LOW[:-1])
    for at in np.flatnonzero(np.isin(high, _HIGH[1:])):
        found[at] |= np.count_nonzero(matrix[:, at] == high[at]) > 2
    if codes := [as_number(one.rpartition("=")[2]) for one in (*roles.missing, *roles.rank_last)]:
        found |= np.isin(matrix, codes).any(axis=0)
    return found


def _suspects(values: NDArray[np.float64]) -> list[float]:
    """Codes lie at the ends of the range, so most columns are cleared by their extremes."""
    low, high = extent(values)
    if math.isinf(low) or math.isinf(high):
        low, high = extent(values := values[np.isfinite(values)])
    found = []
    while ends := [end for end, codes in ((low, _LOW), (high, _HIGH)) if end in codes]:
        found += ends
        low, high = extent(others := values[~np.isin(values, found) & np.isfinite(values)])
    if not found or not low < high or len(others) < _FEWEST_OTHERS:
        return []
    span, whole = high - low, bool((others == np.round(others)).all())

    def stands_apart(code: float) -> bool:
        if code < 0 <= low:  # A scale of a few steps may start at -1.
            return code < -1 or not whole or span > 10
        gap = max(code - high, low - code)
        heaped = abs(code) > 99 and np.count_nonzero(values == code) > 2
        return gap > (span / 4 if heaped else span) and code != -1

    return list(filter(stands_apart, found))


def extent(values: NDArray[np.float64]) -> tuple[float, float]:
    low, high = np.fmin.reduce(values, initial=np.inf), np.fmax.reduce(values, initial=-np.inf)
    return float(low), float(high)
