"""JSON, Arrow, NumPy, folders of Parquet parts, and pipes."""

import gzip
import io
import json
import os
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rocviewer.tables.formats import source
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.tables.samples import cases, names, values

COLUMNS = {"label": [1, 0, 1, 0, 0], "score": [0.9, 0.25, None, 0.125, 3e-9]}
CASES = list(zip(*COLUMNS.values(), strict=True))
RECORDS = [{"label": label, "score": score} for label, score in CASES]
FRAME = pl.DataFrame(COLUMNS)


@pytest.mark.parametrize("index", [None, list("abcde"), [7, 3, 9, 1, 4]])
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table", "values"])
def test_the_orients_of_pandas(read, orient, index):
    dataset = read(pd.DataFrame(COLUMNS, index=index).to_json(orient=orient))
    assert (cases(dataset), len(dataset.scores)) == (CASES, 1)
    if index == list("abcde") and orient not in ("records", "values"):
        assert dataset.ids.to_list() == index


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        COLUMNS,
        RECORDS,
        COLUMNS | {"model": "forest", "auc": 0.9, "labels": ["no", "yes"], "params": {"depth": 3}},
        [*RECORDS[:2], {"label": 1}, *RECORDS[3:4], RECORDS[4] | {"note": "a late key"}],
        {"model": "forest", "results": RECORDS},
        {"steps": [{"scale": True}, 3], "results": RECORDS},
        {"run": {"predictions": COLUMNS, "seconds": 3}},
        [list(COLUMNS), *map(list, CASES)],
        [{"label": y, "out": {"score": x}, "tokens": ["a", "b"]} for y, x in CASES],
        {"label": COLUMNS["label"], "score": [[x] for x in COLUMNS["score"]]},
    ],
)
def test_json_documents(read, document, indent):
    text = json.dumps(document, indent=indent)
    for content in (
        text,
        text.replace("null", "NaN"),
        text.encode("utf-16"),
        gzip.compress(text.encode()),
    ):
        assert cases(read(content)) == CASES


def test_json_in_utf_16_needs_no_mark_once_that_is_named(read):
    assert cases(read(json.dumps(RECORDS).encode("utf-16-le"), encoding="utf-16")) == CASES


def test_json_with_a_matrix(read):
    assert names(read(json.dumps({"y": [0, 1, 2], "p": np.eye(3).tolist()}))) == [
        "p_0",
        "p_1",
        "p_2",
    ]


def test_json_with_several_tables_is_asked(read, refused):
    text = json.dumps({"train": RECORDS[:2], "test": COLUMNS})
    assert refused(text, "--sheet").values == ("train", "test")
    assert cases(read(text, sheet="test")) == CASES


def test_json_of_one_value_an_id(read, write):
    labels = write(json.dumps({"d": 0, "c": 1, "b": 0, "a": 1}), "y.json")
    dataset = read(json.dumps({"a": 0.9, "b": 0.1, "c": 0.8, "d": 0.3}), labels_file=labels)
    assert cases(dataset) == [(1, 0.9), (0, 0.1), (1, 0.8), (0, 0.3)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (json.dumps(RECORDS, indent=1)[:-20], "cut short"),
        ('{"auc": 0.9}', "no table"),
        ("[]", "no table"),
        ("[[1, 0.5], [0]]", "one length"),
        ('{"label": [1, 0, 1], "score": [0.5, 0.1]}', "differ in length"),
        ('{"label": [1, 0, 1], "score": [0.5, 0.1, "high"]}', "row 3"),
        ('{"a":' * 100_000, "damaged"),
    ],
    ids=range(7),
)
def test_json_that_is_no_table(refused, text, words):
    refused(text, words)


@pytest.mark.parametrize(
    "save",
    [
        FRAME.write_ipc,
        FRAME.write_ipc_stream,
        lambda file: FRAME.write_ipc(file, compression="lz4"),
        lambda file: np.save(file, FRAME.to_numpy()),
        lambda file: np.save(file, FRAME.to_numpy().astype(">f8", order="F")),
        lambda file: np.save(file, FRAME.to_numpy(structured=True)),
    ],
)
def test_arrow_and_npy(read, refused, save):
    save(file := io.BytesIO())
    assert cases(read(file.getvalue())) == CASES
    refused(file.getvalue()[:-30], "cut short")


def test_two_npy_files(read, tmp_path):
    np.save(scores := tmp_path / "p.npy", np.array([[0.75], [0.25], [0.5]], np.float32))
    np.save(labels := tmp_path / "y.npy", np.array([True, False, True]))
    dataset = read(scores, labels_file=str(labels))
    assert (cases(dataset), dataset.truth_column) == ([(1, 0.75), (0, 0.25), (1, 0.5)], "y.npy")
    np.save(scores, np.eye(3)[[0, 2, 1]])
    np.save(labels, [0, 2, 1])
    assert read(scores, labels_file=str(labels)).classes.codes.tolist() == [0, 2, 1]
    np.save(labels, np.eye(3)[[0, 2, 1]])
    assert read(scores, labels_file=str(labels)).classes.codes.tolist() == [0, 2, 1]


