"""How messages quote, list and count things."""

import re
from collections.abc import Iterable


def quoted(text: str) -> str:
    """A user's text as a message shows it: on one line, and not too long."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def listed(texts: Iterable[str], most: int = 20) -> str:
    every = list(texts)
    shown = ", ".join(map(quoted, every[:most]))
    return f"{shown} and {len(every) - most:,} more" if len(every) > most else shown


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def named(text: str | None) -> str:
    """A name within a title, short enough to stand on one line."""
    name = " ".join((text or "").split())
    return f"“{name if len(name) <= 28 else name[:27] + '…'}”"


def curled(message: str) -> str:
    """With the quotes of the window in place of those of a terminal."""
    return re.sub(r'(?<![\w"“])"([^"\n]*)"(?![\w"”])', r"“\1”", message)


def legible(name: str) -> str:
    """A file's name as text. A byte that is not in the system's encoding is taken for Latin-1."""
    name = re.sub("[\udc80-\udcff]", lambda byte: chr(ord(byte[0]) - 0xDC00), name)
    return name.encode(errors="replace").decode()
