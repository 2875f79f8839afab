"""Whole processes, from launch to the drawn plot or the printed report.

Each of `ROWS` returns our figure and the peer's: the median of the runs that they make in turns
for half a minute, seven at least.
"""

import compileall
import functools
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

import rocviewer
from tests.benchmarks.tables import folder, private_environment

SCRIPT = """
import sys
class WithoutArrow:  # another peer needs it, and pandas would start more slowly
    def find_spec(name, *_):
        if name == "pyarrow":
            raise ModuleNotFoundError(name)
sys.meta_path.insert(0, WithoutArrow)
import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.metrics import auc, roc_curve

table = pd.read_csv(sys.argv[1])
for name in table.columns[1:]:
    fpr, tpr, _ = roc_curve(table["label"], table[name])
    plt.plot(fpr, tpr, label=f"{name} {auc(fpr, tpr):.3f}")
plt.legend(loc="lower right")
plt.savefig(sys.argv[2])
"""
# A process inherits the peak memory of its parent, so a small one stands in between.
WATCH = """
import resource, subprocess, sys, time
began = time.time()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(began, time.time(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
SECONDS, MEGABYTES = 0, 1
_SECONDS_A_RACE = 30


def run(*words):
    """Seconds until the last word, a picture, was written or else until exit; and peak MB."""
    done = subprocess.run(
        [sys.executable, "-c", WATCH, sys.executable, *map(str, words)],
        env=private_environment(),
        capture_output=True,
        check=True,
    )
    began, ended, kilobytes = map(float, done.stdout.split())
    drawn = words[-1].stat().st_mtime if isinstance(words[-1], Path) else ended
    return drawn - began, kilobytes / 1024


@functools.cache
def race(*commands):
    compileall.compile_dir(Path(rocviewer.__file__).parent, quiet=1)
    runs, began = [], time.monotonic()
    while len(runs) < 7 or time.monotonic() - began < _SECONDS_A_RACE:
        runs.append([run(*command) for command in commands])
    return [
        tuple(map(statistics.median, zip(*own, strict=True))) for own in zip(*runs, strict=True)
    ]


@functools.cache
def normal_scores(rows, scores=2, seed=0, ids=False):
    """Of seven decimals, as models write them."""
    path, random = folder() / f"normal-{rows}-{seed}.csv", np.random.default_rng([rows, seed])
    label = np.random.default_rng(rows).random(rows) < 0.3
    columns = {"id": [f"case{at}" for at in range(rows)]} if ids else {}
    columns["label"] = label.astype(np.int8)
    for number in range(1, scores + 1):
        columns[f"model{number}"] = random.normal(size=rows) + label / number
    pl.DataFrame(columns).write_csv(path, float_precision=7)
    return path


def launch(rows, measure):
    path = normal_scores(rows)
    window = "-m", "rocviewer", path, "--screenshot", folder() / "ours.png"
    ours, peer = race(window, ("-c", SCRIPT, path, folder() / "peer.png"))
    return ours[measure], peer[measure]


def paired_files():
    files = [str(normal_scores(50_000, 1, seed, ids=True)) for seed in range(40)]
    return [run("-m", "rocviewer", "report", *files[:count])[MEGABYTES] for count in (40, 4)]


ROWS = {
    "Launch to the drawn plot, 10,000 rows × 2 scores; the script": partial(launch, 10**4, SECONDS),
    "The same, 10M rows": partial(launch, 10**7, SECONDS),
    "The same, peak memory": partial(launch, 10**7, MEGABYTES),
    "40 files of 50,000 rows paired by id, peak memory; 4 such files": paired_files,
}
