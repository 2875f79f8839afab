"""Take an installed ROC Viewer through every library that it imports late.

Run this with a Python that has the app's libraries, such as the one in build/venv.
Everything is read from files, because a windowed program on Windows prints nothing.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl
import smoke_files
from PIL import Image
from scipy import stats

MOST_SECONDS = 300
# No library of ours writes this format.
_OLD_EXCEL = Path(__file__).resolve().parents[1] / "tests/tables/formats/made-up-hidden.xls"


class App:
    def __init__(self, command: Sequence[str], folder: Path) -> None:
        self._command, self._folder = command, folder

    def make(self, name: str, *arguments: str | Path) -> Path:
        """The file that the app writes, when its path follows these arguments."""
        output = self._folder / name
        output.unlink(missing_ok=True)
        command = [*self._command, *arguments, output]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, timeout=MOST_SECONDS)
        said = done.stderr.decode(errors="replace")
        if done.returncode or "Traceback" in said or not output.exists():
            sys.exit(f"FAILED with status {done.returncode}: {' '.join(map(str, command))}\n{said}")
        return output

    def report(self, source: Path, *options: str) -> Any:
        return json.loads(self.make("report.json", "report", source, *options, "-o").read_bytes())


def expect(what: str, holds: bool) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def check_aucs(app: App, source: Path, table: pl.DataFrame) -> None:
    positives, negatives = (table.filter(label=one).drop("label") for one in (1, 0))
    pairs = len(positives) * len(negatives)
    right = [stats.mannwhitneyu(one, negatives[one.name]).statistic / pairs for one in positives]
    found = [curve["auc"] for curve in app.report(source)["curves"]]
    same = len(found) == len(right) and all(map(math.isclose, found, right))
    expect(f"the AUCs of {source.name}", same)


def check_old_excel(app: App, folder: Path) -> None:
    source = Path(shutil.copy(_OLD_EXCEL, folder))
    (curve,) = app.report(source, "--hidden-rows", "skip")["curves"]
    expect("the hidden row of an .xls file", (curve["positives"], curve["negatives"]) == (2, 1))


def check_tests(app: App, source: Path) -> None:
    pair = app.report(source, "--pairing", "unpaired")["comparisons"][0]
    right = 2 * stats.t.sf(abs(pair["statistic"]), pair["df"])
    expect("a t-test", math.isclose(pair["p"], right))
    omnibus = app.report(source, "--ci", "bootstrap", "--cutoff", "youden")["omnibus"]
    right = stats.f.sf(omnibus["f"], omnibus["df"], omnibus["df2"])
    expect("an F test, beside a bootstrap", math.isclose(omnibus["p"], right))


def check_exports(app: App, source: Path) -> None:
    for name, command, mark in (
        ("figure.pdf", "plot", b"/FontFile"),
        ("figure.svg", "plot", b"font/woff"),
        ("report.html", "report", b"image/svg+xml"),
        ("report.docx", "report", b"word/media/image1.png"),
        ("report.csv", "report", b"alpha"),
    ):
        expect(name, mark in app.make(name, command, source, "-o").read_bytes())
    for name in "figure.png", "figure.tiff":
        expect(name, is_drawn(app.make(name, "plot", source, "-o")))
    with zipfile.ZipFile(app.make("report.xlsx", "report", source, "-o")) as workbook:
        expect("report.xlsx", any(b"alpha" in workbook.read(one) for one in workbook.namelist()))


def is_drawn(picture: Path) -> bool:
    with Image.open(picture) as image:
        return image.convert("RGB").getcolors(maxcolors=100) is None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one table, and the window")
    parser.add_argument("folder", type=Path, help="where the inputs and outputs go")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="what starts the app")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    app, table = App(options.command, folder), smoke_files.study()
    text, *others = smoke_files.write_all(table, folder)
    project = app.make("study.rocproj", "report", text, "-o")
    check_aucs(app, project, table)
    if not options.quick:
        for source in others:
            check_aucs(app, source, table)
        check_old_excel(app, folder)
        check_tests(app, text)
        check_exports(app, text)
    expect("the window", is_drawn(app.make("window.png", project, "--screenshot")))


if __name__ == "__main__":
    main()
