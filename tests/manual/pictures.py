"""Remakes every picture of the manual and the README, by working the real window.

    python -m tests.manual.pictures [SCENE…]

It needs no display. The lettering is that of the system's fonts.
"""

import contextlib
import gc
import os
import sys
import tempfile

from PIL import Image, ImageQt
from PySide6.QtCore import qInstallMessageHandler

from rocviewer.gui.window.application import Application, _log_without_screen
from rocviewer.gui.window.theme import choose_theme
from tests.manual.reader import DOCS, Reader
from tests.manual.scenes import SCENES
from tests.manual.walkthroughs import WALKTHROUGHS


def _write(image, path):
    """With a palette, which makes the file a third of the size."""
    picture = ImageQt.fromqimage(image).convert("RGB")
    picture = picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    picture.save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size / 1000:.0f} kB")


def main(wanted):
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", ROCVIEWER_HOME=home)
        if os.name == "nt":  # There, Qt finds no font by itself when it has no screen.
            os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
        qInstallMessageHandler(_log_without_screen)
        _application = Application()
        choose_theme("light")
        gc.disable()  # as in the app: a collection on a worker could destroy Qt objects there
        for scene in (*WALKTHROUGHS.values(), *SCENES):
            if scene.__name__ in wanted or not wanted:
                with contextlib.chdir(tempfile.mkdtemp(dir=home)):
                    list(scene(reader := Reader()) or ())
                    reader.leave()
                for name, image in reader.pictures.items():
                    _write(image, DOCS / "pictures" / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
