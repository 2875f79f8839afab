"""Why a file did not become a dataset."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Literal

from rocviewer.progress import Cancelled
from rocviewer.tables.recipe import Roles

Topic = Literal[
    "layout",  # the separator, header line or encoding may be wrong
    "hash rows",  # whether rows that start with # are cases or comments
    "header",  # whether the first lines of two files are headers or scores
    "sheet",  # which of the sheets in `values` to read
    "column",  # a role names a column that is not there, or one column has two roles
    "truth",  # which column is the truth; `values` are the likeliest columns
    "classes",  # which `values` of `column` are positive and negative, or where to cut it
    "scores",  # which columns are scores; `values` are the candidates
    "role",  # whether `column` is a score, or the count, weight or fold that its name suggests
    "other text",  # what becomes of the `values` among the numbers of `column`
    "order",  # how the words in `values` rank
    "decimal",  # whether 1,234 is more than a thousand
    "day order",  # whether 01/02/2024 is in February
    "year",  # where the year is in 24-01-15 or Jan-24; `values` are the possible readings
    "repeats",  # whether rows are related: by `column`, or by any but the one in `values`
    "curve",  # which of the `values` of `column` has the ready-made points to read
    "filter",  # no row has the wanted value; `values` are those that `column` holds
]


class InputError(Exception):
    """The input cannot be used.

    `str()` names the file and the cause, with the line and value where there is one.
    `remedy` names the command-line option that settles it, and is not shown in the window.
    """

    def __init__(self, file: str, cause: str, remedy: str = "") -> None:
        super().__init__(f"{file}: {cause}")
        self.file = file
        self.cause = cause
        self.remedy = remedy


class Question(InputError):
    """The file is a table but its meaning is open: the import dialog can settle it."""

    def __init__(
        self,
        file: str,
        cause: str,
        remedy: str = "",
        *,
        topic: Topic = "layout",
        column: str | None = None,
        values: Iterable[str] = (),
        counts: Iterable[int] = (),
        proposal: Roles | None = None,
    ) -> None:
        super().__init__(file, cause, remedy)
        self.topic = topic
        self.column = column
        self.values = tuple(islice(values, 1000))
        """As found in the whole file, up to 1,000 of them."""
        self.counts = tuple(islice(counts, 1000))
        """How many rows hold each of `values`, where they were counted."""
        self.proposal = proposal
        """Roles that would answer the question, where the file suggests some."""


@contextmanager
def library_reading(file: str, kind: str) -> Iterator[None]:
    """Libraries report a damaged file with errors of every type, and Rust panics too."""
    try:
        yield
    except (InputError, Cancelled, MemoryError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:150]
        cause = f"this {kind} cannot be read; it may be cut short or damaged ({reason})"
        raise InputError(file, cause) from None


def quoted(text: str) -> str:
    """A user's text as a message shows it: on one line, and not too long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(texts: Iterable[str], most: int = 20) -> str:
    every = list(texts)
    shown = ", ".join(map(quoted, every[:most]))
    return f"{shown} and {len(every) - most:,} more" if len(every) > most else shown


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
