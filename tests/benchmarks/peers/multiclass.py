"""The AUCs of several classes and their averages, beside scikit-learn."""

import json
import subprocess
import sys
import time

import numpy as np
import polars as pl
from sklearn.metrics import roc_auc_score

from rocviewer.analysis.cache import Results
from rocviewer.analysis.measures.areas import area_of
from rocviewer.document.data.proposals import propose
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe, Roles
from tests.benchmarks.tables import folder


def one_vs_rest():
    random = np.random.default_rng(0)
    truth = random.integers(0, 10, 1_000_000)
    shares = np.exp(random.normal(size=(len(truth), 10)) + 1.5 * np.eye(10)[truth])
    shares /= shares.sum(axis=1, keepdims=True)
    path, columns = folder() / "classes.parquet", tuple((str(n), f"p_{n}") for n in range(10))
    pl.DataFrame(shares, [name for _, name in columns]).with_columns(label=truth).write_parquet(
        path
    )
    data = load(Recipe(str(path), roles=Roles(class_scores=columns)))
    sources = [one.source for one in propose(data) if one.family.kind == "classes"]

    began = time.perf_counter()
    ours = [area.auc for area in Results().each(area_of, sources[:13])]
    between = time.perf_counter()
    # The cheapest way there: the macro and weighted averages follow from the ten AUCs.
    each = roc_auc_score(truth, shares, multi_class="ovr", average=None)
    theirs = [*each, each.mean(), np.average(each, weights=np.bincount(truth))]
    theirs.append(roc_auc_score(truth, shares, multi_class="ovr", average="micro"))
    ended = time.perf_counter()
    np.testing.assert_allclose(ours, theirs, rtol=1e-12)
    return between - began, ended - between


def many_classes(count=200, rows=10_000):
    """Whole processes, from the same CSV."""
    random = np.random.default_rng(0)
    truth = random.integers(0, count, rows)
    shares = np.exp(random.normal(size=(rows, count)) + 2 * np.eye(count)[truth])
    shares /= shares.sum(axis=1, keepdims=True)
    path, names = folder() / "classes.csv", [f"p_{n}" for n in range(count)]
    pl.DataFrame(shares, names).with_columns(label=truth).write_csv(path)

    began = time.perf_counter()
    ours = subprocess.check_output(
        [sys.executable, "-m", "rocviewer", "report", path, "--format=json"]
    )
    between = time.perf_counter()
    theirs = subprocess.check_output([sys.executable, "-c", _PEER, path])
    ended = time.perf_counter()
    averages = json.loads(ours)["multiclass"]
    np.testing.assert_allclose([averages["ovr_macro"], averages["ovo_macro"]], json.loads(theirs))
    return between - began, ended - between


_PEER = """
import sys, pandas
from sklearn.metrics import roc_auc_score
table = pandas.read_csv(sys.argv[1])
truth = table.pop("label")
print([float(roc_auc_score(truth, table, multi_class=way)) for way in ("ovr", "ovo")])
"""

ROWS = {
    "10 classes × 1M rows, with three averages; scikit-learn": one_vs_rest,
    "200 classes × 10,000 rows, one-vs-one too, from a file; scikit-learn": many_classes,
}
