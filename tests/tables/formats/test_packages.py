"""SPSS, Stata and SAS."""

import datetime as dt
import struct

import polars as pl
import pyreadstat
import pytest

from tests.tables.samples import cases, names

FRAME = pl.DataFrame({"label": [1.0, 0, 1, 0], "score": [0.9, 0.8, None, 0.125]})
CASES = [(1, 0.9), (0, 0.8), (1, None), (0, 0.125)]
WRITERS = [
    pyreadstat.write_sav,
    pyreadstat.write_dta,
    pyreadstat.write_sas7bdat,
    pyreadstat.write_xport,
]
SINCE_1960 = (dt.date(2026, 2, 3) - dt.date(1960, 1, 1)).days
SINCE_1582 = (dt.date(2026, 2, 3) - dt.date(1582, 10, 14)).days


@pytest.fixture
def saved(tmp_path):
    def saved(frame, save=pyreadstat.write_sav, **options):
        save(frame, path := str(tmp_path / "saved"), **options)
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read()

    return saved


@pytest.mark.parametrize("save", WRITERS)
def test_each_package(read, saved, save):
    assert cases(read(saved(FRAME, save))) == CASES
    long = pl.DataFrame({"label": [0.0, 1] * 600, "score": pl.int_range(1200, eager=True) / 2})
    assert cases(read(saved(long, save))) == long.rows()


@pytest.mark.parametrize("save", WRITERS)
def test_a_column_may_be_missing_in_a_whole_piece(read, saved, save, monkeypatch):
    monkeypatch.setattr("rocviewer.tables.formats.packages._PIECE", 2)
    frame = pl.DataFrame({"label": [1, 0, 1, 0, 1], "score": [None, 0.5, 2.0, None, None]})
    assert cases(read(saved(frame, save))) == frame.rows()


@pytest.mark.parametrize("save", WRITERS)
def test_a_bad_byte_matters_only_in_a_column_in_use(read, refused, saved, save):
    frame = FRAME.with_columns(site=pl.Series(["Köln", "Köln", "XXXX", "XXXX"]))
    content = saved(frame, save).replace(b"XXXX", b"Z\x81ri")
    assert cases(read(content)) == CASES
    refused(content, "row 3", "--encoding", by=("site",), encoding="utf-8")


@pytest.mark.parametrize("save", WRITERS)
def test_the_encoding_can_be_given(read, saved, save):
    frame = FRAME.with_columns(site=pl.Series(["XXXX", "XXXX", "b", "b"]))
    content = saved(frame, save).replace(b"XXXX", "東京".encode("cp932"))
    assert read(content, by=("site",), encoding="cp932").groups.names == ("site=b", "site=東京")


@pytest.mark.parametrize("save", WRITERS[:2])
def test_names_and_labels_beyond_ascii(read, saved, save):
    words = {"label": {0: "陰性", 1: "陽性"}}
    dataset = read(saved(FRAME.rename({"score": "größe"}), save, variable_value_labels=words))
    assert (names(dataset), dataset.positive) == (["größe"], "陽性")


@pytest.mark.parametrize(
    ("save", "form", "number", "day"),
    [
        *(
            (pyreadstat.write_dta, form, SINCE_1960, "2026-02-03")
            for form in ("%td", "%tdDD/NN/CCYY", "%-tdCCYY-NN-DD", "%dD_m_Y")
        ),
        (pyreadstat.write_dta, "%tcDDmonCCYY_HH:MM", (SINCE_1960 + 0.5) * 86_400_000, "2026-02-03"),
        (pyreadstat.write_dta, "%tm", 66 * 12 + 1, "2026-02-01"),
        (pyreadstat.write_dta, "%tq", -1, "1959-10-01"),
        (pyreadstat.write_dta, "%tw", 66 * 52 + 1, "2026-01-08"),
        (pyreadstat.write_sav, "EDATE10", SINCE_1582 * 86_400, "2026-02-03"),
        (pyreadstat.write_sav, "DATETIME20", (SINCE_1582 + 0.9) * 86_400, "2026-02-03"),
        (pyreadstat.write_sas7bdat, "DDMMYYP10.", SINCE_1960, "2026-02-03"),
        (pyreadstat.write_xport, "DATETIME20.", SINCE_1960 * 86_400, "2026-02-03"),
    ],
)
def test_dates_in_any_format(read, saved, save, form, number, day):
    frame = FRAME.with_columns(seen=pl.Series([number, None, 1e18, number], dtype=pl.Float64))
    content = saved(frame, save, variable_format={"seen": form})
    assert names(read(content)) == ["score"]
    assert read(content, time="seen").days.astype(str).tolist() == [day, "NaT", "NaT", day]


def test_the_filter_of_spss(read, refused, saved):
    content = saved(FRAME.with_columns(pl.Series("filter_$", [1.0, 0, None, 1])))
    refused(content, "2 of the 4 cases", "--hidden-rows")
    dataset = read(content, hidden_rows="skip")
    assert (cases(dataset), dataset.lines.tolist()) == (CASES[::3], [1, 4])
    assert cases(read(content, hidden_rows="use")) == CASES
    assert cases(read(saved(FRAME.with_columns(pl.lit(1.0).alias("filter_$"))))) == CASES


def test_a_filter_that_keeps_only_late_rows(read, saved):
    rows = pl.int_range(2000, eager=True)
    frame = pl.DataFrame({"label": rows % 2, "score": rows / 2, "filter_$": rows // 1300})
    assert cases(read(saved(frame), hidden_rows="skip")) == frame[1300:, :2].rows()


@pytest.mark.parametrize(("last", "role"), [(4, "counts"), (0.5, "weights")])
def test_weight_by(read, saved, last, role):
    frame = FRAME.with_columns(
        note=pl.lit("twenty letters or so"), pop=pl.Series([3.0, None, -1, last])
    )
    content = bytearray(
        saved(frame, column_labels={"score": "A label"}, missing_ranges={"score": [9]})
    )
    struct.pack_into("<i", content, 76, 6)  # the text takes three places in the dictionary
    dataset = read(bytes(content))
    assert (getattr(dataset, role).tolist(), names(dataset)) == ([3, 0, 0, last], ["score"])
    assert getattr(read(bytes(content), no_count=True, scores=("score",)), role) is None


def test_a_transport_file_of_two_data_sets(refused, saved):
    content = saved(FRAME, pyreadstat.write_xport, file_format_version=5)
    refused(content + content[240:], "2 data sets")
