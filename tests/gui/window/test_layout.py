"""The plot has the room, nothing moves under the pointer, and nothing is crushed."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QSplitter

from rocviewer.gui.panels.tabs import Tabs
from rocviewer.gui.widgets import Callout
from rocviewer.tables.recipe import Recipe, Roles
from tests.gui.window.user import LEFT, PLAIN, entries, turn


def top_of_table(user):
    return user.tables.view.mapTo(user.window, QPoint())


def test_the_roc_square_has_the_full_height(three):
    assert (three.window.width(), three.window.height()) == (1280, 720)
    square = three.canvas.position(1, 0) - three.canvas.position(0, 1)
    assert min(square.x(), square.y()) >= 540


def test_out_of_bag_rates_take_no_more_width_than_the_other_rates(two):
    two.pick(two.cutoff.rule, "Youden")
    two.tab(two.tables.tabs, "All cut-offs")
    view = two.tables.view
    assert view.rows.title(5).startswith("Out of bag")
    assert view.columnWidth(5) <= view.columnWidth(1)


def test_the_headline_states_the_question_and_changes_it(user, write):
    path = write("a.csv", "ill,level,site,sex\n0,1,A,F\n1,2,A,F\n0,3,B,F\n1,4,A,F\n1,5,A,M\n")
    roles = Roles("ill", scores=("level",), by=("site",), where=(("sex", "F"),))
    user.window.opening.open_recipes([Recipe(str(path), roles=roles)])
    user.settle()
    user.select("site=A")
    assert user.question == (
        "ill: 2 positive (“1”), 1 negative (“0”). Higher score = positive · sex = F, site=A"
    )
    user.menu_of(user.curve.change, "Reverse")
    assert "Lower score = positive" in user.question


def test_the_table_stays_put_for_a_cutoff_a_notice_and_an_empty_graph(three):
    place = top_of_table(three)
    three.pick(three.cutoff.rule, "Youden")
    three.tab(three.tables.tabs, "Summary")
    for row in 2, 1, 0:
        three.click_row(row)
        assert bool(three.notices) == (row == 2)
        assert top_of_table(three) == place and three.tables.current == "summary"
    three.press("Ctrl+A", three.lists.graph)
    three.click(three.lists.to_dont_graph)
    assert top_of_table(three) == place and three.curve.name.text() == "No curve is in Graph"


def test_more_shows_every_notice_in_full(three):
    three.workspace.outdated = frozenset(three.workspace.document.datasets)
    three.select("c.txt")
    three.click(three.curve.notices.more)
    callouts = QApplication.activePopupWidget().findChildren(Callout)
    assert [one.text.text() for one in callouts] == three.notices and len(callouts) == 2
    three.click(callouts[1].button)
    assert three.legend[2] == "c.txt (reversed) AUC 0.750" and not QApplication.activePopupWidget()


def test_the_headline_stays_with_the_graph(three):
    three.select("b.txt")
    three.click(three.lists.to_dont_graph)
    assert three.curve.name.text() == "a.txt" and three.lists.to_graph.isEnabled()
    three.select("c.txt")
    three.select("b.txt")
    assert three.curve.name.text() == "c.txt"
    three.menu_of(three.curve.change, "Reverse")
    assert three.legend == ["a.txt AUC 0.750", "c.txt (reversed) AUC 0.750"]


def test_a_click_on_another_curve_only_selects_it(three):
    three.select("c.txt")
    three.pick(three.cutoff.rule, "Threshold")
    three.click(three.cutoff.fixed)
    three.select("a.txt")
    document = three.workspace.document
    three.drag((0.75, 0.25), (1, 0.5))
    QTest.mouseDClick(three.canvas, LEFT, PLAIN, three.canvas.position(0.75, 0.25))
    assert three.curve.name.text() == "c.txt" and three.workspace.document is document
    chosen = three.workspace.operating_point
    three.drag((chosen.fpr, chosen.tpr))
    assert three.workspace.document.curves[2].cutoff.prespecified


def test_the_statistics_can_be_hidden_and_stay_so(new_user, files):
    user = new_user()
    user.drop(*files)
    width, table = user.canvas.width(), user.tables.size()
    user.menu("View", "Statistics")
    assert not user.window.side.isVisible() and user.canvas.width() > width
    assert user.lists.isVisible() and user.window.zoom_in.isVisible()
    assert not new_user().window.statistics_wanted
    user.menu("Analyse", "Compare")
    assert len(user.table) == 3 and (user.canvas.width(), user.tables.size()) == (width, table)


@pytest.mark.parametrize("tab", ["Summary", "Cut-off", "Compare"])
@pytest.mark.parametrize("end", [0, 5000])
def test_no_size_crushes_a_control(three, tab, end):
    three.pick(three.cutoff.rule, "Target sens")
    three.tab(three.tables.tabs, tab)
    three.window.resize(100, 100)
    for splitter in three.window.findChildren(QSplitter):
        splitter.moveSplitter(end, 1)
    for _ in range(5):
        turn()
    assert three.window.width() <= 1024 and three.window.height() <= 560
    for kind in QAbstractButton, QComboBox, QLabel:
        for one in filter(kind.isVisible, three.window.centralWidget().findChildren(kind)):
            needed = one.heightForWidth(one.width()) if one.hasHeightForWidth() else 0
            assert one.height() >= (needed or one.minimumSizeHint().height()), one
            assert one.width() >= (one.minimumWidth() or one.minimumSizeHint().width()), one
    assert not three.tables.page.horizontalScrollBar().isVisible()


def test_tabs_that_do_not_fit_are_in_a_menu(qtbot):
    tabs, titles = Tabs("Tables"), {str(n): f"Table {n}" for n in range(12)}
    qtbot.addWidget(tabs)
    tabs.picked.connect(lambda key: tabs.offer(titles, key))
    tabs.offer(titles, "0")
    tabs.resize(400, 30)
    tabs.show()
    tabs.overflow.aboutToShow.emit()
    assert len(entries(tabs.overflow)) == 12 - tabs.count() > 0
    tabs.overflow.actions()[-1].trigger()
    shown = [tabs.tabText(place) for place in range(tabs.count())]
    assert shown[-1] == "Table 11" and tabs.more.geometry().right() <= 400
    qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(1).center())
    assert [tabs.tabText(place) for place in range(tabs.count())] == shown
