"""project.json: everything but the columns, which it gives by name."""

import json
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.document.document import Document
from rocviewer.document.project.archive import ColumnValues, check_text_size
from rocviewer.document.project.class_pairs import by_class, by_pair
from rocviewer.document.project.data_checks import check_data
from rocviewer.document.project.document_checks import check_document
from rocviewer.document.project.faults import Damaged, Newer, require
from rocviewer.document.project.migration import from_version_1
from rocviewer.document.project.schema.data import StoredData
from rocviewer.document.project.schema.document import StoredDocument, StoredProject
from rocviewer.document.project.sharing import with_paths
from rocviewer.document.project.storing import parsed, plain, restored
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.version import __version__

NAME = "project.json"
VERSION = 2

Data = Dataset | Points

# JSON cannot hold the bytes of a path that are not Unicode, so private characters stand for them.
_STAND_INS = {0xDC00 + byte: 0xEF00 + byte for byte in range(0x80, 0x100)}
_RAW_BYTES = {stand_in: byte for byte, stand_in in _STAND_INS.items()}


class _Header(Struct):
    format: Literal["rocviewer-project"]
    version: int


def encode(
    document: Document,
    keep: Callable[[ColumnValues], str],
    prepare: Callable[[Data, Collection[int]], Data] = lambda data, used: data,
) -> bytes:
    """`keep` names each column. `prepare` gets each dataset with the scores that curves use."""
    places = {data: place for place, data in enumerate(document.datasets)}
    used = _used_scores(document)

    def link(value: Data | ColumnValues) -> str | int:
        if isinstance(value, Data):
            return places[value]
        return keep(value) if len(value) else ""

    names: dict[int, str | int] = {}

    def link_once(value: Data | ColumnValues) -> str | int:
        """Curves of the same chosen rows share one array."""
        if id(value) not in names:
            names[id(value)] = link(value)
        return names[id(value)]

    manifest = {
        "format": "rocviewer-project",
        "version": VERSION,
        "saved_by": f"ROC Viewer {__version__}",
        "data": [
            plain(_respelt(prepare(data, used[data]), _STAND_INS), StoredData, link)
            for data in places
        ],
        "document": plain(by_class(document), StoredDocument, link_once),
    }
    text = json.dumps(manifest, indent=1, ensure_ascii=False)
    return text.encode(errors="replace")  # nor need a name from the command line be Unicode


def decode(
    text: bytes,
    fetch: Callable[[str], ColumnValues],
    finish: Callable[[Data], Data] = lambda data: data,
) -> Document:
    """Raises `Damaged` or `Newer` unless the document is sound in every part."""
    check_text_size(NAME, len(text))
    try:
        project = parsed(_up_to_date(msgspec.json.decode(text)), StoredProject)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Damaged(f"{NAME} is not valid ({str(error)[:200]})") from None
    stored = (_checked(restored(entry, Data, fetch)) for entry in project.data)
    datasets = [finish(_respelt(data, _RAW_BYTES)) for data in stored]
    document = by_pair(restored(project.document, Document, cache(fetch), datasets))
    check_document(document)
    return document


def _respelt(data: Data, letters: dict[int, int]) -> Data:
    return with_paths(data, lambda path: path.translate(letters))


def _used_scores(document: Document) -> dict[Data, set[int]]:
    used: dict[Data, set[int]] = {data: set() for data in document.datasets}
    for curve in document.curves:
        for series in curve.source.members:
            used[series.dataset].update(series.inputs)
    return used


def _up_to_date(raw: Any) -> Any:
    version = msgspec.convert(raw, _Header).version
    if version > VERSION:
        raise Newer(f"its format is version {version}, and this release reads {VERSION}")
    require(version >= 1, f"there is no version {version} of the format")
    return from_version_1(raw) if version == 1 else raw


def _checked(data: Data) -> Data:
    if isinstance(data, Dataset):
        absent = np.broadcast_to(np.nan, len(data.truth))
        scores = (one if len(one.values) else replace(one, values=absent) for one in data.scores)
        data = replace(data, scores=tuple(scores))
    check_data(data)
    return data
