"""From a dataset to the screen of its source's markers, and from a screen to curves."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from rocviewer.analysis.exploring.screen import Screen
from rocviewer.document import edits
from rocviewer.document.data.columns import FRAMES
from rocviewer.document.data.freshness import check_source
from rocviewer.document.data.loading import add_curves
from rocviewer.document.data.proposals import Proposal, propose
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.load import load

BEST_FEW = 5


def with_all_markers(series: Series, progress: Progress) -> Series:
    """The same rows and classes, with every marker of the source. Raises `InputError`."""
    return replace(series, dataset=_again(series.dataset, progress, (), (), screen=True))


def best(screen: Screen, count: int) -> list[int]:
    return list(range(min(count, int(np.count_nonzero(~np.isnan(screen.areas.auc))))))


def picked(screen: Screen, places: Sequence[int], progress: Progress) -> list[Proposal]:
    """These markers are loaded as any score is, each in its own direction."""
    names = tuple(screen.names[at] for at in places)
    lower = tuple(screen.names[at] for at in places if screen.lower[at])
    data, series = _again(screen.series.dataset, progress, names, lower), screen.series
    if series == Series(series.dataset, 0):
        return propose(data)
    return [
        Proposal(
            ", ".join([f"{data.name}: {score.name}", *screen.scope]),
            replace(series, dataset=data, score=at, lower=score.lower),
            (),
        )
        for at, score in enumerate(data.scores)
    ]


def add_picked(document: Document, proposals: Sequence[Proposal], markers: int) -> Document:
    """`markers` is how many they were picked from."""
    added = add_curves(document, proposals)
    keys = [curve.key for curve in added.curves[len(document.curves) :]]
    return edits.change(added, keys, directed_by_data=True, picked_from=markers)


def _again(
    data: Dataset,
    progress: Progress,
    scores: tuple[str, ...],
    lower: tuple[str, ...],
    screen: bool = False,
) -> Dataset:
    if (frame := FRAMES.get(data)) is None:
        check_source(data, progress)
    roles = replace(data.recipe.roles, scores=scores, lower=lower, screen=screen)
    again = load(replace(data.recipe, roles=roles), progress, data=frame)
    if not (isinstance(again, Dataset) and np.array_equal(again.lines, data.lines)):
        raise InputError(data.name, "it has no further markers for these rows")
    if frame is not None:
        FRAMES[again] = frame
    return again
