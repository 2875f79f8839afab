"""How curves do at their cut-offs."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, ready
from rocviewer.analysis.cutoffs.operating import (
    Chosen,
    chosen_on,
    honest,
    performance,
    rates_at,
    shows_out_of_bag,
)
from rocviewer.analysis.cutoffs.rules import cutoff_options, origin_text, rule_phrase, rule_text
from rocviewer.analysis.measures.measure import RESAMPLING
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind, with_interval
from rocviewer.analysis.sheets.per_curve import ColumnGroup, RowCells, curve_sheet, estimate_cells
from rocviewer.analysis.sheets.sheet import WAITING, Cell, Sheet, SheetColumn, interval_column
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Series
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.cutoffs.operating_point import PENDING, OperatingPoint
from rocviewer.stats.cutoffs.out_of_bag import OutOfBag

ESTIMATES = {
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "PPV",
    "npv": "NPV",
    "lr_positive": "LR+",
    "lr_negative": "LR−",
    "accuracy": "Accuracy",
}
"""The fields of an operating point that have intervals, and their names."""
INDICES = {"f1": "F1", "mcc": "MCC", "youden_j": "Youden's J", "expected_cost": "Expected cost"}
OUTCOMES = "tp", "fp", "tn", "fn"
_MOST_TIES = 1000
# Each out-of-bag estimate takes up to a second, so a table of many has them only on request.
_MOST_UNASKED = 5
_OUT_OF_BAG_HELP = "What the rule's cut-off achieves on cases that did not choose it"
_OUT_OF_BAG_COLUMNS = [
    SheetColumn(
        f"out_of_bag_{rate}",
        f"Out-of-bag {rate}",
        words.rate,
        help=_OUT_OF_BAG_HELP,
        under=rate == "specificity",
        short_title=short,
    )
    for rate, short in (("sensitivity", "Out of bag"), ("specificity", "Se, Sp"))
]
_PLURALS = {
    **dict.fromkeys(("ppv", "npv"), "predictive values"),
    **dict.fromkeys(("lr_positive", "lr_negative"), "likelihood ratios"),
}


def shown_as(field: str) -> Callable[[float], str]:
    return words.number if field in ("lr_positive", "lr_negative", "expected_cost") else words.rate


def estimate_columns(level: float) -> list[SheetColumn]:
    """Each with its interval. A window has room for the first four."""
    return [
        column
        for place, (field, name) in enumerate(ESTIMATES.items())
        for column in (
            SheetColumn(field, name, shown_as(field), files_only=place > 3),
            interval_column(field, level, files_only=place > 3, under=True),
        )
    ]


def _resamples_unasked(document: Document) -> bool:
    by_rule = sum(one.cutoff.rule != "threshold" for one in document.graphed if one.cutoff)
    return 0 < by_rule <= _MOST_UNASKED


def _tabulates_out_of_bag(document: Document, at: Chosen) -> bool:
    settings = document.settings
    return settings.honest_cutoffs or (
        shows_out_of_bag(at, settings) and _resamples_unasked(document)
    )


def out_of_bag_if_shown(
    results: Results, document: Document, at: Chosen
) -> OutOfBag | NotEstimable | None:
    return honest(results, at, document.settings) if _tabulates_out_of_bag(document, at) else None


def _cutoffs_sheet(results: Results, document: Document, _: Curve) -> Sheet:
    settings, level = document.settings, document.settings.uncertainty.level

    def at_cutoff(fill: Callable[[Chosen], list[Cell]]) -> RowCells:
        return lambda curve: fill(at) if (at := chosen_on(results, curve, settings.stakes)) else []

    def rule(at: Chosen) -> list[Cell]:
        return [at.statement, at.threshold, rule_text(at.cutoff), origin_text(at.cutoff)]

    def measures(at: Chosen) -> list[Cell]:
        point = performance(results, at, settings)
        return point_cells(point) + [getattr(point, field) for field in (*INDICES, *OUTCOMES)]

    def threshold_interval(at: Chosen) -> list[Cell]:
        found = honest(results, at, settings)
        return [found if isinstance(found, NotEstimable) else found.threshold]

    def out_of_bag(at: Chosen) -> list[Cell]:
        found = out_of_bag_if_shown(results, document, at)
        return [found.sensitivity, found.specificity] if isinstance(found, OutOfBag) else [found]

    columns = estimate_columns(level) + [
        SheetColumn(field, name, shown_as(field), files_only=True)
        for field, name in INDICES.items()
    ]
    columns += [SheetColumn(key, key.upper(), words.count, files_only=True) for key in OUTCOMES]
    rule_columns = [
        SheetColumn("cutoff", "Cut-off", under=True),
        SheetColumn("threshold", "Threshold", repr, files_only=True),
        SheetColumn("rule", "Rule", files_only=True),
        SheetColumn("origin", "Origin", files_only=True),
    ]

    def measures_or_lone_rate(curve: Curve) -> Sequence[Cell]:
        if cells := at_cutoff(measures)(curve):
            return cells
        assert curve.series and curve.cutoff
        if curve.cutoff.rule != "threshold":
            return [NotEstimable("a rule needs both classes")]
        return lone_rate(results, curve.series, curve.cutoff.value, settings)

    groups: list[ColumnGroup] = [(rule_columns, at_cutoff(rule)), (columns, measures_or_lone_rate)]
    curves = [curve for curve in document.graphed if curve.cutoff and curve.series]
    if settings.honest_cutoffs:
        column = interval_column("threshold", level, "Threshold")
        groups.append(([column], at_cutoff(threshold_interval)))
    chosen = (ready(chosen_on, results, curve, settings.stakes) for curve in curves)
    if any(at and _tabulates_out_of_bag(document, at) for at in chosen):
        groups.append((_OUT_OF_BAG_COLUMNS, at_cutoff(out_of_bag)))
    return curve_sheet(document, curves, groups, prevalence_note(document))


def lone_rate(results: Results, series: Series, threshold: float, settings: Settings) -> list[Cell]:
    """Of a series with one class."""
    rates = rates_at(results, series, threshold, settings.uncertainty.level, settings.proportions)
    return [*estimate_cells(rates.sensitivity), *estimate_cells(rates.specificity)]


def point_cells(point: OperatingPoint) -> list[Cell]:
    """For `estimate_columns`."""
    cells = (cell for field in ESTIMATES for cell in estimate_cells(getattr(point, field)))
    return [WAITING if cell is PENDING else cell for cell in cells]


def prevalence_note(document: Document) -> str:
    share = document.settings.stakes.prevalence
    return "" if share is None else f"At a stated prevalence of {words.percent(share)}."


def _record(results: Results, document: Document, curve: Curve) -> Record:
    settings = document.settings
    chosen = chosen_on(results, curve, settings.stakes)
    if chosen is None:
        return {"cutoffs": []} if curve.cutoff else {}

    def one(at: Chosen) -> Record:
        point, whole = performance(results, at, settings), at.cases.tally.whole
        cells = {cell: getattr(point, cell) for cell in OUTCOMES}
        record = {
            "threshold": at.threshold,
            "shown_threshold": at.shown_threshold,
            "rule": at.cutoff.rule,
            "origin": origin_text(at.cutoff),
            **{cell: int(mass) if whole else mass for cell, mass in cells.items()},
            "prevalence": point.prevalence,
        }
        for field in ESTIMATES:
            record |= with_interval(field, getattr(point, field))
        return record | {field: getattr(point, field) for field in INDICES}

    tied = [one(replace(chosen, point=int(point))) for point in chosen.tied[:_MOST_TIES]]
    record: Record = {"cutoffs": tied, "tied_cutoffs": len(chosen.tied)}
    record |= {"cutoff_shortfall": chosen.shortfall} if chosen.shortfall else {}
    if found := out_of_bag_if_shown(results, document, chosen):
        record["honest_cutoff"] = (
            found
            if isinstance(found, NotEstimable)
            else {
                **({"threshold_ci": found.threshold} if settings.honest_cutoffs else {}),
                "out_of_bag_sensitivity": found.sensitivity,
                "out_of_bag_specificity": found.specificity,
            }
        )
    return record


def _sentences(reported: Reported) -> Iterator[str]:
    settings, labels = reported.document.settings, reported.labels
    chosen = [
        (at, labels[curve.key])
        for curve in reported.document.graphed
        if (at := chosen_on(reported.results, curve, settings.stakes))
    ]
    if chosen:
        rules = words.by_method(
            (rule_phrase(at.cutoff, settings.stakes), name) for at, name in chosen
        )
        yield f"{'Cut-offs were' if chosen[1:] else 'The cut-off was'} {rules}."
    if reported.has("subgroups"):
        yield "Subgroups were also assessed at one shared cut-off."
    if rates := [
        (method.cited, _PLURALS.get(field, field))
        for method, column, _ in reported.intervals("cutoffs", "subgroups")
        if (field := column.key.removesuffix("_ci")) in ESTIMATES
    ]:
        yield f"At a cut-off, CIs used {words.by_method(rates)}."
    tried = {
        name: out_of_bag_if_shown(reported.results, reported.document, at) for at, name in chosen
    }
    if again := [
        (found.method.cited, name) for name, found in tried.items() if isinstance(found, OutOfBag)
    ]:
        threshold = "a CI for the threshold and " if settings.honest_cutoffs else ""
        yield (
            f"The choice of cut-off was repeated within {words.by_method(again)}, which gave "
            f"{threshold}out-of-bag estimates of sensitivity and specificity."
        )
    if flattered := [
        name
        for at, name in chosen
        if not at.cutoff.prespecified and not isinstance(tried[name], OutOfBag)
    ]:
        whose = f" for {words.named(flattered)}" if again else ""
        yield (
            "Performance at a cut-off chosen on the same data was not corrected for "
            f"optimism{whose}."
        )


def _options(document: Document, in_full: bool) -> Iterator[str]:
    yield from cutoff_options(document, priced=in_full)  # the expected cost is in files only
    yield from ("honest", "prevalence", "level", "proportions")
    yield from (
        RESAMPLING if document.settings.honest_cutoffs or _resamples_unasked(document) else ()
    )


def shortfalls(results: Results, document: Document) -> Iterator[str]:
    """Of the curves whose rule has a target that no threshold reaches."""
    for curve in document.graphed:
        if (at := chosen_on(results, curve, document.settings.stakes)) and at.shortfall:
            yield f"{curve.full_name}: {at.shortfall}"


AT_CUTOFFS = TableKind(
    "cutoffs",
    "Cut-offs",
    _cutoffs_sheet,
    _options,
    lambda document, _: any(curve.cutoff for curve in document.graphed),
    caption="Performance at the cut-off",
    remarks=shortfalls,
    record=_record,
    sentences=_sentences,
)
