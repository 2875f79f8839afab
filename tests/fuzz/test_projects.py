"""Projects with every kind of content, damaged or changed, are refused or can be used in full."""

import random

import pytest
from msgspec.structs import replace

from rocviewer.document import edits
from rocviewer.document.figures import Annotation, FigurePanel, NamedFigure, Zoom
from rocviewer.document.project import save_project
from rocviewer.document.project.schema.base import Stored
from rocviewer.figures.views.catalogue import VIEWS
from tests.document.project.test_damage import fuzz_bytes, fuzz_fields
from tests.fuzz.draws import seeds
from tests.fuzz.reports import use
from tests.made_up_projects import flattened, sample
from tests.wear.samples import samples
from tests.wear.situations import SITUATIONS


def furnished(situation, folder, chance):
    """With a figure of two panels, and a sorted table."""
    document = situation.document(samples(chance), folder)
    keys = tuple(curve.key for curve in document.curves[:2])
    labels = (
        Annotation("text", (), "A note", 0.2, 0.8),
        Annotation("cutoff", keys[:1], "", 0.5, 0.5),
    )
    labels += (Annotation("p", keys),) * (len(keys) == 2)
    panels = (
        FigurePanel("roc", keys, annotations=labels, zooms=(Zoom(0, 0.0, 0.5, 0.2, 1.0),)),
        FigurePanel(chance.choice(list(VIEWS)), keys, title="B"),
    )
    listing = document.settings.listing.sorted_by("summary", "auc", True)
    document = edits.configure(document, listing=listing)
    return replace(document, figures=(NamedFigure("One", panels),))


def test_the_projects_here_hold_every_kind_of_record(tmp_path):
    documents = [
        sample(tmp_path),
        *(furnished(one, tmp_path, random.Random(0)) for one in SITUATIONS),
    ]
    met = {kind for document in documents for kind in _kinds(flattened(document))}
    stored = [one for one in Stored.__subclasses__() if hasattr(one, "record")]
    assert {one.record.__name__ for one in stored} - met == set()


def _kinds(flat):
    if isinstance(flat, dict):
        yield flat["type"]
        flat = tuple(flat.values())
    for inner in flat if isinstance(flat, tuple) else ():
        yield from _kinds(inner)


@pytest.mark.parametrize("seed", seeds(6))
def test_a_changed_project_is_refused_or_can_be_used(tmp_path, seed):
    situation, path = SITUATIONS[seed * 5 % len(SITUATIONS)], tmp_path / "p.rocproj"
    save_project(furnished(situation, tmp_path, random.Random(seed)), path)
    whole = path.read_bytes()
    fuzz_bytes(whole, path, seed, rounds=3)
    for document in fuzz_fields(whole, path, seed, rounds=8):
        if document.settings.uncertainty.replicates <= 2000:
            use(document, tmp_path / "again.rocproj")
