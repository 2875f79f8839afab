"""A panel and follow-up, as whole processes beside their peers.

scikit-survival pins its own scikit-learn, so it may live in another environment, whose Python
SKSURV_PYTHON then names. Without it, that row is left out.
"""

import os
import subprocess
import sys
import time

import numpy as np
import polars as pl

from rocviewer.stats.core.sample import Sample
from rocviewer.stats.studies.panel import fit_panel
from tests.benchmarks.peers.launch import SECONDS, race
from tests.benchmarks.tables import folder

SURVIVAL_PYTHON = os.environ.get("SKSURV_PYTHON", sys.executable)
HORIZONS = "1", "3", "5"
PANEL = """
import sys
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold

table = pd.read_csv(sys.argv[1])
label = table.pop("label").to_numpy()
markers, scores = table.to_numpy(), 0.0 * label
for train, test in RepeatedStratifiedKFold(n_splits=10, n_repeats=5).split(markers, label):
    model = LogisticRegression(C=float("inf")).fit(markers[train], label[train])
    scores[test] += model.decision_function(markers[test])
print(roc_auc_score(label, scores))
"""
SURVIVAL = f"""
import sys
import pandas as pd
from sksurv.metrics import cumulative_dynamic_auc
from sksurv.util import Surv

table = pd.read_csv(sys.argv[1])
outcome = Surv.from_arrays(table["event"] == 1, table["years"])
for name in "ab":
    print(cumulative_dynamic_auc(outcome, outcome, table[name].to_numpy(), [{", ".join(HORIZONS)}]))
"""
ELSEWHERE = "import os, sys; os.execv(sys.argv[1], sys.argv[1:])"


def written(name, **columns):
    pl.DataFrame(columns).write_csv(path := folder() / name, float_precision=6)
    return str(path)


def markers(rows):
    random = np.random.default_rng(0)
    label = random.random(rows) < 0.3
    return random.normal(size=(10, rows)) + random.normal(size=rows) + 0.5 * label, label


def large_panel():
    terms, label = markers(200_000)
    columns = {f"m{place}": row for place, row in enumerate(terms)}
    path = written("panel.csv", label=label.astype(int), **columns)
    combine = [word for name in columns for word in ("--combine", name)]
    ours, peer = race(("-m", "rocviewer", "report", path, *combine), ("-c", PANEL, path))
    return ours[SECONDS], peer[SECONDS]


def small_panel():
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score

    terms, label = markers(500)
    folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=5)

    def seconds(work):
        began = time.process_time()
        work()
        return time.process_time() - began

    return tuple(
        min(seconds(work) for _ in range(3))
        for work in (
            lambda: fit_panel(terms, Sample(terms[0], label)),
            lambda: cross_val_score(LogisticRegression(C=np.inf), terms.T, label, cv=folds),
        )
    )


def follow_up():
    random = np.random.default_rng(0)
    a, b = random.normal(size=(2, 10**6))
    event, loss = random.exponential(6 * np.exp(-a - b / 2)), random.uniform(0, 12, 10**6)
    columns = {"years": np.minimum(event, loss), "event": (event < loss).astype(int)}
    path = written("follow-up.csv", **columns, a=a, b=b)
    horizons = [word for time in HORIZONS for word in ("--horizon", time)]
    ours, peer = race(
        ("-m", "rocviewer", "report", path, "--follow-up", "years", *horizons),
        ("-c", ELSEWHERE, SURVIVAL_PYTHON, "-c", SURVIVAL, path),
    )
    return ours[SECONDS], peer[SECONDS]


ROWS = {
    "A panel of 10 markers × 200,000 rows, from a file; scikit-learn": large_panel,
    "The same, the fit alone on 500 rows": small_panel,
}
if subprocess.run([SURVIVAL_PYTHON, "-c", "import sksurv"], capture_output=True).returncode == 0:
    ROWS["2 markers × 3 horizons × 1M rows, from a file; scikit-survival"] = follow_up
