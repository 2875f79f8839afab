"""Each model's AUC and rates in every slice of its cases, worst first: the Slices table."""

from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, both_classes, cases_of, counted
from rocviewer.analysis.cutoffs.operating import calls_at, chosen_on
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.exploring.offshoots import Conditions
from rocviewer.analysis.failures.slicing import Slicing, Slicings, slicings_of
from rocviewer.analysis.measures.measure import placements_of
from rocviewer.analysis.scope import take
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.sheet import Block, Cell, Sheet, SheetColumn, empty_sheet
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.auc.slices import SLICE_TEST, Slicer, case_worth, one_sided_p
from rocviewer.stats.compare.comparison import holm
from rocviewer.stats.core.citing import cite
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.references import HOLM
from rocviewer.tables.conditions import conditions_text

_ONE_CLASS = NotEstimable("the slice has one class")


class Slice(Struct, frozen=True):
    column: str
    value: str
    conditions: Conditions
    auc: float | NotEstimable
    positives: int
    negatives: int
    evidence: float
    """That its AUC is below that of all cases, as a normal deviate."""
    p: float | NotEstimable
    sensitivity: float | None = None
    specificity: float | None = None
    model: int = 0
    """A place among the `sliced_curves`."""
    p_holm: float | NotEstimable = 1.0


def sliced_curves(document: Document) -> list[Curve]:
    """The graphed models. A curve of some of another's cases is a slice already."""
    curves = [(one, one.series) for one in document.graphed if one.series and not one.is_fold]
    present = {series for _, series in curves}
    return [
        curve
        for curve, series in curves
        if not (series.subsets and replace(series, subsets=series.subsets[:-1]) in present)
    ]


def slices_of(results: Results, document: Document) -> list[Slice] | NotEstimable:
    models, stakes = [], document.settings.stakes
    for curve in sliced_curves(document):
        assert curve.series
        chosen = chosen_on(results, curve, stakes)
        models.append((curve.series, chosen.point if chosen else None))
    return _ranked(results, tuple(models))


@cached("Slicing the cases")
def _ranked(
    results: Results, models: tuple[tuple[Series, int | None], ...]
) -> list[Slice] | NotEstimable:
    """A graphed score is no column to slice by, and nor is a curve's own truth."""
    scores = {(series.dataset, series.score_name) for series, _ in models}
    found: list[Slice] = []
    for model, (series, point) in enumerate(models):
        if isinstance(slicings := slicings_of(results, series.dataset), NotEstimable):
            return slicings
        if isinstance(cases := counted(results, series), Counted):
            columns = tuple(
                one
                for one in slicings.columns
                if (series.dataset, one.column) not in scores and one.column != series.truth_column
            )
            for column, slices in zip(columns, _slices(results, series, columns), strict=True):
                rates = _rates(results, series, cases, column, point)
                found += [replace(one, model=model, **rates(at)) for at, one in slices.items()]
    found.sort(key=lambda one: -one.evidence)
    adjusted = holm([one.p for one in found])
    return [replace(one, p_holm=p) for one, p in zip(found, adjusted, strict=True)]


@cached("Slicing the cases")
def _slices(
    results: Results, series: Series, columns: tuple[Slicing, ...]
) -> list[dict[int, Slice]]:
    """For each column, by code. An empty slice is left out, and so is one that holds all cases."""
    both, rows = both_classes(results, series), cases_of(results, series).rows
    sample, tally = both.sample, both.tally
    placed = None if sample.clusters is None else placements_of(results, series)
    slicer, worth = Slicer(sample, tally), case_worth(sample, tally, placed)

    def of_column(_: Results, column: Slicing) -> dict[int, Slice]:
        cases, areas, deviates = slicer.shortfalls(
            take(column.codes, rows),
            len(column.slices),
            1 if isinstance(worth, NotEstimable) else worth,
        )
        evidence = deviates.tolist()
        found = {}
        for at, (value, conditions) in enumerate(column.slices.items()):
            m, n = map(int, cases[:, at])
            if 0 < m + n < cases.sum():
                p = worth if isinstance(worth, NotEstimable) else one_sided_p(evidence[at])
                own = (
                    (float(areas[at]), m, n, evidence[at], p)
                    if m and n
                    else (_ONE_CLASS, m, n, -np.inf, _ONE_CLASS)
                )
                found[at] = Slice(column.column, value, conditions, *own)
        return found

    return results.each(of_column, columns)


