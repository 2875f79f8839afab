"""The commands of the Help menu, all offline."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from rocviewer.version import __version__

if TYPE_CHECKING:
    from rocviewer.gui.manual.window import ManualWindow

_manuals: dict[QWidget, "ManualWindow"] = {}
"""By their owners. Having no parent, they live only as long as they are held here."""


def show_manual(parent: QWidget, file: str = "") -> None:
    """Without a `file`, at the page where it was left."""
    from rocviewer.gui.manual.pages import FRONT_PAGE
    from rocviewer.gui.manual.window import ManualWindow

    if parent not in _manuals:
        _manuals[parent] = ManualWindow(parent)
        # Connected directly, so that Qt skips it if the manual has gone first, as it may at exit.
        parent.destroyed.connect(_manuals[parent].deleteLater)
        parent.destroyed.connect(lambda: _manuals.pop(parent))
    manual = _manuals[parent]
    manual.open_at(file or manual.page.file or FRONT_PAGE)


def show_guide(parent: QWidget) -> None:
    show_manual(parent, "reading-curves.md")


def show_about(parent: QWidget) -> None:
    box = QMessageBox(parent)
    box.setWindowTitle("About ROC Viewer")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setIconPixmap(parent.windowIcon().pixmap(64, 64))
    box.setText(f"ROC Viewer {__version__}")
    box.setInformativeText(
        "Compare ROC curves by eye and by test, choose a cut-off, and export a figure.\n\n"
        "MIT licence. Built on Qt and PySide6 (LGPL 3), pyqtgraph, NumPy, SciPy, Polars and "
        "Matplotlib. Their licences are in LICENCES.txt beside an installed app.\n\n"
        "It opens no network connection."
    )
    box.addButton("OK", QMessageBox.ButtonRole.AcceptRole)
    box.open()
