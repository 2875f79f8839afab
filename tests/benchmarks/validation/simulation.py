"""Tables of how often intervals cover and tests cry wolf, each figure the worst of its settings.

Draws double until a figure is clearly within the aim, so the time goes where the doubt is.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from rocviewer.stats.core.estimate import NotEstimable

COVERAGE, ALARMS, POWER, BIAS, UNJUDGED = "coverage", "alarms", "power", "bias", "unjudged"
_FIRST_DRAWS, _ERRORS_CLEAR = 100, 2


@dataclass(frozen=True)
class Column:
    title: str
    kind: str
    checks: Sequence[Callable]
    """Each takes a draw and gives a list of outcomes. The column shows the worst check."""


@dataclass(frozen=True)
class Row:
    title: str
    smaller_class: int
    settings: Mapping[str, Callable]
    """By name. Each makes a draw from a random generator."""


@dataclass(frozen=True)
class Table:
    corner: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    most_draws: int = 6400


def column(title, kind, *checks):
    return Column(title, kind, checks)


def covers(found, value):
    """No outcome where there is no interval."""
    interval = getattr(found, "interval", found)
    if isinstance(interval, NotEstimable):
        return []
    return [interval.low - 1e-9 <= value <= interval.high + 1e-9]


def rejects(found):
    p = getattr(found, "p", found)
    return [] if isinstance(p, NotEstimable) else [p < 0.05]


def aim(kind, row):
    """None for a kind that has none."""
    if kind == COVERAGE:
        return 0.93 if row.smaller_class >= 30 else 0.9
    return {ALARMS: 0.065, POWER: 0.78}.get(kind)


def misses(kind, row, share):
    limit = aim(kind, row)
    return limit is not None and (share > limit if kind == ALARMS else share < limit)


def _in_doubt(kind, row, share, draws):
    if (limit := aim(kind, row)) is None:
        return draws < 4 * _FIRST_DRAWS
    error = math.sqrt(limit * (1 - limit) / draws)
    return misses(kind, row, share) or abs(share - limit) < _ERRORS_CLEAR * error


def _shares(table, row, setting, scale, seed):
    """By column and check. A check that has no outcome in most draws has no figure."""
    random = np.random.default_rng([seed, crc32(f"{table.corner} {row.title} {setting}".encode())])
    outcomes = {(one, check): [] for one in table.columns for check in one.checks}
    answered, shares = dict.fromkeys(outcomes, 0), {}
    done, wanted, most = 0, math.ceil(_FIRST_DRAWS * scale), table.most_draws * scale
    while outcomes:
        for _ in range(wanted - done):
            draw = row.settings[setting](random)
            for key, found in outcomes.items():
                found += (own := key[1](draw))
                answered[key] += bool(own)
        done, wanted = wanted, 2 * wanted
        for key in list(outcomes):
            if 2 * answered[key] >= done:
                shares[key] = np.mean(outcomes[key])
                if wanted <= most and _in_doubt(key[0].kind, row, shares[key], answered[key]):
                    continue
            del outcomes[key]
    return shares


def _cell(one, row, figures):
    if not figures:
        return "–"
    if one.kind == BIAS:
        low, high = (f"{100 * pick(figures):+.0f}".replace("-", "−") for pick in (min, max))
        return (low if low == high else f"{low} to {high}").replace("+0", "0").replace("−0", "0")
    worst = (max if one.kind == ALARMS else min)(figures)
    text = f"{100 * worst:.1f}"
    return f"**{text}**" if misses(one.kind, row, worst) else text


def header(*titles):
    return f"| {' | '.join(titles)} |", "|---" * len(titles) + "|"


def lines(table: Table, scale: float, seed: int, tell: Callable[[str], None]) -> Iterator[str]:
    """In Markdown. `scale` multiplies the draws, and `tell` hears of each miss of the aim."""
    yield from header(table.corner, *(one.title for one in table.columns))
    for row in table.rows:
        figures = {one: [] for one in table.columns}
        for setting in row.settings:
            for (one, check), share in _shares(table, row, setting, scale, seed).items():
                figures[one].append(share)
                if misses(one.kind, row, share):
                    place = f"{one.title} ({one.checks.index(check) + 1})"
                    tell(f"Outside the aim: {place}; {row.title}; {setting}: {share:.1%}")
        cells = (_cell(one, row, figures[one]) for one in table.columns)
        yield f"| {row.title} | {' | '.join(cells)} |"
