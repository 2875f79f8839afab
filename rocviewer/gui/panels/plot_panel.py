"""The views as tabs over one canvas, and what it means to take hold of their marks."""

from collections.abc import Hashable

from msgspec.structs import replace
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from rocviewer.analysis.cache import Results
from rocviewer.analysis.failures.disagreement import Quadrant, quadrant_sheet
from rocviewer.analysis.sheets.sheet import Sheet
from rocviewer.figures.model.marks import Figure, Viewports
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.handles import AtPeriod, AtPoint, RangeEdge, Selects
from rocviewer.figures.views.markers.disagreement import InQuadrant
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.panels.tables.rows_dialog import show_rows
from rocviewer.gui.panels.tabs import Tabs
from rocviewer.gui.plot.canvas import Canvas
from rocviewer.gui.widgets import column, menu_button, row

_NONE_GRAPHED = "Select a curve in Don't Graph, and press << to draw it."


class PlotPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._key: Hashable = None
        self._only_selecting = False
        """The press in progress has selected a curve, and must not go on to move its cut-off."""
        self._asked_for: set[str] = set()
        self.figure: Figure | None = None
        self.tabs, self.canvas, self.options = Tabs("Views"), Canvas(), QMenu(self)
        self.options_button = menu_button("Show", "What this view shows", self.options)
        self.setLayout(column(row(self.tabs, self.options_button), self.canvas, spacing=0))
        self.tabs.picked.connect(workspace.show_view)
        self.canvas.moved.connect(self._take_hold)
        self.canvas.released.connect(self._let_go)
        self.canvas.stepped.connect(self._step)
        workspace.started_over.connect(self.canvas.forget_zooms)
        workspace.started_over.connect(self._asked_for.clear)
        workspace.changed.connect(self._refresh)

    @property
    def viewport(self) -> Viewports:
        return self.canvas.viewport(self._key)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.options.popup(event.globalPos())

    def quadrant(self, quadrant: Quadrant) -> InQuadrant | None:
        """Where the view in use has quadrants."""
        ground = self.figure.first.ground if self.figure else None
        found = ground(0, 0) if ground else None
        return replace(found, quadrant=quadrant) if isinstance(found, InQuadrant) else None

    def list_quadrant(self, which: InQuadrant | None) -> None:
        document = self._workspace.document
        first, second = map(document.find, (which.first, which.second) if which else (None, None))
        if which and first and second and first.cutoff and second.cutoff:

            def build(results: Results) -> Sheet:
                return quadrant_sheet(results, document, first, second, which.quadrant)

            show_rows(self._workspace, self, build, f"{first.full_name} and {second.full_name}")

    def _refresh(self) -> None:
        workspace, scene = self._workspace, self._workspace.scene
        if not scene.document.curves:
            self.canvas.forget_zooms()
            self._asked_for.clear()
        if VIEWS[workspace.view].on_request:
            self._asked_for.add(workspace.view)
        # The view in use keeps its tab, and says what it needs.
        titles = {
            key: view.title
            for key, view in VIEWS.items()
            if key == workspace.view or key in self._asked_for or view.applies(scene)
        }
        self.tabs.offer(titles, workspace.view)
        figure = VIEWS[workspace.view].build(scene)
        if not scene.document.graphed:
            figure = Figure.of(replace(figure.first, marks=(), message=_NONE_GRAPHED))
        self.figure = figure
        # A zoom means nothing on other axes, such as those of another score.
        self._key = workspace.view, *((top.x, top.y.label, top.y.ticks) for top, *_ in figure.cells)
        self.canvas.show_figure(self.figure, self._key)

    def _take_hold(self, handle: object, where: float) -> None:
        workspace = self._workspace
        if isinstance(handle, Selects):
            workspace.select(handle.curve)
        elif isinstance(handle, AtPeriod):
            workspace.select(handle.curve)
            workspace.pick_period(handle.starts[int(where)])
        elif isinstance(handle, AtPoint):
            described = workspace.described
            if not described or described.key != handle.curve:
                self._only_selecting = True
                workspace.select(handle.curve)
            elif not self._only_selecting:
                workspace.move_cutoff(handle, where, "drag")
        elif isinstance(handle, InQuadrant):
            self.list_quadrant(handle)
        elif isinstance(handle, RangeEdge):
            workspace.edit(handle.label, handle.apply(workspace.scene, where), "drag")

    def _let_go(self) -> None:
        self._only_selecting = False
        self._workspace.history.end_gesture()

    def _step(self, steps: int) -> None:
        workspace, scene = self._workspace, self._workspace.scene
        curve = scene.foremost
        if curve is None:
            return
        chosen = scene.chosen(curve)
        if curve.cutoff and not chosen:
            return  # there is no point to step from yet
        point = max(steps, 1)
        if chosen:
            # Right is to the right on screen, which on an axis of rising scores is stricter.
            way = -1 if VIEWS[workspace.view].scores_across and not chosen.series.lower else 1
            point = min(max(chosen.point + way * steps, 0), len(chosen.cases.tally.tp) - 1)
        workspace.move_cutoff(AtPoint(curve.key), point)
