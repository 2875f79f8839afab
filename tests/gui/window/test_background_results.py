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
