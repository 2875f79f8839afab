"""The Compare table, and what a report says of the tests."""

from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.at_cutoffs import at_cutoffs_columns, at_cutoffs_sentences
from rocviewer.analysis.comparing.comparisons import (
    MOST_CURVES_IN_ALL_PAIRS,
    Pair,
    candidates,
    comparisons,
    procedure_of,
)
from rocviewer.analysis.comparing.margins import margin_columns, margin_sentences
from rocviewer.analysis.comparing.verdicts import omnibus_text, pairing_text, verdict
from rocviewer.analysis.cutoffs.rules import cutoff_options
from rocviewer.analysis.measures.catalogue import COMPARABLE
from rocviewer.analysis.measures.measure import RESAMPLING
from rocviewer.analysis.sheets.declaration import Reported, TableKind
from rocviewer.analysis.sheets.sheet import (
    Cell,
    Sheet,
    SheetColumn,
    empty_sheet,
    holm_column,
    interval_column,
    sheet_of_rows,
)
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.stats.compare.comparison import Comparison
from rocviewer.stats.compare.delong import Omnibus
from rocviewer.stats.core.citing import cite
from rocviewer.stats.references import HOLM

_MOST_VERDICTS = 3
_PANELS = "No test is valid for a panel on the cases that fitted it: see its Model table."


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    found, labels = comparisons(results, document), document.labels()
    panels = [_PANELS] * any(
        one.series and one.series.is_cross_validated for one in document.graphed
    )
    if (panels or any(one.is_mean_of("readers") for one in document.graphed)) and not found.pairs:
        return empty_sheet(_PANELS if panels else "Readers are compared in the Readers table.")
    if not found.pairs:
        return empty_sheet(
            "Graph two curves with cases to compare them."
            if len(candidates(document)) < 2
            else "Curves that share rows under different truths, or where one contains the "
            "other, or that differ in both score and subgroup, are not compared.",
        )
    measure = found.procedure.statistic.name
    brief = COMPARABLE[found.procedure.measure].brief
    # A partial AUC, or the average precision of a rare class, can lie far under 0.001.
    show = words.area if found.procedure.measure == "auc" else words.rate
    results_found = [pair.outcome.result for pair in found.pairs]

    def area(title: str, side: str, help: str = "") -> SheetColumn:
        def text(row: int) -> str:
            """With the digits of the difference, or the subtraction would look wrong."""
            result = results_found[row]
            assert isinstance(result, Comparison)
            return words.beside(show, getattr(result, side), result.interval)

        return SheetColumn(
            f"{side}_value", title, show, show_row=text, help=help, under=side == "second"
        )

    columns = [
        SheetColumn("first", "First"),
        SheetColumn("second", "Second", under=True),
        area(f"First {brief}", "first", f"The {measure} on the cases compared"),
        area(f"Second {brief}", "second"),
        SheetColumn("difference", "Difference", words.rate, help="First − second"),
        interval_column("difference", found.procedure.how.level, under=True),
        SheetColumn("p", "p", words.p_value),
        holm_column(len(found.pairs), "pairs"),
        SheetColumn("paired", "Pairing"),
        SheetColumn("cases", "Cases", words.count, under=True),
        SheetColumn("statistic", "Statistic", words.number, files_only=True),
        SheetColumn("df", "df", words.number, files_only=True),
        SheetColumn("method", "Test", files_only=True),
        SheetColumn("pairing", "Why this pairing", files_only=True),
    ]
    methods = dict.fromkeys(one.method.name for one in results_found if isinstance(one, Comparison))
    notes = [f"Difference in {measure}: {'; '.join(methods)}."] if methods else []
    if found.reference and found.unseen_pairs:
        notes.append(
            f"Each is set against the best, {labels[found.reference.key]}. As these data chose it, "
            f"Holm p allows for all {len(found.pairs) + found.unseen_pairs:,} pairs."
        )
    elif found.reference and found.reference.key != document.settings.comparing.reference:
        notes.append(f"Past {MOST_CURVES_IN_ALL_PAIRS} curves, each is compared with the first.")
    if found.omnibus:
        notes.append(omnibus_text(found.omnibus))
    further = [
        *margin_columns([pair.margin for pair in found.pairs]),
        *at_cutoffs_columns([pair.at_cutoffs for pair in found.pairs]),
    ]
    columns += [column for column, _ in further]
    rows = [
        [*_row(pair, labels), *(cells[place] for _, cells in further)]
        for place, pair in enumerate(found.pairs)
    ]
    keys = [(pair.first.key, pair.second.key) for pair in found.pairs]
    return sheet_of_rows(columns, rows, " ".join([*notes, *panels]), keys)


