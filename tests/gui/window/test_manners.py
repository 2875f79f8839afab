"""What holds for every control: names, keys, plain text and room."""

import threading
from collections import Counter

from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtGui import QAccessible, QAction, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from rocviewer.analysis.sheets.sheet import SheetColumn, sheet_of_rows
from rocviewer.gui.panels.tables.sheet_model import PAGE_ROWS, SheetModel
from tests.gui.window.user import LEFT, entries, titles

NAMES = "<b>x</b>", "a&b", "=1+1"
DIALOGS = [
    *(("Edit", entry) for entry in ("Style", "Notes")),
    *(("Analyse", entry) for entry in ("Intervals", "Prevalence", "Plan a study")),
    *(("Analyse", "Measure", one) for one in ("Partial", "Sensitivity", "Likelihood", "More")),
    ("File", "Type counts"),
    *(("Analyse", entry) for entry in ("Choose cases", "Split by", "Compare other")),
]
CONTROLS = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QLineEdit | QTabBar


def in_sight(top):
    return [one for one in top.findChildren(QWidget) if one.isVisible() and one.window() is top]


def unnamed(top):
    parts_of_others = QAbstractSpinBox | QTabBar
    return [
        one
        for one in in_sight(top)
        if isinstance(one, CONTROLS | QPlainTextEdit)
        and not isinstance(one, QHeaderView)
        and not isinstance(one.parent(), parts_of_others)
        and not one.accessibleName()
        and not QAccessible.queryAccessibleInterface(one).text(QAccessible.Text.Name)
    ]


def repeated_mnemonics(texts):
    keys = Counter(QKeySequence.mnemonic(text).toString() for text in texts)
    return [key for key, count in keys.items() if key and count > 1]


def mnemonic_texts(top):
    widgets = in_sight(top)
    labels = [one.text() for one in widgets if isinstance(one, QLabel) and one.buddy()]
    return labels + [one.text() for one in widgets if isinstance(one, QAbstractButton)]


def clipped(top):
    def short(one):
        if isinstance(one, QLabel) and one.wordWrap():
            return one.height() < one.heightForWidth(one.width())
        if isinstance(one, QAbstractButton):
            return one.width() < one.fontMetrics().horizontalAdvance(one.text()) + 4
        return one.width() < one.sizeHint().width()

    def covered(one):
        whole, parent = QRect(one.rect()), one
        while parent is not top:
            whole, parent = whole.translated(parent.pos()), parent.parentWidget()
            if not parent.rect().contains(whole):
                return True
        return False

    kinds = QLabel | QAbstractButton | QTabBar
    found = [
        one for one in in_sight(top) if isinstance(one, kinds) and (short(one) or covered(one))
    ]
    return [one.accessibleName() or one.text() for one in found]


def busy(user):
    user.example("Subgroups")
    user.menu("Analyse", "Intervals")
    user.fill(None, "100")
    user.pick(user.cutoff.rule, "Youden")
    user.menu("Analyse", "Bootstrap chosen")


def test_a_busy_window_has_names_and_room_for_everything(user):
    window = user.window
    assert (unnamed(window), clipped(window)) == ([], [])
    busy(user)
    for view in titles(user.plot.tabs):
        user.tab(user.plot.tabs, view)
        for table in titles(user.tables.tabs) if view == "ROC" else [None]:
            if table:
                user.tab(user.tables.tabs, table)
            assert (unnamed(window), clipped(window)) == ([], []), (view, table)
            # With its out-of-bag columns, Cut-offs is the one table that scrolls sideways.
            scrolls = user.tables.view.horizontalScrollBar().maximum() > 0
            assert not scrolls or table == "All cut-offs", (view, table)
    assert (window.width(), window.height()) == (1280, 720)


def test_a_long_name_does_not_widen_the_window(two):
    two.press("F2")
    two.fill("w" * 200)
    two.pick(two.cutoff.rule, "Youden")
    two.menu_of(two.cutoff.lend, "b.txt")
    two.select("b.txt")
    two.tab(two.tables.tabs, "Compare")
    assert (two.window.width(), two.window.height(), clipped(two.window)) == (1280, 720, [])


def test_the_dialogs_have_names_room_and_distinct_mnemonics(one):
    for path in DIALOGS:
        one.menu(*path)
        dialog = one.dialog
        assert (unnamed(dialog), clipped(dialog)) == ([], []), path
        assert not repeated_mnemonics(mnemonic_texts(dialog)), path
        one.press("Esc")
        assert one.dialog is None


def test_no_two_shortcuts_or_mnemonics_collide(user):
    window = user.window
    user.example("Monitoring by date")
    actions = window.findChildren(QAction)
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert max(keys.values()) == 1
    bar = [action.text() for action in window.menuBar().actions()]
    assert not repeated_mnemonics(bar + mnemonic_texts(window))
    for view in titles(user.plot.tabs):
        user.tab(user.plot.tabs, view)
        for menu in window.findChildren(QMenu):
            texts = [action.text() for action in menu.actions() if action.isVisible()]
            assert not repeated_mnemonics(texts), (view, menu.title())


