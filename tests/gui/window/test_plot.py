import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rocviewer.analysis.cache import Results
from rocviewer.document.paper import PaperOptions
from rocviewer.export.figure.file import figure_bytes
from rocviewer.figures.model.marks import Line
from rocviewer.figures.panels import finished
from rocviewer.gui.files.figure_commands import _on_screen
from tests.gui.window.user import LEFT, PLAIN, SHIFT, entries, titles, wait_until


def span(user):
    return user.canvas.position(1, 0).x() - user.canvas.position(0, 0).x()


def test_the_zoom_buttons_the_wheel_and_a_pan(one):
    whole = span(one)
    assert whole == pytest.approx(
        one.canvas.position(0, 0).y() - one.canvas.position(0, 1).y(), 0.01
    )
    one.button("zoom -")
    assert span(one) < whole
    one.button("fit")
    one.button("zoom +")
    assert span(one) > whole
    one.press("Ctrl+0")
    assert span(one) == whole
    one.wheel(one.canvas.position(0.8, 0.2), 3)
    before = one.canvas.position(0.8, 0.2)
    one.drag(before, before + QPoint(30, 0))
    assert one.canvas.position(0.8, 0.2).x() == pytest.approx(before.x() + 30, abs=1)
    assert not one.window.isWindowModified()


def test_hovering_reads_the_nearest_point(one):
    QTest.mouseMove(one.canvas, one.canvas.position(0.25, 0.75) + QPoint(2, 2))
    assert one.canvas.hover_text == "a.txt\nThreshold ≥ 6\nSensitivity 0.750\nSpecificity 0.750"


def test_each_view_has_a_tab_a_key_and_its_own_table(user, write):
    user.drop(write("risks.csv", "label,p,q\n1,1,.6\n0,.8,.1\n1,.7,.4\n0,0,.5\n"))
    axes = []
    for title in titles(user.plot.tabs):
        user.tab(user.plot.tabs, title)
        axes.append((user.plot.figure.first.x.label, user.plot.figure.first.y.label))
    assert len(set(axes)) == 8
    user.press("Ctrl+2")
    assert user.table == [["p", "0.833"], ["q", "0.833"]]
    user.press("Ctrl+6")
    assert user.table[0][:2] == ["p", "0.183"]
    user.press("Ctrl+1")
    assert user.table[0][1] == "0.750"


def test_the_show_menu_holds_the_options_of_the_view(one):
    def lines():
        return sum(isinstance(mark, Line) for mark in one.plot.figure.first.marks)

    before = lines()
    one.menu_of(one.plot.options_button, "Convex hull of the selected")
    assert lines() == before + 1
    one.menu_of(one.plot.options_button, "Convex hull of the selected")
    assert lines() == before
    one.menu_of(one.plot.options_button, "Logarithmic FPR")
    assert one.plot.figure.first.x.log
    one.tab(one.plot.tabs, "Cut-offs")
    assert "Logarithmic FPR axis" not in entries(one.plot.options)
    one.menu_of(one.plot.options_button, "Predictive values")
    assert "PPV" in " ".join(one.legend)


def test_a_figure_is_exported_and_copied(one, tmp_path):
    one.button("Export figure")
    one.button("Save…")
    one.choose(tmp_path / "figure.svg")
    assert "AUC 0.750" in (tmp_path / "figure.svg").read_text("utf-8") and one.dialog is None
    QApplication.clipboard().clear()
    one.press("Ctrl+Shift+C")
    copied, options = QApplication.clipboard().image(), one.workspace.document.settings.figure
    drawn = finished(Results(), one.workspace.document, _on_screen(one.workspace, {}))
    saved = QImage.fromData(figure_bytes(drawn.figure, "png", options))
    assert copied.convertToFormat(saved.format()) == saved
    assert copied.dotsPerMeterX() == copied.dotsPerMeterY() == saved.dotsPerMeterX()


def test_a_table_is_copied_and_exported(three, tmp_path):
    def copied():
        return [line.split("\t")[:2] for line in QApplication.clipboard().text().splitlines()[1:]]

    three.click(three.tables.copy)
    assert copied() == [["a.txt", "0.750"], ["b.txt", "0.625"], ["c.txt", "0.250"]]
    assert "<table" in QApplication.clipboard().mimeData().html()
    three.click_row(1)
    three.click_row(2, SHIFT)
    three.press("Ctrl+C")
    assert copied() == [["b.txt", "0.625"], ["c.txt", "0.250"]]
    three.menu("Edit", "Copy table with every digit")
    assert copied() == [["b.txt", "0.625"], ["c.txt", "0.25"]]
    assert "Standard error" in QApplication.clipboard().text()
    three.click(three.tables.export)
    three.choose(tmp_path / "summary.csv")
    assert "b.txt,0.625," in (tmp_path / "summary.csv").read_text("utf-8")


