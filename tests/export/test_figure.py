import io
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from rocviewer.document.figure_options import FigureOptions
from rocviewer.export.figure.file import figure_bytes, for_clipboard, write_figure
from rocviewer.figures.layout.zoom import zoomed_for_good
from rocviewer.figures.model.marks import Figure, Viewport
from rocviewer.figures.model.polyline import Polyline
from rocviewer.progress import Cancelled
from rocviewer.safe_write import WriteError
from tests.made_up_figures import altered, curves, every_mark, forest, stack, staircase

FIGURE = every_mark()
SMALL = FigureOptions(dpi=100)


def texts(figure=FIGURE, **options):
    svg = ElementTree.fromstring(figure_bytes(figure, "svg", FigureOptions(**options)))
    return [text.text for text in svg.iterfind(".//{*}text")]


@pytest.mark.parametrize("name", ["figure.png", "figure.TIF", "figure.tiff"])
def test_an_image_has_the_size_and_dpi_asked_for_on_white(tmp_path, name):
    write_figure(FIGURE, tmp_path / name, FigureOptions(89, 60.1, 300))
    with Image.open(tmp_path / name) as image:
        assert (image.size, image.mode) == ((1051, 710), "RGB")
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert image.getpixel((1050, 709)) == (255, 255, 255)
        assert (0xD7, 0x19, 0x1C) in {colour for _, colour in image.getcolors(10**6)}


@pytest.mark.parametrize("most", [9_000, 50_000, 150_000])
def test_an_image_is_the_same_in_strips_with_its_dashes_and_text(monkeypatch, most):
    paths = [staircase(141, 1 + at / 4, at) for at in range(4)]
    options = FigureOptions(120, 89, 120, title="Åg (µ)", palette="grey-lines", grid=True)
    for figure in FIGURE, curves(paths), forest():
        whole = for_clipboard(figure, options).pixels
        with monkeypatch.context() as patch:
            patch.setattr("rocviewer.export.figure.raster._STRIP_PIXELS", most)
            pieced = for_clipboard(figure, options).pixels
        assert np.abs(pieced.astype(int) - whole).max() <= 4


@pytest.mark.parametrize("most", [1, 350 * 175, 100_000, 10**6])
def test_a_tiff_holds_the_pixels_of_the_png_in_any_number_of_strips(monkeypatch, most):
    monkeypatch.setattr("rocviewer.export.figure.tiff._STRIP_PIXELS", most)
    png, tiff = (Image.open(io.BytesIO(figure_bytes(FIGURE, f, SMALL))) for f in ("png", "tiff"))
    assert (tiff.info["compression"], tiff.size) == ("tiff_lzw", (350, 350))
    assert tiff.tobytes() == png.tobytes()


def test_only_a_huge_image_is_reduced_for_the_clipboard():
    assert for_clipboard(FIGURE, SMALL).options.dpi == SMALL.dpi
    huge = for_clipboard(FIGURE, FigureOptions(254, 254, 1200))
    assert (huge.pixels.shape, huge.options.dpi) == ((3000, 3000, 4), 300)


def test_a_figure_that_grows_is_reduced_for_the_clipboard_at_its_full_height(monkeypatch):
    monkeypatch.setattr("rocviewer.export.figure.file._MOST_COPIED_PIXELS", 200_000)
    copied = for_clipboard(altered(forest(60), scrolls=True), SMALL)
    assert copied.options.height_mm > 2 * SMALL.height_mm
    assert 190_000 < copied.pixels.size / 4 <= 200_000


@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_a_figure_can_be_cancelled_while_it_is_drawn(format):
    told = []
    whole = figure_bytes(FIGURE, format, SMALL, told.append)
    assert told == sorted(told) and told[-1] <= 1

    def cancel_half_way(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        figure_bytes(FIGURE, format, SMALL, cancel_half_way)
    assert figure_bytes(FIGURE, format, SMALL) == whole


def test_a_pdf_has_the_size_asked_for_and_an_embedded_font():
    pdf = figure_bytes(FIGURE, "pdf", FigureOptions(101.6, 76.2, font="DejaVu Sans"))
    size = re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+)", pdf).groups()
    assert list(map(float, size)) == pytest.approx([288, 216])
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf


def test_an_svg_carries_its_font():
    assert b"src:url(data:font/woff;base64," in figure_bytes(FIGURE, "svg", SMALL)


