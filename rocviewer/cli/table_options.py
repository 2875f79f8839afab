"""The options that say how files are read and what their columns mean."""

import argparse
from typing import Literal

from rocviewer.tables.problems import InputError
from rocviewer.tables.recipe import Layout, Recipe, Roles

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "\\t": "\t", "bar": "|", "space": " "}
_DECIMALS: dict[str, Literal[".", ","]] = {"point": ".", "comma": ",", ".": ".", ",": ","}


def add_table_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("columns", "COL is a column's name, or its number from 1.")

    def one(option: str, metavar: str, text: str) -> None:
        group.add_argument(option, metavar=metavar, help=text)

    def many(option: str, metavar: str, text: str) -> None:
        kind = _pair if "=" in metavar else str
        group.add_argument(
            option, metavar=metavar, type=kind, action="append", help=f"{text}; may be repeated"
        )

    one("--truth", "COL", "the column that holds each case's true class")
    many("--positive", "VALUE", "a value of the truth that means positive")
    many("--negative", "VALUE", "a value of the truth that means negative")
    one("--truth-limit", "LIMIT", "cut a numeric truth: '>=6.5' makes 6.5 and above positive")
    many("--score", "COL", "a score (default: every numeric column with no other role)")
    many("--lower", "COL", "a score in which lower means positive")
    many("--class-score", "CLASS=COL", "the score for one of several classes")
    many("--where", "COL=VALUE", "use only the rows with this value")
    one("--id", "COL", "the names of the cases")
    group.add_argument(
        "--no-id", action="store_true", help="do not keep the names of the cases, or pair by them"
    )
    one("--count", "COL", "how many cases each row stands for")
    one("--weight", "COL", "sampling weights")
    one("--cluster", "COL", "rows that share this value are not independent")
    group.add_argument(
        "--independent", action="store_true", help="rows that repeat an id are separate cases"
    )
    one("--fold", "COL", "the cross-validation fold")
    many("--by", "COL", "split into subgroups")
    one("--time", "COL", "dates, or batches in order")
    group.add_argument(
        "--other-text",
        choices=("refuse", "omit", "rank"),
        default="refuse",
        help="text among numbers: refuse it (default), omit it, or rank <0.5 just beyond 0.5",
    )
    many("--order", "WORD", "the words of an ordinal score, from the lowest to the highest")

    group = parser.add_argument_group("other shapes of data")
    one("--positive-column", "COL", "the scores of the positive cases, with one column a class")
    one("--negative-column", "COL", "the scores of the negative cases")
    one("--positive-file", "FILE", "the scores of the positive cases, with one file a class")
    one("--negative-file", "FILE", "the scores of the negative cases")
    one("--labels", "FILE", "a file that holds the truth, joined to the scores by id")

    group = parser.add_argument_group("layout", "What is not given is worked out from the file.")
    one("--sheet", "NAME", "the sheet of a workbook, by name or by number from 1")
    group.add_argument(
        "--separator",
        metavar="MARK",
        type=_separator,
        help="comma, semicolon, tab, bar, space (for runs of them) or any one character",
    )
    group.add_argument(
        "--decimal", metavar="{point,comma}", choices=_DECIMALS, help="the decimal mark"
    )
    group.add_argument(
        "--header-line", metavar="N", type=_line, help="the line of column names; 0 for none"
    )
    one("--encoding", "NAME", "the text encoding, such as utf-8 or cp1252")
    group.add_argument(
        "--hash-rows",
        choices=("data", "comments"),
        help="what lines are that start with # and would otherwise be rows of the table",
    )
    order = group.add_mutually_exclusive_group()
    for option, field, first, text in (
        ("--day-first", "day_first", True, "01/02/2024 is in February"),
        ("--month-first", "day_first", False, "01/02/2024 is in January"),
        ("--year-first", "year_first", True, "24-01-15 and 24-Jan are in 2024"),
        ("--year-last", "year_first", False, "Jan-24 is in 2024"),
    ):
        order.add_argument(option, dest=field, action="store_const", const=first, help=text)


def recipes(files: list[str], options: argparse.Namespace) -> list[Recipe]:
    """One for each file, then one for a pair of class files. Raises InputError for half a pair."""
    layout = Layout(
        separator=options.separator,
        decimal=_DECIMALS.get(options.decimal),
        header_line=options.header_line,
        encoding=options.encoding,
        sheet=options.sheet,
        hash_rows=options.hash_rows,
    )
    roles = Roles(
        truth=options.truth,
        positive=tuple(options.positive or ()),
        negative=tuple(options.negative or ()),
        truth_limit=options.truth_limit,
        scores=tuple(options.score or ()),
        lower=tuple(options.lower or ()),
        positive_column=options.positive_column,
        negative_column=options.negative_column,
        id=options.id,
        count=options.count,
        weight=options.weight,
        cluster=options.cluster,
        independent=options.independent,
        fold=options.fold,
        by=tuple(options.by or ()),
        time=options.time,
        day_first=options.day_first,
        where=tuple(options.where or ()),
        class_scores=tuple(options.class_score or ()),
        other_text=options.other_text,
        order=tuple(options.order or ()),
        no_id=options.no_id,
        year_first=options.year_first,
    )
    second = Layout(hash_rows=options.hash_rows if options.labels else None)
    found = [
        Recipe(file, layout, roles, labels_file=options.labels, second_layout=second)
        for file in files
    ]
    positives, negatives = options.positive_file, options.negative_file
    if positives and negatives:
        found.append(
            Recipe(positives, layout, roles, negative_file=negatives, second_layout=layout)
        )
    elif positives or negatives:
        remedy = "Give both --positive-file and --negative-file."
        raise InputError(positives or negatives, "the other class has no file", remedy)
    return found


def _pair(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError(f"{text!r} has no = in it")
    return left.strip(), right.strip()


def _separator(text: str) -> str:
    mark = _SEPARATORS.get(text.lower(), text)
    if len(mark) != 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not one character, or the name of one")
    return mark


def _line(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a line number")
    return int(text)
