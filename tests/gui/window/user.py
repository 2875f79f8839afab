"""Works the real window with the mouse and the keys, and reads what it shows."""

import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
)

from rocviewer.gui.window.main_window import MainWindow

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_HANG_SECONDS = 30


def plain(text):
    """As it reads, without the marks of mnemonics."""
    return "&".join(part.replace("&", "") for part in text.split("&&"))


def turn():
    """One turn of the event loop."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def wait_until(condition):
    deadline = time.monotonic() + _HANG_SECONDS
    turn()
    while not condition():
        assert time.monotonic() < deadline, "the window hangs"
        time.sleep(0.001)
        turn()


class User:
    def __init__(self):
        self.window = window = MainWindow()
        self.workspace, self.lists, self.plot = window.workspace, window.lists, window.plot
        self.canvas, self.tables = window.plot.canvas, window.side.tables
        self.curve = window.side.curve
        self.patient = True
        """Waits after each action until all is computed."""
        window.show()
        self.settle()

    def leave(self):
        """Without a question."""
        self.window.shut_down()
        self.window.hide()
        self.window.deleteLater()
        turn()

    def settle(self):
        wait_until(lambda: self.workspace.settled)
        turn()

    def pause(self):
        self.settle() if self.patient else turn()

    # The mouse and the keys

    def click(self, widget, at=None, held=PLAIN):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, held, at or QPoint(8, widget.height() // 2))
        self.pause()

    def press(self, keys, widget=None):
        """As "Ctrl+Z". Without a widget, wherever the focus is."""
        top = self.dialog or self.window
        top.activateWindow()
        if widget:
            widget.setFocus()
        turn()
        top = self.dialog or self.window  # The end of its work may have closed a dialog.
        key = QKeySequence(keys)[0]
        QTest.keyClick(top.focusWidget() or top, key.key(), key.keyboardModifiers())
        self.pause()

    def type(self, field, text, enter=False):
        """In place of what is there."""
        assert field.isVisible() and field.isEnabled()
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, CTRL)
        QTest.keyClick(field, Qt.Key.Key_Backspace)
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.pause()

    def pick(self, choice, start):
        assert choice.isVisible() and choice.isEnabled()
        place = choice.findText(start, Qt.MatchFlag.MatchStartsWith)
        assert place >= 0
        QTest.mouseClick(choice, LEFT)
        choice.view().setCurrentIndex(choice.model().index(place, 0))
        QTest.keyClick(choice.view(), Qt.Key.Key_Enter)
        self.pause()

    def tab(self, tabs, title):
        shown = [plain(tabs.tabText(place)) for place in range(tabs.count())]
        if title in shown:
            self.click(tabs, tabs.tabRect(shown.index(title)).center())
        else:
            self.menu_of(tabs.more, title)

    def menu(self, title, *path):
        bar = self.window.menuBar()
        QTest.mouseClick(bar, LEFT, PLAIN, bar.actionGeometry(_entry(bar, title)).center())
        self.pick_from_menu(*path)
        self.pause()

    def menu_of(self, button, choose):
        """Some buttons run their menu in an event loop of its own."""
        assert button.isVisible() and button.isEnabled()
        done = []

        def pick():
            done.append(True)
            # A question from work in the background may have come first, and taken the click.
            if QApplication.activePopupWidget() or not self.dialog:
                self.pick_from_menu(choose)

        QTimer.singleShot(0, pick)
        self.click(button)
        wait_until(lambda: done)
        self.pause()

    def pick_from_menu(self, *path):
        """A step is the start of an entry's text, or a function that picks one of the texts."""
        for step in path:
            menu = QApplication.activePopupWidget()
            assert isinstance(menu, QMenu)
            try:
                entry = _entry(menu, step(entries(menu)) if callable(step) else step)
            except AssertionError:
                while popup := QApplication.activePopupWidget():
                    popup.close()
                raise
            if entry.menu():
                menu.setActiveAction(entry)
            else:
                QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())

    # Dialogs

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    def button(self, text):
        buttons = (self.dialog or self.window).findChildren(QAbstractButton)
        [button] = [one for one in buttons if one.isVisible() and plain(one.text()) == text]
        self.click(button)

    def example(self, title):
        """From the start page, which has a button for the first few and a menu for the rest."""
        more = self.window.welcome.more
        if title in [action.text() for action in more.menu().actions()]:
            self.menu_of(more, title)
        else:
            self.button(title)

    def pick_column(self, name):
        columns = self.dialog.columns
        [item] = columns.findItems(name, Qt.MatchFlag.MatchExactly)
        columns.scrollToItem(item)
        self.click(columns.viewport(), columns.visualItemRect(item).center())

    def choice(self, name):
        return next(
            one for one in self.dialog.findChildren(QComboBox) if one.accessibleName() == name
        )

    def fill(self, *texts):
        """Types into the dialog's fields in order, skipping those given as None, and clicks OK."""
        fields = [one for one in self.dialog.findChildren(QLineEdit) if one.isVisible()]
        for field, text in zip(fields, texts, strict=False):
            if text is not None:
                self.type(field, text)
        self.button("OK")

    def choose(self, *paths):
        chooser = self.dialog
        assert isinstance(chooser, QFileDialog)
        chooser.setDirectory(str(paths[0].parent))
        names = " ".join(f'"{path.name}"' for path in paths) if paths[1:] else paths[0].name
        chooser.findChild(QLineEdit, "fileNameEdit").setText(names)
        self.button("Open" if chooser.acceptMode() == QFileDialog.AcceptMode.AcceptOpen else "Save")

    # Files and lists

    def drop(self, *paths, on=None):
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        action = _drag(on or self.window, QPoint(20, 20), content, None)
        self.pause()
        return action

    def select(self, name, held=PLAIN):
        self.click_item(self.item(name), held)

    def item(self, name):
        found = [
            item
            for view in (self.lists.graph, self.lists.dont_graph)
            for item in view.findItems(name, Qt.MatchFlag.MatchRecursive)
        ]
        assert found, f"no list holds {name}"
        return found[0]

    def click_item(self, item, held=PLAIN):
        self.click(item.treeWidget().viewport(), place_of(item), held)

    def double_click(self, name):
        self.select(name)
        item = self.item(name)
        QTest.mouseDClick(item.treeWidget().viewport(), LEFT, PLAIN, place_of(item))
        self.pause()

    def right_click(self, name):
        item = self.item(name)
        viewport, point = item.treeWidget().viewport(), place_of(item)
        QTest.mouseClick(viewport, Qt.MouseButton.RightButton, PLAIN, point)
        asking = QContextMenuEvent(
            QContextMenuEvent.Reason.Mouse, point, viewport.mapToGlobal(point)
        )
        QApplication.sendEvent(viewport, asking)
        self.pause()

    def drag_selection(self, source, target, ahead_of=None):
        """Offscreen there is no drag to start, so this sends the events that one would."""
        end = QPoint(30, target.viewport().height() - 2)
        point = place_of(ahead_of) - QPoint(0, 4) if ahead_of else end
        _drag(target.viewport(), point, source.mimeData(source.selectedItems()), source)
        self.pause()

    # The plot and the tables

    def drag(self, *places):
        """Through places given in the units of the axes, or in pixels. One place is a click."""
        points = [one if isinstance(one, QPoint) else self.canvas.position(*one) for one in places]
        QTest.mousePress(self.canvas, LEFT, PLAIN, points[0])
        for point in points[1:]:
            turn()
            QTest.mouseMove(self.canvas, point)
        QTest.mouseRelease(self.canvas, LEFT, PLAIN, points[-1])
        self.pause()

    def wheel(self, point, notches, over=None):
        at, phase = QPointF(point), Qt.ScrollPhase.NoScrollPhase
        turned, none = QPoint(0, 120 * notches), Qt.MouseButton.NoButton
        event = QWheelEvent(at, at, QPoint(), turned, none, PLAIN, phase, False)
        QApplication.sendEvent(over or self.canvas, event)
        self.pause()

    def click_row(self, row, held=PLAIN):
        view = self.tables.view
        index = view.model().index(row, 0)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center(), held)

    # What is in sight

    @property
    def cutoff(self):
        """Opens its tab."""
        if self.tables.current != "cutoff":
            self.tab(self.tables.tabs, "Cut-off")
        return self.tables.cutoff

    @property
    def notices(self):
        return [remark.text for remark in self.curve.notices.remarks]

    @property
    def question(self):
        return f"{self.curve.classes.text()}. {self.curve.rows.text()}"

    @property
    def graph(self):
        return names(self.lists.graph)

    @property
    def dont_graph(self):
        return names(self.lists.dont_graph)

    @property
    def legend(self):
        return [f"{one.name} {one.value}".strip() for one in self.plot.figure.entries]

    @property
    def table(self):
        return rows(self.tables.view)

    @property
    def matrix(self):
        return " ".join(cell.text() for cell in self.cutoff.performance.cells.values())


