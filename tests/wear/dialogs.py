"""Whatever dialog is open, the random user works some of its controls and then leaves it."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QColorDialog,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QMessageBox,
    QPushButton,
)

from rocviewer.gui.figure_editor.dialog import FigureDialog
from rocviewer.gui.importing.combine import TwoFilesDialog
from rocviewer.gui.importing.dialog import ImportDialog
from rocviewer.gui.window.main_window import MainWindow
from tests.gui.window.user import LEFT, PLAIN, plain, wait_until
from tests.wear.controls import KINDS, click_one, pick_one, usable, work


def answer_dialogs(driver, user, chance):
    while dialog := user.dialog or _modeless():
        driver.reach.note("dialog", type(dialog).__name__)
        if isinstance(dialog, QMessageBox):
            user.click(chance.choice(dialog.buttons()))
        elif isinstance(dialog, QFileDialog):
            _choose_file(driver, user, chance, dialog)
        elif isinstance(dialog, QColorDialog):
            user.button(chance.choice(("OK", "Cancel")))
        elif _wander(driver, user, chance, dialog):
            _leave(user, chance, dialog)


def _modeless():
    shown = (one for one in QApplication.topLevelWidgets() if one.isVisible())
    return next(
        (one for one in shown if one.windowTitle() and not isinstance(one, MainWindow)), None
    )


def _wander(driver, user, chance, dialog):
    """False once another dialog has come up, or this one has gone."""
    if isinstance(dialog, TwoFilesDialog):
        for field in dialog.paths:
            field.setText(driver.any_file())
    for _ in range(chance.choice((0, 0, 1, 3, 8))):
        controls = usable(one for kind in KINDS for one in dialog.findChildren(kind))
        controls = [one for one in controls if one.window() is dialog and not _ends(one)]
        if isinstance(dialog, ImportDialog) and dialog.cards.waiting and chance.random() < 0.6:
            controls = [one for one in controls if dialog.cards.isAncestorOf(one)]
        if isinstance(dialog, FigureDialog) and chance.random() < 0.25:
            _work_preview(user, chance, dialog)
        elif controls:
            work(user, chance, chance.choice(controls))
        if (user.dialog or _modeless()) is not dialog:
            return False
    return True


def _ends(control):
    if isinstance(box := control.parent(), QDialogButtonBox):
        return box.buttonRole(control) != QDialogButtonBox.ButtonRole.ActionRole
    return isinstance(control, QPushButton) and plain(control.text()) == "Close"


def _leave(user, chance, dialog):
    default = usable(one for one in dialog.findChildren(QPushButton) if one.isDefault())
    if default and chance.random() < 0.7:
        click_one(user, chance, default)
    elif dialog is user.dialog:
        user.press("Esc")
    else:
        dialog.close()


def _work_preview(user, chance, dialog):
    """Drags a label, or works it with the keys."""
    preview = dialog.preview
    wait_until(lambda: user.dialog is not dialog or preview.up_to_date)  # Saving closes it.
    if user.dialog is not dialog:
        return
    if preview.labels and chance.random() < 0.6:
        end = QPoint(chance.randrange(1, preview.width()), chance.randrange(preview.height()))
        QTest.mousePress(
            preview, LEFT, PLAIN, chance.choice(preview.labels).area.center().toPoint()
        )
        QTest.mouseMove(preview, end)
        QTest.mouseRelease(preview, LEFT, PLAIN, end)
    else:
        user.press("Space", preview)
        user.press(chance.choice(("Left", "Down", "Del", "F2")))


def _choose_file(driver, user, chance, chooser):
    saving = chooser.acceptMode() == QFileDialog.AcceptMode.AcceptSave
    if chooser.windowTitle() == "Save project":
        driver.project.unlink(missing_ok=True)
        user.choose(driver.project)
    elif chance.random() < 0.2:
        user.press("Esc")
    elif saving:
        pick_one(user, chance, [chooser.findChild(QComboBox, "fileTypeCombo")])
        for old in driver.folder.glob("exported.*"):
            old.unlink()
        if user.dialog is chooser:
            user.choose(driver.folder / "exported")
    elif chooser.fileMode() == QFileDialog.FileMode.Directory:
        chooser.setDirectory(driver.recipe("crowd.parts").file)
        user.button("Choose")
    elif chooser.windowTitle() != "Open project":
        user.choose(driver.folder / driver.any_file())
    elif driver.project.exists():
        user.choose(driver.project)
