"""Columns of numbers that would give a curve of no use."""

from rocviewer.tables.checks.findings import FIRST_ROWS, Findings, gap_between, is_two_valued
from rocviewer.tables.interpret.plan import is_ordinal
from rocviewer.tables.readers.missing_codes import extent
from rocviewer.tables.values.conventions import name_words, says_predicted
from rocviewer.wording import quoted

_FEWEST_ROWS, _SCORES_TRIED = 12, 50
_VERDICTS = {"correct", "misclassified"}


def check_constants(found: Findings) -> None:
    for name, values in list(found.scores.items()):
        if not any(low < high for low, high in map(extent, (values[:FIRST_ROWS], values))):
            found.set_aside(name, "constants")


def check_narrowed(found: Findings) -> None:
    """Whoever keeps the rows with age ≥ 55 has not asked for a curve of age."""
    for name in () if found.roles.score_truths else found.roles.narrowed:
        found.set_aside(name, "choosing rows")


def check_hard_predictions(found: Findings) -> None:
    """A predicted class is one point on the curve of its probability, so it needs no curve."""
    hard = [name for name, values in found.scores.items() if is_two_valued(values)]
    soft = [values for name, values in found.scores.items() if name not in hard][:_SCORES_TRIED]
    for name in hard:
        factor = found.factors.get(name)
        cut = says_predicted(name) or (
            factor is not None
            and len(factor.codes) >= _FEWEST_ROWS
            and any(gap_between(factor.codes, values) for values in soft)
        )
        if soft and not _VERDICTS.isdisjoint(name_words(name)):
            found.set_aside(name, "marks of right or wrong")
        elif soft and cut:
            found.set_aside(name, "predicted classes")
        # Two words that the user has ranked are a yes/no test, which has no fuller curve.
        column = found.rows.table.named.get(name)
        ranked = column and is_ordinal(column, found.roles) and not says_predicted(name)
        if name in found.scores and not ranked:
            found.rows.notices.append(
                f"Column {quoted(name)} has only two values, so it may be a predicted class. "
                "A score or probability would give a fuller curve."
            )
