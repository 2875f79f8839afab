"""The record of which bytes a file held. It imports little, so that hashing can begin at launch."""

import hashlib
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from rocviewer.progress import Progress
from rocviewer.runtime import switch_threads_sooner
from rocviewer.tables.interruptible import Started

LARGE_BYTES = 32 << 20
"""A larger file takes a time to read that people notice."""
_BLOCK = 1 << 22

Stamp = tuple[int, int]
"""A size, and the time of the last change in nanoseconds."""

_begun: dict[tuple[Path, Stamp], Started[str]] = {}


def stamp_of(files: Sequence[Path]) -> Stamp:
    found = [file.stat() for file in files]
    return sum(each.st_size for each in found), max(each.st_mtime_ns for each in found)


def digest_of(files: Sequence[Path], progress: Progress) -> str:
    """The SHA-256 of the files, one after the other."""
    begun = _begun.pop((files[0], stamp_of(files)), None)
    return begun.result(progress) if begun else _digest(files, progress)


@contextmanager
def hashing_ahead(words: Sequence[str]) -> Iterator[None]:
    """Hashes the first large file among the words, on the core that the imports leave idle.

    A zip is a project, which is never hashed, or a workbook, which is far slower to read.
    """
    with ExitStack() as stack:
        for file in (Path(word).absolute() for word in words):
            with suppress(OSError, ValueError):
                stamp = stamp_of([file])
                if stamp[0] > LARGE_BYTES and file.is_file() and not zipfile.is_zipfile(file):
                    switch_threads_sooner()
                    _begun[file, stamp] = begun = Started(partial(_digest, [file]))
                    stack.callback(begun.abandon)
                    stack.callback(_begun.clear)
                    break
        yield


def _digest(files: Sequence[Path], progress: Progress) -> str:
    digest = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            while block := content.read(_BLOCK):
                progress(0.0)
                digest.update(block)
    return digest.hexdigest()
