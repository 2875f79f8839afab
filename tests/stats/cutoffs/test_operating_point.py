import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace
from scipy.stats import binomtest
from sklearn import metrics

from rocviewer.stats.auc.delong import independent_cases
from rocviewer.stats.core import rates
from rocviewer.stats.core.costs import Costs
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import tally
from rocviewer.stats.core.thresholds import point_at
from rocviewer.stats.cutoffs.operating_point import PENDING, operating_point
from tests.stats.weighed_cases import binormal, expanded, made, small_samples, upward

Z = 1.959963984540054
WITH_INTERVALS = (
    "sensitivity",
    "specificity",
    "ppv",
    "npv",
    "lr_positive",
    "lr_negative",
    "accuracy",
)
prevalences = st.sampled_from([None, 0.02, 0.5])


def at(sample, threshold, **options):
    counted = tally(sample)
    return operating_point(sample, counted, point_at(counted, threshold), **options)


def table(tp, fp, tn, fn, **options):
    return at(made([1] * tp + [0] * fn, [1] * fp + [0] * tn), 0.5, **options)


def limits(estimate):
    return estimate.interval.low, estimate.interval.high


def numbers(result):
    found = [getattr(result, name) for name in WITH_INTERVALS]
    return [x for e in found if isinstance(e, Estimate) for x in (e.value, *limits(e))]


@pytest.mark.parametrize("level", [0.8, 0.95])
def test_proportions_have_wilson_intervals(level):
    result = table(26, 14, 58, 15, level=level)
    for estimate, hits, cases in (
        (result.sensitivity, 26, 41),
        (result.specificity, 58, 72),
        (result.ppv, 26, 40),
        (result.npv, 58, 73),
        (result.accuracy, 84, 113),
    ):
        assert estimate.value == hits / cases
        assert estimate.interval.method.name == "Wilson"
        expected = binomtest(hits, cases).proportion_ci(level, "wilson")
        assert limits(estimate) == pytest.approx(tuple(expected), abs=1e-14)


def test_likelihood_ratios_use_the_log_method():
    result = table(26, 14, 58, 15)
    for estimate, a, b in ((result.lr_positive, 26, 14), (result.lr_negative, 15, 58)):
        value, factor = a / 41 / (b / 72), math.exp(Z * math.sqrt(1 / a - 1 / 41 + 1 / b - 1 / 72))
        assert (estimate.value, *limits(estimate)) == pytest.approx(
            (value, value / factor, value * factor)
        )


def widened(hits, cases):
    test = binomtest(hits, cases)
    both = [*test.proportion_ci(0.95, "wilson"), *test.proportion_ci(0.9, "exact")]
    return hits / cases, min(both), max(both)


@pytest.mark.parametrize(
    "cells", [(12, 0, 72, 29), (0, 5, 20, 9), (9, 4, 20, 0), (7, 9, 0, 3), (4, 30, 170, 6)]
)
def test_a_cell_under_five_takes_the_ratios_at_which_a_mover_limit_is_zero(cells):
    tp, fp, tn, fn = cells
    estimate = table(*cells).lr_positive
    low, high = limits(estimate)
    assert estimate.interval.method.name == "MOVER ratio"
    assert (low == 0) == (tp == 0)
    assert (high == math.inf) == (estimate.value == math.inf) == (fp == 0)
    (p, p_low, p_high), (q, q_low, q_high) = widened(tp, tp + fn), widened(fp, fp + tn)
    assert p - low * q == pytest.approx(math.hypot(p - p_low, low * (q_high - q)))
    if fp:
        assert high * q - p == pytest.approx(math.hypot(p_high - p, high * (q - q_low)))


@pytest.mark.parametrize("cells", [(26, 14, 58, 15), (5, 0, 9, 0)])
def test_exact_intervals_are_clopper_and_pearsons(cells):
    tp, fp, tn, fn = cells
    result = table(*cells, level=0.9, proportions="exact")
    for estimate, hits, misses in (
        (result.sensitivity, tp, fn),
        (result.specificity, tn, fp),
        (result.ppv, tp, fp),
        (result.npv, tn, fn),
        (result.accuracy, tp + tn, fp + fn),
    ):
        assert limits(estimate) == pytest.approx(binomtest(hits, hits + misses).proportion_ci(0.9))


def test_a_stated_prevalence_takes_mercaldos_interval():
    result = table(26, 14, 58, 15, prevalence=0.1, costs=Costs(1, 5))
    se, sp = 26 / 41, 58 / 72
    for estimate, odds, variance in (
        (result.ppv, se * 0.1 / ((1 - sp) * 0.9), (1 - se) / se / 41 + sp / (1 - sp) / 72),
        (result.npv, sp * 0.9 / ((1 - se) * 0.1), se / (1 - se) / 41 + (1 - sp) / sp / 72),
    ):
        expected = [1 / (1 + math.exp(-math.log(odds) - z * variance**0.5)) for z in (0, -Z, Z)]
        assert [estimate.value, *limits(estimate)] == pytest.approx(expected)
        assert estimate.interval.method.name == "Mercaldo logit"
    assert result.expected_cost == pytest.approx(0.5 * (1 - se) + 0.9 * (1 - sp))


