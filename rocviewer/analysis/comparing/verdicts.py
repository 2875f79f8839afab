"""A comparison in one plain sentence. "Not significant" never reads as "equal"."""

from rocviewer.analysis import words
from rocviewer.analysis.comparing.at_cutoffs import at_cutoffs_text
from rocviewer.analysis.comparing.comparisons import Comparisons, Pair
from rocviewer.stats.compare.comparison import Comparison
from rocviewer.stats.compare.delong import Omnibus
from rocviewer.stats.core.estimate import Interval, NotEstimable


def verdict(found: Comparisons, pair: Pair, labels: dict[int, str]) -> str:
    """The question that the user has asked, by giving a margin, is answered first."""
    parts = [_difference_text(found, pair, labels)]
    if pair.margin and isinstance(pair.outcome.result, Comparison):
        parts.insert(0, margin_text(found, pair, labels))
    return " ".join([*parts, *([at_cutoffs_text(pair.at_cutoffs)] if pair.at_cutoffs else [])])


def margin_text(found: Comparisons, pair: Pair, labels: dict[int, str]) -> str:
    first, second, test = labels[pair.first.key], labels[pair.second.key], pair.margin
    assert test
    if isinstance(test, NotEstimable):
        return f"{first} cannot be tested against {second} with a margin: {test.reason}."
    margin = f"the margin of {test.margin:.10g} in {found.procedure.statistic.name}"
    evidence = f"(one-sided {words.p_statement(test.p)})"
    return {
        "not worse": f"{first} is not worse than {second} by {margin} {evidence}.",
        "worse": f"{first} is worse than {second} by more than {margin}.",
        "open": f"It is not ruled out that {first} is worse than {second} by {margin} {evidence}.",
    }[test.finding]


def _difference_text(found: Comparisons, pair: Pair, labels: dict[int, str]) -> str:
    first, second = labels[pair.first.key], labels[pair.second.key]
    outcome, result, measure = pair.outcome, pair.outcome.result, found.procedure.statistic.name
    if outcome.paired is None:
        return (
            f"Do {first} and {second} score the same cases? The data leave it open, as "
            f"{outcome.found.reason}."
        )
    if not isinstance(result, Comparison):
        return f"{first} and {second} cannot be compared: {result.reason}."
    if isinstance(result.p, NotEstimable):
        return (
            f"The {measure} of {first} differs from that of {second} by "
            f"{words.rate(result.difference)}, which cannot be tested: {result.p.reason}."
        )
    if result.difference == 0 and not isinstance(result.interval, Interval):
        return (
            f"{first} and {second} have the same {measure} on these cases (p = 1), "
            "which does not show that they would on others."
        )
    level = found.procedure.how.level
    adjusted = pair.p_holm if isinstance(pair.p_holm, float) else result.p
    evidence = words.p_statement(result.p)
    if adjusted != result.p:
        evidence += f", Holm-adjusted {words.p_statement(adjusted)}"
    if isinstance(result.interval, Interval):
        evidence = f"{words.stated_interval(result.interval, level)}, {evidence}"
    figures = (
        f"difference {words.beside(words.rate, result.difference, result.interval)}, {evidence}"
    )
    shown = result.difference if adjusted < 1 - level else None
    return finding(first, second, measure, figures, shown, result.p < 1 - level)


def finding(
    first: str, second: str, measure: str, figures: str, shown: float | None, alone: bool = False
) -> str:
    """`shown` is the difference, if it is significant. With `alone`, it would be unadjusted."""
    if shown is not None:
        side = "higher" if shown > 0 else "lower"
        return f"{first} has a {side} {measure} than {second} ({figures})."
    allowing = "Allowing for the number of tests, these" if alone else "These"
    return (
        f"{allowing} data do not show whether {first} or {second} has the higher {measure}, "
        f"nor that they are equal ({figures})."
    )


def pairing_text(pair: Pair) -> str:
    """How the pair was tested, and why."""
    outcome = pair.outcome
    if outcome.paired is None:
        return f"Not settled: {outcome.found.reason}"
    if outcome.found.kind == "overlapping":
        return f"Partly paired, because {outcome.found.reason}"
    why = "as you chose" if pair.answered else f"because {outcome.found.reason}"
    return f"{'Paired' if outcome.paired else 'Unpaired'}, {why}"


def omnibus_text(overall: Omnibus | NotEstimable) -> str:
    if isinstance(overall, NotEstimable):
        return f"Test that all AUCs are equal: {words.not_estimable(overall)}."
    return (
        f"Test that all AUCs are equal: F = {words.number(overall.f)}, "
        f"{overall.df} and {round(overall.df2, 1):,.10g} df, "
        f"{words.p_statement(overall.p)} ({overall.method.name})."
    )
