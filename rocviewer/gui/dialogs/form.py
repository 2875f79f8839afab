"""A small dialog of labelled fields, which stays open while its values make no sense."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLayout, QWidget

from rocviewer.gui.widgets import Callout, Text, column

_Button = QDialogButtonBox.StandardButton
_WIDTH = 400


class FormDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget | QLayout]],
        apply: Callable[[], object],
        intro: str = "",
    ) -> None:
        """`apply` runs on OK, and may raise ValueError with a sentence for the user."""
        super().__init__(parent.window())
        self._apply = apply
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form = QFormLayout(horizontalSpacing=12)
        for label, field in fields:
            if label:
                form.addRow(label, field)
            else:
                form.addRow(field)
        lead, self.error = Text(wrap=True, muted=True), Callout(error=True)
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        for one in self.buttons.buttons():
            one.setIcon(QIcon())
        layout = column(lead, form, self.error, self.buttons, spacing=10)
        layout.setContentsMargins(14, 14, 14, 12)
        layout.addStrut(_WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        lead.say(intro)
        self.error.hide()
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def accept(self) -> None:
        try:
            self._apply()
        except ValueError as error:
            self.error.say(str(error))
        else:
            super().accept()
