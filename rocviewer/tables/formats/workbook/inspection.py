"""A look inside a workbook, before the library reads it."""

import io
import re
import zipfile

from rocviewer.errors import InputError
from rocviewer.tables import limits
from rocviewer.tables.formats.workbook import hidden as hiding
from rocviewer.tables.formats.workbook.hidden import Hidden

_PIECE = 1 << 19
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)([0-9]+)"[^>]*(?<!/)>')
_Place = tuple[bytes, bytes]
"""The letters of a column and the number of a row."""


def inspected(file: str, content: bytes) -> tuple[bytes, dict[str, Hidden]]:
    """Content that the library can read, and what each sheet hides."""
    if not content.startswith(b"PK"):
        return content, {}
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.namelist()
    if "content.xml" in members:
        return content, hiding.hidden_in_ods(_pieces(archive, "content.xml"))
    if "xl/workbook.bin" in members:
        return content, hiding.hidden_in_xlsb(archive)
    if "xl/workbook.xml" not in members:
        return content, {}
    hidden, mended = {}, {}
    parts = {member: name for name, member in hiding.sheet_parts(archive).items()}
    for member in [*parts, *({"xl/sharedStrings.xml"} & set(members))]:
        xml = _pieces(archive, member)
        if member in parts:
            _check_extent(file, xml)
            hidden[parts[member]] = hiding.hidden_in_xlsx(xml)
        # The library refuses a whole workbook for one byte that is not UTF-8.
        if xml[0].startswith((b"<", b"\xef\xbb\xbf<")) and (valid := [*map(_valid, xml)]) != xml:
            mended[member] = b"".join(valid)
    if mended:
        with zipfile.ZipFile(copy := io.BytesIO(), "w") as new:
            for member in dict.fromkeys(members):
                new.writestr(member, mended.get(member) or archive.read(member))
        content = copy.getvalue()
    return content, hidden


def _pieces(archive: zipfile.ZipFile, member: str) -> list[bytes]:
    """XML, cut between tags. To unpack or search it whole would hold the GIL, and so the window."""
    pieces: list[bytes] = []
    rest: list[bytes] = []
    with archive.open(member) as xml:
        while block := xml.read(_PIECE):
            before, mark, after = block.rpartition(b"<")
            if mark and (before or rest):
                pieces.append(b"".join([*rest, before]))
                rest = []
            rest.append(mark + after)
    return [*pieces, b"".join(rest)]


def _valid(xml: bytes) -> bytes:
    return xml if xml.isascii() else xml.decode(errors="replace").encode()


def _check_extent(file: str, sheet: list[bytes]) -> None:
    """The library holds every cell of the rectangle in use, so one far-off cell costs gigabytes."""
    stated = re.findall(rb'<dimension ref="\w+:([A-Z]+)([0-9]+)"', sheet[0][:4096])
    if stated and _area(stated) <= limits.SHEET_CELLS:
        return
    # The stated extent includes cells that are only formatted.
    corners = [_corner(_FILLED_CELL.findall(piece)) for piece in sheet]
    if _area(corners) > limits.SHEET_CELLS:
        cause = f"a sheet spans more than {limits.SHEET_CELLS:,} cells, which is the limit"
        raise InputError(file, cause, "Delete stray cells, or save it as CSV.")


def _corner(cells: list[_Place]) -> _Place:
    """The last column and the last row."""
    columns, rows = zip(*cells, (b"", b"0"), strict=True)
    return max(set(columns), key=lambda name: (len(name), name)), max(set(rows), key=int)


def _area(cells: list[_Place]) -> int:
    letters, row = _corner(cells)
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    return int(width * int(row))
