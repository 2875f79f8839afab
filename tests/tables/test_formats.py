import bz2
import datetime as dt
import gzip
import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat
import pytest
import xlsxwriter

from rocviewer.tables.formats.workbook import cells
from tests.tables.samples import cases, names, values

ROWS = [["label", "score"], [1, 0.1 + 0.2], [0, 3e-12], [1, None], [0, -7]]
CASES = [(1, 0.1 + 0.2), (0, 3e-12), (1, None), (0, -7)]
FRAME = pl.DataFrame(ROWS[1:], schema={"label": pl.Int64, "score": pl.Float64}, orient="row")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "any name [1].dat"


def workbook(path, corner=(0, 0), **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(corner[0] + at, corner[1], row)
    return path


def test_excel(read, path):
    rows = [["Two\nlines"], [], ["label", "score"], [True, 1 / 3], [False, 3e-12], [True, "0,5"]]
    dataset = read(workbook(path, (2, 1), Data=rows))
    assert cases(dataset) == [(1, 1 / 3), (0, 3e-12), (1, 0.5)]
    assert dataset.lines.tolist() == [6, 7, 8]


def test_old_excel(read, refused):
    """xlwt wrote the sample, whose data is made up."""
    path = Path(__file__).with_name("made-up.xls")
    dataset = read(path, time="seen")
    assert cases(dataset) == [(1, 1 / 3), (0, 3e-12), (1, 0.5), (0, None), (0, -7)]
    assert (dataset.recipe.layout.sheet, dataset.ids[0], dataset.lines[0]) == ("Data", "007", 4)
    assert dataset.days.astype(str).tolist()[2:4] == ["2026-03-01", "NaT"]
    refused(path.read_bytes()[:3000], "cut short")


@pytest.mark.parametrize(
    ("save", "words"),
    [
        (lambda path: path.write_bytes(pickle.dumps(ROWS)), "pickle"),
        (lambda path: path.write_bytes(bz2.compress(b"label,score")), "bzip2"),
        (lambda path: pyreadstat.write_por(FRAME, str(path)), "portable SPSS"),
    ],
)
def test_other_formats_are_named(refused, path, save, words):
    save(path)
    refused(path, words, "CSV")


def test_excel_dates_and_long_ids(read, path):
    rows = [["id", "y", "x", "on"], ["007", 1, 2, dt.date(2026, 2, 3)], [12345678901, 0, 1, None]]
    dataset = read(workbook(path, Data=rows), time="on")
    assert dataset.days.astype(str).tolist() == ["2026-02-03", "NaT"]
    assert dataset.ids.to_list() == ["007", "12345678901"]


@pytest.mark.parametrize("day", ["2026-02-03", "2026-02-03 00:00:00"])
def test_a_day_in_excel_is_chosen_with_or_without_its_midnight(read, path, day):
    rows = [["y", "x", "on"], *([at % 2, at, dt.date(2026, 2, 3 + at // 2)] for at in range(6))]
    assert cases(read(workbook(path, Data=rows), where=(("on", day),))) == [(0, 0), (1, 1)]


def test_midnight_among_moments_in_excel_is_not_the_whole_day(read, refused, path, monkeypatch):
    monkeypatch.setattr(cells, "_CELLS_AT_ONCE", 3)
    moments = [dt.datetime(2026, 2, 3) + at * dt.timedelta(hours=12) for at in range(4)]
    workbook(path, Data=[["y", "x", "on"], *([at % 2, at, on] for at, on in enumerate(moments))])
    assert read(path, id="on").ids.to_list() == list(map(str, moments))
    refused(path, "no row has", where=(("on", "2026-02-03"),))


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (1.0, "1"),
        (1e-6, "0.000001"),
        (1.25e-9, "1.25e-9"),
        (9.5e18, "9500000000000000000"),
        (True, "true"),
        (dt.time(6, 30), "06:30:00"),
        (dt.timedelta(hours=26, minutes=5), "26:05:00"),
        (dt.timedelta(hours=-13), "-13:00:00"),
        (dt.datetime(2026, 2, 3, 4, 5, 6, 70_000), "2026-02-03 04:05:06.070"),
    ],
)
def test_a_cell_is_spelt_as_people_would_type_it(cell, text):
    assert cells.as_text(iter([[cell, ""]]), 2).row(0) == (text, None)


def test_an_endless_duration_is_named(refused, path):
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("Data").write(0, 0, 2e9, book.add_format({"num_format": "[h]:mm"}))
    refused(path, "Data", "formatted as hours")


def test_a_sheet_is_the_same_in_pieces_and_keeps_every_digit(read, path, monkeypatch):
    monkeypatch.setattr(cells, "_CELLS_AT_ONCE", 7)
    scores = [0.25, -3, 1e-300, 1e15, 2.0**63, 1e19, 1.5e-7, 123456.789012345, 1e300, "7", None]
    rows = [["label", "score"], *([at % 2, score] for at, score in enumerate(scores))]
    wanted = [(at % 2, score and float(score)) for at, score in enumerate(scores)]
    assert cases(read(workbook(path, (5, 2), Data=rows), scores=("score",))) == wanted


def test_excel_text_far_down_is_refused_by_row(refused, path):
    rows = [["label", "score"], *([at % 2, at] for at in range(1500)), [1, "<0.5"]]
    refused(workbook(path, Data=rows), "row 1502", "<0.5")


def test_the_sheet_with_the_data_is_found(read, path):
    dataset = read(workbook(path, Notes=[["Read me"], ["Run", 3]], Blank=[], Data=ROWS))
    assert dataset.recipe.layout.sheet == "Data"


def test_two_sheets_of_data_are_asked(read, refused, path):
    workbook(path, Train=ROWS, Test=ROWS[:3])
    assert refused(path, "--sheet").values == ("Train", "Test")
    assert len(read(path, sheet="test").truth) == len(read(path, sheet="2").truth) == 2
    refused(path, "Train", sheet="Valid")


def test_a_stray_cell_far_away_is_refused(refused, path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ROWS[0])
        sheet.write(1_000_000, 16_000, "x")
    refused(path, "limit")


def test_opendocument(read, path):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        number = f' office:value-type="float" office:value="{value!r}"' * (value is not None)
        return f"<table:table-cell{number}/>"

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        sheet = f'<table:table table:name="Data">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    assert cases(read(path)) == CASES


def test_parquet(read, refused, path):
    FRAME.with_columns(
        pl.col("label").cast(pl.Boolean),
        pl.Series("^small.*$", [0.5, 1, 2, 3], pl.Float32),
        vector=pl.Series([[1.0] * 384] * 4),
        site=pl.Series(list("abab"), dtype=pl.Categorical),
        at=dt.datetime(2026, 2, 3, 23),
    ).write_parquet(path)
    dataset = read(path, by=("site",), time="at")
    assert (cases(dataset), values(dataset, 1)) == (CASES, [0.5, 1, 2, 3])
    assert (str(dataset.days[0]), dataset.groups.names) == ("2026-02-03", ("site=a", "site=b"))
    refused(path, "vector", scores=("vector",))
    refused(path.read_bytes()[:-20], "cut short")


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_lines(read, pack):
    objects = [{"label": y, "score": np.nan if x is None else x, "say": "NaN"} for y, x in CASES]
    dataset = read(pack("\n\n".join(map(json.dumps, objects)).encode()))
    assert (cases(dataset), dataset.lines.tolist()) == (CASES, [1, 3, 5, 7])


def test_json_lines_of_mixed_types(read, refused, small_blocks):
    text = '{"id":9007199254740993,"y":true,"x":1}\n{"y":false,"x":"0.5","id":2}\n{"y":true}\n'
    dataset = read(text)
    assert cases(dataset) == [(1, 1), (0, 0.5), (1, None)]
    assert dataset.ids.to_list() == [2**53 + 1, 2, None]
    refused(text * 50 + '{"y":tr', "line 151")
    refused(text * 50 + '{"y":true,"x":[0.5,1]}\n', "line 151")


def test_npz(read, refused, tmp_path):
    path = tmp_path / "a.npz"
    np.savez(path, y_true=[0, 1, 2], probs=np.eye(3, dtype=np.float16), seed=7)
    assert names(read(path)) == ["probs_0", "probs_1", "probs_2"]
    np.savez(path, pos=[3.0], neg=[1, 2], label=[1, 0])
    sides = {"positive_column": "pos", "negative_column": "neg"}
    assert cases(read(path, **sides)) == [(1, 3), (0, 1), (0, 2)]
    refused(path, "differ in length")
    np.savez(path, label=np.array([{}, {}]))
    refused(path, "pickle")


def test_spss_labels_and_missing_codes(read, path):
    frame = pl.DataFrame({"group": [1.0, 2, 1, 9], "x": [4.0, 3, -99, 1], "sex": [1.0, 2, 2, 1]})
    words = {"group": {1: "Case", 2: "Control"}, "sex": {1: "male", 2: "female"}}
    missing = {"group": [9], "x": [-99]}
    pyreadstat.write_sav(frame, path, variable_value_labels=words, missing_ranges=missing)
    dataset = read(path, truth="group", by=("sex",))
    assert cases(dataset) == [(1, 4), (0, 3), (1, None), (-1, 1)]
    assert (dataset.positive, dataset.groups.names) == ("Case", ("sex=male", "sex=female"))
    assert read(path, truth="group", positive=("control",)).truth[0] == 0


def test_stata(read, refused, path):
    pyreadstat.write_dta(FRAME, path, variable_value_labels={"label": {0: "yes", 1: "no"}})
    assert cases(read(path)) == [(1 - truth, score) for truth, score in CASES]
    refused(path.read_bytes()[:200], "cut short")


def test_a_zip_archive_is_not_a_table(refused, path):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("a.csv", "label,score\n")
    refused(path, "zip archive")
