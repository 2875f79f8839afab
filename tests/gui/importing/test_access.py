"""The dialog by keyboard, by screen reader, on a small screen, and with awkward names."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

PLAIN = "outcome,a,b\nGood,1,5\nPoor,3,4\nGood,2,9\nPoor,4,1\n"
LONG = "very_long_name_" * 20
AWKWARD = (
    f"outcome,<b>age</b>,{LONG},n\nR&D <i>,1,5,1\n{LONG},3,<4,2\nR&D <i>,2,9,1\n{LONG},4,1,3\n"
)


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key)
        user.wait()


def activate(user):
    user.dialog.activateWindow()
    user.qtbot.waitUntil(user.dialog.isActiveWindow)


def test_the_keyboard_alone_answers(user):
    user.open_text(PLAIN)
    activate(user)
    press(user, Qt.Key.Key_Return)
    assert not user.loaded
    press(user, Qt.Key.Key_Down, Qt.Key.Key_Space)
    assert user.status.startswith("2 positive (Poor)")
    press(user, Qt.Key.Key_Tab, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return)
    assert [score.name for score in user.loaded[0].scores] == ["b"]


def test_escape_opens_nothing(user):
    user.open_text(PLAIN)
    activate(user)
    press(user, Qt.Key.Key_Escape)
    assert not user.loaded and not user.importer.busy


def crowded(user):
    user.open_text(AWKWARD)
    user.choose("R&D <i>")
    user.choose("How many cases")
    user.click(user.dialog.filter_button)
    user.click(user.dialog.layout_button)
    return user.dialog


def test_every_control_has_a_name(user):
    dialog = crowded(user)
    for control in dialog.findChildren(QWidget):
        reached = control.focusPolicy() & Qt.FocusPolicy.TabFocus and not control.focusProxy()
        if control.isVisible() and reached:
            assert control.accessibleName() or control.text(), control


def test_names_stay_text_and_do_not_stretch_the_dialog(user):
    dialog = crowded(user)
    user.choose("Rank")
    assert user.cards["positive"].buttons[0].text().startswith("R&&D <i>")
    assert "(R&D <i>)" in user.status
    for label in dialog.findChildren(QLabel):
        assert "<" not in label.text() or label.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;b&gt;" in dialog.table.model.index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
    assert dialog.width() <= 1280 and dialog.height() <= 680
    assert dialog.cards.widget().width() <= dialog.cards.viewport().width()
    for button in dialog.findChildren(QAbstractButton):
        if button.isVisible() and button.text():
            assert button.width() >= button.minimumSizeHint().width(), button.text()
