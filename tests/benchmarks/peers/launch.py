"""Whole processes, from launch to the drawn plot or the printed report.

Each of `ROWS` returns our figure and the peer's: the best of the runs that they make in turns
for half a minute, three at least.
"""

import compileall
import functools
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import rocviewer
from tests.benchmarks.tables import folder, private_environment, table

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
# Nine decimals leave next to no ties in 10M rows, which is the most work.
DISTINCT = 9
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
    while len(runs) < 3 or time.monotonic() - began < _SECONDS_A_RACE:
        runs.append([run(*command) for command in commands])
    return [tuple(map(min, zip(*own, strict=True))) for own in zip(*runs, strict=True)]


def window(path, *options):
    return "-m", "rocviewer", path, *options, "--screenshot", folder() / "ours.png"


def launch(rows, measure, **kind):
    path = table(rows, **{"decimals": DISTINCT, **kind})
    ours, peer = race(window(path), ("-c", SCRIPT, path, folder() / "peer.png"))
    return ours[measure], peer[measure]


def growth(measure):
    large, small = race(*(window(table(rows, decimals=DISTINCT)) for rows in (10**8, 10**7)))
    return large[measure], small[measure]


def split(*options, report=False):
    path, named = table(10**7, 1, decimals=DISTINCT, families=True), ("--score", "model1")
    whole = ("-m", "rocviewer", "report", path, *named, "--format", "json")
    commands = (
        [(*whole, *options), whole]
        if report
        else [window(path, *named, *options), window(path, *named)]
    )
    parts, unsplit = race(*commands)
    return parts[SECONDS], unsplit[SECONDS]


BY_DAY = "--time", "day", "--period", "day"
ROWS = {
    "launch to drawn plot, 10k rows": partial(launch, 10**4, SECONDS),
    "the same, 10M rows × 2 scores": partial(launch, 10**7, SECONDS),
    "its peak memory, in MB": partial(launch, 10**7, MEGABYTES),
    "the same, 0.1% positive": partial(launch, 10**7, SECONDS, prevalence=0.001),
    "the same, 100 distinct scores": partial(launch, 10**7, SECONDS, decimals=2),
    "10M rows in 200 groups, window": partial(split, "--by", "site"),
    "10M rows in 200 groups, report": partial(split, "--by", "site", report=True),
    "10M rows in 365 days, window": partial(split, *BY_DAY, "--view", "monitoring"),
    "10M rows in 365 days, report": partial(split, *BY_DAY, report=True),
    "100M rows × 2 scores": partial(growth, SECONDS),
    "their peak memory, in MB": partial(growth, MEGABYTES),
}
