"""Help shows the pages of docs/."""

import subprocess
import sys

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from rocviewer.gui.manual import pages
from rocviewer.gui.manual.typesetting import headings
from rocviewer.gui.manual.window import ManualWindow
from tests.gui.window.user import User, place_of, turn


def manuals():
    windows = QApplication.topLevelWidgets()
    return [one for one in windows if isinstance(one, ManualWindow) and one.isVisible()]


@pytest.fixture
def manual(user):
    user.press("F1")
    [shown] = manuals()
    return shown


def title(manual):
    return manual.page.document().begin().text()


def listed(manual):
    items = manual.list.findItems("", Qt.MatchFlag.MatchContains | Qt.MatchFlag.MatchRecursive)
    return {item.text(0): item for item in items if not item.isHidden()}


def pick(user, manual, name):
    user.click(manual.list.viewport(), place_of(listed(manual)[name]))


def click_link(user, manual, words):
    page = manual.page
    cursor = page.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    user.click(page.viewport(), page.cursorRect(cursor).center() + QPoint(1, 0))


def marked_now(manual):
    marks = manual.page.extraSelections()
    cursor = marks[manual.page.match].cursor
    start = QTextCursor(cursor)
    start.setPosition(cursor.selectionStart())
    assert manual.page.viewport().rect().contains(manual.page.cursorRect(start))
    return cursor.selectedText().lower()


def test_nothing_of_the_manual_is_imported_at_the_start():
    code = "import sys, rocviewer.gui.window.menus; sys.exit('rocviewer.gui.manual' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, timeout=60)


def test_there_is_one_manual_and_it_goes_with_the_window(user, manual):
    assert title(manual) == "The ROC Viewer manual"
    user.menu("Help", "Guide")
    user.press("F1")
    assert manuals() == [manual]
    assert title(manual) == "Guide to ROC curves"
    user.window.close()
    assert not manuals()


def test_at_exit_the_manual_may_be_destroyed_before_the_window(qtbot):
    user = User()
    user.press("F1")
    shiboken6.delete(*manuals())
    with qtbot.captureExceptions() as raised:
        user.leave()
    assert not raised


def test_links_lead_to_pages_and_headings_and_back_again(user, manual):
    page, bar = manual.page, manual.page.verticalScrollBar()
    assert not manual.back.isEnabled()
    pick(user, manual, "Guide to ROC curves")
    click_link(user, manual, "follow-up time")
    assert page.file == "studies.md"
    assert manual.list.currentItem().text(0) == title(manual)
    top = page.cursorRect(QTextCursor(headings(page.document())["follow-up-time"])).top()
    assert 0 <= top < 40
    scrolled = bar.value()
    user.click(manual.back)
    assert page.file == "reading-curves.md" and bar.value() > 0
    user.click(manual.onward)
    assert (page.file, bar.value()) == ("studies.md", scrolled)
    assert not manual.onward.isEnabled()


def test_a_resize_keeps_the_place(manual, qtbot):
    page = manual.page
    page.go("figures.md", "a-figure-of-several-panels")
    heading = QTextCursor(headings(page.document())["a-figure-of-several-panels"])
    manual.resize(1200, 400)
    qtbot.waitUntil(lambda: not page._refit.isActive())
    assert page.viewport().width() > 800 and -20 <= page.cursorRect(heading).top() < 60


@pytest.mark.parametrize("link", ["https://example.invalid/files.md", "../README.md", "gone.md"])
def test_no_link_leaves_the_manual(manual, link):
    manual.page.anchorClicked.emit(QUrl(link))
    assert manual.page.file == pages.FRONT_PAGE and not manual.back.isEnabled()


def test_a_word_is_found_on_every_page_that_has_it(user, manual):
    every = list(listed(manual))
    user.type(manual.search, "Out of bag")
    holding = [page for page in pages.contents() if f"{page.title} (" in " ".join(listed(manual))]
    assert "Cut-offs" in [page.title for page in holding] and "Speed" not in listed(manual)
    total = sum(int(name.split("(")[1][:-1]) for name in listed(manual) if "(" in name)
    seen = set()
    for _ in range(total):
        assert marked_now(manual).replace("-", " ") == "out of bag"
        seen.add((manual.page.file, manual.page.match))
        QTest.keyClick(manual.search, Qt.Key.Key_Return)
    assert len(seen) == total
    assert {file for file, _ in seen} == {page.file for page in holding}
    user.type(manual.search, "zebra (")
    assert not listed(manual) and manual.found.text() == "No page has that."
    manual.activateWindow()
    turn()
    QTest.keySequence(manual.search, QKeySequence("Esc"))
    assert list(listed(manual)) == every and not manual.page.extraSelections()


def test_every_page_fits_across_and_shows_its_pictures(manual):
    page, pictures = manual.page, 0
    for listed_page in pages.contents():
        page.go(listed_page.file)
        turn()
        overhang = page.document().size().width() - page.viewport().width()
        assert overhang < page.document().documentMargin(), listed_page.file
        for look in page.document().allFormats():
            if look.isImageFormat():
                name = QUrl(look.toImageFormat().name())
                image = page.document().resource(QTextDocument.ResourceType.ImageResource, name)
                assert 0 < image.deviceIndependentSize().width() < page.width()
                pictures += 1
    assert pictures


def test_links_follow_the_theme(user, manual):
    def link_colour():
        return manual.page.document().find("A biomarker paper").charFormat().foreground().color()

    user.menu("View", "Theme", "Dark")
    assert link_colour().lightness() > 160
    user.menu("View", "Theme", "Light")
    assert link_colour().lightness() < 120


def test_the_app_ends_in_silence_once_the_manual_has_been_open():
    """As Python exits, Qt may delete the manual before its owner."""
    code = """
from PySide6.QtWidgets import QApplication, QWidget
from rocviewer.gui.dialogs.help import show_manual
application = QApplication()
for owner in (owners := [QWidget() for _ in range(8)]):
    show_manual(owner)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0 and "Traceback" not in done.stderr
