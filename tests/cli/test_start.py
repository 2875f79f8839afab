import os
import subprocess
import sys

import pytest

from rocviewer.runtime import with_room_for_calls


def test_numpy_is_not_imported_before_its_threads_are_limited():
    """With a pool of them, a panel took four times the processor time on a busy machine."""
    code = "import sys, rocviewer.cli.main; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_plain_launch_leaves_out_what_it_does_not_use(tmp_path):
    """Each of these has slipped into the launch before, and made it slower."""
    table = tmp_path / "made-up.csv"
    table.write_text(
        "label,score\n" + "".join(f"{row % 2},{row * 37 % 401}.5\n" for row in range(400))
    )
    code = (
        "import sys; from rocviewer.cli.main import main; "
        "assert main(sys.argv[1:]) == 0; print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, table, "--screenshot", tmp_path / "window.png"],
        env=os.environ | {"ROCVIEWER_HOME": str(tmp_path)},
        capture_output=True,
        check=True,
        text=True,
    )
    imported = set(done.stdout.split())
    assert "pyqtgraph.graphicsItems.AxisItem" in imported
    assert not imported & {
        "PySide6.QtOpenGL",
        "PySide6.QtTest",
        "docx",
        "importlib.metadata._meta",
        "matplotlib",
        "numpy.ma",
        "pyqtgraph.graphicsItems.PlotItem",
        "rocviewer.document.project.manifest",
        "xlsxwriter",
    }


def test_a_deferred_module_loads_when_it_is_used():
    code = """
import sys
from rocviewer.runtime import defer_imports
defer_imports("importlib.metadata", "colorsys", "wsgiref")
import importlib.metadata, colorsys
assert not hasattr(sys.modules["importlib.metadata"], "__file__")
assert colorsys.rgb_to_hsv(0, 0, 0) == (0, 0, 0)
import wsgiref.util
assert wsgiref.util.is_hop_by_hop("Connection")
from importlib.metadata import version
assert version("numpy") == importlib.metadata.version("numpy")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="counts Linux's page faults")
def test_calls_at_any_depth_ask_the_system_for_no_memory():
    import resource

    def nested(depth, calls):
        return nested(depth - 1, calls) if depth else [nested(0, 0) for _ in range(calls)]

    @with_room_for_calls
    def faults():
        before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
        for depth in range(300):
            nested(depth, 1000)
        return resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before

    assert faults() < 500
