"""`rocviewer plot`: a figure file, with no display."""

from rocviewer.api.plotting import drawing_of
from rocviewer.api.request import Request
from rocviewer.cli.messages import say
from rocviewer.option import Given


def run(files: list[str], given: Given) -> int:
    drawing_of(Request(files, given), say, with_truth="truth" not in given)
    return 0
