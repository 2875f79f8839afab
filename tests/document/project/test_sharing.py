import ntpath
import os
import shutil
from pathlib import Path, PureWindowsPath

import numpy as np
import pytest
from msgspec.structs import replace

from rocviewer.document import edits
from rocviewer.document.data.replacing import replace_data
from rocviewer.document.project import open_project, save_project, sharing
from rocviewer.safe_write import WriteError, replacing
from rocviewer.tables.dataset import SourceFile
from rocviewer.tables.recipe import Recipe
from tests.made_up_projects import document_of, made_up, sample


def saved(document, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    save_project(document, path)
    return path.read_bytes()


def test_a_score_whose_curve_was_removed_is_not_stored_and_stays_removed_on_reload(tmp_path):
    data = made_up(tmp_path, scores=("secret", "shown", "hidden"))
    document = edits.move(edits.remove(document_of(data), [1]), [3], graphed=False)
    content = saved(document, tmp_path / "p.rocproj")
    assert [score.values.tobytes() in content for score in data.scores] == [False, True, True]
    opened = open_project(tmp_path / "p.rocproj")
    assert saved(opened, tmp_path / "p.rocproj") == content
    reloaded = replace_data(opened, opened.datasets[0], data)
    assert [curve.name for curve in reloaded.curves] == [curve.name for curve in document.curves]
    for curve, score in zip(opened.curves, data.scores[1:], strict=True):
        stored = curve.series.dataset.scores[curve.series.score]
        np.testing.assert_array_equal(stored.values, score.values)


def test_the_scores_of_a_multiclass_model_stay_together(tmp_path):
    document = sample(tmp_path)
    others = [curve.key for curve in document.curves if curve.name != "cat vs rest"]
    saved(edits.remove(document, others), tmp_path / "p.rocproj")
    (data,) = open_project(tmp_path / "p.rocproj").datasets
    assert np.allclose(sum(score.values for score in data.scores), 1)


def test_pasted_text_is_not_stored(tmp_path):
    data = made_up(tmp_path, recipe=Recipe("Pasted", pasted="address\tscore"), files=())
    assert b"address" not in saved(document_of(data), tmp_path / "p.rocproj")
    assert open_project(tmp_path / "p.rocproj").datasets[0].recipe == Recipe("Pasted", pasted="")


@pytest.mark.parametrize("folder", ["someone/study", "someone", "stick"])
def test_no_path_holds_the_name_of_the_user(tmp_path, monkeypatch, folder):
    home = tmp_path / "someone"
    monkeypatch.setattr(Path, "home", lambda: home)
    document = sample(home / "data")
    content = saved(document, tmp_path / folder / "p.rocproj")
    assert b"someone" not in content and os.fsencode(tmp_path.name) not in content
    opened = open_project(tmp_path / folder / "p.rocproj")
    assert opened.source_paths == document.source_paths
    assert opened.datasets[0].recipe == document.datasets[0].recipe


def test_sources_that_move_with_the_project_are_found(tmp_path):
    saved(document_of(made_up(tmp_path / "old" / "~")), tmp_path / "old" / "p.rocproj")
    shutil.move(tmp_path / "old", tmp_path / "new")
    opened = open_project(tmp_path / "new" / "p.rocproj")
    assert opened.source_paths == [tmp_path / "new" / "~" / "made-up.csv"]


def test_a_source_whose_path_is_not_unicode_is_found_again(tmp_path):
    data = made_up(tmp_path / "r\udce9sum\udce9", "caf\udce9.csv")
    saved(document_of(data), tmp_path / "p.rocproj")
    [opened] = open_project(tmp_path / "p.rocproj").datasets
    assert (opened.recipe.file, opened.files) == (data.recipe.file, data.files)


def test_a_file_name_that_is_not_unicode_does_not_stop_the_save(tmp_path):
    saved(document_of(replace(made_up(tmp_path), name="caf\udce9.csv")), tmp_path / "p.rocproj")
    assert open_project(tmp_path / "p.rocproj").curves[0].name == "caf?.csv"


@pytest.mark.parametrize(
    "stored",
    [
        r"\\server\share\a.csv",
        "//server/share/a.csv",
        r"\\?\UNC\server\share\a.csv",
        r"..\..\..\..\\server\share\a.csv",
        "../../../../??/UNC/server/share/a.csv",
        r"\\.\pipe\a",
    ],
)
@pytest.mark.parametrize("folder", ["C:/study", "C:/"])
def test_on_windows_no_stored_path_names_a_server(monkeypatch, stored, folder):
    monkeypatch.setattr(sharing, "Path", PureWindowsPath)
    monkeypatch.setattr(sharing, "normpath", ntpath.normpath)
    found = sharing.absolute_path(stored, PureWindowsPath(folder))
    assert PureWindowsPath(found).anchor == "C:\\"


@pytest.mark.skipif(os.name == "nt", reason="only other systems mount hosts by name")
@pytest.mark.parametrize("stored", ["../../net/host/a.csv", "../../proc/self/root/NET/host/a.csv"])
def test_no_stored_path_leads_to_where_hosts_are_mounted_by_name(stored):
    assert sharing.absolute_path(stored, Path("/work/study")) == "/work/study/a.csv"
    assert sharing.absolute_path("../net/a.csv", Path("/work/study")) == "/work/net/a.csv"


class OnWindows(PureWindowsPath):
    @classmethod
    def home(cls):
        return cls("C:/Users/someone")

    def resolve(self):
        return self


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (r"D:\data\a.csv", r"D:\data\a.csv"),
        (r"Z:\mapped\a.csv", r"Z:\mapped\a.csv"),
        (r"C:\data\a.csv", r"C:\data\a.csv"),
        (r"\\server\share\a.csv", r"C:\study\(another computer)\a.csv"),
    ],
)
def test_on_windows_a_source_on_another_drive_is_remembered(monkeypatch, source, found):
    monkeypatch.setattr(sharing, "Path", OnWindows)
    monkeypatch.setattr(sharing, "normpath", ntpath.normpath)
    monkeypatch.setattr(sharing, "relpath", ntpath.relpath)
    monkeypatch.setattr(sharing, "realpath", lambda path: str(path).replace("Z:", r"\\nas\lab"))
    data = made_up("", recipe=Recipe(source), files=(SourceFile(source, 1, 1, ""),))
    for _ in range(2):
        folder = OnWindows("C:/study")
        data = sharing.located(sharing.shareable(data, {0}, folder), folder)
        assert data.recipe.file == data.files[0].path == found


def test_a_source_that_is_out_of_reach_is_protected_by_its_name(tmp_path):
    (tmp_path / "A.csv").write_text("data")
    sources = [tmp_path / "(another computer)" / "a.csv"]
    with pytest.raises(WriteError, match="is a source"), replacing(tmp_path / "A.csv", sources):
        pass
    assert (tmp_path / "A.csv").read_text("utf-8") == "data"