def test_commands_of_analyse_that_seldom_show_have_mnemonics_of_their_own(user):
    (analyse,) = (one for one in user.window.findChildren(QMenu) if one.title() == "&Analyse")
    assert not repeated_mnemonics(action.text() for action in analyse.actions())


def test_the_start_page_offers_nothing_that_needs_a_curve(user):
    offered = [
        action.text().replace("&", "")
        for menu in user.window.findChildren(QMenu)
        if menu.title() in ("&Edit", "&View", "&Analyse")
        for action in menu.actions()
        if action.text() and action.isVisible() and action.isEnabled()
    ]
    assert offered == ["Paste data", "Theme", "Plan a study…"]


def test_a_curve_cannot_be_moved_past_the_end_of_its_list(two):
    for name, ways in (("a.txt", [False, True]), ("b.txt", [True, False])):
        two.select(name)
        assert [two.window.commands[text].isEnabled() for text in ("Move up", "Move down")] == ways


def test_names_stay_text(user, write):
    rows = "".join(f"{n % 2},{n},{n * 5 % 7},{n * 3 % 7}\n" for n in range(8))
    user.drop(write("t.csv", f"label,{','.join(NAMES)}\n{rows}"))
    full = [f"t.csv: {name}" for name in NAMES]
    assert user.graph == full
    assert [row[0] for row in user.table] == list(NAMES)
    assert [entry.name for entry in user.plot.figure.first.legend] == list(NAMES)
    hints = user.item(full[0]).toolTip(0), user.tables.view.rows.index(0, 0).data(Qt.ToolTipRole)
    shown = [QTextDocumentFragment.fromHtml(hint).toPlainText() for hint in hints]
    assert shown == [full[0], NAMES[0]]
    user.pick(user.cutoff.rule, "Youden")
    user.menu_of(user.cutoff.lend, "This rule")
    assert entries(user.cutoff.borrowers.actions()[-1].menu()) == full[1:]
    user.tab(user.tables.tabs, "Compare")
    user.workspace.complained.emit(NAMES[0])
    user.menu("Edit", "Notes")
    holders = [one for one in user.window.findChildren(QLabel) if NAMES[0] in one.text()]
    assert len(holders) >= 4 and {one.textFormat() for one in holders} == {Qt.TextFormat.PlainText}
    user.press("Esc")
    user.drop(write("a&b.csv", "label,score\n1,2\n0,1\n"))
    assert entries(user.window.menuBar().actions()[1].menu())[0] == "Undo load a&b.csv"


def test_no_stray_window_flashes_up(new_user, qapp):
    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                shown.append(type(watched).__name__)
            return False

    shown, watch = [], Watch()
    qapp.installEventFilter(watch)
    try:
        user = new_user()
        user.example("Monitoring by date")
        user.drag((user.plot.figure.first.marks[-1].x[3], user.plot.figure.first.marks[-1].y[3]))
        user.press("F2")
        user.press("Esc")
    finally:
        qapp.removeEventFilter(watch)
    assert shown == ["MainWindow", "QMenu", "StyleDialog"]  # the menu is that of the examples


def test_about_opens_and_closes(user):
    user.menu("Help", "About")
    [box] = [one for one in QApplication.topLevelWidgets() if one.isVisible() and one.parent()]
    assert box.windowTitle().startswith("About")
    user.click(next(one for one in box.findChildren(QAbstractButton) if "OK" in one.text()))


def test_closing_waits_for_an_export(one, tmp_path, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr("rocviewer.export.report.file.write_report", lambda *_: go_on.wait(10))
    one.window.exporting.export_report(".html")
    chooser = one.window.findChild(QFileDialog)
    chooser.selectFile(str(tmp_path / "report.html"))
    chooser.accept()
    assert not one.window.close()
    assert "still being written" in one.window.banner.text.text()
    go_on.set()
    one.settle()
    assert one.window.close()


def test_asking_twice_opens_one_dialog(one):
    one.pick(one.cutoff.rule, "Youden")
    for asker in (one.cutoff.performance.cells["tp"], one.window.export):
        for _ in range(2):
            QTest.mouseClick(asker, LEFT)
        one.settle()
        one.button("Close")
        assert one.dialog is None


def test_a_row_in_sight_is_redrawn_even_if_its_page_was_dropped():
    def sheet(first):
        return sheet_of_rows([SheetColumn("name", "Name")], [[first], *[["other"]] * 500])

    model = SheetModel(1000)
    model.show(sheet("old"))
    for row in range(0, 500, PAGE_ROWS):
        model.text(row, 0)
    assert model.show(sheet("new"))
    assert model.text(0, 0) == "new"
    assert not model.show(sheet("new"))
