import csv
import io
import tempfile
import zipfile
from xml.etree import ElementTree

import fastexcel
import numpy as np
import polars as pl
import pytest
from msgspec.structs import replace

from rocviewer.analysis.sheets.sheet import (
    WAITING,
    Sheet,
    SheetColumn,
    interval_column,
    sheet_of_rows,
)
from rocviewer.export.tables.file import CLIPBOARD_ROWS, clipboard_text, write_csv, write_table
from rocviewer.export.tables.workbook import WORKBOOK_ROWS
from rocviewer.progress import Cancelled
from rocviewer.safe_write import WriteError
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.proportion import WILSON

NEEDS_17_DIGITS = 0.1 + 0.2
NAMES = [
    "=1+1",
    "<b>",
    "$x$",
    "{=A1}",
    "<r><t>x</t></r>",
    'a\t"b",\nc',
    "http://a.example",
    "Größe",
]
NO_CASES = "not estimable: there are no cases"


def titled(title, *arguments):
    return replace(sheet_of_rows(*arguments), title=title)


def summary(title="Summary", note=""):
    columns = [
        SheetColumn("curve", "Curve"),
        SheetColumn("cases", "Cases", str, files_only=True),
        SheetColumn("auc", "AUC", str),
        interval_column("auc", 0.95),
    ]
    missing = NotEstimable("there are no cases")
    rows = [
        ("a", 90.0, NEEDS_17_DIGITS, Interval(1 / 3, 1.0, WILSON)),
        ("b", np.int64(0), missing, missing),
        ("c", None, float("nan"), None),
    ]
    return titled(title, columns, rows, note)


def names(texts):
    return titled(
        "Names",
        [SheetColumn("=title", "=title"), SheetColumn("n", "N", str)],
        [(t, -1) for t in texts],
    )


def long_sheet(length):
    def block(start, stop):
        rows = np.arange(start, stop, dtype=float)
        return [np.where(rows == 1, np.nan, rows / 7), rows]

    return Sheet(
        (SheetColumn("threshold", "Threshold", str), SheetColumn("tp", "TP", str)),
        length,
        block,
        title="Thresholds",
    )


def csv_rows(sheet):
    file = io.BytesIO()
    write_csv([sheet], file)
    return list(csv.reader(io.StringIO(file.getvalue().decode())))


def test_csv_has_every_digit_and_two_columns_for_an_interval():
    assert csv_rows(summary()) == [
        ["Curve", "Cases", "AUC", "AUC 95% CI low", "AUC 95% CI high"],
        ["a", "90", "0.30000000000000004", "0.3333333333333333", "1"],
        ["b", "0", NO_CASES, NO_CASES, NO_CASES],
        ["c", "", "", "", ""],
    ]


def test_a_long_csv_is_written_block_by_block_and_reads_back_exactly(tmp_path):
    fractions = []
    write_table([long_sheet(300_000)], tmp_path / "t.CSV", fractions.append)
    table = pl.read_csv(tmp_path / "t.CSV")
    for written, wanted in zip(table, long_sheet(0).block(0, 300_000), strict=True):
        np.testing.assert_array_equal(written.to_numpy(), wanted)
    assert table["TP"].dtype == pl.Int64
    assert len(fractions) > 1 and fractions[-1] == 1


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1"])
def test_a_formula_is_disarmed_in_csv_and_on_the_clipboard(text):
    pasted = csv.reader(io.StringIO(clipboard_text(names([text]))), delimiter="\t")
    assert csv_rows(names([text])) == list(pasted) == [["'=title", "N"], [f"'{text}", "-1"]]


def test_other_text_is_left_as_it_is():
    texts = ["+", "-", "-1", "+0.5", *NAMES[1:]]
    assert [row[0] for row in csv_rows(names(texts))[1:]] == texts


def test_a_workbook_keeps_text_as_text(tmp_path):
    write_table([names(NAMES)], tmp_path / "t.xlsx")
    table = fastexcel.read_excel(tmp_path / "t.xlsx").load_sheet(0).to_polars()
    assert table["=title"].to_list() == NAMES
    page = zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")
    assert b"</f>" not in page and b"hyperlink" not in page


def test_a_workbook_has_every_digit_a_sheet_for_each_table_and_the_notes(tmp_path):
    numbers = titled("n", [SheetColumn("x", "x", str)], [(NEEDS_17_DIGITS,), (1e-300,), (2.0**60,)])
    sheets = [summary("a/b" * 20, "DeLong"), summary("A:B" * 20), numbers, long_sheet(3000)]
    write_table(sheets, tmp_path / "t.xlsx")
    book = fastexcel.read_excel(tmp_path / "t.xlsx")
    assert book.sheet_names[1:] == [("A B" * 20)[:27] + " (2)", "n", "Thresholds", "Notes"]
    assert book.load_sheet("n").to_polars()["x"].to_list() == [NEEDS_17_DIGITS, 1e-300, 2.0**60]
    assert book.load_sheet(0).to_polars()["AUC"][1] == NO_CASES
    assert book.load_sheet("Thresholds").to_polars().rows()[1::2998] == [
        (None, 1),
        (2999 / 7, 2999),
    ]
    assert book.load_sheet("Notes").to_polars().rows() == [(book.sheet_names[0], "DeLong")]


