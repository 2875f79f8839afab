"""Asks where tables or the report should go, and writes them in the background."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import report_sheets
from rocviewer.analysis.measures.notices import data_notes
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.document.document import Document
from rocviewer.export.tables.file import write_table
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.asking import choose_to_save

_WORKBOOK = {".xlsx": "Excel workbook"}

_Build = Callable[[Results, Document], Sequence[Sheet]]
_Write = Callable[[Results, Document, Path, Sequence[Path]], None]


class Exporting(QObject):
    def __init__(self, workspace: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._window = workspace, window

    @property
    def protected(self) -> list[Path]:
        """The files that no export may overwrite."""
        project = self._workspace.project
        return [*self._workspace.history.document.source_paths, *filter(None, [project])]

    def export_table(self, title: str, build: Callable[[Results, Document], Sheet]) -> None:
        """One table. `build` runs off the GUI thread, and waits for any result still missing."""
        write = partial(_write_tables, lambda results, document: [build(results, document)])
        self._export(title.lower(), {".csv": "CSV", **_WORKBOOK}, write)

    def export_tables(self) -> None:
        """The tables of the report, as the sheets of one workbook."""
        self._export("tables", _WORKBOOK, partial(_write_tables, report_sheets))

    def export_report(self, suffix: str) -> None:
        from rocviewer.export.report.file import REPORT_KINDS, write_report

        self._export("report", {suffix: REPORT_KINDS[suffix]}, write_report)

    def _export(self, name: str, kinds: Mapping[str, str], write: _Write) -> None:
        workspace = self._workspace

        def start(path: Path) -> None:
            document, protected = workspace.history.document, self.protected

            def work(results: Results) -> None:
                write(results, document, path, protected)

            def done(_: None) -> None:
                workspace.remember_folder(path)
                workspace.said.emit(f"Exported {path.name}")

            workspace.compute(f"Exporting {path.name}", work, done).vital = True

        choose_to_save(self._window, f"Export {name}", workspace.suggested_file(name), kinds, start)


def _write_tables(
    build: _Build, results: Results, document: Document, path: Path, sources: Sequence[Path]
) -> None:
    notes = data_notes(results, document)
    write_table(build(results, document), path, results.progress, sources, notes)
