"""From --combine, --log and --fit-on to the panels of a document."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.exploring.offshoots import restricted
from rocviewer.analysis.scope import scope
from rocviewer.analysis.studies.combining import (
    add_panel,
    fitted,
    frozen_cutoff,
    panel_inputs,
    questions_of,
    tested_on,
)
from rocviewer.document import edits
from rocviewer.document.data.columns import read_column, source_table, subset_of
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.document.sources.panel import Panel
from rocviewer.errors import InputError
from rocviewer.option import Given, flag
from rocviewer.progress import unwatched
from rocviewer.tables.conditions import Condition, Sign
from rocviewer.tables.dataset import Dataset
from rocviewer.wording import listed, quoted

Training = dict[int, Series]
"""By a curve's key: the same score on the cases that fitted the panel."""


def add_panels(results: Results, document: Document, given: Given) -> tuple[Document, Training]:
    """One for each file and subgroup, ahead of the other curves. Raises `InputError`."""
    if "combine" not in given:
        if stray := [flag(name) for name in ("log", "fit_on") if name in given]:
            raise InputError(stray[0], "there is no panel", "Name its markers with --combine.")
        return document, {}
    if not (questions := questions_of(document.graphed)):
        raise InputError("--combine", "a panel needs cases of two classes")
    made = {data: _panel(results, data, given) for data in dict.fromkeys(q.data for q in questions)}
    training: Training = {}
    if "fit_on" in given:
        document, training, cohort = _set_aside(results, document, given["fit_on"])
        questions = questions_of(document.graphed)
    keys = []
    for question in questions:
        if "fit_on" in given:
            source = cohort(question)
            source = replace(source, score=made[source.dataset])
            document, key = add_panel(document, tested_on(results, source, question))
            training[key] = source
        else:
            series = replace(question, score=made[question.dataset])
            # Among subgroups, one that is too small says so in its own row.
            if len(questions) == 1:
                fitted(results, series)
            document, key = add_panel(document, series)
        keys.append(key)
    return edits.move(document, keys, True, document.curves[0].key), training


def freeze_cutoffs(results: Results, document: Document, training: Training) -> Document:
    """A rule chooses its threshold on the cases that fitted the panel, never on the test's."""
    for curve in document.curves:
        if curve.key in training and curve.cutoff and curve.cutoff.rule != "threshold":
            cutoff = frozen_cutoff(
                results, training[curve.key], curve.cutoff, document.settings.stakes
            )
            document = edits.change(document, [curve.key], cutoff=cutoff)
    return document


def _panel(results: Results, data: Dataset, given: Given) -> Panel:
    names, logs = (
        list(dict.fromkeys(_own_names(data, given.get(option, ()))))
        for option in ("combine", "log")
    )
    if len(names) < 2:
        raise InputError("--combine", "a panel needs two columns", "Give --combine for each.")
    if stray := [name for name in logs if name not in names]:
        raise InputError("--log", f"{listed(stray)} is not among the markers {listed(names)}")
    if data.truth_column in names:
        raise InputError("--combine", f"{quoted(data.truth_column)} is the truth")
    return Panel(panel_inputs(data, names, logs, results.progress))


def _own_names(data: Dataset, references: tuple[str, ...]) -> list[str]:
    """A column may be given by its number."""
    if {score.name for score in data.scores}.issuperset(references):
        return list(references)
    with source_table(data, unwatched) as (table, _):
        return [table.find(reference).name for reference in references]


def _set_aside(
    results: Results, document: Document, cohort: str
) -> tuple[Document, Training, Callable[[Series], Series]]:
    """Only the other cases keep their curves. Also gives the training cases for a test series."""
    datasets = [data for data in document.datasets if isinstance(data, Dataset)]
    own = next((data for data in datasets if data.name == Path(cohort).name), None)
    name, sign, value = (part.strip() for part in cohort.partition("="))
    if own is None and not sign:
        raise InputError("--fit-on", f"{quoted(cohort)} is neither COL=VALUE nor one of the files")
    sides = {}
    for data in [] if own else datasets:
        column = read_column(data, name, results.progress)
        sides[data] = [subset_of(column, [Condition(column.name, way, value)]) for way in _WAYS]
        if not len(sides[data][0].rows):
            holds = f"; it holds {listed(column.categories.names)}" if column.categories else ""
            cause = f"no row has {quoted(value)} in {quoted(column.name)}{holds}"
            raise InputError(data.name, cause, "Correct --fit-on.")

    def training(test: Series) -> Series:
        if own is None:
            inside, outside = sides[test.dataset]
            subsets = (*(one for one in test.subsets if one != outside), inside)
            return replace(test, group=None, subsets=subsets)
        places = {score.name: at for at, score in enumerate(own.scores)}
        return Series(own, places.get(test.score_name, 0), test.lower, horizon=test.horizon)

    curves = []
    for curve in document.curves:
        data_of = curve.source.data
        if isinstance(data_of, Dataset) and data_of in sides:
            others = restricted(curve.source, sides[data_of][1])
            whole, rest = (scope(results, one.members[0]) for one in (curve.source, others))
            if rest is not None and not len(rest):
                continue
            # A subgroup that lies outside the training cohort needs no further condition.
            if whole is None or rest is None or len(rest) < len(whole):
                curve = replace(curve, source=others)
        if data_of is not own:
            curves.append(curve)
    document = replace(document, curves=tuple(curves))
    if not questions_of(document.graphed):
        raise InputError("--fit-on", "no other cases are left to test the panel on")
    trained = {
        curve.key: source
        for curve in curves
        if curve.series and (source := training(curve.series)).score_name == curve.series.score_name
    }
    return document, trained, training


_WAYS: tuple[Sign, Sign] = "=", "!="
