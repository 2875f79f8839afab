"""The window: its panels with their commands, dropped files, and closing."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent

from rocviewer.gui.files.opening import paths_in
from rocviewer.gui.window.actions import Actions
from rocviewer.gui.window.menus import menus
from rocviewer.gui.window.panel_window import PanelWindow

_QUESTIONS = (
    "Choose cases…",
    "Split by a column…",
    "Compare other classes…",
    "Reverse direction",
    "Columns and roles…",
)
"""The commands that the headline's Change button offers."""


class MainWindow(PanelWindow):
    def __init__(self) -> None:
        super().__init__()
        self.commands = Actions(self.menuBar(), menus(self))
        self.export.clicked.connect(self.commands["Export figure…"].trigger)
        self.side.tables.export_wanted.connect(self.export_table)
        for text in _QUESTIONS:
            self.side.curve.questions.addAction(self.commands[text])
        self.plot.options.addSeparator()
        self.plot.options.addActions(
            [self.commands["Copy figure"], self.commands["Export figure…"]]
        )
        self.workspace.changed.connect(self.commands.refresh)
        self.setAcceptDrops(True)
        self.workspace.announce()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if paths_in(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        # A drop that is taken for a move would let the file manager delete the file.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.opening.open_paths(paths_in(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        exporting = any(job.vital for job in self.workspace.jobs.running)
        if exporting:
            self.workspace.complained.emit("An export is still being written. Wait, or cancel it.")
        event.setAccepted(not exporting and self.projects.may_close())
        if event.isAccepted():
            self.remember_layout()
            self.hide()
            self.shut_down()

    def shut_down(self) -> None:
        self.workspace.close()
        self.recovery.close()
