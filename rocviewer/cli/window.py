"""`rocviewer [FILE…]`: the window. The first file is read while the rest is being imported."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from rocviewer.api.request import Request
from rocviewer.cli.messages import say
from rocviewer.document.settings import Settings
from rocviewer.errors import InputError
from rocviewer.option import Given
from rocviewer.progress import Progress
from rocviewer.runtime import collect_by_hand, switch_threads_sooner
from rocviewer.safe_write import replacing
from rocviewer.tables.draft.trying import is_large, load_or_draft
from rocviewer.tables.interruptible import Started
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe

Read = TypeVar("Read")


def run(files: list[str], given: Given) -> int:
    collect_by_hand()
    request, (view, *others) = Request(files, given), given.get("view", ("roc",))
    if others:
        raise InputError(
            "--view", "the window opens on one view", "`rocviewer plot` takes several."
        )
    return (_save_picture if "screenshot" in given else _open)(request, view)


def _open(request: Request, view: str) -> int:
    wanted = request.recipes()
    with _head_start(load_or_draft, wanted) as first:
        from rocviewer.api.choices import apply_choices, has_choices, settings_from
        from rocviewer.api.showing import has_screen, no_screen

        settings_from(request.given, Settings())
        if not has_screen():
            raise no_screen()

        from rocviewer.gui.window.launch import open_window

        choose = partial(apply_choices, given=request.given) if has_choices(request.given) else None
        return open_window(wanted, first, request.projects, view, choose)


def _save_picture(request: Request, view: str) -> int:
    with _head_start(load, request.recipes()) as first:
        from rocviewer.analysis.cache import Results
        from rocviewer.api.inputs import read_document
        from rocviewer.api.showing import has_screen
        from rocviewer.gui.window.launch import screenshot

        if not has_screen():
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        picture, document = screenshot(
            lambda progress: read_document(Results(progress=progress), request, say, first), view
        )
    with replacing(request.given["screenshot"], request.protected(document)) as file:
        file.write(picture)
    return 0


@contextmanager
def _head_start(
    read: Callable[[Recipe, Progress], Read], wanted: Sequence[Recipe]
) -> Iterator[Started[Read] | None]:
    """None for a pipe, whose reading could not be given up if an option is refused."""
    if not (wanted and os.path.isfile(wanted[0].file)):  # noqa: PTH113  Path raises on a long name.
        yield None
        return
    # It keeps a large file coming during the imports, which it would only slow for a small one.
    if is_large(wanted[0]):
        switch_threads_sooner()
    first = Started(partial(read, wanted[0]))
    try:
        yield first
    finally:
        first.abandon()
