"""A score that is the confidence in whichever class was predicted, and so high for both."""

import re

import numpy as np
from numpy.typing import NDArray

from rocviewer.tables.checks.findings import FIRST_ROWS, Findings, gap_between, is_two_valued
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, POSITIVE, Categories
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.interpret.truth_column import same_class
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.missing_codes import extent
from rocviewer.tables.values.conventions import (
    is_trait_name,
    name_words,
    says_predicted,
    says_score,
)
from rocviewer.wording import listed, named, quoted

_FEWEST_ROWS, _AGREEMENT = 10, 0.6
_ONE = 1.001
"""Some libraries write a certainty as 1.00001."""
_CLASS_PREFIX = re.compile(r"(?i)^_*(?:label|class)[ _]*(?=.)")
_PLAIN = Alternative("A score like any other", {"plain_scores": True})


def check_confidence(found: Findings) -> None:
    if not found.is_binary or found.roles.truth_limit:
        if found.roles.confidence_in:
            _refuse(found, found.roles.confidence_in[0], "the truth is not one of two classes")
        return
    given, done = found.roles.confidence_in, set[str]()
    for column in given or list(found.factors):
        factor = found.factors.get(column)
        calls = None if factor is None else predicted_sides(found, factor)
        free = [name for name in found.scores if name not in (column, *done)]
        if given and (calls is None or not free):
            _refuse(found, column, "it does not hold the classes of the truth, or has no score")
        if factor is None or calls is None:
            continue
        likely = [name for name in free if _looks_like_confidence(found, name, column, calls)]
        score = _partner(found, column, likely or (free if given else []))
        if score and _is_confidence(found, score, column):
            if ((calls == NO_TRUTH) & (factor.codes >= 0) & (found.truth.codes >= 0)).any():
                _refuse(found, column, f"it predicts other classes too: {listed(factor.names)}")
            for other in set(likely) - {score}:
                if np.array_equal(found.scores[other], found.scores[score], equal_nan=True):
                    found.set_aside(other, "copies of another score")
            done.add(score)
            _turn(found, score, column, calls)
    if not done and len(found.scores) == 1:
        _check_alone(found, *found.scores)


def _check_alone(found: Findings, score: str) -> None:
    """With no prediction that can be matched to the truth, a confidence cannot be turned."""
    values = found.scores[score]
    if len(values) < 2 * _FEWEST_ROWS or extent(values[:FIRST_ROWS])[0] < 0.5:
        return
    predictions = [each for name, each in found.factors.items() if says_predicted(name)]
    if any(len(each.names) == 2 and gap_between(each.codes, values) for each in predictions):
        return
    low, high = extent(values)
    said = "confidence" in name_words(score) and "correct" not in name_words(str(found.roles.truth))
    if 0.5 <= low < high <= _ONE and (said or any(len(each.names) > 1 for each in predictions)):
        evidence = (
            f"column {quoted(score)} is never below 0.5, so it may be the confidence in a "
            "predicted class. That gives a curve only beside those classes, spelt as the truth is"
        )
        remedy = f"If it scores the positive class, add {_PLAIN.flags}."
        title = f"What does {named(score)} measure?"
        found.decide(Decision("confidence", title, evidence, (_PLAIN,)), remedy)


def predicted_sides(found: Findings, factor: Categories) -> NDArray[np.int8] | None:
    """The side of the truth that each row names, if the column holds its classes."""
    sides = {
        POSITIVE: (*found.roles.positive, found.truth.positive),
        NEGATIVE: (*found.roles.negative, found.truth.negative),
    }
    if len(factor.names) > 20:
        return None
    codes = [
        next((code for code, own in sides.items() if _names_class(name, own)), NO_TRUTH)
        for name in factor.names
    ]
    if max(codes, default=NO_TRUTH) == NO_TRUTH:
        return None
    if NO_TRUTH in codes and not says_predicted(factor.column):
        return None
    return np.array([*codes, NO_TRUTH], np.int8)[factor.codes]


