"""`rocviewer plot`: a figure file, with no display."""

from argparse import Namespace

from rocviewer.analysis.areas import area_of
from rocviewer.analysis.cache import Results
from rocviewer.cli.figure_options import figure_options
from rocviewer.cli.inputs import protected, read_document
from rocviewer.export.figure import format_of, write_figure
from rocviewer.figures.scene import Scene
from rocviewer.figures.views import VIEWS
from rocviewer.tables.problems import InputError


def run(options: Namespace) -> int:
    format_of(options.output)
    results = Results()
    document = read_document(results, options)
    results.each(area_of, [curve.source for curve in document.graphed])
    figure = VIEWS[options.view].build(Scene(results, document, document.graphed[0]))
    if figure.message:
        raise InputError(f"--view {options.view}", figure.message)
    layout = figure_options(options, document.settings.figure)
    write_figure(figure, options.output, layout, sources=protected(document, options))
    return 0
