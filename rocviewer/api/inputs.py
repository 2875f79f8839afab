"""From files, or a table in memory, and options to a document."""

from collections.abc import Callable
from functools import partial

from rocviewer.analysis.cache import Results
from rocviewer.analysis.exploring.screen import Screen
from rocviewer.api.choices import apply_choices, settings_from
from rocviewer.api.effects import idle_in_reading, remarks
from rocviewer.api.options import COMPUTING, GATES
from rocviewer.api.request import Request
from rocviewer.api.screening import screened, with_best_few
from rocviewer.document import case_names
from rocviewer.document.data.columns import FRAMES
from rocviewer.document.data.loading import add_data
from rocviewer.document.document import Document
from rocviewer.document.project import open_project
from rocviewer.document.settings import Settings
from rocviewer.errors import InputError
from rocviewer.option import by_name, flag
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.tables.interruptible import Started
from rocviewer.tables.load import load


def read_document(
    results: Results,
    request: Request,
    remark: Callable[[str], object],
    first: Started[Dataset | Points] | None = None,
) -> Document:
    """`remark` hears of each option for reading that the files had no use for.

    `first` is the reading of the first file, where that has begun already.
    """
    document, projects, given = Document(), request.projects, request.given
    if len(projects) > 1:
        raise InputError(projects[1].name, "only one project can be open at a time")
    if projects:
        document = open_project(projects[0], results.progress)
    else:
        # A mistyped option should not have to wait for a large file.
        settings_from(given, Settings())
    for place, recipe in enumerate(request.recipes()):
        table = None if place else request.table
        read = first.result if first and not place else partial(load, recipe, data=table)
        data = read(results.progress)
        if table is not None and isinstance(data, Dataset):
            FRAMES[data] = table
        add = partial(with_best_few, results) if recipe.roles.screen else add_data
        document = add(document, data)
    if case_names.are_mixed(document):
        document = case_names.restored(document, results.progress)
    if projects and not document.graphed:
        raise InputError(projects[0].name, "no curve is in its Graph list")
    has_files = bool(request.files) or request.table is not None
    for text in remarks(given, idle_in_reading(document, given, has_files)):
        remark(text)
    return apply_choices(results, document, given)


def read_screen(results: Results, request: Request, remark: Callable[[str], object]) -> Screen:
    """`remark` hears of the options that a screen has no use for."""
    given, wanted = request.given, request.recipes()
    level = settings_from(given, Settings()).uncertainty.level
    if len(wanted) != 1 or request.projects:
        raise InputError("--screen", "it ranks the markers of one data file")
    if "by" in given:
        raise InputError("--screen", "it has no subgroups", "Choose the rows with --where.")
    if gates := sorted(given.keys() & by_name([GATES]).keys()):
        raise InputError(flag(gates[0]), "a screen makes no curves to judge", "Leave out --screen.")
    screen = screened(results, load(wanted[0], results.progress, data=request.table), level)
    idle = [name for name in (*by_name(COMPUTING), "lower", "table", "points") if name != "level"]
    for text in remarks(given, ((name, "a screen makes no curves") for name in idle)):
        remark(text)
    return screen
