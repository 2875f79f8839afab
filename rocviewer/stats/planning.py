"""How many cases a study needs. Tests are two-sided, at 1 − `level`."""

import math
from statistics import NormalDist

from msgspec import Struct

from rocviewer.stats import references
from rocviewer.stats.core.distributions import critical_value
from rocviewer.stats.core.method import Method

OBUCHOWSKI_SIZE = Method(
    "Obuchowski, Lieber and Wians",
    "the method of Obuchowski, Lieber and Wians",
    (
        "Obuchowski NA, Lieber ML, Wians FH. ROC curves in Clinical Chemistry: uses, misuses, and "
        "possible solutions. Clin Chem. 2004;50(7):1118-1125.",
    ),
)
PILOT_SIZE = Method("DeLong, from a pilot", "DeLong's variance in a pilot", (references.DELONG,))
BUDERER = Method(
    "Buderer",
    "Buderer's method",
    (
        "Buderer NM. Statistical methodology: I. Incorporating the prevalence of disease into the "
        "sample size calculation for sensitivity and specificity. Acad Emerg Med. "
        "1996;3(9):895-900.",
    ),
)

_NORMAL = NormalDist()


class Effect(Struct, frozen=True):
    """A difference to detect. The variances of its estimate are times the number of positives."""

    size: float
    null_variance: float
    variance: float
    spare: float = 0.0
    """How many positives go with one case of the smaller class, if a few are to be spared.

    Formulas for large samples fall short by about z²/2 such cases, as they do for a t test.
    """

    def power(self, positives: float, level: float) -> float:
        needed = critical_value(level) * math.sqrt(self.null_variance)
        shift = abs(self.size) * math.sqrt(max(positives - self._spared(level), 0))
        return _NORMAL.cdf((shift - needed) / math.sqrt(self.variance))

    def positives(self, power: float, level: float) -> float:
        """Before rounding."""
        needed = critical_value(level) * math.sqrt(self.null_variance)
        root = (needed + _NORMAL.inv_cdf(power) * math.sqrt(self.variance)) / self.size
        return root**2 + self._spared(level)

    def _spared(self, level: float) -> float:
        return self.spare * critical_value(level) ** 2 / 2


def against_chance(auc: float, ratio: float) -> Effect:
    """With `ratio` negatives to a positive. The constants are those that the paper prints."""

    def variance(area: float) -> float:
        square = (1.414 * _NORMAL.inv_cdf(area)) ** 2
        return 0.0099 * math.exp(-square / 2) * (5 * square + 8 + (square + 8) / ratio)

    return Effect(auc - 0.5, variance(0.5), variance(auc))


def against_chance_at_worst(auc: float, ratio: float) -> Effect:
    """The same where either class's normal scores may be twice as spread as the other's.

    It is our own allowance. The paper's constants take the spreads to be equal.
    """
    from scipy.special import owens_t

    def term(correlation: float) -> float:
        """The variance of one class's placements."""
        slope = math.sqrt((1 - correlation) / (1 + correlation))
        return auc * (1 - auc) - 2 * float(owens_t(_NORMAL.inv_cdf(auc), slope))

    variance = max(term(share) + term(1 - share) / ratio for share in (0.2, 0.8))
    # In simulation, the test's power lies midway between those of the AUC's scale and its logit's.
    size = math.sqrt((auc - 0.5) * math.log(auc / (1 - auc)) * auc * (1 - auc))
    return Effect(size, max(variance, (1 + 1 / ratio) / 12), variance, 1 / min(ratio, 1))


def between_curves(difference: float, per_case: tuple[float, float], ratio: float) -> Effect:
    """`per_case` is what one positive, and one negative, adds to the variance of the difference."""
    variance = per_case[0] + per_case[1] / ratio
    return Effect(difference, variance, variance, 1 / min(ratio, 1))


def half_width(rate: float, cases: float, level: float) -> float:
    return critical_value(level) * math.sqrt(rate * (1 - rate) / cases)


def cases_for_half_width(rate: float, wanted: float, level: float) -> float:
    """Of the rate's own class, before rounding."""
    return (half_width(rate, 1, level) / wanted) ** 2


def rounded_up(cases: float) -> int:
    """100 × 1.1 must not need a 111th case."""
    return math.ceil(cases * (1 - 1e-12))
