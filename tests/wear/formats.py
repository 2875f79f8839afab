"""One table, given as a dict of columns, saved in each format that is read."""

import gzip
import json
import zipfile
from functools import partial
from html import escape

import numpy as np
import polars as pl


def save(table, path):
    """In the format that the name's ending stands for."""
    WRITERS[path.suffix](table, path)
    return path


def rows_of(table):
    return [list(table), *map(list, zip(*table.values(), strict=True))]


def text_of(rows, separator=","):
    lines = (separator.join("" if cell is None else str(cell) for cell in row) for row in rows)
    return "".join(f"{line}\n" for line in lines)


def _text(table, path, separator=","):
    path.write_text(text_of(rows_of(table), separator), "utf-8")


def _european(table, path):
    rows = [
        [str(one).replace(".", ",") if isinstance(one, float) else one for one in row]
        for row in rows_of(table)
    ]
    path.write_bytes(text_of(rows, ";").replace("\n", "\r\n").encode("utf-16"))


def _frame(table):
    return pl.DataFrame(table, strict=False)


def _package(kind, table, path):
    import pyreadstat

    getattr(pyreadstat, f"write_{kind}")(_frame(table), str(path))


def _workbook(table, path):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "in_memory": True}) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows_of(table)):
            sheet.write_row(at, 0, row)


def _open_document(table, path):
    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = "string" if isinstance(value, str) else f'float" office:value="{value}'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f'<table:table-cell office:value-type="{kind}">{text}</table:table-cell>'

    rows = (
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows_of(table)
    )
    sheet = f'<table:table table:name="Data">{"".join(rows)}</table:table>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")


def _arrays(table, path):
    columns = {one.name: one for one in _frame(table)}
    for name, one in columns.items():
        columns[name] = np.array(one.fill_null("").to_list()) if one.dtype == pl.String else one
    np.savez(path, **{name: np.asarray(one) for name, one in columns.items()})


def _array(table, path):
    np.save(path, np.squeeze(_frame(table).to_numpy()))


def _parts(table, path):
    path.mkdir(exist_ok=True)
    frame = _frame(table)
    half = (frame.height + 1) // 2
    for number, part in enumerate((frame[:half], frame[half:])):
        part.write_parquet(path / f"part-0000{number}.parquet")


WRITERS = {
    ".csv": _text,
    ".tsv": partial(_text, separator="\t"),
    ".txt": partial(_text, separator="\t"),
    ".dat": _european,
    ".gz": lambda table, path: path.write_bytes(gzip.compress(text_of(rows_of(table)).encode())),
    ".xlsx": _workbook,
    ".ods": _open_document,
    ".sav": partial(_package, "sav"),
    ".dta": partial(_package, "dta"),
    ".sas7bdat": partial(_package, "sas7bdat"),
    ".xpt": partial(_package, "xport"),
    ".parquet": lambda table, path: _frame(table).write_parquet(path),
    ".parts": _parts,
    ".feather": lambda table, path: _frame(table).write_ipc(path),
    ".arrow": lambda table, path: _frame(table).write_ipc_stream(path),
    ".json": lambda table, path: path.write_text(json.dumps(table)),
    ".ndjson": lambda table, path: _frame(table).write_json(path),
    ".jsonl": lambda table, path: _frame(table).write_ndjson(path),
    ".npz": _arrays,
    ".npy": _array,
}
"""The ending tells the reader nothing, so some stand here for a second layout of their format."""
