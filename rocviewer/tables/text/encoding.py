"""Which encoding a text is in."""

import codecs
import locale
import sys
from threading import Lock

from rocviewer.errors import InputError
from rocviewer.tables.decisions import Question
from rocviewer.tables.options import FLAG
from rocviewer.wording import quoted

# Without ASCII among the choices, chardet takes some ASCII for Windows-1252.
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16"]
_EXAMPLES = {
    "utf-8": "Unicode",
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp932": "Japanese",
    "gb18030": "Chinese",
    "cp949": "Korean",
}
_detecting = Lock()
"""Two first calls at once would each unpack chardet's models."""


def code_page() -> str:
    """The one legacy encoding that is tried: the system's own, as in Excel."""
    own = codecs.lookup(locale.getencoding()).name
    return "cp1252" if own in _UNICODE or sys.platform == "darwin" else own


def find_encoding(name: str, start: bytes) -> str:
    legacy = code_page()
    with _detecting:
        # `chardet.detect` goes on to guess the language, which takes an eighth of a launch.
        from chardet.enums import EncodingEra
        from chardet.pipeline.orchestrator import _run_pipeline_core as detect
        from chardet.registry import lookup_encoding, normalize_encodings

        found, *_ = detect(
            start,
            EncodingEra.ALL,
            include_encodings=normalize_encodings([*_UNICODE, legacy], "include_encodings"),
            no_match_encoding=lookup_encoding(legacy),
        )
    if found.encoding is None:
        cause = "this is not text, a workbook or any other kind of table that can be read"
        raise InputError(name, cause, f"If it is text, name its encoding with {FLAG['encoding']}.")
    encoding = codecs.lookup(found.encoding).name
    return "utf-8" if encoding == "ascii" else encoding if encoding in _UNICODE else legacy


def checked_codec(file: str, encoding: str) -> str:
    try:
        "".encode(encoding)  # refuses codecs that are not for text
        codecs.getincrementaldecoder(encoding)
    except (LookupError, ValueError):
        raise Question(file, f"{quoted(encoding)} is not the name of an encoding") from None
    return encoding


def wrong_encoding(file: str, place: str, encoding: str) -> Question:
    tried = codecs.lookup(encoding).name.removesuffix("-sig")
    others = [f"{name} ({script})" for name, script in _EXAMPLES.items() if name != tried]
    remedy = f"Name the encoding with {FLAG['encoding']}, such as {', '.join(others)}."
    return Question(file, f"{place} is not {encoding} text, as the file was taken to be", remedy)
