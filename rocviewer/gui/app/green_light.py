"""When jobs may run, so that the window gets the GIL first."""

import math
import sys
import time
from threading import Event, local

PULSE_MS = 10
"""How often the window says `go` while there are jobs."""
_LATE_SECONDS = 0.025
_LONGEST_PAUSE = 0.1
_this_thread = local()


class GreenLight:
    """The window stops it for work that it knows of, and jobs stop it when the window is late.

    Python alone is not fair. A job of many small numpy calls drops the GIL and takes it back
    before a waiting thread can wake, and so can keep the window out for a third of a second.
    """

    def __init__(self) -> None:
        self._green = Event()
        self._green.set()
        self._due = math.inf

    def govern_imports(self) -> None:
        """Of the calling thread. A large library reports no progress, but has many modules."""
        _this_thread.light = self

    def expect_no_turn(self) -> None:
        """The window cannot be late until it has next said `go`."""
        self._due = math.inf

    def go(self) -> None:
        self._due = time.monotonic() + _LATE_SECONDS
        self._green.set()

    def stop(self) -> None:
        self._green.clear()

    def wait(self) -> None:
        """For a job. It is never held for long, as the window may be waiting for that job."""
        if time.monotonic() > self._due:
            self.stop()
        if not (self._green.is_set() or self._green.wait(_LONGEST_PAUSE)):
            self.expect_no_turn()
            self._green.set()


def _wait_to_import(event: str, _: object) -> None:
    if event == "import" and (light := getattr(_this_thread, "light", None)):
        light.wait()


# A finder would hold the lock of all imports while it waited, and the window may need that.
sys.addaudithook(_wait_to_import)
