import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rocviewer.document.style import Style
from rocviewer.figures.layout.cell import Surface, lay_out_cell
from rocviewer.figures.layout.frame import Box, Frame, Scale
from rocviewer.figures.layout.legend import legend_within
from rocviewer.figures.layout.page import clear_sides, lay_out
from rocviewer.figures.layout.shapes import Caption, Lettering
from rocviewer.figures.layout.ticks import ticks
from rocviewer.figures.layout.tracing import shapes_of
from rocviewer.figures.layout.zoom import zoomed
from rocviewer.figures.model.marks import (
    Axis,
    Figure,
    Guide,
    LegendEntry,
    Line,
    Plot,
    Ribbon,
    Shade,
)
from rocviewer.figures.model.polyline import Polyline
from tests.made_up_figures import FPR, curves, every_mark, forest, stack, staircase

LETTERING = Lettering(lambda text: 7.0 * len(text), 16.0)
SURFACE = Surface(Box(0, 0, 800, 500), LETTERING)
UNIT = Frame(Scale(0, 1, 0, 100), Scale(0, 1, 100, 0))


def names(axis, low, high, percent=False):
    scale = Scale(low, high, 0, 500, axis.log)
    return " ".join(name for _, name in ticks(axis, scale, LETTERING, True, percent))


@pytest.mark.parametrize(
    ("axis", "low", "high", "expected"),
    [
        (FPR, -0.025, 1.025, "0.0 0.2 0.4 0.6 0.8 1.0"),
        (FPR, -0.7, 1.7, "0.0 0.5 1.0"),
        (FPR, 0.41341, 0.41389, "0.4135 0.4136 0.4137 0.4138"),
        (Axis("", 0, 1), -21_000, 21_000, "−20,000 −10,000 0 10,000 20,000"),
        (Axis("", 0, 1), 0, 3e-9, "0 5e−10 1.0e−9 1.5e−9 2.0e−9 2.5e−9 3.0e−9"),
        (Axis("", 0, 1, log=True), 0.9e-5, 1.1, "1e−5 1e−4 1e−3 0.01 0.1 1"),
        (Axis("", 0, 1, log=True), 0.9, 60, "1 2 5 10 20 50"),
        (Axis("", 0, 1, "date"), 19722.5, 19725.5, "1 Jan 2024 2 Jan 2024 3 Jan 2024"),
        (Axis("", 0, 1, "date"), 19700, 19800, "Jan 2024 Feb 2024 Mar 2024"),
        (Axis("", 0, 1, "date"), 18000, 19800, "2020 2021 2022 2023 2024"),
    ],
)
def test_tick_names(axis, low, high, expected):
    assert names(axis, low, high) == expected


@pytest.mark.parametrize("axis", [Axis("", 1e-4, 30, log=True), Axis("", 25, 90)])
def test_a_short_axis_still_has_two_numbers(axis):
    scale = Scale(axis.low, axis.high, 0, 100, axis.log)
    assert len(ticks(axis, scale, LETTERING, True, False)) >= 2


def test_only_rates_are_shown_in_percent():
    assert names(FPR, 0, 1, percent=True) == "0 20 40 60 80 100"
    assert names(Axis("", 0, 1), 0, 1, percent=True).endswith("0.8 1.0")


def test_a_date_is_named_at_its_day():
    axis = Axis("", 0, 1, "date")
    assert (19723.0, "Jan 2024") in ticks(axis, Scale(19700, 19800, 0, 500), LETTERING, True, False)


def test_a_long_legend_counts_what_it_leaves_out():
    entries = tuple(LegendEntry(f"fold {at}", Style()) for at in range(40))
    legend = legend_within(entries, LETTERING, 300, 80)
    texts = [shape.text for shape in legend.shapes(0, 0) if isinstance(shape, Caption)]
    assert texts == ["fold 0", "fold 1", "fold 2", "and 37 more"]


def test_a_spread_legend_gives_each_column_its_own_width():
    entries = tuple(LegendEntry(name, Style()) for name in ("a long first name", "b", "c", "d"))
    legend = legend_within(entries, LETTERING, 230, 80, spread=True)
    assert (len(legend.columns), legend.left_out, legend.shortened) == (2, 0, False)


def test_a_long_name_loses_its_middle_and_values_line_up():
    entries = (
        LegendEntry("start" + "-" * 90 + "end", Style(), "AUC 0.9"),
        LegendEntry("two\nlines", Style(), "AUC 0.85"),
    )
    legend = legend_within(entries, LETTERING, 200, 80)
    name, value, other, other_value = (s for s in legend.shapes(0, 0) if isinstance(s, Caption))
    assert (name.text, other.text) == ("start-…--end", "two lines")
    assert value.at.real == other_value.at.real < 200


def test_the_legend_leaves_a_corner_that_a_curve_runs_through():
    good = staircase(500, 2.5)
    poor = Polyline(good.y, good.x, good.y_unit, good.x_unit, rising=True)
    assert clear_sides(curves([good]), {}, SURFACE) == ["lower right"]
    assert clear_sides(curves([poor]), {}, SURFACE) == ["upper left"]


