"""Whatever the bytes and the options, there is a sound result or an InputError."""

import gzip
import io
import json
import os
import random
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat
import pytest
import xlsxwriter

from rocviewer.errors import InputError
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.formats import source
from rocviewer.tables.load import load, preview
from rocviewer.tables.recipe import Layout, Recipe, Roles
from tests.tables.formats.test_hidden import ods, xlsx
from tests.tables.samples import pops

ROUNDS = int(os.environ.get("TABLE_ROUNDS", "100"))
SCRAPS = [
    *"\n\r\t ,;|\"'#*%<>+-.0\0\x1e\x1f\ufeff\xa0−é²",
    *("", "NA", "inf", "1e999", "1,234", "1.234,5", "label", "fpr", "id", "n", "Total", "9" * 400),
    *("2026-02-30", "1/2/3", "sep=", "{", '""', "\n\n", "^.*$", "[1]", "\\ud800", "46056"),
]
FRAME = pl.DataFrame(
    {
        "id": [f"s{at % 50}" for at in range(60)],
        "label": [at % 2 for at in range(60)],
        "x": [at / 8 for at in range(60)],
        "g": [at % 3 for at in range(60)],
        "day": [f"2026-01-{at % 28 + 1:02}" for at in range(60)],
    }
)


@pytest.fixture(scope="module")
def seeds(tmp_path_factory):
    path = tmp_path_factory.mktemp("seeds") / "seed"
    texts = [FRAME.write_csv(), FRAME.write_csv(separator=" "), FRAME.write_ndjson(), pops()]
    texts += ["fpr,tpr\n0,0\n.2,.6\n1,1\n", "x;g\n1,5;2\n3;\n", "1 0.5\n0 0.2\n", "x\n1\n2\n"]
    texts += ["label,p_a,p_b,p_c\na,1,2,3\nb,3,1,2\nc,2,3,1\n"]
    texts += ["index,label,x,g,day\n0,1,2,Fold1.Rep1,Jan-24\n0,0,1,Fold1.Rep2,Feb-24\n"]
    texts += ["g,fpr,tpr\n1,0,0\n1,1,1\n0,0,0\n0,.5,.9\n", "x;g\n1.900;2\n210;4\n\n1055;3\n"]
    texts += [FRAME.write_json(), json.dumps(FRAME.to_dict(as_series=False), indent=1)]
    texts += ['{"columns":["label","x"],"index":[3,1],"data":[[1,2],[0,1]]}', "s1\ns2\n", "1\n0\n"]
    texts += ['{"a":{"label":{"0":1,"1":0},"x":{"0":2,"1":1}},"b":{"fpr":[0,1],"tpr":[0,1]}}']
    texts += ["id,s1,s2,s3,s4,s5,s6\nlabel,1,0,1,0,1,0\nx,6,5,4,3,2,1\ng,a,a,b,b,a,b\n"]
    texts += ["score,cases,controls,n\n1,2,8,10\n2,7,3,10\n", "TP,FP,TN,FN\n0,0,5,4\n3,1,4,1\n"]
    texts += ["fpr_a,tpr_a,fpr_b,tpr_b\n0,0,0,0\n.2,.6,1,1\n1,1,,\n"]
    binary = [gzip.compress(texts[0].encode(), mtime=0), texts[3].encode("utf-16")]
    arrays = partial(np.savez, label=[1, 0], x=[2.0, 1]), partial(np.save, arr=np.eye(2))
    for save in (FRAME.write_parquet, FRAME.write_ipc, FRAME.write_ipc_stream, *arrays):
        save(file := io.BytesIO())
        binary.append(file.getvalue())
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        FRAME.write_excel(book)
    binary.append(file.getvalue())
    for save in (
        pyreadstat.write_sav,
        pyreadstat.write_dta,
        pyreadstat.write_sas7bdat,
        pyreadstat.write_xport,
    ):
        save(FRAME, path)
        binary.append(path.read_bytes())
    binary += map(Path.read_bytes, sorted(Path(__file__).with_name("formats").glob("*.xls*")))
    binary += [xlsx(hide_rows=[2], hide_columns=[2]), ods()]
    return [text.encode() for text in texts] * 2 + binary


