"""Write a file so that a kill or a full disk leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


class WriteError(Exception):
    """The file was not written. The message is for the user."""


@contextmanager
def replacing(path: Path, sources: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, unless that is a source."""
    target = path.resolve()
    draft = target.with_name(f".rocviewer-{secrets.token_hex(6)}.part")
    try:
        if target.exists() and any(file.exists() and file.samefile(target) for file in sources):
            raise WriteError(f"{path.name} is a source of the data. Choose another name.")
        file = draft.open("xb")
        try:
            with file:
                if target.exists():
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(
            f"{path.name} was not written: {error.strerror or error}. Nothing on disk has changed."
        ) from error
