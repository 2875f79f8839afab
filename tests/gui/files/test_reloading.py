import os
from pathlib import Path

import pytest
from msgspec.structs import asdict

from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data import freshness
from rocviewer.document.style import Style
from rocviewer.gui.files.reloading import Reloading


@pytest.fixture
def reloading(desk, monkeypatch):
    monkeypatch.setattr("rocviewer.gui.files.reloading.INTERVAL_MS", 10)
    monkeypatch.setattr(freshness, "QUIET_SECONDS", 0.03)
    return Reloading(desk.workspace, desk)


@pytest.fixture
def data(desk):
    return desk.load()


@pytest.fixture
def file(data):
    return Path(data.files[0].path)


def rows(desk):
    return len(desk.workspace.document.datasets[0].truth)


def test_new_data_is_offered_keeps_styles_and_cutoffs_and_can_be_undone(
    desk, reloading, data, file, qtbot
):
    chosen = {"style": Style("#123456"), "cutoff": Cutoff("threshold", 0.75), "name": "mine"}
    desk.edit(**chosen)
    file.with_name("next").write_text(file.read_text("utf-8") + "1,0.1\n")
    file.with_name("next").replace(file)
    qtbot.waitUntil(lambda: desk.workspace.outdated == {data})
    assert rows(desk) == 4
    reloading.reload(data)
    reloading.reload(data)
    qtbot.waitUntil(lambda: not desk.workspace.outdated)
    assert rows(desk) == 5 and desk.said == ["Reloaded data.csv"]
    assert chosen.items() <= asdict(desk.workspace.document.curves[0]).items()
    desk.workspace.undo()
    qtbot.waitUntil(lambda: desk.workspace.outdated == {data})
    assert rows(desk) == 4


def test_only_other_content_counts_as_new(desk, reloading, data, file, qtbot):
    text = file.read_text("utf-8")
    for change in (lambda: os.utime(file, (1, 1)), file.unlink, file.touch):
        change()
        qtbot.wait(100)
        assert not desk.workspace.outdated
    file.write_text(text.replace("0.9", "0.1"))
    qtbot.waitUntil(lambda: desk.workspace.outdated == {data})


def test_a_file_that_is_still_growing_is_neither_offered_nor_loaded(
    desk, reloading, data, file, qtbot, monkeypatch
):
    monkeypatch.setattr(freshness, "QUIET_SECONDS", 0.4)
    with file.open("a", buffering=1) as writer:
        writer.write("1,0.5\n")
        reloading.reload(data)
        while not desk.complaints:
            qtbot.wait(30)
            writer.write("1,0.5\n")
            assert rows(desk) == 4 and not desk.workspace.outdated
    assert "The data loaded before is kept" in desk.complaints[0]


@pytest.mark.parametrize(
    "text", ["", "label,sc", "label,score\n1,0.9\n", "label,other\n1,1\n0,0\n"]
)
def test_a_file_that_no_longer_loads_leaves_the_data(desk, reloading, data, file, qtbot, text):
    file.write_text(text)
    reloading.reload(data)
    qtbot.waitUntil(lambda: bool(desk.complaints))
    assert desk.workspace.document.datasets == [data]


@pytest.mark.parametrize(
    ("ending", "doubt", "count"),
    [("", "now has 2 rows, and had 4", 2), ("1,0.7\n0,0.2\n1,0.", "line break", 5)],
)
def test_a_file_that_may_be_half_written_is_a_question(
    desk, reloading, data, file, ending, doubt, count
):
    file.write_text(f"label,score\n1,0.9\n0,0.8\n{ending}")
    for answer, expected in (("Keep the old data", 4), ("Use it", count)):
        reloading.reload(data)
        assert doubt in desk.answer(answer)
        assert rows(desk) == expected
