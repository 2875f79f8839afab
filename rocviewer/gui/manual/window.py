"""The manual's window: the list of pages, the search, and the page."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from rocviewer.gui.manual import pages
from rocviewer.gui.manual.page_view import PageView
from rocviewer.gui.widgets import Text, button, called, column, holding, row, search_field

_SIZE, _LIST_WIDTH = QSize(1140, 900), 250
_Standard = QKeySequence.StandardKey


class ManualWindow(QWidget):
    """Closes with its owner but is not its child, so that it can be read beside an open dialog."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__()
        self.setWindowTitle("ROC Viewer manual")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        owner.installEventFilter(self)
        self.page, self.found = PageView(), Text(muted=True)
        self.search = called("Find a word in the manual", search_field("Find a word"))
        self.list = called("Pages", QTreeWidget())
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.setIndentation(10)
        self.list.setUniformRowHeights(True)
        self._items: dict[str, QTreeWidgetItem] = {}
        self._counts: dict[str, int] = {}
        """The pages that hold the word, and how often."""
        self._list_pages()
        self.back = button("Back", self.page.backward, "The place before (Alt+Left)")
        self.onward = button("Forward", self.page.forward, "The place after (Alt+Right)")
        self._steps = (
            button("Previous", partial(self._step, -1), "The match before (Shift+F3)"),
            button("Next", partial(self._step, 1), "The next match (Enter or F3)"),
        )
        side = holding(column(self.search, self.list))
        side.setFixedWidth(_LIST_WIDTH)
        bar = row(
            self.back, self.onward, None, self.found, *self._steps, button("Close", self.close)
        )
        self.setLayout(row(side, column(bar, self.page), spacing=8, margins=(8,) * 4))
        self.resize(_SIZE.boundedTo(owner.screen().availableSize() - QSize(60, 60)))
        self._connect()

    def open_at(self, file: str) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self.page.setFocus()
        if file != self.page.file:
            self.page.go(file)

    def eventFilter(self, _owner: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.close()
        return False

    def _connect(self) -> None:
        self.page.turned.connect(self._refresh)
        self.list.currentItemChanged.connect(self._pick)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(partial(self._step, 1))
        for key, act in (
            (_Standard.Back, self.page.backward),
            (_Standard.Forward, self.page.forward),
            (_Standard.Find, self._start_search),
            (_Standard.FindNext, partial(self._step, 1)),
            (_Standard.FindPrevious, partial(self._step, -1)),
            (_Standard.Close, self.close),
            (_Standard.Cancel, self._escape),
        ):
            QShortcut(key, self).activated.connect(act)

    def _list_pages(self) -> None:
        groups = {"": self.list.invisibleRootItem()}
        bold = self.font()
        bold.setBold(True)
        for page in pages.contents():
            if page.group not in groups:
                heading = groups[page.group] = QTreeWidgetItem(self.list, [page.group])
                heading.setFont(0, bold)
                heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self._items[page.file] = QTreeWidgetItem(groups[page.group], [page.title])
        self._items[pages.FRONT_PAGE].setSizeHint(0, QSize(0, self.fontMetrics().height() + 5))
        self.list.expandAll()

    def _pick(self, item: QTreeWidgetItem | None) -> None:
        for file, listed in self._items.items():
            if listed is item and file != self.page.file:
                self._show_match(file, 0)

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _escape(self) -> None:
        if self.search.text():
            self.search.clear()
        else:
            self.close()

    def _find(self, words: str) -> None:
        """Lists only the pages that hold the words, and turns to one of them."""
        pattern = pages.search_pattern(words) if len(words.strip(" -")) > 1 else None
        counts = (
            {file: pages.count_matches(file, pattern) for file in self._items} if pattern else {}
        )
        self._counts = {file: count for file, count in counts.items() if count}
        groups = {page.group for page in pages.contents() if counts.get(page.file) != 0}
        with QSignalBlocker(self.list):
            for page in pages.contents():
                item, count = self._items[page.file], counts.get(page.file)
                item.setText(0, f"{page.title} ({count})" if count else page.title)
                item.setHidden(count == 0)
                if group := item.parent():
                    group.setHidden(page.group not in groups)
        self.page.mark(pattern)
        stays = self.page.match_count or not self._counts
        self._show_match(self.page.file if stays else max(counts, key=counts.__getitem__), 0)

    def _step(self, by: int) -> None:
        """Past a page's last match comes the first of the next page that has one."""
        if not self._counts:
            return
        file, number = self.page.file, self.page.match + by
        if not 0 <= number < self.page.match_count:
            files = [one for one in self._items if one in self._counts or one == file]
            file, number = files[(files.index(file) + by) % len(files)], min(by, 0)
        self._show_match(file, number)

    def _show_match(self, file: str, number: int) -> None:
        if file != self.page.file:
            self.page.go(file)
        if self.page.match_count:
            self.page.show_match(number)
        self._refresh()

    def _refresh(self) -> None:
        page = self.page
        with QSignalBlocker(self.list):
            self.list.setCurrentItem(self._items[page.file])
        self.back.setEnabled(bool(page.behind))
        self.onward.setEnabled(bool(page.ahead))
        for step in self._steps:
            step.setVisible(bool(self._counts))
        if page.match_count:
            self.found.setText(f"{page.match + 1} of {page.match_count} on this page")
        else:
            nowhere = all(item.isHidden() for item in self._items.values())
            self.found.setText("No page has that." if nowhere else "")
