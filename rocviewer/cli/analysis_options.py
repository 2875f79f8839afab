"""The options that stand for the window's settings. Unset, they leave a project's as they are."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

VIEW_KEYS = (
    *("roc", "precision-recall", "scores", "cutoffs", "calibration", "net-benefit", "forest"),
    "monitoring",
)
OF_PAIRS = "--pairing", "--compare", "--test", "--reference"


def add_analysis_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("uncertainty").add_argument
    add("--ci", choices=("default", "wald", "bootstrap"), help="the interval of the AUC")
    add("--level", type=_level, help="the confidence level, as 0.9 or 90 (default 95)")
    add("--replicates", type=int, metavar="N", help="of a bootstrap or permutation test (2000)")
    add("--partial-fpr", type=_RATE, nargs=2, metavar=("LO", "HI"), help="a partial AUC")
    add("--partial-tpr", type=_RATE, nargs=2, metavar=("LO", "HI"), help="the same over TPR")
    add("--at-specificity", type=_RATE, metavar="X", help="the sensitivity there")
    add("--precision-ci", action="store_true", help="bootstrap the average precision")

    add = parser.add_argument_group("comparing curves").add_argument
    add("--pairing", choices=("paired", "unpaired"), help="settle or override the pairing")
    measures = "auc", "partial", "sensitivity", "average-precision"
    add("--compare", choices=measures, help="what is compared")
    add("--test", choices=("delong", "bootstrap", "permutation"), help="how AUCs are compared")
    add("--reference", metavar="CURVE", help="compare only with this curve: a name, or from 1")

    add = parser.add_argument_group("cut-offs").add_argument
    add(
        "--cutoff",
        type=_cutoff,
        metavar="RULE",
        help="youden, corner, cost, utility, sensitivity=X, specificity=X, or a number",
    )
    add("--cutoff-from", metavar="CURVE", help="choose it on this curve and apply it to the rest")
    add("--honest", action="store_true", help="add its bootstrap interval and out-of-bag rates")
    add("--cost-fp", type=_FINITE, metavar="X", help="the cost of a false positive (1)")
    add("--cost-fn", type=_FINITE, metavar="X", help="the cost of a false negative (1)")
    add("--utility", type=_FINITE, nargs=4, metavar=("TP", "FP", "TN", "FN"), help="their values")
    add("--prevalence", type=_SHARE, metavar="X", help="where the test will be used")

    add = parser.add_argument_group("families of curves").add_argument
    add("--period", choices=("day", "week", "month", "quarter", "year"), help="with --time")
    add("--one-vs-one", action="store_true", help="add the curve of each pair of classes")


def add_view_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the view").add_argument
    add("--view", choices=VIEW_KEYS, default="roc", help="default: roc")
    add("--band", action="store_true", help="shade the pointwise bootstrap band")
    add("--hull", choices=("selected", "all"), help="the convex hull of the first curve, or all")
    add("--iso-cost", action="store_true", help="draw the line of equal expected cost")
    add("--log-fpr", action="store_true", help="a logarithmic axis of 1 − specificity")
    add("--log-scores", action="store_true", help="a logarithmic axis of scores")
    add("--rates", choices=("sensitivity", "predictive", "cost"), help="of the cutoffs view")


def given(options: Namespace, *flags: str) -> list[str]:
    """Those of the flags that are on the command line."""
    values = {flag: vars(options).get(flag[2:].replace("-", "_")) for flag in flags}
    return [flag for flag, value in values.items() if value is not None and value is not False]


def _number(wanted: str, fits: Callable[[float], bool]) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not fits(value):
            raise ArgumentTypeError(f"{text!r} is not {wanted}")
        return value

    return read


_FINITE = _number("a number", math.isfinite)
_RATE = _number("a number from 0 to 1", lambda value: 0 <= value <= 1)
_SHARE = _number("a number between 0 and 1", lambda value: 0 < value < 1)


def _level(text: str) -> float:
    wanted = "a level from 0.5 to under 1, or from 50 to under 100"
    value = _number(wanted, lambda value: 0.5 <= value < 1 or 50 <= value < 100)(text)
    return value if value < 1 else value / 100


def _cutoff(text: str) -> tuple[str, float]:
    rule, _, target = text.lower().partition("=")
    if rule in ("sensitivity", "specificity"):
        return rule, _RATE(target)
    if rule in ("youden", "corner", "cost", "utility") and not target:
        return rule, 0.0
    return "threshold", _number("a rule or a number", math.isfinite)(text)
