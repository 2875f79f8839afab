"""The names of the cases, which a project leaves out unless it is told to keep them."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import polars as pl
from msgspec.structs import replace

from rocviewer.document.document import Document
from rocviewer.errors import InputError
from rocviewer.progress import Progress, part
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.load import load
from rocviewer.tables.readers.ids import cluster_codes
from rocviewer.wording import listed


def names_of(data: Dataset) -> pl.Series | None:
    """For showing. The numbers that a project put in their place would pass for the real ids."""
    return None if data.id_numbering else data.ids


def named(document: Document) -> list[Dataset]:
    return [data for data in with_ids(document) if not data.id_numbering]


def numbered(document: Document) -> list[Dataset]:
    return [data for data in with_ids(document) if data.id_numbering]


def are_mixed(document: Document) -> bool:
    """Some ids cannot be matched with others until the names are read again."""
    return len({data.id_numbering for data in with_ids(document)}) > 1


def without_names(document: Document) -> Document:
    """Each name gives way to a number that says only when it was first met, so curves still pair.

    A hash would not do: anyone could try names until one fitted.
    """
    if not (datasets := named(document)):
        return document
    numbering = 1 + max(data.id_numbering for data in with_ids(document))
    numbers = _numbers([data.ids for data in datasets if data.ids is not None])
    return _relabelled(document, dict(zip(datasets, numbers, strict=True)), numbering)


def read_names(document: Document, progress: Progress) -> dict[Dataset, pl.Series]:
    """The names behind the numbers, from source files that are as they were.

    Datasets that were numbered together get their names back together or not at all, since they
    would otherwise stop pairing.
    """
    datasets, found = numbered(document), {}
    for done, data in enumerate(datasets):
        share = part(progress, done / len(datasets), (done + 1) / len(datasets))
        with suppress(InputError):
            fresh = load(data.recipe, share) if data.files else None
            if isinstance(fresh, Dataset) and fresh.ids is not None and _same_rows(data, fresh):
                found[data] = fresh.ids
    partial = {data.id_numbering for data in datasets if data not in found}
    return {data: ids for data, ids in found.items() if data.id_numbering not in partial}


def with_names(document: Document, names: Mapping[Dataset, pl.Series]) -> Document:
    return _relabelled(document, names, 0)


def restored(document: Document, progress: Progress) -> Document:
    return with_names(document, read_names(document, progress))


def lost_text(files: Sequence[str]) -> str:
    return (
        f"The names in {listed(files, 3)} were not saved, and cannot be read again: "
        "a data file has changed or moved."
    )


def with_ids(document: Document) -> Iterator[Dataset]:
    return (one for one in document.datasets if isinstance(one, Dataset) and one.ids is not None)


def spelled_alike(ids: pl.Series) -> pl.Series:
    """Equal for ids that differ only in letter case or leading zeros."""
    return ids.cast(pl.String).str.to_lowercase().str.strip_chars_start("0")


def _same_rows(one: Dataset, other: Dataset) -> bool:
    same_files = [file.sha256 for file in one.files] == [file.sha256 for file in other.files]
    return same_files and one.lines.tobytes() == other.lines.tobytes()


def _numbers(columns: Sequence[pl.Series]) -> Iterator[pl.Series]:
    if columns[1:] and all(ids.equals(columns[0], check_dtypes=True) for ids in columns):
        yield from [_in_order_met(columns[0])] * len(columns)
        return
    if len({ids.dtype for ids in columns}) > 1:
        columns = [ids.cast(pl.String) for ids in columns]
    names = pl.concat(columns)
    numbers = _in_order_met(names)
    if len(columns) > 1 and names.dtype == pl.String:
        alike = _in_order_met(spelled_alike(names))
        if not alike.equals(numbers):
            # Pairing asks about names that differ only in case or leading zeros, so theirs do too.
            zeros = pl.col("own").rank("dense").over("alike") - 1
            text = pl.col("alike").cast(pl.String)
            both = pl.DataFrame({"own": numbers, "alike": alike})
            numbers = both.select(text.str.zfill(text.str.len_bytes() + zeros)).to_series()
    start = 0
    for ids in columns:
        yield numbers.slice(start, len(ids))
        start += len(ids)


def _in_order_met(names: pl.Series) -> pl.Series:
    numbers = pl.Series(cluster_codes(names)).cast(pl.Int64) + 1
    return numbers.set(names.is_null(), None)


def _relabelled(document: Document, ids: Mapping[Dataset, pl.Series], numbering: int) -> Document:
    changes = {data: replace(data, ids=own, id_numbering=numbering) for data, own in ids.items()}
    return document.mapped(lambda one: replace(one, dataset=changes.get(one.data, one.data)))
