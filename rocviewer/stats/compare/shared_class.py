"""Curves that share one class and not the other, made ready for a paired test."""

import math

import numpy as np
from msgspec.structs import replace

from rocviewer.stats.auc.delong import Placements


def lined_up(placed: tuple[Placements, Placements], own: int) -> tuple[Placements, Placements]:
    """A case of one subgroup has no influence on the other's AUC. `own` is 0 for positives.

    The smaller subgroup gives the degrees of freedom.
    """
    field = ("positive", "negative")[own]
    units = min((one.units for one in placed), key=lambda units: units.kish[own])

    def unbias(cases: int) -> float:
        return math.sqrt(cases / max(cases - 1, 1))

    first, second = (
        getattr(one, field) * unbias(one.units.per_class[own]) / unbias(units.per_class[own])
        for one in placed
    )
    return (
        replace(placed[0], units=units, **{field: np.r_[first, 0 * second]}),
        replace(placed[1], units=units, **{field: np.r_[0 * first, second]}),
    )
