"""The members of the zip: JSON, arrays as bare little-endian numbers, and ids as CSV."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from rocviewer.document.project.faults import Damaged, require
from rocviewer.document.project.fingerprint import fingerprint_of
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.wording import quoted

ColumnValues = NDArray[Any] | pl.Series

TEXT_BYTES = 64 << 20
_BLOCK_BYTES = 1 << 20
_BLOCK_IDS = 1 << 19
_ENCRYPTED = 1
_ARRAY_TYPES: dict[str, np.dtype[Any]] = {
    "int8": np.dtype("i1"),
    "int32": np.dtype("<i4"),
    "float64": np.dtype("<f8"),
    "days": np.dtype("<M8[D]"),
}
_ID_TYPES = {"text.csv": pl.String, "integers.csv": pl.Int64}
_ID_HEADER = b"id\n"


def check_text_size(name: str, size: int) -> None:
    require(size <= TEXT_BYTES, f"{name} is over {TEXT_BYTES >> 20} MB")


def member_name(number: int, column: ColumnValues) -> str:
    """The name says how the member is to be read."""
    if isinstance(column, pl.Series):
        return f"columns/{number}.{'integers' if column.dtype == pl.Int64 else 'text'}.csv"
    kinds = {dtype: kind for kind, dtype in _ARRAY_TYPES.items()}
    return f"columns/{number}.{kinds[column.dtype]}"


def write_archive(
    file: BinaryIO, members: Mapping[str, bytes | ColumnValues], progress: Progress
) -> str:
    """Returns the fingerprint. Nothing is compressed: scores hardly shrink, and it is slow."""
    total, done = sum(map(len, members.values())), 0
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                for block, length in _blocks(content):
                    member.write(block)
                    progress((done := done + length) / total)
    return fingerprint_of(archive.infolist())


def _blocks(content: bytes | ColumnValues) -> Iterator[tuple[bytes | memoryview, int]]:
    if isinstance(content, bytes):
        yield content, len(content)
    elif isinstance(content, pl.Series):
        yield _ID_HEADER, 0
        for ids in content.to_frame().iter_slices(_BLOCK_IDS):
            lines = io.BytesIO()
            ids.write_csv(lines, include_header=False)
            yield lines.getbuffer(), len(ids)
    else:
        step = _BLOCK_BYTES // content.itemsize
        for start in range(0, len(content), step):
            block = np.ascontiguousarray(content[start : start + step])
            yield block.view(np.uint8).data, len(block)


class Reader:
    """Hands out each member once, so that a small file cannot fill the memory."""

    def __init__(self, path: Path, progress: Progress) -> None:
        if path.exists() and not path.is_file():
            raise OSError("it is not a file")
        self._archive = zipfile.ZipFile(path)
        self._size = path.stat().st_size
        self._unread = {member.filename: member for member in self._archive.infolist()}
        self._total = sum(member.file_size for member in self._unread.values())
        self._done = 0
        self._progress = progress

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._archive.close()

    @property
    def fingerprint(self) -> str:
        return fingerprint_of(self._archive.infolist())

    def holds(self, name: str) -> bool:
        return name in self._unread

    def text(self, name: str) -> bytes:
        member = self._take(name)
        check_text_size(name, member.file_size)
        return b"".join(self._read(member))

    def column(self, name: str) -> ColumnValues:
        kind, member = name.partition(".")[2], self._take(name)
        if kind in _ID_TYPES:
            return _ids(b"".join(self._read(member)), _ID_TYPES[kind])
        require(kind in _ARRAY_TYPES, f"{quoted(name)} is of no known type")
        require(member.file_size % _ARRAY_TYPES[kind].itemsize == 0, f"{quoted(name)} is cut short")
        content, filled = np.empty(member.file_size, np.uint8), 0
        for block in self._read(member):
            content[filled : filled + len(block)] = np.frombuffer(block, np.uint8)
            filled += len(block)
        return content.view(_ARRAY_TYPES[kind])

    def _take(self, name: str) -> zipfile.ZipInfo:
        most = min(max(limits.PACKING_RATIO * self._size, TEXT_BYTES), limits.UNPACKED_BYTES)
        require(self._total <= max(most, self._size), f"it unpacks to over {most >> 20:,} MB")
        require(name in self._unread, f"{quoted(name)} is missing, or is used twice")
        member = self._unread.pop(name)
        plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(plain and not member.flag_bits & _ENCRYPTED, f"{quoted(name)} cannot be unpacked")
        require(0 <= member.header_offset < self._size, f"{quoted(name)} lies outside the file")
        return member

    def _read(self, member: zipfile.ZipInfo) -> Iterator[bytes]:
        """zipfile stops at the stated size, and verifies the checksum there."""
        before = self._done
        with self._archive.open(member) as file:
            while block := file.read(_BLOCK_BYTES):
                yield block
                self._done += len(block)
                self._progress(self._done / self._total)
        require(self._done - before == member.file_size, f"{quoted(member.filename)} is cut short")


def _ids(content: bytes, dtype: type[pl.DataType]) -> pl.Series:
    # The header also keeps polars from taking the bytes for a compressed stream.
    require(content.startswith(_ID_HEADER), "the ids have no header")
    try:
        return pl.read_csv(content, schema={"id": dtype}).to_series()
    except pl.exceptions.PolarsError:
        raise Damaged("the ids cannot be read") from None
