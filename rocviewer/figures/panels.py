"""A figure of panels A, B, C, each with its own view, curves and labels, and its caption."""

import re
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import astuple, replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparable import comparable
from rocviewer.analysis.comparing.comparisons import procedure_of
from rocviewer.analysis.comparing.pair_outcome import outcome_of
from rocviewer.document.curve import Curve
from rocviewer.document.document import REVERSED, Document
from rocviewer.document.figure_options import FigureOptions
from rocviewer.document.figures import Annotation, FigurePanel, NamedFigure
from rocviewer.document.looks import told_apart
from rocviewer.document.style import Style, fresh_styles
from rocviewer.figures.layout.zoom import zoomed_for_good
from rocviewer.figures.model.marks import Figure, Label, LegendEntry, Stack, Viewport
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene
from rocviewer.stats.compare.comparison import Comparison


class FinishedFigure(Struct, frozen=True, eq=False):
    name: str
    figure: Figure
    options: FigureOptions
    caption: str
    panel_of: tuple[int, ...]
    """For each cell of the figure, its panel. A view of several markers fills several."""


def named_figures(results: Results, document: Document) -> list[FinishedFigure]:
    """The figures that the project keeps, but for any with nothing left to draw."""
    found = (finished(results, document, named) for named in document.figures)
    return [one for one in found if not one.figure.message]


def finished(results: Results, document: Document, named: NamedFigure) -> FinishedFigure:
    """`results` must be of the kind that waits."""
    cells, owners, captions = list[Stack](), list[int](), []
    legend, looks, lettered = list[LegendEntry](), dict[str, Style](), len(named.panels) > 1
    parts = [_document_of(document, named, panel, looks) for panel in named.panels]
    for at, (panel, title) in enumerate(zip(named.panels, _titles(parts, named), strict=True)):
        own = parts[at][0]
        figure, caption = _drawn(
            Scene(results, own, own.find(next(iter(panel.curves), None))), panel
        )
        letters = [
            ascii_uppercase[n % 26] for n in range(len(cells), len(cells) + len(figure.cells))
        ]
        for letter, (top, *below) in zip(letters, figure.cells, strict=True):
            cells.append((replace(top, letter=letter * lettered, title=title), *below))
            owners.append(at)
        legend += figure.legend
        span = "–".join(dict.fromkeys([letters[0], letters[-1]]))
        captions.append(f"({span}) " * lettered + f"{title.rstrip('.')}: " * bool(title) + caption)
    whole = Figure(tuple(cells), legend=tuple(dict.fromkeys(legend)))
    return FinishedFigure(named.name, whole, named.options, _joined(captions), tuple(owners))


def _joined(captions: list[str]) -> str:
    """What one panel's caption has explained, the next does not explain again."""
    said: set[str] = set()
    parts = []
    for caption in captions:
        first, *others = caption.split("\n")
        parts += [first, *(sentence for sentence in others if sentence not in said)]
        said.update(others)
    return " ".join(filter(None, parts))


def _document_of(
    document: Document, named: NamedFigure, panel: FigurePanel, looks: dict[str, Style]
) -> tuple[Document, str]:
    """With the panel's curves alone, and its title. `looks` holds each marker's first style."""
    curves = tuple(replace(one, graphed=True) for one in document.curves if one.key in panel.curves)
    settings = replace(document.settings, overlays=panel.overlays, figure=named.options)
    own = told_apart(replace(document, curves=curves, settings=settings))
    if len(named.panels) == 1:
        return own, panel.title
    own = _with_looks(own, looks)
    labels = own.labels()
    names = [labels[one.key].removesuffix(REVERSED) for one in own.curves]
    if len(names) == 1:
        names = [own.curves[0].full_name.removesuffix(REVERSED)]
    if len(document.datasets) == 1:
        names = [name.removeprefix(f"{document.datasets[0].name}: ") for name in names]
    # What all names end with, such as a subgroup, is said once in the title.
    ends = (
        (names[0][found.start() :] for found in re.finditer("[,:] ", names[0])) if names[1:] else ()
    )
    shared = next((end for end in ends if all(name.endswith(end) for name in names)), "")
    short = (
        replace(one, name=name.removesuffix(shared), family=None)
        for one, name in zip(own.curves, names, strict=True)
    )
    if any(one.is_fold for one in own.curves):
        return own, panel.title
    return replace(own, curves=tuple(short)), panel.title or shared[2:]


