"""Made-up CSV files for the benchmarks. Each is written once a run."""

import atexit
import functools
import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

_BLOCK = 5_000_000


@functools.cache
def folder():
    made = Path(tempfile.mkdtemp(prefix="rocviewer-benchmark-"))
    atexit.register(shutil.rmtree, made, ignore_errors=True)
    return made


def private_environment():
    """For a child process: offscreen unless told otherwise, and with settings of its own."""
    return {"QT_QPA_PLATFORM": "offscreen", **os.environ, "ROCVIEWER_HOME": str(folder())}


@functools.cache
def table(rows, scores=2, prevalence=0.3, decimals=6, families=False):
    """Risks in 0 to 1. With `families` there are also 200 sites, 365 days and 10 folds."""
    path = folder() / f"made-up-{rows}-{scores}-{prevalence}-{decimals}-{families}.csv"
    random = np.random.default_rng(rows)
    with path.open("wb") as file:
        for start in range(0, rows, _BLOCK):
            size = min(_BLOCK, rows - start)
            label = random.random(size) < prevalence
            label[:4] = True, True, False, False
            columns = {"label": label.astype(np.int8)}
            for number in range(scores):
                logit = random.normal(size=size) + label * (1.6 - number / scores) - 1
                columns[f"model{number + 1}"] = 1 / (1 + np.exp(-logit))
            if families:
                columns["site"] = random.integers(0, 200, size)
                columns["day"] = np.datetime64("2026-01-01") + random.integers(0, 365, size)
                columns["fold"] = random.integers(0, 10, size)
            pl.DataFrame(columns).write_csv(
                file, include_header=not start, float_precision=decimals
            )
    return path
