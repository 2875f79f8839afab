"""Scores that come one a class: both columns of predict_proba, and logits."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from rocviewer.tables.checks.confidence import predicted_sides
from rocviewer.tables.checks.findings import FIRST_ROWS, Findings, gap_between
from rocviewer.tables.dataset import POSITIVE
from rocviewer.tables.decisions import Alternative, Decision
from rocviewer.tables.readers.missing_codes import extent
from rocviewer.tables.readers.numbers import Doubles
from rocviewer.tables.values.conventions import conventional_classes, says_predicted
from rocviewer.tables.values.spelling import label_key
from rocviewer.wording import listed, quoted

_LOGIT = re.compile("logit|raw ?pred", re.IGNORECASE)
_SIDES = [("positive", "negative"), ("pos", "neg"), ("event", "nonevent"), ("true", "false")]
_ROUNDING = 0.011
_SOFTMAX = Alternative("Logits: turn them into probabilities", {"softmax": True})
_RAW = Alternative("Scores to rank as they are", {"softmax": False})


def check_two_columns(found: Findings) -> None:
    """The score of the negative class says nothing more, and its curve is upside down."""
    if not found.is_binary:
        return
    for positive, negative in list(_named_pairs(found)):
        if not {positive, negative} <= found.scores.keys():
            continue
        pair = [found.scores[negative], found.scores[positive]]
        if _add_up(pair) and not found.roles.softmax:
            found.set_aside(negative, "the other class's score")
        elif (found.roles.softmax or _LOGIT.search(positive)) and _are_logits(
            found, [negative, positive]
        ):
            found.scores[positive] = _softmax(pair)[1]
            found.combined[positive] = negative, positive
            del found.scores[negative]
    for first, second in list(pairwise(found.scores)):
        pair = [found.scores[name] for name in (first, second) if name in found.scores]
        if len(pair) == 2 and found.may_drop(first) and _add_up(pair, to=1):
            found.set_aside(_negative_of(found, first, second), "the other class's score")


def _named_pairs(found: Findings) -> Iterator[tuple[str, str]]:
    """Names that differ only in naming the positive or the negative class."""
    positive, negative = _key(found.truth.positive), _key(found.truth.negative)
    words = [(positive, negative)]
    words += [(_key(a), _key(b)) for a in found.roles.positive for b in found.roles.negative][:1]
    # Libraries number the classes in sorted order, and people give the positive class 1.
    usual = conventional_classes([positive, negative])
    if usual:
        general = [*_SIDES, ("1", "0")] if usual[0] > usual[1] else _SIDES
        words += general if usual[0] == [positive] else [(b, a) for a, b in general]
    else:
        words += _SIDES[:2]
    names = {_key(name): name for name in found.scores}
    for key, name in names.items():
        for ours, theirs in words:
            for match in re.finditer(re.escape(ours), key) if ours else ():
                if other := names.get(key[: match.start()] + theirs + key[match.end() :]):
                    yield name, other


def _key(name: str) -> str:
    return re.sub(r"[ _.]|(?<=\w)-", " ", label_key(name))


def _add_up(columns: list[Doubles], to: float | None = None) -> bool:
    """Whether the scores of each row have the same sum, or are logarithms of such scores."""
    for rows in (slice(FIRST_ROWS), slice(None)):
        parts = [column[rows] for column in columns]
        with np.errstate(all="ignore"):
            if max(extent(part)[1] for part in parts) <= 0:
                parts = [np.exp(part) for part in parts]
            low, high = extent(sum(parts[1:], parts[0]))
        slack = _ROUNDING * len(columns) * (1 if high < 99 else 50) / 2
        if high - low > 2 * slack or (to is not None and abs(high - to) > slack):
            return False
    spread = max(top - bottom for bottom, top in map(extent, parts))
    return low <= high and spread > 4 * (high - low)


def _negative_of(found: Findings, first: str, second: str) -> str:
    """Where the names do not say, a predicted class may. The truth is never used to guess."""
    for name, factor in found.factors.items():
        calls = predicted_sides(found, factor) if says_predicted(name) else None
        if calls is not None and (gap := gap_between(calls, found.scores[first])):
            return second if np.nanmax(found.scores[first][calls == POSITIVE]) >= gap[1] else first
    others = [name for name in found.scores if name not in (first, second)]
    ways = tuple(Alternative(name, {"score": [name, *others]}) for name in (first, second))
    evidence = (
        f"columns {listed([first, second])} add up to 1, and their names do not say which is the "
        f"probability of {quoted(found.truth.positive)}"
    )
    title = "Which column scores the positive class?"
    raise Decision(f"side {first}", title, evidence, ways).question(found.file)


def check_logits(found: Findings) -> None:
    """A logit means something only beside the others of its row, so it cannot rank cases alone."""
    if found.truth.classes is None:
        return
    names, columns = list(found.scores), list(found.scores.values())
    if found.roles.softmax is None and not all(map(_LOGIT.search, names)):
        bounded = all(low >= 0 and high <= 1 for low, high in map(extent, columns))
        if bounded or found.roles.lower or _add_up(columns):
            return
    if _are_logits(found, names):
        found.scores = dict(zip(names, _softmax(columns), strict=True))


def _are_logits(found: Findings, names: list[str]) -> bool:
    evidence = f"the scores of the classes, {listed(names, 4)}, are not probabilities"
    default = _SOFTMAX if all(map(_LOGIT.search, names)) else None
    title = "What are the scores of the classes?"
    if found.decide(Decision("softmax", title, evidence, (_SOFTMAX, _RAW), default)) is _RAW:
        return False
    found.give(softmax=True)
    notice = f"The logits in {listed(names, 4)} were turned into probabilities by softmax."
    found.rows.notices.append(notice)
    return True


def _softmax(columns: list[Doubles]) -> list[Doubles]:
    with np.errstate(all="ignore"):
        powers = np.array(columns)
        np.clip(powers, -1e300, 1e300, out=powers)
        powers -= powers.max(axis=0)
        np.exp(powers, out=powers)
        powers /= powers.sum(axis=0)
    return list(powers)
