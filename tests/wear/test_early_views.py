"""A view that is drawn before all its results have arrived shows fewer things, never others."""

import random

import pytest
from msgspec.structs import replace

from rocviewer.analysis.cache import Pending, Results
from rocviewer.document import edits
from rocviewer.document.cutoff import Cutoff
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene
from tests.datasets import dataset, document_of
from tests.wear.checks import check_early_legend


class Behind(Results):
    def __init__(self, whole, lacks):
        super().__init__(whole.store)
        self._lacks = lacks

    def get(self, task):
        if self._lacks(task):
            raise Pending
        return Results(self.store).get(task)


def family(**roles):
    """Eight make two pages of Scores. Each has a cut-off of its own."""
    columns = {"label": [0, 1] * 8, "score": [0.05, 0.95] * 8, "part": sorted("abcdefgh" * 2)}
    document = document_of(dataset(roles=roles, **columns))
    for place, curve in enumerate(one for one in document.curves if one.series):
        document = edits.change(document, [curve.key], cutoff=Cutoff("threshold", (place + 1) / 10))
    return Scene(Results(), document, on_screen=True)


@pytest.mark.parametrize("roles", [{"by": ("part",)}, {"fold": "part"}])
@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_no_curve_stands_in_for_one_that_is_not_counted_yet(view, roles):
    scene = family(**roles)
    series = [curve.series for curve in scene.document.graphed if curve.series]
    for late in (series[:1], series[:4], random.Random(0).sample(series, 5)):
        behind = Behind(scene.results, lambda task, late=late: task.arguments[0] in late)
        check_early_legend(view, scene, view.build(replace(scene, results=behind)))
