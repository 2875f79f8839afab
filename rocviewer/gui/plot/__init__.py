"""The plot on screen."""

from rocviewer.gui.plot.lean_pyqtgraph import import_lean_pyqtgraph

import_lean_pyqtgraph()
