"""Every feature through the command line: the seconds of one whole process, from launch to exit.

    python -m tests.benchmarks.command_line [KIND…]

Resampling has 100 replicates. On 10M rows, the slowest features and the further
formats of a figure are left out.
"""

import compileall
import sys
from functools import partial
from pathlib import Path

import rocviewer
from tests.benchmarks.peers.launch import SECONDS, run
from tests.benchmarks.tables import folder, table

LARGEST = "10M rows"
KINDS = {
    "100 rows": partial(table, 100),
    "100k rows": partial(table, 10**5),
    LARGEST: partial(table, 10**7, decimals=9),
    "100k, rare": partial(table, 10**5, prevalence=0.001),
    "1M, ties": partial(table, 10**6, decimals=2),
    "10 × 20k": partial(table, 20_000, scores=10),
}
FEW = "--replicates 100"
RULES = "youden", "corner", "cost", "utility", "sensitivity=0.9", "specificity=0.9", "0.5"
VIEWS = "precision-recall", "scores", "cutoffs", "calibration", "net-benefit", "forest"
# FILE is the column's table, and FAMILIES its like with one score, 200 sites, 365 days, 10 folds.
FEATURES = {
    "report": "report FILE",
    "report as JSON": "report FILE --format json",
    **{
        f"CSV: {key}": f"report FILE --table {key} -o out.csv"
        for key in ("summary", "compare", "precision", "calibration", "thresholds")
    },
    "CSV: subgroups": "report FAMILIES --by fold --cutoff 0.5 --table subgroups -o out.csv",
    "CSV: periods": "report FAMILIES --time day --period day --table periods -o out.csv",
    "folds": "report FAMILIES --fold fold",
    "200 groups": "report FAMILIES --by site",
    **{f"cut-off: {rule}": f"report FILE --table cutoffs --cutoff {rule}" for rule in RULES},
    "partial AUC": "report FILE --table partial --partial-fpr 0 0.1",
    "at a specificity": "report FILE --table at-specificity --at-specificity 0.9",
    "bootstrap: AUC": f"report FILE --table summary --ci bootstrap {FEW}",
    "bootstrap: precision": f"report FILE --table precision --precision-ci --ci bootstrap {FEW}",
    "bootstrap: cut-off": f"report FILE --table cutoffs --cutoff youden --honest {FEW}",
    "bootstrap test": f"report FILE --table compare --test bootstrap {FEW}",
    "permutation test": f"report FILE --table compare --test permutation {FEW}",
    "workbook": "report FILE -o out.xlsx",
    "points: workbook": "report FILE --points -o out.xlsx",
    "points: text": "report FILE --points",
    "points: JSON": "report FILE --points --format json",
    "HTML report": "report FILE -o out.html",
    **{f"plot: {form}": f"plot FILE -o out.{form}" for form in ("pdf", "svg", "png", "tiff")},
    **{f"plot: {view}": f"plot FILE --view {view} -o out.pdf" for view in VIEWS},
    "plot: monitoring": "plot FAMILIES --time day --period day --view monitoring -o out.pdf",
    "plot: 200 groups": "plot FAMILIES --by site -o out.pdf",
    "save a project": "report FILE -o out.rocproj",
    "read that project": "report out.rocproj --table summary",
}
NOT_ON_THE_LARGEST = {
    *("bootstrap: precision", "bootstrap: cut-off", "bootstrap test"),
    *("points: workbook", "points: text", "points: JSON"),
    *("plot: svg", "plot: png", "plot: tiff"),
}


def arguments(command, make):
    for word in command.split():
        if word == "FILE":
            yield make()
        elif word == "FAMILIES":
            yield from (make(scores=1, families=True), "--score", "model1")
        else:
            yield folder() / word if word.startswith("out.") else word


def cell(name, kind):
    if kind == LARGEST and name in NOT_ON_THE_LARGEST:
        return ""
    words = map(str, arguments(FEATURES[name], KINDS[kind]))
    return f"{run('-m', 'rocviewer', *words)[SECONDS]:.2f}"


def print_table(kinds=tuple(KINDS)):
    compileall.compile_dir(Path(rocviewer.__file__).parent, quiet=1)
    columns = [[cell(name, kind) for name in FEATURES] for kind in kinds]
    print(f"| Seconds | {' | '.join(kinds)} |\n|---{'|---' * len(kinds)}|")
    for row in zip(FEATURES, *columns, strict=True):
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    print_table(sys.argv[1:] or tuple(KINDS))
