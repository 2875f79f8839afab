"""Where the manual's pages are, and what they say."""

import re
from functools import cache
from importlib import resources
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QTextDocument

FRONT_PAGE = "README.md"

_HEADING_OR_ENTRY = re.compile(r"^## (.+)|^(?:\| |### )\[(.+?)\]\((\S+?\.md)\)", re.MULTILINE)
_CODE = re.compile(r"`[^`\n]+`")
_DIALECT = (
    QTextDocument.MarkdownFeature.MarkdownDialectGitHub
    | QTextDocument.MarkdownFeature.MarkdownNoHTML
)


class ManualPage(Struct, frozen=True):
    file: str
    title: str
    group: str


def folder() -> Path:
    """A wheel carries docs/ among its resources; a checkout has it beside the package."""
    package = Path(str(resources.files("rocviewer.resources")))
    packed = package / "manual"
    return packed if packed.is_dir() else package.parents[1] / "docs"


@cache
def contents() -> tuple[ManualPage, ...]:
    """The pages as the front page lists them, each in the group of the heading above it."""
    pages, group = [ManualPage(FRONT_PAGE, "Contents", "")], ""
    text = (folder() / FRONT_PAGE).read_text("utf-8")
    for heading, title, file in _HEADING_OR_ENTRY.findall(text):
        group = heading or group
        if file:
            pages.append(ManualPage(file, title, group))
    return tuple(pages)


def read_into(document: QTextDocument, file: str) -> None:
    text = (folder() / file).read_text("utf-8")
    # A code host wants the bars escaped within a table's code, where Qt would show the escape.
    document.setMarkdown(_CODE.sub(lambda code: code[0].replace("\\|", "|"), text), _DIALECT)


def anchor(heading: str) -> str:
    """The name by which a link reaches a heading, here as on a code host."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def search_pattern(words: str) -> QRegularExpression:
    """Ignores letter case and hyphens, so that "cutoff" and "cut off" find "Cut-off"."""
    parts = ("-?".join(map(QRegularExpression.escape, part)) for part in re.split(r"[\s-]+", words))
    return QRegularExpression(
        "[ -]?".join(filter(None, parts)), QRegularExpression.PatternOption.CaseInsensitiveOption
    )


def count_matches(file: str, pattern: QRegularExpression) -> int:
    matches, count = pattern.globalMatch(_plain_text(file)), 0
    while matches.hasNext():
        matches.next()
        count += 1
    return count


@cache
def _plain_text(file: str) -> str:
    document = QTextDocument()
    read_into(document, file)
    return document.toPlainText()
