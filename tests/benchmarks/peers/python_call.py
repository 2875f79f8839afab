"""`rocviewer.report` on arrays, beside scikit-learn's curve and area."""

import time
from functools import partial

import numpy as np
from sklearn.metrics import roc_auc_score, roc_curve

import rocviewer


def on_arrays(rows, repeats):
    random = np.random.default_rng(0)
    truth = (random.random(rows) < 0.3).astype(int)
    scores = truth + random.normal(size=rows)
    ours, theirs = [], []
    for _ in range(repeats):
        began = time.perf_counter()
        found = rocviewer.report({"truth": truth, "score": scores})["curves"][0]["auc"]
        between = time.perf_counter()
        roc_curve(truth, scores)
        wanted = roc_auc_score(truth, scores)
        ours.append(between - began)
        theirs.append(time.perf_counter() - between)
        np.testing.assert_allclose(found, wanted)
    return min(ours), min(theirs)


ROWS = {
    "`rocviewer.report` on arrays of 200 rows; scikit-learn": partial(on_arrays, 200, 20),
    "The same, 10M rows": partial(on_arrays, 10**7, 1),
}
