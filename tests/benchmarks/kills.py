"""Kill a process while it saves a project, and see that the file is always one whole version.

Run `python -m tests.benchmarks.kills [KILLS [ROWS]]`.
"""

import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle
from pathlib import Path

from rocviewer.document.project import open_project, save_project
from tests.made_up_projects import document_of, flattened, made_up


def versions(folder, rows):
    return [document_of(made_up(folder, rows=rows, seed=seed)) for seed in (1, 2)]


def save_for_ever(path, rows, report):
    """Reports how long each save took."""
    for document in cycle(versions(path.parent, rows)):
        start = time.perf_counter()
        save_project(document, path)
        report.send(time.perf_counter() - start)


def run(folder: Path, kills: int, rows: int) -> Counter:
    path, chance, seen = folder / "p.rocproj", random.Random(0), Counter()
    whole = [flattened(document) for document in versions(folder, rows)]
    processes = multiprocessing.get_context("spawn")
    for _ in range(kills):
        reports, report = processes.Pipe(duplex=False)
        saver = processes.Process(target=save_for_ever, args=(path, rows, report))
        saver.start()
        report.close()
        time.sleep(chance.uniform(0, 2) * reports.recv())
        saver.kill()
        saver.join()
        seen["whole"] += flattened(open_project(path)) in whole
        drafts = len(list(folder.glob("*.part")))
        seen["killed with a draft open"] += drafts > 0
        seen["most drafts at a time"] = max(seen["most drafts at a time"], drafts)
    return seen


if __name__ == "__main__":
    kills, rows = [*map(int, sys.argv[1:]), *(100, 1_000_000)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch:
        outcome = run(Path(scratch).resolve(), kills, rows)
    print(f"{kills} kills, {rows:,} rows:", dict(outcome))
    sys.exit(outcome["whole"] != kills)
