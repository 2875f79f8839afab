"""How well the scores serve as probabilities."""

from collections.abc import Callable, Iterable

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, counted
from rocviewer.analysis.measures.measure import (
    Measure,
    Quantity,
    measured,
    nested,
    quantity_record,
    quantity_sheet,
)
from rocviewer.analysis.probabilities import NOT_STATED, SHRUNK, is_probability, is_shrunk
from rocviewer.analysis.sheets.declaration import Record, TableKind
from rocviewer.analysis.sheets.sheet import Cell
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.calibration.fit import Calibration, calibration, why_not_risks
from rocviewer.stats.core.citing import cite
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.references import BRIER


@cached("Fitting the calibration")
def calibration_of(results: Results, series: Series) -> Calibration | NotEstimable:
    return SHRUNK if is_shrunk(results, series) else measured(results, series, calibration)


def _fit(results: Results, series: Series, meant: bool) -> Calibration | NotEstimable:
    if meant:
        return calibration_of(results, series)
    return measured(results, series, lambda _, tally: why_not_risks(tally) or NOT_STATED)


def _quantity(
    meant: set[Series], key: str, title: str, show: Callable[[float], str], help: str
) -> Quantity:
    def value(results: Results, series: Series, _: Settings) -> Cell:
        found = _fit(results, series, series in meant)
        if isinstance(found, NotEstimable):
            return found if key == "brier" else None  # the first column says why
        cell: Cell = getattr(found, key)
        return cell

    return Quantity(key, title, value, show=show, help=help)


_COLUMNS = (
    ("brier", "Brier score", words.rate, ""),
    ("slope", "Slope", words.number, "Ideally 1. Below that, the scores are too extreme."),
    ("intercept", "Intercept", words.number, "Ideally 0. Below that, the scores are too high."),
    ("left_out", "Scores of 0 or 1", words.count, "Left out of the slope and the intercept"),
)
_NOTE = "Logistic fits on logit(score); for the intercept the slope is fixed at 1."
_SENTENCE = (
    f"Calibration was assessed by the Brier score{cite(BRIER)}, by the slope and intercept of "
    "logistic "
    "regressions on the logit of the score (the slope fixed at 1 for the intercept), and "
    "by the observed share of positives in groups of like score, with Wilson's CIs."
)


def _meant(curves: Iterable[Curve]) -> set[Series]:
    return {curve.series for curve in curves if curve.series and is_probability(curve)}


def _quantities(curves: Iterable[Curve]) -> list[Quantity]:
    meant = _meant(curves)
    return [_quantity(meant, *column) for column in _COLUMNS]


def _has_probabilities(results: Results, document: Document) -> bool:
    found = results.each(counted, list(_meant(document.graphed)))
    return any(isinstance(one, Counted) and not why_not_risks(one.tally) for one in found)


def _record(results: Results, document: Document, curve: Curve) -> Record:
    return nested("calibration", quantity_record(results, document, curve, _quantities([curve])))


CALIBRATION_FIT = Measure(
    TableKind(
        "calibration",
        "Calibration",
        lambda results, document, _: quantity_sheet(
            results, document, _quantities(document.graphed), _NOTE
        ),
        lambda document, _: ("probability",),
        in_reports=_has_probabilities,
        view="calibration",
        record=_record,
        sentences=lambda reported: [_SENTENCE],
    )
)
