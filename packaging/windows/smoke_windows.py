"""Use an installed ROC Viewer in the ways that are Windows' own. Run this on Windows.

smoke_windows.py FOLDER PROGRAM
"""

import _winapi
import ctypes
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import smoke_files
from smoke import MOST_SECONDS, expect

_SHARE_READING, _CLOSE = 1, 0x10
_WINDOWS = ctypes.WinDLL("user32")


def through_cmd(line: str, folder: Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(
        line, shell=True, cwd=folder, capture_output=True, encoding="utf-8", timeout=MOST_SECONDS
    )


def check_wildcards(program: str, folder: Path) -> None:
    said = through_cmd(f'"{program}" report *.csv --score alpha --format json', folder).stdout
    expect("*.csv in cmd", len(json.loads(said)["curves"]) == 2)


def check_quoted_limit(program: str, folder: Path) -> None:
    options = '--truth beta --truth-limit ">=0.5" --score alpha --format json'
    said = through_cmd(f'"{program}" report one.csv {options}', folder).stdout
    (curve,) = json.loads(said)["curves"]
    expect('">=0.5" in cmd', curve["positives"] == (smoke_files.study()["beta"] >= 0.5).sum())


def check_closed_pipe(program: str, folder: Path) -> None:
    command = [program, "report", "one.csv", "--table", "thresholds"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, **pipes) as app:
        app.stdout.close()
        said = app.stderr.read().decode()
    expect("a reader that has gone", app.returncode == 0 and "rror" not in said)


@contextmanager
def held_as_by_excel(file: Path) -> Iterator[None]:
    """Excel holds a file for writing, and lets others only read it."""
    access = _winapi.GENERIC_READ | _winapi.GENERIC_WRITE
    handle = _winapi.CreateFile(str(file), access, _SHARE_READING, 0, _winapi.OPEN_EXISTING, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


def check_writing_held(program: str, folder: Path) -> None:
    book = folder / "held.xlsx"
    book.write_bytes(b"as it was")
    with held_as_by_excel(book):
        done = through_cmd(f'"{program}" report one.csv -o held.xlsx', folder)
    refused = done.returncode == 2 and "open in another program" in done.stderr
    unharmed = book.read_bytes() == b"as it was" and not list(folder.glob("*.part"))
    expect("writing over a file that Excel holds", refused and unharmed)


def check_reading_held(program: str, folder: Path) -> None:
    table = smoke_files.study()
    for name, write in ("open.xlsx", table.write_excel), ("open.txt", table.write_csv):
        write(folder / name)
        with held_as_by_excel(folder / name):
            done = through_cmd(f'"{program}" report {name} --table summary', folder)
        expect(f"reading {name} while Excel holds it", "gamma" in done.stdout)


def window_named(part: str) -> int:
    """The handle of a window whose title has `part` in it, or 0."""
    window, title = 0, ctypes.create_unicode_buffer(200)
    while window := _WINDOWS.FindWindowExW(0, window, None, None):
        _WINDOWS.GetWindowTextW(window, title, len(title))
        if part in title.value:
            break
    return window


def soon(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + MOST_SECONDS
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.5)
    return bool(condition())


def check_double_click(program: str, folder: Path) -> None:
    through_cmd(f'"{program}" report one.csv -o clicked.rocproj', folder)
    os.startfile(folder / "clicked.rocproj")
    expect("a double click on a project", soon(lambda: window_named("clicked")))
    _WINDOWS.PostMessageW(window_named("clicked"), _CLOSE, 0, 0)
    expect("closing its window", soon(lambda: not window_named("clicked")))


def main() -> None:
    folder, program = Path(sys.argv[1]).resolve() / "Müller & 研究", shutil.which(sys.argv[2])
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in "one.csv", "two.csv":
        smoke_files.study().write_csv(folder / name)
    for check in (
        check_wildcards,
        check_quoted_limit,
        check_closed_pipe,
        check_writing_held,
        check_reading_held,
        check_double_click,
    ):
        check(program, folder)


if __name__ == "__main__":
    main()
