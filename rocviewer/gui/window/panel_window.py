"""The window's panels and file services, and where each panel goes."""

from functools import partial

from PySide6.QtCore import QByteArray, QSettings, Qt
from PySide6.QtWidgets import QMainWindow, QPushButton, QSplitter, QWidget

from rocviewer.analysis.catalogue import TABLES
from rocviewer.gui.app.home import recovery_folder
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.exploring.questions import Questions
from rocviewer.gui.files.exporting import Exporting
from rocviewer.gui.files.opening import Opening
from rocviewer.gui.files.projects import Projects
from rocviewer.gui.files.recovery import Recovery
from rocviewer.gui.files.reloading import Reloading
from rocviewer.gui.panels.banner import Banner
from rocviewer.gui.panels.lists_panel import ListsPanel
from rocviewer.gui.panels.plot_panel import PlotPanel
from rocviewer.gui.panels.side_panel import SidePanel
from rocviewer.gui.panels.status import Status
from rocviewer.gui.panels.welcome import Welcome
from rocviewer.gui.widgets import button, column, holding, row

_SIZE = 1280, 720
_LISTS_ALONE = 480
"""Pixels of width. With the statistics, the same column has 570."""
_HIDDEN = "statistics hidden"


class PanelWindow(QMainWindow):
    """All that the commands act on. `MainWindow` adds them."""

    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self.projects, self.exporting = Projects(workspace, self), Exporting(workspace, self)
        self.recovery = Recovery(workspace, self, recovery_folder())
        self.reloading = Reloading(workspace, self)
        self.opening = Opening(workspace, self.projects, self)
        self.questions = Questions(workspace, self)
        self.opening.screen_wanted.connect(self.questions.screen_loaded)
        # First, so that the panels know at each refresh whether they are in sight.
        workspace.changed.connect(self._refresh)
        self.statistics_wanted = not QSettings().contains(_HIDDEN)
        self.banner, self.status = Banner(workspace), Status(workspace)
        self.welcome = Welcome(self.opening.choose_files, self.opening.open_example, self.projects)
        self.plot, self.lists = PlotPanel(workspace), ListsPanel(workspace)
        self.side = SidePanel(workspace)
        canvas = self.plot.canvas
        self.load = button("Load a data file", self.opening.choose_files)
        self.zoom_in = button("zoom +", canvas.zoom_in, "Enlarge the graph")
        self.zoom_out = button("zoom -", canvas.zoom_out, "Shrink the graph")
        self.fit = button("fit", canvas.fit, "Show the whole graph")
        self.export = QPushButton("Export figure")
        self._assemble()
        self.plot.hide()
        self.side.curve.reload_wanted.connect(self.reloading.reload)
        self.side.tables.slice_wanted.connect(self.questions.graph_slice)
        self.side.tables.asked_for.connect(partial(self.show_statistics, True))
        self.resize(*_SIZE)
        self._restore()

    def has_curves(self) -> bool:
        return bool(self.workspace.document.curves)

    def has_graphed(self) -> bool:
        return bool(self.workspace.document.graphed)

    def has_rows(self) -> bool:
        return self.side.tables.view.rows.sheet.length > 0

    def export_table(self) -> None:
        table, curve = TABLES.get(self.side.tables.current), self.side.tables.subject
        if table and curve:
            self.exporting.export_table(table.title, partial(table.sheet, curve=curve))

    def show_statistics(self, wanted: bool) -> None:
        """Without them, the two lists and the plot are left."""
        if wanted == self.statistics_wanted:
            return
        self.statistics_wanted = wanted
        QSettings().remove(_HIDDEN) if wanted else QSettings().setValue(_HIDDEN, True)
        self.workspace.refresh()

    def remember_layout(self) -> None:
        settings = QSettings()
        settings.setValue("geometry", self.saveGeometry())
        for name, splitter in self._splitters.items():
            settings.setValue(name, self._aside.get(name) or splitter.saveState())

    def _assemble(self) -> None:
        stage = holding(column(self.welcome, self.plot))
        for narrow in (self.zoom_in, self.zoom_out, self.fit):
            narrow.setFixedWidth(self.fontMetrics().horizontalAdvance(narrow.text()) + 18)
        zooms = row(self.zoom_in, self.zoom_out, self.fit, spacing=3)
        controls = holding(column(self.lists, row(self.load, zooms, None, self.export)))
        left = _split(Qt.Orientation.Vertical, self.side, controls, [500, 166], (3, 1))
        across = _split(Qt.Orientation.Horizontal, left, stage, [570, 686], (0, 1))
        self._splitters = {"statistics and lists": left, "statistics and plot": across}
        self._aside: dict[str, QByteArray] = {}
        """The splitters' states from before the statistics were hidden."""
        layout = column(self.banner, across, margins=(8, 4, 8, 0), grow=across)
        self.setCentralWidget(holding(layout))
        self.setStatusBar(self.status)

    def _restore(self) -> None:
        settings = QSettings()
        restorers = {name: splitter.restoreState for name, splitter in self._splitters.items()}
        for name, restore in {"geometry": self.restoreGeometry, **restorers}.items():
            if isinstance(state := settings.value(name), QByteArray):
                restore(state)

    def _toggle_statistics(self) -> None:
        across, aside = self._splitters["statistics and plot"], self._aside
        states = {name: splitter.saveState() for name, splitter in self._splitters.items()}
        self._aside = {} if aside else states
        self.side.setVisible(bool(aside))
        for name, splitter in self._splitters.items():
            # Now, so that the plot is laid out and drawn once, at its final size.
            splitter.refresh()
            if aside:
                splitter.restoreState(aside[name])
        if not aside:
            narrow = _LISTS_ALONE
            across.setSizes([narrow, across.width() - narrow])

    def _refresh(self) -> None:
        workspace, loaded = self.workspace, self.has_curves()
        # One is hidden before the other shows, or the window would grow to hold both.
        (self.welcome if loaded else self.plot).hide()
        if bool(self._aside) == (loaded and self.statistics_wanted):
            self._toggle_statistics()
        if loaded and self.plot.isHidden():
            self.lists.graph.setFocus()
        (self.plot if loaded else self.welcome).show()
        for control in (self.zoom_in, self.zoom_out, self.fit, self.export):
            control.setEnabled(self.has_graphed())
        name = workspace.project.name.replace("[*]", "[*][*]") if workspace.project else ""
        self.setWindowTitle(f"{name}[*] – ROC Viewer" if name else "ROC Viewer[*]")
        self.setWindowModified(workspace.modified)


def _split(
    way: Qt.Orientation, first: QWidget, second: QWidget, sizes: list[int], stretch: tuple[int, int]
) -> QSplitter:
    splitter = QSplitter(way, childrenCollapsible=False, handleWidth=8)
    for place, part in enumerate((first, second)):
        splitter.addWidget(part)
        splitter.setStretchFactor(place, stretch[place])
    splitter.setSizes(sizes)
    return splitter
