import os
import subprocess
import sys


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
        "docx",
        "matplotlib",
        "numpy.ma",
        "pyqtgraph.graphicsItems.PlotItem",
        "rocviewer.document.project.manifest",
        "xlsxwriter",
    }
