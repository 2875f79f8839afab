"""The style dialog. It previews in the plot itself, and Cancel leaves no trace."""

from functools import partial
from typing import Any, get_args

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QDoubleSpinBox, QLineEdit, QToolButton, QWidget

from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.style import BLACK, COLOURS, Dash, Marker, Style
from rocviewer.gui.app.workspace import Workspace
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.plot.swatch import SWATCH_SIZE, swatch
from rocviewer.gui.widgets import Choice, button, called, flat_button, row

_COLOUR_NAMES = ("Red", "Blue", "Orange", "Green", "Purple", "Sky blue", "Brown", "Grey")
_CHIPS = {**dict(zip(COLOURS, _COLOUR_NAMES, strict=True)), BLACK: "Black"}


class StyleDialog(FormDialog):
    """Of several curves it changes only what the user touches."""

    def __init__(self, workspace: Workspace, curves: list[Curve], parent: QWidget) -> None:
        first = curves[0]
        self._workspace, self._style = workspace, first.style
        self._keys = {curve.key for curve in curves}
        self._changes: dict[str, Any] = {}
        self.name = QLineEdit(first.name)
        self.colours = [_chip(*pair) for pair in _CHIPS.items()]
        self.other_colour = button("Other…", self._ask_colour)
        self.dash = Choice("Line style", {one: one.capitalize() for one in get_args(Dash)})
        self.marker = Choice(
            "Marker", {one: one.replace("-", " ").capitalize() for one in get_args(Marker)}
        )
        self.line_width = _spin("Line width", first.style.width, 0.5, 10, 0.5)
        self.marker_size = _spin("Marker size", first.style.marker_size, 2, 24, 1)
        self.opacity = _spin("Opacity", first.style.opacity, 0.1, 1, 0.1)
        fields: list[tuple[str, Any]] = [
            ("&Name", self.name),
            ("Colour", row(*self.colours, self.other_colour, spacing=2)),
            ("&Line style", self.dash),
            ("Line &width", self.line_width),
            ("&Marker", self.marker),
            ("Marker &size", self.marker_size),
            ("&Opacity", self.opacity),
        ]
        title = "Style" if len(curves) == 1 else f"Style of {len(curves)} curves"
        super().__init__(parent, title, fields[len(curves) > 1 :], self._commit)
        self.name.selectAll()
        self.name.textEdited.connect(self._preview)
        for chip, colour in zip(self.colours, _CHIPS, strict=True):
            chip.clicked.connect(partial(self._pick, colour))
        for field, choice in (("dash", self.dash), ("marker", self.marker)):
            choice.setIconSize(SWATCH_SIZE)
            choice.show_value(getattr(first.style, field))
            choice.picked.connect(partial(self._change, field))
        self.line_width.valueChanged.connect(partial(self._change, "width"))
        self.marker_size.valueChanged.connect(partial(self._change, "marker_size"))
        self.opacity.valueChanged.connect(partial(self._change, "opacity"))
        self.finished.connect(lambda: workspace.preview(None))
        self._show_samples()
        # The plot, which previews the style, must stay in sight.
        self.adjustSize()
        window = parent.window().geometry()
        self.move(window.left() + 40, window.center().y() - self.height() // 2)

    def _styled(self) -> Document:
        document, name = self._workspace.history.document, self.name.text().strip()
        curves = tuple(
            replace(
                curve,
                name=name if name and len(self._keys) == 1 else curve.name,
                style=replace(curve.style, **self._changes),
                styled_by_user=curve.styled_by_user or bool(self._changes),
            )
            if curve.key in self._keys
            else curve
            for curve in document.curves
        )
        return replace(document, curves=curves)

    def _preview(self) -> None:
        self._workspace.preview(self._styled())
        self._show_samples()

    def _commit(self) -> None:
        self._workspace.edit("change the style", self._styled())

    def _change(self, field: str, value: object) -> None:
        self._changes[field] = value
        self._preview()

    def _pick(self, colour: str, _checked: bool = False) -> None:
        self._change("colour", colour)

    def _ask_colour(self) -> None:
        before = dict(self._changes)
        chooser = QColorDialog(QColor(replace(self._style, **before).colour), self)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.currentColorChanged.connect(lambda colour: self._pick(colour.name()))
        chooser.colorSelected.connect(lambda colour: self._pick(colour.name()))

        def restore() -> None:
            self._changes = before
            self._preview()

        chooser.rejected.connect(restore)
        chooser.open()

    def _show_samples(self) -> None:
        colour = replace(self._style, **self._changes).colour
        for chip, own in zip(self.colours, _CHIPS, strict=True):
            chip.setChecked(own == colour)
        for place, dash in enumerate(get_args(Dash)):
            self.dash.setItemIcon(place, swatch(Style(colour, dash, marker="none")))
        for place, marker in enumerate(get_args(Marker)):
            self.marker.setItemIcon(place, swatch(Style(colour, marker=marker)))


def _chip(colour: str, name: str) -> QToolButton:
    patch = QPixmap(32, 32)
    patch.fill(QColor(colour))
    chip = flat_button("", name)
    chip.setCheckable(True)
    chip.setIcon(QIcon(patch))
    chip.setIconSize(QSize(16, 16))
    return chip


def _spin(name: str, value: float, low: float, high: float, step: float) -> QDoubleSpinBox:
    spin = QDoubleSpinBox(decimals=1, minimum=low, maximum=high, singleStep=step)
    spin.setValue(value)
    return called(name, spin)