def test_the_file_menu_exports_all_tables(one, tmp_path):
    one.menu("File", "Export all tables")
    one.choose(tmp_path / "all.xlsx")
    assert one.window.status.currentMessage() == "Exported all.xlsx"


@pytest.mark.parametrize(("way", "name"), [("word", "paper.docx"), ("page", "paper.html")])
def test_the_table_for_a_paper_is_chosen_copied_and_saved(three, tmp_path, way, name):
    three.menu("File", "Table and report")
    dialog = three.dialog
    assert "0.625 (" in dialog.preview.toPlainText()
    three.click(dialog.columns["p"], QPoint(6, 10))
    three.press("Down", dialog.decimals)
    three.click(dialog.copy)
    heads, first, *_ = QApplication.clipboard().text().splitlines()
    assert heads == "Marker	Positive / negative	AUC (95% CI)" and "	0.75 (" in first
    three.click(getattr(dialog, way))
    three.choose(tmp_path / name)
    assert three.window.status.currentMessage() == f"Exported {name}"
    three.press("Ctrl+Z")
    assert three.workspace.document.settings.paper == PaperOptions()


def test_a_long_table_for_a_paper_is_previewed_in_part_and_copied_whole(three, monkeypatch):
    monkeypatch.setattr("rocviewer.gui.files.paper_dialog._MOST_PREVIEWED", 1)
    three.menu("File", "Table and report")
    shown = three.dialog.preview.toPlainText()
    assert "2 more rows" in shown and "b.txt" not in shown
    three.click(three.dialog.copy)
    assert "b.txt" in QApplication.clipboard().text()


def test_the_table_for_a_paper_says_why_it_lacks_the_rates(one):
    one.menu("File", "Table and report")
    assert one.dialog.hint.isVisible() and "Sensitivity" not in one.dialog.preview.toPlainText()
    one.button("Close")
    one.pick(one.cutoff.rule, "Youden")
    one.menu("File", "Table and report")
    assert not one.dialog.hint.isVisible() and "Sensitivity" in one.dialog.preview.toPlainText()
    assert "AUC\n(95% CI)" in one.dialog.preview.toPlainText()


def test_the_theme_reaches_the_plot_and_is_remembered(one, new_user):
    def paper(user):
        return user.canvas.grab().toImage().pixelColor(3, 3).lightness()

    assert paper(one) > 240
    one.menu("View", "Theme", "Dark")
    assert paper(one) < 40
    assert new_user().window.commands["Dark"].isChecked()
    one.menu("View", "Theme", "Light")
    assert paper(one) > 240


@pytest.mark.parametrize("way", ["new", "remove", "project"])
def test_other_data_is_not_shown_at_the_old_zoom(one, files, tmp_path, way):
    whole = span(one)
    one.menu("File", "Save project")
    one.choose(tmp_path / "kept.rocproj")
    one.button("Leave them out")
    one.button("zoom +")
    if way == "project":
        one.drop(tmp_path / "kept.rocproj")
    else:
        one.menu("File", "New") if way == "new" else one.menu("Edit", "Remove")
        one.drop(files[1])
    assert span(one) == whole


def test_the_selected_curve_stands_out_of_a_crowd_on_screen_alone(user, files, write):
    user.drop(*(write(f"{n}.txt", files[n % 3].read_text("utf-8")) for n in range(13)))
    user.select("7.txt")
    *_, outline, top = user.plot.figure.first.marks
    assert top.handle.curve == user.workspace.selected.key
    assert outline.path is top.path and outline.style.width > top.style.width
    user.button("Export figure")
    wait_until(lambda: user.dialog.preview.finished)
    assert (
        len(user.dialog.preview.finished.figure.first.marks)
        == len(user.plot.figure.first.marks) - 2
    )
    user.button("Close")


def test_a_legend_takes_a_free_corner_before_it_shrinks_the_plot(one, write):
    whole = span(one)
    one.drop(write("backwards.csv", "label,score\n1,1\n1,2\n0,3\n0,4\n"))
    one.select("a.txt")
    one.button(">>")
    assert one.canvas._sides == ["upper left"] and span(one) == whole


def test_a_copied_figure_is_no_larger_than_other_programs_take(one, monkeypatch):
    monkeypatch.setattr("rocviewer.export.figure.file._MOST_COPIED_PIXELS", 90_000)
    one.menu("Edit", "Copy figure")
    assert 290 < QApplication.clipboard().image().width() <= 300


def test_the_plot_is_not_settled_until_the_labels_are_back_after_a_drag(one):
    def picture():
        wait_until(lambda: one.canvas.settled)
        return one.canvas.grab().toImage()

    one.drag((0.25, 0.75))
    rested, point = picture(), one.canvas.position(0.25, 0.75)
    QTest.mousePress(one.canvas, LEFT, PLAIN, point)
    one.settle()
    assert one.canvas.grab().toImage() != rested
    QTest.mouseRelease(one.canvas, LEFT, PLAIN, point)
    assert picture() == rested
