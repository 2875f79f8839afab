"""JSON that is long enough to be read in pieces gives what short JSON does."""

import gc
import json
from unittest.mock import patch

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rocviewer.errors import InputError
from rocviewer.progress import Cancelled
from rocviewer.tables.formats import frames
from rocviewer.tables.formats.json import decoding, pieces, shapes
from rocviewer.tables.formats.json import document as json_document
from rocviewer.tables.load import load, preview
from tests.tables.formats.test_more_formats import CASES, COLUMNS
from tests.tables.samples import cases, names

NAN = float("nan")


@pytest.mark.parametrize("piece", [1, 40, 90])
@pytest.mark.parametrize(
    ("scores", "notes"),
    [
        ([1, 2, 3, 4.5, 5], "abcde"),
        ([None, None, 3, 4, 5], "abcde"),
        ([1, 2.5, 3, "NA", "5"], "abcde"),
        ([1, 2, 3, 4, 5], ["a", "}, {", 'c"},{"label": 0', "d", "e"]),
        ([1, 2, 3, 4, 5], ["a", [{"x": 1}, {"x": 2}], "c", "d", "e"]),
    ],
)
def test_records_are_the_same_wherever_they_are_cut(read, monkeypatch, piece, scores, notes):
    rows = zip([1, 0, 1, 0, 1], scores, notes, strict=True)
    text = json.dumps([{"label": y, "score": x, "note": note} for y, x, note in rows])
    whole = cases(read(text))
    monkeypatch.setattr(pieces, "_PIECE", piece)
    assert cases(read(text)) == whole
    assert whole[-1] == (1, 5) and len(whole) == 5


@pytest.mark.parametrize("index", [None, list("abcde"), [7, 3, 9, 1, 4]])
@pytest.mark.parametrize("piece", [1, 20, 60])
def test_long_columns_of_pandas_are_read_as_short_ones_are(read, monkeypatch, index, piece):
    text = pd.DataFrame(COLUMNS, index=index).to_json()
    short = read(text)
    monkeypatch.setattr(pieces, "_PIECE", piece)
    monkeypatch.setattr("rocviewer.tables.limits.COLUMNS", 4)
    assert isinstance(decoding.decoded(text.encode())["score"], pl.Series)
    long = read(text)
    assert (cases(long), names(long), long.id_column) == (CASES, ["score"], short.id_column)
    assert long.ids is short.ids is None or long.ids.equals(short.ids)


def test_long_columns_with_their_rows_in_another_order_are_matched_by_key(read, monkeypatch):
    monkeypatch.setattr(pieces, "_PIECE", 1)
    monkeypatch.setattr("rocviewer.tables.limits.COLUMNS", 4)
    label, score = (dict(enumerate(cells)) for cells in COLUMNS.values())
    assert (
        cases(read(json.dumps({"label": label, "score": dict(reversed(score.items()))}))) == CASES
    )


WORDS = st.text('a,:"[]{} \\', max_size=4)
VALUES = st.recursive(
    st.none() | st.integers(0, 99) | st.just(float("inf")) | WORDS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(WORDS, inner, max_size=5),
)


@settings(max_examples=150, deadline=None)
@given(
    st.dictionaries(WORDS, VALUES) | st.lists(VALUES),
    st.integers(1, 30),
    st.sampled_from([None, 1]),
)
def test_any_json_is_the_same_wherever_it_is_cut(document, piece, indent):
    text = json.dumps(document, indent=indent)
    with patch.object(pieces, "_PIECE", piece):
        with patch.object(decoding, "records_as_columns", return_value=None):
            assert json.dumps(decoding.decoded(text.encode()), indent=indent) == text
        for damaged in (text[:-1], f"{text[:-1]},}}", text + text):
            with pytest.raises(json.JSONDecodeError):
                decoding.decoded(damaged.encode())


@settings(max_examples=300, deadline=None)
@given(
    st.lists(VALUES, min_size=1), st.integers(1, 30), st.sampled_from(["", *',:"[]{}\\']), st.data()
)
def test_long_json_with_one_wrong_byte_is_read_or_refused_as_python_does(rows, piece, byte, data):
    def outcome(decode):
        try:
            return decode(damaged)
        except json.JSONDecodeError as error:
            return str(error)

    text = json.dumps(rows)
    at = data.draw(st.integers(0, len(text) - 1))
    damaged = (text[:at] + byte + text[at + data.draw(st.integers(0, 1)) :]).encode()
    as_rows = patch.object(decoding, "records_as_columns", return_value=None)
    with patch.object(pieces, "_PIECE", piece), as_rows:
        assert outcome(decoding.decoded) == outcome(json.loads)


