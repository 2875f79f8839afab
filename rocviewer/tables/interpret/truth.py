"""Which rows are positive and which negative."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, OTHER_CLASS, POSITIVE, Categories, Score
from rocviewer.tables.decisions import Question
from rocviewer.tables.interpret.multiclass import class_truth, match_classes
from rocviewer.tables.interpret.truth_column import CLASS_COLUMNS_REMEDY, may_be_class_columns
from rocviewer.tables.limits import CURVES
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.labels import Labels
from rocviewer.tables.readers.missing_codes import codes_for
from rocviewer.tables.readers.numbers import Doubles, Numbers
from rocviewer.tables.recipe import Roles
from rocviewer.tables.values.conventions import conventional_classes
from rocviewer.tables.values.spelling import NONE, is_number, label_key, plain
from rocviewer.wording import listed, quoted

_LIMIT = re.compile(r"([<>]=?|[≤≥])? *([+-]?(?:[0-9]*[.,])?[0-9]+(?:[eE][+-]?[0-9]+)?)")
_SIGNS = {None: "≥", ">=": "≥", "<=": "≤"}
_CUTS = {
    "≥": (np.greater_equal, "<"),
    ">": (np.greater, "≤"),
    "≤": (np.less_equal, ">"),
    "<": (np.less, "≥"),
}


class Truth(Struct, frozen=True, eq=False):
    codes: NDArray[np.int8]
    positive: str
    negative: str
    roles: Roles
    """With the classes filled in."""
    classes: Categories | None = None


def cut_truth(numbers: Numbers, roles: Roles) -> Truth:
    match = _LIMIT.fullmatch(plain(roles.truth_limit or ""))
    if not match or roles.positive or roles.negative or roles.class_scores:
        cause = f"{quoted(roles.truth_limit or '')} is not a limit such as >=6.5"
        cause = "the truth cannot have both a limit and named classes" if match else cause
        file, remedy = numbers.rows.table.name, f"Correct {FLAG['truth_limit']}."
        raise Question(file, cause, remedy, topic="classes", column=numbers.name)
    sign, limit = _SIGNS.get(match[1], match[1]), match[2].replace(",", ".")
    compare, opposite = _CUTS[sign]
    values = numbers.as_score(replace(roles, rank_last=()))
    codes = np.where(compare(values, float(limit)), np.int8(POSITIVE), np.int8(NEGATIVE))
    codes[np.isnan(values)] = NO_TRUTH
    return Truth(codes, f"{sign} {limit}", f"{opposite} {limit}", roles)


def labelled_truth(labels: Labels, roles: Roles, *, scores_named: bool) -> Truth:
    names, counts = labels.finish()
    if len(names) > 2:  # With two values, a code such as -1 is a class.
        labels.also_missing = _codes_for_missing(labels, names, roles)
        names, counts = labels.finish() if labels.also_missing else (names, counts)
    _check_filled_down(labels, counts)
    if not (roles.positive or roles.negative or roles.class_scores) and 2 < len(names) <= CURVES:
        matched = match_classes(names, roles.scores)
        every_class = set(names) <= {name for name, _ in matched}
        if every_class and (not scores_named or len(matched) == len(roles.scores)):
            roles = replace(roles, class_scores=matched)
    if roles.class_scores:
        classes = class_truth(labels, names, roles.class_scores)
        codes = np.where(classes.codes < 0, np.int8(NO_TRUTH), np.int8(OTHER_CLASS))
        return Truth(codes, "", "", replace(roles, scores=()), classes)

    positive, negative = _classes(labels, names, counts, roles)
    outcomes = [
        POSITIVE if n in positive else NEGATIVE if n in negative else OTHER_CLASS for n in names
    ]
    return Truth(
        labels.mapped(np.array([*outcomes, NO_TRUTH], np.int8)),
        ", ".join(map(labels.word, positive)),
        ", ".join(map(labels.word, negative)),
        replace(roles, positive=tuple(positive), negative=tuple(negative)),
    )


def _codes_for_missing(labels: Labels, names: list[str], roles: Roles) -> set[str]:
    """The user's, and None beside a conventional pair. A class that was named is no code."""
    codes = set(map(label_key, codes_for(labels.name, roles.missing)))
    rest = [name for name in names if name != "None" and label_key(name) not in codes]
    if "None" in names and len(rest) == 2 and conventional_classes(rest):
        codes.add(NONE)
    classes = (*roles.positive, *roles.negative, *(name for name, _ in roles.class_scores))
    return codes - set(map(label_key, classes))


def _check_filled_down(labels: Labels, counts: list[int]) -> None:
    """A class that heads a block of rows would leave a curve of one case a side."""
    blank = labels.rows.lines.size - sum(counts)
    if 1 < len(counts) == sum(counts) < blank and not labels.column.labelled:
        cause = (
            f"column {quoted(labels.name)} names each class only once, as merged cells do, and is "
            f"empty in {blank:,} rows. Every row needs its own class"
        )
        raise InputError(labels.rows.table.name, cause, "Fill the column down.")


