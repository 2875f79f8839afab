"""The Qt application: its look, its event loop, and what happens to an unexpected error."""

import signal
import sys
from importlib import resources
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QTimer, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from rocviewer import runtime
from rocviewer.gui.app.home import place_settings
from rocviewer.gui.window.main_window import MainWindow
from rocviewer.gui.window.theme import apply_theme
from rocviewer.version import __version__


class Application(QApplication):
    file_opened = Signal(Path)
    """macOS delivers the files that were opened in Finder this way."""

    def __init__(self) -> None:
        # macOS sends the command line back as files to open, and Qt drops those that it was given.
        # It is not given the options, as it would take some for its own.
        words = [word for word in sys.orig_argv[1:] if not word.startswith("-")]
        super().__init__(["rocviewer", *(word.encode(errors="replace").decode() for word in words)])
        set_up(self)
        self.styleHints().colorSchemeChanged.connect(lambda _: apply_theme())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
        return super().event(event)

    def run(self, window: MainWindow) -> int:
        def tell(
            kind: type[BaseException], error: BaseException, trace: TracebackType | None
        ) -> None:
            sys.__excepthook__(kind, error, trace)
            tell_of_fault(window, error)

        sys.excepthook = tell
        if self.platformName() == "offscreen":
            qInstallMessageHandler(_log_without_screen)
        # Ctrl+C ends the app as a kill would, which leaves any unsaved work to be recovered.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        self.file_opened.connect(lambda path: window.opening.open_paths([path]))
        runtime.switch_threads_sooner()
        runtime.collect_by_hand()
        collector = QTimer(self, interval=runtime.COLLECT_MS)
        collector.timeout.connect(window.workspace.jobs.collect_garbage)
        collector.start()
        window.show()
        try:
            return self.exec()
        finally:
            window.workspace.close()


def set_up(application: QApplication) -> None:
    place_settings()
    application.setOrganizationName("rocviewer")
    application.setApplicationName("rocviewer")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("rocviewer")
    application.setStyle("Fusion")
    icon = resources.files("rocviewer.resources") / "icons" / "rocviewer.png"
    application.setWindowIcon(QIcon(str(icon)))
    apply_theme()


def tell_of_fault(window: MainWindow, error: BaseException) -> None:
    if isinstance(error, MemoryError):
        what = "There is not enough memory for that"
    else:
        what = f"ROC Viewer ran into a fault of its own ({type(error).__name__}: {error})"
    window.workspace.complained.emit(f"{what}. Your work is kept, and you can save it.")
    window.recovery.keep_now()


def _log_without_screen(_kind: object, _context: object, message: str) -> None:
    """Qt remarks on each request that it has no window manager for."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
