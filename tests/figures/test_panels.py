"""Figures for a paper: labels, panels, palettes and legends."""

from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparisons import comparisons
from rocviewer.analysis.words import p_statement
from rocviewer.cli.main import main
from rocviewer.document import edits
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.loading import add_data
from rocviewer.document.document import Document
from rocviewer.document.figure_options import FigureOptions
from rocviewer.document.figures import Annotation, FigurePanel, NamedFigure
from rocviewer.document.settings import Overlays
from rocviewer.export.figure.file import rendered
from rocviewer.figures.layout.placing import _crosses
from rocviewer.figures.layout.shapes import Caption, Patch
from rocviewer.figures.model.marks import Dots, Line, Whiskers
from rocviewer.figures.next_panel import with_next_panel
from rocviewer.figures.palette import in_palette
from rocviewer.figures.panels import finished
from rocviewer.tables.dataset import Categories, Score
from tests.figures.made_up_scenes import dataset_of, marks_of
from tests.stats.weighed_cases import binormal


def markers(count=4, seed=0, **columns):
    sample, random = binormal(300), np.random.default_rng(seed)
    scores = tuple(
        Score(f"M{at}", random.normal(sample.positive * (1.8 - at / 3))) for at in range(count)
    )
    document = add_data(Document(), replace(dataset_of(sample, **columns), scores=scores))
    return edits.change(document, [one.key for one in document.curves], cutoff=Cutoff("youden"))


def panel_of(document, view="roc", **fields):
    return FigurePanel(view, tuple(curve.key for curve in document.curves), **fields)


def finish(document, *panels, **options):
    """In the font that comes with matplotlib, so that text is as wide on every machine."""
    options = FigureOptions(dpi=50, font="DejaVu Sans", **options)
    named = NamedFigure("F", panels[:1], options).with_panels(panels)
    return finished(Results(), document, named)


def drawn(found):
    return rendered(found.figure, "png", found.options)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("size", [89, 64])
def test_labels_cover_neither_curves_nor_each_other_nor_the_legend(seed, size):
    document = markers(seed=seed)
    page = drawn(finish(document, panel_of(document), width_mm=size, height_mm=size)).page
    (plot,), boxes = page.plots, [one.box for one in page.labels[0]]
    assert len(boxes) == 4
    assert not any(a.overlaps(b) for a, b in combinations([*boxes, page.cells[0].legend_box], 2))
    assert not any(_crosses(mark, plot.frame, box) for mark in plot.content.marks for box in boxes)


@pytest.mark.parametrize(("size", "captions"), [(89, 1), (180, 3)])
def test_a_lone_label_drops_its_rates_to_stay_by_its_point(size, captions):
    document = edits.change(markers(seed=1), [2, 3, 4], cutoff=None)
    page = drawn(finish(document, panel_of(document), width_mm=size, height_mm=size)).page
    (label,), frame = page.labels[0], page.plots[0].frame
    assert label.box.grown(frame.box.width / 5).holds(complex(frame.place(*label.label.anchor)))
    assert sum(isinstance(shape, Caption) for shape in label.shapes) == captions


def test_a_label_has_the_value_and_rates_and_goes_where_it_was_dragged():
    document = markers(1)
    moved = Annotation("cutoff", (1,), x=0.7, y=0.4)
    page = drawn(finish(document, panel_of(document, annotations=(moved,)))).page
    (label,), box = page.labels[0], page.plots[0].frame.box
    assert label.box.centre == pytest.approx(
        complex(box.left + 0.7 * box.width, box.bottom - 0.4 * box.height)
    )
    scores, truth = document.datasets[0].scores[0].values, document.datasets[0].truth == 1
    value, rates = label.label.text.split("\n")
    called = scores >= float(value.removeprefix("≥ "))
    assert rates == f"Se {called[truth].mean():.3f}, Sp {(~called)[~truth].mean():.3f}"
    assert f"Se {100 * called[truth].mean():.1f}%" in label.label.in_percent


@pytest.mark.parametrize("view", ["roc", "precision-recall", "dot-plot"])
def test_cutoffs_can_lose_their_labels_or_be_hidden(view):
    document = markers(2)
    labelled, plain, hidden = (
        finish(document, panel_of(document, view, overlays=Overlays(cutoff_marks=how)))
        for how in ("labelled", "plain", "hidden")
    )
    assert labelled.figure.first.labels and not plain.figure.first.labels
    assert len(hidden.figure.first.marks) < len(plain.figure.first.marks)
    assert "Se is" in labelled.caption and "Se is" not in plain.caption
    assert "cut-off" not in hidden.caption


