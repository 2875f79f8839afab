"""Delimited text as a table. Our own code finds the records; polars converts the cells."""

import re
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import zip_longest

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.errors import InputError
from rocviewer.tables import limits
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.options import FLAG, OPTIONS
from rocviewer.tables.recipe import Layout
from rocviewer.tables.table import Batch, Batches, Table, Wanted, sample_rows
from rocviewer.tables.text.bad_bytes import MARK_START, check_bytes, has_bad_bytes
from rocviewer.tables.text.comments import has_shape_of_row, marked, may_be_value
from rocviewer.tables.text.encoding import wrong_encoding
from rocviewer.tables.text.footers import FOOTER_ROWS, footer_size
from rocviewer.tables.text.header import Row, Start, find_start, rows_of
from rocviewer.tables.text.lines import ByteBlocks, Undecodable, whole_lines
from rocviewer.tables.text.parser import Parser, Piece
from rocviewer.tables.text.records import CELL, RECORD, Records, regular_lines, split
from rocviewer.tables.text.separator import find_separator
from rocviewer.tables.values.spelling import DecimalMark
from rocviewer.wording import counted, quoted

_HASH_ROWS = Decision(
    "hash rows",
    "What are the rows that start with #?",
    "",
    tuple(Alternative(text, {"hash_rows": v}) for v, text in OPTIONS["hash_rows"].choices.items()),
    both_files=True,
)


class HeaderAlone(InputError):
    def __init__(self, file: str, rows: list[list[str]]) -> None:
        super().__init__(file, "there is a header but no data")
        self.rows = rows


