"""Whether the column that was taken for the truth is the only one that could be."""

import numpy as np

from rocviewer.tables.checks.findings import FIRST_ROWS, Findings, gap_between, is_two_valued
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, POSITIVE, Categories
from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.interpret.truth_column import is_of_model
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.missing_codes import extent
from rocviewer.tables.values.conventions import (
    is_trait_name,
    is_truth_name,
    says_predicted,
    says_score,
    says_true,
    stem,
)
from rocviewer.wording import listed, quoted

_FEWEST_ROWS, _FEWEST_ALONE, _NARROW_GAP = 10, 20, 0.1
_ALSO_OF_PREDICTIONS = ("label", "labels", "class", "classlabel")


def check_twins(found: Findings) -> None:
    """A second column with the same classes is no score. One that differs somewhere is a rival."""
    truth = str(found.roles.truth)
    for name, factor in found.factors.items() if found.is_binary else ():
        named = is_truth_name(name) or says_true(name)
        if _is_copy(found, factor) and (named or len(factor.codes) >= _FEWEST_ROWS):
            found.set_aside(name, "a copy of the truth")
        elif name in found.plan.twins and not _is_copy(found, factor):
            _ask(found, [name], f"columns {listed([truth, name])} differ in some rows")


def _is_copy(found: Findings, factor: Categories) -> bool:
    if len(factor.names) != 2 or says_predicted(factor.column):
        return False

    def same(sides: tuple[int, int], rows: slice) -> bool:
        own = np.array([*sides, NO_TRUTH], np.int8)[factor.codes[rows]]
        return np.array_equal(own, np.maximum(found.truth.codes[rows], NO_TRUTH))

    ways = (NEGATIVE, POSITIVE), (POSITIVE, NEGATIVE)
    return any(same(sides, slice(FIRST_ROWS)) and same(sides, slice(None)) for sides in ways)


def check_not_predicted(found: Findings) -> None:
    """A class that a model predicted gives a perfect curve with that model's probability."""
    truth = str(found.roles.truth)
    plainly_true = is_truth_name(truth) and stem(truth) not in _ALSO_OF_PREDICTIONS
    if found.plan.truth_named or plainly_true or says_true(truth) or found.roles.score_truths:
        return
    rivals = [
        name
        for name, factor in found.factors.items()
        if _could_be_truth(found, factor) and not _is_copy(found, factor)
    ]
    if sign := _sign_of_prediction(found, alone=not rivals):
        _ask(found, rivals, f"column {quoted(truth)} may be a predicted class, since {sign}")


def _could_be_truth(found: Findings, factor: Categories) -> bool:
    classes = found.truth.classes
    size = len(classes.names) if classes else 2
    other = is_of_model(factor.column, list(factor.names)) or is_trait_name(factor.column)
    return len(factor.names) == size and not other


def _sign_of_prediction(found: Findings, *, alone: bool) -> str | None:
    truth, codes = found.truth, found.truth.codes
    if len(codes) < (_FEWEST_ALONE if alone else _FEWEST_ROWS):
        return None
    if truth.classes:
        columns = list(found.scores.values())
        for rows in (slice(FIRST_ROWS), slice(None)):
            likeliest = np.argmax([column[rows] for column in columns], axis=0)
            if alone or not np.array_equal(likeliest, truth.classes.codes[rows]):
                return None
        return "it is always the class with the highest score"
    for name, values in found.scores.items():
        low, high = extent(values[:FIRST_ROWS])
        if low < 0 or high > 1 or is_two_valued(values):
            continue
        gap = gap_between(codes, values)
        if gap and (not alone or (gap[0] <= 0.5 <= gap[1] and gap[1] - gap[0] < _NARROW_GAP)):
            return f"a cut of {quoted(name)} gives it exactly"
        if not alone and says_score(name) and low >= 0.5 and extent(values)[0] >= 0.5:
            return f"{quoted(name)} is never below 0.5, as the confidence in a prediction is"
    return None


def _ask(found: Findings, rivals: list[str], evidence: str) -> None:
    names = [*rivals, str(found.roles.truth)]
    ways = tuple(Alternative(name, {"truth": name}) for name in names)
    note = "" if rivals else "If the real truth is in another file, load the two files as one."
    decision = Decision(
        "real truth", "Which column holds the real truth?", evidence, ways, note=note
    )
    remedy = f"Name the truth with {' or '.join(way.flags for way in ways)}."
    if not rivals:
        remedy += f" If it is in another file, add {FLAG['labels']} FILE."
    raise decision.question(found.file, remedy)
