"""What the random user has met, against all that the product's own catalogues hold."""

import importlib
import pkgutil
from collections import Counter
from pathlib import Path
from typing import get_args, get_type_hints

from msgspec.structs import fields
from PySide6.QtWidgets import QDialog

import rocviewer.gui
from rocviewer.analysis.catalogue import TABLES
from rocviewer.document.curve import Family
from rocviewer.document.sources.kinds import Average, Series, Source
from rocviewer.figures.views.catalogue import VIEWS
from tests.wear.commands import commands_of

_TRAITS = [one for one in fields(Series) if not one.required]


class Reach:
    def __init__(self):
        self.counts = Counter()
        """By kind and name."""

    def note(self, kind, name):
        self.counts[kind, name] += 1

    def note_file(self, data):
        self.note("file", Path(data.recipe.file).name)

    def look_at(self, user):
        document = user.workspace.document
        for curve in document.graphed:
            for kind in _kinds_of(curve):
                self.note("curve", kind)
        if document.graphed:
            self.note("view", user.workspace.view)
        if document.graphed and user.tables.isVisible():
            self.note("table", user.tables.current)

    def missed(self, window, samples):
        wanted = {
            "command": [one.name for one in commands_of(window)],
            "dialog": _dialogs(),
            "view": VIEWS,
            "table": ["cutoff", *(key for key, table in TABLES.items() if table.in_tabs)],
            "file": samples,
            "curve": _KINDS,
        }
        return [
            f"{kind}: {name}"
            for kind, names in wanted.items()
            for name in names
            if not self.counts[kind, name]
        ]


def _words(record):
    return [f"{record.__name__} of {one}" for one in get_args(get_type_hints(record)["kind"])]


_KINDS = [
    *(kind.__name__ for kind in get_args(Source)),
    *(*_words(Family), *_words(Average)),
    *(*(one.name for one in _TRAITS), "panel", "frozen panel"),
]


def _kinds_of(curve):
    yield type(curve.source).__name__
    for record in filter(None, (curve.family, curve.average)):
        yield f"{type(record).__name__} of {record.kind}"
    for series in curve.source.members:
        yield from (one.name for one in _TRAITS if getattr(series, one.name) != one.default)
        if series.panel:
            yield "frozen panel" if series.panel.frozen else "panel"


def _dialogs():
    """But for those that are only the base of others."""
    for module in pkgutil.walk_packages(rocviewer.gui.__path__, "rocviewer.gui."):
        importlib.import_module(module.name)
    kinds = QDialog.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    ours = (one for one in kinds if one.__module__.startswith("rocviewer"))
    return [one.__name__ for one in ours if not one.__subclasses__()]
