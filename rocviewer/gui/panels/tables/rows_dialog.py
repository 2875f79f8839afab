"""A window that lists some of a curve's rows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from rocviewer.analysis.cache import Results
from rocviewer.analysis.failures.disagreement import with_graphed_scores, with_other_columns
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.analysis.sheets.sorting import sorted_sheet
from rocviewer.gui.app.jobs import refused
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.files.exporting import Exporting
from rocviewer.gui.panels.tables.sheet_view import SheetView
from rocviewer.gui.widgets import Callout, Dialog, Text, button, column, row


class RowsDialog(Dialog):
    def __init__(self, workspace: Workspace, sheet: Sheet, subject: str, parent: QWidget) -> None:
        super().__init__(parent, sheet.title)
        self.view = SheetView(workspace)
        self._workspace, self._sheet = workspace, sheet
        self.others, self.error = button("&Other columns", self._read_others), Callout(error=True)
        exporting = Exporting(workspace, self)
        buttons = row(
            button("&Copy", lambda: self.view.copy(whole=True)),
            button(
                "&Export…", lambda: exporting.export_table("rows", lambda *_: self.view.rows.sheet)
            ),
            self.others,
            None,
            button("Close", self.accept),
        )
        heading = Text(
            f"{subject}: {sheet.title[0].lower()}{sheet.title[1:]}. {sheet.note}", wrap=True
        )
        parts = heading, self.view, self.error, buttons
        self.setLayout(column(*parts, spacing=8, margins=(12,) * 4, grow=self.view))
        self.resize(640, 440)
        self.error.hide()
        self.others.setVisible(sheet.cases is not None)
        self.finished.connect(lambda: workspace.jobs.stop(self))
        self.view.show_sheet(sheet)
        self.view.sort_wanted.connect(self._sort)

    def _read_others(self) -> None:
        def show(sheet: Sheet) -> None:
            self._sheet = sheet
            self.others.hide()
            self._sort("", None)

        failed = refused(lambda why: self.error.say(f"{why}."))

        work = partial(with_other_columns, self._sheet)
        self.others.setEnabled(False)
        self._workspace.jobs.start("Reading the other columns", work, show, failed, owner=self)

    def _sort(self, column: str, descending: bool | None) -> None:
        sheet = self._sheet
        shown = sheet if descending is None else sorted_sheet(sheet, column, descending)
        self.view.show_sheet(shown)
        self.view.show_order(column if shown.order else "", bool(descending))


def show_rows(
    workspace: Workspace, parent: QWidget, build: Callable[[Results], Sheet], subject: str = ""
) -> None:
    """Of the selected curve, unless `subject` says otherwise."""
    document = workspace.document
    subject = subject or (workspace.selected.full_name if workspace.selected else "")
    workspace.compute(
        "Listing the rows",
        lambda results: with_graphed_scores(results, document, build(results)),
        lambda sheet: RowsDialog(workspace, sheet, subject, parent).open(),
        "quick",
        owner=workspace,  # A second request, as by a double click, wins.
    )