def _rates(
    results: Results, series: Series, both: Counted, column: Slicing, point: int | None
) -> Callable[[int], dict[str, float | None]]:
    if point is None:
        return lambda _: {}
    sample, size = both.sample, len(column.slices)
    right = calls_at(both, point, sample.scores) == sample.positive
    codes = take(column.codes, cases_of(results, series).rows).astype(np.uint16)
    cells = codes << 2 | (sample.positive.view(np.uint8) << 1 | right)
    mass = np.bincount(cells, sample.mass, 4 * size).reshape(size, 2, 2)
    return lambda at: {
        name: float(own[1] / own.sum()) if own.sum() else None
        for name, own in zip(("specificity", "sensitivity"), mass[at], strict=True)
    }


def is_flagged(one: Slice, document: Document) -> bool:
    return isinstance(one.p_holm, float) and one.p_holm < 1 - document.settings.uncertainty.level


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    found, curves = slices_of(results, document), sliced_curves(document)
    if isinstance(found, NotEstimable):
        return empty_sheet(f"{found.reason}.")
    if not found:
        return empty_sheet("There is no other column to slice by." + _passed_over(results, curves))
    labels, uncut = document.labels(), not any(curve.cutoff for curve in curves)
    columns = (
        SheetColumn("slice", "Slice"),
        SheetColumn("curve", "Curve", under=True, files_only=len(curves) < 2),
        SheetColumn("auc", "AUC", words.area),
        SheetColumn("sensitivity", "Sens.", words.rate, help="At the cut-off", files_only=uncut),
        SheetColumn("specificity", "Spec.", words.rate, help="At the cut-off", files_only=uncut),
        SheetColumn("positives", "Pos.", words.count),
        SheetColumn("negatives", "Neg.", words.count, under=len(curves) > 1),
        SheetColumn("p", "p", words.p_value, files_only=True),
        SheetColumn("p_holm", "Holm p", words.p_value, help="Adjusted for the number of slices"),
        SheetColumn("flagged", "Flag"),
    )

    def row(one: Slice) -> list[Cell]:
        tested = [p if isinstance(p, float) else None for p in (one.p, one.p_holm)]
        return [
            *(conditions_text(one.conditions), labels[curves[one.model].key], one.auc),
            *(one.sensitivity, one.specificity, one.positives, one.negatives, *tested),
            "worse" * is_flagged(one, document),
        ]

    def block(start: int, stop: int) -> Block:
        rows = [row(one) for one in found[start:stop]]
        return [[own[place] for own in rows] for place in range(len(columns))]

    flagged = sum(is_flagged(one, document) for one in found)
    note = (
        f"Of {words.counted_noun(len(found), 'slice')}, {flagged or 'none'} "
        f"{'have' if flagged > 1 else 'has'} a lower AUC than all the cases beyond what luck "
        f"explains ({SLICE_TEST.name}, one-sided).{_passed_over(results, curves)}"
    )
    keys = tuple((curves[one.model].key, one.conditions) for one in found)
    return Sheet(columns, len(found), block, note, keys)


def _passed_over(results: Results, curves: list[Curve]) -> str:
    every = (slicings_of(results, one.series.dataset) for one in curves if one.series)
    names = {f"“{n}”": None for one in every if isinstance(one, Slicings) for n in one.passed_over}
    limits = f"Not sliced, for too many values or columns: {words.named([*names])}."
    return f" {limits}" * bool(names)


def slice_records(results: Results, document: Document) -> list[Record] | NotEstimable:
    found, curves = slices_of(results, document), sliced_curves(document)
    if isinstance(found, NotEstimable):
        return found
    keys = "column", "value", "auc", "positives", "negatives", "sensitivity", "specificity", "p"
    return [
        {"curve": curves[one.model].full_name}
        | {key: getattr(one, key) for key in keys}
        | {"p_holm": one.p_holm, "flagged": is_flagged(one, document)}
        for one in found
    ]


def _sentences(reported: Reported) -> Iterator[str]:
    yield (
        "The cases were sliced by each other column, by value or by quartile. Whether a slice had "
        f"a lower AUC than all cases was tested by {SLICE_TEST.cited}, with Holm's adjustment"
        f"{cite(HOLM)} over all slices."
    )


SLICES = TableKind(
    "slices",
    "Slices",
    _sheet,
    lambda document, _: ("slices", "level", *cutoff_options(document)),
    lambda document, curve: document.settings.slices and curve.series,
    caption="The slices of the cases, with the most evidence of a lower AUC first",
    sentences=_sentences,
)
