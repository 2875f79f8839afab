"""The files of the statistics packages: SPSS, Stata and SAS."""

import codecs
import re
import struct
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

import numpy as np
import polars as pl

from rocviewer.errors import InputError
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.hidden_rows import note_hidden_rows
from rocviewer.tables.formats.package_dates import dated
from rocviewer.tables.formats.source import InputFile
from rocviewer.tables.formats.typed import Typed
from rocviewer.tables.limits import check_size
from rocviewer.tables.recipe import Layout
from rocviewer.tables.table import Batch, Batches, Table, Wanted, sample_rows
from rocviewer.tables.text.bad_bytes import MARK_BAD_BYTES, check_bytes
from rocviewer.tables.text.encoding import checked_codec, find_encoding
from rocviewer.tables.values.spelling import label_name
from rocviewer.wording import counted, quoted

_READERS = {
    "SPSS": "read_sav",
    "Stata": "read_dta",
    "SAS": "read_sas7bdat",
    "SAS transport": "read_xport",
}
_BYTES = "ISO-8859-1"
"""Gives each byte as one letter, so the library never fails on text, and Python decodes it."""
_BUFFER_BYTES = 1 << 16
"""The library drops the GIL only to fill this. Were that more often, no thread could get it."""
_PIECE = 100_000
_FILTER = "filter_$"
"""SPSS's Select Cases writes this variable, which is 1 in the cases that it keeps."""


