"""How subgroups do at one shared cut-off."""

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of
from rocviewer.analysis.cutoffs.operating import choose, chosen_on, performance
from rocviewer.analysis.cutoffs.rules import cutoff_options, origin_text
from rocviewer.analysis.cutoffs.tables import (
    estimate_columns,
    lone_rate,
    point_cells,
    prevalence_note,
)
from rocviewer.analysis.sheets.declaration import TableKind
from rocviewer.analysis.sheets.per_curve import curve_sheet, of_series
from rocviewer.analysis.sheets.sheet import Cell, Sheet, SheetColumn, empty_sheet
from rocviewer.document.curve import Curve, Family
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series

_SIZES = [
    SheetColumn("positives", "Pos.", words.count),
    SheetColumn("negatives", "Neg.", words.count, under=True),
]


def _sheet(results: Results, document: Document, lender: Curve) -> Sheet:
    """The graphed members of a curve's family at that curve's cut-off."""
    settings, level = document.settings, document.settings.uncertainty.level
    shared = chosen_on(results, lender, settings.stakes)
    if shared is None or (threshold := shared.shown_threshold) is None:
        return empty_sheet("Choose a cut-off on one subgroup to see all of them at it.")

    def measures(series: Series) -> list[Cell]:
        if at := choose(results, series, Cutoff("threshold", threshold), settings.stakes):
            return point_cells(performance(results, at, settings))
        return lone_rate(results, series, threshold, settings)

    def sizes(series: Series) -> list[Cell]:
        cases = cases_of(results, series)
        return [cases.positives, cases.negatives]

    columns = [column for column in estimate_columns(level) if not column.files_only]
    groups = [(columns, of_series(measures)), (_SIZES, of_series(sizes))]
    members = [
        curve
        for curve in document.graphed
        if curve.family == lender.family
        and curve.series
        and curve.series.lower == shared.series.lower
    ]
    origin = origin_text(shared.cutoff).replace("this data", lender.name)
    note = f"All at score {shared.statement}, {origin}. {prevalence_note(document)}"
    return curve_sheet(document, members, groups, note.strip())


def _lenders(results: Results, document: Document, curves: list[Curve]) -> list[Curve]:
    """Each family is shown once, at the cut-off of its first member that has one."""
    first: dict[Family | None, Curve] = {}
    for curve in curves:
        if chosen_on(results, curve, document.settings.stakes):
            first.setdefault(curve.family, curve)
    return list(first.values())


SUBGROUPS = TableKind(
    "subgroups",
    "Subgroups",
    _sheet,
    lambda document, _: (*cutoff_options(document), "prevalence", "level", "proportions"),
    lambda _, curve: curve.family and curve.family.kind == "groups",
    subjects=_lenders,
    caption="The subgroups at one cut-off",
)
