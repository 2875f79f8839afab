"""DeLong's tests between AUCs: two paired, two unpaired, and all of several paired at once."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.stats import references
from rocviewer.stats.auc.delong import (
    ROUNDING,
    AucVariance,
    Placements,
    difference_covariance,
    difference_variance,
)
from rocviewer.stats.compare.comparison import (
    Comparison,
    referred_to_t,
    untested,
    wald_comparison,
    without_variance,
)
from rocviewer.stats.compare.far_limit import with_far_limit
from rocviewer.stats.core.distributions import f_p, satterthwaite
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.method import Method

_TOO_FEW = NotEstimable("there are too few cases to tell how every difference varies")
_LEAST_ERROR = "and with ROC Viewer's own least standard error for small samples"
_HEAVY_ERRORS = "heavy errors", "and with ROC Viewer's own allowance for heavily weighted errors"
_LARGE_CLASS = 30
# A contrast whose variance is this small beside the largest merely repeats the others.
_REDUNDANT = 1e-12


class Omnibus(Struct, frozen=True):
    """The test that all AUCs are equal. Curves that add nothing new add no degree of freedom."""

    statistic: float
    """DeLong's χ², which is Hotelling's T²."""
    df: int
    df2: float
    f: float
    p: float
    """Of `f`, on `df` and `df2` degrees of freedom."""
    method: Method


def paired_delong(first: Placements, second: Placements, level: float = 0.95) -> Comparison:
    """For curves of the same rows, in the same order, with their counts, weights and clusters."""
    variance = difference_variance(first, second)
    method = _test("paired", variance.units.clustered)
    same = abs(variance.value) <= ROUNDING
    if (reason := variance.units.too_few) and not (same and variance.total == 0):
        return untested(first.auc, second.auc, reason, method)
    if variance.total == 0:
        return without_variance(first.auc, second.auc, same, method)
    df = satterthwaite_df(variance) if _is_small(variance) else None
    return _refer(
        first.auc, second.auc, [variance], df, level, method, first.unseen + second.unseen
    )


def unpaired_delong(first: AucVariance, second: AucVariance, level: float = 0.95) -> Comparison:
    """For curves of different cases."""
    method = _test("unpaired", first.units.clustered or second.units.clustered)
    if reason := first.units.too_few or second.units.too_few:
        return untested(first.value, second.value, reason, method)
    if first.total + second.total == 0:
        same = abs(first.value - second.value) <= ROUNDING
        return without_variance(first.value, second.value, same, method)
    small = _is_small(first) or _is_small(second)
    df = (
        satterthwaite_df(first, second)
        if small
        else satterthwaite((curve.total, curve.units.total - 1) for curve in (first, second))
    )
    return _refer(first.value, second.value, [first, second], df, level, method)


def omnibus(curves: Sequence[Placements]) -> Omnibus | NotEstimable:
    """For two or more curves of the same rows."""
    units = curves[0].units
    if reason := units.too_few:
        return reason
    variances, axes = np.linalg.eigh(difference_covariance(curves))
    contrasts = axes.T @ np.array([curve.auc - curves[0].auc for curve in curves[1:]])
    least = max(_REDUNDANT * variances[-1], ROUNDING**2 / min(units.kish))
    varies = variances > least
    if np.any(np.abs(contrasts[~varies]) > max(10 * math.sqrt(least), ROUNDING)):
        return _TOO_FEW
    unseen = np.diag([curve.unseen for curve in curves[1:]]) + curves[0].unseen
    kept, axes = contrasts[varies], axes[:, varies]
    covariance = np.diag(variances[varies]) + axes.T @ unseen @ axes
    statistic, df = float(kept @ np.linalg.solve(covariance, kept)), len(kept)
    within = min(units.kish) - 1
    df2 = within - df + 1
    if df2 < 1:
        return _TOO_FEW
    f = statistic * df2 / (within * df) if df else 0.0
    author, paper = _author(units.clustered)
    method = Method(
        f"{author}–Hotelling F",
        f"Hotelling's F test with {author}'s covariances",
        (paper, references.HOTELLING),
    )
    method = method.extended(*_HEAVY_ERRORS) if unseen.any() else method
    return Omnibus(statistic, df, df2, f, f_p(f, df, df2) if df else 1.0, method)


def _test(design: str, clustered: bool) -> Method:
    (author, paper), data = _author(clustered), " of clustered data" if clustered else ""
    return Method(f"{design} {author}", f"{author}'s test for {design} curves{data}", (paper,))


def _author(clustered: bool) -> tuple[str, str]:
    return ("Obuchowski", references.OBUCHOWSKI) if clustered else ("DeLong", references.DELONG)


def _is_small(variance: AucVariance) -> bool:
    return min(variance.units.kish) < _LARGE_CLASS


def satterthwaite_df(*variances: AucVariance) -> float:
    """The degrees of freedom of one variance, or of the sum of independent ones."""
    terms = [(one.total, one.df) for one in variances if one.total > 0]
    return satterthwaite(terms or [(1.0, max(min(variances[0].units.kish) - 1, 1))])


def _refer(
    first: float,
    second: float,
    variances: Sequence[AucVariance],
    df: float | None,
    level: float,
    test: Method,
    unseen: float = 0.0,
) -> Comparison:
    method = replace(test, name=f"{test.name} z") if df is None else referred_to_t(test, " t")
    method = method.extended(*_HEAVY_ERRORS) if unseen else method
    error = math.sqrt(unseen + sum(variance.total for variance in variances))
    # A few cases may all happen to rank alike on both curves, and then show next to no variance.
    least = 0.5 / (min(min(variance.units.kish) for variance in variances) + 1)
    if error < least and any(map(_is_small, variances)):
        error, method = least, method.extended("least error", _LEAST_ERROR)
    found = wald_comparison(first, second, error, df, level, method)
    sizes = min(variances[0].units.kish), min(variances[-1].units.kish)
    return with_far_limit(found, error, sizes, level)