class PackageFile(Typed):
    """The library turns the file's missing codes into nulls."""

    def __init__(self, source: InputFile, package: str, layout: Layout) -> None:
        self._source, self._package, self._frequencies = source, package, ""
        start, self._about = self._raw(metadataonly=True)
        check_size(source.name, self._about.number_columns, self._about.number_rows or 0)
        shown = sample_rows(self._about.number_columns)
        start = self._raw(row_limit=shown)[0]
        self._own = start.columns
        self._encoding = checked_codec(source.name, layout.encoding or self._own_encoding(start))
        height = self._about.number_rows or start.height + (
            start.height == shown
        )  # some do not say

        filters = [name for name in self._own if name.lower() == _FILTER and package == "SPSS"]
        kept = (
            (self._whole(filters[0]).fill_null(0) != 0).to_numpy() if filters else np.ones(0, bool)
        )
        count = int(np.count_nonzero(kept))
        if layout.hidden_rows == "skip" and count < len(kept):
            if not count:
                raise InputError(source.name, f"{quoted(_FILTER)} leaves out every case")
            rows = np.flatnonzero(kept)[:shown]
            first, last = int(rows[0]), int(rows[-1])
            start = self._raw(row_offset=first, row_limit=last + 1 - first)[0][rows - first]
            self.kept, height = kept, count
        columns = [self._converted(cells).alias(self._decoded(cells.name)) for cells in start]
        super().__init__(source.name, f"{package} file", columns, height, self._frames)
        self.layout = Layout(encoding=self._encoding, hidden_rows=layout.hidden_rows)
        for name, own in zip(self.named, self._own, strict=True):
            words = self._about.variable_value_labels.get(own, {})
            self.value_labels[name] = {
                label_name(self._decoded(str(code))): self._decoded(word)
                for code, word in words.items()
            }
        if count < len(kept):
            cases = counted(len(kept), "case")
            evidence = f"SPSS's {quoted(_FILTER)} leaves out {len(kept) - count:,} of the {cases}"
            note_hidden_rows(self, evidence, layout.hidden_rows, count, len(kept))
        if package == "SPSS":
            self._find_weight(start)

    def _raw(self, encoding: str | None = _BYTES, **options: Any) -> tuple[pl.DataFrame, Any]:
        import pyreadstat

        options |= {"output_format": "dict", "disable_datetime_conversion": True}
        with self._source.open(_BUFFER_BYTES) as file:
            reader = getattr(pyreadstat, _READERS[self._package])
            columns, about = reader(file, encoding=encoding, **options)
        return pl.DataFrame({name: _drained(cells) for name, cells in columns.items()}), about

    def _own_encoding(self, start: pl.DataFrame) -> str:
        with suppress(Exception):  # a label may hold a byte that the stated encoding lacks
            return codecs.lookup(self._raw(None, metadataonly=True)[1].file_encoding).name
        if re.search(rb"<release>1(1[89]|2)", self._source.signature):
            return "utf-8"
        labels = self._about.variable_value_labels.values()
        words = [*start.columns, *(word for each in labels for word in each.values())]
        words += [cell for cells in start if cells.dtype == pl.String for cell in cells if cell]
        text = " ".join(word for word in words if not word.isascii()).encode(_BYTES)
        return find_encoding(self._source.name, text) if text else "utf-8"

    def _decoded(self, text: str) -> str:
        """A letter that was cut in half, to fit the variable's width, is dropped."""
        if text.isascii():
            return text
        return codecs.getincrementaldecoder(self._encoding)(MARK_BAD_BYTES).decode(
            text.encode(_BYTES)
        )

    def _converted(self, cells: pl.Series) -> pl.Series:
        form, cells = self._about.original_variable_types.get(cells.name) or "", cells.alias("")
        if cells.dtype != pl.String:
            return dated(cells, self._package, form)
        foreign = cells.filter(cells.str.len_bytes() > cells.str.len_chars()).unique()
        return cells.replace(foreign, list(map(self._decoded, foreign))) if len(foreign) else cells

    def _chunks(self, names: list[str]) -> Iterator[pl.DataFrame]:
        """The library starts from the top for each, so they grow."""
        row, step = 0, max(100_000 // len(names), 1000)
        while (frame := self._raw(usecols=names, row_offset=row, row_limit=step)[0]).height:
            yield frame
            row += frame.height
            if frame.height < step or row == self._about.number_rows:
                return
            step = min(8 * step, max(4_000_000 // len(names), 1000))

    def _whole(self, name: str) -> pl.Series:
        return pl.concat(frame.to_series().cast(pl.Float64) for frame in self._chunks([name]))

    def _frames(self, places: list[int]) -> Iterator[list[pl.Series]]:
        names = [self._own[at] for at in places]
        for frame in self._chunks(names):
            yield [self._converted(frame.get_column(name)) for name in names]

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        with closing(super().batches(wanted)) as batches:
            for batch in batches:
                check_bytes(self, batch, wanted)
                if self._frequencies in wanted:  # SPSS leaves out a case with no positive weight
                    weights = batch.frame[self._frequencies].fill_null(0).clip(lower_bound=0)
                    batch = Batch(batch.frame.with_columns(weights), batch.lines, batch.done)
                yield batch

    def _find_weight(self, start: pl.DataFrame) -> None:
        numeric = [at for at, cells in enumerate(start) if cells.dtype != pl.String]
        if (place := _weight_place(self._source)) is not None:
            self._frequencies = self.columns[numeric[place]].name
            weights = self._whole(self._own[numeric[place]])
            whole = (weights.floor() == weights).all()
            self.weighting = ("count" if whole else "weight", self._frequencies)


def open_package_file(source: InputFile, package: str, layout: Layout) -> Table:
    with library_reading(source.name, f"{package} file"):
        if package == "SAS transport":
            _check_one_member(source)
        return PackageFile(source, package, layout)


def _drained(cells: list[Any]) -> pl.Series:
    """A piece at a time, since converting and freeing the cells both hold the GIL."""
    pieces = []
    while len(cells) > _PIECE:
        pieces.append(pl.Series(cells[-_PIECE:]).to_frame())
        del cells[-_PIECE:]
    first = pl.Series(cells)
    if not pieces:
        return first
    return pl.concat([first.to_frame(), *pieces[::-1]], how="vertical_relaxed").to_series()


def _weight_place(source: InputFile) -> int | None:
    """Which of an SPSS file's numeric variables WEIGHT BY names. The library does not say."""
    with source.open() as file:
        header = file.read(176)
        order = "<" if header[64] else ">"
        (index,) = struct.unpack_from(f"{order}i", header, 76)
        numeric = 0
        for _ in range(index):
            record, width, labelled, missing = struct.unpack(f"{order}4i16x", file.read(32))
            if record != 2:
                return None
            label = struct.unpack(f"{order}i", file.read(4))[0] if labelled else 0
            file.seek(-(-label // 4) * 4 + 8 * abs(missing), 1)
            numeric += width == 0
        return numeric - 1 if index > 0 and width == 0 else None


def _check_one_member(source: InputFile) -> None:
    """The library would read a second data set as rows of the first."""
    members = 0
    with source.open() as file:
        while block := file.read(80 << 16):
            members += block.count(b"HEADER RECORD*******MEMB")
    if members > 1:
        cause = f"this SAS transport file holds {members} data sets. Export the one that you want"
        raise InputError(source.name, cause)
