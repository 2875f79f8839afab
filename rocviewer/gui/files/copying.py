"""Tables on their way to the clipboard."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QLocale, QMimeData, QStringListModel
from PySide6.QtGui import QGuiApplication

from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.analysis.sheets.text_table import TextTable, text_table
from rocviewer.export.tables.file import clipboard_text
from rocviewer.export.tables.formatted import for_pasting
from rocviewer.gui.app.workspace import Workspace

_MOST_FORMATTED_ROWS = 5000
"""A longer table is meant for a spreadsheet, and goes there with every digit."""


def copy_sheet(
    workspace: Workspace, sheet: Sheet, rows: Sequence[int] | None, in_full: bool
) -> None:
    """These rows, or all: as the window shows them, or with every column and digit."""
    in_full |= (sheet.length if rows is None else len(rows)) > _MOST_FORMATTED_ROWS

    def make(comma: bool) -> tuple[str, str]:
        if in_full:
            return "", clipboard_text(sheet, rows, comma)
        return for_pasting(text_table(sheet, rows, merged=False), comma)

    _copy(workspace, sheet.title + " with every digit" * in_full, make)


def copy_table(workspace: Workspace, table: TextTable) -> None:
    _copy(workspace, "the table", partial(for_pasting, table))


def _copy(workspace: Workspace, what: str, make: Callable[[bool], tuple[str, str]]) -> None:
    comma = QLocale.system().decimalPoint() == ","

    def done(made: tuple[str, str]) -> None:
        markup, text = made
        if markup:
            content = _empty_content()
            content.setText(text)
            content.setHtml(markup)
            QGuiApplication.clipboard().setMimeData(content)
        else:
            QGuiApplication.clipboard().setText(text)
        workspace.said.emit(f"Copied {what}")

    workspace.jobs.start("Copying", lambda _: make(comma), done, workspace.complain)


def _empty_content() -> QMimeData:
    """Made by Qt. One made by Python would outlive it on the clipboard, and crash the exit."""
    model = QStringListModel([""])
    content = model.mimeData([model.index(0)])
    content.clear()
    return content
