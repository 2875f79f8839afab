import atexit
import gc
import os
import shutil
import tempfile
import threading

import pytest
from hypothesis import settings

from rocviewer.runtime import load_system_icu

load_system_icu()  # pytest-qt imports Qt before rocviewer.gui does.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, Qt finds no font by itself when it has no screen.
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test, nor any process that one starts, sees the real user's settings or recovered work.
_HOME = tempfile.mkdtemp(prefix="rocviewer-tests-")
atexit.register(shutil.rmtree, _HOME, ignore_errors=True)
for _name in ("ROCVIEWER_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
    os.environ[_name] = _HOME


@pytest.fixture(scope="session")
def qapp_cls():
    from PySide6.QtGui import QFont

    from rocviewer.gui.window.application import Application

    if os.name == "nt":  # Qt would take the first of the fonts, which may be a typewriter's.
        QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "Liberation Sans"])
    return lambda _arguments: Application()


@pytest.fixture(autouse=True)
def _nothing_leaks(request):
    """Fails a test that leaves a thread running or a window open."""
    threads, with_qt = set(threading.enumerate()), "qapp" in request.fixturenames
    if with_qt:
        gc.disable()  # as in the app: a collection on a worker could destroy Qt objects there
    yield
    leaked = [one.name for one in set(threading.enumerate()) - threads if _lingers(one)]
    if with_qt:
        leaked += _close_windows()
        gc.collect(0)
        gc.enable()
    assert not leaked, f"left behind: {leaked}"


def _lingers(thread):
    if thread.daemon:
        return False
    thread.join(2)
    return thread.is_alive()


def _close_windows():
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    windows = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
    for window in windows:
        window.hide()
    return [type(window).__name__ for window in windows]
