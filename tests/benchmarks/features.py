"""Each kind of study at its usual size and at ten times that, by all three routes.

    python -m tests.benchmarks.features [STUDY…] [--steps]

The command line is a whole process, and Python a second call of `rocviewer.report`. The window
opens the study, then shows every table and view, opens every dialog and writes every export.
With `--steps`, the slowest steps of the window are listed too. The data are made up.
"""

import json
import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyreadstat

from tests.benchmarks.peers.launch import SECONDS, run
from tests.benchmarks.tables import folder, private_environment
from tests.benchmarks.window import toured

CALL = """
import json, sys, time, warnings, rocviewer
warnings.simplefilter("ignore")
files, options = json.loads(sys.argv[1])
rocviewer.report({"label": [0, 1, 0, 1], "score": [0.1, 0.4, 0.5, 0.8]})
began = time.perf_counter()
rocviewer.report(files, **options)
print(time.perf_counter() - began)
"""


def cohort(rows, markers=2, covariates=0, seed=0):
    random = np.random.default_rng(rows)
    label = random.random(rows) < 0.3
    columns = {"label": label.astype(np.int8)}
    random = np.random.default_rng([rows, seed])
    for at in range(markers):
        columns[f"m{at}"] = (random.normal(size=rows) + label * random.uniform(0.3, 1.5)).round(5)
    for at in range(covariates // 2):
        columns[f"kind{at}"] = np.array([f"v{n}" for n in range(4 + at)])[
            random.integers(4 + at, size=rows)
        ]
        columns[f"size{at}"] = random.gamma(2, 30, rows).round(1)
    return pl.DataFrame(columns)


def monitored(rows):
    random = np.random.default_rng(rows)
    return cohort(rows, 1).with_columns(
        m0=1 / (1 + (-pl.col("m0")).exp()),
        site=random.integers(0, 200, rows),
        day=np.datetime64("2026-01-01") + random.integers(0, 365, rows),
        fold=random.integers(0, 10, rows),
    )


def followed(rows):
    random = np.random.default_rng(rows)
    a, b = random.normal(size=(2, rows))
    event, loss = random.exponential(6 * np.exp(-a - b / 2)), random.uniform(0, 12, rows)
    years, died = np.minimum(event, loss).round(3), (event < loss).astype(int)
    return pl.DataFrame({"years": years, "event": died, "a": a.round(5), "b": b.round(5)})


def ratings(cases):
    return pl.concat(
        cohort(cases, 1, seed=2 * reader + test).select(
            "label",
            case=pl.int_range(cases),
            reader=pl.lit(f"R{reader}"),
            modality=pl.lit("AB"[test]),
            rating=(pl.col("m0") * 10).round(),
        )
        for reader in range(8)
        for test in (0, 1)
    )


def classes(count):
    random = np.random.default_rng(count)
    label = random.integers(0, count, 10_000)
    shares = np.exp(random.normal(size=(len(label), count)) + 2 * np.eye(count)[label])
    shares = (shares / shares.sum(axis=1, keepdims=True)).round(8)
    return pl.DataFrame(shares, [f"p_{n}" for n in range(count)]).with_columns(label=label)


def models(count):
    named = pl.format("case{}", pl.int_range(50_000))
    return [cohort(50_000, 1, seed=at).with_columns(id=named) for at in range(count)]


def in_columns(genes):
    cells = cohort(100, genes).cast(pl.Float64)
    return cells.transpose(include_header=True, header_name="gene")


def as_pandas_writes(orient, table, path):
    pd.DataFrame(table.to_dict(as_series=False)).to_json(path, orient=orient)


WRITERS = {
    "csv": pl.DataFrame.write_csv,
    "json": pl.DataFrame.write_json,
    "table.json": partial(as_pandas_writes, "table"),
    "index.json": partial(as_pandas_writes, "index"),
    "split.json": partial(as_pandas_writes, "split"),
    "feather": pl.DataFrame.write_ipc,
    "xlsx": pl.DataFrame.write_excel,
    "xpt": pyreadstat.write_xport,
}
TWO = {"score": ["m0", "m1"]}
EXPLAINED = partial(cohort, covariates=10)
# Its table or tables, their usual size, the options, and the format if it is not CSV.
STUDIES = {
    "two scores": (cohort, 10**6, {}),
    "ten scores": (partial(cohort, markers=10), 100_000, {}),
    "200 groups": (monitored, 200_000, {"score": "m0", "by": "site"}),
    "365 days": (monitored, 200_000, {"score": "m0", "time": "day", "period": "day"}),
    "ten folds": (monitored, 200_000, {"score": "m0", "fold": "fold"}),
    "chosen cases": (EXPLAINED, 20_000, TWO | {"where": ["size0>=40", "kind0!=v1"]}),
    "subgroups": (EXPLAINED, 20_000, TWO | {"by": "kind4", "cutoff": "youden"}),
    "slices": (partial(cohort, covariates=20), 100_000, TWO | {"slices": True, "cutoff": "f1"}),
    "many markers": (partial(cohort, 500), 49, {}),
    "screen": (partial(cohort, 100), 5000, {"screen": True}),
    "cases in columns": (in_columns, 2000, {"screen": True, "transpose": True}),
    "every interval": (
        cohort,
        100_000,
        {"partial_fpr": [0, 0.2], "at_specificity": [0.9, 0.95], "at_sensitivity": [0.9]}
        | {"precision_ci": True},
    ),
    "cut-offs and margins": (
        cohort,
        2000,
        {"cutoff": "youden", "margin": 0.05, "lr_bands": "0,1,2", "proportions": "exact"},
    ),
    "further measures": (
        cohort,
        100_000,
        {"measure": ["eer", "ef=0.01", "bedroc", "logauc", "binormal"]},
    ),
    "EER compared": (cohort, 10_000, {"compare": "eer"}),
    "panel": (partial(cohort, markers=10), 2000, {"combine": [f"m{at}" for at in range(10)]}),
    "follow-up": (followed, 10_000, {"follow_up": "years", "horizon": [1, 3, 5]}),
    "readers": (ratings, 500, {"reader": "reader", "by": "modality", "id": "case"}),
    "classes": (classes, 20, {}),
    "files by id": (models, 4, {}),
    "JSON": (cohort, 100_000, {}, "json"),
    "JSON with a schema": (cohort, 100_000, {}, "table.json"),
    "JSON by row": (cohort, 100_000, {}, "index.json"),
    "JSON in lists": (partial(cohort, markers=10), 100_000, TWO, "split.json"),
    "Excel": (EXPLAINED, 20_000, TWO, "xlsx"),
    "Feather": (cohort, 100_000, {}, "feather"),
    "SAS": (cohort, 100_000, {}, "xpt"),
}


def written(name, times):
    make, size, _, *kind = STUDIES[name]
    made, suffix = make(size * times), kind[0] if kind else "csv"
    tables = made if isinstance(made, list) else [made]
    paths = [str(folder() / f"made-up-{at}.{suffix}") for at in range(len(tables))]
    for table, path in zip(tables, paths, strict=True):
        WRITERS[suffix](table, path)
    return paths


def words_of(options):
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif name == "partial_fpr":
            yield from (flag, *map(str, value))
        else:
            yield from (f"{flag}={one}" for one in (value if isinstance(value, list) else [value]))


def timed(name, times):
    """Seconds through the command line and Python, and each step of the window with its stall."""
    files, options = written(name, times), STUDIES[name][2]
    words = [*files, *words_of(options)]
    call = [sys.executable, "-c", CALL, json.dumps([files, options])]
    return (
        run("-m", "rocviewer", "report", *words)[SECONDS],
        float(subprocess.check_output(call, env=private_environment())),
        toured(words),
    )


def print_table(names=tuple(STUDIES), listing=False):
    print("| Seconds, usual → tenfold | Command line | Python | Window opens | Slowest step |")
    print("|---|---|---|---|---|")
    for name in names:
        both = [timed(name, times) for times in (1, 10)]
        columns = zip(
            *((line, call, steps["load"][0], max(steps.values())[0]) for line, call, steps in both),
            strict=True,
        )
        cells = (f"{usual:.2f} → {tenfold:.2f}" for usual, tenfold in columns)
        stalls = sorted((stall, step) for *_, steps in both for step, (_, stall) in steps.items())
        stall = f"longest stall {stalls[-1][1]}: {stalls[-1][0] * 1e3:.0f} ms"
        print(f"| {name} | {' | '.join(cells)} | {stall} |", flush=True)
        for *_, steps in both if listing else ():
            for step, (took, stall) in steps.items():
                if took > 1.5 or stall > 0.08:
                    print(f"    {step}: {took:.2f} s, stall {stall * 1e3:.0f} ms", flush=True)


if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--steps"]
    print_table(named or tuple(STUDIES), "--steps" in sys.argv)