def test_a_long_table_of_numbers_reads_back_exactly_from_a_workbook(tmp_path):
    fractions, sheet = [], long_sheet(5000)
    write_table([summary(), sheet, sheet], tmp_path / "t.xlsx", fractions.append)
    book = fastexcel.read_excel(tmp_path / "t.xlsx")
    for written, wanted in zip(book.load_sheet(2).to_polars(), sheet.block(0, 5000), strict=True):
        np.testing.assert_array_equal(written.to_numpy(), wanted)
    page = zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet2.xml")
    assert b'<dimension ref="A1:B5001"/>' in page
    assert fractions == sorted(fractions) and fractions[-1] == 1


def test_odd_numbers_in_an_array_reach_a_workbook(tmp_path):
    values = np.array([np.inf, np.nan, 5e-324, NEEDS_17_DIGITS, -1e300])
    sheet = Sheet(
        (SheetColumn("x", "x", str),), 5, lambda start, stop: [values[start:stop]], title="n"
    )
    write_table([sheet], tmp_path / "t.xlsx")
    page = ElementTree.fromstring(
        zipfile.ZipFile(tmp_path / "t.xlsx").read("xl/worksheets/sheet1.xml")
    )
    cells = {c.get("r"): (c.get("t"), "".join(c.itertext())) for c in page.iterfind(".//{*}c")}
    assert (cells.pop("A1"), cells.pop("A2")) == (("inlineStr", "x"), ("inlineStr", "inf"))
    assert list(cells) == ["A4", "A5", "A6"]
    assert [float(text) for _, text in cells.values()] == values[2:].tolist()
    assert page.find("{*}dimension").get("ref") == "A1:A6"


def test_infinity_is_written_as_text_in_a_workbook(tmp_path):
    write_table([titled("n", [SheetColumn("x", "x", str)], [(-np.inf,)])], tmp_path / "t.xlsx")
    assert fastexcel.read_excel(tmp_path / "t.xlsx").load_sheet(0).to_polars().item() == "-inf"


@pytest.mark.parametrize(
    ("sheets", "name", "reason"),
    [
        ([long_sheet(WORKBOOK_ROWS + 1)], "t.xlsx", "1,048,576 rows"),
        ([names(["x" * 40_000])], "t.xlsx", "40,000"),
        ([summary(), summary("Other")], "t.csv", "one table"),
        ([summary()], "t.ods", "must end in"),
    ],
)
def test_what_does_not_fit_is_refused_and_the_old_file_stays(tmp_path, sheets, name, reason):
    (tmp_path / name).write_text("old")
    with pytest.raises(WriteError, match=reason):
        write_table(sheets, tmp_path / name)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_a_cancelled_export_leaves_nothing(tmp_path, monkeypatch, name):
    def cancel(fraction):
        raise Cancelled

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Cancelled):
        write_table([long_sheet(5000)], tmp_path / name, cancel)
    assert not list(tmp_path.iterdir())


def test_a_source_is_not_overwritten(tmp_path):
    source = tmp_path / "data.csv"
    source.write_text("data")
    with pytest.raises(WriteError, match="source"):
        write_table([summary()], source, sources=[source])
    assert source.read_text("utf-8") == "data"


def test_the_clipboard_takes_the_chosen_rows_of_a_table_too_long_to_copy_whole():
    sheet = long_sheet(CLIPBOARD_ROWS + 1)
    assert clipboard_text(sheet, [7, 0, 1]) == "Threshold\tTP\n1\t7\n0.0\t0\n\t1\n"
    assert clipboard_text(sheet, []) == "Threshold\tTP\n"
    with pytest.raises(WriteError, match="100,001"):
        clipboard_text(sheet)


def test_the_clipboard_can_use_a_decimal_comma():
    sheet = titled(
        "t", [SheetColumn("a.b", "a.b"), SheetColumn("x", "x", str)], [("c.d", 0.5), ("e", WAITING)]
    )
    assert clipboard_text(sheet, decimal_comma=True) == "a.b\tx\nc.d\t0,5\ne\tnot computed\n"
    assert clipboard_text(long_sheet(3), [2], decimal_comma=True).endswith(
        "0,2857142857142857\t2\n"
    )
