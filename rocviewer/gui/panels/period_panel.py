"""The curve of the period that was clicked in the Monitoring view, against the baseline's."""

from PySide6.QtWidgets import QWidget

from rocviewer.analysis.monitoring.periods import PeriodResult, baseline_of, find_period
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.loading import add_periods
from rocviewer.document.document import Document
from rocviewer.document.style import Style
from rocviewer.figures.model.marks import GREY
from rocviewer.figures.views.monitoring import monitored, periods_in
from rocviewer.figures.views.roc import roc_figure
from rocviewer.figures.views.scene import Scene
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.plot.canvas import Canvas
from rocviewer.gui.widgets import button, called, column, row

_BASELINE = Style(GREY, "dashed", marker="none")


class PeriodPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._shown: list[PeriodResult] = []
        self.canvas = called("The period's curve", Canvas())
        self.make_baseline = button("Make it the baseline", self._make_baseline)
        self.add = button("Add to Graph", self._add, "Keep these curves, to compare and export")
        self.setLayout(column(self.canvas, row(self.make_baseline, self.add, None)))

    def show_period(self) -> None:
        scene = self._workspace.scene
        curve = monitored(scene)
        periods = periods_in(scene, curve) if curve else None
        self._shown, curves = [], []
        if curve and isinstance(periods, list):
            baseline = baseline_of(periods, scene.settings.baseline)
            picked = find_period(periods, scene.period)
            self._shown = [one for one in (picked, baseline) if one][: 1 + (picked is not baseline)]
            chosen = scene.chosen(curve)
            threshold = chosen.shown_threshold if chosen else None
            curves = [
                Curve(
                    place,
                    one.span.name + " (baseline)" * (one is baseline),
                    one.series,
                    _BASELINE if one is baseline else curve.style,
                    cutoff=None if threshold is None else Cutoff("threshold", threshold),
                )
                for place, one in enumerate(self._shown)
            ]
        figure = roc_figure(Scene(scene.results, Document(tuple(curves))))
        self.canvas.show_figure(figure, None)
        self.make_baseline.setEnabled(len(curves) > 1)
        self.add.setEnabled(bool(curves))

    def _make_baseline(self) -> None:
        self._workspace.configure("change the baseline", baseline=self._workspace.period)

    def _add(self) -> None:
        workspace, curve = self._workspace, monitored(self._workspace.scene)
        there = {one.source for one in workspace.document.curves}
        if curve is None:
            return
        fresh = {one.span.name: one.series for one in self._shown if one.series not in there}
        with workspace.complaining():
            workspace.edit("add periods", add_periods(workspace.document, curve, fresh))
            workspace.show_view("roc")
