"""Projects of many classes, whose pairs grow as the square."""

import zipfile

import numpy as np
import polars as pl
import pytest

from rocviewer.document.project import archive, class_pairs, open_project, save_project
from rocviewer.errors import InputError
from rocviewer.safe_write import WriteError
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe
from tests.made_up_projects import document_of

CLASSES = 40


@pytest.fixture
def document(tmp_path):
    shares = np.random.default_rng(0).dirichlet(np.ones(CLASSES), 3 * CLASSES)
    table = pl.DataFrame(shares, [f"p_{n}" for n in range(CLASSES)])
    table.with_columns(label=np.arange(len(shares)) % CLASSES).write_csv(tmp_path / "made-up.csv")
    return document_of(load(Recipe(str(tmp_path / "made-up.csv"))))


def pairs_of(document):
    return [[(one.score, one.rival) for one in curve.source.members] for curve in document.curves]


def test_every_pair_comes_back_from_a_file_that_does_not_list_them(document, tmp_path):
    save_project(document, tmp_path / "a.rocproj")
    text = zipfile.ZipFile(tmp_path / "a.rocproj").read("project.json")
    assert text.count(b'"rival"') < 10 * CLASSES
    assert max(map(len, pairs_of(document))) == CLASSES * (CLASSES - 1)
    assert pairs_of(open_project(tmp_path / "a.rocproj")) == pairs_of(document)


def test_pairs_that_were_saved_in_full_still_open(document, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(class_pairs, "_MOST_IN_FULL", CLASSES**2)
        save_project(document, tmp_path / "a.rocproj")
    assert pairs_of(open_project(tmp_path / "a.rocproj")) == pairs_of(document)


def test_too_many_pairs_are_refused_before_they_are_made(document, tmp_path, monkeypatch):
    save_project(document, tmp_path / "a.rocproj")
    monkeypatch.setattr(class_pairs, "_MOST_PAIRS", 100)
    with pytest.raises(InputError, match="pairs of classes"):
        open_project(tmp_path / "a.rocproj")


def test_a_project_too_large_to_open_replaces_no_other(document, tmp_path, monkeypatch):
    (tmp_path / "a.rocproj").write_bytes(b"before")
    monkeypatch.setattr(archive, "TEXT_BYTES", 1000)
    with pytest.raises(WriteError, match="would not open again"):
        save_project(document, tmp_path / "a.rocproj")
    assert (tmp_path / "a.rocproj").read_bytes() == b"before"
