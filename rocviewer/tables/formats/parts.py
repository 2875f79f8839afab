"""Which files of a folder are the parts of one Parquet table, as Spark and others write it."""

import re
from pathlib import Path

from rocviewer.errors import InputError
from rocviewer.tables.values.spelling import natural_order
from rocviewer.wording import legible, listed

PARQUET = re.compile(rb"PAR1[\x00-\x08\x0e-\x1f]")
_MOST_FILES = 20_000
_PART = re.compile(r"part|chunk|shard|batch|^data|^[0-9]|[0-9]{5}|[0-9a-f]{8}", re.IGNORECASE)
_OPENING_WORD = re.compile(r"(?![0-9a-f]{8})[a-z]*", re.IGNORECASE)


def parts_in(folder: Path) -> list[Path]:
    """In order. A folder such as split=test holds the parts that have that value."""
    name = legible(folder.name or str(folder))
    if (folder / "_delta_log").exists():
        cause = "this is a Delta table, whose folder also holds rows that were deleted"
        raise InputError(name, cause, "Write it out as plain Parquet.")
    files, waiting = [], [folder]
    while waiting:
        for entry in waiting.pop().iterdir():
            if "=" in entry.name and entry.is_dir() and not entry.is_symlink():
                waiting.append(entry)
            elif not entry.name.startswith(("_", ".")) and entry.is_file():
                files.append(entry)
            if len(files) > _MOST_FILES:
                cause = f"the folder holds more than {_MOST_FILES:,} files, which is the limit"
                raise InputError(name, cause)
    parts = sorted(filter(_is_parquet, files), key=lambda part: natural_order(part.as_posix()))
    if not parts:
        raise InputError(name, "this is a folder, not a file, and it holds no Parquet parts")
    names = sorted({part.name for part in parts})
    if len(names) > 1 and not _are_numbered(names):
        cause = f"its files are not named as the parts of one table: {listed(names, 4)}"
        raise InputError(name, f"{cause}. Open them as separate files")
    return parts


def files_of(path: Path) -> list[Path]:
    return parts_in(path) if path.is_dir() else [path]


def other_parts(file: Path) -> int:
    """How many files beside this one are further parts of its table."""
    if not re.match(r"part[-._]?[0-9]|.*-[0-9]+-of-[0-9]+", file.name):
        return 0
    try:
        return len(parts_in(file.parent)) - 1
    except (InputError, OSError):
        return 0


def _is_parquet(file: Path) -> bool:
    """A part that is damaged must not be passed over, so its extension counts too."""
    if file.suffix:
        return file.suffix.lower() in (".parquet", ".parq", ".pq")
    with file.open("rb") as content:
        return PARQUET.match(content.read(5)) is not None


def _are_numbered(names: list[str]) -> bool:
    """train.parquet and test.parquet, or model1 and model2, must not be pooled."""
    words = {found[0] if (found := _OPENING_WORD.match(name)) else "" for name in names}
    return len(words) == 1 and all(map(_PART.search, names))
