"""What `rocviewer.plot` and `rocviewer plot` have in common."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.measures.areas import area_of
from rocviewer.api.choices import settings_from
from rocviewer.api.effects import Idle, idle_for_data, idle_in_output, remarks
from rocviewer.api.inputs import read_document
from rocviewer.api.refusals import as_input_error
from rocviewer.api.reporting import data_remarks
from rocviewer.api.request import Request
from rocviewer.document import edits
from rocviewer.document.document import Document
from rocviewer.document.figure_options import FigureOptions
from rocviewer.document.figures import MOST_PANELS, FigurePanel, NamedFigure
from rocviewer.errors import InputError
from rocviewer.export.figure.file import format_of, rendered, write_figure
from rocviewer.export.figure.page import pixel_size
from rocviewer.figures.model.marks import Figure
from rocviewer.figures.panels import finished
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.option import Given

_NOTEBOOK_DPI = 240
"""A notebook shows it at half its size, so that it is sharp on any screen."""


class Drawing:
    """A finished figure. A notebook shows it, and `save` writes it."""

    def __init__(self, figure: Figure, layout: FigureOptions, protected: Sequence[Path]) -> None:
        self._figure, self._layout, self._protected = figure, layout, protected

    def save(self, path: str | os.PathLike[str]) -> None:
        """As PDF, SVG, PNG or TIFF, by the end of the name. Raises `rocviewer.InputError`."""
        with as_input_error():
            write_figure(self._figure, Path(path), self._layout, sources=self._protected)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        drawn = rendered(self._figure, "png", replace(self._layout, dpi=_NOTEBOOK_DPI))
        width, height = pixel_size(drawn.options)
        return drawn.content, {"width": width // 2, "height": height // 2}

    def __repr__(self) -> str:
        return f"<ROC Viewer figure, {self._layout.width_mm:g} × {self._layout.height_mm:g} mm>"


def drawing_of(
    request: Request, remark: Callable[[str], object], with_truth: bool = False
) -> Drawing:
    """It is also written, if the request names an output.

    `with_truth` adds the truth column to the remarks.
    """
    given, results = request.given, Results()
    form = format_of(given["output"]) if "output" in given else None
    document = read_document(results, request, remark)
    named = _kept_figure(document, given) if "figure" in given else _of_views(document, given)
    layout, views = named.options, [VIEWS[one.view] for one in named.panels if one.view in VIEWS]
    shown = {
        name for view in views for name in view.options(edits.configure(document, figure=layout))
    }
    # They would be resampled for a legend that leaves them out.
    spared = {"ci": "default", "precision_ci": False}
    drawn = edits.set_options(document, {name: spared[name] for name in spared.keys() - shown})
    results.each(area_of, [curve.source for curve in drawn.graphed])
    found = finished(results, drawn, named)
    figure = found.figure
    for at, panel in enumerate(named.panels):
        cells = tuple(
            cell for cell, owner in zip(figure.cells, found.panel_of, strict=True) if owner == at
        )
        if lack := Figure(cells).message:
            raise InputError(
                f"--figure {named.name}" if named.name else f"--view {panel.view}", lack
            )
    if form:
        write_figure(figure, given["output"], layout, sources=request.protected(document))
    idle = (
        idle_for_data(document, given),
        idle_in_output(shown),
        _idle_on_page(figure, form, layout),
    )
    for text in chain(data_remarks(results, drawn, with_truth), remarks(given, chain(*idle))):
        remark(text)
    return Drawing(figure, layout, request.protected(document))


def _of_views(document: Document, given: Given) -> NamedFigure:
    keys, settings = tuple(curve.key for curve in document.graphed), document.settings
    panels = [FigurePanel(view, keys, settings.overlays) for view in given.get("view", ("roc",))]
    if len(panels) > MOST_PANELS:
        raise InputError("--view", f"a figure has at most {MOST_PANELS} panels")
    single = NamedFigure("", (panels[0],), settings.figure)
    sized = given.keys() & {"width", "height", "preset"}
    return replace(single, panels=tuple(panels)) if sized else single.with_panels(panels)


def _kept_figure(document: Document, given: Given) -> NamedFigure:
    """Options of the page that are given override its own."""
    kept = {figure.name: figure for figure in document.figures}
    if "view" in given:
        raise InputError("--figure and --view", "give one of the two")
    if given["figure"] not in kept:
        others = f"It has {words.listed([f'“{name}”' for name in kept])}." if kept else ""
        raise InputError("--figure", f"the project has no figure “{given['figure']}”", others)
    named = kept[given["figure"]]
    return replace(
        named, options=settings_from(given, replace(document.settings, figure=named.options)).figure
    )


def _idle_on_page(figure: Figure, form: str | None, layout: FigureOptions) -> Iterator[Idle]:
    if form in ("pdf", "svg"):
        yield "dpi", "a PDF or SVG file has no pixels"
    has_legend = bool(figure.entries)
    if not has_legend:
        yield "legend", "this view has no legend"
    if not has_legend or layout.legend == "none":
        yield "legend_content", "there is no legend"
    if not any(axis.kind == "rate" for plot in figure.plots for axis in (plot.x, plot.y)):
        yield "percent", "no axis shows rates"
