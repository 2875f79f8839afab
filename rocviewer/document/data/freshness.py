"""Whether source files have changed, and whether their new content is whole."""

import time
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset, Points, SourceFile
from rocviewer.tables.formats.fingerprint import Stamp, digest_of, stamp_of
from rocviewer.tables.formats.parts import files_of
from rocviewer.tables.load import load
from rocviewer.wording import counted

QUIET_SECONDS = 1.0
"""A file that has changed more recently than this may still be growing."""


class _Sighting(Struct):
    stamp: Stamp | None
    since: float
    sha256: str | None = None

    @property
    def quiet(self) -> bool:
        return time.monotonic() - self.since >= QUIET_SECONDS


class Lookout:
    """Goes by what it has seen, since a file's own time may come from another clock."""

    def __init__(self) -> None:
        self._seen: dict[str, _Sighting] = {}

    def outdated(self, data: Dataset | Points, progress: Progress) -> bool:
        """A file has other content now, and all are there and at rest."""
        sightings = {file: self._look(file.path) for file in data.files}
        at_rest = all(seen.stamp and seen.quiet for seen in sightings.values())
        reloadable = at_rest and data.recipe.pasted != ""  # a project keeps no pasted text
        return reloadable and any(_differs(*pair, progress) for pair in sightings.items())

    def reload(self, data: Dataset | Points, progress: Progress) -> tuple[Dataset | Points, str]:
        """The new data, and any reason to doubt that it is whole. Raises `InputError`."""
        before = {file.path: self._look(file.path) for file in data.files}
        fresh = load(data.recipe, progress)
        doubt = _doubt(data, fresh)
        while not all(seen.quiet for seen in before.values()):
            progress(1.0)
            time.sleep(0.02)
        for path, seen in before.items():
            if self._look(path).stamp != seen.stamp:
                cause = "the file is still being written. Reload it when that has finished"
                raise InputError(Path(path).name, cause)
        return fresh, doubt

    def _look(self, path: str) -> _Sighting:
        stamp = _stamp(path)
        if path not in self._seen or self._seen[path].stamp != stamp:
            self._seen[path] = _Sighting(stamp, time.monotonic())
        return self._seen[path]


def check_source(data: Dataset, progress: Progress) -> None:
    """Raises `InputError` unless the source still holds what was loaded."""
    if not (data.files or data.recipe.pasted):
        cause = "its other columns were not kept, and there is no file to read them from"
        raise InputError(data.name, cause)
    for file in data.files:
        name, seen = Path(file.path).name, _Sighting(_stamp(file.path), 0.0)
        if seen.stamp is None:
            cause = f"its other columns cannot be read, since it is no longer at {file.path}"
            raise InputError(name, cause)
        if _differs(file, seen, progress):
            cause = "it has changed since it was loaded, so its rows may not match. Reload it first"
            raise InputError(name, cause)


def _stamp(path: str) -> Stamp | None:
    with suppress(OSError, ValueError, InputError):
        files = files_of(Path(path))
        if files[0].is_file() and (stamp := stamp_of(files))[0]:
            return stamp
    return None


def _differs(file: SourceFile, seen: _Sighting, progress: Progress) -> bool:
    """A copy of the file, as on another machine, has a new time but is not new."""
    if seen.stamp == (file.size, file.modified_ns):
        return False
    if seen.stamp and seen.stamp[0] == file.size and seen.sha256 is None:
        try:
            seen.sha256 = digest_of(files_of(Path(file.path)), progress)
        except (OSError, InputError):
            return False
    return seen.sha256 != file.sha256


def _doubt(old: Dataset | Points, new: Dataset | Points) -> str:
    """A writer that has stopped half way leaves a file that reads well enough."""
    before, now = (len(one.fpr if isinstance(one, Points) else one.truth) for one in (old, new))
    if now < before:
        return f"{new.name} now has {counted(now, 'row')}, and had {before:,}."
    for file in set(new.files) - set(old.files):
        if _ends_in_mid_line(file):
            return f"{Path(file.path).name} does not end with a line break."
    return ""


def _ends_in_mid_line(file: SourceFile) -> bool:
    """Binary formats have zeros near their end, and their readers know when they are cut short."""
    with suppress(OSError), Path(file.path).open("rb") as content:
        is_array = content.read(6) == b"\x93NUMPY"
        content.seek(max(file.size - 4096, 0))
        tail = content.read()
        return b"\0" not in tail and not is_array and not tail.endswith((b"\n", b"\r", b"}", b"]"))
    return False
