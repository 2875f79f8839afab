"""The cases that a study needs, how that depends on its size, and a sentence for its protocol."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.planning.pilot import Pilot
from rocviewer.document.options.planning import USUAL
from rocviewer.option import Given
from rocviewer.stats import planning
from rocviewer.stats.core.method import Method
from rocviewer.stats.planning import Effect, rounded_up

_MOST_CASES = 10**9
# Fewer than this give the test nothing to go on, whatever a large-sample formula says.
_FEWEST = 10
_MULTIPLES = 0.25, 0.5, 0.75, 1, 1.25, 1.5, 2


class StudyPlan(Struct, frozen=True):
    positives: int | None
    negatives: int | None
    """None for the class that a plan without a prevalence says nothing of."""
    sentence: str
    method: Method
    counted: str
    """The class whose number is the size."""
    gauge: str
    """What the size buys: "power" or "half_width"."""
    at_size: Callable[[float], float]
    each: bool = False
    """The numbers are those of each of two groups."""
    published: "StudyPlan | None" = None
    """What the cited formula gives by itself, where the plan allows for more than it does."""

    @property
    def size(self) -> int:
        return int(getattr(self, self.counted))

    @property
    def gauge_title(self) -> str:
        return "Power" if self.gauge == "power" else "Half-width of the interval"

    @property
    def headline(self) -> str:
        return _cases(self.positives, self.negatives) + " for each curve" * self.each

    @property
    def sizes(self) -> list[int]:
        """A few round the planned one, for a table."""
        return sorted({rounded_up(self.size * multiple) for multiple in _MULTIPLES})


def plan_against_chance(given: Given) -> StudyPlan:
    """Like the other plans, it raises ValueError with a sentence."""
    given = {**USUAL, **given}
    area, ratio, method = given["auc"], given["ratio"], planning.OBUCHOWSKI_SIZE
    aim = f"that an AUC of {area:.10g} differs from 0.5"
    published = _powered(planning.against_chance(area, ratio), given, aim, method, "")
    basis = (
        "if the curve is binormal and neither class's standard deviation is over twice the "
        f"other's. That allowance is ROC Viewer's own: for equal deviations, {method.phrase} "
        f"gives {published.headline}"
    )
    if min(published.size, published.negatives or 0) == _FEWEST:
        basis += f", if no class is to be under {_FEWEST}"
    plan = _powered(planning.against_chance_at_worst(area, ratio), given, aim, method, basis)
    return replace(plan, published=published)


def plan_from_pilot(pilot: Pilot, given: Given) -> StudyPlan:
    given = {**USUAL, "ratio": pilot.negatives / pilot.positives, **given}
    difference = given.get("difference", abs(pilot.difference))
    if difference < 1e-12:
        raise ValueError("The pilot's AUCs are equal. Give the difference that would matter.")
    effect = planning.between_curves(difference, pilot.per_case, given["ratio"])
    shown = f"{difference:.10g}" if "difference" in given else words.rate(difference)
    aim = f"a difference of {shown} between two {'paired' if pilot.paired else 'unpaired'} AUCs"
    basis = f"by {planning.PILOT_SIZE.phrase} of {_cases(pilot.positives, pilot.negatives)}"
    basis += ", with ROC Viewer's own allowance for small samples"
    basis += ", if the cases are clustered or weighted as they were there" * pilot.designed
    return _powered(effect, given, aim, planning.PILOT_SIZE, basis, each=not pilot.paired)


def plan_for_precision(rate: str, given: Given) -> StudyPlan:
    """`rate` is "sensitivity" or "specificity"."""
    given = {**USUAL, **given}
    expected, width, level = given[rate], given["half_width"], given["level"]
    counted, other = ("positives", "negatives")[:: 1 if rate == "sensitivity" else -1]
    needed = planning.cases_for_half_width(expected, width, level)
    sizes: dict[str, int | None] = {counted: (size := _checked(needed)), other: None}
    enrolled = ""
    if (prevalence := given.get("prevalence")) is not None:
        share = prevalence if rate == "sensitivity" else 1 - prevalence
        total = max(_checked(max(needed, _FEWEST) / share), size)
        sizes[other] = total - size
        enrolled = f" At a prevalence of {words.percent(prevalence)},"
        enrolled += f" that takes {total:,} in all, on average."
    sentence = (
        f"With {size:,} {counted[:-1]} cases, a {rate} of {words.percent(expected)} can be "
        f"estimated to within ±{100 * width:.10g} percentage points with {words.percent(level)} "
        f"confidence, by {planning.BUDERER.phrase}.{enrolled}"
    )

    def at_size(cases: float) -> float:
        return planning.half_width(expected, cases, level)

    positives, negatives = sizes["positives"], sizes["negatives"]
    return StudyPlan(
        positives, negatives, sentence, planning.BUDERER, counted, "half_width", at_size
    )


def _powered(
    effect: Effect, given: Given, aim: str, method: Method, basis: str, each: bool = False
) -> StudyPlan:
    level, ratio = given["level"], given["ratio"]
    needed = effect.positives(given["power"], level)
    positives, negatives = _classes(needed, ratio)
    sentence = (
        f"A study of {_cases(positives, negatives)}{' for each curve' * each} has "
        f"at least {words.percent(given['power'])} power to show {aim} in a "
        f"two-sided test at the {words.percent(round(1 - level, 12))} level, {basis}."
    )

    def at_size(cases: float) -> float:
        return effect.power(cases, level)

    return StudyPlan(positives, negatives, sentence, method, "positives", "power", at_size, each)


def _classes(positives: float, ratio: float) -> tuple[int, int]:
    positives = max(positives, _FEWEST / min(ratio, 1))
    return _checked(positives), _checked(positives * ratio)


def _checked(cases: float) -> int:
    if cases > _MOST_CASES:
        raise ValueError(f"It would take more than {_MOST_CASES:,} cases.")
    return max(rounded_up(cases), _FEWEST)


def _cases(positives: int | None, negatives: int | None) -> str:
    classes = (positives, "positive"), (negatives, "negative")
    return words.listed([f"{size:,} {name}" for size, name in classes if size]) + " cases"
