"""The tables and the cut-off as tabs. Only the one in sight is computed."""

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QFrame, QMenu, QScrollArea, QWidget

from rocviewer.analysis.cache import ready
from rocviewer.analysis.catalogue import TABLES
from rocviewer.analysis.comparing.comparisons import candidates
from rocviewer.analysis.measures.auc import AUC
from rocviewer.analysis.measures.catalogue import MEASURES
from rocviewer.analysis.sheets.sheet import Sheet, empty_sheet
from rocviewer.analysis.sheets.sorting import MOST_SORTED_ROWS
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.sources.yes_no import yes_no_cutoff
from rocviewer.figures.views.handles import AtPoint
from rocviewer.figures.views.monitoring import monitored
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.panels.period_panel import PeriodPanel
from rocviewer.gui.panels.tables.compare_panel import ComparePanel
from rocviewer.gui.panels.tables.cutoff_panel import CutoffPanel
from rocviewer.gui.panels.tables.sheet_view import SheetView
from rocviewer.gui.panels.tabs import Tabs
from rocviewer.gui.widgets import (
    Text,
    column,
    flat_button,
    holding,
    menu_button,
    row,
    selected_spans,
)

_CUTOFF, _PERIOD_CURVE = "cutoff", "period-curve"
_FEW_CURVES = 2
_TAB_TITLES = {"cutoffs": "All cut-offs"}
"""Where a table's own title would be taken for another tab's."""
# These appear because the user has just asked for them, so they come to the front.
_RAISED = (
    *(one.table.key for one in MEASURES if one is not AUC),
    "lr-bands",
    "slices",
    "periods",
    _PERIOD_CURVE,
)


