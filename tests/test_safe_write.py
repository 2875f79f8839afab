import errno
import os
import stat
import time

import pytest

from rocviewer.safe_write import WriteError, replacing
from tests.benchmarks import kills

posix = pytest.mark.skipif(os.name == "nt", reason="needs modes and links")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    return tmp_path / "out.csv"


def write(path, *sources, **options):
    with replacing(path, sources, **options) as file:
        file.write(b"new")


def contents(folder):
    return {file.name: file.read_text("utf-8") for file in folder.iterdir()}


def test_a_full_disk_leaves_the_old_file_and_says_so(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WriteError, match=r"out\.csv was not written: No space left"):
        write(old)
    assert contents(old.parent) == {"out.csv": "old"}


def test_a_missing_folder_or_a_folder_as_the_target_is_refused(tmp_path):
    with pytest.raises(WriteError, match="was not written"):
        write(tmp_path / "gone" / "out.csv")
    with pytest.raises(WriteError, match="is a folder"):
        write(tmp_path)


def test_a_read_only_file_is_not_replaced(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write anything
    with pytest.raises(WriteError, match="read-only"):
        write(old)
    assert old.read_text("utf-8") == "old"


@posix
def test_a_source_is_known_under_any_name(old):
    (old.parent / "link").symlink_to(old)
    with pytest.raises(WriteError, match="source"):
        write(old.parent / "link", old.parent / "gone", old)
    write(old.parent / "link")
    assert (old.parent / "link").is_symlink() and old.read_text("utf-8") == "new"


@posix
def test_modes_are_kept_and_a_draft_is_never_more_open_than_the_file(old):
    old.chmod(0o640)
    with replacing(old):
        (draft,) = old.parent.glob("*.part")
        assert stat.S_IMODE(draft.stat().st_mode) == 0o600
    assert stat.S_IMODE(old.stat().st_mode) == 0o640
    write(old.parent / "private", private=True)
    assert stat.S_IMODE((old.parent / "private").stat().st_mode) == 0o600


def test_the_old_draft_of_another_file_is_removed_but_not_one_in_progress(old):
    abandoned = old.parent / ".rocviewer-0-0.part"
    abandoned.write_text("half")
    os.utime(abandoned, (time.time() - 7200,) * 2)
    with replacing(old.parent / "other.csv") as other:
        write(old)
        other.write(b"other")
    assert contents(old.parent) == {"out.csv": "new", "other.csv": "other"}


def test_kills_during_saving_lose_nothing_and_drafts_do_not_pile_up(tmp_path):
    seen = kills.run(tmp_path, kills=3, rows=200_000)
    assert seen["whole"] == 3 and seen["most drafts at a time"] <= 1
    write(tmp_path / "p.rocproj")
    assert contents(tmp_path) == {"p.rocproj": "new"}


@pytest.mark.parametrize("code", [5, 32])
def test_a_file_that_excel_has_open_is_said_to_be(tmp_path, monkeypatch, code):
    def refuse(*_):
        error = PermissionError(13, "Access is denied")
        error.winerror = code
        raise error

    (tmp_path / "a.xlsx").write_text("old")
    monkeypatch.setattr("pathlib.Path.replace", refuse)
    with pytest.raises(WriteError, match="open in another program"), replacing(tmp_path / "a.xlsx"):
        pass
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == ["old"]