class Delimited(Table):
    def __init__(
        self, name: str, blocks: Callable[[], ByteBlocks], layout: Layout, line_word: str = "line"
    ) -> None:
        super().__init__(name)
        self._blocks, self._encoding, self.line_word = blocks, str(layout.encoding), line_word
        text, whole = self._first_lines(layout.header_line or 0)
        self._separator = layout.separator or find_separator(text)
        if len(self._separator.encode()) != 1 or self._separator in '"\n\r':
            raise Question(name, f"{quoted(self._separator)} cannot be a separator")
        widest = int(split(text, self._separator, last=whole).widths.max(initial=1))
        limits.check_size(self.name, columns=widest)
        most = sample_rows(widest) + (layout.header_line or 0)
        tried = most + (100 if widest < 200 else 4)
        rows, hashed = rows_of(text, self._separator, tried, last=whole)
        start = find_start(rows, hashed, layout)
        if layout.header_line and start.header is None:
            raise Question(name, f"{self.line_word} {layout.header_line} holds no header")
        if has_bad_bytes("".join(start.header or ())):
            raise wrong_encoding(name, f"{line_word} {start.header_line}", self._encoding)
        self.top_rows = [cells for line, cells in rows if line not in hashed]
        """With the header and any titles."""
        if not start.data:
            raise (
                HeaderAlone(name, self.top_rows) if rows else InputError(name, "the file is empty")
            )

        self._first_line, self._comments = start.data[0][0], start.comments
        self._hash_rows = layout.hash_rows
        self.decisions += [_HASH_ROWS] if layout.hash_rows else []
        self.complete = whole and len(rows) <= most
        self._sample(start, start.data)
        self._unhashed = self.columns
        """As the rows that do not start with # show them."""
        if start.comments and hashed:
            self._take_hashed(start, rows, hashed)
        numbered = start.header == [str(at) for at in range(start.width)]
        if numbered and layout.header_line is None:
            self.numbered_header = True
            self.notices.append(
                f"{line_word.capitalize()} {start.header_line} only numbers the columns, "
                "so it was taken for the header."
            )
        if start.class_column is not None:
            self.truth_hint = self.columns[start.class_column].name
        for line, units in start.skipped:
            if any(re.search(r"\w|%", cell) for cell in units):
                self._note_left_out(line)
        self.layout = replace(
            layout,
            separator=self._separator,
            header_line=start.header_line,
            decimal=layout.decimal or self._common_mark(),
        )

    def _sample(self, start: Start, rows: list[Row]) -> None:
        data = [cells for _, cells in rows]
        if self.complete:
            data = data[: len(data) - footer_size(data, start.width)]
        cells = list(zip_longest(*data, [""] * start.width, fillvalue=""))[: start.width]
        self.set_columns(start.header, [column[:-1] for column in cells])

    def _take_hashed(self, start: Start, rows: list[Row], hashed: set[int]) -> None:
        """Of the first rows, those that start with # may be cases, even above all the others."""
        above = [line for line, _ in rows if line < self._first_line and line not in hashed]
        top = max([start.header_line, *above])
        shaped = [
            (line, cells)
            for line, cells in rows
            if line > top and line in hashed and self._has_shape_of_row(cells)
        ]
        self._first_line = min([self._first_line, *(line for line, _ in shaped)])
        try:
            if cases := [row for row in shaped if self._is_case(*row)]:
                self._sample(start, sorted(start.data + cases))
        except Question as question:
            self.question = question

    def _has_shape_of_row(self, cells: list[str]) -> bool:
        return has_shape_of_row(cells, self._unhashed, self._separator)

    def _is_case(self, line: int, cells: list[str]) -> bool:
        """For a line that starts with # and has the shape of a row."""
        if self._hash_rows is None and may_be_value(cells[0], self._unhashed[0]):
            cause = (
                f"{self.line_word} {line} ({quoted(self._separator.join(cells))}) starts with #, "
                "so it could be a case or a row that was commented out"
            )
            raise replace(_HASH_ROWS, evidence=cause).question(self.name)
        return self._hash_rows == "data"

    def _common_mark(self) -> DecimalMark | None:
        marks = {mark for column in self.columns[:200] for mark in column.marks}
        return marks.pop() if len(marks) == 1 else None

    def _first_lines(self, header_line: int) -> tuple[bytes, bool]:
        """Enough text to judge the table by, and whether that is all of it."""
        text, lines, whole = b"", 0, True
        with closing(whole_lines(self.name, self._blocks(), self._encoding)) as blocks:
            try:
                for block, done in blocks:
                    text += block
                    lines += block.count(b"\n") - block.count(b"\n#")
                    if done < 1 and (lines > header_line + 8 or len(text) > limits.LINE_BYTES):
                        whole = False
                        break
            except Undecodable as fault:
                raise fault.question(self.name, text.count(b"\n") + 1, self._encoding) from None
        return text if text.endswith(b"\n") else text + b"\n", whole

    def batches(self, wanted: Wanted, *, padded: bool = False) -> Batches:
        # A row may leave out closing columns of notes, but nothing that could shift a number.
        needed = [
            at + 1
            for at, column in enumerate(self.columns)
            if column.name in wanted or column.kind == "number"
        ]
        least = 1 if padded and self._separator != " " else max(needed)
        parser = Parser(list(self.named), wanted, comma=self.layout.decimal == ",")

        def parse(piece: Piece) -> Batch:
            batch = parser.parse(piece)
            if MARK_START in piece.text:
                check_bytes(self, batch, wanted)
            return batch

        rows = 0
        waiting: deque[Future[Batch]] = deque()
        with ThreadPoolExecutor(2, "parse") as pool, closing(self.pieces(least)) as pieces:
            for piece in pieces:
                rows += len(piece.lines)
                if rows > limits.ROWS // 100:  # enough to foresee a file far past the limit
                    limits.check_size(self.name, rows=int(rows / piece.done / 1.25))
                waiting.append(pool.submit(parse, piece))
                if len(waiting) > 2 or piece.lines[:1].tolist() == [self._first_line]:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()

    def pieces(self, least: int) -> Generator[Piece, None, None]:
        line, rest, width = 1, b"", len(self.columns)
        with closing(self._marked_blocks()) as blocks:
            try:
                for block, done, last in blocks:
                    text = rest + block
                    if line < self._first_line:
                        *above, text = text.split(b"\n", self._first_line - line)
                        line += len(above)
                    unended = text[-1:] not in (b"", b"\n")
                    text += b"\n" if unended else b""
                    count = None if last or rest else self._regular_lines(text, width)
                    if count is not None:
                        lines = np.arange(line, line + count, dtype=np.int32)
                        yield Piece(text, lines, done, self._separator)
                        line += count
                        continue
                    records = split(text, self._separator, last=last)
                    keep = self._data_records(records, line, least, last, unended)
                    lines = (records.lines[keep] + line).astype(np.int32)
                    yield Piece(records.joined(keep), lines, done, CELL)
                    line, rest = line + records.used_lines, text[records.used_bytes :]
                    if len(rest) > limits.LINE_BYTES:
                        raise InputError(self.name, f"a quote on line {line} is never closed")
            except Undecodable as fault:
                raise fault.question(self.name, line + rest.count(b"\n"), self._encoding) from None

    def _marked_blocks(self) -> Generator[tuple[bytes, float, bool], None, None]:
        """ByteBlocks, each with whether it is the last. That one holds all of any footer."""
        ending = b""
        with closing(whole_lines(self.name, self._blocks(), self._encoding)) as blocks:
            for block, done in blocks:
                if done < 1:
                    yield block, done, False
                else:
                    ending += block
        yield ending, 1.0, True

    def _regular_lines(self, text: bytes, width: int) -> int | None:
        """The number of lines, if they need none of our care: no comment, gap or ragged row."""
        if self._comments and b"#" in text and (text.startswith(b"#") or b"\n#" in text):
            return None
        if not text or (b'"' in text and b' "' in text):  # polars would keep such quotes
            return None
        return regular_lines(text, self._separator, width)

    def _data_records(
        self, records: Records, line: int, least: int, last: bool, unended: bool
    ) -> NDArray[np.bool_]:
        """Which records are data. One whose cells do not match the header is refused."""
        width = len(self.columns)
        keep = ~records.blank()
        if self._comments:
            for index in marked(records):
                cells, place = records.cells(index), line + int(records.lines[index])
                shaped = self._has_shape_of_row(cells)
                keep[index] = shaped and self._is_case(place, cells)
                if shaped and not keep[index]:
                    self._note_left_out(place)
        if records.used_lines > len(keep):
            self._check_ditto_marks(records, line)
        if last:
            closing_rows = np.flatnonzero(keep)[-2 * FOOTER_ROWS :]
            rows = [records.cells(at) for at in closing_rows]
            cut_short = unended and rows and len(rows[-1]) < least
            for at in closing_rows[::-1][: 0 if cut_short else footer_size(rows, least)]:
                keep[at] = False
                self._note_left_out(line + records.lines[at])
        for at in np.flatnonzero(keep & ((records.widths < least) | (records.widths > width))):
            cells = records.cells(at)
            if len(cells) < least or "".join(cells[width:]).strip():
                cut = unended and at == len(keep) - 1 and len(cells) < least
                raise self._ragged(line + records.lines[at], cells, cut)
        return keep

    def _check_ditto_marks(self, records: Records, line: int) -> None:
        """Two lone quotes, one under the other, would hide the row between them in a cell."""
        mark = re.escape(self._separator)
        swallowed = (
            f"{CELL}(?=[{mark}\n])[^{CELL}{RECORD}\n]*\n[^{CELL}{RECORD}]*{mark}[{CELL}{RECORD}]"
        )
        if match := re.search(swallowed.encode(), records.text.data):
            line += records.lines[np.searchsorted(records.ends, match.start())]
            raise InputError(
                self.name, f"line {line} has a lone quote, which swallows the next row"
            )

    def _note_left_out(self, line: int) -> None:
        """Without its text, which could name someone."""
        if len(self.notices) < 5:
            self.note(f"{self.line_word.capitalize()} {line} is not a case, and was left out.")

    def _ragged(self, line: int, cells: list[str], cut_short: bool) -> InputError:
        cause = (
            f"{self.line_word} {line} has {counted(len(cells), 'cell')} where the table has "
            f"{counted(len(self.columns), 'column')}: {quoted(self._separator.join(cells))}"
        )
        if cut_short:
            return InputError(self.name, f"{cause}. The file seems to be cut short")
        remedy = (
            f"Correct the line, or give the layout with {FLAG['separator']} and "
            f"{FLAG['header_line']}."
        )
        return Question(self.name, cause, remedy)
