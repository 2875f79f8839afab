import numpy as np
import pytest
from msgspec.structs import replace
from scipy import stats

from rocviewer.stats.auc.delong import auc_variance, difference_variance, placements
from rocviewer.stats.compare.comparison import holm
from rocviewer.stats.compare.delong import omnibus, paired_delong, unpaired_delong
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import BLOCK, tally
from rocviewer.stats.core.units import units
from tests.stats.pair_by_pair import (
    DESIGNS,
    curves,
    numbers,
    of_classes,
    proc_curves,
    slow_auc,
    slow_covariance,
    taken,
)


def placed(*samples):
    return [placements(sample, tally(sample)) for sample in samples]


def paired(first, second):
    return paired_delong(*placed(first, second))


def unpaired(*samples):
    return unpaired_delong(*(auc_variance(sample, tally(sample)) for sample in samples))


def test_both_tests_are_those_of_proc():
    first, second, third = proc_curves()
    result = paired(first, second)
    assert [result.statistic, result.p, *numbers(result.interval)] == pytest.approx(
        [3.0319761884925844, 0.002429583686334192, 0.05197461463553557, 0.24202538536446447]
    )
    assert (result.df, result.method.name) == (None, "paired DeLong z")
    result = unpaired(first, third)
    assert [result.statistic, result.df, result.p] == pytest.approx(
        [2.610868574339747, 122.75797526350027, 0.010156399793856992]
    )


@pytest.mark.parametrize("design", DESIGNS)
def test_pairs_and_the_omnibus_follow_the_covariances_over_all_pairs(design):
    samples = curves(design, number=3)
    areas = np.array([slow_auc(sample) for sample in samples])
    covariance = np.array([[slow_covariance(a, b) for a in samples] for b in samples])
    contrasts = np.array([[1, -1, 0], [0, 1, -1]])
    differences, spread = contrasts @ areas, contrasts @ covariance @ contrasts.T
    assert paired(*samples[:2]).statistic == pytest.approx(differences[0] / spread[0, 0] ** 0.5)
    statistic = differences @ np.linalg.solve(spread, differences)
    freedom = min(units(samples[0]).kish) - 1
    f = statistic * (freedom - 1) / (2 * freedom)
    expected = [statistic, 2, freedom - 1, f, stats.f.sf(f, 2, freedom - 1)]
    assert numbers(omnibus(placed(*samples))) == pytest.approx(expected)


@pytest.mark.parametrize("design", ["plain", "clusters"])
def test_the_omnibus_of_two_long_curves_is_their_paired_test(design):
    both = placed(*curves(design, rows=2 * BLOCK))
    assert omnibus(both).statistic == pytest.approx(paired_delong(*both).statistic ** 2)


def test_small_classes_are_referred_to_t_and_the_interval_is_clipped():
    first = replace(of_classes([1, 2, 3, 5], [4, 6, 7, 8]), lower=True)
    second = replace(of_classes([2, 7, 4, 6], [1, 8, 3, 5]), lower=True)
    result = paired(first, second)
    assert [result.difference, result.statistic, result.p, *numbers(result.interval)] == (
        pytest.approx([0.5, 2.4494897427831783, 0.060037412478002525, -0.031362476299720776, 1])
    )
    assert result.method.name == "paired DeLong t"


@pytest.mark.parametrize(("rows", "small"), [(72, True), (75, False)])
def test_thirty_in_a_class_is_large_with_equal_weights_or_repeated_patients_too(rows, small):
    samples = curves(rows=rows)
    expected = paired(*samples)
    assert (expected.df is not None) == small
    weighted = [replace(sample, weights=np.full(rows, 0.1)) for sample in samples]
    patients = [replace(sample, clusters=np.arange(rows, dtype=np.int32)) for sample in samples]
    repeated = [taken(sample, np.tile(np.arange(rows), 3)) for sample in patients]
    for others in (weighted, repeated):
        assert numbers(paired(*others)) == pytest.approx(numbers(expected))
        assert numbers(unpaired(*others)) == pytest.approx(numbers(unpaired(*samples)))


