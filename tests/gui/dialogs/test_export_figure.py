import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QWidget

from rocviewer.document.figure_options import PRESETS, FigureOptions
from rocviewer.document.figures import FigurePanel, NamedFigure
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.figure_editor.dialog import FigureDialog
from tests.figures.made_up_scenes import scene_of
from tests.stats.weighed_cases import risks

LEFT = Qt.MouseButton.LeftButton
OPTIONS = FigureOptions(dpi=100)


@pytest.fixture
def opened(qtbot, tmp_path):
    workspace, parent = Workspace(), QWidget()
    qtbot.addWidget(parent)
    workspace.remember_folder(tmp_path / "any")
    workspace.start_over(scene_of(risks(60), risks(50, seed=1)).document, None)

    def open_dialog(view="roc", options=OPTIONS):
        figure = NamedFigure("", (FigurePanel(view, (1, 2)),), options)
        dialog = FigureDialog(workspace, figure, [tmp_path / "source.svg"], parent)
        dialog.show()
        preview(qtbot, dialog)
        return dialog

    yield open_dialog
    workspace.close()
    QSettings().clear()


def retype(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def preview(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.preview.up_to_date, timeout=30_000)
    return dialog.preview.image


def save_as(qtbot, dialog, name, kind=None):
    qtbot.mouseClick(dialog.save_button, LEFT)
    chooser = [child for child in dialog.findChildren(QFileDialog) if child.isVisible()][-1]
    if kind:
        chooser.filterSelected.emit(next(one for one in chooser.nameFilters() if kind in one))
    chooser.findChild(QLineEdit, "fileNameEdit").setText(name)
    chooser.accept()
    qtbot.waitUntil(lambda: not dialog.status.text().startswith("Saving") or dialog.result() == 1)


def test_opening_changes_no_option_and_fits_a_small_screen(qtbot, opened):
    options = FigureOptions(88.95, 70, 300, "in", "Not here", 7.5, "T", legend="below", grid=True)
    dialog = opened(options=options)
    preview(qtbot, dialog)
    qtbot.waitUntil(lambda: dialog.form.family.count() > 0)
    assert dialog.options == options
    assert dialog.width() <= 1280
    assert dialog.height() <= 660


def test_the_preview_follows_the_controls(qtbot, opened):
    dialog = opened()
    before = preview(qtbot, dialog)
    qtbot.keyClicks(dialog.form.title, "Sites")
    assert preview(qtbot, dialog) != before
    retype(qtbot, dialog.form.width_box, "178")
    image = preview(qtbot, dialog)
    assert image.width() / image.height() == pytest.approx(2, abs=0.02)


def test_every_control_reaches_the_options(qtbot, opened):
    dialog = opened()
    form = dialog.form
    qtbot.waitUntil(lambda: form.family.count() > 0, timeout=30_000)
    qtbot.keyClicks(form.unit, "i")
    retype(qtbot, form.width_box, "5")
    retype(qtbot, form.dpi, "1200")
    retype(qtbot, form.font_size, "10")
    qtbot.keyClicks(form.x_label, "FPR")
    for key in Qt.Key.Key_End, Qt.Key.Key_Up:
        qtbot.keyClick(form.legend, key)
    qtbot.keyClicks(form.content, "V")
    form.family.setCurrentText("DejaVu Serif")
    for box in form.grid, form.percent:
        qtbot.keyClick(box, Qt.Key.Key_Space)
    assert dialog.options == replace(
        FigureOptions(127, 89, 1200, "in", "DejaVu Serif", 10, x_label="FPR", grid=True),
        worded_for="Sensitivity against 1 − Specificity",
        percent=True,
        legend="below",
        legend_content="intervals",
    )


def test_a_preset_sets_the_size_and_an_edit_leaves_it(qtbot, opened):
    dialog = opened()
    qtbot.keyClicks(dialog.form.preset, "S")
    assert dialog.options == PRESETS["slide"].applied_to(OPTIONS)
    preview(qtbot, dialog)
    assert dialog.status.text().endswith("1,920 × 1,080 pixels")
    retype(qtbot, dialog.form.dpi, "300")
    assert dialog.form.preset.currentIndex() == -1


def test_what_does_not_apply_is_absent(opened):
    form = opened("forest", replace(OPTIONS, x_label="FPR", worded_for="another view")).form
    assert form.x_label.text() == ""
    assert not form.legend.isVisible()


@pytest.mark.parametrize("name", ["mine", "figure 1.2"])
def test_save_adds_the_suffix_of_the_chosen_kind(qtbot, opened, tmp_path, name):
    dialog = opened()
    save_as(qtbot, dialog, name, "PNG")
    assert dialog.saved_path == tmp_path / f"{name}.png"
    with Image.open(dialog.saved_path) as image:
        assert image.size == (350, 350)


def test_a_failed_save_says_why_and_can_be_tried_again(qtbot, opened, tmp_path):
    (source := tmp_path / "source.svg").write_text("data")
    dialog = opened()
    dialog.save_to(source)
    qtbot.waitUntil(dialog.save_button.isEnabled, timeout=30_000)
    assert "is a source" in dialog.status.text()
    assert (dialog.saved_path, dialog.isVisible(), source.read_text("utf-8")) == (
        None,
        True,
        "data",
    )


def test_copy_fills_the_clipboard_and_keeps_the_options(qtbot, opened):
    dialog = opened()
    qtbot.mouseClick(dialog.copy_button, LEFT)
    qtbot.waitUntil(dialog.copy_button.isEnabled, timeout=30_000)
    assert QApplication.clipboard().image().width() == 350
    qtbot.keyClick(dialog, Qt.Key.Key_Escape)
    assert dialog.result() == QDialog.DialogCode.Accepted