@pytest.mark.parametrize(
    ("array", "words"), [(np.array([{}, {}]), "pickled"), (np.ones((2, 3, 4)), "(2, 3, 4)")]
)
def test_arrays_that_are_no_table(refused, tmp_path, array, words):
    np.save(path := tmp_path / "a.npy", array)
    refused(path, words)


def parts(folder, **frames):
    for name, frame in frames.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        frame.write_parquet(folder / name)
    (folder / "_SUCCESS").touch()
    (folder / ".part-0.parquet.crc").write_text("crc")
    return folder


def test_a_folder_of_parts(read, tmp_path):
    frames = {"part.2.parquet": FRAME[:2], "part.3.parquet": FRAME[:0]}
    frames["part.10.parquet"] = FRAME[2:].select("score", pl.col("label").cast(pl.Int8))
    dataset = read(folder := parts(tmp_path / "run", **frames))
    assert (cases(dataset), dataset.name, len(dataset.files)) == (CASES, "run", 1)
    assert "2 more parts" in read(folder / "part.2.parquet").notices[0]
    FRAME[:1].write_parquet(folder / "part.11.parquet")
    assert read(folder).files[0].sha256 != dataset.files[0].sha256


def test_folders_that_name_a_value(read, tmp_path):
    scores = FRAME.select("score")
    frames = {"label=1/part-0.parquet": scores[:1], "label=0/part-0.parquet": scores[1:2]}
    frames["label=__HIVE_DEFAULT_PARTITION__/part-0.parquet"] = scores[3:4]
    assert cases(read(parts(tmp_path, **frames))) == [(0, 0.25), (1, 0.9), (-1, 0.125)]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (("train.parquet", "test.parquet"), "separate files"),
        (("model1.parquet", "model2.parquet"), "separate files"),
        (("train-00000-of-00001.parquet", "test-00000-of-00001.parquet"), "separate files"),
        (("part-0.parquet", "_delta_log/0.parquet"), "Delta"),
        ((), "no Parquet parts"),
    ],
)
def test_folders_that_are_not_one_table(refused, tmp_path, files, words):
    refused(parts(tmp_path, **dict.fromkeys(files, FRAME)), words)


def test_a_bad_part_is_named(refused, tmp_path):
    parts(tmp_path, **{"part-0.parquet": FRAME, "part-1.parquet": FRAME.drop("score")})
    refused(tmp_path, "part-1.parquet", '"score"')
    (tmp_path / "part-1.parquet").write_text("")
    refused(tmp_path, "part-1.parquet", "cut short")


@pytest.mark.parametrize("save", [FRAME.write_csv, FRAME.write_parquet, FRAME.write_json])
def test_standard_input(monkeypatch, save):
    save(file := io.BytesIO())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(file.getvalue())))
    source._piped.cache_clear()
    dataset = load(Recipe("-"))
    assert (cases(dataset), dataset.name, dataset.files) == (CASES, "standard input", ())
    assert values(load(dataset.recipe)) == COLUMNS["score"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("save", [FRAME.write_csv, FRAME.write_parquet, FRAME.write_ipc])
def test_a_name_in_latin_1(read, tmp_path, save):
    with (path := tmp_path / os.fsdecode(b"caf\xe9.dat")).open("wb") as file:
        save(file)
    assert (cases(read(path)), read(path).name) == (CASES, "café.dat")


@pytest.mark.parametrize("kind", ["parquet", "ipc", "ndjson", "json"])
def test_a_bad_byte_in_an_unused_column(read, kind):
    frame = FRAME.with_columns(note=pl.Series(["XXXX", "a", "a", "b", "b"]))
    options = {"compression": "uncompressed"} if kind in ("parquet", "ipc") else {}
    getattr(frame, f"write_{kind}")(file := io.BytesIO(), **options)
    assert cases(read(file.getvalue().replace(b"XXXX", b"Z\x81ri"))) == CASES


@pytest.mark.parametrize("kind", [pl.Date, pl.Datetime("ms")])
def test_an_impossible_date_is_missing(read, kind):
    numbers = pl.Series([0, 2**31 - 1 if kind == pl.Date else 2**62, 0, 0, None])
    FRAME.with_columns(seen=numbers.cast(kind)).write_parquet(file := io.BytesIO())
    assert cases(read(file.getvalue())) == CASES
    days = read(file.getvalue(), time="seen").days
    assert days.astype(str).tolist()[:2] == ["1970-01-01", "NaT"]
