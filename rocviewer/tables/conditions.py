"""Conditions on a column's values, by which rows are chosen."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

from msgspec import Struct

from rocviewer.tables.values.spelling import is_missing, label_key, plain

if TYPE_CHECKING:  # The options import this module, and --help should not wait for numpy.
    import numpy as np
    from numpy.typing import NDArray

Sign = Literal["=", "!=", "<", "<=", ">", ">="]
Passing: TypeAlias = "NDArray[np.bool_]"

_LIMITS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_PRINTED = {"!=": "≠", "<=": "≤", ">=": "≥"}
_TYPED = str.maketrans({printed: sign for sign, printed in _PRINTED.items()})
_TWO_READINGS = re.compile(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}")


class Condition(Struct, frozen=True):
    """Of several on one column, those with = are alternatives, and all others must hold."""

    column: str
    sign: Sign
    text: str
    """The value. Empty for a blank cell. A limit is a number, or a date as 2026-01-31."""

    @property
    def is_limit(self) -> bool:
        return self.sign in _LIMITS


def read_condition(text: str) -> Condition:
    """From "stage=III", "stage!=IV" or "age>=55". A column's name may hold < and >."""
    spelt = text if "=" in text else text.translate(_TYPED)
    match = re.fullmatch(r"(.*?)([!<>]?=)(.*)", spelt) or re.fullmatch(r"(.*)([<>])(.*)", spelt)
    if not match:
        raise ValueError(f"{text!r} has no =, !=, < or > in it")
    found = Condition(match[1].strip(), cast(Sign, match[2]), match[3].strip())
    if found.is_limit and math.isnan(position(found.text)):
        raise ValueError(f"{found.text!r} is not a number, or a date such as 2026-01-31")
    return found


def is_day(text: str) -> bool:
    return re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text) is not None


def position(text: str) -> float:
    """A number, or a date in days from 1970. NaN for anything else."""
    with suppress(ValueError):
        if is_day(text):
            return float((date.fromisoformat(text) - date(1970, 1, 1)).days)
        if not _TWO_READINGS.fullmatch(text):
            return float(plain(text).replace(",", "."))
    return math.nan


def value_key(text: str) -> str:
    """Equal for all spellings of one value, and empty for all those of a blank."""
    return "" if is_missing(text) else label_key(text)


def wanted_keys(values: Sequence[str]) -> set[str]:
    """A day's midnight also chooses that day, where a column holds days alone."""
    keys = set(map(value_key, values))
    return keys | {key.removesuffix(" 00:00:00") for key in keys}


def passing(
    conditions: Sequence[Condition],
    size: int,
    among: Callable[[list[str]], Passing],
    positions: Callable[[], "NDArray[np.float64]"],
) -> Passing:
    """Which rows meet the conditions on one column. `among` finds those with one of some values."""
    import numpy as np

    kept = np.ones(size, np.bool_)
    for sign in ("=", "!="):
        if values := _values(conditions, sign):
            kept &= among(values) == (sign == "=")
    if limits := [one for one in conditions if one.is_limit]:
        numbers = positions()
        for limit in limits:
            kept &= _LIMITS[limit.sign](numbers, position(limit.text))
    return kept


def exclusive(ours: Sequence[Condition], theirs: Sequence[Condition]) -> bool:
    """Whether no value of a column can meet both."""
    for one, other in ((ours, theirs), (theirs, ours)):
        if values := _values(one, "="):
            return not any(meets(value, one) and meets(value, other) for value in values)
    limits = [one for one in (*ours, *theirs) if one.is_limit]
    lows = [(position(one.text), one.sign == ">") for one in limits if ">" in one.sign]
    highs = [(position(one.text), -(one.sign == "<")) for one in limits if "<" in one.sign]
    return bool(lows and highs) and max(lows) > min(highs)


def by_column(conditions: Iterable[Condition]) -> dict[str, list[Condition]]:
    found: dict[str, list[Condition]] = {}
    for condition in conditions:
        found.setdefault(condition.column, []).append(condition)
    return found


def conditions_text(conditions: Iterable[Condition]) -> str:
    """As "stage = I or II, 55 ≤ age < 70"."""
    parts = []
    for column, own in by_column(conditions).items():
        for sign in ("=", "!="):
            if values := [value or "blank" for value in _values(own, sign)]:
                either = " or ".join(filter(None, [", ".join(values[:-1]), values[-1]]))
                parts.append(f"{column} {_PRINTED.get(sign, sign)} {either}")
        limits = sorted((one for one in own if one.is_limit), key=lambda one: "<" in one.sign)
        texts = [f"{column} {_PRINTED.get(one.sign, one.sign)} {one.text}" for one in limits]
        if [one.sign[0] for one in limits] == [">", "<"]:
            texts = [f"{limits[0].text} {'≤' if limits[0].sign == '>=' else '<'} {texts[1]}"]
        parts += texts
    return ", ".join(parts)


def _values(conditions: Sequence[Condition], sign: str) -> list[str]:
    return [one.text for one in conditions if one.sign == sign]


def meets(value: str, conditions: Sequence[Condition]) -> bool:
    import numpy as np

    def among(values: list[str]) -> Passing:
        return np.array([value_key(value) in wanted_keys(values)])

    return bool(passing(conditions, 1, among, lambda: np.array([position(value)]))[0])
