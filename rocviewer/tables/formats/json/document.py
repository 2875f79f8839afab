"""A file that is one JSON value. The tables in it are as the sheets of a workbook."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from contextlib import closing
from weakref import WeakValueDictionary

from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.formats.fingerprint import LARGE_BYTES
from rocviewer.tables.formats.frames import Arrays, NamedCells
from rocviewer.tables.formats.json.columns import as_column
from rocviewer.tables.formats.json.decoding import decoded
from rocviewer.tables.formats.json.shapes import of_one_length, tables_in
from rocviewer.tables.formats.sheets import chosen_sheet
from rocviewer.tables.formats.source import InputFile
from rocviewer.tables.recipe import Layout, Roles
from rocviewer.tables.table import Table
from rocviewer.wording import listed


class _Document:
    def __init__(self, tables: dict[str, list[NamedCells]], progress: Progress) -> None:
        self.columns: dict[str, list[NamedCells]] = {}
        self.left_out: dict[str, list[str]] = {}
        for place, found in tables.items():
            kept, self.left_out[place] = of_one_length(found)
            self.columns[place] = [(name, as_column(cells, progress)) for name, cells in kept]


class _Sheet(Arrays):
    def __init__(self, file: str, document: _Document, place: str) -> None:
        super().__init__(file, "JSON file", document.columns[place])
        self._document = document
        if others := document.left_out[place]:
            self.notices.append(f"Lists of another length were left out: {listed(others, 5)}.")


_in_use: WeakValueDictionary[bytes, _Document] = WeakValueDictionary()
"""Large ones, by their digest. Even a glance decodes all, and a dialog takes one at each click."""


def open_json(source: InputFile, layout: Layout, roles: Roles) -> Table | None:
    """None where more follows the first value, as in JSON Lines."""
    document = _document(source, str(layout.encoding))
    if document is None:
        return None
    places = list(document.columns)
    several = len(places) > 1

    def sheet(place: str) -> Table:
        table = _Sheet(source.name, document, place)
        table.layout = replace(Layout(), encoding=layout.encoding, sheet=place if several else None)
        return table

    return chosen_sheet(source.name, places, sheet, layout.sheet if several else None, roles)


def _document(source: InputFile, encoding: str) -> _Document | None:
    try:
        text = _text(source, encoding)
        digest = hashlib.sha256(text).digest() if len(text) > LARGE_BYTES else b""
        if known := _in_use.get(digest):
            return known
        value = decoded(text, source.progress)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return None
        reason = f"line {error.lineno}, column {error.colno}: {error.msg.removesuffix(' at')}"
    except (ValueError, LookupError, RecursionError) as error:
        reason = str(error)[:80]
    else:
        del text
        document = _Document(tables_in(source.name, value), source.progress)
        return _in_use.setdefault(digest, document) if digest else document
    raise InputError(source.name, f"this JSON is cut short or damaged ({reason})")


def _text(source: InputFile, encoding: str) -> bytes:
    """In UTF-8. Piece by piece, Python would refuse UTF-16 that has no byte-order mark."""
    texts = (
        codecs.iterdecode(_blocks(source), encoding, "replace")
        if encoding == "utf-8"
        else [b"".join(_blocks(source)).decode(encoding, "replace")]
    )
    return b"".join(map(str.encode, texts)).removeprefix(codecs.BOM_UTF8)


def _blocks(source: InputFile) -> Iterator[bytes]:
    size = 0
    with closing(source.blocks()) as blocks:
        for block, _ in blocks:
            if (size := size + len(block)) > limits.JSON_BYTES:
                cause = f"it is larger than {limits.JSON_BYTES >> 20} MB, the limit for JSON"
                raise InputError(source.name, cause, "Save it as JSON Lines, CSV or Parquet.")
            yield block
