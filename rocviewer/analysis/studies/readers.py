"""The tests of a reader study: between its tests, and of an algorithm against the readers."""

from itertools import combinations

import numpy as np
from msgspec import Struct

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.comparing.verdicts import finding
from rocviewer.analysis.reader_means import Ratings, ratings_of, reader_name
from rocviewer.document.curve import Curve
from rocviewer.document.data.proposals import MEAN_OF_READERS
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Average, Series
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.studies.readers import ReaderMean, ReaderTest, reader_difference, reader_test

_MOST_ALGORITHMS = 20


class ReaderPair(Struct, frozen=True):
    first: Curve
    second: Curve
    difference: ReaderMean | NotEstimable
    test: ReaderTest | NotEstimable
    """The analysis that the difference is part of."""


class ReaderStudy(Struct, frozen=True):
    tests: list[Curve]
    """The graphed means of readers."""
    pairs: list[ReaderPair]

    @property
    def is_single(self) -> bool:
        """All its tests were analysed together."""
        return len({_question(curve.source.members[0]) for curve in self.tests}) == 1

    @property
    def overall(self) -> ReaderTest | NotEstimable | None:
        """Between all tests or, where there is one, between it and the first algorithm."""
        return self.pairs[0].test if self.pairs else None


def reader_study(results: Results, document: Document) -> ReaderStudy:
    level = document.settings.uncertainty.level
    tests = [curve for curve in document.graphed if curve.is_mean_of("readers")]
    means = tuple(curve.average for curve in tests if curve.average)
    studies: dict[object, list[Curve]] = {}
    for curve in tests:
        studies.setdefault(_question(curve.source.members[0]), []).append(curve)
    pairs = []
    for alike in (alike for alike in studies.values() if alike[1:]):
        found = _analysed(results, tuple(curve.average for curve in alike if curve.average), None)
        pairs += _pairs(alike, found, level)
    for algorithm in _algorithms(document):
        assert algorithm.series
        own = {
            curve.key for curve in tests if _same_test(algorithm.series, curve.source.members[0])
        }
        for curve, mean in zip(tests, means, strict=True):
            if own and curve.key not in own:
                continue
            if own and _question(algorithm.series) != _question(mean.members[0]):
                continue
            found = _analysed(results, (mean,), algorithm.series)
            # A curve of another file that lacks these cases is no part of this study.
            if algorithm.source.data is mean.data or not isinstance(found, NotEstimable):
                pairs += _pairs([algorithm, curve], found, level)
    return ReaderStudy(tests, pairs)


def pair_names(pair: ReaderPair, labels: dict[int, str]) -> tuple[str, str]:
    """Between two tests it goes without saying that both are means."""
    ending = f": {MEAN_OF_READERS}" * pair.first.is_mean_of("readers")
    return labels[pair.first.key].removesuffix(ending), labels[pair.second.key].removesuffix(ending)


def pair_verdict(pair: ReaderPair, labels: dict[int, str], level: float) -> str:
    (first, second), found = pair_names(pair, labels), pair.difference
    if isinstance(found, NotEstimable):
        return f"{first} and {second} cannot be compared: {found.reason}."
    evidence = f"{words.stated_interval(found.interval, level)}, {words.p_statement(found.p)}"
    figures = f"difference {words.beside(words.rate, found.value, found.interval)}, {evidence}"
    return finding(first, second, "AUC", figures, found.value if found.p < 1 - level else None)


def _question(series: Series) -> object:
    """Curves of fewer cases, or of other classes, are a study of their own."""
    return frozenset(one.column for one in series.subsets), series.contrast, series.horizon


def _algorithms(document: Document) -> list[Curve]:
    """The graphed curves that are none of the readers."""
    readers = {
        one
        for curve in document.curves
        if curve.is_mean_of("readers")
        for one in curve.source.members
    }
    return [
        curve
        for curve in document.graphed
        if curve.series and curve.series not in readers and not curve.is_faint
        if not curve.series.is_cross_validated
    ][:_MOST_ALGORITHMS]


def _same_test(algorithm: Series, reader: Series) -> bool:
    """An algorithm that rated under each test meets the readers of that test alone."""
    return algorithm.dataset is reader.dataset and algorithm.group == reader.group


def _pairs(
    curves: list[Curve], found: tuple[ReaderTest, list[float]] | NotEstimable, level: float
) -> list[ReaderPair]:
    if isinstance(found, NotEstimable):
        return [ReaderPair(*two, found, found) for two in combinations(curves, 2)]
    test, means = found
    return [
        ReaderPair(first, second, reader_difference(ours, theirs, test, level), test)
        for (first, ours), (second, theirs) in combinations(zip(curves, means, strict=True), 2)
    ]


@cached("Analysing the readers")
def _analysed(
    results: Results, tests: tuple[Average, ...], algorithm: Series | None
) -> tuple[ReaderTest, list[float]] | NotEstimable:
    """With each test's mean AUC. An algorithm is a test under which all readers rate alike."""
    rows = _by_reader(tests)
    if isinstance(rows, NotEstimable):
        return rows
    rows = [[algorithm] * len(rows[0]), *rows] if algorithm else rows
    members = tuple(dict.fromkeys(series for row in rows for series in row))
    if not isinstance(ratings := ratings_of(results, members), Ratings):
        return ratings
    places = [members.index(series) for row in rows for series in row]
    aucs = ratings.aucs[places].reshape(len(rows), -1)
    test = reader_test(aucs, ratings.covariance[np.ix_(places, places)], ratings.smaller_class)
    return (test, aucs.mean(axis=1).tolist()) if isinstance(test, ReaderTest) else test


def _by_reader(means: tuple[Average, ...]) -> list[list[Series]] | NotEstimable:
    """A row for each test. Readers that have a column each are matched in their order."""
    if min(len(mean.members) for mean in means) < 2:
        return NotEstimable("there is only one reader")
    rows = [
        {
            f"number {place}" if series.reader is None else reader_name(series): series
            for place, series in enumerate(mean.members, 1)
        }
        for mean in means
    ]
    readers = dict.fromkeys(name for row in rows for name in row)
    if absent := [name for name in readers if any(name not in row for row in rows)]:
        who = f"reader{'s' * (len(absent) > 1)} {words.named(absent)}"
        return NotEstimable(f"{who} did not rate under every test")
    return [[row[name] for name in readers] for row in rows]
