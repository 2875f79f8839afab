"""What a measure declares: its numbers, its table, and how curves are compared by it."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes, counted
from rocviewer.analysis.sheets.declaration import Record, TableKind
from rocviewer.analysis.sheets.per_curve import ColumnGroup, curve_sheet
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import MeasureKey, Settings, Uncertainty
from rocviewer.document.sources.kinds import Series, Source
from rocviewer.progress import Progress
from rocviewer.stats.auc.beta_interval import Linearisation
from rocviewer.stats.auc.delong import Placements, placements
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Sample
from rocviewer.stats.core.tally import Tally
from rocviewer.stats.resampling.kept_points import PartialRange, Resolution

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

RESAMPLING = "replicates", "level"
"""The options of a bootstrap."""


class Statistic(Struct, frozen=True):
    """The number that curves are compared by, with no more settings than it depends on."""

    name: str
    function: Callable[..., float]
    """Of a tally, and then `arguments`."""
    arguments: tuple[Hashable, ...]
    resolution: Resolution | PartialRange
    objection: Callable[..., NotEstimable | None] = lambda *_: None
    """Why a curve cannot be tested by it: of its sample and tally, and then `arguments`."""
    linearisation: Callable[..., Linearisation] | None = None
    """For a test by MOVER: of a tally, its numbers of cases, and then `arguments`."""
    stepped: bool = False
    """It is a height of the curve, which only the bootstrap can test."""
    follows_prevalence: bool = False
    """It differs between samples of different prevalence, though their curves be the same."""
    lower_is_better: bool = False

    def __call__(self, tally: Tally) -> float:
        return self.function(tally, *self.arguments)

    def linearise(self, tally: Tally, m: float, n: float) -> Linearisation:
        assert self.linearisation
        return self.linearisation(tally, m, n, *self.arguments)


class Comparable(Struct, frozen=True):
    key: MeasureKey
    """What --compare calls it."""
    name: str
    brief: str
    """For the title of a column."""
    statistic: Callable[[Settings], Statistic | None]
    """None while a setting that it needs is missing."""
    options: tuple[str, ...] = ()
    """Those that define it."""
    needs: str = ""
    """What the first of `options` gives, if it is required."""


class Measure(Struct, frozen=True):
    table: TableKind
    comparable: Comparable | None = None


class Quantity(Struct, frozen=True):
    """One number of a curve: a column of its measure's table, and a key of its JSON."""

    key: str
    title: str
    value: Callable[[Results, Series, Settings], Cell]
    interval: Callable[[Results, Series, Settings], Cell] | None = None
    without_cases: Callable[[Results, Source, Settings], Cell] | None = None
    """The value of an average or of ready-made points, where they have one."""
    show: Callable[[float], str] = words.rate
    help: str = ""

    def value_of(self, results: Results, settings: Settings, curve: Curve) -> list[Cell]:
        if curve.series:
            return [self.value(results, curve.series, settings)]
        return [self.without_cases(results, curve.source, settings)] if self.without_cases else []

    def interval_of(self, results: Results, settings: Settings, curve: Curve) -> list[Cell]:
        if self.interval and curve.series:
            return [self.interval(results, curve.series, settings)]
        return []


def quantity_sheet(
    results: Results, document: Document, quantities: Sequence[Quantity], note: str
) -> Sheet:
    """A value is shown as soon as it is there, without waiting for its interval."""
    settings = document.settings
    groups: list[ColumnGroup] = []
    for one in quantities:
        column = SheetColumn(one.key, one.title, one.show, help=one.help)
        groups.append(([column], partial(one.value_of, results, settings)))
        if one.interval:
            column = interval_column(one.key, settings.uncertainty.level)
            groups.append(([column], partial(one.interval_of, results, settings)))
    curves = [curve for curve in document.graphed if curve.series or quantities[0].without_cases]
    return curve_sheet(document, curves, groups, note)


def quantity_record(
    results: Results, document: Document, curve: Curve, quantities: Sequence[Quantity]
) -> Record:
    return {
        key: cell
        for one in quantities
        for key, cells in ((one.key, one.value_of), (f"{one.key}_ci", one.interval_of))
        for cell in cells(results, document.settings, curve)
    }


def nested(key: str, record: Record, **settings: Any) -> Record:
    """A record under one key, which is null as a whole if its first value is."""
    first = next(iter(record.values()), None)
    return {key: first if isinstance(first, NotEstimable | None) else settings | record}


class _Bootstrap(Protocol[T_co]):
    def __call__(
        self, sample: Sample, tally: Tally, /, *, level: float, replicates: int, progress: Progress
    ) -> T_co: ...


def measured(
    results: Results, series: Series, statistic: Callable[[Sample, Tally], T]
) -> T | NotEstimable:
    cases = counted(results, series)
    return statistic(cases.sample, cases.tally) if isinstance(cases, Counted) else cases


def bootstrapped(
    results: Results, series: Series, how: Uncertainty, statistic: _Bootstrap[T]
) -> T | NotEstimable:
    bound = partial(
        statistic, level=how.level, replicates=how.replicates, progress=results.progress
    )
    return measured(results, series, bound)


@cached("Ranking the cases")
def placements_of(results: Results, series: Series) -> Placements:
    """Of a series that has both classes."""
    cases = both_classes(results, series)
    return placements(cases.sample, cases.tally)
