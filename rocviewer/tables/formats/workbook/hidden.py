"""Which rows and columns a sheet hides. The library that reads the cells does not say."""

import io
import re
import struct
import zipfile
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import chain
from posixpath import join, normpath

from msgspec import Struct

_TRUE = rb"""=["'](?:1|true)["']"""
_XLSX_HIDDEN = re.compile(rb"<(?:\w+:)?(row|col)\s([^>]*?\bhidden" + _TRUE + rb"[^>]*)>")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-column)((?:\s[^>]*)?)>")
_ATTRIBUTE = re.compile(r"""([\w.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_BOUNDSHEET, _ROW, _COLINFO, _EOF = 0x85, 0x208, 0x7D, 0x0A
_XLSB_SHEET, _XLSB_ROW, _XLSB_COLUMNS, _XLSB_END_OF_ROWS = 156, 0, 60, 146


class Hidden(Struct, frozen=True):
    """Runs of rows and of columns, counted from 0."""

    rows: list[range] = []
    columns: list[range] = []


def _attributes(tag: bytes) -> dict[str, str]:
    """By their names without a prefix."""
    found = _ATTRIBUTE.findall(tag.decode(errors="replace"))
    return {name: unescape(double or single) for name, double, single in found}


def _tags(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    pattern = rb"""<(?:\w+:)?%s\s((?:[^>"']|"[^"]*"|'[^']*')*)>""" % name
    return map(_attributes, re.findall(pattern, xml))


def sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """The member of an .xlsx file that holds each sheet."""
    sheets = _tags(archive.read("xl/workbook.xml"), b"sheet")
    return _members(archive, "workbook.xml", {one["name"]: one.get("id", "") for one in sheets})


def _members(archive: zipfile.ZipFile, book: str, ids: dict[str, str]) -> dict[str, str]:
    """By the name of a sheet, the member that its id leads to."""
    relations = _tags(archive.read(f"xl/_rels/{book}.rels"), b"Relationship")
    targets = {each["Id"]: normpath(join("/xl", each["Target"]))[1:] for each in relations}
    members = {name.lower(): name for name in archive.namelist()}
    places = {name: targets.get(own, "").lower() for name, own in ids.items()}
    return {name: members[place] for name, place in places.items() if place in members}


def hidden_in_xlsx(sheet: list[bytes]) -> Hidden:
    hidden, row = Hidden(), 0
    uncounted: list[bytes] = []
    for piece in sheet:
        start = 0
        for match in _XLSX_HIDDEN.finditer(piece) if b"hidden=" in piece else ():
            given = _attributes(match[2])
            if match[1] == b"col":
                hidden.columns.append(range(int(given["min"]) - 1, int(given["max"])))
                continue
            if "r" in given:
                row = int(given["r"])
            else:  # rows need not be numbered
                uncounted.append(piece[start : match.end()])
                row += sum(len(re.findall(rb"<(?:\w+:)?row\b", xml)) for xml in uncounted)
            uncounted, start = [], match.end()
            hidden.rows.append(range(row - 1, row))
        uncounted.append(piece[start:])
    return hidden


def hidden_in_ods(content: list[bytes]) -> dict[str, Hidden]:
    sheets: dict[str, Hidden] = {}
    hidden, reached = Hidden(), {b"table-row": 0, b"table-column": 0}
    tags = chain.from_iterable(map(_ODS_TAG.findall, content))
    for kind, tag in tags if any(b"table:visibility" in piece for piece in content) else ():
        given = _attributes(tag)
        if kind == b"table":
            hidden, reached = Hidden(), dict.fromkeys(reached, 0)
            sheets[given.get("name", "")] = hidden
            continue
        repeats = given.get("number-rows-repeated") or given.get("number-columns-repeated") or 1
        run = range(reached[kind], reached[kind] + int(repeats))
        reached[kind] = run.stop
        if given.get("visibility", "visible") != "visible":
            (hidden.rows if kind == b"table-row" else hidden.columns).append(run)
    return sheets


def hidden_in_xls(content: bytes, sheets: Iterable[str]) -> dict[str, Hidden]:
    import olefile

    with olefile.OleFileIO(io.BytesIO(content)) as file:
        book = file.openstream("Workbook" if file.exists("Workbook") else "Book").read()
    starts = [struct.unpack_from("<I", book, at)[0] for _, at in _records(book, 0, {_BOUNDSHEET})]
    found = {}
    for name, start in zip(sheets, starts, strict=False):
        found[name] = hidden = Hidden()
        for kind, at in _records(book, start, {_ROW, _COLINFO}):
            first, last = struct.unpack_from("<HH", book, at)
            if kind == _ROW and book[at + 12] & 0x20:
                hidden.rows.append(range(first, first + 1))
            elif kind == _COLINFO and book[at + 8] & 1:
                hidden.columns.append(range(first, last + 1))
    return found


def _records(book: bytes, at: int, kinds: set[int]) -> Iterator[tuple[int, int]]:
    """The kind and the start of some records of an .xls file, up to the end of their sheet."""
    heading = struct.Struct("<HH").unpack_from
    while at + 4 <= len(book):
        kind, size = heading(book, at)
        if kind == _EOF:
            return
        if kind in kinds:
            yield kind, at + 4
        at += 4 + size


def hidden_in_xlsb(archive: zipfile.ZipFile) -> dict[str, Hidden]:
    ids = {}
    for _, record in _xlsb_records(archive.read("xl/workbook.bin"), {_XLSB_SHEET}):
        # After two numbers come the id and the name, each as its length and its UTF-16.
        end = 12 + 2 * int.from_bytes(record[8:12], "little")
        ids[record[end + 4 :].decode("utf-16-le")] = record[12:end].decode("utf-16-le", "replace")
    found = {}
    for name, member in _members(archive, "workbook.bin", ids).items():
        found[name] = hidden = Hidden()
        for kind, record in _xlsb_records(archive.read(member), {_XLSB_ROW, _XLSB_COLUMNS}):
            first, last = struct.unpack_from("<II", record)
            if kind == _XLSB_ROW and record[11] & 0x10:
                hidden.rows.append(range(first, first + 1))
            elif kind == _XLSB_COLUMNS and record[16] & 1:
                hidden.columns.append(range(first, last + 1))
    return found


def _xlsb_records(part: bytes, kinds: set[int]) -> Iterator[tuple[int, bytes]]:
    """The kind and the content of some records, up to the end of a sheet's rows."""
    at = 0
    while at < len(part):
        kind, at = _seven_bits_a_byte(part, at)
        size, at = _seven_bits_a_byte(part, at)
        if kind == _XLSB_END_OF_ROWS:
            return
        if kind in kinds:
            yield kind, part[at : at + size]
        at += size


def _seven_bits_a_byte(part: bytes, at: int) -> tuple[int, int]:
    """A number of up to four bytes, whose top bits say that another follows, and its end."""
    number, shift = part[at] & 0x7F, 0
    while part[at] & 0x80 and shift < 21:
        at, shift = at + 1, shift + 7
        number |= (part[at] & 0x7F) << shift
    return number, at + 1
