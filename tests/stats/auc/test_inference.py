import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from msgspec.structs import replace
from scipy import stats

from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.auc.newcombe import newcombe_limits
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.tally import tally
from tests.stats.pair_by_pair import (
    DESIGNS,
    awkward_samples,
    curves,
    numbers,
    of_classes,
    proc_curves,
    slow_covariance,
    taken,
)


def infer(sample, *args, **options):
    return auc_inference(sample, tally(sample), *args, **options)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_error_is_that_of_the_formula_over_all_pairs(design):
    sample = curves(design)[0]
    assert infer(sample).standard_error ** 2 == pytest.approx(slow_covariance(sample, sample))


def test_the_wald_and_bootstrap_intervals_are_those_of_proc():
    sample = proc_curves()[0]
    wald = infer(sample, 0.95, "wald")
    assert wald.auc == pytest.approx(0.814)
    assert wald.standard_error**2 == pytest.approx(0.001953493328100471)
    assert numbers(wald.interval) == pytest.approx([0.7273728438860039, 0.9006271561139962])
    narrower = infer(sample, 0.9, "wald").interval
    assert numbers(narrower) == pytest.approx([0.7413001988554213, 0.8866998011445788])
    resampled = infer(sample, 0.95, "bootstrap").interval
    assert numbers(resampled) == pytest.approx([0.720, 0.893], abs=0.008)
    assert resampled.method.name == "stratified bootstrap, 2,000 replicates"


def test_the_default_interval_is_formed_on_the_logit_scale():
    interval = infer(proc_curves()[0]).interval
    reach = 1.959963984540054 * 0.001953493328100471**0.5 / (0.814 * 0.186)
    odds = 0.814 / 0.186 * np.exp([-reach, reach])
    assert numbers(interval) == pytest.approx(odds / (1 + odds))
    assert interval.method.name == "DeLong logit"


@pytest.mark.parametrize(
    ("positives", "negatives", "limits"),
    [
        ([4, 5, 6], [1, 2, 3], [0.5010187607015301, 1]),
        ([1, 2, 3], [4, 5, 6], [0, 1 - 0.5010187607015301]),
        ([3], [1, 2, 4], [0.15291955084990788, 0.9554768145750073]),
    ],
)
def test_without_an_error_the_interval_is_newcombes(positives, negatives, limits):
    interval = infer(of_classes(positives, negatives)).interval
    assert numbers(interval) == pytest.approx(limits, abs=1e-12)
    assert interval.method.name == "Newcombe score"


BOTH = "wider of DeLong logit and Newcombe score"


def test_few_cases_get_the_outer_limits_of_both_intervals():
    interval = infer(of_classes([21.25, 14, 23.5], [11.5, 19.5, 12, 14, -2.5])).interval
    assert numbers(interval) == pytest.approx([0.39649510019800654, 0.991954303035466])
    assert interval.method.name == BOTH
    sample = of_classes([0, 2], [1, -1], counts=[1, 9, 50, 150])
    low, high = newcombe_limits(0.975, 10, 200, 1.959964)
    assert infer(sample).interval.low <= low + 1e-6 and infer(sample).interval.high > high


@pytest.mark.parametrize(("m", "n", "factor"), [(5, 20, 1.4), (20, 5, 1.4), (6, 99, 1), (5, 19, 1)])
def test_few_against_many_widen_the_test_against_chance_and_not_the_interval(m, n, factor):
    found = infer(of_classes(np.arange(m) + 100, np.arange(n)))
    deviate = 0.5 / (factor * (m + n + 1) / (12 * m * n)) ** 0.5
    assert found.p_chance == pytest.approx(2 * stats.norm.sf(deviate))
    assert numbers(found.interval) == pytest.approx(newcombe_limits(1, m, n, stats.norm.ppf(0.975)))
    assert found.chance_method.name.endswith("few against many") == (factor > 1)


@pytest.mark.parametrize(("misplaced", "method"), [(5, "DeLong logit"), (4, BOTH)])
def test_five_misplaced_cases_are_just_enough_for_the_logit(misplaced, method):
    sample = of_classes([0, 2], [1], counts=[misplaced, 50 - misplaced, 80])
    assert infer(sample).interval.method.name == method


@pytest.mark.parametrize(
    ("sample", "reason"),
    [
        (of_classes([3], [1, 2, 4]), "there is only one positive case"),
        (of_classes([4, 5], [1, 2], weights=[0.1, 0.7, 0.3, 0.9]), "the classes do not overlap"),
        (of_classes([1] * 40, [1] * 40), "all cases have the same score"),
        (
            of_classes([1, 3], [2, 0], clusters=[0, 1, 2, 2]),
            "all negative cases are in one cluster",
        ),
    ],
)
def test_without_an_error_only_the_default_gives_an_interval(sample, reason):
    assert infer(sample).standard_error == NotEstimable(reason)
    assert infer(sample).interval.method.name == "Newcombe score"
    assert infer(sample, 0.95, "wald").interval == NotEstimable(reason)
    assert isinstance(infer(sample, 0.95, "bootstrap", replicates=50).interval, NotEstimable)


@given(awkward_samples())
def test_there_is_always_an_interval_with_width_around_the_area(sample):
    result = infer(sample)
    assert 0 <= result.interval.low <= result.auc <= result.interval.high <= 1
    assert result.interval.high - result.interval.low > 0.1
    assert 0 < result.p_chance <= 1


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("rows", [12, 70])
def test_the_interval_touches_chance_at_the_level_of_the_p_value(design, rows):
    sample = curves(design, rows=rows)[0]
    interval = infer(sample, 1 - infer(sample).p_chance).interval
    assert min(abs(limit - 0.5) for limit in numbers(interval)) < 1e-4


@pytest.mark.parametrize("rows", [10, 120])
def test_repeating_each_patient_adds_no_precision(rows):
    once = replace(curves(rows=rows)[0], clusters=np.arange(rows, dtype=np.int32))
    thrice = taken(once, np.tile(np.arange(rows), 3))
    assert numbers(infer(thrice)) == pytest.approx(numbers(infer(replace(once, clusters=None))))


def test_clusters_of_unrelated_cases_cost_little_precision():
    sample = curves(rows=1000)[0]
    grouped = replace(sample, clusters=np.arange(1000, dtype=np.int32) % 20)
    assert infer(grouped).interval.method.name == "Obuchowski logit"
    assert numbers(infer(grouped).interval) == pytest.approx(numbers(infer(sample).interval), 0.02)


def test_a_dominant_weight_widens_the_score_interval():
    even = of_classes(range(10, 20), range(10))
    uneven = replace(even, weights=np.r_[100.0, np.ones(19)])
    assert infer(uneven).interval.low < infer(even).interval.low - 0.2


def test_billions_of_cases_give_a_narrow_interval_and_a_p_above_zero():
    result = infer(of_classes([0, 1], [0, 1], counts=[1e9, 4e9, 4e9, 1e9]))
    assert 0.79998 < result.interval.low < 0.8 < result.interval.high < 0.80002
    assert result.p_chance > 0


def test_one_curve_does_not_wait_for_scipy():
    script = (
        "import sys, numpy as np;"
        "from rocviewer.stats.auc import inference;"
        "from rocviewer.stats.compare import delong;"
        "from rocviewer.stats.core import sample, tally;"
        "rows = sample.Sample(np.arange(6.0), np.arange(6) % 2 == 1);"
        "inference.auc_inference(rows, tally.tally(rows));"
        "print('scipy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
