"""`rocviewer [FILE…]`: the window."""

import os
import sys
from argparse import Namespace
from functools import partial

from rocviewer.cli.choices import apply_choices, has_choices, settings_from
from rocviewer.cli.inputs import project_in, protected, read_document, wanted_recipes
from rocviewer.document.settings import Settings
from rocviewer.safe_write import replacing
from rocviewer.tables.problems import InputError

_WAYS_TO_A_SCREEN = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def run(options: Namespace) -> int:
    settings_from(options, Settings())
    wanted = wanted_recipes(options)
    if sys.platform == "linux" and not any(map(os.environ.get, _WAYS_TO_A_SCREEN)):
        if not options.screenshot:
            remedy = "`rocviewer report` and `rocviewer plot` need none."
            raise InputError("the window", "there is no display to open it on", remedy)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"

    from rocviewer.gui.launch import open_window, screenshot

    if not options.screenshot:
        choose = partial(apply_choices, options=options) if has_choices(options) else None
        return open_window(wanted, project_in(options), options.view, choose)
    picture, document = screenshot(partial(read_document, options=options), options.view)
    with replacing(options.screenshot, protected(document, options)) as file:
        file.write(picture)
    return 0