def test_small_unpaired_curves_take_their_freedom_from_all_four_classes():
    samples = curves(rows=20)[0], curves(rows=200, seed=1)[0]
    terms = np.ravel([auc_variance(sample, tally(sample)).per_class for sample in samples])
    expected = terms.sum() ** 2 / np.sum(terms**2 / [7, 11, 79, 119])
    assert unpaired(*samples).df == pytest.approx(expected)


def test_mixed_clusters_count_once_towards_the_freedom():
    clusters = np.arange(200, dtype=np.int32) % 6
    assert paired(*(replace(s, clusters=clusters) for s in curves(rows=200))).df <= 5


@pytest.mark.parametrize("sample", [*(curves(d)[0] for d in DESIGNS), of_classes([3], [1, 2, 4])])
def test_curves_that_rank_alike_have_a_p_of_one(sample):
    result = paired(sample, replace(sample, scores=np.exp(sample.scores)))
    assert (result.difference, result.statistic, result.p) == (0, 0, 1)
    assert isinstance(result.interval, NotEstimable)


@pytest.mark.parametrize("compare", [paired, unpaired])
@pytest.mark.parametrize("roles", [{}, {"weights": [0.1, 0.7, 0.3, 0.2, 0.9, 0.6]}])
def test_a_difference_with_no_variance_has_no_p(compare, roles):
    perfect, flat = of_classes([4, 5, 6], [1, 2, 3], **roles), of_classes([1] * 3, [1] * 3, **roles)
    assert isinstance(compare(perfect, flat).p, NotEstimable)
    assert compare(perfect, flat).difference == pytest.approx(0.5)
    assert compare(perfect, perfect).p == 1
    assert isinstance(omnibus(placed(perfect, flat, flat)), NotEstimable)


@pytest.mark.parametrize("compare", [paired, unpaired])
def test_one_positive_has_no_p(compare):
    result = compare(of_classes([3], [1, 2, 4]), of_classes([3], [5, 2, 4]))
    assert result.p == NotEstimable("there is only one positive case")


def test_a_repeated_curve_adds_nothing_to_the_omnibus():
    a, b, c = placed(*curves("weights", number=3))
    assert numbers(omnibus([a, b, c, b, a])) == pytest.approx(numbers(omnibus([a, b, c])))
    assert (omnibus([a, a, a]).df, omnibus([a, a, a]).p) == (0, 1)


def test_the_omnibus_needs_more_cases_in_each_class_than_differences():
    assert isinstance(omnibus(placed(*curves(rows=10, number=5))), NotEstimable)


@pytest.mark.parametrize(("positives", "floored"), [(5, True), (30, False)])
def test_a_few_positives_that_all_rank_alike_leave_some_error(positives, floored):
    first, second = (
        of_classes([last, *range(301, 300 + positives)], range(200)) for last in (300, 198)
    )
    result = paired(first, second)
    assert result.method.name.endswith("least error") == floored
    assert (result.difference / result.statistic == pytest.approx(0.5 / (positives + 1))) == floored


def test_holm_steps_down_never_falls_and_passes_over_what_was_not_tested():
    missing = NotEstimable("why")
    adjusted = holm([0.04, missing, 0.01, 0.03, 0.6, 0.9])
    assert adjusted.pop(1) == missing
    assert adjusted == pytest.approx([0.12, 0.05, 0.12, 1, 1])


def test_paired_tests_allow_for_errors_that_are_heavier_than_the_other_cases():
    random, positive = np.random.default_rng(4), np.arange(400) < 200
    high = positive ^ (np.arange(400) % 25 == 0)
    scores, weights = (high * 1.0, random.normal(size=400) + 2 * positive), np.where(high, 1, 4.0)
    samples = [Sample(row, positive, weights=weights) for row in scores]
    both = placed(*samples)
    assert both[0].unseen == pytest.approx(1 / 8 / (weights[positive].sum() / 4) ** 2)
    found, whole = paired_delong(*both), omnibus(both)
    variance = difference_variance(*both).total + sum(one.unseen for one in both)
    assert found.statistic**2 == pytest.approx(found.difference**2 / variance)
    assert whole.statistic == pytest.approx(found.statistic**2)
    assert "heavy errors" in found.method.name and "heavy errors" in whole.method.name
    level = replace(samples[0], weights=random.uniform(1, 2, 400))
    assert placed(level)[0].unseen == 0
