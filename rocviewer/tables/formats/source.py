"""A file's bytes."""

import gzip
import io
import os
import re
import stat
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO

from rocviewer.errors import InputError
from rocviewer.progress import Progress, unwatched
from rocviewer.tables import limits
from rocviewer.tables.dataset import SourceFile
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.fingerprint import digest_of, stamp_of
from rocviewer.tables.formats.parts import files_of, parts_in
from rocviewer.tables.interruptible import Started
from rocviewer.tables.text.lines import ByteBlocks
from rocviewer.wording import legible

FIRST_BLOCK = 1 << 18
BLOCK = 1 << 22
STANDARD_INPUT = "-"
INPUT_NAME = "ROCVIEWER_INPUT_NAME"
"""The variable with which a program that pipes a table in can name it."""
_PIPE = re.compile(r"/dev/stdin|/(dev|proc/self)/fd/[0-9]+")
"""What a shell passes for the output of another program."""


class InputFile:
    """A file, a folder of parts, or what another program pipes in."""

    def __init__(self, path: str, progress: Progress = unwatched) -> None:
        self.progress = progress
        """For a format that is read whole in order to be opened."""
        self.name = legible(Path(os.path.abspath(path)).name or path)  # noqa: PTH100
        self.piped: bytes | None = None
        self.parts: list[Path] = []
        """The files of a folder."""
        with self.reading():
            self.path = Path(path).absolute()
            if path == STANDARD_INPUT or (_PIPE.fullmatch(path) and not self.path.is_file()):
                self.name = os.environ.get(INPUT_NAME, "standard input")
                self.path, self.piped = Path(path), _piped(path)
                self._stamp = len(self.piped), 0
            elif stat.S_ISDIR(mode := self.path.stat().st_mode) or stat.S_ISREG(mode):
                self.parts = parts_in(self.path) if stat.S_ISDIR(mode) else []
                self._stamp = stamp_of(self.parts or [self.path])
            else:
                raise InputError(self.name, "this is a device or a pipe, not a file")
        if not self._stamp[0]:
            raise InputError(
                self.name, "the file is empty" if self.piped is None else "it is empty"
            )

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except FileNotFoundError:
            raise InputError(self.name, "there is no such file") from None
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise InputError(self.name, "the compressed file is cut short or damaged") from None
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError(self.name, f"the file cannot be read ({reason})") from None

    def open(self, buffer_bytes: int = -1) -> BinaryIO:
        """Libraries get this and never the path, whose spelling they may not take."""
        return self.path.open("rb", buffer_bytes) if self.piped is None else io.BytesIO(self.piped)

    @cached_property
    def signature(self) -> bytes:
        """The first bytes as they are on disk, which tell the format."""
        with self.reading(), self.open() as file:
            return file.read(64)

    def blocks(self) -> ByteBlocks:
        """The bytes, unpacked if need be. The first block is small, for a quick look."""
        packed = self.signature.startswith(b"\x1f\x8b")
        with self.reading(), self.open() as file:
            stream = gzip.GzipFile(fileobj=file) if packed else file
            total, size = 0, self._stamp[0]
            while block := stream.read(BLOCK if total else FIRST_BLOCK):
                total += len(block)
                if isinstance(stream, gzip.GzipFile):
                    self._check_unpacked(total, file.tell())
                more = stream.peek(1) if isinstance(stream, gzip.GzipFile) else total < size
                yield block, min(file.tell() / size, 0.999) if more else 1

    def _check_unpacked(self, unpacked: int, packed: int) -> None:
        if unpacked > limits.UNPACKED_BYTES:
            most = f"{limits.UNPACKED_BYTES >> 30} GB"
        elif unpacked > max(limits.PACKING_RATIO * packed, 16 * BLOCK):
            most = f"{limits.PACKING_RATIO} times its size"
        else:
            return
        raise InputError(self.name, f"the file unpacks to more than {most}, which is the limit")

    def archive_members(self) -> list[str]:
        """The names in a zip file, which is refused if it would not fit in memory."""
        with library_reading(self.name, "file"), self.open() as file:
            members = zipfile.ZipFile(file).infolist()
        if sum(member.file_size for member in members) > limits.IN_MEMORY_BYTES:
            most = limits.IN_MEMORY_BYTES >> 30
            cause = f"the file unpacks to more than {most} GB, which is the limit for its kind"
            raise InputError(self.name, cause, "Save it as CSV or Parquet.")
        return [member.filename for member in members]

    @contextmanager
    def fingerprinted(self) -> Iterator[Started[SourceFile]]:
        """Hashes the file while the body reads it, and refuses it if it changed meanwhile."""

        def record(progress: Progress) -> SourceFile:
            with self.reading():
                digest = digest_of(self.parts or [self.path], progress)
            return SourceFile(str(self.path), *self._stamp, digest)

        hashing = Started(record)
        try:
            yield hashing
        except InputError:
            self._check_unchanged()  # the likelier cause of a half-written line
            raise
        finally:
            hashing.abandon()
        self._check_unchanged()

    def _check_unchanged(self) -> None:
        with self.reading():
            now = stamp_of(files_of(self.path))
        if now != self._stamp:
            raise InputError(self.name, "the file changed while it was being read; load it again")


@cache
def _piped(path: str) -> bytes:
    """A pipe can be read only once, so its bytes are kept for the import dialog."""
    if path != STANDARD_INPUT:
        with Path(path).open("rb") as pipe:
            return _all_of(pipe)
    if sys.stdin is None:
        raise InputError("standard input", "nothing is piped in")
    return _all_of(sys.stdin.buffer)


def _all_of(pipe: BinaryIO) -> bytes:
    if pipe.isatty():
        raise InputError("standard input", "nothing is piped in", "Name a file instead.")
    kept = io.BytesIO()
    while block := pipe.read(BLOCK):
        kept.write(block)
        if kept.tell() > limits.IN_MEMORY_BYTES:
            cause = f"more than {limits.IN_MEMORY_BYTES >> 30} GB is piped in, which is the limit"
            raise InputError("standard input", cause, "Save it as a file.")
    return kept.getvalue()


def blocks_of(data: bytes) -> ByteBlocks:
    """Bytes that are in memory already, in the same blocks as a file's."""
    start = 0
    while start < len(data):
        stop = start + (BLOCK if start else FIRST_BLOCK)
        yield data[start:stop], min(stop / len(data), 1.0)
        start = stop
