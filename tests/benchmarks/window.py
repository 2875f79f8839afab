"""A tour of the real window: how long each step takes, and the event loop's longest stall in it.

    python -m tests.benchmarks.window FILE… [OPTION…]

It opens as `rocviewer` would with these words, shows every table and view, drags the cut-off, gives
every command that is on offer, and writes every export. First uses pay for their imports.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.tables import private_environment

# A bootstrap of millions of rows takes minutes, so it is watched for this long and cancelled.
WATCHED_SECONDS = 20
DRAGS = 10
LEFT_OUT = ("Load", "New", "Open", "Quit", "Paste", "Undo", "Redo", "Save")


def steps_in(window):
    """Yields a name after starting each piece of work, and is resumed once the window settles."""
    from rocviewer.document import edits
    from rocviewer.document.cutoff import Cutoff
    from rocviewer.gui.exploring.screen_dialog import ScreenDialog

    workspace, tables = window.workspace, window.side.tables
    yield "load"
    if dialog := window.opening.importer.dialog:
        dialog.table.all.click()
        dialog.accept()
        yield "load, once asked"
    for dialog in window.findChildren(ScreenDialog):
        if dialog.isVisible():
            dialog.graph_best.click()
            yield "load, once screened"
    loaded = workspace.document
    assert loaded.curves, "nothing was loaded"
    for key in tables.tabs.keys:
        tables.show_table(key)
        yield f"table: {key}"
    tables.show_table("cutoff")
    for key in window.plot.tabs.keys[::-1]:
        workspace.show_view(key)
        yield f"view: {key}"
        for step in range(DRAGS if workspace.selected.series else 0):
            cutoff = Cutoff("threshold", 0.3 + step / 100)
            workspace.edit("drag", edits.change(loaded, [workspace.selected.key], cutoff=cutoff))
            yield f"drag: {key}"
        workspace.edit("go back", loaded)
    for name, action in commands_of(window):
        window.show_statistics(True)
        tables.show_table("summary")
        workspace.show_view("roc")
        workspace.edit("go back", loaded)
        yield "going back"
        if action.isEnabled() and action.isVisible():
            action.trigger()
            yield name
            yield from dialogs_of(window, name)
    project = Path(os.environ["ROCVIEWER_HOME"], "tour.rocproj")
    project.unlink(missing_ok=True)
    workspace.edit("go back", loaded)
    window.projects.save_to(project)
    yield "save the project"
    window.projects.open(project)
    yield "open the project"


def commands_of(window):
    from rocviewer.gui.files.examples import EXAMPLES

    left_out = (*LEFT_OUT, *(example.title for example in EXAMPLES))
    for action in window.commands.findChildren(type(window.commands["Quit"])):
        if not (name := action.text().replace("&", "")).startswith(left_out):
            yield name, action


def dialogs_of(window, name):
    """Writes what the open dialogs export, and closes them."""
    from PySide6.QtWidgets import QApplication, QFileDialog

    out = Path(os.environ["ROCVIEWER_HOME"])
    if name == "Table and report…":
        for suffix in (".html", ".docx"):
            window.exporting.export_report(suffix)
            yield from dialogs_of(window, f"report{suffix}")
    shown = [one for one in QApplication.topLevelWidgets() if one.isVisible()]
    for dialog in (one for one in shown if one is not window):
        if isinstance(dialog, QFileDialog):
            dialog.selectFile(str(out / f"tour-{time.monotonic_ns()}.{dialog.defaultSuffix()}"))
            dialog.accept()
            yield f"{name}: writing"
        elif hasattr(dialog, "save_to"):
            dialog.save_to(out / "tour.pdf")
            yield f"{name}: writing"
        elif not name.startswith("report."):
            dialog.close()
            yield f"{name}: closing"


def measure(words):
    """For each step, the most seconds that it took and its longest stall."""
    from rocviewer.cli.main import main
    from rocviewer.gui.window.application import Application

    found, run = {}, Application.run

    def watched(application, window):
        heart = _heartbeat(window, found, application.exit)
        code = run(application, window)
        heart.stop()
        window.shut_down()
        return code

    Application.run = watched
    main(words)
    return found


def _heartbeat(window, found, finish):
    from PySide6.QtCore import Qt, QTimer

    steps, workspace, importer = steps_in(window), window.workspace, window.opening.importer
    name, began, last, stall, quiet = next(steps), time.perf_counter(), None, 0.0, []

    def beat():
        nonlocal name, began, last, stall, quiet
        now = time.perf_counter()
        stall, last = max(stall, now - (last or now)), now
        if now - began > WATCHED_SECONDS and not name.startswith("load"):
            workspace.cancel()
        drawn = name.startswith("drag") or window.plot.canvas.settled
        waiting = importer.dialog.settled if importer.dialog else not importer.busy
        # One piece of work may start the next a moment later.
        quiet = [*quiet, now] if workspace.settled and drawn and waiting else []
        if quiet and now - quiet[0] > 0.01:
            before = found.get(name, (0, 0))
            found[name] = max(before[0], quiet[0] - began), max(before[1], stall)
            began, stall, quiet = now, 0.0, []
            try:
                name = next(steps)
            except BaseException:
                heart.stop()
                finish()
                if not isinstance(sys.exception(), StopIteration):
                    raise

    heart = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(beat)
    heart.start()
    return heart


def toured(words):
    """In a process of its own."""
    command = [sys.executable, "-m", __spec__.name, "--json", *map(str, words)]
    environment = private_environment() | {"OPENBLAS_NUM_THREADS": "1"}
    return json.loads(subprocess.check_output(command, env=environment))


if __name__ == "__main__":
    if sys.argv[1] == "--json":
        print(json.dumps(measure(sys.argv[2:])))
    else:
        for step, (took, stall) in toured(sys.argv[1:]).items():
            print(f"{step}: {took * 1e3:,.0f} ms, stall {stall * 1e3:,.0f} ms")
