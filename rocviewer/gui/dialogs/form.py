"""A small dialog of labelled fields, which stays open while its values make no sense."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from rocviewer.gui.widgets import DIALOG_MARGINS, Callout, Dialog, Text, column

_WIDTH = 400


class FormDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        fields: Sequence[tuple[str, QWidget | QLayout]],
        apply: Callable[[], object],
        intro: str = "",
    ) -> None:
        """`apply` runs on OK, and may raise ValueError with a sentence for the user."""
        super().__init__(parent, title)
        self._apply = apply
        form = QFormLayout(horizontalSpacing=12)
        for label, field in fields:
            if label:
                form.addRow(label, field)
            else:
                form.addRow(field)
        lead, self.error = Text(wrap=True, muted=True), Callout(error=True)
        self.buttons = self.ok_and_cancel()
        layout = column(lead, form, self.error, self.buttons, spacing=10, margins=DIALOG_MARGINS)
        layout.addStrut(_WIDTH)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        lead.say(intro)
        self.error.hide()

    def accept(self) -> None:
        try:
            self._apply()
        except ValueError as error:
            self.error.say(str(error))
        else:
            super().accept()
