"""A curve's notices, in a strip of fixed height. Without any, it holds a line of small print."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from rocviewer.gui.elided_text import ElidedText
from rocviewer.gui.widgets import Callout, Text, column, flat_button, row


class Remark(Struct, frozen=True):
    text: str
    remedy: str = ""
    """The label of the button that calls `act`."""
    act: Callable[[], object] = lambda: None


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[Remark] = []
        self.small_print, self._text = ElidedText(2, muted=True), ElidedText(2)
        self.first = Callout(text=self._text)
        self.more = flat_button("More", "Read all notices in full")
        self.more.clicked.connect(self._show_all)
        self.setLayout(row(self.small_print, self.first, self.more, spacing=2))
        self.setFixedHeight(2 * self.fontMetrics().height() + 10)

    def show_remarks(self, remarks: list[Remark], small_print: str) -> None:
        self.remarks, first = remarks, remarks[0] if remarks else Remark("")
        self.small_print.setText(small_print)
        self.small_print.setVisible(not remarks)
        self.first.say(first.text, first.remedy, first.act)
        self.more.setText(f"{len(remarks) - 1} more" if remarks[1:] else "More")
        self.more.setVisible(bool(remarks))

    def _show_all(self) -> None:
        popup = QFrame(self, Qt.WindowType.Popup, frameShape=QFrame.Shape.StyledPanel)
        popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def remedy(remark: Remark) -> None:
            popup.close()
            remark.act()

        callouts = [Callout() for _ in self.remarks]
        small_print = Text(self.small_print.text(), muted=True, wrap=True)
        layout = column(*callouts, small_print, margins=(6,) * 4)
        popup.setLayout(layout)
        for callout, remark in zip(callouts, self.remarks, strict=True):
            callout.say(remark.text, remark.remedy, partial(remedy, remark))
        popup.setFixedSize(self.width(), layout.totalHeightForWidth(self.width()))
        popup.move(self.mapToGlobal(self.rect().topLeft()))
        popup.show()
