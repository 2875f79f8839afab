"""The statistics beside their fastest peers, on the same made-up data in the same run.

Each of `ROWS` returns our seconds and the peer's. Both start from arrays in memory, and their
answers must agree. A time is the best of three runs, or of fewer once they have taken 10 s.
"""

import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from rocviewer.stats.auc.area import auc
from rocviewer.stats.auc.band import band
from rocviewer.stats.auc.delong import placements
from rocviewer.stats.auc.inference import auc_inference
from rocviewer.stats.compare.delong import paired_delong
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import tally


def bootstrap_aucs():
    import rapidstats

    positive, scores, _ = _cases(100_000)
    sample = Sample(scores, positive)
    ours, result = _timed(lambda: auc_inference(sample, tally(sample), method="bootstrap"))
    theirs, (low, _, high) = _timed(
        lambda: rapidstats.Bootstrap(2000, seed=0).roc_auc(positive, scores)
    )
    np.testing.assert_allclose([result.interval.low, result.interval.high], [low, high], atol=1e-3)
    return ours, theirs


def pointwise_band():
    positive, scores, _ = _cases(10_000)
    sample = Sample(scores, positive)
    ours, result = _timed(lambda: band(sample, tally(sample), method="bootstrap"))
    theirs, limits = _timed_in_r(
        "ci.se(curve(a), specificities = seq(0, 1, 0.01), progress = 'none')[81, c(1, 3)]",
        y=positive,
        a=scores,
    )
    np.testing.assert_allclose([result.low[20], result.high[20]], limits, atol=5e-3)
    return ours, theirs


def paired_test():
    positive, first, second = _cases(1_000_000)
    samples = Sample(first, positive), Sample(second, positive)
    ours, result = _timed(lambda: paired_delong(*(placements(s, tally(s)) for s in samples)))
    theirs, statistic = _timed_in_r(
        "roc.test(curve(a), curve(b), method = 'delong')$statistic", y=positive, a=first, b=second
    )
    np.testing.assert_allclose(result.statistic, statistic, rtol=1e-8)
    return ours, theirs


def auc_of_arrays():
    import rapidstats
    import scors

    positive, scores, _ = _cases(10_000_000)
    ours, area = _timed(lambda: auc(tally(Sample(scores, positive))))
    seconds, areas = zip(
        _timed(lambda: scors.roc_auc(positive, scores)),
        _timed(lambda: rapidstats.metrics.roc_auc(positive, scores)),
        strict=True,
    )
    np.testing.assert_allclose(areas, area, rtol=1e-9)
    return ours, min(seconds)


ROWS = {
    "AUC of 10M rows; the faster of scors and rapidstats": auc_of_arrays,
    "2,000 bootstrap AUCs of 100,000 rows; rapidstats": bootstrap_aucs,
    "Bootstrap band of 10,000 rows; pROC": pointwise_band,
    "Two curves and DeLong's test, 1M rows; pROC": paired_test,
}


def _cases(rows):
    """The truth and two correlated scores, whose AUCs are about 0.76 and 0.73."""
    random = np.random.default_rng(0)
    positive = random.random(rows) < 0.3
    first = random.normal(size=rows) + positive
    return positive, first, first + random.normal(0, 0.6, rows)


def _timed(work):
    seconds = []
    while len(seconds) < 3 and sum(seconds) < 10:
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result


def _timed_in_r(expression, **columns):
    """The same for R, leaving out its start and the reading of the columns."""
    with tempfile.TemporaryDirectory() as folder:
        script = ["suppressMessages(library(pROC)); set.seed(0); seconds <- c()"]
        for name, column in columns.items():
            column.astype(float).tofile(Path(folder, name))
            script.append(f"{name} <- readBin('{name}', 'double', {len(column)})")
        script += [
            "curve <- function(s) roc(y, s, levels = c(0, 1), direction = '<', quiet = TRUE)",
            "while (length(seconds) < 3 && sum(seconds) < 10)",
            f"  seconds <- c(seconds, system.time(result <- {expression})[['elapsed']])",
            "cat(sprintf('%.17g', c(min(seconds), result)))",
        ]
        Path(folder, "peer.R").write_text("\n".join(script))
        output = subprocess.check_output(["Rscript", "peer.R"], cwd=folder, text=True)
    seconds, *result = map(float, output.split())
    return seconds, result
