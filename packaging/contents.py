"""What the frozen app holds, where that differs from what PyInstaller would collect."""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

Entry = tuple[str, str, str]
"""PyInstaller's record of a file: its place in the app, its source and its kind."""

# These are imported by name, or from compiled code, where PyInstaller does not look.
HIDDEN_PACKAGES = ["rocviewer", "pyreadstat", "narwhals._polars"]

_UNUSED_SCIPY = """
    cluster constants datasets differentiate fft fftpack integrate interpolate io linalg ndimage odr
    optimize signal sparse spatial stats
"""
_UNUSED_QT = "DBus Network PrintSupport Svg Test UiTools"
EXCLUDED_MODULES = [
    *(f"scipy.{name}" for name in _UNUSED_SCIPY.split()),
    *(f"PySide6.Qt{name}" for name in _UNUSED_QT.split()),
    *("PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"),
    *("curses", "pip", "readline", "setuptools", "sqlite3", "tkinter"),
]

EXCLUDED_START_HOOKS = [
    "pyi_rth_mplconfig",  # a new folder at each start, so every export would list the fonts again
    "pyi_rth_pyqtgraph_multiprocess",  # runs a script that the command line names
]

_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)\."
    r"|platformthemes/"
    r"|platforminputcontexts/lib(compose|ibus)"
    r"|wayland-decoration-client/libbradient"
    r"|wayland-shell-integration/libxdg-shell"
)
_UNUSED_DATA = re.compile(r"PySide6/(Qt/)?translations/|opengl32sw|mpl-data/(sample_data|images)/")
# Windows has these itself. Anaconda's ICU is not the one that Qt was built for.
_PART_OF_WINDOWS = re.compile(r"(icu\w*|ucrtbase|api-ms-win-[\w-]+)\.dll$", re.IGNORECASE)
_QT_LIBRARY = re.compile(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)(?:\.so[.\d]*$|\.dll$|\.framework/|$)")

# Of a Linux system's libraries, those that a desktop may lack or have in another version. The rest
# must be the user's own: a graphics driver or a font configuration fails with an older copy.
_CARRIED = re.compile(
    r"lib(python3|ssl\.|crypto\.|ffi\.|bz2\.|lzma\.|expat\.|uuid\.|mpdec\.|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|util|xkb)\.)"
)


def is_from_linux(source: str) -> bool:
    """Whether a file is the Linux system's, rather than that of Python or of a wheel."""
    return sys.platform == "linux" and bool(re.match(r"(/usr)?/lib(64)?/(?!python)", source))


def kept(entries: Iterable[Entry], links_of: Callable[[str], Iterable[str]]) -> set[Entry]:
    """`links_of` names the libraries that a binary file links to."""
    wanted = {entry for entry in entries if _is_wanted(entry)}
    # Qt's own libraries stay only if a module or a plugin that stays leads to them.
    used: set[str | None] = {None}
    pending = [entry for entry in wanted if "PySide6" in entry[0] and not _qt_library(entry[0])]
    while pending:
        _, source, kind = pending.pop()
        if kind in ("BINARY", "EXTENSION"):
            found = set(map(_qt_library, links_of(source))) - used
            used |= found
            pending += [entry for entry in wanted if _qt_library(entry[0]) in found]
    return {entry for entry in wanted if _qt_library(entry[0]) in used}


def _is_wanted(entry: Entry) -> bool:
    place, source, kind = Path(entry[0]).as_posix(), entry[1], entry[2]
    if kind == "BINARY" and is_from_linux(source):
        return bool(_CARRIED.match(place))
    if place.startswith("PySide6/") and "/plugins/" in place:
        return bool(_QT_PLUGINS.search(place))
    return not (_UNUSED_DATA.search(place) or _PART_OF_WINDOWS.match(place))


def _qt_library(path: str) -> str | None:
    match = _QT_LIBRARY.search(Path(path).as_posix())
    return match and match[1]
