"""All options, by the command that takes them."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

from msgspec.structs import replace

from rocviewer.document.options.analysis import ANALYSIS, option_of_pairs
from rocviewer.document.options.figure import OVERLAYS, PAGE
from rocviewer.document.options.paper import PAPER_TABLE
from rocviewer.document.paper import EVERY_VIEW
from rocviewer.errors import InputError
from rocviewer.option import RATE, Given, LateChoices, Option, OptionGroup, by_name, flag
from rocviewer.tables.options import READING


def _measures() -> dict[str, str]:
    from rocviewer.analysis.measures.catalogue import COMPARABLE

    return {key: measure.name for key, measure in COMPARABLE.items()}


def _tables() -> dict[str, str]:
    from rocviewer.analysis.catalogue import TABLES

    return {key: table.title for key, table in TABLES.items()}


def _views() -> dict[str, str]:
    from rocviewer.figures.views.catalogue import VIEWS

    return {key: view.title for key, view in VIEWS.items()}


def _installed(font: str) -> str:
    from rocviewer.export.figure.file import fonts

    families, _ = fonts(font)
    for family in families:
        if family.casefold() == font.casefold():
            return family
    raise ValueError(f"{font} is not installed. These are: {', '.join(families)}")


def _joined(groups: Iterable[OptionGroup], title: str, *options: Option) -> list[OptionGroup]:
    """Options that need a higher layer than the rest of their group."""
    return [
        replace(group, options=(*options, *group.options)) if group.title == title else group
        for group in groups
    ]


_COMPARE = option_of_pairs("compare", "what is compared", "MEASURE", choices=LateChoices(_measures))
_VIEW = Option(
    "view",
    "the plot (default: roc); several make the panels A, B, C of a figure",
    "VIEW",
    choices=LateChoices(_views),
    repeats=True,
)
_NAMED_FIGURE = Option("figure", "one of the figures that the project keeps", "NAME")
_FONT = Option("font", "default: Arial or the nearest to it", "FAMILY", _installed)

POINTS = Option(
    "points", "list every point of each curve", shown_by="this output has no Thresholds table"
)
TABLE = Option(
    "table",
    "only this table (CSV's is summary)",
    "TABLE",
    choices=LateChoices(_tables),
    shown_by="JSON, the HTML report and a project hold everything",
)
KEEP_IDS = Option(
    "keep_ids",
    "store the names of the cases in a project, or take them out of one that has them",
    negatable=True,
    shown_by="only a project stores names; see -o FILE.rocproj",
)

GATES = OptionGroup(
    "gating a release",
    (
        Option("fail_under", "fail if a curve's AUC is under this", "AUC", RATE),
        Option("fail_if_worse", "fail unless all are shown to be within --margin of --reference"),
    ),
    "The report is still written, and the exit code is 1.",
)

_FURTHER_VIEW = Option(
    "further_view",
    "a view for the Word or HTML report, besides the ROC curves",
    "VIEW",
    choices=LateChoices(lambda: {EVERY_VIEW: "", **_views()}),
    repeats=True,
    shown_by="see -o with a .docx or .html file",
)

REPORTING = _joined([PAPER_TABLE], PAPER_TABLE.title, _FURTHER_VIEW)
COMPUTING = _joined(ANALYSIS, "comparing curves", _COMPARE)
DRAWING = _joined([OVERLAYS], OVERLAYS.title, _VIEW)
LAYING_OUT = _joined([PAGE], PAGE.title, _NAMED_FIGURE, _FONT)
ALL = by_name(
    [
        *READING,
        *COMPUTING,
        *DRAWING,
        *LAYING_OUT,
        *REPORTING,
        OptionGroup("", (TABLE, POINTS, KEEP_IDS)),
    ]
)


def read_options(known: Mapping[str, Option], raw: Mapping[str, Any]) -> Given:
    """None stands for an option that is not given. Raises `InputError`."""
    given = {}
    for name, value in raw.items():
        if name not in known:
            close = get_close_matches(name, known, 1)
            raise InputError(name, "there is no such option", *(f"Is it {one}?" for one in close))
        if value is not None and (value is not False or known[name].negatable):
            try:
                given[name] = known[name].value_of(value)
            except ValueError as error:
                raise InputError(f"argument {flag(name)}", str(error)) from None
    return given
