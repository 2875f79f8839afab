#!/usr/bin/env python3
"""Build ROC Viewer for this system into dist/, from pinned versions in a venv of its own."""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
VENV = BUILD / "venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

_TOOLS = {
    "linux": ["dpkg-deb", "objdump", "tar", "xz"],
    "win32": ["makensis"],
    "darwin": ["hdiutil"],
}


def run(*command: str | Path, cwd: Path = BUILD) -> None:
    subprocess.run(command, check=True, cwd=cwd)


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def _pip(command: str, *arguments: str | Path) -> None:
    quietly = "--quiet", "--disable-pip-version-check"
    run(PYTHON, "-m", "pip", command, *quietly, "--no-deps", *arguments)


def _make_venv() -> None:
    """Anew whenever the pins or Python change, so that no stray package is frozen."""
    requirements, record = HERE / "requirements.txt", VENV / "made-from.txt"
    wanted = f"{sys.version}\n{VENV}\n{requirements.read_text('utf-8')}"
    if not record.exists() or record.read_text("utf-8") != wanted:
        print(f"Installing the pinned packages into {VENV}", flush=True)
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
        _pip("install", "--only-binary", ":all:", "--requirement", requirements)
        record.write_text(wanted, "utf-8")


def _install_wheel() -> None:
    # setuptools would pack whatever an earlier build left here, deleted modules included.
    emptied(BUILD / "lib")
    wheels = emptied(BUILD / "wheel")
    _pip("wheel", "--no-build-isolation", "--wheel-dir", wheels, ROOT)
    (wheel,) = wheels.iterdir()
    _pip("install", "--force-reinstall", wheel)
    shutil.copy(wheel, DIST)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app-only", action="store_true", help="stop at the app in build/frozen")
    options = parser.parse_args()
    tools = [] if options.app_only else _TOOLS[sys.platform]
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        sys.exit(f"The build needs these on the PATH: {', '.join(missing)}. See docs/building.md.")
    os.umask(0o022)
    DIST.mkdir(exist_ok=True)
    _make_venv()
    _install_wheel()
    folders = "--distpath", emptied(BUILD / "frozen"), "--workpath", emptied(BUILD / "pyinstaller")
    print("Freezing the app", flush=True)
    run(PYTHON, "-m", "PyInstaller", "--log-level", "WARN", *folders, HERE / "rocviewer.spec")
    if not options.app_only:
        run(PYTHON, HERE / "installers.py")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"The build failed at: {' '.join(map(str, error.cmd))}")
