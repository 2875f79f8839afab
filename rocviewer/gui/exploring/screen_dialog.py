"""The ranking of many markers, from which the best are graphed."""

from functools import partial

import numpy as np
from numpy.typing import NDArray
from PySide6.QtWidgets import QSpinBox, QWidget

from rocviewer.analysis import words
from rocviewer.analysis.exploring.picking import BEST_FEW, add_picked, best, picked
from rocviewer.analysis.exploring.screen import Screen, screen_rows, screen_sheet
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.document.data.proposals import Proposal
from rocviewer.errors import InputError
from rocviewer.gui.app.jobs import refused
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.files.exporting import Exporting
from rocviewer.gui.panels.tables.sheet_view import SheetView
from rocviewer.gui.widgets import (
    Callout,
    Dialog,
    Text,
    button,
    column,
    row,
    search_field,
    selected_spans,
)
from rocviewer.tables.limits import CURVES

_MOST_NOTICES = 2


class ScreenDialog(Dialog):
    def __init__(self, workspace: Workspace, screen: Screen, parent: QWidget) -> None:
        super().__init__(parent, "Screen")
        self._workspace, self._screen, data = workspace, screen, screen.series.dataset
        self._rows, self._order = np.arange(len(screen.names)), ("rank", False)
        self.view, self.error, notices = SheetView(workspace), Callout(error=True), Callout()
        self.search = search_field("Find a marker")
        self.search.setMaximumWidth(220)
        self.count = QSpinBox(minimum=1, maximum=max(len(best(screen, CURVES)), 1), value=BEST_FEW)
        self.count.setAccessibleName("How many to graph")
        self.graph_best = button("Graph the &best", self._graph_best)
        self.graph_selected = button("Graph the &selected", self._graph_selected)
        exporting, sheet = Exporting(workspace, self), screen_sheet(screen)
        export = button("&Export…", lambda: exporting.export_table("screen", self._shown))
        found = int(np.count_nonzero(screen.q < 1 - screen.level))
        markers = words.counted_noun(len(screen.names), "marker")
        title = f"{data.name}: {markers}, {found:,} with q < {1 - screen.level:.3g}"
        head = row(Text(title, scale=1.1, wrap=True), self.search), Text(screen.question, wrap=True)
        body = notices, self.view, Text(sheet.note, wrap=True, muted=True), self.error
        leaving = button("&Copy", self.view.copy), export, button("Close", self.reject)
        foot = row(self.graph_best, self.count, self.graph_selected, None, *leaving)
        self.setLayout(column(*head, *body, foot, spacing=8, margins=(12,) * 4, grow=self.view))
        self.resize(780, 560)
        self.graph_best.setDefault(True)
        self.error.hide()
        more = len(data.notices) - _MOST_NOTICES
        notices.say(" ".join(data.notices[:_MOST_NOTICES]) + f" And {more:,} more." * (more > 0))
        self.view.show_sheet(sheet)
        self.view.show_order(*self._order)
        self.view.setFocus()
        self._note_selection()
        self.view.sort_wanted.connect(self._sort)
        self.view.selectionModel().selectionChanged.connect(self._note_selection)
        self.view.doubleClicked.connect(self._graph_selected)
        self.search.textChanged.connect(self._arrange)
        self.finished.connect(lambda: workspace.jobs.stop(self, self.view))

    def _shown(self, *_: object) -> Sheet:
        return self.view.rows.sheet

    def _sort(self, key: str, descending: bool | None) -> None:
        self._order = ("rank", False) if descending is None else (key, descending)
        self.view.show_order(*self._order)
        self._arrange()

    def _arrange(self) -> None:
        def show(rows: NDArray[np.intp]) -> None:
            self._rows = rows
            self.view.clearSelection()
            self.view.show_sheet(screen_sheet(self._screen, rows))
            self.view.scrollToTop()

        work = partial(screen_rows, self._screen, self.search.text().strip(), *self._order)
        self._workspace.jobs.start("", lambda _: work(), show, refused(self._fail), owner=self.view)

    def _note_selection(self) -> None:
        self.graph_selected.setEnabled(self.view.selectionModel().hasSelection())

    def _graph_best(self) -> None:
        self._graph(best(self._screen, self.count.value()))

    def _graph_selected(self) -> None:
        rows = (self._rows[span.start : span.stop] for span in selected_spans(self.view))
        self._graph(sorted({at for some in rows for at in some.tolist()}))

    def _graph(self, places: list[int]) -> None:
        if not 0 < len(places) <= CURVES:
            self.error.say(f"Choose from 1 to {CURVES} markers.")
        else:
            jobs, work = self._workspace.jobs, partial(picked, self._screen, places)
            jobs.start("Loading the markers", work, self._add, refused(self._fail), owner=self)

    def _add(self, proposals: list[Proposal]) -> None:
        workspace, before = self._workspace, self._workspace.document
        try:
            document = add_picked(before, proposals, len(self._screen.names))
        except InputError as error:
            self._fail(str(error))
            return
        workspace.edit("graph the markers", document)
        workspace.select(*(one.key for one in document.curves[len(before.curves) :] if one.graphed))
        self.accept()

    def _fail(self, why: str) -> None:
        self.error.say(f"{why}.")
