"""The three forms of the command line."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from rocviewer import __version__
from rocviewer.cli.analysis_options import add_analysis_options, add_view_options
from rocviewer.cli.figure_options import add_figure_options
from rocviewer.cli.table_options import add_table_options

TABLE_KEYS = (
    *("summary", "compare", "thresholds", "cutoffs", "subgroups", "partial", "at-specificity"),
    *("precision", "calibration", "periods"),
)
_DESCRIPTIONS = {
    "": "Open ROC Viewer's window. `rocviewer report` prints the numbers and `rocviewer plot` "
    "writes a figure, with no display; each has its own --help.",
    "report": "Print the AUCs, tests and cut-offs of data files or of a project.",
    "plot": "Write a figure of data files or of a project.",
}


def parse(arguments: Sequence[str]) -> tuple[str, Namespace]:
    """The command, which is "" for the window, and its options."""
    command = arguments[0] if arguments and arguments[0] in _DESCRIPTIONS else ""
    name = f"rocviewer {command}".strip()
    parser = ArgumentParser(
        name, f"{name} [FILE ...] [options]", _DESCRIPTIONS[command], allow_abbrev=False
    )
    parser.set_defaults(command=command)
    parser.add_argument("files", nargs="*", metavar="FILE", help="data files, or one .rocproj")
    parser.add_argument("--version", action="version", version=f"ROC Viewer {__version__}")
    if command == "report":
        _add_report_options(parser)
    elif command == "plot":
        parser.add_argument(
            "-o", "--output", type=Path, required=True, help="a .pdf, .svg, .png or .tiff file"
        )
    else:
        parser.add_argument(
            "--screenshot", type=Path, metavar="OUT.png", help="save the finished window, and exit"
        )
    add_table_options(parser)
    add_analysis_options(parser)
    if command != "report":
        add_view_options(parser)
    if command == "plot":
        add_figure_options(parser)
    options = parser.parse_intermixed_args(arguments[bool(command) :])
    if command and not (options.files or options.positive_file or options.negative_file):
        parser.error("give at least one FILE")
    return command, options


def _add_report_options(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json", "csv"), help="default: text")
    parser.add_argument("--points", action="store_true", help="list every point of each curve")
    parser.add_argument("--table", choices=TABLE_KEYS, help="only this table; CSV's is summary")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        help="write to a .txt, .json, .csv, .xlsx, .html or .rocproj file instead",
    )
