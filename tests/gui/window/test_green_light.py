from threading import Event, Thread

import pytest

from rocviewer.gui.app import green_light
from rocviewer.gui.app.green_light import GreenLight
from tests.gui.window.user import wait_until


@pytest.fixture
def always_late(monkeypatch):
    monkeypatch.setattr(green_light, "_LATE_SECONDS", -1)
    monkeypatch.setattr(green_light, "_LONGEST_PAUSE", 60)


def test_a_job_waits_until_a_late_window_has_had_its_turn(user, always_late):
    jobs, window_busy, passed = user.workspace.jobs, Event(), Event()

    def work(progress):
        window_busy.wait()
        progress(0.5)
        passed.set()

    jobs.start("", work, lambda _: None)
    jobs.green_light.go()
    window_busy.set()
    assert not passed.wait(0.05)
    wait_until(passed.is_set)


def test_a_job_that_imports_waits_for_a_late_window_too(user, always_late, tmp_path, monkeypatch):
    jobs, window_busy, passed = user.workspace.jobs, Event(), Event()
    for name in "for_the_job", "for_the_window":
        (tmp_path / f"{name}.py").touch()
    monkeypatch.syspath_prepend(tmp_path)

    def work(_):
        window_busy.wait()
        __import__("for_the_job")
        passed.set()

    jobs.start("", work, lambda _: None)
    jobs.green_light.go()
    window_busy.set()
    assert not passed.wait(0.05)
    __import__("for_the_window")
    assert not passed.is_set()
    wait_until(passed.is_set)


def test_a_window_that_never_comes_holds_a_job_only_once(always_late, monkeypatch):
    light = GreenLight()
    light.go()
    with monkeypatch.context() as briefly:
        briefly.setattr(green_light, "_LONGEST_PAUSE", 0)
        light.wait()
    job = Thread(target=light.wait, daemon=True)
    job.start()
    job.join(10)
    assert not job.is_alive()


@pytest.mark.parametrize(
    ("lane", "patience", "meanwhile"), [("files", 1e9, 0), ("files", 0, 1), ("slow", 1e9, 1)]
)
def test_garbage_waits_a_while_for_a_file_but_not_for_a_bootstrap(
    user, monkeypatch, lane, patience, meanwhile
):
    jobs, ended, collections = user.workspace.jobs, Event(), []
    monkeypatch.setattr("rocviewer.gui.app.jobs._LONGEST_WAIT_TO_COLLECT", patience)
    monkeypatch.setattr("rocviewer.gui.app.jobs.collect_due", lambda: collections.append(1))
    jobs.start("", lambda _: ended.wait(10), lambda _: None, lane=lane)
    jobs.collect_garbage()
    assert len(collections) == meanwhile
    ended.set()
    wait_until(lambda: not jobs.running)
    jobs.collect_garbage()
    assert len(collections) == meanwhile + 1
