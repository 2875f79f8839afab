"""The Readers table, and what a report says of a reader study."""

from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.measures.areas import area_of
from rocviewer.analysis.measures.shape import auc_or_reason
from rocviewer.analysis.reader_means import mean_of_readers, reader_name
from rocviewer.analysis.sheets.declaration import Record, Reported, TableKind
from rocviewer.analysis.sheets.sheet import (
    Cell,
    Sheet,
    SheetColumn,
    holm_column,
    interval_column,
    sheet_of_rows,
)
from rocviewer.analysis.studies.readers import ReaderPair, pair_names, pair_verdict, reader_study
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document
from rocviewer.stats.compare.comparison import holm
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.studies.readers import OBUCHOWSKI_ROCKETTE, ReaderMean, ReaderTest


def has_readers(document: Document) -> bool:
    return any(curve.is_mean_of("readers") for curve in document.graphed)


def _cells(found: ReaderMean | NotEstimable) -> list[Cell]:
    """The interval, the standard error and the degrees of freedom."""
    if isinstance(found, NotEstimable):
        return [found, None, None]
    return [found.interval, found.standard_error, found.df]


def _p_values(pairs: list[ReaderPair]) -> list[float | NotEstimable]:
    return [one.p if isinstance(one := pair.difference, ReaderMean) else one for pair in pairs]


def _method(pairs: list[ReaderPair]) -> Method:
    """The published one, unless some difference departs from it."""
    used = (pair.test.method for pair in pairs if isinstance(pair.test, ReaderTest))
    return next((one for one in used if one != OBUCHOWSKI_ROCKETTE), OBUCHOWSKI_ROCKETTE)


def _sheet(results: Results, document: Document, _: Curve) -> Sheet:
    study, labels = reader_study(results, document), document.labels()
    level, rows, notes = document.settings.uncertainty.level, list[list[Cell]](), []
    for curve in study.tests:
        assert curve.average
        mean = mean_of_readers(results, curve.average, document.settings)
        area = auc_or_reason(area_of(results, curve.source))
        rows.append([labels[curve.key], area, *_cells(mean), None, None])
        if isinstance(mean, NotEstimable) and not study.pairs:
            notes.append(f"{labels[curve.key]} has no interval: {mean.reason}.")
    p_values = _p_values(study.pairs)
    for pair, p, adjusted in zip(study.pairs, p_values, holm(p_values), strict=True):
        name, found = " − ".join(pair_names(pair, labels)), pair.difference
        tested = isinstance(found, ReaderMean)
        value = found.value if isinstance(found, ReaderMean) else None
        rows.append([name, value, *_cells(found), *([p, adjusted] if tested else [None] * 2)])
    columns = [
        SheetColumn("test", "Test or difference"),
        SheetColumn("auc", "AUC", words.rate),
        interval_column("auc", level),
        SheetColumn("se", "Standard error", words.rate, files_only=True),
        SheetColumn("df", "df", words.number, files_only=True),
        SheetColumn("p", "p", words.p_value, files_only=not study.pairs),
        holm_column(len(study.pairs), "differences"),
    ]
    if len(study.pairs) == 1:
        notes.append(pair_verdict(study.pairs[0], labels, level))
    else:
        reasons = dict.fromkeys(p.reason for p in p_values if isinstance(p, NotEstimable))
        notes += [f"Not tested, as {reason}." for reason in reasons]
    if study.tests[1:] and study.is_single and isinstance(test := study.overall, ReaderTest):
        notes.append(
            f"Between the tests: F = {words.number(test.statistic)} on {test.df} and "
            f"{words.number(test.df2)} df, {words.p_statement(test.p)}."
        )
    notes.append(f"{_method(study.pairs).name}, with readers and cases random.")
    return sheet_of_rows(columns, rows, " ".join(notes))


def readers_record(results: Results, document: Document) -> Record:
    """The report's part on all tests together. Empty where there are no readers."""
    if not has_readers(document):
        return {}
    study, labels = reader_study(results, document), document.labels()
    level, overall = document.settings.uncertainty.level, study.overall

    def test(curve: Curve) -> Record:
        assert curve.average
        mean = mean_of_readers(results, curve.average, document.settings)
        return {
            "name": curve.full_name,
            "auc": auc_or_reason(area_of(results, curve.source)),
            **dict(zip(("auc_ci", "auc_se", "df"), _cells(mean), strict=True)),
            "readers": [
                {"name": reader_name(one), "auc": auc_or_reason(area_of(results, one))}
                for one in curve.average.members
            ],
        }

    def difference(pair: ReaderPair, p: Cell, adjusted: Cell) -> Record:
        found = pair.difference
        return {
            "first": pair.first.full_name,
            "second": pair.second.full_name,
            "difference": found.value if isinstance(found, ReaderMean) else found,
            **dict(zip(("difference_ci", "se", "df"), _cells(found), strict=True)),
            "p": p,
            "p_holm": adjusted,
            "verdict": pair_verdict(pair, labels, level),
        }

    p_values = _p_values(study.pairs)
    record = {
        key: getattr(overall, key) if isinstance(overall, ReaderTest) else overall
        for key in ("statistic", "df", "df2", "p")
    }
    record |= {
        "method": _method(study.pairs),
        "tests": [*map(test, study.tests)],
        "differences": [*map(difference, study.pairs, p_values, holm(p_values))],
    }
    return {"readers": record}


def _sentences(reported: Reported) -> Iterator[str]:
    study = reader_study(reported.results, reported.document)
    tested = [pair for pair in study.pairs if isinstance(pair.difference, ReaderMean)]
    yield "Each reader-averaged curve was the vertical average of the readers' own curves."
    if tested:
        yield f"Differences in the readers' mean AUC were tested by {_method(tested).cited}."
    elif methods := reported.methods("readers"):
        yield f"The CI of the readers' mean AUC used {methods}."
    if alone := dict.fromkeys(reported.labels[one.first.key] for one in tested if one.first.series):
        yield f"{words.named([*alone])} entered as a test with no variation between readers."
    if tested[1:]:
        yield f"P values were adjusted for these {len(tested)} differences by Holm's method."


READERS = TableKind(
    "readers",
    "Readers",
    _sheet,
    lambda document, _: ("level", "ci"),
    lambda document, _: has_readers(document),
    caption="The readers' mean AUC under each test, and the differences",
    sentences=_sentences,
)
