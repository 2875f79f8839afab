"""Numbers as the user reads them. Rounding never carries one across a line that matters."""

import math
from collections.abc import Callable, Container, Iterable

from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.wording import counted

_MOST_DECIMALS = 12
_SMALLEST_P = 0.0001

# In this layer, `counted` is a series' cases.
counted_noun = counted


def rate(value: float, decimals: int = 3) -> str:
    """Only 0 reads as 0 and only 1 as 1; a small rate keeps two significant digits."""
    if value and abs(value) < 1:
        gap = min(abs(value), 10 * (1 - abs(value)))
        decimals = max(decimals, min(1 - math.floor(math.log10(gap)), _MOST_DECIMALS))
    return _fixed(value, decimals)


def area(value: float) -> str:
    """An AUC just short of a grade's limit does not read as that limit."""
    decimals = 3
    while decimals < _MOST_DECIMALS:
        shown = round(value, decimals)
        if shown != round(shown, 1) or not shown - value > 1e-13:
            break
        decimals += 1
    return _fixed(value, decimals)


def number(value: float, digits: int = 3) -> str:
    """A number of any size."""
    if 10 ** (digits - 1) <= abs(value) < 1e9:
        return _signed(f"{value:,.0f}")
    return _signed(f"{value:#.{digits}g}".rstrip(".") if value else "0").replace("inf", "∞")


def count(value: float) -> str:
    """Cases, or their weight."""
    return f"{value:,.0f}" if value == round(value) else number(value, 4)


def percent(value: float) -> str:
    return f"{100 * value:.10g}%"


def p_value(value: float) -> str:
    if value < _SMALLEST_P:
        return f"< {_SMALLEST_P}"
    digits = 2
    while digits < 8 and value != (shown := float(f"{value:.{digits}g}")):
        if shown not in (0.1, 0.05, 0.01, 0.001):
            break
        digits += 1
    return f"{value:#.{digits}g}"


def p_statement(value: float) -> str:
    return f"p {p_value(value)}" if value < _SMALLEST_P else f"p = {p_value(value)}"


def interval(bounds: Interval | NotEstimable) -> str:
    """With digits enough to show its width."""
    if isinstance(bounds, NotEstimable):
        return "not estimable"
    width = bounds.high - bounds.low
    if max(abs(bounds.low), abs(bounds.high)) >= 10 and width >= 1:
        low, high = number(bounds.low), number(bounds.high)
    else:
        low, high = (_bound(value, _decimals(bounds)) for value in (bounds.low, bounds.high))
    return f"{low} to {high}" if bounds.low < 0 else f"{low}–{high}"


def stated_interval(bounds: Interval | NotEstimable, level: float) -> str:
    return f"{percent(level)} CI {interval(bounds)}"


def beside(show: Callable[[float], str], value: float, bounds: object) -> str:
    """A value next to a narrow interval gets its digits, or it could read as lying outside."""
    text = show(value)
    if not isinstance(bounds, Interval) or _decimals(bounds) <= 3 or not math.isfinite(value):
        return text
    return max(text, _fixed(value, _decimals(bounds)), key=len)


def with_intervals(methods: str) -> str:
    """The end of a sentence on a measure, if it has any intervals."""
    return f", with CIs from {methods}" if methods else ""


def not_estimable(value: NotEstimable) -> str:
    return f"not estimable: {value.reason}"


def comparison_sign(lower: bool) -> str:
    return "≤" if lower else "≥"


def direction(lower: bool) -> str:
    return "lower" if lower else "higher"


def listed(items: list[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _decimals(bounds: Interval) -> int:
    width = bounds.high - bounds.low
    if not 0 < width < 1:
        return 2
    return min(max(3, 1 - math.floor(math.log10(2 * width))), _MOST_DECIMALS)


def decimals_clear_of_limits(value: float, decimals: int, limits: Container[float] = (0, 1)) -> int:
    """At least so many, and enough that a value which is not a limit does not read as one."""
    while decimals < _MOST_DECIMALS and round(value, decimals) in limits and value not in limits:
        decimals += 1
    return decimals


def _bound(value: float, decimals: int) -> str:
    return _fixed(value, decimals_clear_of_limits(value, decimals))


def _fixed(value: float, decimals: int) -> str:
    return _signed(f"{value:z.{decimals}f}")


def _signed(text: str) -> str:
    return f"−{text[1:]}" if text.startswith("-") else text


def by_method(uses: Iterable[tuple[str, str]]) -> str:
    """From pairs of a method's phrase and its use. Uses are named only if methods differ."""
    users: dict[str, dict[str, None]] = {}
    for method, user in uses:
        users.setdefault(method, {})[user] = None
    if len(users) < 2:
        return "".join(users).rstrip(",")
    *others, last = (f"{method} for {named([*names])}" for method, names in users.items())
    return f"{'; '.join(others)}; and {last}" if others[1:] else f"{others[0]}, and {last}"


def named(names: list[str], most: int = 4) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return listed(names)