def _with_looks(own: Document, looks: dict[str, Style]) -> Document:
    """A marker looks the same in every panel, unless one panel has several curves of it."""
    markers = [one.series.score_name for one in own.curves if one.series]
    if len(set(markers)) < len(own.curves):
        return own
    curves = []
    for curve, marker in zip(own.curves, markers, strict=True):
        style = curve.style
        if not curve.styled_by_user and style.colour in {one.colour for one in looks.values()}:
            (style,) = fresh_styles(1, [*looks.values(), *(one.style for one in own.curves)])
        look = looks.setdefault(marker, style)
        curves.append(curve if curve.styled_by_user else replace(curve, style=look))
    return replace(own, curves=tuple(curves))


def _titles(parts: list[tuple[Document, str]], named: NamedFigure) -> list[str]:
    """Beside a panel of some cases, one of all cases says so."""
    chosen = {
        panel.view for panel, (own, _) in zip(named.panels, parts, strict=True) if _has_subset(own)
    }
    return [
        title or "all cases" * (panel.view in chosen and not _has_subset(own) and bool(own.curves))
        for panel, (own, title) in zip(named.panels, parts, strict=True)
    ]


def _has_subset(own: Document) -> bool:
    members = [series for curve in own.curves for series in curve.source.members]
    return any(one.subsets or one.group is not None or one.period for one in members)


def _drawn(scene: Scene, panel: FigurePanel) -> tuple[Figure, str]:
    """And its caption, with each sentence of explanation on a line of its own."""
    view = VIEWS.get(panel.view)
    if view is None or not scene.document.curves:
        lack = "This panel has no curves." if view else "This view needs a newer ROC Viewer."
        return Figure.blank(lack), lack
    figure = view.build(scene)
    zooms = {one.cell: Viewport(*astuple(one)[1:]) for one in panel.zooms}
    moved = {one.curves: one for one in panel.annotations if one.kind == "cutoff"}
    added = [Label(one, one.text) for one in panel.annotations if one.kind == "text"]
    tests = [
        _p_label(scene, one)
        for one in panel.annotations
        if one.kind == "p" and set(one.curves) <= set(panel.curves)
    ]
    added += [label for label, _ in tests]
    cells = []
    for at, stack in enumerate(figure.cells):
        top, *below = zoomed_for_good(stack, zooms[at]) if at in zooms else stack
        labels = [
            replace(one, annotation=moved.get(one.annotation.curves, one.annotation))
            for one in top.labels
        ]
        cells.append((replace(top, labels=(*labels, *added * (at == 0))), *below))
    lead, _, rest = view.caption.partition(". ")
    notes = [rest, view.cutoff_caption(scene.document).strip(), *(method for _, method in tests)]
    sentences = (f"{one.rstrip('.')}." for note in notes for one in note.split(". ") if one)
    return replace(figure, cells=tuple(cells)), "\n".join(
        [f"{lead.rstrip('.')}.", *dict.fromkeys(sentences)]
    )


def can_be_compared(first: Curve, second: Curve) -> bool:
    tested = first.source.can_be_tested and second.source.can_be_tested
    return bool(
        tested and first.series and second.series and comparable(first.series, second.series)
    )


def _p_label(scene: Scene, annotation: Annotation) -> tuple[Label, str]:
    """And what a caption says of its test."""
    first, second = map(scene.document.find, annotation.curves)
    assert first and second
    procedure, text, method = procedure_of(scene.settings), "not compared", ""
    if first.series and second.series and can_be_compared(first, second):
        answer = scene.document.paired(first.key, second.key)
        result = outcome_of(scene.results, first.series, second.series, answer, procedure).result
        if isinstance(result, Comparison) and isinstance(result.p, float):
            text = words.p_statement(result.p)
            method = f"p compares the {procedure.statistic.name} ({result.method.name}), unadjusted"
    return Label(
        annotation, f"{scene.labels[first.key]} v {scene.labels[second.key]}: {text}"
    ), method
