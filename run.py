#!/usr/bin/env python3
"""Set ROC Viewer up in .venv, then start it or test it.

    python3 run.py [ARGUMENT...]      the rocviewer command; with no argument, the window
    python3 run.py test               the linters, the type check and the tests
    python3 run.py test ARGUMENT...   pytest alone, with these arguments

This file keeps to the syntax of Python 3.6, so that an old Python gets as far as being told so.
"""

import contextlib
import ctypes
import hashlib
import importlib.util
import json
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        f"ROC Viewer needs Python {OLDEST_PYTHON[0]}.{OLDEST_PYTHON[1]} or newer, "
        f"and this is Python {platform.python_version()}."
    )

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if WINDOWS else "bin")
RECORD = VENV / "set-up.json"

CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], ["pytest"])
WITHOUT_WINDOW = ("report", "plot", "-h", "--help", "--version")

# What Qt's wheel links to and does not bring, with the Debian package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts")


def say(message: str) -> None:
    # Standard output belongs to the report.
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str]) -> bool:
    return subprocess.call(command, stdout=sys.stderr, cwd=ROOT) == 0


def program(name: str) -> str:
    return str(PROGRAMS / (name + ".exe" if WINDOWS else name))


def has_library(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def lacking_for_qt() -> dict[str, str]:
    """What this machine lacks for a window, each with its Debian package."""
    if sys.platform != "linux":
        return {}
    lacking = {name: package for name, package in QT_LIBRARIES.items() if not has_library(name)}
    if not any(any(Path(folder).expanduser().rglob("*.[ot]t[fc]")) for folder in FONT_FOLDERS):
        lacking["a font"] = "fonts-dejavu-core"
    return lacking


def is_debian() -> bool:
    return Path("/etc/debian_version").exists()


def provide(lacking: dict[str, str]) -> None:
    """Install system packages on Debian and Ubuntu. Elsewhere, or failing that, name them."""
    if not lacking:
        return
    if not is_debian():
        say(f"ROC Viewer needs these from your system's package manager: {', '.join(lacking)}")
        return
    packages = list(lacking.values())
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not sudo or shutil.which("sudo"):
        say(f"Installing the system packages that ROC Viewer needs: {' '.join(packages)}")
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        # One unreachable source fails the update, while the others may have all that we need.
        succeeds([*apt, "update"])
        if succeeds([*apt, "install", "-y", "--no-install-recommends", *packages]):
            return
    say(f"ROC Viewer needs an administrator to run: apt-get install {' '.join(packages)}")


@contextlib.contextmanager
def only_installer():
    """Make a start that comes during the set-up wait for it."""
    VENV.mkdir(exist_ok=True)
    with (VENV / "set-up.lock").open("a") as lock:
        if WINDOWS:
            import msvcrt

            while True:
                with contextlib.suppress(OSError):  # It gives up after ten seconds.
                    msvcrt.locking(lock.fileno(), msvcrt.LK_LOCK, 1)
                    break
        else:
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def recorded() -> dict:
    try:
        return json.loads(RECORD.read_text())
    except (OSError, ValueError):
        return {}


def wanted(testing: bool) -> dict:
    """The record of a finished set-up. The test tools, once asked for, are kept up to date."""
    return {
        "home": [str(ROOT), *sys.version_info[:2]],
        "pyproject": hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest(),
        "testing": testing or recorded().get("testing", False),
    }


def is_ready(testing: bool) -> bool:
    return recorded() == wanted(testing) and Path(program("python")).exists()


def make_venv() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        provide({"Python's venv and ensurepip": f"python3.{sys.version_info[1]}-venv"})
    if not WINDOWS:
        # venv keeps the links that it finds, even to a Python that has gone.
        for link in PROGRAMS.glob("python*"):
            link.unlink()
    base_python = getattr(sys, "_base_executable", sys.executable)
    if not succeeds([base_python, "-m", "venv", str(VENV)]):
        sys.exit(f"Could not make the Python environment {VENV}: see the message above.")


def install(testing: bool) -> None:
    before, after = recorded(), wanted(testing)
    # After an interruption, a move or a change of Python, pip would trust packages that are broken.
    sound = before.get("home", after["home"]) == after["home"] and all(
        Path(program(name)).exists() for name in ("python", "pip")
    )
    say(f"Installing ROC Viewer's Python packages into {VENV}. This takes a minute, once.")
    RECORD.write_text(json.dumps({**after, "home": "unfinished"}))
    if not sound:
        make_venv()
    pip = [program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip += [] if sound else ["--ignore-installed"]
    if not succeeds([*pip, "--editable", ".[test]" if after["testing"] else "."]):
        if sound:
            RECORD.write_text(json.dumps(before))
        sys.exit("Could not install the Python packages: see above. The next start tries again.")
    RECORD.write_text(json.dumps(after))


def set_up(testing: bool) -> None:
    if not is_ready(testing):
        with only_installer():
            if not is_ready(testing):
                install(testing)


def test(pytest_arguments: list[str]) -> int:
    if pytest_arguments:
        return subprocess.call([program("pytest"), *pytest_arguments], cwd=ROOT)
    failed = []
    for name, *arguments in CHECKS:
        title = " ".join([name, *arguments])
        say(f"== {title}")
        if subprocess.call([program(name), *arguments], cwd=ROOT) != 0:
            failed.append(title)
    if failed:
        say(f"Failed: {', '.join(failed)}")
    return 1 if failed else 0


def main(arguments: list[str]) -> int:
    first = arguments[0] if arguments else ""
    if first not in WITHOUT_WINDOW:
        provide(lacking_for_qt())
    set_up(testing=first == "test")
    if first == "test":
        return test(arguments[1:])
    command = [program("rocviewer"), *arguments]
    if not WINDOWS:  # There, exec would return to the prompt at once and lose the exit status.
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not start ROC Viewer: {error}")