@pytest.mark.parametrize("side", ["lower right", "upper left", "right", "below"])
@pytest.mark.parametrize("size", [(800, 500), (420, 420), (400, 700)])
@pytest.mark.parametrize("make", [every_mark, forest, stack])
def test_all_text_is_on_the_sheet_and_a_square_is_square(make, size, side):
    figure, room = make(), Box(0, 0, *size)
    page = lay_out(figure, {}, Surface(room, LETTERING), [side])
    for caption in (shape for shape in page.notes if isinstance(shape, Caption)):
        length = LETTERING.width(caption.text) * (-1j if caption.upward else 1)
        start = caption.at - length * {"left": 0, "center": 0.5, "right": 1}[caption.align]
        assert room.grown(1).holds(np.array([start, start + length])).all(), caption
    box = page.plots[0].frame.box
    assert not figure.first.square or box.width == box.height


@pytest.mark.parametrize(("size", "columns"), [((1500, 500), 3), ((500, 1500), 1), ((900, 900), 2)])
def test_the_cells_of_a_grid_keep_apart_and_line_up(size, columns):
    titled = (replace(every_mark().first, letter="A"),)
    figure = Figure((titled, *forest().cells, *stack().cells), columns)
    page = lay_out(figure, {}, Surface(Box(0, 0, *size), LETTERING), ["lower right"] * 3)
    boxes = [plot.frame.box for plot in page.plots]
    assert not any(a.overlaps(b) for at, a in enumerate(boxes) for b in boxes[:at])
    assert len({cell.gutter for cell in page.cells[::columns]}) == 1
    [title] = (note for note in page.notes if isinstance(note, Caption) and note.text == "A")
    assert title.at.real < boxes[0].left and title.at.imag < boxes[0].top


@pytest.mark.parametrize(("size", "columns"), [((1600, 400), 4), ((800, 800), 2), ((400, 1600), 1)])
def test_a_grid_takes_the_shape_of_its_page(size, columns):
    figure, surface = Figure(every_mark().cells * 4), Surface(Box(0, 0, *size), LETTERING)
    page = lay_out(figure, {}, surface, clear_sides(figure, {}, surface))
    assert len({plot.frame.box.left for plot in page.plots}) == columns


def test_the_labels_of_close_guides_do_not_overlap():
    guides = tuple(Guide("x", value, Style(), "a label") for value in (0.5, 0.51, 0.52))
    page = lay_out_cell((Plot(FPR, FPR, guides),), None, SURFACE, "lower right")
    heights = [s.at.imag for s in page.notes if isinstance(s, Caption) and s.text == "a label"]
    assert np.diff(heights).min() >= LETTERING.height


def area(fill):
    return abs((fill.points.conj() * np.roll(fill.points, -1)).imag.sum()) / 2


@pytest.mark.parametrize(("along", "expected"), [("x", 0.16), ("y", 0.24)])
def test_a_shade_covers_its_partial_area(along, expected):
    diagonal = Polyline(np.array([0.0, 1.0]), np.array([0.0, 1.0]), rising=True)
    (fill,) = shapes_of(Shade(diagonal, "red", along, 0.2, 0.6), UNIT, 0.5)
    assert area(fill) == pytest.approx(expected * 100**2)


def test_a_band_breaks_where_a_value_is_missing():
    high = np.array([1, 1, np.nan, 1, 1])
    fills = shapes_of(Ribbon(np.linspace(0, 1, 5), high * 0, high, "red"), UNIT, 0.5)
    assert [area(fill) for fill in fills] == pytest.approx([2500, 2500])


@pytest.mark.parametrize(("steps", "corner"), [("y-first", 0j), ("x-first", 100 + 100j)])
def test_steps_turn_at_the_right_corner(steps, corner):
    path = Polyline(np.array([0.0, 1.0]), np.array([0.0, 1.0]), steps=steps)
    assert shapes_of(Line(path, Style()), UNIT, 0.5)[0].points.tolist() == [100j, corner, 100]


ENDS = st.floats(allow_nan=False)


@settings(max_examples=250)
@given(ENDS, ENDS, st.sampled_from(["rate", "number", "date"]), st.booleans(), st.floats(0.1, 1e12))
def test_any_axis_can_be_laid_out_at_any_zoom(one, other, kind, log, factor):
    axis = Axis("", min(one, other), max(one, other), kind, log and kind != "date")
    cell = (replace(every_mark().first, x=axis, y=axis),)
    (plot,) = lay_out_cell(cell, zoomed(cell, None, factor, 0.3 + 0.9j), SURFACE, "right").plots
    assert len({name for _, name in plot.y_ticks}) == len(plot.y_ticks)
    for mark in cell[0].marks:
        for shape in shapes_of(mark, plot.frame, 4.0):
            assert np.abs(shape.points).max(initial=0) < 1e4


@pytest.mark.parametrize("height", [60, 120, 240])
def test_panels_in_too_little_room_are_never_upside_down(height):
    figure = Figure((*every_mark().cells, *stack().cells), columns=2)
    page = lay_out(figure, {}, Surface(Box(0, 0, 400, height), LETTERING), ["below"] * 2)
    assert all(plot.frame.box.height > 0 < plot.frame.box.width for plot in page.plots)
