"""Obuchowski and Rockette's analysis of a reader study, with readers and cases both random.

Arrays of AUCs have a row for each test and a column for each reader. A covariance matrix takes
them in the same order, test by test. `cases` is the size of the smaller class.
"""

import math

import numpy as np
from msgspec import Struct

from rocviewer.stats.calibration.logistic import risks_of
from rocviewer.stats.core.distributions import critical_value, f_p, satterthwaite, two_sided_p
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats
from rocviewer.stats.studies import references

OBUCHOWSKI_ROCKETTE = Method(
    "Obuchowski–Rockette",
    "Obuchowski and Rockette's method with DeLong's covariances and Hillis's degrees of freedom, "
    "taking readers and cases as random",
    (references.OBUCHOWSKI_ROCKETTE, references.HILLIS),
)
_FEWER_DF = OBUCHOWSKI_ROCKETTE.extended(
    "fewer df", "but with the degrees of freedom lowered by ROC Viewer's own rule for small studies"
)
_ON_LOGIT_SCALE = "logit", "and working on the logit scale"

# AUCs carry rounding errors of 1e-16, so a variance this small is none.
_NO_VARIANCE = 1e-26
# Where readers agree exactly, Hillis's degrees of freedom are infinite. t is normal long before.
_MOST_DF = 1e9
_ENOUGH_READER_DF, _ENOUGH_CASES, _ENOUGH_MISPLACED = 4, 30, 3
_DF_OF_FEW_MISPLACED = 7
_ALL_ALIKE = NotEstimable("neither the readers nor the cases vary")


class ReaderMean(Struct, frozen=True):
    """The readers' mean AUC under one test, or a difference between two such means."""

    value: float
    standard_error: float
    df: float
    interval: Interval
    p: float
    """Against an AUC of 0.5, or a difference of 0."""


class ReaderTest(Struct, frozen=True):
    """That the readers' mean AUC is the same under all tests."""

    statistic: float
    df: int
    df2: float
    p: float
    standard_error: float
    """Of the difference between any two tests."""
    method: Method


def reader_mean(
    aucs: Floats, covariance: Floats, cases: float, level: float, wald: bool = False
) -> ReaderMean | NotEstimable:
    """From the data of one test alone. Near an AUC of 1, Wald's interval is too short."""
    readers, value = len(aucs), float(aucs.mean())
    between = float(aucs.var(ddof=1))
    square = between + readers * max(_between_readers(covariance), 0)
    if square < _NO_VARIANCE:
        return _ALL_ALIKE
    error, terms = math.sqrt(square / readers), (square, between, readers - 1)
    case_df = _case_df(cases, value)
    df, method = (_hillis_df(*terms), OBUCHOWSKI_ROCKETTE) if wald else _default_df(*terms, case_df)
    reach = critical_value(level, df) * error
    if wald or not 0 < value < 1:
        interval = Interval(max(value - reach, 0.0), min(value + reach, 1.0), method)
        return ReaderMean(value, error, df, interval, two_sided_p((value - 0.5) / error, df))
    logit, slope = math.log(value / (1 - value)), 1 / (value * (1 - value))
    low, high = risks_of(logit + slope * np.array([-reach, reach])).tolist()
    p = two_sided_p(logit / (slope * error), df)
    return ReaderMean(value, error, df, Interval(low, high, method.extended(*_ON_LOGIT_SCALE)), p)


def reader_test(aucs: Floats, covariance: Floats, cases: float) -> ReaderTest | NotEstimable:
    tests, readers = aucs.shape
    means = aucs.mean(axis=1)
    residuals = aucs - means[:, None] - aucs.mean(axis=0) + aucs.mean()
    freedom = (tests - 1) * (readers - 1)
    interaction = float((residuals**2).sum()) / freedom
    blocks = covariance.reshape(tests, readers, tests, readers).swapaxes(1, 2)
    shared = np.array([[_between_readers(block) for block in row] for row in blocks])
    same_test, other_test = shared.trace() / tests, _between_readers(shared)
    square = interaction + readers * max(float(same_test - other_test), 0)
    if square < _NO_VARIANCE:
        return _ALL_ALIKE
    statistic = readers * float(means.var(ddof=1)) / square
    df2, method = _default_df(square, interaction, freedom, _case_df(cases, float(means.mean())))
    error = math.sqrt(2 * square / readers)
    return ReaderTest(statistic, tests - 1, df2, f_p(statistic, tests - 1, df2), error, method)


def reader_difference(first: float, second: float, test: ReaderTest, level: float) -> ReaderMean:
    value, error = first - second, test.standard_error
    reach = critical_value(level, test.df2) * error
    interval = Interval(max(value - reach, -1.0), min(value + reach, 1.0), test.method)
    return ReaderMean(value, error, test.df2, interval, two_sided_p(value / error, test.df2))


def _between_readers(block: Floats) -> float:
    """The mean off the diagonal."""
    return float(block.sum() - block.trace()) / (len(block) * (len(block) - 1))


def _hillis_df(square: float, of_readers: float, freedom: int) -> float:
    return min(freedom * (square / max(of_readers, _NO_VARIANCE)) ** 2, _MOST_DF)


def _case_df(cases: float, area: float) -> float:
    """Of the cases' part of the error, which near an AUC of 1 rests on the few misplaced."""
    df = max(cases - 1, 1) if cases < _ENOUGH_CASES else _MOST_DF
    return min(df, _DF_OF_FEW_MISPLACED) if cases * min(area, 1 - area) < _ENOUGH_MISPLACED else df


def _default_df(
    square: float, of_readers: float, freedom: int, case_df: float
) -> tuple[float, Method]:
    """Hillis's, but for few readers or few cases.

    Two or three readers often agree by luck, and Hillis's rule then grants the most freedom just
    where the error is too small. It also takes the cases' part of the error as known.
    """
    if freedom >= _ENOUGH_READER_DF and case_df == _MOST_DF:
        return _hillis_df(square, of_readers, freedom), OBUCHOWSKI_ROCKETTE
    weight = max(_ENOUGH_READER_DF / freedom, 1) ** 2
    return satterthwaite(
        [(weight * of_readers, freedom), (square - of_readers, case_df)]
    ), _FEWER_DF
