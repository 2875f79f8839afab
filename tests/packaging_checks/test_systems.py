"""What only Windows or macOS asks of the app. Each test needs a process that has loaded nothing."""

import json
import os
import subprocess
import sys

import pytest

from rocviewer.runtime import TAKES_GIL_TO_LOAD

windows = pytest.mark.skipif(os.name != "nt", reason="about how Windows loads libraries")


def printed_by(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_qt_knows_the_files_of_the_command_line_and_none_of_its_options():
    code = """
import json
from rocviewer.gui.window.application import Application
print(json.dumps([(application := Application()).arguments()[2:], application.isLeftToRight()]))
"""
    said = printed_by(code, "a b.csv", "--reverse", "--title", "Study")
    assert json.loads(said) == [["a b.csv", "Study"], True]


@windows
def test_qt_gets_the_icu_of_windows_whatever_else_is_on_offer(tmp_path):
    (tmp_path / "icuuc.dll").write_text("Not the one that Qt was built for.")
    code = """
import os, sys
os.add_dll_directory(sys.argv[1])
import rocviewer.gui, PySide6.QtCore
print("loaded")
"""
    assert printed_by(code, str(tmp_path)) == "loaded\n"


@windows
def test_matplotlib_is_imported_while_another_thread_loads_libraries():
    code = """
import ctypes, faulthandler, importlib, threading
import numpy, rocviewer.export.figure
faulthandler.dump_traceback_later(120, exit=True)
worker = threading.Thread(target=importlib.import_module, args=["matplotlib"])
worker.start()
load = ctypes.PyDLL("kernel32").LoadLibraryW
while worker.is_alive():
    load("kernel32")
import matplotlib.ft2font
print("imported")
"""
    assert printed_by(code) == "imported\n"


@windows
def test_no_other_extension_that_is_imported_late_takes_the_gil_to_load():
    """Each is loaded on a thread of Windows' own, which must end while this one keeps the GIL."""
    code = """
import ctypes, importlib.machinery, os, sys
from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID
holding, free = ctypes.PyDLL("kernel32"), ctypes.WinDLL("kernel32")
holding.CreateThread.restype = HANDLE
holding.CreateThread.argtypes = LPVOID, LPVOID, LPVOID, LPCWSTR, DWORD, LPVOID
holding.SetDefaultDllDirectories(0x1000)
loader = importlib.machinery.ExtensionFileLoader
create = loader.create_module

def create_module(self, spec):
    load = ctypes.cast(holding.LoadLibraryW, LPVOID)
    file = ctypes.create_unicode_buffer(spec.origin)
    thread = HANDLE(holding.CreateThread(None, None, load, file, 0, None))
    if holding.WaitForSingleObject(thread, 15_000):
        print(spec.name)
    free.WaitForSingleObject(thread, -1)
    return create(self, spec)

loader.create_module = create_module
import chardet, docx, fontTools.subset, olefile, pyreadstat, python_calamine, scipy.special
import xlsxwriter
import matplotlib.backends.backend_agg, matplotlib.backends.backend_pdf, PIL.Image
"""
    assert set(printed_by(code).split()) <= set(TAKES_GIL_TO_LOAD)