def test_names_stay_literal():
    names = ["_$x$ & \\alpha", "<b>β≥5</style>"]
    assert set(names) <= set(texts(every_mark(names)))


def test_a_control_character_cannot_break_an_svg():
    assert "a b" in texts(every_mark(["a\x01b", "c"]))


def test_a_character_that_no_font_has_is_given_by_number(monkeypatch):
    monkeypatch.setattr("rocviewer.export.figure.fonts.font_families", list)
    assert "[U+6F22]" in texts(every_mark(["漢", "b"]), font="DejaVu Sans")


def test_wording_options():
    found = texts(title="Sites", y_label="Recall", percent=True, legend_content="intervals")
    assert {"Sites", "Recall (%)", "100 − Specificity (%)", "80", "95% CI 0.79–0.91"} <= set(found)


def test_labels_typed_for_one_view_never_name_another():
    typed = {"title": "Mine", "x_label": "FPR", "worded_for": "Sensitivity against 1 − Specificity"}
    assert {"Mine", "FPR"} <= set(texts(**typed))
    assert {"Mine", "FPR", "AUC"} & set(texts(forest(), **typed)) == {"AUC"}


def test_legend_content():
    wanted = {"thrombin.txt", "AUC 0.900", "95% CI 0.79–0.91"}
    assert wanted & set(texts()) == {"thrombin.txt", "AUC 0.900"}
    assert wanted & set(texts(legend_content="names")) == {"thrombin.txt"}
    assert not wanted & set(texts(legend="none"))


def test_a_hint_for_the_window_is_left_out():
    hint = replace(FIGURE.first.legend[0], name="Select one", hint=True)
    assert "Select one" not in texts(altered(FIGURE, legend=(*FIGURE.first.legend, hint)))


def test_the_zoom_is_kept():
    found = texts(Figure.of(*zoomed_for_good(FIGURE.cells[0], Viewport(0.1, 0.2, 0.6, 0.7))))
    assert {"0.12", "0.68"} <= set(found)
    assert "1.0" not in found


def test_every_panel_of_a_stack_is_drawn():
    assert {"AUC", "Score", "Middle half", "Jan 2024"} <= set(texts(stack()))


@pytest.mark.parametrize("format", ["pdf", "svg"])
def test_a_vector_file_of_millions_of_noisy_vertices_is_small(format):
    x = np.linspace(0, 1, 1_000_000)
    noisy = Polyline(x, np.random.default_rng(0).normal(0.5, 0.05, len(x)), steps="y-first")
    assert len(figure_bytes(curves([noisy] * 10), format, SMALL)) < 300_000


def test_threads_and_user_settings_change_nothing():
    expected = figure_bytes(FIGURE, "png", SMALL)
    odd = {"text.usetex": True, "savefig.bbox": "tight", "axes.grid": True, "font.size": 30}
    with matplotlib.rc_context(odd), ThreadPoolExecutor(3) as threads:
        assert set(threads.map(lambda _: figure_bytes(FIGURE, "png", SMALL), "abc")) == {expected}
        assert matplotlib.rcParams["font.size"] == 30


def test_a_font_too_large_for_the_page_still_draws():
    png = figure_bytes(stack(), "png", FigureOptions(30, 30, 100, font_size=48, title="Too big"))
    assert Image.open(io.BytesIO(png)).size == (118, 118)


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("figure.jpg", {}, "must end in .pdf"),
        ("figure.png", {"width_mm": 1000, "dpi": 2400}, "over the limit"),
        ("figure.pdf", {"font_size": 0}, "font size must be from 4 to 48"),
        ("source.svg", {}, "is a source"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, name, changes, message):
    (path := tmp_path / name).write_text("old")
    with pytest.raises(WriteError, match=message):
        write_figure(FIGURE, path, replace(SMALL, **changes), sources=[tmp_path / "source.svg"])
    assert path.read_text() == "old"


def test_matplotlib_is_imported_late_and_pyplot_and_qt_never():
    script = """if True:
        import sys
        from rocviewer.document.figure_options import FigureOptions
        from rocviewer.export.figure.file import figure_bytes
        from tests.made_up_figures import altered, forest
        print("matplotlib" in sys.modules)
        figure_bytes(forest(), "pdf", FigureOptions())
        print("matplotlib.pyplot" in sys.modules, "PySide6" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"False"] * 3