def _names_class(predicted: str, classes: tuple[str, ...]) -> bool:
    """LABEL_1 and __label__1 are class 1."""
    spellings = predicted, _CLASS_PREFIX.sub("", predicted)
    return any(same_class(one, other) for one in spellings for other in classes)


def _looks_like_confidence(
    found: Findings, score: str, column: str, calls: NDArray[np.int8]
) -> bool:
    """It is never below a half, or is named so, and no cut of it gives the predictions."""
    values, telling = found.scores[score], says_predicted(column)
    said = telling and bool({"confidence", "conf", "certainty"} & set(name_words(score)))
    for rows in (slice(FIRST_ROWS), slice(None)):
        low, high = extent(values[rows])
        per_cent = telling and says_score(score) and low >= 50 and high <= 100
        if not (per_cent or (low >= 0.5 and high <= _ONE) or (said and low >= 0)):
            return False
    if is_two_valued(values) or not {POSITIVE, NEGATIVE} <= set(np.unique(calls).tolist()):
        return False
    if said and low >= 0.5 and high <= _ONE:
        return True
    if gap_between(calls, values):
        return False
    known = (calls >= 0) & (found.truth.codes >= 0)
    agree = np.count_nonzero(known & (calls == found.truth.codes)) / max(known.sum(), 1)
    plausible = known.sum() >= _FEWEST_ROWS and _AGREEMENT < agree < 1
    return telling or (bool(plausible) and not is_trait_name(column))


def _partner(found: Findings, column: str, scores: list[str]) -> str | None:
    """The score whose name is most like the prediction's, and of those the nearest after it."""
    place = {name: at for at, name in enumerate(found.rows.table.named)}
    words = set(name_words(column))

    def closeness(name: str) -> tuple[int, bool, float]:
        shared = len(words.intersection(name_words(name)))
        return shared, says_score(name), -abs(place[name] - place[column] - 0.5)

    return max(scores, key=closeness, default=None)


def _is_confidence(found: Findings, score: str, column: str) -> bool:
    turned = Alternative(f"Confidence in the class in {named(column)}", {"confidence_in": column})
    low, high = extent(found.scores[score])
    halved = low >= (0.5 if high <= _ONE else 50)
    sure = halved and says_predicted(column) and (says_score(score) or says_predicted(score))
    evidence = (
        f"column {quoted(score)} is high for both classes of {quoted(column)}, so it may be the "
        "confidence in that prediction, not the probability of the positive class"
    )
    title = f"What does {named(score)} measure?"
    default = turned if sure else None
    decision = Decision(f"confidence {column}", title, evidence, (turned, _PLAIN), default)
    return found.decide(decision) is turned


def _turn(found: Findings, score: str, column: str, calls: NDArray[np.int8]) -> None:
    values = found.scores[score]
    low, high = extent(values)
    if low < 0:
        _refuse(found, column, f"{quoted(score)} has values below 0")
    # On any other scale, such as 1 to 5, the sign tells the class.
    whole = 1 if high <= _ONE else 100 if 10 < high <= 100 else 0
    # Rounding keeps 1 - 0.7 and 0.3 a tie.
    turned = np.where(calls == NEGATIVE, np.round(whole - values, 15 if whole < 2 else 13), values)
    found.scores[score] = np.where(calls == NO_TRUTH, np.nan, turned)
    found.scores.pop(column, None)
    found.give(confidence_in=tuple(dict.fromkeys((*found.roles.confidence_in, column))))
    found.rows.notices.append(
        f"Column {quoted(score)} is the confidence in the class that {quoted(column)} predicts. "
        f"Where that is the negative class, the score is {whole} minus the confidence."
    )


def _refuse(found: Findings, column: str, why: str) -> None:
    cause = f"the confidence in the class that {quoted(column)} predicts gives no curve: {why}"
    remedy = (
        "Save the probability of each class, as Weka does with outputDistribution, "
        f"or correct {FLAG['confidence_in']}."
    )
    raise Question(found.file, cause, remedy, topic="column", column=column)
