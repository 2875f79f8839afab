"""The command's standard output and standard error, either of which may be full or closed."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from rocviewer.safe_write import WriteError, replacing

# Windows reports a pipe that was closed as an invalid argument.
_READER_HAS_GONE = errno.EPIPE, errno.EINVAL


def say(message: str) -> None:
    # A name from a file must not be able to steer the terminal.
    message = "".join(one if one.isprintable() or one == "\n" else " " for one in message)
    if sys.stderr is not None:
        try:
            print(f"rocviewer: {message}", file=sys.stderr, flush=True)
        except OSError:
            _give_up(sys.stderr)


def print_text(text: str) -> None:
    with standard_output():
        sys.stdout.write(text)


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    """Raises `WriteError`, unless the reader, such as `head`, has merely had enough."""
    if sys.stdout is None:
        raise WriteError("There is no standard output to write to. Name a file with -o.")
    try:
        try:
            yield sys.stdout.buffer
        finally:
            sys.stdout.flush()
    except OSError as error:
        _give_up(sys.stdout)
        if error.errno not in _READER_HAS_GONE:
            reason = error.strerror or error
            raise WriteError(f"The output was not written in full: {reason}.") from None


def destination(output: Path | None, sources: Iterable[Path]) -> AbstractContextManager[BinaryIO]:
    return standard_output() if output is None else replacing(output, sources)


def _give_up(stream: TextIO) -> None:
    """Python would fail again on its last flush."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
