"""False alarms where many tests are made at once: pairs of curves, screens and slices."""

from itertools import combinations

import numpy as np

from rocviewer.stats.auc.screen import (
    MarkerAreas,
    benjamini_hochberg,
    delong_moments,
    far_tail_p,
    marker_areas,
    one_marker,
)
from rocviewer.stats.auc.slices import Slicer, case_worth, one_sided_p
from rocviewer.stats.compare.comparison import holm
from rocviewer.stats.compare.delong import paired_delong
from rocviewer.stats.core.sample import needs_rows
from tests.benchmarks.validation.simulated import FEWER_DESIGNS, Design, Draw, named, rows
from tests.benchmarks.validation.simulation import ALARMS, Table, column, rejects

_CURVES, _MARKERS, _SLOW_MARKERS, _COLUMNS = 8, 100, 10, (2, 4, 10)


def _any(p_values, unseen=0):
    return [any(True in rejects(p) for p in holm(p_values, unseen))]


def _all_pairs(draw):
    placed = [curve.placed for curve in draw.curves(*[draw.of] * 4)]
    return _any([paired_delong(*pair).p for pair in combinations(placed, 2)])


def _against_best(draw):
    placed = (curve.placed for curve in draw.curves(*[draw.of] * _CURVES))
    *others, best = sorted(placed, key=lambda one: one.auc)
    unseen = len(others) * (len(others) - 1) // 2
    return _any([paired_delong(best, other).p for other in others], unseen)


def _screen(draw):
    """Whether any useless marker has q < 0.05. Independent markers are the hardest case."""
    if not (useless := draw.useless):
        return []
    sample = draw.curve.sample
    if needs_rows(sample):
        curves = draw.curves(*[useless] * _SLOW_MARKERS)
        found = [one_marker(one.sample, one.sample.scores, 0.95) for one in curves]
        areas = MarkerAreas(*np.transpose(found))
    else:
        noise = draw.random.normal(size=(_MARKERS, len(sample.scores)))
        moments = delong_moments(useless.scores(noise, sample.positive), sample.positive)
        areas = marker_areas(moments, 0.95)
    return [benjamini_hochberg(far_tail_p(areas)).min() < 0.05]


def _slices(draw):
    """By columns of noise. A column has one value in each cluster, as a patient's sex has."""
    sample, slicer = draw.curve.sample, Slicer(*draw.curve.cases)
    worth, p_values = case_worth(*draw.curve.cases, draw.curve.known), []
    for values in _COLUMNS:
        codes = draw.random.integers(0, values, len(sample.scores), np.uint8)
        codes = codes if sample.clusters is None else codes[sample.clusters]
        cases, _, evidence = slicer.shortfalls(codes, values, worth)
        p_values += map(one_sided_p, evidence[cases.all(axis=0)])
    return _any(p_values)


SEARCHES = Table(
    "Any false alarm, %",
    [
        column("All pairs of 4", ALARMS, _all_pairs),
        column(f"Against the best of {_CURVES}", ALARMS, _against_best),
        column("Screen", ALARMS, _screen),
        column("Slices", ALARMS, _slices),
    ],
    rows(
        Draw,
        (0.7, 0.95),
        [*FEWER_DESIGNS, Design("10 and 200", 10, 200), *named("two-phase, 100 and 100")],
        ["SD 2", "exponential"],
    ),
    most_draws=3200,
)
