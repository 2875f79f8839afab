import hashlib
import json
import os
import threading
import zipfile
from pathlib import Path

import pytest

from rocviewer.cli.main import main
from rocviewer.tables.formats import fingerprint
from rocviewer.tables.formats.fingerprint import hashing_ahead
from rocviewer.tables.load import load
from rocviewer.tables.recipe import Recipe

TABLE = b"label,score\n1,0.9\n0,0.2\n1,0.6\n0,0.7\n"


@pytest.fixture(autouse=True)
def hashed(tmp_path, monkeypatch):
    """The name of each file that is hashed. Every file counts as large."""
    names, digest = [], fingerprint._digest

    def watched(files, progress):
        names.append(files[0].name)
        return digest(files, progress)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(fingerprint, "LARGE_BYTES", 0)
    monkeypatch.setattr(fingerprint, "_digest", watched)
    Path("a.csv").write_bytes(TABLE)
    return names


def digest_on_loading():
    return load(Recipe("a.csv")).files[0].sha256


def test_a_file_on_the_command_line_is_hashed_once(hashed, capfd):
    assert main(["report", "a.csv", "--format", "json"]) == 0
    assert json.loads(capfd.readouterr().out)["curves"][0]["auc"] == 0.75
    assert hashed == ["a.csv"]


def test_the_hash_that_was_begun_is_that_of_the_file(hashed):
    with hashing_ahead(["a.csv"]):
        assert digest_on_loading() == hashlib.sha256(TABLE).hexdigest()
    assert hashed == ["a.csv"]


def test_a_file_that_changed_since_is_hashed_again():
    changed, before = TABLE.replace(b"0.9", b"0.8"), Path("a.csv").stat().st_mtime_ns
    with hashing_ahead(["a.csv"]):
        (begun,) = fingerprint._begun.values()
        begun._thread.join()
        Path("a.csv").write_bytes(changed)
        os.utime("a.csv", ns=(before, before + 10**10))
        assert digest_on_loading() == hashlib.sha256(changed).hexdigest()


def test_only_a_file_of_data_is_hashed_ahead(hashed):
    with zipfile.ZipFile("a.rocproj", "w") as project:
        project.writestr("project.json", "{}")
    Path("folder").mkdir()
    with hashing_ahead(["report", "a.rocproj", "folder", "-", "", "\0", "x" * 5000]):
        assert not fingerprint._begun
    assert hashed == []


def test_a_refused_command_leaves_no_hashing_behind(monkeypatch, capfd):
    def endless(_, progress):
        while True:
            progress(0.0)

    monkeypatch.setattr(fingerprint, "_digest", endless)
    before = set(threading.enumerate())
    with pytest.raises(SystemExit):
        main(["report", "a.csv", "--no-such-option"])
    for thread in set(threading.enumerate()) - before:
        thread.join(5)
        assert not thread.is_alive()
    assert "--no-such-option" in capfd.readouterr().err
