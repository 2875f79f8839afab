"""Projects and table files of 10M rows, each beside a peer.

Each of `ROWS` returns our seconds and the peer's.
"""

import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from rocviewer.analysis.sheets.sheet import Sheet, SheetColumn
from rocviewer.document.project import open_project, save_project
from rocviewer.export.tables.file import write_table
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.made_up_projects import document_of

CASES = 10_000_000
SCRATCH = tempfile.TemporaryDirectory()


def seconds(work, repeats=3):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(repeats))


@cache
def loaded():
    """A document of two scores, where to save it, and the seconds that its CSV takes to load."""
    random = np.random.default_rng(0)
    truth = random.integers(0, 2, CASES)
    table = Path(SCRATCH.name) / "made-up.csv"
    scores = {name: random.normal(truth).round(6) for name in "ab"}
    pl.DataFrame({"label": truth, **scores}).write_csv(table)
    recipe = Recipe(str(table))
    return document_of(load(recipe)), table.with_suffix(".rocproj"), seconds(lambda: load(recipe))


def saving():
    document, project, loading = loaded()
    return seconds(lambda: save_project(document, project)), loading


def opening():
    document, project, loading = loaded()
    save_project(document, project)
    return seconds(lambda: open_project(project)), loading


def exporting():
    """pandas gets a tenth of the rows, and its time is multiplied by ten."""
    import pandas as pd

    steps = np.arange(CASES, dtype=float)
    columns = {"Threshold": np.sqrt(steps), "TP": steps, "FP": steps, "Sensitivity": steps / CASES}
    sheet = Sheet(
        tuple(SheetColumn(title, title, str) for title in columns),
        CASES,
        lambda start, stop: [values[start:stop] for values in columns.values()],
        title="Thresholds",
    )
    file, frame = Path(SCRATCH.name) / "table.csv", pd.DataFrame(columns)[::10]
    ours = seconds(lambda: write_table([sheet], file), 2)
    return ours, 10 * seconds(lambda: frame.to_csv(file, index=False), 1)


ROWS = {
    "Saving a project of 10M rows; loading its CSV": saving,
    "Opening that project; loading its CSV": opening,
    "Writing a table of 10M rows as CSV; pandas": exporting,
}
