"""Reading made-up files, once the libraries are imported. Each figure is the best of three."""

import gzip
import subprocess
import sys
from functools import partial

import numpy as np
import polars as pl
import pyreadstat

from tests.benchmarks.tables import folder

TIMED = """
import sys, time
{imports}
path, start = sys.argv[1], time.perf_counter()
{call}
print(time.perf_counter() - start)
"""
OURS = "from rocviewer.tables.load import load; from rocviewer.tables.recipe import Recipe"


def timed(imports, call, path):
    command = [sys.executable, "-c", TIMED.format(imports=imports, call=call), str(path)]
    return min(float(subprocess.check_output(command)) for _ in range(3))


def scores(rows):
    rng = np.random.default_rng(0)
    label = rng.integers(0, 2, rows)
    a, b = ((rng.normal(size=rows) + label).round(6) for _ in "ab")
    return pl.DataFrame({"label": label, "a": a, "b": b})


def beside_pandas(rows, write, peer):
    write(scores(rows), path := folder() / "table")
    return timed(OURS, "load(Recipe(path))", path), timed("import pandas", f"pandas.{peer}", path)


def workbook():
    scores(500_000).write_excel(path := folder() / "table.xlsx")
    peer = timed("import fastexcel, polars", "polars.read_excel(path)", path)
    return timed(OURS, "load(Recipe(path))", path), peer


def dialect_files(rows):
    frame = scores(rows).select(
        CleavageSite=pl.format("Arg{0}-Ser{0}", pl.int_range(rows)),
        **{"TrueCleavage?": pl.col("label").replace_strict({1: "+", 0: "-"})},
        PoPSScore="a",
    )
    text = frame.write_csv()
    commas = text.replace(",", ";").replace(".", ",")
    yield "clean CSV", text.encode()
    yield "single spaces", text.replace(",", " ").encode()
    yield "runs of spaces, CRLF", text.replace(",", "     ").replace("\n", " \r\n").encode()
    yield "tabs, UTF-16, CRLF", text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16")
    yield "CR line ends", text.replace("\n", "\r").encode()
    yield "decimal commas, Windows-1252", commas.replace("Arg", "Ärg").encode("cp1252")
    yield "quoted decimal commas", frame.write_csv(decimal_comma=True).encode()
    yield "all quoted", frame.write_csv(quote_style="always").encode()
    yield "padded, with blank lines", text.replace(",", " , ").replace("\n", " \n\n").encode()
    yield "typographic minus", text.replace(",-", ",−").encode()
    yield "gzip", gzip.compress(text.encode(), 6)


def slowest_dialect():
    seconds = []
    for _, content in dialect_files(10**6):
        (path := folder() / "table").write_bytes(content)
        seconds.append(timed(OURS, "load(Recipe(path))", path))
    return max(seconds), seconds[0]


ROWS = {
    "Reading a CSV of 10M rows; pandas": partial(
        beside_pandas, 10**7, pl.DataFrame.write_csv, "read_csv(path)"
    ),
    "Reading 1M JSON records; pandas": partial(
        beside_pandas, 10**6, pl.DataFrame.write_json, "read_json(path)"
    ),
    "Reading a workbook of 500,000 rows; Polars": workbook,
    "Reading a SAS file of 1M rows; pandas": partial(
        beside_pandas, 10**6, pyreadstat.write_sas7bdat, "read_sas(path, format='sas7bdat')"
    ),
    "Reading the slowest of ten untidy text files, 1M rows; a clean one": slowest_dialect,
}
