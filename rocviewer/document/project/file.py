"""Save a document as one file that can be shared, and open it again.

The manifest and its schemas are imported on use, to keep start-up short.
"""

from pathlib import Path

from rocviewer.document.case_names import without_names
from rocviewer.document.document import Document
from rocviewer.document.project.archive import ColumnValues, Reader, member_name, write_archive
from rocviewer.document.project.faults import Damaged, refusing
from rocviewer.document.project.fingerprint import require_unchanged
from rocviewer.document.project.sharing import located, shareable
from rocviewer.progress import Progress, unwatched
from rocviewer.safe_write import WriteError, replacing

SUFFIX = ".rocproj"


def is_project(path: str | Path) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def save_project(
    document: Document, path: Path, progress: Progress = unwatched, expected: str | None = None
) -> str:
    """Returns the new file's fingerprint. Raises `WriteError`, and then the old file is whole.

    Given an `expected` fingerprint, it replaces no other file, but raises `ChangedOnDisk`.
    """
    from rocviewer.document.project import manifest

    if not document.keep_names:
        document = without_names(document)
    columns: dict[str, ColumnValues] = {}

    def keep(column: ColumnValues) -> str:
        name = member_name(len(columns), column)
        columns[name] = column
        return name

    folder = path.resolve().parent
    text = manifest.encode(document, keep, lambda data, used: shareable(data, used, folder))
    try:
        manifest.decode(text, columns.__getitem__)
    except Damaged as fault:
        raise WriteError(
            f"{path.name} was not written, because it would not open again: {fault}."
        ) from fault
    with replacing(path, document.source_paths) as file:
        fingerprint = write_archive(file, {manifest.NAME: text, **columns}, progress)
        if expected is not None:
            require_unchanged(path, expected)
    return fingerprint


def open_project(path: Path, progress: Progress = unwatched) -> Document:
    """Raises `InputError` for a file that is damaged, or is from a newer release."""
    return open_with_fingerprint(path, progress)[0]


def open_with_fingerprint(path: Path, progress: Progress = unwatched) -> tuple[Document, str]:
    from rocviewer.document.project import manifest

    with refusing(path), Reader(path, progress) as reader:
        folder = path.resolve().parent
        text = reader.text(manifest.NAME)
        document = manifest.decode(text, reader.column, lambda data: located(data, folder))
        return document, reader.fingerprint
