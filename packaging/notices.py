"""One file with the licence of ROC Viewer and of all that is frozen with it."""

import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from contents import is_from_linux

FILE_NAME = "LICENCES.txt"

_HERE = Path(__file__).resolve().parent
_LICENCE_FILE = re.compile(r"(^|/)(licenses/|(LICEN[CS]E|COPYING|NOTICE)[^/]*$)")
_QT_TEXTS = [_HERE / "licences" / name for name in ("Qt.txt", "LGPL-3.0.txt", "GPL-3.0.txt")]
# Their wheels hold no licence text.
_SUPPLIED = {
    "pyside6_essentials": [*_QT_TEXTS, _HERE / "licences" / "ICU.txt"],
    "shiboken6": _QT_TEXTS[:1],
}

Section = tuple[str, list[Path]]


def write(target: Path, sources: Iterable[str]) -> None:
    """`sources` are the files that went into the app. A package with no licence stops the build."""
    frozen = {source for source in sources if source}
    sections = [*_packages(frozen), _python(), *_system_libraries(frozen)]
    parts = ["ROC Viewer is made of:\n", *(f"  {title}" for title, _ in sections)]
    for title, files in sections:
        if not files:
            sys.exit(f"No licence text was found for {title}.")
        parts.append(f"\n{'=' * 79}\n{title}\n{'=' * 79}\n")
        parts += [file.read_text("utf-8", "replace") for file in files]
    target.write_text("\n".join(parts), "utf-8")


def _packages(frozen: set[str]) -> Iterator[Section]:
    paths = set(map(Path, frozen))
    installed = sorted(
        metadata.distributions(), key=lambda one: (one.name != "rocviewer", one.name.lower())
    )
    for package in installed:
        files = {file.as_posix(): Path(file.locate()) for file in package.files or []}
        if not paths.isdisjoint(files.values()):
            own = [path for name, path in sorted(files.items()) if _LICENCE_FILE.search(name)]
            yield f"{package.name} {package.version}", _SUPPLIED.get(package.name.lower(), own)


def _python() -> Section:
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    # conda calls it LICENSE_PYTHON.txt.
    files = [file for place in places for file in sorted(place.glob("LICENSE*.txt"))]
    return f"Python {sys.version.split()[0]}", files[:1]


def _system_libraries(frozen: set[str]) -> Iterator[Section]:
    names = sorted({Path(source).name for source in frozen if is_from_linux(source)})
    if not names:
        return
    query = ["dpkg-query", "--search", *(f"*/{name}" for name in names)]
    owners = subprocess.run(query, check=True, capture_output=True, text=True).stdout
    for package in sorted({line.split(":")[0] for line in owners.splitlines()}):
        yield package, [Path("/usr/share/doc", package, "copyright")]