def titles(tabs):
    return list(tabs.titles.values())


def entries(menu):
    offered = (one for one in menu.actions() if one.isVisible() and one.isEnabled())
    return [plain(one.text()) for one in offered if one.text()]


def names(view):
    """A family is a pair of its name and its members' names."""
    tops = [view.topLevelItem(place) for place in range(view.topLevelItemCount())]
    members = [[top.child(at).text(0) for at in range(top.childCount())] for top in tops]
    return [
        (top.text(0), kin) if kin else top.text(0) for top, kin in zip(tops, members, strict=True)
    ]


def rows(view):
    """Cells that stand one under another count as two."""
    model = view.model()
    return [
        [
            line.strip()
            for column in range(model.columnCount())
            for line in model.index(row, column).data().split("\n")
        ]
        for row in range(model.rowCount())
    ]


def place_of(item):
    view = item.treeWidget()
    view.scrollToItem(item)
    return view.visualItemRect(item).center()


def _entry(menu, start):
    offered = (one for one in menu.actions() if one.isVisible() and one.isEnabled())
    found = [one for one in offered if plain(one.text()).startswith(start)]
    assert found, f"{start} is not among {entries(menu)}"
    return min(found, key=lambda one: len(one.text()))


def _drag(widget, point, content, source):
    """Returns the action that the widget took the drop for."""
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        sourced = type(kind.__name__, (kind,), {"source": lambda _: source})
        event = sourced(QPointF(point), actions, content, LEFT, PLAIN)
        QApplication.sendEvent(widget, event)
        if kind is QDragEnterEvent and not event.isAccepted():
            return Qt.DropAction.IgnoreAction
    return event.dropAction()
