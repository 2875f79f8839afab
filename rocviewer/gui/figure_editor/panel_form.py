"""The controls for a figure's panels: which there are, and the view, curves and labels of each."""

from functools import partial
from itertools import combinations, islice
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from rocviewer.document.document import Document
from rocviewer.document.figures import Annotation, FigurePanel
from rocviewer.document.options.binding import OPTIONS, clicked, labels_of
from rocviewer.document.settings import Settings
from rocviewer.figures.panels import can_be_compared
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.gui.dialogs.form import FormDialog
from rocviewer.gui.widgets import (
    Choice,
    Text,
    TickDelegate,
    button,
    called,
    is_ticked,
    menu_text,
    row,
    tick,
    tip,
)

_MOST_PAIRS = 45


class PanelForm(QWidget):
    changed = Signal(list)
    """The panels as they now are."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._panels: list[FigurePanel] = []
        self.current = 0
        self.panel = Choice("Panel")
        self.earlier = button("&Earlier", self._move_earlier, "Swap it with the panel before it")
        self.remove = button("Re&move", self._remove, "Remove this panel")
        self.view = Choice("View", {key: view.title for key, view in VIEWS.items()})
        self.options, self.pairs = QMenu(self), QMenu(self)
        self.show_button, self.add_p = QPushButton("Sho&w"), QPushButton("Add &p")
        self.show_button.setMenu(self.options)
        self.add_p.setMenu(self.pairs)
        self.title = called("The panel's title", QLineEdit(maxLength=300))
        self.curves = called("Curves", QListWidget())
        self.curves.setItemDelegate(TickDelegate(self))
        self.curves.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.curves.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.add_text = button("Add te&xt…", lambda: self.ask_text(self.current, None))
        self.reset = button("&Reset", self._reset, "Put the labels where they cover nothing")
        for curve in document.curves:
            QListWidgetItem(curve.full_name, self.curves).setToolTip(tip(curve.full_name))
        self._arrange()
        self.panel.picked.connect(self.pick)
        self.view.picked.connect(lambda view: self._change(view=view, zooms=()))
        self.title.textEdited.connect(lambda title: self._change(title=title))
        self.curves.itemChanged.connect(self._read_curves)
        self.options.aboutToShow.connect(self._offer_options)
        self.pairs.aboutToShow.connect(self._offer_pairs)

    def show_panels(self, panels: list[FigurePanel]) -> None:
        self._panels = panels
        self.pick(min(self.current, len(panels) - 1))

    def pick(self, place: int) -> None:
        self.current, panel = place, self._panels[place]
        self.panel.offer(dict(enumerate(ascii_uppercase[: len(self._panels)])))
        self.panel.show_value(place)
        self.view.show_value(panel.view)
        if self.title.text() != panel.title:
            self.title.setText(panel.title)
        with QSignalBlocker(self.curves):
            for at, curve in enumerate(self._document.curves):
                self.curves.item(at).setCheckState(tick(curve.key in panel.curves))
        self.earlier.setEnabled(place > 0)
        self.remove.setEnabled(len(self._panels) > 1)
        self.show_button.setEnabled(bool(self._overlays()))
        self.add_p.setEnabled(bool(self._comparable_pairs()))
        self.reset.setEnabled(any(one.x is not None for one in panel.annotations))

    def annotate(self, place: int, old: Annotation | None, new: Annotation | None) -> None:
        self.current = place
        self._change(annotations=self._panels[place].annotated(old, new).annotations)

    def ask_text(self, place: int, old: Annotation | None) -> None:
        field = QPlainTextEdit(tabChangesFocus=True)
        field.setPlainText(old.text if old else "")
        field.setMaximumHeight(90)

        def apply() -> None:
            text = field.toPlainText().strip()
            self.annotate(
                place, old, replace(old or Annotation("text"), text=text) if text else None
            )

        FormDialog(self, "Text in the figure", [("&Text", field)], apply).open()

    def _arrange(self) -> None:
        form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow("Panel", row(self.panel, self.earlier, self.remove, None))
        form.addRow("View", row(self.view, self.show_button, None))
        form.addRow("&Title", self.title)
        form.addRow("C&urves", self.curves)
        form.addRow("Labels", row(self.add_text, self.add_p, self.reset))
        hint = "Drag a label in the preview to move it."
        self.curves.setToolTip(tip("A view of one curve shows the one that was ticked last"))
        form.addRow(Text(hint, muted=True))

    def _change(self, **fields: Any) -> None:
        panels = list(self._panels)
        panels[self.current] = replace(panels[self.current], **fields)
        self.changed.emit(panels)

    def _move_earlier(self) -> None:
        panels, self.current = list(self._panels), self.current - 1
        panels.insert(self.current, panels.pop(self.current + 1))
        self.changed.emit(panels)

    def _remove(self) -> None:
        self.changed.emit([one for at, one in enumerate(self._panels) if at != self.current])

    def _reset(self) -> None:
        annotations = self._panels[self.current].annotations
        self._change(annotations=tuple(one.unplaced for one in annotations if one.kind != "cutoff"))

    def _read_curves(self, item: QListWidgetItem) -> None:
        """The curve that was ticked last is the one that a view of one curve shows."""
        key = self._document.curves[self.curves.row(item)].key
        others = [one for one in self._panels[self.current].curves if one != key]
        self._change(curves=(*[key] * is_ticked(item), *others))

    def _overlays(self) -> list[str]:
        view = VIEWS.get(self._panels[self.current].view)
        return [
            name
            for name in (view.menu if view else ())
            if OPTIONS[name].setting.startswith("overlays.")
        ]

    def _offer_options(self) -> None:
        self.options.clear()
        settings = Settings(overlays=self._panels[self.current].overlays)
        for name in self._overlays():
            for value, label in labels_of(name).items():
                after = clicked(settings, name, value).overlays
                action = self.options.addAction(label, partial(self._change, overlays=after))
                action.setCheckable(True)
                action.setChecked(OPTIONS[name].held_by(settings) == value)
            self.options.addSeparator()

    def _comparable_pairs(self) -> list[Annotation]:
        panel = self._panels[self.current]
        curves = [one for one in self._document.curves if one.key in panel.curves][:_MOST_PAIRS]
        there = {one.curves for one in panel.annotations}
        keys = ((a.key, b.key) for a, b in combinations(curves, 2) if can_be_compared(a, b))
        return [Annotation("p", pair) for pair in islice(keys, _MOST_PAIRS) if pair not in there]

    def _offer_pairs(self) -> None:
        self.pairs.clear()
        labels = self._document.labels()
        for pair in self._comparable_pairs():
            text = menu_text(" v ".join(labels[key] for key in pair.curves))
            self.pairs.addAction(text, partial(self.annotate, self.current, None, pair))
