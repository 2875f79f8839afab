"""What a table declares about itself. The window, every export and the command line read it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.sheets.per_curve import estimate_cells
from rocviewer.analysis.sheets.sheet import Sheet, SheetColumn
from rocviewer.analysis.sheets.sorting import sorted_sheet
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import Estimate, Interval, NotEstimable
from rocviewer.stats.core.method import Method

Record = dict[str, Any]
"""Part of the JSON report. It may hold intervals, methods and `NotEstimable`."""


class Reported(Struct, frozen=True, dict=True):
    """What a report shows, and so what its methods paragraph must explain."""

    results: Results
    document: Document
    sheets: Sequence[Sheet]
    """With only the columns that are printed."""

    @cached_property
    def labels(self) -> dict[int, str]:
        return {key: f"“{label}”" for key, label in self.document.labels().items()}

    @cached_property
    def series(self) -> list[tuple[str, Series]]:
        return [(self.labels[one.key], one.series) for one in self.document.graphed if one.series]

    def has(self, key: str) -> bool:
        return any(sheet.key == key for sheet in self.sheets)

    def intervals(self, *keys: str) -> Iterator[tuple[Method, SheetColumn, str]]:
        """The method, the column and the row of each interval in these tables."""
        for sheet in (sheet for sheet in self.sheets if sheet.key in keys):
            (_, names), *others = sheet.by_column()
            for column, cells in others:
                for name, cell in zip(names, cells, strict=True):
                    if isinstance(cell, Interval):
                        yield cell.method, column, f"“{name}”"

    def methods(self, key: str) -> str:
        return words.by_method((method.cited, name) for method, _, name in self.intervals(key))

    def with_intervals(self, key: str) -> str:
        return words.with_intervals(self.methods(key))


class TableKind(Struct, frozen=True):
    """A table, and all else that outputs say of the results in it."""

    key: str
    """Its name on the command line."""
    title: str
    build: Callable[[Results, Document, Curve], Sheet]
    """Takes the selected curve."""
    options: Callable[[Document, bool], Iterable[str]]
    """The options that change it. The flag says whether its `files_only` columns count."""
    applies: Callable[[Document, Curve], object] = lambda document, curve: True
    """Must be instant."""
    subjects: Callable[[Results, Document, list[Curve]], list[Curve]] | None = None
    """For a table of one curve: which of the curves that it applies to get one in a report."""
    in_reports: Callable[[Results, Document], object] = lambda results, document: True
    in_tabs: bool = True
    in_pages: bool = True
    """A Word or HTML report can hold it."""
    only_in_pages: bool = False
    """JSON, text and workbooks leave it out, unless it is asked for alone."""
    view: str | None = None
    """The window offers it beside this view alone."""
    caption: str = ""
    """Above it in a report, where the title would say too little."""
    record: Callable[[Results, Document, Curve], Record] = lambda results, document, curve: {}
    """Its part of a curve's JSON."""
    sentences: Callable[[Reported], Iterable[str]] = lambda reported: ()
    """Its part of the methods paragraph."""
    remarks: Callable[[Results, Document], Iterable[str]] = lambda results, document: ()
    """What a report says under it."""

    def sheet(self, results: Results, document: Document, curve: Curve) -> Sheet:
        sheet = self.build(results, document, curve)
        if sorting := document.settings.listing.sorting(self.key):
            sheet = sorted_sheet(sheet, sorting.column, sorting.descending)
        return replace(sheet, key=self.key, title=self.title)


def every_curve(results: Results, document: Document, curves: list[Curve]) -> list[Curve]:
    return curves


def with_interval(key: str, estimate: Estimate | NotEstimable) -> Record:
    return dict(zip((key, f"{key}_ci"), estimate_cells(estimate), strict=True))
