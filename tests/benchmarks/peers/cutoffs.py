"""From 10M rows to a cut-off or a view's statistics, beside scikit-learn and SciPy.

Each of `ROWS` returns our seconds and the peer's.
Ours include counting the tally, which the application does only once for a curve.
"""

import time
from functools import cache, partial

import numpy as np
from scipy.spatial import ConvexHull
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

from rocviewer.stats.auc.hull import convex_hull
from rocviewer.stats.auc.precision_recall import average_precision
from rocviewer.stats.calibration.fit import calibration
from rocviewer.stats.calibration.reliability import reliability
from rocviewer.stats.core.tally import tally
from rocviewer.stats.cutoffs.rules import youden
from tests.stats.weighed_cases import risks


@cache
def sample():
    return risks(10_000_000)


def peer_youden(truth, scores):
    fpr, tpr, thresholds = metrics.roc_curve(truth, scores)
    return thresholds[np.argmax(tpr - fpr)]


def peer_hull(truth, scores):
    return ConvexHull(np.column_stack(metrics.roc_curve(truth, scores)[:2]))


def peer_calibration(truth, scores):
    """Without the intercept, which scikit-learn cannot fit at a fixed slope."""
    fit = LogisticRegression(C=np.inf).fit(logit(scores)[:, None], truth)
    return metrics.brier_score_loss(truth, scores), fit.coef_


def best_of_two(work):
    seconds = []
    for _ in range(2):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    return min(seconds)


def race(ours, peers):
    cases = sample()
    return (
        best_of_two(lambda: ours(cases, tally(cases))),
        best_of_two(lambda: peers(cases.positive, cases.scores)),
    )


ROWS = {
    f"{name}, 10M rows; scikit-learn": partial(race, ours, peers)
    for name, ours, peers in (
        ("Youden's cut-off", lambda _, counts: youden(counts), peer_youden),
        (
            "Average precision",
            lambda _, counts: average_precision(counts),
            metrics.average_precision_score,
        ),
        ("Convex hull", lambda _, counts: convex_hull(counts), peer_hull),
        ("Brier score, slope and intercept", calibration, peer_calibration),
        ("Reliability diagram", reliability, partial(calibration_curve, n_bins=10)),
    )
}
