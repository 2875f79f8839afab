"""A measure other than the AUC as the value of a curve's legend entry."""

from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import ready
from rocviewer.analysis.measures.extras import EXTRAS, brief_of, extra_interval, extra_value
from rocviewer.document.curve import Curve
from rocviewer.document.extra_measure import ExtraMeasure
from rocviewer.figures.model.marks import LegendEntry
from rocviewer.figures.views.case_views import legend_interval
from rocviewer.figures.views.scene import Scene


def with_measure(
    scene: Scene, curve: Curve, entry: LegendEntry, measure: ExtraMeasure
) -> LegendEntry:
    value = ready(extra_value, scene.results, curve.source, measure)
    if not isinstance(value, float):
        return replace(entry, value=f"no {brief_of(measure)}" if value else "…")
    # "EF 1% 12.3" would run two numbers together.
    sign = ":" * (measure.kind == "ef")
    series = curve.series
    limits = series and ready(extra_interval, scene.results, series, measure, scene.level)
    shown = words.beside(EXTRAS[measure.kind].show, value, limits)
    text = f"{brief_of(measure)}{sign} {shown}"
    return replace(entry, value=text, interval=legend_interval(scene, limits))