def _row(pair: Pair, labels: dict[int, str]) -> list[Cell]:
    outcome, result = pair.outcome, pair.outcome.result
    names = labels[pair.first.key], labels[pair.second.key]
    pairing = {True: "paired", False: "unpaired", None: "to be settled"}[outcome.paired]
    pairing = "partly paired" if outcome.found.kind == "overlapping" else pairing
    if not isinstance(result, Comparison):
        untested: list[Cell] = [*[None] * 4, result, None, pairing, outcome.cases, *[None] * 3]
        return [*names, *untested, pairing_text(pair)]
    return [
        *(*names, result.first, result.second),
        *(result.difference, result.interval, result.p, pair.p_holm, pairing, outcome.cases),
        *(result.statistic, result.df, result.method.name),
        pairing_text(pair),
    ]


def _sentences(reported: Reported) -> Iterator[str]:
    found, labels = comparisons(reported.results, reported.document), reported.labels
    tests = [
        (result.method.cited, f"{labels[pair.first.key]} against {labels[pair.second.key]}")
        for pair in found.pairs
        if isinstance(result := pair.outcome.result, Comparison) and isinstance(result.p, float)
    ]
    # The phrases of a paired and an unpaired test say themselves which pairs they were used for.
    by_pairing = len({test for test, _ in tests}) == len(
        {one.outcome.paired for one in found.pairs}
    )
    named = words.listed([*dict(tests)]) if by_pairing else words.by_method(tests)
    if tests:
        reference = f" from {labels[found.reference.key]}" if found.reference else ""
        yield (
            f"Differences in {found.procedure.statistic.name}{reference} were tested, "
            f"two-sided, by {named}."
        )
    if tests and found.unseen_pairs:
        yield (
            "As that curve was chosen for being the best, p values were adjusted by Holm's method "
            f"for all {len(tests) + found.unseen_pairs:,} pairs of curves{cite(HOLM)}."
        )
    elif len(tests) > 1:
        holm = f"Holm's method{cite(HOLM)}"
        yield f"P values were adjusted for the {len(tests):,} comparisons by {holm}."
    yield from margin_sentences([pair.margin for pair in found.pairs], found.procedure)
    yield from at_cutoffs_sentences([pair.at_cutoffs for pair in found.pairs])
    if isinstance(found.omnibus, Omnibus):
        yield f"Whether all AUCs were equal was tested by {found.omnibus.method.cited}."


def _remarks(results: Results, document: Document) -> Iterator[str]:
    found, labels = comparisons(results, document), document.labels()
    for pair in found.pairs if len(found.pairs) <= _MOST_VERDICTS else ():
        pairing = "" if pair.outcome.paired is None else f" {pairing_text(pair)}."
        yield verdict(found, pair, labels) + pairing


def _options(document: Document, _: bool) -> Iterator[str]:
    procedure = procedure_of(document.settings)
    yield from ("pairing", "compare", "test", "against", "reference", "level", "margin")
    yield from cutoff_options(document)
    yield from COMPARABLE[procedure.measure].options
    yield from RESAMPLING if procedure.test != "delong" else ()


COMPARE = TableKind(
    "compare",
    "Compare",
    _sheet,
    _options,
    in_reports=lambda _, document: candidates(document)[1:],
    caption="Differences between the curves, first minus second",
    sentences=_sentences,
    remarks=_remarks,
)
