"""The four forms of the command line."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from collections.abc import Sequence
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rocviewer.api.options import (
    COMPUTING,
    DRAWING,
    GATES,
    KEEP_IDS,
    LAYING_OUT,
    POINTS,
    REPORTING,
    TABLE,
    read_options,
)
from rocviewer.cli.messages import print_text
from rocviewer.cli.wildcards import expanded
from rocviewer.document.options.binding import OPTIONS
from rocviewer.document.options.planning import PLANNING
from rocviewer.errors import InputError
from rocviewer.option import Given, Option, OptionGroup, by_name
from rocviewer.tables.options import READING
from rocviewer.version import __version__

_FORMAT = Option("format", "default: text", choices={one: one for one in ("text", "json", "csv")})
_SCREENSHOT = Option("screenshot", "save the finished window, and exit", "OUT.png", Path)


def _output(help: str, *others: Option) -> OptionGroup:
    return OptionGroup("output", (Option("output", help, "FILE", Path), *others))


_COMMANDS = {
    "": (
        "Open ROC Viewer's window. `rocviewer report` prints the numbers and `rocviewer plot` "
        "writes a figure, with no display. `rocviewer plan` sizes a study. Each has a --help.",
        [OptionGroup("output", (_SCREENSHOT,)), *READING, *COMPUTING, *DRAWING],
    ),
    "report": (
        "Print the AUCs, tests and cut-offs of data files or of a project.",
        [
            _output(
                "write to a .txt, .json, .csv, .xlsx, .docx, .html or .rocproj file instead",
                *(_FORMAT, POINTS, TABLE, KEEP_IDS),
            ),
            *READING,
            *COMPUTING,
            GATES,
            *REPORTING,
        ],
    ),
    "plot": (
        "Write a figure of data files or of a project.",
        [_output("a .pdf, .svg, .png or .tiff file"), *READING, *COMPUTING, *DRAWING, *LAYING_OUT],
    ),
    "plan": (
        "Find how many cases a study needs. A FILE with two curves serves as a pilot.",
        [
            *PLANNING,
            OptionGroup("output", (replace(_FORMAT, choices={"text": "text", "json": "json"}),)),
            OptionGroup("the pilot", (OPTIONS["pairing"],)),
            *READING,
        ],
    ),
}


def parse(arguments: Sequence[str]) -> tuple[str, list[str], Given]:
    """The command, which is "" for the window, its files and its options."""
    command = arguments[0] if arguments and arguments[0] in _COMMANDS else ""
    name, (description, groups) = f"rocviewer {command}".strip(), _COMMANDS[command]
    parser = ArgumentParser(name, f"{name} [FILE ...] [options]", description, allow_abbrev=False)
    parser.add_argument("files", nargs="*", metavar="FILE", help="data files, or one .rocproj")
    parser.add_argument("--version", action="version", version=f"ROC Viewer {__version__}")
    helping = bool({"-h", "--help"} & set(arguments))
    for group in groups:
        add = parser.add_argument_group(group.title, group.note).add_argument
        for option in group.options:
            short = ["-o"] if option.name == "output" else []
            add(*short, option.flag, default=SUPPRESS, **_described(option, helping))
    raw = _split(parser, arguments[bool(command) :])
    files = raw.pop("files")
    known = by_name(groups)
    raw = {name: _once(known[name], raw[name]) for name in raw}
    try:
        given = read_options(known, raw)
    except InputError as error:
        parser.error(str(error))
    if command == "plot" and "output" not in given:
        parser.error("the following arguments are required: -o/--output")
    if command in ("report", "plot") and not (
        files or given.keys() & {"positive_file", "negative_file"}
    ):
        parser.error("give at least one FILE")
    return command, expanded(files), given


def _split(parser: ArgumentParser, words: Sequence[str]) -> dict[str, Any]:
    """argparse would print the help with no care for a pipe that is closed or a full disk."""
    printed = StringIO()
    try:
        with redirect_stdout(printed):
            return vars(parser.parse_intermixed_args(words))
    finally:
        if text := printed.getvalue():
            print_text(text)


def _once(option: Option, uses: Any) -> Any:
    """argparse would keep the last of two values in silence."""
    if option.is_switch or option.repeats:
        return uses
    if any(use != uses[0] for use in uses):
        cause = "it is given more than once, and takes one value"
        raise InputError(option.flag, cause, "Run the command once for each.")
    return uses[0]


def _described(option: Option, helping: bool) -> dict[str, Any]:
    """argparse only splits the words. The option reads them, as it does for Python."""
    text = option.help + "; may be repeated" * option.repeats
    if option.is_switch:
        return {"action": BooleanOptionalAction if option.negatable else "store_true", "help": text}
    if helping and option.takes and option.choices:
        text += f"; one of {', '.join(option.choices)}"
    names = option.takes.split() or [f"{{{','.join(option.choices)}}}"]
    return {
        "action": "append",
        "nargs": len(names) if names[1:] else None,
        "metavar": tuple(names) if names[1:] else names[0],
        "help": text.replace("%", "%%"),
    }
