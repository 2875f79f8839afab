"""A report with every interval by formula, beside a plain one. The target is at most twice as long.

Each of `ROWS` returns the CPU seconds of both whole processes, the best of three.
"""

import resource
from functools import partial

from tests.benchmarks.peers.launch import normal_scores, run
from tests.benchmarks.tables import folder

INTERVALS = "--partial-fpr", 0, 0.2, "--at-specificity", 0.9


def cpu_seconds(*words):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run("-m", "rocviewer", *words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def commands(rows, command):
    """With every interval, and plain. Only a figure has the band."""
    data = normal_scores(rows)
    if command == "report":
        plain = "report", data, "--format", "json"
        return (*plain, *INTERVALS, "--precision-ci"), plain
    plain = "plot", data, "-o", str(folder() / "out.png")
    return (*plain, *INTERVALS, "--band"), plain


def beside_plain(rows, command):
    runs = [[cpu_seconds(*words) for words in commands(rows, command)] for _ in range(3)]
    return tuple(map(min, zip(*runs, strict=True)))


ROWS = {
    "`report` with every interval, 2M rows; a plain one": partial(
        beside_plain, 2 * 10**6, "report"
    ),
    "The same, 10M rows": partial(beside_plain, 10**7, "report"),
    "`plot` with the band too, 10M rows; a plain one": partial(beside_plain, 10**7, "plot"),
}
