"""The real command, in a process of its own."""

import os
import subprocess
import sys
import textwrap

import pytest
from PIL import Image

POPS = "CleavageSite TrueCleavage? PoPSScore\nA1 + 4\nA2 - 3\nA3 + 2\nA4 - 1\n"
# Runs the command as it is. A test's `script` is a generator that waits for what it yields.
HARNESS = """
import sys, time
from PySide6.QtCore import QTimer
from rocviewer.cli.main import main
from rocviewer.gui.window.application import Application

def run(application, window, run=Application.run):
    steps, timer = script(window, window.workspace), QTimer(window, interval=5)
    awaited = [lambda: True]
    timer.timeout.connect(lambda: awaited[-1]() and awaited.append(next(steps, lambda: False)))
    timer.start()
    return run(application, window)

def script(window, workspace):
    idle = lambda: workspace.settled and not window.opening.importer.busy
{script}

Application.run = run
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def rocviewer(tmp_path):
    (tmp_path / "a.txt").write_text(POPS)
    (tmp_path / "empty.txt").write_text("")

    def run(*arguments, script=None):
        start = ["-m", "rocviewer"]
        if script:
            start = ["-c", HARNESS.format(script=textwrap.indent(textwrap.dedent(script), " " * 4))]
        return subprocess.run(
            [sys.executable, *start, *arguments],
            cwd=tmp_path,
            env={**os.environ, "ROCVIEWER_HOME": str(tmp_path / "home")},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def test_arguments_open_and_the_window_closes_cleanly(rocviewer):
    script = """
        yield lambda: any(curve.cutoff for curve in workspace.document.curves) and idle()
        window.side.tables.show_table("cutoff")
        yield lambda: window.side.tables.cutoff.threshold.text() and idle()
        print(window.side.curve.area.text(), window.side.tables.cutoff.threshold.text())
        print(window.banner.text.text())
        window.close()
    """
    done = rocviewer("empty.txt", "a.txt", "--cutoff", "youden", script=script)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("AUC 0.750 4\nempty.txt")


def test_closing_with_a_table_on_the_clipboard(rocviewer):
    script = """
        yield lambda: workspace.document.curves and idle()
        window.side.tables.view.copy()
        yield idle
        print(window.status.currentMessage())
        window.close()
    """
    done = rocviewer("a.txt", script=script)
    assert (done.returncode, done.stdout.strip()) == (0, "Copied Summary")


def test_closing_in_the_middle_of_a_load(rocviewer, tmp_path):
    (tmp_path / "long.csv").write_text("label,score\n" + "1,0.75\n0,0.25\n" * 1_000_000)
    script = """
        print([job.label for job in workspace.jobs.running], workspace.document.curves)
        window.close()
        yield idle
    """
    done = rocviewer(*["long.csv"] * 12, script=script)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Loading long.csv" in done.stdout


def test_an_unexpected_error_is_told_and_the_work_is_kept(rocviewer, tmp_path):
    script = """
        yield lambda: workspace.document.curves and idle()
        window.side.curve.reverse()
        QTimer.singleShot(0, lambda: 1 / 0)
        yield lambda: window.banner.isVisible() and idle()
        print(window.banner.text.text(), window.side.curve.area.text())
        Application.exit()
    """
    done = rocviewer("a.txt", script=script)
    assert done.returncode == 0 and "ZeroDivisionError" in done.stderr
    assert "Your work is kept" in done.stdout and done.stdout.endswith("AUC 0.250\n")
    assert any(path.is_file() for path in (tmp_path / "home" / "recovery").glob("*/*"))


def test_a_screenshot_holds_the_drawn_curve(rocviewer, tmp_path):
    done = rocviewer("a.txt", "--screenshot", "out.png")
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "out.png") as picture:
        assert (picture.format, picture.size) == ("PNG", (1280, 720))
        plot = picture.convert("RGB").crop((640, 60, 1280, 520))
    assert {colour: count for count, colour in plot.getcolors(2**24)}[0xD7, 0x19, 0x1C] > 500


def test_a_screenshot_of_bad_input_is_refused(rocviewer, tmp_path):
    done = rocviewer("a.txt", "empty.txt", "--screenshot", "out.png")
    assert done.returncode == 2 and not (tmp_path / "out.png").exists()
    [message] = done.stderr.splitlines()
    assert message.startswith("rocviewer: empty.txt")


def test_qt_has_started_before_a_file_is_read_beside_it():
    code = (
        "import os, sys, threading; from rocviewer.cli.main import main; "
        "threading.Thread.start = lambda _: os._exit('PySide6' not in sys.modules); "
        "main(['a.txt']); sys.exit(1)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


def test_the_window_starts_without_what_only_later_work_needs():
    late = {"scipy", "matplotlib", "numpy.random", "xlsxwriter", "python_calamine", "pyreadstat"}
    imports = "import sys, rocviewer.cli.window, rocviewer.gui.window.launch"
    code = f"{imports}; print(sorted({late} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
