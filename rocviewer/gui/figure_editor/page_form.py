"""The controls for the options of a figure file."""

from typing import get_args

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QListView,
    QWidget,
)

from rocviewer.document.figure_options import (
    DPIS,
    FONT_SIZES,
    MM_PER_INCH,
    PRESETS,
    SIZES_MM,
    FigureOptions,
    LegendPlace,
)
from rocviewer.document.options.binding import OPTIONS
from rocviewer.export.figure.page import subject_of
from rocviewer.figures.model.marks import Figure
from rocviewer.gui.widgets import called

_PLACES = {"auto": "Automatic", "right": "Outside, right", "below": "Outside, below"}
_CONTENTS = {"names": "Names", "values": "Names and values", "intervals": "Values with intervals"}


class PageForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._subject = ""
        self._rows: dict[QWidget, QHBoxLayout] = {}
        self.options = FigureOptions()
        self._filling = False
        self.preset = _choice("Preset", {key: preset.name for key, preset in PRESETS.items()})
        self.preset.setPlaceholderText("Custom")
        self.width_box, self.height_box = _number("Width"), _number("Height")
        self.unit = _choice("Unit", {"mm": "mm", "in": "inches"})
        self.dpi = _number("Resolution", " dpi", 0, *DPIS)
        self.dpi.setSingleStep(50)
        self.dpi.setToolTip("For PNG, TIFF and Copy. PDF and SVG are sharp at any size.")
        self.family = _choice("Font", {})
        self.family.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.font_size = _number("Font size", " pt", 1, *FONT_SIZES)
        self.title = _text("Title", "None")
        self.x_label = _text("X axis label", "")
        self.y_label = _text("Y axis label", "")
        places = {place: _PLACES.get(place, place.capitalize()) for place in get_args(LegendPlace)}
        self.legend = _choice("Legend", places)
        self.colours = _choice("Style of all curves", {**OPTIONS["palette"].choices})
        self.content = _choice("Legend content", _CONTENTS)
        self.percent, self.grid = QCheckBox("Rates in p&er cent"), QCheckBox("&Grid lines")
        self._arrange()
        self._fill()
        self._connect()

    def show_options(self, options: FigureOptions) -> None:
        if options != self.options:
            self.options = options
            self._fill()

    def suit(self, figure: Figure) -> None:
        """Offers only what this figure has."""
        self._subject = subject_of(figure)
        self.x_label.setPlaceholderText(figure.first.x.label)
        self.y_label.setPlaceholderText(figure.first.y.label)
        rates = any(axis.kind == "rate" for plot in figure.plots for axis in (plot.x, plot.y))
        for control, applies in (
            (self.legend, figure.entries),
            (self.content, any(entry.value or entry.interval for entry in figure.entries)),
            (self.percent, rates or any(plot.labels for plot in figure.plots)),
        ):
            self._form.setRowVisible(self._rows[control], bool(applies))
        free = any(not (below or top.legend_above) for top, *below in figure.cells)
        places = self.legend.view()
        assert isinstance(places, QListView)
        for at in range(self.legend.count()):
            places.setRowHidden(at, not free and self.legend.itemData(at) not in ("auto", "none"))

    def offer_fonts(self, families: list[str], in_use: str) -> None:
        self._filling = True
        self.family.addItems(families)
        self.family.setCurrentText(in_use)
        self._filling = False

    def _arrange(self) -> None:
        self._form = form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

        def row(name: str, *fields: QWidget, new_group: bool = False) -> None:
            label, line = QLabel(name), QHBoxLayout()
            label.setBuddy(fields[0])
            for part in label, line:
                part.setContentsMargins(0, 12 * new_group, 0, 0)
            for field in fields:
                line.addWidget(field, int(field in (fields[0], self.height_box)))
            form.addRow(label, line)
            self._rows[fields[0]] = line

        row("&Preset", self.preset)
        row("Si&ze", self.width_box, QLabel("×"), self.height_box, self.unit)
        row("&Resolution", self.dpi)
        row("&Font", self.family, self.font_size)
        row("C&urves", self.colours)
        row("&Title", self.title, new_group=True)
        row("&X axis", self.x_label)
        row("&Y axis", self.y_label)
        row("&Legend", self.legend, new_group=True)
        row("Sho&wing", self.content)
        row("", self.grid)
        row("", self.percent)

    def _connect(self) -> None:
        self.preset.currentIndexChanged.connect(self._apply_preset)
        self.unit.currentIndexChanged.connect(self._change_unit)
        for signal in (
            self.dpi.valueChanged,
            self.font_size.valueChanged,
            self.title.textChanged,
            self.x_label.textChanged,
            self.y_label.textChanged,
            self.legend.currentIndexChanged,
            self.content.currentIndexChanged,
            self.colours.currentIndexChanged,
            self.percent.toggled,
            self.grid.toggled,
        ):
            signal.connect(self._read)
        # These are read only when edited, as their controls cannot show every stored value.
        self.width_box.valueChanged.connect(self._read_width)
        self.height_box.valueChanged.connect(self._read_height)
        self.family.currentTextChanged.connect(self._read_family)

    @property
    def _unit_mm(self) -> float:
        return MM_PER_INCH if self.options.unit == "in" else 1.0

    def _fill(self) -> None:
        options, inches = self.options, self.options.unit == "in"
        self._filling = True
        for box, mm in (self.width_box, options.width_mm), (self.height_box, options.height_mm):
            box.setDecimals(2 if inches else 1)
            box.setSingleStep(0.1 if inches else 1)
            box.setRange(*(limit / self._unit_mm for limit in SIZES_MM))
            box.setValue(mm / self._unit_mm)
        self.dpi.setValue(options.dpi)
        self.font_size.setValue(options.font_size)
        if options.font:
            self.family.setCurrentText(options.font)
        self.title.setText(options.title)
        self.x_label.setText(options.x_label)
        self.y_label.setText(options.y_label)
        for choice, value in (
            (self.unit, options.unit),
            (self.colours, options.palette),
            (self.legend, options.legend),
            (self.content, options.legend_content),
        ):
            choice.setCurrentIndex(max(choice.findData(value), 0))
        self.percent.setChecked(options.percent)
        self.grid.setChecked(options.grid)
        self._filling = False
        self._take(options)

    def _take(self, options: FigureOptions) -> None:
        if self._filling:
            return
        self.options, self._filling = options, True
        matching = [key for key, one in PRESETS.items() if one.applied_to(options) == options]
        self.preset.setCurrentIndex(self.preset.findData(matching[0]) if matching else -1)
        self.content.setEnabled(options.legend != "none")
        self._filling = False
        self.changed.emit()

    def _apply_preset(self) -> None:
        if not self._filling:
            self.options = PRESETS[self.preset.currentData()].applied_to(self.options)
            self._fill()

    def _change_unit(self) -> None:
        if not self._filling:
            self.options = replace(self.options, unit=self.unit.currentData())
            self._fill()

    def _millimetres(self, size: float) -> float:
        return min(max(round(size * self._unit_mm, 4), SIZES_MM[0]), SIZES_MM[1])

    def _read_width(self, size: float) -> None:
        self._take(replace(self.options, width_mm=self._millimetres(size)))

    def _read_height(self, size: float) -> None:
        self._take(replace(self.options, height_mm=self._millimetres(size)))

    def _read_family(self, family: str) -> None:
        self._take(replace(self.options, font=family))

    def _read(self) -> None:
        title, x_label, y_label = self.title.text(), self.x_label.text(), self.y_label.text()
        self._take(
            replace(
                self.options,
                dpi=round(self.dpi.value()),
                font_size=self.font_size.value(),
                title=title,
                x_label=x_label,
                y_label=y_label,
                worded_for=self._subject if title or x_label or y_label else "",
                legend=self.legend.currentData(),
                legend_content=self.content.currentData(),
                percent=self.percent.isChecked(),
                grid=self.grid.isChecked(),
                palette=self.colours.currentData(),
            )
        )


def _choice(name: str, items: dict[str, str]) -> QComboBox:
    box = called(name, QComboBox())
    for value, text in items.items():
        box.addItem(text, value)
    return box


def _number(
    name: str, suffix: str = "", decimals: int = 1, low: float = 0, high: float = 0
) -> QDoubleSpinBox:
    box = QDoubleSpinBox(suffix=suffix, decimals=decimals, minimum=low, maximum=high)
    box.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
    return called(name, box)


def _text(name: str, placeholder: str) -> QLineEdit:
    return called(name, QLineEdit(placeholderText=placeholder, maxLength=300))