def _classes(
    labels: Labels, names: list[str], counts: list[int], roles: Roles
) -> tuple[list[str], list[str]]:
    column = quoted(labels.name)
    shown = listed(n if labels.word(n) == n else f"{n} = {labels.word(n)}" for n in names)

    def question(cause: str, remedy: str, file: str = labels.rows.table.name) -> Question:
        return Question(
            file, cause, remedy, topic="classes", column=labels.name, values=names, counts=counts
        )

    def chosen(values: tuple[str, ...], option: str) -> list[str]:
        found = []
        for value in values:
            keys = labels.keys(value)
            matching = [name for name in names if label_key(name) in keys]
            if not matching:
                cause = f"no row has the {option} class {quoted(value)}: {column} holds {shown}"
                raise question(cause, f"Correct {FLAG[option]}.")
            found += matching
        return list(dict.fromkeys(found))

    if not names:
        raise question(
            f"column {column} is empty, so no row has a truth", f"Correct {FLAG['truth']}."
        )
    positive, negative = chosen(roles.positive, "positive"), chosen(roles.negative, "negative")
    if both := [name for name in positive if name in negative]:
        raise question(f"{listed(both)} cannot be both positive and negative", "")
    if positive and negative:
        return positive, negative
    rest = [name for name in names if name not in positive + negative]
    if len(names) > 2 and (rest or not (positive or negative)):
        rarest = _likeliest_slip(rest, dict(zip(names, counts, strict=True)))
        file, line = labels.rows.place(labels.name, labels.first_row(names.index(rarest)))
        cause = f"column {column} has more than two values: {shown} ({quoted(rarest)} on {line})"
        if label_key(rarest) == label_key(labels.name):
            cause += ". The header seems to be repeated there"
        remedy = (
            f"Name both classes with {FLAG['positive']} and {FLAG['negative']}; "
            f"other rows are left out."
        )
        if all(map(is_number, names)):
            remedy += f' Or cut the numbers with {FLAG["truth_limit"]} ">=LIMIT".'
        if may_be_class_columns(labels.rows.table):
            remedy += f" {CLASS_COLUMNS_REMEDY}"
        raise question(
            cause, f"{remedy} With a score for each class, use {FLAG['class_score']}.", file
        )
    if positive or negative:
        return positive or rest, negative or rest
    if classes := _conventional(labels, names):
        return classes
    if len(names) == 1:
        cause = f"column {column} holds only {shown}, and a curve needs positive and negative cases"
        raise question(cause, "")
    cause = f"column {column} holds {shown}, which do not say which class is positive"
    raise question(cause, f"Name it with {FLAG['positive']} VALUE.")


def _likeliest_slip(names: list[str], rows: dict[str, int]) -> str:
    """A rare value, and if possible not one of a conventional pair."""
    common = sorted(rows, key=lambda name: -rows[name])[:10]
    pairs = (pair for pair in combinations(common, 2) if conventional_classes(list(pair)))
    classes = next(pairs, ())
    rare = sorted(names, key=rows.__getitem__)[:10]
    return min(rare, key=lambda name: (name in classes, _is_usual(name)))


def _is_usual(name: str) -> bool:
    return conventional_classes([name]) is not None


def _conventional(labels: Labels, names: list[str]) -> tuple[list[str], list[str]] | None:
    """The file's own words for its codes come first: 0 may be labelled as the cases."""
    words = {labels.word(name): name for name in names}
    if len(words) == len(names) and (classes := conventional_classes(list(words))):
        return [words[word] for word in classes[0]], [words[word] for word in classes[1]]
    return conventional_classes(names)


def check_classes(
    file: str, column: str, truth: Truth, scores: Sequence[Score], amounts: Sequence[Doubles | None]
) -> None:
    """Every score needs a usable row on both sides of its curve."""

    def check(rows: NDArray[np.bool_], which: str, among: Sequence[Score]) -> None:
        for amount in amounts:
            rows = rows if amount is None else rows & (amount > 0)
        first = int(np.argmax(rows))
        if not rows[first]:
            cause = f"column {quoted(column)} has no {which}, and a curve needs both classes"
            raise InputError(file, cause)
        for score in among:
            if np.isnan(score.values[first]) and np.isnan(score.values[rows]).all():
                cause = f"no {which} has a score in column {quoted(score.name)}"
                if np.isnan(score.values[truth.codes != NO_TRUTH]).all():
                    cause += f": no row has both that and {quoted(column)}"
                remedy = f"Choose the others with {FLAG['score']}." if len(among) > 1 else ""
                raise Question(file, cause, remedy, topic="scores", column=score.name)

    if truth.classes is None:
        sides = (POSITIVE, "positive", truth.positive), (NEGATIVE, "negative", truth.negative)
        for code, side, name in sides:
            which = f"{side} case ({quoted(name)})" if name else f"{side} case"
            check(truth.codes == code, which, scores)
        return
    for code, (score, name) in enumerate(zip(scores, truth.classes.names, strict=False)):
        if (own := truth.classes.codes == code).any():
            check(own, f"case of class {quoted(name)}", [score])
            check(~own & (truth.codes != NO_TRUTH), f"case outside class {quoted(name)}", [score])
