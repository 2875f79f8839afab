"""A private copy of unsaved work that is cheap to keep up to date.

It is a project taken apart, one zip a member, so that a column is written only once.
"""

import os
from itertools import count
from pathlib import Path

from rocviewer.document.document import Document
from rocviewer.document.project.archive import ColumnValues, Reader, member_name, write_archive
from rocviewer.document.project.faults import refusing
from rocviewer.progress import Progress, part, unwatched
from rocviewer.safe_write import replacing

_INDEX = "index.zip"
_ORIGIN, _FINGERPRINT = "origin", "fingerprint"


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._numbers = count()
        # By id(), which stays unique because the column is held too.
        self._written: dict[int, tuple[str, ColumnValues]] = {}

    @property
    def index(self) -> Path:
        """The file that is there once the journal holds a document."""
        return self.folder / _INDEX

    def write(
        self,
        document: Document,
        project: Path | None,
        fingerprint: str = "",
        progress: Progress = unwatched,
    ) -> None:
        """Until this returns, the journal holds the document before. Raises `WriteError`."""
        from rocviewer.document.project import manifest  # on use, to keep start-up short

        needed: dict[str, ColumnValues] = {}

        def keep(column: ColumnValues) -> str:
            name = self._written.get(id(column), ("",))[0]
            name = name or member_name(next(self._numbers), column)
            needed[name] = column
            return name

        text = manifest.encode(document, keep)
        for place, (name, column) in enumerate(needed.items()):
            if id(column) not in self._written or self._written[id(column)][0] != name:
                share = part(progress, place / len(needed), (place + 1) / len(needed))
                with replacing(self._file(name), private=True) as file:
                    write_archive(file, {name: column}, share)
                self._written[id(column)] = name, column
        with replacing(self.index, private=True) as file:
            members = {
                manifest.NAME: text,
                _ORIGIN: os.fsencode(project or ""),
                _FINGERPRINT: fingerprint.encode(),
            }
            write_archive(file, members, unwatched)
        self._keep_only({self.index, *map(self._file, needed)})

    def clear(self) -> None:
        self.index.unlink(missing_ok=True)
        self._keep_only(set())

    def read(self, progress: Progress = unwatched) -> tuple[Document, Path | None, str]:
        """The document, the project that it came from, and its fingerprint. Raises `InputError`."""
        from rocviewer.document.project import manifest

        def fetch(name: str) -> ColumnValues:
            with Reader(self._file(name), progress) as reader:
                return reader.column(name)

        with refusing(Path("The unsaved work")), Reader(self.index, unwatched) as index:
            origin = os.fsdecode(index.text(_ORIGIN))
            seen = index.text(_FINGERPRINT) if index.holds(_FINGERPRINT) else b""
            document = manifest.decode(index.text(manifest.NAME), fetch)
        return document, Path(origin) if origin else None, seen.decode()

    def _file(self, name: str) -> Path:
        return self.folder / f"{Path(name).name}.zip"

    def _keep_only(self, files: set[Path]) -> None:
        self._written = {
            key: entry for key, entry in self._written.items() if self._file(entry[0]) in files
        }
        for file in set(self.folder.glob("*.zip")) - files:
            file.unlink()
