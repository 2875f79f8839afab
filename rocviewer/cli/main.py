"""The `rocviewer` command. Each branch imports only what it needs, so that it starts quickly."""

import io
import sys
from collections.abc import Callable, Sequence

from rocviewer import runtime
from rocviewer.api.refusals import REFUSALS, message_of
from rocviewer.cli.messages import say
from rocviewer.option import Given
from rocviewer.tables.formats.fingerprint import hashing_ahead

UNUSABLE_INPUT = 2
_INTERRUPTED = 130


@runtime.with_room_for_calls
def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:] if arguments is None else arguments
    try:
        with hashing_ahead(words[:2]):  # A file comes first, or after the command.
            with runtime.importing():
                # It brings numpy, which reads its number of threads as it is imported.
                from rocviewer.cli.arguments import parse

                command, files, given = parse(words)
                run = _imported(command)
            return run(files, given)
    except REFUSALS as error:
        return _refuse(message_of(error))
    except KeyboardInterrupt:
        return _INTERRUPTED


def _imported(command: str) -> Callable[[list[str], Given], int]:
    if not command:
        import rocviewer.gui  # noqa: F401  It must come before any thread that imports.
    if command == "report":
        from rocviewer.cli.report import run
    elif command == "plot":
        from rocviewer.cli.plot import run
    elif command == "plan":
        from rocviewer.cli.plan import run
    else:
        from rocviewer.cli.window import run
    return run


def _refuse(message: str) -> int:
    say(message)
    return UNUSABLE_INPUT