KEYS = st.sampled_from(["label", "x", "0", "1", "", "data", "schema"])
CELLS, VECTORS = st.none() | st.integers(0, 9) | WORDS, st.lists(st.integers(0, 9), max_size=4)
ROWS = st.dictionaries(
    KEYS, st.sampled_from([CELLS, VECTORS, CELLS | VECTORS]), min_size=1, max_size=3
).flatmap(lambda kinds: st.lists(st.fixed_dictionaries(kinds), min_size=2, max_size=6))
PLACES = st.sampled_from(["test", "x", "data", "schema", "columns", "index"])
TABLES = ROWS | st.builds(
    lambda rows, name: {name.format(at): row for at, row in enumerate(rows)},
    ROWS,
    st.sampled_from(["{}", "1{}", "case {}"]),
)
MATRICES = st.lists(st.lists(st.integers(0, 9) | WORDS, min_size=2, max_size=2), min_size=2)


@settings(max_examples=300, deadline=None)
@given(TABLES | MATRICES | st.dictionaries(PLACES, TABLES | MATRICES | VALUES), st.integers(1, 30))
def test_long_records_give_the_tables_of_short_ones_at_any_depth(document, piece):
    def tables(value):
        try:
            return [
                (place, [(name, frames._series(cells).to_list()) for name, cells in columns])
                for place, columns in shapes._tables("a.json", value, ())
            ]
        except InputError as error:
            return str(error)

    with patch.object(pieces, "_PIECE", piece):
        assert tables(decoding.decoded(json.dumps(document).encode())) == tables(document)


@pytest.mark.parametrize("beside", ["schema", "columns"])
def test_long_named_rows_under_data_leave_the_tables_beside_them(read, monkeypatch, beside):
    other = {f"case {at}": {"label": at % 2, "score": at} for at in range(9)}
    text = json.dumps({beside: "v2", "data": other, "test": COLUMNS})
    monkeypatch.setattr(pieces, "_PIECE", 60)
    assert cases(read(text, sheet="test")) == CASES


@pytest.mark.parametrize("index", [None, list("abcde"), [7, 3, 9, 1, 4]])
@pytest.mark.parametrize("orient", ["index", "table"])
def test_long_records_of_pandas_need_no_dict_each(read, monkeypatch, orient, index):
    text = pd.DataFrame(COLUMNS, index=index).to_json(orient=orient)
    short = read(text)
    monkeypatch.setattr(pieces, "_PIECE", 60)
    found, long = decoding.decoded(text.encode()), read(text)
    assert isinstance(found.get("data", found)["score"], pl.Series)
    assert (cases(long), names(long), long.recipe) == (CASES, names(short), short.recipe)
    assert long.ids is short.ids is None or long.ids.equals(short.ids)


@pytest.mark.parametrize(
    "scores", [[1, 2, 3, 4.5, 5], [None, None, 3, 4, 5], [1, 2.5, 3, "NA", "5"], [1, 2, 3, NAN, 5]]
)
def test_long_lists_are_read_as_short_ones_are(read, monkeypatch, scores):
    text = json.dumps({"label": [1, 0, 1, 0, 1], "score": scores, "id": [*"abcd", 5]})
    short = read(text)
    monkeypatch.setattr("rocviewer.tables.formats.json.columns.CELLS_AT_ONCE", 2)
    long = read(text)
    assert (cases(long), long.ids.to_list()) == (cases(short), [*"abcd5"])


@pytest.mark.parametrize("score", [0.5, NAN])
@pytest.mark.parametrize("orient", ["records", "list", "split", "index"])
def test_json_can_be_cancelled_while_it_is_decoded(monkeypatch, orient, score):
    def cancel(_):
        raise Cancelled

    monkeypatch.setattr(pieces, "_PIECE", 20)
    table = pd.DataFrame({"label": [0, 1] * 9, "score": [score, 0.25] * 9}).to_dict(orient)
    with pytest.raises(Cancelled):
        decoding.decoded(json.dumps(table).encode(), cancel)


def test_large_json_is_decoded_once_while_it_is_shown_and_unchanged(recipe, monkeypatch):
    monkeypatch.setattr(json_document, "LARGE_BYTES", 10)
    text = json.dumps(COLUMNS)
    with patch.object(json_document, "decoded", wraps=decoding.decoded) as decoded:
        shown = preview(recipe(text))
        assert (cases(load(recipe(text))), decoded.call_count) == (CASES, 1)
        assert cases(load(recipe(text.replace("0.9", "0.8"))))[0] == (1, 0.8)
    del shown
    gc.collect()
    assert not json_document._in_use
