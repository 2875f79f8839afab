"""The functions that Python users call. They import the rest of the package on first use."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rocviewer.errors import InputError
from rocviewer.option import Option, OptionGroup, by_name

if TYPE_CHECKING:
    from subprocess import Popen

    from rocviewer.api.plotting import Drawing
    from rocviewer.api.request import Request


def report(data: object, **options: Any) -> dict[str, Any]:
    """The numbers of `rocviewer report --format json`, as a dict.

    `data` is a path, a list of paths, a pandas or polars frame, or a dict of columns. The options
    are those of the command line with underscores, and take a list where they repeat:

        report(frame, truth="label", score=["a", "b"], partial_fpr=(0, 0.2), precision_ci=True)

    Input that cannot be used raises `rocviewer.InputError` with the command line's message. An
    option that changes nothing gives a warning.
    """
    from rocviewer.api.options import COMPUTING, GATES, POINTS
    from rocviewer.api.reporting import report_of

    with _calling() as remark:
        return report_of(_request(data, options, [*COMPUTING, GATES], POINTS), remark)


def plot(data: object, output: str | os.PathLike[str] | None = None, **options: Any) -> "Drawing":
    """The figure of `rocviewer plot`, which a notebook shows and whose `save` writes a file.

    With `output`, a name that ends in .pdf, .svg, .png or .tiff, it is written at once. `data`,
    the options and the exception are as for `report`.
    """
    from rocviewer.api.options import COMPUTING, DRAWING, LAYING_OUT
    from rocviewer.api.plotting import drawing_of

    with _calling() as remark:
        groups, written = [*COMPUTING, *DRAWING, *LAYING_OUT], Option("output", "", "FILE", Path)
        return drawing_of(_request(data, options | {"output": output}, groups, written), remark)


def show(data: object, **options: Any) -> "Popen[bytes]":
    """Open the window and return at once, with its process, whose `wait` lasts until it closes.

    The window outlives the script, and asks whatever the data leave open. `data`, the options
    and the exception are as for `report`.
    """
    from rocviewer.api.options import COMPUTING, DRAWING
    from rocviewer.api.showing import start_window

    with _calling():
        return start_window(_request(data, options, [*COMPUTING, *DRAWING]), options)


@contextmanager
def _calling() -> Iterator[Callable[[str], object]]:
    """Takes remarks, and gives them as warnings at the caller's line."""
    from rocviewer.api.refusals import as_input_error

    remarks: list[str] = []
    with as_input_error():
        yield remarks.append
    for remark in remarks:
        warnings.warn(remark, stacklevel=4)


def _request(
    data: object, options: dict[str, Any], groups: Sequence[OptionGroup], *others: Option
) -> "Request":
    from rocviewer.api.options import read_options
    from rocviewer.api.request import Request
    from rocviewer.tables.options import READING

    given = read_options(by_name([*READING, *groups, OptionGroup("", others)]), options)
    paths: Sequence[Any] = (
        data if isinstance(data, list | tuple) else [] if data is None else [data]
    )
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        return Request((), given, data)
    if not (paths or given.keys() & {"positive_file", "negative_file"}):
        raise InputError("data", "no file was given")
    return Request([os.fspath(path) for path in paths], given)
