import numpy as np
import pytest
from msgspec.structs import astuple, replace
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import binomtest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import brier_score_loss

from rocviewer.stats.calibration.fit import calibration
from rocviewer.stats.calibration.net_benefit import net_benefit, treat_all
from rocviewer.stats.calibration.reliability import reliability
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.tally import tally
from tests.stats.weighed_cases import expanded, made, risks


def calibrated(sample):
    return calibration(sample, tally(sample))


def bins_of(sample):
    return reliability(sample, tally(sample))


def slow_fits(sample):
    x, truth = logit(sample.scores), sample.positive
    mass = np.ones(len(x)) if sample.mass is None else sample.mass
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-13)
    slope = model.fit(((x - x.mean()) / x.std())[:, None], truth, mass).coef_[0, 0] / x.std()
    return slope, brentq(lambda a: mass @ (truth - expit(a + x)), -800, 800, xtol=1e-13)


@pytest.mark.parametrize(
    "sample",
    [
        risks(25),
        risks(300, slope=-2, intercept=1),
        risks(300, slope=8),
        risks(3000, intercept=-5),
        risks(60_000, slope=0.7, intercept=0.3),
        risks(200, weights=np.linspace(0.01, 5, 200), counts=np.arange(200) % 3 + 1.0),
        replace(risks(200), scores=0.5 + risks(200).scores / 1e6),
        replace(risks(200), scores=risks(200).scores ** 40),
        replace(risks(200), scores=risks(200).scores * 1e-200),
        made([1e-300, 0.6, 0.7, 0.9], [0.1, 0.2, 0.65, 1 - 1e-16]),
    ],
)
def test_the_fits_match_slow_ones(sample):
    found = calibrated(sample)
    assert (found.slope, found.intercept) == pytest.approx(slow_fits(sample), rel=1e-8, abs=1e-8)
    expected = brier_score_loss(sample.positive, sample.scores, sample_weight=sample.mass)
    assert found.brier == pytest.approx(expected)


@pytest.mark.parametrize("weights", [None, np.full(9, 0.3)])
def test_scores_of_0_and_1_leave_the_fits_alone(weights):
    inner = calibrated(made([0.3, 0.7, 0.8], [0.2, 0.6]))
    found = calibrated(made([0.3, 0.7, 0.8, 0, 1], [0.2, 0.6, 1, 0], weights=weights))
    assert (found.slope, found.intercept) == pytest.approx((inner.slope, inner.intercept))
    assert (found.left_out, found.brier) == (4, pytest.approx((5 * inner.brier + 2) / 9))


@pytest.mark.parametrize(
    ("positives", "negatives", "reason", "has_intercept"),
    [
        ([0.8, 0.9], [0.1, 0.2], "separate", True),
        ([0.1, 0.2], [0.8, 0.9], "separate", True),
        ([0.5, 0.9, 0], [0.1, 0.5], "separate", True),
        ([0.3], [0.3, 0.3], "all equal", True),
        ([1, 0], [0, 0], "every score", False),
        ([1], [1], "every score", False),
        ([0], [0], "every score", False),
        ([1, 1], [0.2, 0.4], "one class", False),
    ],
)
def test_a_fit_without_an_answer_says_why(positives, negatives, reason, has_intercept):
    found = calibrated(made(positives, negatives))
    assert reason in found.slope.reason
    assert isinstance(found.intercept, float) == has_intercept


@pytest.mark.parametrize(
    "sample", [made([1.1], [0]), made([1], [-0.1]), made([0.2], [0.8], lower=True)]
)
def test_other_scores_are_not_probabilities(sample):
    assert isinstance(calibrated(sample), NotEstimable)
    assert isinstance(bins_of(sample), NotEstimable)


@pytest.mark.parametrize("rows", [8, 60, 5000])
@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_bins_share_out_the_cases(rows, decimals):
    sample = risks(rows, intercept=1)
    sample = replace(sample, scores=sample.scores.round(decimals))
    bins = bins_of(sample)
    assert sum(each.cases for each in bins) == rows
    assert len(bins) <= 10
    assert [each.mean_score for each in bins] == sorted(each.mean_score for each in bins)
    for each in bins:
        inside = (sample.scores >= each.lowest) & (sample.scores <= each.highest)
        test = binomtest(sample.positive[inside].sum(), each.cases)
        assert each.mean_score == pytest.approx(sample.scores[inside].mean())
        assert each.observed.value == test.statistic
        expected = tuple(test.proportion_ci(method="wilson"))
        assert astuple(each.observed.interval)[:2] == pytest.approx(expected)


def test_a_rare_outcomes_high_scores_get_bins_of_their_own():
    sample = risks(20_000)
    bins = bins_of(replace(sample, scores=sample.scores**4))
    assert max(each.highest - each.lowest for each in bins) <= 0.2
    assert max(each.cases for each in bins) <= 4001


def test_a_stray_score_gets_no_bin_of_its_own():
    sample = risks(2000)
    scores = np.r_[0.99, sample.scores[1:] / 10]
    assert min(each.cases for each in bins_of(replace(sample, scores=scores))) >= 30


def test_bins_respect_counts_weights_and_clusters():
    def limits(sample):
        return np.array([astuple(each.observed.interval)[:2] for each in bins_of(sample)])

    plain = risks(300)
    counted = replace(plain, counts=np.full(300, 4.0))
    assert limits(counted) == pytest.approx(limits(expanded(counted)))
    assert limits(replace(plain, weights=np.full(300, 0.1))) == pytest.approx(limits(plain))
    copies = replace(counted, clusters=np.arange(300, dtype=np.int32))
    assert limits(copies) == pytest.approx(limits(plain))


def test_net_benefit_counts_those_at_or_above_each_risk():
    sample = replace(risks(200), scores=risks(200).scores.round(1))
    grid, truth = np.arange(20) / 20, sample.positive
    called = sample.scores >= grid[:, None]
    tp, fp, odds = (called & truth).sum(1), (called & ~truth).sum(1), grid / (1 - grid)
    assert net_benefit(tally(sample), grid) == pytest.approx((tp - fp * odds) / 200)
    stated = 0.05 * tp / truth.sum() - 0.95 * fp / (~truth).sum() * odds
    assert net_benefit(tally(sample), grid, 0.05) == pytest.approx(stated)
    assert treat_all(np.array([0, 0.2, 0.5]), 0.2) == pytest.approx([0.2, 0, -0.6])
