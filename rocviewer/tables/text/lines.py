"""Bytes in any encoding, with any line ends, as blocks of whole UTF-8 lines."""

import codecs
from collections.abc import Generator

from rocviewer.errors import InputError
from rocviewer.tables import limits
from rocviewer.tables.decisions import Question
from rocviewer.tables.text.bad_bytes import MARK_BAD_BYTES
from rocviewer.tables.text.encoding import checked_codec, wrong_encoding

ByteBlocks = Generator[tuple[bytes, float], None, None]
"""Bytes in order, each with the fraction of the whole that has now been read: 1 at the end."""


class Undecodable(Exception):
    """Carries how many lines past the last block the fault lies."""

    def question(self, file: str, next_line: int, encoding: str) -> Question:
        return wrong_encoding(file, f"line {next_line + self.args[0]}", encoding)


def whole_lines(name: str, blocks: ByteBlocks, encoding: str) -> ByteBlocks:
    """Every block ends in a newline, but for the last where the file does not."""
    decoder = codecs.getincrementaldecoder(checked_codec(name, encoding))(MARK_BAD_BYTES)
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    rest, first = b"", True
    try:
        for block, done in blocks:
            if not (is_utf8 and block.isascii() and not decoder.getstate()[0]):
                block = decoder.decode(block).encode()
            if first:
                block, first = block.removeprefix(codecs.BOM_UTF8), False
            # A closing \r waits, since the next block may start with its \n.
            cut = max(block.rfind(b"\n"), block.rfind(b"\r", 0, -1)) + 1
            if cut:
                yield _with_newlines(b"".join((rest, memoryview(block)[:cut]))), done
                rest = b""
            rest += block[cut:]
            if len(rest) > limits.LINE_BYTES:
                most = limits.LINE_BYTES >> 20
                raise InputError(name, f"a line is longer than {most} MB, which is the limit")
        decoder.errors = "strict"  # half a letter at the end shows a file that is cut short
        decoder.decode(b"", final=True)
    except UnicodeError as error:
        before = getattr(error, "object", b"")[: getattr(error, "start", 0)]
        newlines = before.count(b"\n") or before.count(b"\r") if isinstance(before, bytes) else 0
        raise Undecodable(newlines) from None
    finally:
        blocks.close()
    if rest:
        yield _with_newlines(rest), 1.0


def _with_newlines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
