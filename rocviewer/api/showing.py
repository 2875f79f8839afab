"""The window, in a process of its own. A table reaches it through a pipe, and never the disk."""

import io
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from threading import Thread
from typing import Any

from rocviewer.analysis.cache import Results
from rocviewer.api.inputs import read_document
from rocviewer.api.options import ALL
from rocviewer.api.request import IN_MEMORY, Request
from rocviewer.errors import InputError
from rocviewer.option import Option, flag
from rocviewer.tables.decisions import Question
from rocviewer.tables.formats.frames import whole_frame
from rocviewer.tables.formats.source import INPUT_NAME, STANDARD_INPUT

_WAYS_TO_A_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def has_screen() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, _WAYS_TO_A_SCREEN))


def no_screen() -> InputError:
    remedy = "`rocviewer report` and `rocviewer plot` need none."
    return InputError("the window", "there is no display to open it on", remedy)


def start_window(request: Request, options: Mapping[str, Any]) -> "subprocess.Popen[bytes]":
    """`options` are as the caller gave them, since the window reads them again."""
    if not has_screen():
        raise no_screen()
    with suppress(Question):  # the window asks it
        read_document(Results(), request, lambda remark: None)
    table = io.BytesIO()
    if request.table is not None:
        whole_frame(IN_MEMORY, request.table).write_parquet(table, compression="uncompressed")
    files = [STANDARD_INPUT] if request.table is not None else map(os.path.abspath, request.files)
    words = [word for name in request.given for word in _words(ALL[name], options[name])]
    # OpenCV points this at a Qt of its own, which ours cannot load.
    inherited = {
        key: os.environ[key] for key in os.environ.keys() - {"QT_QPA_PLATFORM_PLUGIN_PATH"}
    }
    window = subprocess.Popen(
        [sys.executable, "-P", "-m", "rocviewer", *files, *words],
        stdin=subprocess.PIPE,
        env=inherited | {INPUT_NAME: IN_MEMORY},
        # Interrupting the script or the notebook must not close it.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    # A script that ends now waits until the table is handed over, but not for the window.
    Thread(target=_hand_over, args=(window, table)).start()
    Thread(target=window.wait, daemon=True).start()
    return window


def _hand_over(window: "subprocess.Popen[bytes]", table: io.BytesIO) -> None:
    assert window.stdin
    with suppress(OSError), window.stdin:  # the window may have been closed already
        window.stdin.write(table.getbuffer())


def _words(option: Option, raw: Any) -> Iterator[str]:
    if option.is_switch:
        yield option.flag if raw else flag(f"no_{option.name}")
        return
    for texts in option.texts_of(raw):
        # With =, a value may start with a dash.
        yield from [option.flag, *texts] if texts[1:] else [f"{option.flag}={texts[0]}"]
