"""Which columns hold ready-made points, and of which curves."""

import re

from msgspec import Struct

from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import Column, Table
from rocviewer.tables.values.conventions import is_truth_name
from rocviewer.tables.values.rate_names import RateName, quantity_named

_WORKING = re.compile(
    r"(?:(?:lo|low|lower|hi|high|higher|upper|bound|limit|[lu]cl?|[lu][bl]|ci|95|se|sd|std|err|error|"
    r"d|δ|diff|difference|delta|change|step|prev|previous|next|min|max|best|optimal|opt) ?)+"
)
"""Words for the limits and the differences that stand beside a rate."""
_COUNTS: tuple[RateName, ...] = ("fp", "tn", "tp", "fn")
_ByQuantity = dict[RateName, list[Column]]


class RateColumns(Struct, frozen=True):
    """One curve's columns: x and y, or the counts FP, TN, TP and FN."""

    name: str
    columns: tuple[Column, ...]
    quantities: tuple[RateName, ...]


def rate_columns(table: Table, roles: Roles) -> list[RateColumns]:
    """None unless the table holds points and the user did not say otherwise."""
    if roles.truth or roles.scores or roles.class_scores or roles.positive_count:
        return []
    groups: dict[str, _ByQuantity] = {}
    titles: dict[str, str] = {}
    for number, column in enumerate(table.columns[:2000], 1):
        if found := quantity_named(column.name.removesuffix(f" ({number})")):
            quantity, title = found
            if not _WORKING.fullmatch(title.lower()):
                titles.setdefault(title.lower(), title)
                groups.setdefault(title.lower(), {}).setdefault(quantity, []).append(column)
    bare = groups.get("", {})
    # One column of false positive rates may serve several of sensitivities.
    shared = {} if _pairs("", bare) else {q: bare[q] for q in ("fpr", "specificity") if q in bare}
    curves = [
        curve
        for key, group in groups.items()
        for curve in _pairs(titles[key], group) or _pairs(titles[key], shared | group)
    ]
    cases = curves and any(is_truth_name(c.name) and len(c.values) == 2 for c in table.columns)
    if cases and not any(not each.name and each.quantities[0] == "fpr" for each in curves):
        return []
    return sorted(curves, key=lambda curve: bool(curve.name))


def _pairs(name: str, group: _ByQuantity) -> list[RateColumns]:
    across: tuple[RateName, ...] = ("fpr", "specificity")
    up: tuple[RateName, ...] = ("tpr", "recall", "fnr")
    x, y = (next((each for each in axis if each in group), None) for axis in (across, up))
    quantities = (x, y) if x and y else _COUNTS
    found = list(zip(*(group.get(each, []) for each in quantities), strict=False))
    return [
        RateColumns(f"{name} {number}".strip() if len(found) > 1 else name, columns, quantities)
        for number, columns in enumerate(found, 1)
    ]
