"""--screen: the markers of a table, ranked."""

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import class_names
from rocviewer.analysis.exploring.picking import BEST_FEW, add_picked, best, picked
from rocviewer.analysis.exploring.screen import Screen, screen_of, screen_records
from rocviewer.analysis.sheets.declaration import Record
from rocviewer.document.data.columns import FRAMES
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.errors import InputError
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.version import __version__


def screened(results: Results, data: Dataset | Points, level: float) -> Screen:
    if not isinstance(data, Dataset):
        raise InputError(data.name, "ready-made points have no markers to screen")
    return screen_of(results, Series(data, 0), level)


def with_best_few(results: Results, document: Document, data: Dataset | Points) -> Document:
    """For an output that is made of curves."""
    screen = screened(results, data, document.settings.uncertainty.level)
    if isinstance(data, Dataset) and data in FRAMES:
        FRAMES[screen.series.dataset] = FRAMES[data]
    proposals = picked(screen, best(screen, BEST_FEW), results.progress)
    return add_picked(document, proposals, len(screen.names))


def screen_record(screen: Screen) -> Record:
    series = screen.series
    return {
        "version": __version__,
        "level": screen.level,
        "truth": series.truth_column,
        **dict(zip(("positive", "negative"), class_names(series), strict=True)),
        "notices": list(series.dataset.notices),
        "screen": screen_records(screen),
    }
