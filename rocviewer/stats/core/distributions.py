"""The distributions of tests and limits. All but the normal pay for importing scipy."""

import math
from collections.abc import Iterable
from statistics import NormalDist

# A p-value is never 0, however far a float falls short of it.
LEAST_P = 1e-300


def critical_value(level: float, df: float | None = None) -> float:
    """How many standard errors a two-sided interval reaches: normal, or t if `df` is given."""
    if df is None:
        return -NormalDist().inv_cdf((1 - level) / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(df, (1 - level) / 2))


def two_sided_p(statistic: float, df: float | None = None) -> float:
    """The p-value of a normal statistic, or of a t statistic if `df` is given."""
    if df is None:
        return max(math.erfc(abs(statistic) / math.sqrt(2)), LEAST_P)
    from scipy.special import stdtr

    return max(2 * float(stdtr(df, -abs(statistic))), LEAST_P)


def satterthwaite(terms: Iterable[tuple[float, float]]) -> float:
    """The degrees of freedom of a sum of variances, each given with its own."""
    pairs = list(terms)
    total = sum(variance for variance, _ in pairs)
    return 1 / sum((variance / total) ** 2 / df for variance, df in pairs)


def f_p(statistic: float, df: float, df2: float) -> float:
    from scipy.special import fdtrc

    return max(float(fdtrc(df, df2, statistic)), LEAST_P)


def beta_quantile(a: float, b: float, share: float) -> float:
    """0 where `a` is, and so far out in the tail that scipy finds no root."""
    from scipy.special import betaincinv

    quantile = float(betaincinv(a, b, share)) if a > 0 else 0.0
    return 0.0 if math.isnan(quantile) else quantile
