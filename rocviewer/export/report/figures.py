"""Which figures a report holds, at what size, and what their captions say."""

import base64
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.document.document import Document
from rocviewer.document.figure_options import SIZES_MM, FigureOptions
from rocviewer.export.figure.file import figure_bytes
from rocviewer.export.markup import Html, tag
from rocviewer.figures.model.marks import Figure
from rocviewer.figures.panels import named_figures
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene
from rocviewer.figures.views.view import LINE_MM, View
from rocviewer.progress import Progress

_WIDTH_MM = 174.0
_TALLEST_LEGEND_MM = 130.0


class Exhibit(Struct, frozen=True):
    view: str
    figure: Figure
    options: FigureOptions
    caption: str


def exhibits(results: Results, document: Document, further: Iterable[str]) -> Iterator[Exhibit]:
    """The project's own figures or else the ROC curves, and those further views that apply.

    A view in parts has a figure for each.
    """
    own = named_figures(results, document)
    yield from (Exhibit("roc", one.figure, one.options, one.caption) for one in own)
    whole = Scene(results, document, document.graphed[0])
    for key, view in ((key, VIEWS[key]) for key in (*["roc"] * (not own), *further)):
        if not (
            view.applies(whole)
            or (view.on_request and key in document.settings.paper.further_views)
        ):
            continue
        parts = list(islice(view.report_parts(whole), view.most_report_parts + 1))
        too_many = len(parts) > view.most_report_parts
        for scene, subject in parts[:1] if too_many else parts:
            caption = f"{view.caption[:-1]}: {subject}." if subject else view.caption
            caption += " There are too many curves to show them all." * too_many
            caption += view.cutoff_caption(scene.document)
            if not (figure := view.build(scene)).message:
                yield Exhibit(
                    key, figure, _options(view, figure, document.settings.figure), caption
                )


def figure_html(exhibit: Exhibit, number: int, progress: Progress) -> Html:
    """As an image, so that nothing in one figure's SVG can reach the page or another figure."""
    svg = base64.b64encode(figure_bytes(exhibit.figure, "svg", exhibit.options, progress)).decode()
    names = [entry.name for entry in exhibit.figure.first.legend if entry.name][:10]
    return tag(
        "figure",
        tag(
            "img",
            src=f"data:image/svg+xml;base64,{svg}",
            alt=f"{exhibit.caption} {words.listed(names)}".strip(),
        ),
        tag("figcaption", tag("b", f"Figure {number}."), f" {exhibit.caption}"),
    )


def _options(view: View, figure: Figure, chosen: FigureOptions) -> FigureOptions:
    """The user's font, grid and percent, on a page whose size is the report's."""
    legend = min(12 + LINE_MM * len(figure.first.legend), _TALLEST_LEGEND_MM)
    beside = view.report_legend_beside and len(figure.plots) == 1
    return FigureOptions(
        width_mm=_WIDTH_MM,
        height_mm=max(view.report_height_mm(figure), SIZES_MM[0], legend),
        font=chosen.font,
        percent=chosen.percent,
        legend="right" if beside else "auto",
        grid=chosen.grid,
        palette=chosen.palette,
    )
