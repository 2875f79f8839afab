"""The table of docs/speed.md, with every peer in the same run. Linux only.

python -m tests.benchmarks [PART…]
"""

import importlib
import subprocess
import sys

PARTS = (
    "launch",
    "reading",
    "python_call",
    "inference",
    "intervals",
    "cutoffs",
    "multiclass",
    "exploring",
    "studies",
    "frames",
    "projects",
)


def print_rows(part):
    for name, row in importlib.import_module(f"tests.benchmarks.peers.{part}").ROWS.items():
        ours, peer = row()
        figures = (
            f"{value:,.0f} MB" if "memory" in name else _time(value) for value in (ours, peer)
        )
        ratio = f"{peer / ours:.{2 if peer < 3 * ours else 1 if peer < 10 * ours else 0}f}×"
        print(f"| {name} | {' | '.join(figures)} | {ratio} |", flush=True)


def _time(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


if sys.argv[1:2] == ["--part"]:
    print_rows(sys.argv[2])
else:
    print("| Work, and the peer | ROC Viewer | Peer | Peer ÷ ours |\n|---|---|---|---|", flush=True)
    # A process for each part, so that none inherits another's memory or Qt application.
    for part in sys.argv[1:] or PARTS:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", "--part", part], check=True)
