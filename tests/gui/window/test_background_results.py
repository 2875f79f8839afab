import threading

from rocviewer.analysis.cache import cached, ready
from tests.gui.window.user import wait_until


@cached(slow=True)
def answer(results, go):
    go.wait()
    return 42


def test_a_result_does_not_arrive_in_the_middle_of_a_refresh(user):
    workspace, go, seen = user.workspace, threading.Event(), []

    def look_twice():
        first = ready(answer, workspace.results, go)
        go.set()
        answer(workspace.patient_results(lambda _: None), go)
        seen.append((first, ready(answer, workspace.results, go)))

    workspace.changed.connect(look_twice)
    workspace.refresh()
    wait_until(lambda: len(seen) == 2)
    assert seen == [(None, None), (42, 42)]


@cached(slow=True)
def slow_square(results, number, go):
    go.wait()
    return number**2


@cached()
def quick_double(results, number):
    return 2 * number


def watch_hundreds(workspace, go):
    seen = {}

    def look():
        seen["squares"] = [ready(slow_square, workspace.results, n, go) for n in range(300)]
        seen["doubles"] = [ready(quick_double, workspace.results, n) for n in range(300)]

    workspace.changed.connect(look)
    workspace.announce()
    wait_until(lambda: seen["doubles"] == list(range(0, 600, 2)))
    return seen


def test_hundreds_of_results_arrive_and_quick_ones_do_not_wait_for_slow(user):
    workspace, go = user.workspace, threading.Event()
    try:
        seen = watch_hundreds(workspace, go)
        assert len(workspace.jobs.running) < 100
        assert len(workspace.jobs.running) + workspace.results.queued == 300
    finally:
        go.set()
    wait_until(lambda: workspace.settled)
    assert seen["squares"] == [n**2 for n in range(300)]


def test_cancel_also_stops_the_results_that_have_no_job_yet(user):
    workspace, go = user.workspace, threading.Event()
    try:
        seen = watch_hundreds(workspace, go)
        workspace.cancel()
    finally:
        go.set()
    wait_until(lambda: workspace.settled)
    assert workspace.results.stopped
    assert seen["squares"][1:] == [None] * 299
    workspace.resume()
    wait_until(lambda: workspace.settled)
    assert seen["squares"] == [n**2 for n in range(300)]
