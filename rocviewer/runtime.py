"""Every adjustment to the interpreter's threads, garbage collection and imports, and its gain.

Times are CPU times on two cores, with and without the adjustment. Three more live where they act:
- `gui/__init__.py` imports PySide6 before any thread starts, or it may abort.
- `gui/plot/lean_pyqtgraph.py` imports only the parts of pyqtgraph that the plot uses.
- Jobs pause while the window refreshes (`GreenLight`). Beside a busy job, a refresh then
  takes 4 to 7 ms, against 15 ms with neither this nor `switch_threads_sooner`.
"""

import atexit
import builtins
import gc
import importlib
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import TypeVar

_SWITCH_SECONDS = 0.0003
_SEARCH_SYSTEM_FOLDER, _SEARCH_AS_PYTHON_DOES = 0x800, 0x1100
TAKES_GIL_TO_LOAD = ("matplotlib.ft2font",)
COLLECT_MS = 200
_FRAME_SLOTS = 1 << 15
"""A block is a power of two, so just over one leaves as much again free."""

Function = TypeVar("Function", bound=Callable[..., object])


@contextmanager
def importing() -> Iterator[None]:
    """Around the imports of a command."""
    # Our arrays are long and thin, so a pool of threads for matrices only costs 35 ms to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    defer_imports("importlib.metadata")
    # Imports make no garbage, and looking for it takes 50 to 80 ms, 6 to 9% of their time.
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
        if "numpy" in sys.modules:  # SciPy asks it for all its parts.
            defer_imports("numpy.f2py", "numpy.polynomial", "numpy.testing")
    finally:
        # Frozen, the modules are not searched again: 25 ms now, and 100 ms at exit after a figure.
        gc.freeze()
        atexit.register(gc.freeze)
        if collecting:
            gc.enable()


def with_room_for_calls(function: Function) -> Function:
    """Gives its frame a block of memory so large that the frames of all that it calls fit too.

    Python keeps frames in blocks of 16 kB, and frees a block as soon as it is empty. Deep in a
    chain of imports, loops of calls across the end of one ask the system for it 5,000 times,
    which takes 40 ms, 9% of a launch.
    """
    function.__code__ = function.__code__.replace(co_stacksize=_FRAME_SLOTS)
    return function


class _Deferred(ModuleType):
    _leaving = threading.Lock()

    def __getattr__(self, name: str) -> object:
        if name.startswith("__") and name != "__path__":  # A part of it is imported by its path.
            raise AttributeError(name)
        with self._leaving:
            if sys.modules.get(self.__name__) is self:
                del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), name)


def defer_imports(*names: str) -> None:
    """Of modules that a library imports for features that we do not use. They load if it does.

    Those of Polars and pyqtgraph take 20 ms, 4% of a launch, and those of SciPy 20 ms more.
    """
    for name in set(names) - sys.modules.keys():
        module, (package, _, own) = _Deferred(name), name.rpartition(".")
        sys.modules[name] = module
        if package in sys.modules:
            setattr(sys.modules[package], own, module)


def unhook_imports() -> None:
    """PySide6 reads the source of every module imported after it, which takes 0.1 s of a launch.

    It looks for users of its `__feature__` switches, and we have none.
    """
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def switch_threads_sooner() -> None:
    """Each call into Qt or numpy lets go of the GIL, and a busy thread would keep it for 5 ms.

    Beside a busy job, this halves the time to paint the plot, from 15 ms.
    """
    sys.setswitchinterval(_SWITCH_SECONDS)


def import_distributions() -> None:
    """On another thread. A cut-off with a small cell would else stop a drag for 0.15 s, once."""
    threading.Thread(target=importlib.import_module, args=["scipy.special"]).start()


def collect_by_hand() -> None:
    """A collection on a worker thread could destroy Qt objects there, which crashes.

    So the window turns collection off, and calls `collect_due` on its own thread. Freezing
    the modules spares each full collection 50 ms, which is three frames.
    """
    gc.disable()
    gc.freeze()


def collect_due() -> None:
    """Collects what Python would have collected by now."""
    due = [count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)


def load_system_icu() -> None:
    """Before Qt, on Windows. It would else get Anaconda's icuuc.dll, and fail to load."""
    if sys.platform == "win32":
        import ctypes

        ctypes.WinDLL("kernel32").LoadLibraryExW("icuuc.dll", None, _SEARCH_SYSTEM_FOLDER)


def prevent_loader_deadlock() -> None:
    """Before matplotlib, on Windows. It costs nothing until one of `TAKES_GIL_TO_LOAD` is imported.

    Python lets go of the GIL to load an extension, and Windows holds its loader lock meanwhile.
    An extension that takes the GIL back then waits for ever on any thread that has the GIL and
    wants that lock, whichever of them is the main one. Loaded with the GIL held, it need not wait.
    """
    if sys.platform == "win32":
        sys.meta_path.insert(0, _LoadingWithGil())


class _LoadingWithGil:
    def find_spec(self, name: str, path: Sequence[str] | None, _: object = None, /) -> None:
        """Only loads the library. The usual finders go on to import it."""
        if sys.platform == "win32" and name in TAKES_GIL_TO_LOAD:
            import ctypes
            from importlib.machinery import PathFinder

            if spec := PathFinder.find_spec(name, path):
                ctypes.PyDLL("kernel32").LoadLibraryExW(spec.origin, None, _SEARCH_AS_PYTHON_DOES)