def test_a_p_is_that_of_the_compare_table_and_leaves_with_its_curve():
    document = markers(2)
    panel = panel_of(document, annotations=(Annotation("p", (1, 2)), Annotation("text", text="$x")))
    found, (pair,) = finish(document, panel), comparisons(Results(), document).pairs
    texts = [label.text for label in found.figure.first.labels][2:]
    assert texts == ["$x", f"M0 v M1: {p_statement(pair.outcome.result.p)}"]
    assert pair.outcome.result.method.name in found.caption
    left = edits.remove(replace(document, figures=(NamedFigure("F", (panel,)),)), [2])
    assert left.figures[0].panels == (FigurePanel("roc", (1,), annotations=panel.annotations[1:]),)


def test_added_panels_part_the_questions_and_a_marker_keeps_its_look():
    sites = Categories("site", ("site=a", "site=b"), np.arange(300, dtype=np.int32) % 2)
    document = markers(3, groups=sites)
    keys = tuple(one.key for one in document.curves if one.series.group is not None)
    panels = with_next_panel(Results(), document, [FigurePanel("roc", keys)])
    found = finish(document, *panels, with_next_panel(Results(), document, panels)[-1])
    a, b, c = found.figure.plots
    assert [(one.letter, one.title) for one in (a, b)] == [("A", "site=a"), ("B", "site=b")]
    assert [(e.name, e.style) for e in a.legend] == [(e.name, e.style) for e in b.legend]
    assert [entry.name for entry in a.legend] == ["M0", "M1", "M2"] and (c.letter, c.title) == (
        "C",
        "",
    )
    assert c.y.label == "M0: site=a"
    assert (
        found.caption.startswith("(A) site=a: ROC curves.") and found.caption.count("chance") == 1
    )
    a, b, c = (plot.frame.box for plot in drawn(found).page.plots)
    assert (a.top, a.bottom, a.width, a.left) == (b.top, b.bottom, b.width, c.left)


@pytest.mark.parametrize("palette", ["grey", "grey-lines", "colour-lines"])
def test_a_palette_keeps_curves_apart_and_the_legend_true(palette):
    document = markers(8)
    figure = in_palette(finish(document, panel_of(document)).figure, palette)
    styles = [line.style for line in reversed(marks_of(figure, Line)) if line.describe]
    assert styles == [entry.style for entry in figure.entries]
    assert len({(style.colour, style.dash) for style in styles}) == 8
    assert all(style.marker == "none" for style in styles) == palette.endswith("lines")
    colours = {mark.style.colour for mark in marks_of(figure, Line | Dots)} - {"ink"}
    assert all(one[1:3] == one[3:5] == one[5:] for one in colours) == palette.startswith("grey")


def test_the_plot_keeps_its_size_when_the_legend_grows():
    few, many = (drawn(finish(one, panel_of(one))) for one in (markers(2), markers(25)))
    assert many.page.plots[0].frame.box.width == few.page.plots[0].frame.box.width
    assert few.options.height_mm == 89 < many.options.height_mm
    assert not many.page.cells[0].legend.left_out


def test_a_legend_erases_nothing_even_where_it_was_put_on_the_curves():
    document = markers()
    page = drawn(finish(document, panel_of(document), legend="upper right")).page
    assert not any(isinstance(shape, Patch) for shape in page.notes)


def test_intervals_at_one_specificity_stand_side_by_side():
    document = edits.set_options(markers(3), {"at_specificity": (0.9,)})
    places = [
        bars.at[0] for bars in marks_of(finish(document, panel_of(document)).figure, Whiskers)
    ]
    assert np.diff(sorted(places)).min() > 0.015 and np.mean(places) == pytest.approx(0.1)


def test_views_repeat_on_the_command_line(tmp_path):
    (tmp_path / "a.csv").write_text("truth,score\n0,1\n0,3\n1,2\n1,4\n")
    words = ["plot", str(tmp_path / "a.csv"), "-o", str(tmp_path / "a.svg")]
    assert main([*words, "--view", "roc", "--view", "dot-plot"]) == 0
    svg = (tmp_path / "a.svg").read_text("utf-8")
    assert all(f">{text}<" in svg for text in ("A", "B", "Sensitivity", "Median"))
    assert main([*words, "--figure", "Figure 1"]) == 2
