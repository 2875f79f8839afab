"""Screen and Slices, beside pandas with scipy and with scikit-learn."""

import json
import subprocess
import sys
import time
from functools import cache

import numpy as np
import pandas as pd
import polars as pl
from sklearn.metrics import roc_auc_score

from rocviewer.analysis.cache import Results
from rocviewer.analysis.failures.slices import slices_of
from rocviewer.analysis.failures.slicing import slicings_of
from rocviewer.document.data.loading import add_data
from rocviewer.document.document import Document
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe, Roles
from tests.benchmarks.tables import folder

_SCREEN_PEER = """
import sys, pandas
from scipy.stats import false_discovery_control, mannwhitneyu
table = pandas.read_csv(sys.argv[1])
ill, values = table.pop("label").to_numpy() == 1, table.to_numpy()
wins, p = mannwhitneyu(values[ill], values[~ill])
found = {"auc": wins / ill.sum() / (~ill).sum(), "p": p, "q": false_discovery_control(p)}
print(pandas.DataFrame(found, table.columns).to_json())
"""
_SLICES_PEER = """
import sys, pandas
from sklearn.metrics import roc_auc_score
table, areas = pandas.read_csv(sys.argv[1]), []
for name in table.columns[2:]:
    by = pandas.qcut(table[name], 4) if name.startswith("size") else table[name]
    for _, part in table[["label", "score"]].groupby(by, observed=True):
        areas.append(float(roc_auc_score(part["label"], part["score"])))
print(areas)
"""


def _process(*arguments):
    """Its output, and its seconds."""
    began = time.perf_counter()
    output = subprocess.check_output([sys.executable, *map(str, arguments)])
    return json.loads(output), time.perf_counter() - began


def screen():
    random, path = np.random.default_rng(0), folder() / "markers.csv"
    truth = random.integers(0, 2, 500)
    with path.open("wb") as file:
        file.write(",".join(["label", *(f"gene{n}" for n in range(20_000))]).encode() + b"\n")
        effects = random.normal(0, 0.2, 20_000)
        for label in truth:
            cells = pl.Series(random.normal(label * effects).round(4)).cast(pl.String)
            file.write(f"{label},{cells.str.join(',').item()}\n".encode())
    ours, our_cost = _process("-m", "rocviewer", "report", path, "--screen", "--format=json")
    theirs, their_cost = _process("-c", _SCREEN_PEER, path)
    areas = np.array([theirs["auc"][one["score"]] for one in ours["screen"]])
    np.testing.assert_allclose([one["auc"] for one in ours["screen"]], np.maximum(areas, 1 - areas))
    return our_cost, their_cost


@cache
def _predictions(rows=1_000_000):
    random, path = np.random.default_rng(0), folder() / "predictions.csv"
    truth = random.integers(0, 2, rows)
    columns = {"label": truth, "score": random.normal(truth).round(6)}
    for n in range(10):
        columns[f"kind{n}"] = np.array([f"v{at}" for at in range(4 + n)])[
            random.integers(4 + n, size=rows)
        ]
        columns[f"size{n}"] = random.gamma(2, 30, rows).round(2)
    pl.DataFrame(columns).write_csv(path)
    return path


def _grouped(table):
    areas = []
    for name in table.columns[2:]:
        parts = table[["label", "score"]].groupby(table[name], observed=True)
        areas += [float(roc_auc_score(part["label"], part["score"])) for _, part in parts]
    return areas


def slices_in_memory():
    results, table = Results(), pd.read_csv(_predictions())
    data = load(Recipe(str(_predictions()), roles=Roles(scores=("score",))))
    slicings_of(results, data)
    for name in table.columns[2:]:
        cut = pd.qcut(table[name], 4) if name.startswith("size") else table[name]
        table[name] = cut.astype("category")
    began = time.process_time()
    ours = slices_of(results, add_data(Document(), data))
    between = time.process_time()
    theirs = _grouped(table)
    ended = time.process_time()
    by_value = [one.auc for one in ours if one.column == "kind0"]
    np.testing.assert_allclose(sorted(by_value), sorted(theirs[:4]))
    return between - began, ended - between


def slices_from_file():
    command = "report", _predictions(), "--score=score", "--slices", "--format=json"
    commands = ("-m", "rocviewer", *command), ("-c", _SLICES_PEER, _predictions())
    return [_process(*words)[1] for words in commands]


ROWS = {
    "Screen of 20,000 markers × 500 cases, from a file; pandas and SciPy": screen,
    "Slices of 1M rows × 20 columns, from a file; pandas and scikit-learn": slices_from_file,
    "The same, once the columns are read": slices_in_memory,
}
