"""How quickly, and in how much memory, made-up files are read.

python -m tests.benchmarks.peers.reading [large|dialects|wide|preview|formats] [--rows N]

Each figure is the best of three fresh processes. Linux only.
"""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import pyreadstat

TIMED = """
import sys, time
{imports}
start = last = time.perf_counter()
gap = 0
def progress(done):
    global last, gap
    now = time.perf_counter()
    last, gap = now, max(gap, now - last)
path = sys.argv[1]
{call}
progress(1)
status = open("/proc/self/status").read()
print(last - start, int(status.split("VmHWM:")[1].split()[0]) / 1024, gap)
"""
OURS = """
from rocviewer.tables.load import load
from rocviewer.tables.load import preview
from rocviewer.tables.recipe import Recipe, Roles
"""
LOAD = "load(Recipe(path, roles=Roles(scores=('a', 'b'))), progress)"
REPORT = "import sys; from rocviewer.cli.main import main; sys.exit(main())"


def timed(imports, call, path):
    """Seconds after the imports, the process's peak megabytes, and the longest wait to cancel."""
    command = [sys.executable, "-c", TIMED.format(imports=imports, call=call), str(path)]
    return min(tuple(map(float, subprocess.check_output(command).split())) for _ in range(3))


def scores(rows, seed=0):
    rng = np.random.default_rng(seed)
    label = rng.integers(0, 2, rows)
    a, b = ((rng.normal(size=rows) + label).round(6) for _ in "ab")
    return pl.DataFrame({"label": label, "a": a, "b": b})


def write_long(path, rows):
    with path.open("wb") as file:
        for start in range(0, rows, 5_000_000):
            scores(min(5_000_000, rows - start), start).write_csv(file, include_header=not start)


def beside_pandas(path, *, pandas=True):
    seconds, memory, gap = timed(OURS, LOAD, path)
    print(f"{path.stat().st_size / 1e6:.0f} MB; longest wait to cancel {gap:.2f} s")
    print(f"| ROC Viewer | {seconds:.2f} s | {memory:.0f} MB |")
    if pandas:
        call = "pandas.read_csv(path, usecols=['label', 'a', 'b'])"
        seconds, memory, _ = timed("import pandas", call, path)
        print(f"| pandas.read_csv | {seconds:.2f} s | {memory:.0f} MB |")


def large(path, rows):
    write_long(path, rows or 10_000_000)
    beside_pandas(path, pandas=rows <= 10_000_000)


def wide(path, rows):
    unused = (pl.col("a").alias(f"feature{at}") for at in range(500))
    scores(rows or 100_000).with_columns(unused).write_csv(path)
    beside_pandas(path)


def preview(path, rows):
    write_long(path, rows or 50_000_000)
    seconds, memory, _ = timed(OURS, "preview(Recipe(path))", path)
    print(f"preview of {path.stat().st_size / 1e6:.0f} MB: {seconds:.2f} s, {memory:.0f} MB")


def write_genes(path):
    grid = np.random.default_rng(0).normal(8, 2, (20_000, 500)).round(3)
    grid[0] = np.arange(500) % 2
    names = pl.Series("gene", ["label", "a", "b", *(f"G{at}" for at in range(3, 20_000))])
    pl.from_numpy(grid).insert_column(0, names).write_csv(path)


def formats(path, rows):
    frame = scores(rows or 1_000_000)
    columns = json.dumps(frame.to_dict(as_series=False))
    kinds = {
        "JSON records": (frame.write_json, "read_json(path)"),
        "JSON columns": (lambda path: path.write_text(columns), "read_json(path)"),
        "SAS": (partial(pyreadstat.write_sas7bdat, frame), "read_sas(path, format='sas7bdat')"),
        "20,000 genes, 500 cases": (write_genes, "read_csv(path, index_col=0).T"),
    }
    for name, (write, peer) in kinds.items():
        write(path)
        ours, theirs = timed(OURS, LOAD, path), timed("import pandas", f"pandas.{peer}", path)
        print(f"| {name} | {ours[0]:.2f} s | {theirs[0]:.2f} s |", flush=True)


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


def dialects(path, rows):
    """The whole of `rocviewer report`, each run in turn with one on the clean file."""

    def run(file):
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "-c", REPORT, "report", file], check=True, capture_output=True
        )
        return time.perf_counter() - start

    clean = path.with_name("clean")
    for name, content in dialect_files(rows or 1_000_000):
        if not clean.exists():
            clean.write_bytes(content)
            continue
        path.write_bytes(content)
        ours, base = map(min, zip(*((run(path), run(clean)) for _ in range(3)), strict=True))
        print(f"| {name} | {ours:.2f} s | {ours / base:.2f} |", flush=True)


def main():
    parts = {part.__name__: part for part in (large, dialects, wide, preview, formats)}
    parser = argparse.ArgumentParser()
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--rows", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Compiled once, as an installed package is.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        for name in [options.part] if options.part else parts:
            print(f"\n{name}")
            parts[name](Path(folder, "table"), options.rows)


if __name__ == "__main__":
    main()
