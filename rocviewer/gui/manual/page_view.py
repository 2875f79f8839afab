"""One page of the manual at a time, with its links, its history and the words that were found."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QRegularExpression, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from rocviewer.gui.manual import pages
from rocviewer.gui.manual.typesetting import fit_pictures, headings, typeset

_MARGIN = 22
_FOUND, _FOUND_NOW, _ON_FOUND = QColor("#f8e7a1"), QColor("#f5a623"), QColor("#11161c")


class PageView(QTextBrowser):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.file = ""
        self.behind: list[tuple[str, int]] = []
        """The places that Back returns to: a page, and how far it was scrolled."""
        self.ahead: list[tuple[str, int]] = []
        self._pattern: QRegularExpression | None = None
        self._matches: list[QTextCursor] = []
        self.match = 0
        self.setAccessibleName("Page of the manual")
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.anchorClicked.connect(self._follow)
        self._refit = QTimer(self, singleShot=True, interval=60)
        self._refit.timeout.connect(self._fit_again)

    @property
    def match_count(self) -> int:
        return len(self._matches)

    def go(self, file: str, anchor: str = "") -> None:
        if self.file:
            self.behind.append(self._place())
        self.ahead.clear()
        self._turn_to(file, 0)
        if heading := headings(self.document()).get(anchor):
            top = self.document().documentLayout().blockBoundingRect(heading).top()
            self.verticalScrollBar().setValue(round(top) - _MARGIN // 2)

    def backward(self) -> None:
        if self.behind:
            self.ahead.append(self._place())
            self._turn_to(*self.behind.pop())

    def forward(self) -> None:
        if self.ahead:
            self.behind.append(self._place())
            self._turn_to(*self.ahead.pop())

    def mark(self, pattern: QRegularExpression | None) -> None:
        """Marks its matches on this page and on those to come."""
        self._pattern, self._matches, self.match = pattern, [], 0
        found = QTextCursor(self.document())
        while pattern and not (found := self.document().find(pattern, found)).isNull():
            self._matches.append(found)
        self._paint_matches()

    def show_match(self, number: int) -> None:
        self.match = number % self.match_count
        self._paint_matches()
        bar, start = self.verticalScrollBar(), QTextCursor(self._matches[self.match])
        start.setPosition(start.selectionStart())
        place = self.cursorRect(start)
        if not self.viewport().rect().contains(place):
            bar.setValue(bar.value() + place.top() - self.viewport().height() // 3)

    def _paint_matches(self) -> None:
        marks = []
        for number, found in enumerate(self._matches):
            mark = QTextEdit.ExtraSelection()
            mark.cursor = found
            mark.format.setBackground(_FOUND_NOW if number == self.match else _FOUND)
            mark.format.setForeground(_ON_FOUND)
            marks.append(mark)
        self.setExtraSelections(marks)

    def _place(self) -> tuple[str, int]:
        return self.file, self.verticalScrollBar().value()

    def _follow(self, link: QUrl) -> None:
        """Only to a page of the manual: no link leaves the app."""
        file = link.path() or self.file
        if link.isRelative() and any(page.file == file for page in pages.contents()):
            self.go(file, link.fragment())

    def _turn_to(self, file: str, scrolled: int) -> None:
        self.file, document, old = file, QTextDocument(self), self.document()
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.1)
        document.setDefaultFont(font)
        document.setUndoRedoEnabled(False)
        pages.read_into(document, file)
        document.setDocumentMargin(_MARGIN)
        document.setIndentWidth(26)
        typeset(document, self.palette())
        self._fit(document)
        if old.parent() is self:
            old.deleteLater()
        self.setDocument(document)
        # Asking for the size lays the whole page out, which gives the scroll bar its range.
        document.size()
        self.verticalScrollBar().setValue(scrolled)
        self.mark(self._pattern)
        self.turned.emit()

    def _fit(self, document: QTextDocument) -> None:
        width = max(self.viewport().width() - 2 * _MARGIN, 100)
        fit_pictures(document, pages.folder(), width, self.devicePixelRatioF())

    def _fit_again(self) -> None:
        with self._top_line_kept():
            self._fit(self.document())

    @contextmanager
    def _top_line_kept(self) -> Iterator[None]:
        """Qt keeps the number of pixels scrolled, which is another place once lines rewrap."""
        top, bar = self.cursorForPosition(QPoint(_MARGIN, 0)), self.verticalScrollBar()
        before = self.cursorRect(top).top()
        yield
        self.document().size()
        bar.setValue(bar.value() + self.cursorRect(top).top() - before)

    def resizeEvent(self, event: QResizeEvent) -> None:
        with self._top_line_kept():
            super().resizeEvent(event)
        self._refit.start()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.file:
            self._turn_to(*self._place())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.backward()
        elif event.button() == Qt.MouseButton.ForwardButton:
            self.forward()
        else:
            super().mouseReleaseEvent(event)
