"""Whether planned studies have the power or the precision that was promised."""

from functools import cache, partial

import numpy as np
from scipy.stats import binom

from rocviewer.analysis.planning.pilot import Pilot
from rocviewer.analysis.planning.plans import (
    plan_against_chance,
    plan_for_precision,
    plan_from_pilot,
)
from rocviewer.stats.auc.delong import difference_variance
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.compare.delong import paired_delong
from rocviewer.stats.core.proportion import Proportion, wilson
from tests.benchmarks.validation.simulated import SHAPES, Design, Draw, population
from tests.benchmarks.validation.simulation import POWER, Row, Table, column, header, rejects

_PILOT = 100_000


@cache
def _design(populations, ratio):
    """Two curves are planned from a pilot so large that its own error plays no part."""
    first, *second = populations
    if not second:
        plan = plan_against_chance({"auc": first.area, "ratio": ratio})
    else:
        pilot = Draw(Design("", _PILOT, _PILOT), first, np.random.default_rng(0))
        variance = difference_variance(*(one.placed for one in pilot.curves(*populations)))
        terms = tuple(_PILOT * term for term in variance.per_class)
        known = Pilot(first.area - second[0].area, True, _PILOT, _PILOT, terms, False)
        plan = plan_from_pilot(known, {"ratio": ratio})
    return Design("", plan.positives, plan.negatives)


def _study(areas, shape, random):
    return tuple(population(shape, area) for area in areas), random


def _finds(ratio, study):
    populations, random = study
    first, *second = Draw(_design(populations, ratio), None, random).curves(*populations)
    if second:
        return rejects(paired_delong(first.placed, second[0].placed)) or [False]
    return rejects(auc_inference(*first.cases).p_chance)


def _row(title, *areas):
    return Row(title, 0, {shape: partial(_study, areas, shape) for shape in SHAPES})


POWERS = Table(
    "Planned for 80%: power, %",
    [
        column(title, POWER, partial(_finds, ratio))
        for title, ratio in (
            ("Equal classes", 1),
            ("4 negatives each", 4),
            ("4 positives each", 0.25),
        )
    ],
    [
        *(_row(f"AUC {area}", area) for area in (0.6, 0.7, 0.8, 0.9)),
        *(_row(f"{a} against {b}", a, b) for a, b in ((0.8, 0.75), (0.9, 0.7))),
    ],
)


def precision_lines():
    yield from header("Sensitivity", "Planned ±", "Positives", "Mean half-width")
    for rate, width in ((0.7, 0.1), (0.9, 0.05), (0.95, 0.05), (0.99, 0.01)):
        size = plan_for_precision("sensitivity", {"sensitivity": rate, "half_width": width}).size
        limits = (wilson(Proportion(hits / size, size)).interval for hits in range(size + 1))
        mean = binom.pmf(range(size + 1), size, rate) @ [(one.high - one.low) / 2 for one in limits]
        yield f"| {rate} | {width} | {size} | {mean:.3f} |"
