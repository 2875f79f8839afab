import numpy as np
import pytest
from scipy.stats import norm, t

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.band import FixedRate
from rocviewer.stats.auc.delong import auc_variance, placements
from rocviewer.stats.auc.partial import PartialRange, partial_area
from rocviewer.stats.compare.bootstrap import bootstrap_comparison
from rocviewer.stats.compare.delong import paired_delong, satterthwaite_df
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.tally import tally
from tests.stats.pair_by_pair import curves, numbers, of_classes, proc_curves, slow_covariance


def compare(samples, statistic=auc, **options):
    return bootstrap_comparison(samples, [tally(s) for s in samples], statistic, **options)


def test_the_paired_test_is_that_of_proc():
    result = compare(proc_curves()[:2], paired=True)
    assert result.statistic == pytest.approx(3.034 * (39 / 40) ** 0.5, rel=0.04)
    assert numbers(result.interval) == pytest.approx([0.052, 0.242], abs=0.012)
    assert result.method.name == "paired stratified bootstrap, 2,000 replicates, t"


def test_unpaired_curves_are_drawn_independently_even_from_equal_tables():
    sample = curves("clusters", rows=200)[0]
    result = compare([sample, sample], paired=False, replicates=1000)
    reach = 1.96 * (2 * slow_covariance(sample, sample)) ** 0.5
    assert numbers(result.interval) == pytest.approx([-reach, reach], rel=0.15)
    assert result.p == 1
    assert "cluster" in result.method.name


def test_few_cases_widen_the_error_and_are_referred_to_t():
    samples = curves(rows=15)
    found = compare(samples, paired=True)
    expected = paired_delong(*(placements(sample, tally(sample)) for sample in samples))
    assert found.df == expected.df < 14
    assert found.p == pytest.approx(2 * t.sf(abs(found.statistic), found.df))
    assert numbers(found.interval) == pytest.approx(numbers(expected.interval), abs=0.05)


def test_the_test_of_a_height_inverts_the_percentile_interval():
    options = {"statistic": FixedRate("specificity", 0.77).read, "paired": True, "stepped": True}
    p = compare(proc_curves()[:2], **options, replicates=400).p
    wider, narrower = (
        compare(proc_curves()[:2], **options, level=1 - p + by, replicates=400).interval
        for by in (0.012, -0.012)
    )
    assert wider.low <= 1e-12 < narrower.low


def test_any_number_of_the_curve_can_be_compared():
    samples, span = proc_curves()[:2], PartialRange("fpr", 0.05, 0.3)
    result = compare(samples, lambda of: partial_area(of, span), paired=True, replicates=200)
    assert result.first == pytest.approx(0.1425)
    assert result.interval.low < result.difference < result.interval.high < 0.25


def test_without_variance_only_no_difference_has_a_p():
    perfect, flat = of_classes([3, 4], [1, 2]), of_classes([1, 1], [1, 1])
    assert compare([curves()[0]] * 2, paired=True, replicates=20).p == 1
    assert isinstance(compare([perfect, flat], paired=True, replicates=20).p, NotEstimable)
    lone = compare([perfect, of_classes([1, 3], [2])], paired=False)
    assert lone.p == NotEstimable("there is only one negative case")


@pytest.mark.parametrize(("cases", "expanded"), [(9, True), (10, False)])
def test_percentiles_are_expanded_for_under_ten_cases(cases, expanded):
    sample = of_classes(np.arange(cases) * 20.0, np.arange(200.0))
    counts, normal = tally(sample), norm.ppf((np.arange(4000) + 0.5) / 4000)
    drawn = (0.1 * (normal + 2.2), 0 * normal)
    found = compare([sample] * 2, paired=False, stepped=True, drawn=drawn)
    spread = norm()
    if expanded:
        spread = t(satterthwaite_df(*[auc_variance(sample, counts)] * 2), 0, (9 / 8) ** 0.5)
    assert found.p == pytest.approx(2 * spread.sf(2.2), rel=0.03)
    assert found.interval.low == pytest.approx(0.1 * (2.2 - spread.ppf(0.975)), abs=0.001)
    assert found.method.name.endswith("expanded") == expanded