def damaged(rng, content):
    for _ in range(rng.choice([0, 1, 1, 2, 8])):
        at = rng.randrange(min(len(content), rng.choice([40, 10**6])) + 1)
        scrap = rng.choice(SCRAPS).encode() if rng.random() < 0.9 else rng.randbytes(2)
        skip = rng.choice([0, len(scrap), len(scrap), 5, 10**6][: rng.choice([4, 4, 5])])
        content = content[:at] + scrap + content[at + skip :]
    return content


def random_recipe(rng, file, other):
    def some(**choices):
        return {name: rng.choice(among) for name, among in choices.items() if rng.random() < rate}

    rate = rng.choice([0, 0.05, 0.15])
    columns = ["1", "2", "3", "id", "label", "x", "g", "day"]
    lists = [(name,) for name in columns] + [("x", "g")]
    layout = some(
        separator=[*",; \t|x\x1fé", ""],
        decimal=".,",
        header_line=[0, 1, 2, 99, -1],
        encoding=["utf-8", "utf-16", "cp1252", "hex", "idna", "\0"],
        sheet=["1", "x"],
        hidden_rows=["use", "skip"],
        transpose=[True, False],
        hash_rows=["data", "comments"],
    )
    roles = some(
        **dict.fromkeys(["truth", "id", "count", "weight", "cluster", "fold", "time"], columns),
        **dict.fromkeys(["scores", "lower", "by"], lists),
        **dict.fromkeys(["positive", "negative", "order"], (("1",), ("0", "2"), ("+",), ("",))),
        truth_limit=[">1", "2", "x"],
        where=[(("g", "1"),), (("label", ""),), (("id", "s1"), ("g", "0"))],
        class_scores=[(("0", "x"), ("1", "g")), (("a", "2"), ("b", "3"))],
        other_text=["omit", "rank"],
        **dict.fromkeys(["day_first", "year_first", "no_id", "independent"], (True, False)),
    )
    roles |= some(more_ids=lists, row_order=[True], no_count=[True]) if "id" in roles else {}
    if rng.random() < 0.1:
        counts = "positive_count", rng.choice(["negative_count", "total_count"])
        roles |= {role: rng.choice(columns) for role in counts}
    if rng.random() < 0.1:
        roles |= {"positive_column": rng.choice(columns), "negative_column": rng.choice(columns)}
    second = (
        {rng.choice(["negative_file", "labels_file", "positive_list"]): other}
        if rng.random() < 0.25
        else {}
    )
    return Recipe(file, Layout(**layout), Roles(**roles), **second)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_result_or_a_refusal(write, monkeypatch, seeds, seed):
    rng = random.Random(seed)
    if seed % 2:
        monkeypatch.setattr(source, "FIRST_BLOCK", 200)
        monkeypatch.setattr(source, "BLOCK", 401)
    for _ in range(3):
        start = rng.choice(seeds)
        other = write(damaged(rng, rng.choice([start, rng.choice(seeds)])), "b")
        recipe = random_recipe(rng, write(damaged(rng, start)), other)
        with suppress(InputError):
            seen = preview(recipe)
            assert all(len(row) == len(seen.table.columns) for row in seen.rows)
        try:
            result = load(recipe)
        except InputError as error:
            assert error.file and error.cause and "\n" not in str(error)
            continue
        if isinstance(result, Dataset):
            lengths = {
                len(result.lines),
                len(result.truth),
                *(len(s.values) for s in result.scores),
            }
            assert len(lengths) == 1 and result.scores
            assert result.classes or {0, 1} <= set(result.truth.tolist())
        else:
            assert (np.diff(result.fpr) >= 0).all() and (np.diff(result.tpr) >= 0).all()
