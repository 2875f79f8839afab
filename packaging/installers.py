"""The frozen app as this system's downloads. build.py runs this in its venv."""

import os
import platform
import shutil
import sys
from pathlib import Path
from string import Template

from build import BUILD, DIST, HERE, ROOT, emptied, run
from notices import FILE_NAME
from PIL import Image

from rocviewer.version import __version__

_FROZEN = BUILD / "frozen"
_ICONS = ROOT / "rocviewer" / "resources" / "icons"
_STEM = f"rocviewer-{__version__}"
_MACHINE = platform.machine().lower()
_SETUP = DIST / f"{_STEM}-windows-{_MACHINE}-setup.exe"
_DEBIAN_MACHINES = {"x86_64": "amd64", "aarch64": "arm64"}
_XZ_LEVEL = 1  # Level 3 takes four times as long, to save a twentieth.


def portable_archive() -> Path:
    target = DIST / f"{_STEM}-linux-{_MACHINE}.tar.xz"
    ownerless = "--owner=0", "--group=0", "--numeric-owner"
    xz = f"--use-compress-program=xz -T0 -{_XZ_LEVEL}"
    run(
        "tar", "--create", "--sort=name", *ownerless, xz, "--file", target, "rocviewer", cwd=_FROZEN
    )
    return target


def debian_package() -> Path:
    stage = emptied(BUILD / "stage")
    app, share = stage / "usr/lib/rocviewer", stage / "usr/share"
    shutil.copytree(_FROZEN / "rocviewer", app, symlinks=True)
    (stage / "usr/bin").mkdir()
    (stage / "usr/bin/rocviewer").symlink_to("../lib/rocviewer/rocviewer")
    # dpkg's triggers refresh the menu, the file types and the icons, so no script is needed.
    for source, place in (
        (HERE / "linux/rocviewer.desktop", "applications/rocviewer.desktop"),
        (HERE / "linux/rocviewer.xml", "mime/packages/rocviewer.xml"),
        (_ICONS / "rocviewer.png", "icons/hicolor/256x256/apps/rocviewer.png"),
        (_ICONS / "rocviewer.svg", "icons/hicolor/scalable/apps/rocviewer.svg"),
        (app / "_internal" / FILE_NAME, "doc/rocviewer/copyright"),
    ):
        (share / place).parent.mkdir(parents=True)
        shutil.copyfile(source, share / place)
    machine = _DEBIAN_MACHINES[_MACHINE]
    control = Template((HERE / "linux/control").read_text("utf-8")).substitute(
        version=__version__,
        machine=machine,
        glibc=platform.libc_ver()[1],
        kilobytes=sum(file.lstat().st_size for file in stage.rglob("*")) // 1024,
    )
    (stage / "DEBIAN").mkdir()
    (stage / "DEBIAN/control").write_text(control, "utf-8")
    target = DIST / f"rocviewer_{__version__}_{machine}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", f"-z{_XZ_LEVEL}", "--build", stage, target)
    return target


def installer_script() -> Path:
    """Its paths are relative, so that the makensis of any system can compile it."""
    stage = emptied(BUILD / "stage")
    Image.open(_ICONS / "rocviewer.png").save(stage / "rocviewer.ico")
    places = {"APP": _FROZEN / "rocviewer", "ICON": stage / "rocviewer.ico", "TARGET": _SETUP}
    lines = [
        f'!define VERSION "{__version__}"',
        *(f'!define {name} "{os.path.relpath(path, stage)}"' for name, path in places.items()),
        f'!include "{os.path.relpath(HERE / "windows" / "installer.nsi", stage)}"',
    ]
    script = stage / "setup.nsi"
    script.write_text("\n".join(lines), "utf-8")
    return script


def windows_installer() -> Path:
    run("makensis", "-V2", "-WX", installer_script())
    return _SETUP


def disk_image() -> Path:
    stage = emptied(BUILD / "stage")
    target = DIST / f"{_STEM}-macos-{_MACHINE}.dmg"
    run("ditto", _FROZEN / "ROC Viewer.app", stage / "ROC Viewer.app")
    (stage / "Applications").symlink_to("/Applications")
    options = "-ov", "-format", "ULMO", "-fs", "HFS+", "-volname", "ROC Viewer"
    run("hdiutil", "create", *options, "-srcfolder", stage, target)
    return target


_MAKERS = {
    "linux": [portable_archive, debian_package],
    "win32": [windows_installer],
    "darwin": [disk_image],
}

if __name__ == "__main__":
    for make in _MAKERS[sys.platform]:
        made = make()
        print(f"Made {made} ({made.stat().st_size / 1e6:.0f} MB)", flush=True)
