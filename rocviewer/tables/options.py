"""The options that say how files are read and what their columns mean."""

from typing import Any

from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.option import Given, Limits, Option, OptionGroup, by_name
from rocviewer.tables.conditions import Condition, read_condition
from rocviewer.tables.recipe import Layout, Recipe
from rocviewer.tables.roles import ROLES

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}
_DECIMALS = {"point": ".", "comma": ",", ".": ".", ",": ","}


def _pair(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not sign:
        raise ValueError(f"{text!r} has no = in it")
    return left.strip(), right.strip()


def _condition(text: str) -> tuple[str, str] | Condition:
    one = read_condition(text)
    return (one.column, one.text) if one.sign == "=" else one


def _separator(text: str) -> str:
    mark = _SEPARATORS.get(text.lower(), text)
    if len(mark) != 1:
        raise ValueError(f"{text!r} is not one character, or the name of one")
    return mark


def _line(text: str) -> int:
    if not text.isdecimal():
        raise ValueError(f"{text!r} is not a line number")
    return int(text)


def _roles(name: str, text: str, takes: str = "", field: str = "", **more: Any) -> Option:
    return Option(name, text, takes, setting=f"roles.{field or name}", **more)


def _many(name: str, text: str, takes: str, field: str = "") -> Option:
    return _roles(name, text, takes, field, repeats=True, read=_pair if "=" in takes else str)


def _layout(name: str, text: str, takes: str = "", **more: Any) -> Option:
    return Option(name, text, takes, setting=f"layout.{name}", **more)


_COLUMNS = (
    ROLES["truth"].option,
    _many("positive", "a value of the truth that means positive", "VALUE"),
    _many("negative", "a value of the truth that means negative", "VALUE"),
    _roles("truth_limit", 'cut a numeric truth: ">=6.5" makes 6.5 and above positive', "LIMIT"),
    ROLES["score"].option,
    ROLES["lower"].option,
    _roles("screen", "rank the scores by their distance from chance, with no curve for each"),
    _many("class_score", "the score for one of several classes", "CLASS=COL", "class_scores"),
    _roles(
        "where",
        "use only the rows that meet this; also with !=, <, <=, > or >=, and COL= for a blank",
        "COL=VALUE",
        repeats=True,
        read=_condition,
    ),
    _roles(
        "id",
        f"{ROLES['id'].help}; repeat it for a key of several columns",
        "COL",
        "ids",
        repeats=True,
    ),
    Option(
        "softmax",
        "turn the scores of several classes from logits into probabilities",
        negatable=True,
        setting="roles.softmax",
    ),
    _many(
        "score_truth",
        "a score and its own truth, with one truth a label",
        "SCORE=COL",
        "score_truths",
    ),
    ROLES["confidence_in"].option,
    _roles("plain_scores", "no score is the confidence in a predicted class"),
    _roles("no_id", "do not keep the names of the cases, or pair by them"),
    *(ROLES[name].option for name in ("count", "weight", "cluster")),
    _roles("no_count", "each row is one case, although the file looks like counts or is weighted"),
    _roles("independent", "rows that repeat an id are separate cases"),
    *(ROLES[name].option for name in ("fold", "by", "time")),
    _roles("pool", "one curve, although a column names splits or models"),
    _many("missing", "a number or word that means no value; COL=CODE for one column", "CODE"),
    _many("not_missing", "a real value, although it looks like such a code", "CODE"),
    _many("rank_last", "text among numbers that ranks as least positive, such as ND", "TEXT"),
    _roles(
        "other_text",
        "text among numbers: refuse it (default), omit it, or rank <0.5 just beyond 0.5",
        choices={"refuse": "Refuse it", "omit": "Leave it out", "rank": "Rank it"},
    ),
    _many("order", "the words of an ordinal score, from the lowest to the highest", "WORD"),
)
HORIZON = Limits("a time above 0", 0, closed=False)
_STUDIES = (
    ROLES["follow_up"].option,
    _roles(
        "horizon",
        "the event counts if it came by this time",
        "T",
        "horizons",
        repeats=True,
        read=HORIZON,
    ),
    _many("competing", "a value of the truth that is an event of another kind", "VALUE"),
    ROLES["reader"].option,
)
_SHAPES = (
    ROLES["positive_column"].option,
    ROLES["negative_column"].option,
    *(ROLES[name].option for name in ("positive_count", "negative_count", "total_count")),
    Option("positive_file", "the scores of the positive cases, with one file a class", "FILE"),
    Option("negative_file", "the scores of the negative cases", "FILE"),
    Option(
        "labels",
        "a file that holds the truth, joined to the scores by id or row by row",
        "FILE",
        setting="labels_file",
    ),
    _roles("row_order", "the rows of that file are in the order of the scores"),
    Option(
        "positive_list", "a file of the ids of the positive cases", "FILE", setting="positive_list"
    ),
    _layout("transpose", "each case is a column, and each score a row"),
    Option("no_transpose", "each case is a row", setting="layout.transpose"),
)
_LAYOUT = (
    _layout("sheet", "the sheet of a workbook, by name or by number from 1", "NAME"),
    _layout(
        "separator",
        "comma, semicolon, tab, bar, space (for runs of them) or any one character",
        "MARK",
        read=_separator,
    ),
    _layout("decimal", "the decimal mark", "{point,comma}", read=_DECIMALS.get, choices=_DECIMALS),
    _layout("header_line", "the line of column names; 0 for none", "N", read=_line),
    _layout("encoding", "the text encoding, such as utf-8 or cp1252", "NAME"),
    _layout(
        "hash_rows",
        "what lines are that start with # and would otherwise be rows of the table",
        choices={"data": "Cases like the others", "comments": "Comments, to be left out"},
    ),
    _layout(
        "hidden_rows",
        "whether to use the rows that a workbook hides or SPSS filters out",
        choices={"use": "Use them", "skip": "Leave them out"},
    ),
    _roles("day_first", "01/02/2024 is in February"),
    _roles("month_first", "01/02/2024 is in January", field="day_first"),
    _roles("year_first", "24-01-15 and 24-Jan are in 2024"),
    _roles("year_last", "Jan-24 is in 2024", field="year_first"),
)
READING = (
    OptionGroup("columns", _COLUMNS, "COL is a column's name, or its number from 1."),
    OptionGroup(
        "follow-up and readers",
        _STUDIES,
        "With --follow-up, --positive is the event and --negative is censoring.",
    ),
    OptionGroup("other shapes of data", _SHAPES),
    OptionGroup("layout", _LAYOUT, "What is not given is worked out from the file."),
)
OPTIONS = by_name(READING)
FLAG = {name: option.flag for name, option in OPTIONS.items()}
"""For the remedies of messages."""
_RIVALS = (
    ("day_first", "month_first", "year_first", "year_last"),
    ("transpose", "no_transpose"),
    ("negative_count", "total_count"),
)
"""Options of which only one can be given."""


def recipes(files: list[str], given: Given) -> list[Recipe]:
    """One for each file, then one for a pair of class files. Other options are passed over."""
    for rivals in _RIVALS:
        if len(both := [FLAG[name] for name in rivals if name in given]) > 1:
            raise InputError(f"argument {both[1]}", f"not allowed with argument {both[0]}")
    if "follow_up" not in given and (stray := given.keys() & {"horizon", "competing"}):
        remedy = f"Name its column with {FLAG['follow_up']}."
        raise InputError(FLAG[min(stray)], "there is no follow-up time", remedy)
    common = Recipe("")
    for name in given.keys() & OPTIONS.keys():
        common = OPTIONS[name].set_on(common, stored(name, given[name]))
    others = tuple(one for one in given.get("where", ()) if isinstance(one, Condition))
    pairs = tuple(one for one in given.get("where", ()) if one not in others)
    common = replace(common, roles=replace(common.roles, where=pairs, conditions=others))
    shared = Layout(hash_rows=common.layout.hash_rows, hidden_rows=common.layout.hidden_rows)
    second = shared if common.second_file else Layout()
    found = [replace(common, file=file, second_layout=second) for file in files]
    positives, negatives = given.get("positive_file"), given.get("negative_file")
    if positives and negatives:
        found.append(
            Recipe(positives, common.layout, common.roles, negatives, second_layout=common.layout)
        )
    elif lone := positives or negatives:
        remedy = f"Give both {FLAG['positive_file']} and {FLAG['negative_file']}."
        raise InputError(lone, "the other class has no file", remedy)
    return found


def stored(name: str, value: Any) -> Any:
    """An option's value as a recipe holds it. A switch for another's field sets it to False."""
    option = OPTIONS[name]
    return value == option.setting.endswith(f".{name}") if option.is_switch else value
