"""The options that say what a view draws, and how a figure file is laid out."""

import math
from typing import get_args

from msgspec.structs import replace

from rocviewer.document.extra_measure import read_measure
from rocviewer.document.figure_options import (
    DPIS,
    FONT_SIZES,
    MM_PER_INCH,
    PRESETS,
    SIZES_MM,
    LegendContent,
    LegendPlace,
)
from rocviewer.document.options.analysis import option_of_cases
from rocviewer.option import Limits, Option, OptionGroup

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "in": MM_PER_INCH}
_ROC = "see --view roc"


class _Length(Limits, frozen=True):
    def __call__(self, text: str) -> float:
        number, unit = (text[:-2], text[-2:]) if text[-2:] in _MILLIMETRES else (text, "mm")
        try:
            length = float(number) * _MILLIMETRES[unit]
        except ValueError:
            length = math.nan
        return self.checked(length, text)


def _overlay(name: str, help: str, label: str, shown_by: str = _ROC) -> Option:
    return option_of_cases(name, help, setting=f"overlays.{name}", label=label, shown_by=shown_by)


def _between(low: float, high: float, whole: bool = False) -> Limits:
    return Limits(f"between {low:g} and {high:g}", low, high, whole=whole)


_SIZE = _Length("a size from {:g}mm to {:g}mm, as 89mm or 3.5in".format(*SIZES_MM), *SIZES_MM)

OVERLAYS = OptionGroup(
    "the view",
    (
        _overlay("band", "shade the pointwise bootstrap band", "Pointwise confidence &band"),
        option_of_cases(
            "hull",
            "the convex hull of the first curve, or all",
            choices={
                "selected": "Convex &hull of the selected curve",
                "all": "Convex hull of &all curves",
            },
            setting="overlays.hull",
            shown_by=_ROC,
        ),
        _overlay("binormal", "draw a binormal fit over each curve", "Bi&normal fit"),
        _overlay(
            "log_screened",
            "a logarithmic axis of the share screened",
            "&Logarithmic axis",
            "see --view enrichment",
        ),
        Option(
            "legend_measure",
            "in the legend in place of the AUC: one that --measure takes",
            "MEASURE",
            read_measure,
            setting="legend_measure",
            shown_by="see --view roc or enrichment",
        ),
        _overlay("iso_cost", "draw the line of equal expected cost", "Iso-&cost line"),
        replace(
            _overlay("log_fpr", "a logarithmic axis of 1 − specificity", "&Logarithmic FPR axis"),
            needs=(),
        ),
        option_of_cases(
            "cutoff_marks",
            "a cut-off with its value and rates, bare, or not at all",
            choices={
                "labelled": "Cut-offs with labels",
                "plain": "Cut-offs without labels",
                "hidden": "Hide cut-offs",
            },
            setting="overlays.cutoff_marks",
            shown_by="see --view roc, precision-recall or dot-plot",
        ),
        option_of_cases(
            "log_scores",
            "a logarithmic axis of scores; unasked, skewed positive scores get one",
            negatable=True,
            setting="overlays.log_scores",
            label="Score axis to suit the values\n&Logarithmic score axis\nLinear score axis",
            shown_by="see --view scores, dot-plot or cutoffs",
        ),
        option_of_cases(
            "rates",
            "of the cutoffs view",
            choices={
                "sensitivity": "Sensitivity and specificity",
                "predictive": "Predictive values",
                "cost": "Expected cost",
            },
            setting="overlays.cutoff_rates",
            shown_by="see --view cutoffs",
        ),
    ),
)

PAGE = OptionGroup(
    "figure",
    (
        Option(
            "preset",
            "size, dpi and font size together",
            choices={key: preset.name for key, preset in PRESETS.items()},
        ),
        Option("width", "as 89mm, 8.9cm or 3.5in", "SIZE", _SIZE, setting="figure.width_mm"),
        Option("height", "a bare number is in mm", "SIZE", _SIZE, setting="figure.height_mm"),
        Option("dpi", "of a PNG or TIFF", "N", _between(*DPIS, whole=True), setting="figure.dpi"),
        Option("font_size", "in points", "PT", _between(*FONT_SIZES), setting="figure.font_size"),
        Option(
            "palette",
            "restyle all curves: grey is for print, and lines have no markers",
            choices={
                "colour": "Colour",
                "colour-lines": "Colour, without markers",
                "grey": "Grey for print",
                "grey-lines": "Grey, without markers",
            },
            setting="figure.palette",
        ),
        Option("title", "above the plot", "TEXT", setting="figure.title"),
        Option("x_label", "in place of the view's own", "TEXT", setting="figure.x_label"),
        Option("y_label", "in place of the view's own", "TEXT", setting="figure.y_label"),
        Option("percent", "show rates in per cent", negatable=True, setting="figure.percent"),
        Option("grid", "draw grid lines", negatable=True, setting="figure.grid"),
        Option(
            "legend",
            "where the legend goes",
            "PLACE",
            lambda text: text.replace("-", " "),
            {place.replace(" ", "-"): place for place in get_args(LegendPlace)},
            setting="figure.legend",
        ),
        Option(
            "legend_content",
            "names alone, with values such as the AUC, or with their intervals too",
            choices={content: content for content in get_args(LegendContent)},
            setting="figure.legend_content",
        ),
    ),
)