class TablesPanel(QWidget):
    export_wanted = Signal()
    slice_wanted = Signal(object)
    """The key of a curve, and the conditions of one of its slices."""
    asked_for = Signal()
    """A table was asked for, and should be in sight."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.current = self._steady = "summary"
        """`_steady` is the table to go back to when a view's own table goes away."""
        self._followed: object = None
        self._period: int | None = None
        self._known: set[int] = set()
        self._pair: object = None
        self.tabs, self.view = Tabs("Tables"), SheetView(workspace)
        self.note = Text(muted=True, wrap=True)
        self.cutoff, self.compare = CutoffPanel(workspace), ComparePanel(workspace)
        self.period: PeriodPanel | None = None
        self.copy = flat_button("Copy", "Copy the table, for Word or a spreadsheet")
        self.export = flat_button("Export…", "Save the table as CSV or a workbook")
        self._pages = column(self.cutoff, self.view, spacing=0, grow=self.view)
        footer = row(self.note, self.copy, self.export, spacing=2, grow=self.note)
        # Where the room is too small for a tab's content, it scrolls and is not crushed.
        self.page = QScrollArea(widgetResizable=True)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.page.setMinimumHeight(9 * self.fontMetrics().height())
        self.page.setWidget(holding(column(self._pages, footer, self.compare, spacing=4)))
        self.setLayout(column(self.tabs, self.page, spacing=0))
        self.tabs.picked.connect(self.show_table)
        self.copy.clicked.connect(lambda: self.view.copy(whole=True))
        self.export.clicked.connect(self.export_wanted)
        self.view.picked.connect(self._pick_row)
        self.view.picked_several.connect(self._pick_rows)
        self.view.sort_wanted.connect(self._sort)
        self.view.clicked.connect(self._open_row)
        self.view.entered_on.connect(self._open_row)
        self.summary_menu = QMenu(self)
        self.more = menu_button("Show", "More rows and columns for the Summary", self.summary_menu)
        footer.insertWidget(1, self.more)
        workspace.cutoff_moved.connect(self._follow_cutoff)
        workspace.changed.connect(self._refresh)

    @property
    def subject(self) -> Curve | None:
        """The curve that a table of one curve shows."""
        return (
            monitored(self._workspace.scene)
            if self.current == "periods"
            else self._workspace.described
        )

    def show_table(self, key: str) -> None:
        self.current = key
        self.asked_for.emit()
        self._workspace.refresh()

    def _follow_cutoff(self) -> None:
        """Its numbers come into sight, unless the table in use has them."""
        if self.current not in ("thresholds", "cutoffs", "subgroups", "periods"):
            self.current = _CUTOFF

    def _titles(self) -> dict[str, str]:
        workspace, document = self._workspace, self._workspace.document
        titles = {"summary": "Summary", _CUTOFF: "Cut-off"}
        for key, table in ((key, one) for key, one in TABLES.items() if one.in_tabs):
            curve = monitored(workspace.scene) if key == "periods" else workspace.described
            if curve and table.view in (None, workspace.view) and table.applies(document, curve):
                titles[key] = _TAB_TITLES.get(key, table.title)
        if "periods" in titles and workspace.period is not None:
            titles[_PERIOD_CURVE] = "Period's curve"
        return titles

    def _refresh(self) -> None:
        workspace, titles = self._workspace, self._titles()
        fresh = [key for key in _RAISED if key in titles and key not in self.tabs.keys]
        if workspace.period != self._period and _PERIOD_CURVE in titles:
            fresh.append(_PERIOD_CURVE)
        self._period = workspace.period
        # All that there is to know of a yes/no test is at its one cut-off.
        curve, known = workspace.described, self._known
        self._known = {one.key for one in workspace.document.curves}
        if curve and curve.key not in known and curve.cutoff and _CUTOFF in titles:
            fresh += [_CUTOFF] * (curve.cutoff == yes_no_cutoff(curve.source))
        wanted = *fresh[-1:], self.current, self._steady, "summary"
        self.current = next(key for key in wanted if key in titles)
        if self.current == _CUTOFF or (self.current in TABLES and not TABLES[self.current].view):
            self._steady = self.current
        self.tabs.offer(titles, self.current)
        shown = self.current if self.isVisibleTo(self.window()) else ""
        for part in (self.view, self.note, self.copy, self.export):
            part.setVisible(shown in TABLES)
        self.more.setVisible(shown == "summary" and len(workspace.document.curves) > _FEW_CURVES)
        self.cutoff.setVisible(shown == _CUTOFF)
        self.compare.setVisible(shown == "compare" and len(candidates(workspace.document)) > 1)
        if shown != _PERIOD_CURVE and self.period:
            # Hidden, it would keep its data in memory.
            self.period.hide()
            self.period.deleteLater()
            self.period = None
        if shown in TABLES:
            self._show_sheet()
            return
        # The hidden table would go stale, and could still be copied.
        self.view.show_sheet(empty_sheet(""))
        self._followed = None
        if shown == _CUTOFF:
            self.cutoff.refresh()
        elif shown == _PERIOD_CURVE:
            self._show_period()

    def _show_period(self) -> None:
        if self.period is None:
            self.period = PeriodPanel(self._workspace)
            self._pages.addWidget(self.period, 1)
        self.period.show_period()

    def _show_sheet(self) -> None:
        workspace, table, curve = self._workspace, TABLES[self.current], self.subject
        sheet: Sheet | None = empty_sheet("No curve is in Graph.")
        if curve and (table.subjects or workspace.document.graphed):
            sheet = ready(table.sheet, workspace.results, workspace.document, curve)
        sheet = sheet or empty_sheet("…" if workspace.results.stopped else "Computing…")
        self.view.show_sheet(sheet)
        sorting = workspace.document.settings.listing.sorting(self.current)
        self.view.show_order(
            *((sorting.column, sorting.descending) if sorting and sheet.order else ())
        )
        row = self._row_in_use(sheet, curve) if curve else None
        # The user may select other rows to copy them, until the thing followed moves.
        followed = self.current, curve and curve.key, row, sheet.row_keys, sheet.length
        bound = row is not None and self.current != "subgroups" and not self.view.has_several_rows
        if self.current == "slices":
            self._followed = None
        elif bound or followed != self._followed:
            self._followed = followed
            self.view.point_at(row)
        beyond = sheet.length > self.view.rows.rowCount()
        self.note.setText(sheet.note + " The last rows are in the exported table only." * beyond)
        self.copy.setEnabled(bool(sheet.length))
        self.export.setEnabled(bool(sheet.length))
        if self.current == "compare":
            self.compare.show_pair(sheet.order[row] if sheet.order and row is not None else row)

    def _row_in_use(self, sheet: Sheet, curve: Curve) -> int | None:
        workspace = self._workspace
        if self.current == "thresholds":
            chosen = workspace.operating_point
            if chosen and chosen.point in sheet.order:
                return sheet.order.index(chosen.point)
            return chosen.point if chosen else None
        selected = workspace.selected
        own = selected.key if selected and selected.key in sheet.row_keys else curve.key
        key = {"compare": self._pair, "periods": workspace.period}.get(self.current, own)
        picked = self.view.picked_row
        if picked is not None and sheet.row_keys[picked : picked + 1] == (key,):
            return picked  # a curve may have several rows
        if key in sheet.row_keys:
            return sheet.row_keys.index(key)
        return 0 if self.current == "compare" and sheet.length else None

    def _sort(self, column: str, descending: bool | None) -> None:
        workspace, document = self._workspace, self._workspace.document
        if self.view.rows.sheet.length > MOST_SORTED_ROWS:
            workspace.said.emit(
                f"A table of over {MOST_SORTED_ROWS:,} rows is not sorted. Export it."
            )
        else:
            listing = document.settings.listing.sorted_by(self.current, column, descending)
            workspace.edit_lightly("sort", edits.configure(document, listing=listing))

    def _open_row(self, index: QModelIndex) -> None:
        if self.current == "slices" and not self.view.has_several_rows:
            self.slice_wanted.emit(self.view.rows.sheet.row_keys[index.row()])

    def _pick_rows(self) -> None:
        """Rows of Summary are curves, for commands to act on. Other rows are only to be copied."""
        if self.current == "summary":
            keys, lead = self.view.rows.sheet.row_keys, self._workspace.selected
            rows = (row for span in selected_spans(self.view) for row in span)
            chosen = [key for row in rows if isinstance(key := keys[row], int)]
            self._workspace.select(*sorted(chosen, key=lambda key: not lead or key != lead.key))

    def _pick_row(self, row: int) -> None:
        workspace, curve, keys = self._workspace, self.subject, self.view.rows.sheet.row_keys
        if curve is None:
            return
        key = keys[row] if keys else None
        if self.current == "thresholds":
            if curve.series and row != self._row_in_use(self.view.rows.sheet, curve):
                order = self.view.rows.sheet.order
                workspace.move_cutoff(AtPoint(curve.key), order[row] if order else row)
        elif self.current == "compare":
            self._pair = key
        elif self.current == "periods" and isinstance(key, int):
            self._period = key
            workspace.pick_period(key)
        elif self.current != "subgroups" and isinstance(key, int):
            workspace.select(key)
        workspace.refresh()
