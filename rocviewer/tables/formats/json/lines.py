"""JSON Lines: one object a line."""

import json
import re
from collections.abc import Generator
from contextlib import closing
from typing import Any

import numpy as np
import polars as pl

from rocviewer.errors import InputError
from rocviewer.tables.formats.damage import library_reading
from rocviewer.tables.formats.source import InputFile
from rocviewer.tables.formats.typed import LONGEST_VECTOR
from rocviewer.tables.limits import check_size
from rocviewer.tables.recipe import Layout
from rocviewer.tables.table import NESTED, Batch, Batches, Table, Wanted, sample_rows
from rocviewer.tables.text.lines import Undecodable, whole_lines
from rocviewer.tables.values.spelling import is_number
from rocviewer.wording import quoted

# Python writes these, though JSON has no such words. Strings are matched so as to pass over them.
_NOT_FINITE = re.compile(rb'("(?:[^"\\\n]|\\.)*")|(NaN|-?Infinity)')


class JsonLines(Table):
    def __init__(self, source: InputFile, encoding: str) -> None:
        super().__init__(source.name)
        self._source, self._encoding = source, encoding
        self.layout = Layout(encoding=encoding)
        with closing(self._blocks()) as blocks:
            text, _, done = next(blocks)
        lines = [(at, line) for at, line in enumerate(text.split(b"\n"), 1) if line.strip()]
        most = sample_rows(len(self._object(*lines[0])) if lines else 1)
        objects = [self._object(*line) for line in lines[:most]]
        keys = list({key: None for each in objects for key in each})
        check_size(self.name, columns=len(keys))
        if not keys:
            raise InputError(self.name, "there is no data")
        self.complete = done == 1 and len(lines) <= most
        self.set_columns(keys, [[_spelt(each.get(key)) for each in objects] for key in keys])
        self._keys = dict(zip(self.named, keys, strict=True))

    def _blocks(self) -> Generator[tuple[bytes, int, float], None, None]:
        line = 1
        with closing(whole_lines(self.name, self._source.blocks(), self._encoding)) as blocks:
            try:
                for text, done in blocks:
                    yield text if text.endswith(b"\n") else text + b"\n", line, done
                    line += text.count(b"\n")
            except Undecodable as fault:
                raise fault.question(self.name, line, self._encoding) from None

    def _object(self, line: int, text: bytes) -> dict[str, Any]:
        try:
            found = json.loads(text, parse_float=str, parse_int=str, parse_constant=str)
            "".join(found).encode()  # a key may hold half a surrogate pair
        except (ValueError, RecursionError, TypeError):
            found = None
        if not isinstance(found, dict):
            shown = quoted(text.decode(errors="replace"))
            cause = f"line {line} is not one whole JSON object, as JSON Lines needs: {shown}"
            raise InputError(self.name, cause)
        return found

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        schema = {self._keys[name]: pl.String() for name in wanted}
        with closing(self._blocks()) as blocks:
            for text, first, done in blocks:
                data = np.frombuffer(text, np.uint8)
                starts = np.concatenate(([0], np.flatnonzero(data == 10)[:-1] + 1))
                filled = np.flatnonzero(np.logical_or.reduceat(data > 32, starts))
                if len(filled):
                    frame = self._frame(text, first, schema, len(filled))
                    frame.columns = list(wanted)
                    yield Batch(frame, (filled + first).astype(np.int32), done)

    def _frame(self, text: bytes, first: int, schema: Any, height: int) -> pl.DataFrame:
        strict = text
        if b"NaN" in text or b"Infinity" in text:
            strict = _NOT_FINITE.sub(lambda match: match[1] or b'"%s"' % match[2], text)
        try:
            with library_reading(self.name, "JSON Lines file"):
                frame = pl.read_ndjson(b" " + strict, schema=schema)
            if frame.height != height:
                raise InputError(self.name, "JSON Lines needs one object on each line")
        except InputError:
            for at, line in enumerate(text.split(b"\n"), first):
                if line.strip():
                    self._object(at, line)  # to name the line
            raise
        return frame


def _is_figure(value: Any) -> bool:
    return isinstance(value, str) and is_number(value)  # numbers are parsed as their text


def _spelt(value: Any) -> str:
    if isinstance(value, list) and 0 < len(value) <= LONGEST_VECTOR and all(map(_is_figure, value)):
        return f"[{','.join(value)}]"
    if isinstance(value, dict | list):
        return NESTED
    return "" if value is None else str(value).encode(errors="replace").decode()
