"""Wear the window out: python -m tests.benchmarks.wear [--actions N] [--seed N]"""

import argparse
import ctypes
import faulthandler
import gc
import os
import platform
import resource
import sys
import tempfile
from collections import Counter
from pathlib import Path

_ROUNDS = 10
_HANG_SECONDS = 900
# The tour imports the code of every command and export, and caches are full by half way.
_MOST_GROWTH = 1.1
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if _GLIBC:
        # With a heap of its own, each thread keeps up to 64 MB of free pages that no trim returns.
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
    with tempfile.TemporaryDirectory() as folder:
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        os.environ["ROCVIEWER_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        wear(Path(folder), options.actions, options.seed)


def wear(folder, actions, seed):
    from PySide6.QtCore import qInstallMessageHandler

    from rocviewer.gui.window.application import Application, _log_without_screen
    from tests.wear.driver import Driver
    from tests.wear.tour import tour

    application = Application()
    application.setQuitOnLastWindowClosed(False)
    qInstallMessageHandler(_log_without_screen)
    faulthandler.enable()
    gc.disable()
    with Driver(folder, seed) as driver:
        print("actions  held MB  Qt objects  Python objects  peak MB")
        rounds = []
        for number in range(1 + _ROUNDS):
            faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
            driver.run(actions // _ROUNDS) if number else tour(driver)
            qt_objects, data = driver.leftovers()
            assert not data, f"{data} datasets outlive their project"
            rounds.append((_held_megabytes(), qt_objects, len(gc.get_objects())))
            counts = driver.done.total(), *rounds[-1], _peak_megabytes()
            print("{:7,} {:8.0f} {:11,} {:15,} {:8.0f}".format(*counts), flush=True)
        missed = driver.reach.missed(driver.user.window, driver.samples)
    print(f"Actions: {dict(driver.done.most_common())}\nChecks: {dict(driver.checks)}")
    print(f"Met: {dict(Counter(kind for kind, _ in +driver.reach.counts))}")
    assert not missed, f"never met: {missed}"
    for half_way, last in zip(rounds[_ROUNDS // 2], rounds[-1], strict=True):
        assert last <= _MOST_GROWTH * half_way, "memory grows"
    print("No exception, hang, stale number or growing memory.")


def _held_megabytes():
    """The peak is that of the largest figure so far, whose freed pages the allocator keeps."""
    if not _GLIBC:
        return _peak_megabytes()
    _GLIBC.malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def _peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


if __name__ == "__main__":
    main()
