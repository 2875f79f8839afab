import subprocess
import sys

from rocviewer.gui.plot.lean_pyqtgraph import OPTIONS


def test_the_options_are_pyqtgraphs_own_defaults():
    code = f"import pyqtgraph; assert {OPTIONS}.items() <= pyqtgraph.CONFIG_OPTIONS.items()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_qt_still_lists_its_names():
    from PySide6 import QtWidgets

    assert "QWizard" in dir(QtWidgets)
