"""Prints the tables of docs/validation.md, from seeded made-up data."""

import argparse
import sys
from dataclasses import replace
from functools import partial

from tests.benchmarks.validation import comparisons, curves, cutoffs, plans, searches, studies
from tests.benchmarks.validation.simulation import lines

TABLES = {
    "curves": curves.INTERVALS,
    "further": curves.FURTHER,
    "cutoffs": cutoffs.FIXED,
    "chosen": cutoffs.CHOSEN,
    "differences": comparisons.DIFFERENCES,
    "tests": comparisons.TESTS,
    "resampled": comparisons.RESAMPLED,
    "searches": searches.SEARCHES,
    "plans": plans.POWERS,
    "panels": studies.PANELS,
    "cohorts": studies.COHORTS,
    "readers": studies.READERS,
}
EXACT = {"proportions": cutoffs.exact_lines, "precision": plans.precision_lines}


def main():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks.validation", description=__doc__
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join([*TABLES, *EXACT]))
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of draws")
    parser.add_argument("--seed", type=int, default=0, help="another gives fresh draws")
    parser.add_argument("--row", action="append", help="only the row of this title")
    parser.add_argument("--column", action="append", help="only the column of this title")
    options = parser.parse_args()

    def chosen(among, titles):
        return [one for one in among if not titles or one.title in titles]

    for part in options.parts or [*TABLES, *EXACT]:
        if part in EXACT:
            found = EXACT[part]()
        else:
            table = TABLES[part]
            rows, columns = chosen(table.rows, options.row), chosen(table.columns, options.column)
            table = replace(table, rows=rows, columns=columns)
            found = lines(table, options.scale, options.seed, partial(print, file=sys.stderr))
        for line in found:
            print(line, flush=True)
        print()


if __name__ == "__main__":
    main()
