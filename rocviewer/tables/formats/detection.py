"""Opens a file as a table. The format is told by the first bytes, never by the extension."""

import re
from contextlib import closing, suppress
from functools import partial

from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.formats.columnar import open_arrow, open_parquet
from rocviewer.tables.formats.json.document import open_json
from rocviewer.tables.formats.json.lines import JsonLines
from rocviewer.tables.formats.numpy_files import open_npy, open_npz
from rocviewer.tables.formats.parts import PARQUET
from rocviewer.tables.formats.source import InputFile, blocks_of
from rocviewer.tables.formats.workbook.table import open_workbook
from rocviewer.tables.recipe import Layout, Roles
from rocviewer.tables.table import Table
from rocviewer.tables.text.delimited import Delimited
from rocviewer.tables.text.encoding import find_encoding
from rocviewer.tables.text.separator import ONE_COLUMN
from rocviewer.tables.text.transposed import open_delimited, turned
from rocviewer.tables.values.spelling import is_number

EXTENSIONS = {
    "Text": "csv tsv txt tab dat gct gz",
    "Workbooks": "xlsx xlsm xlsb xls ods",
    "SPSS, Stata and SAS": "sav zsav dta sas7bdat xpt",
    "Parquet and Arrow": "parquet feather arrow",
    "JSON": "json jsonl ndjson",
    "NumPy": "npy npz",
}
"""For a file chooser to offer."""
_PACKAGES = {
    "SPSS": rb"\$FL[23]",
    "Stata": rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01",
    "SAS": rb"\0{12}\xc2\xea\x81\x60",
    "SAS transport": rb"HEADER RECORD\*",
}
_FOREIGN = {
    "a Feather file of version 1": rb"FEA1",
    "a Python pickle": rb"\x80[\x02-\x05]",
    "an HDF5 file": rb"\x89HDF",
    "a MATLAB file": rb"MATLAB [57]\.",
    "a SQLite database": rb"SQLite format",
    "an R data file": rb"(RDX[23]\n)?X\n\0\0\0",
    "a file of SAS's PROC CPORT": rb"\*\*COMPRESSED\*\*",
    "a portable SPSS file": rb"(?s).{40}ASCII SPSS PORT FILE",
    "a Prism file": rb"(?s)<\?xml.{,150}<GraphPadPrismFile",
    "a bzip2, xz or Zstandard archive": rb"BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd",
}
"""What users try to open, and how it starts."""
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_JSON = re.compile(
    rb'\{["}]|\[(?:\]$|\{["}]|\[?(?:"[^"]*"|-?[0-9][-+.eE0-9]*|true|false|null|NaN)[,\]])'
)
_JSON_LINES = re.compile(
    rb'#.*\n\{".*\}\r?\n|(?://|```).*\n\s*[\[{]|(?:\xef\xbb\xbf)?\s*\{.*\}\s*\n\s*\{'
)


def open_pasted(name: str, text: str, layout: Layout) -> Table:
    blocks = partial(blocks_of, text.encode(errors="replace"))
    return open_delimited(name, blocks, replace(layout, encoding="utf-8", sheet=None))


def open_source(
    source: InputFile, layout: Layout, roles: Roles, *, one_class: bool = False
) -> Table:
    return turned(_open(source, layout, roles, one_class), layout)


def _open(source: InputFile, layout: Layout, roles: Roles, one_class: bool) -> Table:
    if source.parts or PARQUET.match(source.signature):
        return open_parquet(source)
    start = source.signature
    if start.startswith(b"PK\x03\x04"):
        members = source.archive_members()
        if members and all(member.endswith(".npy") for member in members):
            return open_npz(source)
        if "content.xml" in members or any(member.startswith("xl/") for member in members):
            return open_workbook(source, layout, roles)
        cause = "this is a zip archive or a document, not a table"
        raise InputError(source.name, cause, "Unpack it, or save the table as CSV.")
    if start.startswith(_OLD_EXCEL):
        return open_workbook(source, layout, roles)
    if start.startswith((b"ARROW1\0", b"\xff\xff\xff\xff")):
        return open_arrow(source)
    if start.startswith(b"\x93NUMPY"):
        return open_npy(source)
    for package, signature in _PACKAGES.items():
        if re.match(signature, start):
            from rocviewer.tables.formats.packages import open_package_file  # slow to import

            return open_package_file(source, package, layout)
    return _open_text(source, layout, roles, one_class)


def _open_text(source: InputFile, layout: Layout, roles: Roles, one_class: bool) -> Table:
    with closing(source.blocks()) as blocks:
        start = next(blocks, (b"", 1))[0]
    for kind, signature in _FOREIGN.items():
        if re.match(signature, start):
            cause = f"this is {kind}, which cannot be read. Save the table as CSV"
            raise InputError(source.name, cause)
    layout = replace(layout, encoding=layout.encoding or find_encoding(source.name, start))
    opening = re.sub(rb"[\s\0\xef\xbb\xbf\xfe\xff]", b"", start[:400])  # in any of our encodings
    lines = _JSON_LINES.match(start)
    if not lines and _JSON.match(opening) and (document := open_json(source, layout, roles)):
        return document
    if lines or opening.startswith(b'{"'):
        return JsonLines(source, str(layout.encoding))
    if opening.lower().startswith((b"<?xml", b"<!doctype", b"<html", b"{\\rtf", b"%pdf")):
        cause = "this is a document or a web page, not a table"
        raise InputError(source.name, cause, "Save it as CSV.")
    layout = replace(layout, sheet=None)
    if one_class and layout.separator is None:
        # With no truth in the file, 1,25 is one score rather than two.
        with suppress(InputError):
            table = Delimited(source.name, source.blocks, replace(layout, separator=ONE_COLUMN))
            if len(table.columns) == 1 and all(map(is_number, table.columns[0].filled)):
                return table
    return open_delimited(source.name, source.blocks, layout)
