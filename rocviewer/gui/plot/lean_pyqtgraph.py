"""Imports pyqtgraph without the parts that the plot does not use, which saves 0.2 s of a launch.

This relies on how pyqtgraph 0.14 is laid out, and pyproject.toml holds it to that release.
"""

import importlib.util
import sys

from PySide6 import QtCore, QtGui, QtWidgets

from rocviewer.runtime import defer_imports

OPTIONS = {
    "background": "k",
    "enableExperimental": False,
    "foreground": "d",
    "mouseRateLimit": 100,
    "useOpenGL": False,
}
"""pyqtgraph's defaults, for the options that the view, the scene and the axes ask for."""


def import_lean_pyqtgraph() -> None:
    """Afterwards its classes are imported from their own modules, and not from the package."""
    spec = None if "pyqtgraph" in sys.modules else importlib.util.find_spec("pyqtgraph")
    if spec is None:
        return
    # The package's own start would import all of its 140 modules.
    package = sys.modules["pyqtgraph"] = importlib.util.module_from_spec(spec)
    vars(package).update(getConfigOption=OPTIONS.__getitem__, _connectCleanup=lambda: None)

    # It would also copy each name of Qt into modules of its own, and so make PySide6 build some
    # 600 classes that are otherwise built on first use. It gets Qt's modules, and no names to copy.
    listings = {module: vars(module)["__dir__"] for module in (QtCore, QtGui, QtWidgets)}
    for module in listings:
        sys.modules[module.__name__.replace("PySide6", "pyqtgraph.Qt")] = module
        vars(module)["__dir__"] = list
    # It does without these if they cannot be imported.
    unused = {
        f"PySide6.{name}" for name in ("QtOpenGLWidgets", "QtSvg", "QtTest")
    } - sys.modules.keys()
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    try:
        importlib.import_module("pyqtgraph.Qt")
    finally:
        for name in unused:
            del sys.modules[name]
        for module, listing in listings.items():
            vars(module)["__dir__"] = listing
    defer_imports("cProfile", "pyqtgraph.Qt.OpenGLHelpers", "pyqtgraph.util.cprint")
