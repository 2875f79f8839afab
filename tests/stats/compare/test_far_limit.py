import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rocviewer.stats.compare.comparison import NO_TEST, wald_comparison
from rocviewer.stats.compare.far_limit import with_far_limit
from tests.stats.compare.test_delong import paired, unpaired
from tests.stats.pair_by_pair import of_classes


@given(
    st.floats(0.93, 1),
    st.floats(0.7, 1),
    st.floats(0.001, 0.1),
    st.sampled_from([None, 20]),
    st.floats(-0.5, 0.5),
)
def test_the_interval_holds_just_the_differences_that_its_test_keeps(a, b, error, df, null):
    plain = wald_comparison(a, b, error, df, 0.95, NO_TEST)
    found = with_far_limit(plain, error, (30, 30), 0.95)
    low, high = found.interval.low, found.interval.high
    assert found.p == plain.p == pytest.approx(found.p_at(0))
    assert low <= plain.interval.low + 1e-12 and high >= plain.interval.high - 1e-12
    assert [found.p_at(low), found.p_at(high)] == pytest.approx([0.05, 0.05])
    assert (found.p_at(null) > 0.05) == (low < null < high)


@pytest.mark.parametrize("test", [paired, unpaired])
@pytest.mark.parametrize(("misplaced", "widened"), [(2, True), (3, False)])
def test_only_a_curve_with_under_three_misplaced_cases_moves_the_far_limit(
    test, misplaced, widened
):
    good, poor = (of_classes(np.arange(30) >= few, [0.5] * 30) for few in (misplaced, 15))
    found, turned = test(good, poor), test(poor, good)
    below, above = found.difference - found.interval.low, found.interval.high - found.difference
    assert found.method.name.endswith("far limit widened") == widened
    assert (above > below + 1e-9) == widened
    assert turned.interval.low == pytest.approx(-found.interval.high)
    if widened and test is paired:
        variance = (found.difference / found.statistic) ** 2
        assert above**2 == pytest.approx(1.959964**2 * (variance + above / (4 * 30)))