@given(small_samples(), st.integers(-5, 5), prevalences)
def test_values_match_scikit_learn(sample, least, prevalence):
    result = at(sample, -least if sample.lower else least, prevalence=prevalence)
    truth, called = sample.positive, upward(sample) >= least
    mass = np.ones(len(truth)) if sample.mass is None else sample.mass
    cells = [mass[(truth == t) & (called == c)].sum() for t, c in ((1, 1), (0, 1), (0, 0), (1, 0))]
    assert [result.tp, result.fp, result.tn, result.fn] == cells
    if prevalence:
        shares = prevalence / mass[truth].sum(), (1 - prevalence) / mass[~truth].sum()
        mass = mass * np.where(truth, *shares)
    assert result.accuracy.value == pytest.approx(np.average(truth == called, weights=mass))
    assert result.expected_cost == pytest.approx(1 - result.accuracy.value)
    assert result.f1 == pytest.approx(metrics.f1_score(truth, called, sample_weight=mass))
    if called.all() or not called.any():
        assert isinstance(result.mcc, NotEstimable)
        assert isinstance(result.npv if called.all() else result.ppv, NotEstimable)
        return
    mcc = metrics.matthews_corrcoef(truth, called, sample_weight=mass)
    ppv, npv = (np.average((truth == c)[called == c], weights=mass[called == c]) for c in (1, 0))
    assert (result.mcc, result.ppv.value, result.npv.value) == pytest.approx((mcc, ppv, npv))
    counted, point = tally(sample), result.point
    assert rates.positive_predictive_values(counted, prevalence)[point - 1] == pytest.approx(ppv)
    assert rates.negative_predictive_values(counted, prevalence)[point] == pytest.approx(npv)
    assert rates.specificities(counted)[point] == pytest.approx(result.specificity.value)


@given(small_samples(), st.integers(-6, 6), prevalences, st.sampled_from([None, 1, 2, 5]))
def test_every_interval_has_width_and_holds_its_value(sample, threshold, prevalence, clusters):
    if clusters:
        sample = replace(sample, clusters=np.arange(len(sample.scores), dtype=np.int32) % clusters)
    result = at(sample, threshold, prevalence=prevalence)
    for estimate in (getattr(result, name) for name in WITH_INTERVALS):
        if isinstance(estimate, Estimate):
            low, high = limits(estimate)
            assert 0 <= low <= estimate.value <= high
            assert low < high
    if sample.counts is not None:
        whole = at(expanded(sample), threshold, prevalence=prevalence)
        assert numbers(result) == pytest.approx(numbers(whole))


@given(small_samples(weighted=False), st.integers(-6, 6), prevalences)
def test_equal_weights_and_copied_cases_change_nothing(sample, threshold, prevalence):
    sample = replace(sample, counts=None)
    rows = len(sample.scores)
    plain = numbers(at(sample, threshold, prevalence=prevalence))
    for same in (
        replace(sample, weights=np.full(rows, 1e-200)),
        replace(sample, weights=np.full(rows, 0.1)),
        replace(sample, counts=np.full(rows, 3.0), clusters=np.arange(rows, dtype=np.int32) * 2),
    ):
        assert numbers(at(same, threshold, prevalence=prevalence)) == pytest.approx(plain)


@pytest.mark.parametrize("design", ["weights", "clusters"])
def test_intervals_cover_under_weights_and_clusters(design):
    random, covered = np.random.default_rng(1), []
    clusters = np.arange(400, dtype=np.int32) // 50
    for _ in range(400):
        positive, scores = random.random(400) < 0.5, random.normal(size=400)
        if design == "weights":
            sample = Sample(scores, positive, weights=random.lognormal(size=400))
        else:
            sample = Sample(scores + random.normal(size=8)[clusters], positive, clusters=clusters)
        result = at(sample, 0)
        covered.append(
            [limits(e)[0] < 0.5 < limits(e)[1] for e in (result.sensitivity, result.ppv)]
        )
    assert all(0.93 <= coverage < 1 for coverage in np.mean(covered, axis=0))
    assert result.sensitivity.interval.method.name == "Wilson, effective sample size"


def test_a_quick_look_gives_values_and_withholds_intervals():
    sample = binormal(50, clusters=np.arange(50, dtype=np.int32) // 5)
    quick, full = at(sample, 0.3, quick=True), at(sample, 0.3)
    assert astuple(quick)[:6] == astuple(full)[:6]
    for name in WITH_INTERVALS:
        assert getattr(quick, name) == Estimate(getattr(full, name).value, PENDING)
    assert isinstance(table(3, 2, 4, 1, quick=True).ppv.interval, Interval)


@pytest.mark.parametrize(("weights", "size"), [([1, 1, 3], 20), ([1, 50, 50], 60)])
def test_no_misses_say_less_where_low_scores_were_seldom_sampled(weights, size):
    sample = made([1], [1, 0], counts=np.array([60.0, 9, 30]), weights=np.array(weights, float))
    assert limits(at(sample, 0.5).sensitivity) == pytest.approx((size / (size + Z**2), 1))
    assert independent_cases(sample, tally(sample))[0] == size
