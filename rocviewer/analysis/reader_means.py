"""Readers' curves lined up case by case, and the interval of their mean AUC."""

from collections.abc import Callable
from functools import partial

import numpy as np
import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.cases import Counted, cases_of, counted
from rocviewer.analysis.scope import take
from rocviewer.document.settings import Settings
from rocviewer.document.sources.kinds import Average, Series
from rocviewer.stats.auc.delong import auc_covariance, placements
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.studies.readers import ReaderMean, reader_mean


class Ratings(Struct, frozen=True, eq=False):
    """Of several curves on the same cases."""

    aucs: Floats
    covariance: Floats
    smaller_class: float


def reader_name(series: Series) -> str:
    """With a column for each reader, it is that column's."""
    readers = series.dataset.readers
    if readers is None or series.reader is None:
        return series.score_name
    return readers.names[series.reader]


def mean_of_readers(
    results: Results, average: Average, settings: Settings
) -> ReaderMean | NotEstimable:
    return _mean(results, average, settings.uncertainty.level, settings.interval == "wald")


@cached("Analysing the readers")
def _mean(
    results: Results, average: Average, level: float, wald: bool
) -> ReaderMean | NotEstimable:
    if len(average.members) < 2:
        return NotEstimable("there is only one reader")
    if isinstance(found := ratings_of(results, average.members), NotEstimable):
        return found
    return reader_mean(found.aucs, found.covariance, found.smaller_class, level, wald)


@cached("Analysing the readers")
def ratings_of(results: Results, members: tuple[Series, ...]) -> Ratings | NotEstimable:
    """Every curve must have every case, once. Otherwise it says what is missing."""
    curves = []
    for series, found in zip(members, results.each(counted, members), strict=True):
        if not isinstance(found, Counted):
            return NotEstimable(f"for {_who(series)}, {found.reason}")
        curves.append(found)
    names = _case_names(results, members)
    if isinstance(names, NotEstimable):
        return names
    cases_text = partial(_cases_text, results, members, names)
    if reason := _gap(members, names, cases_text):
        return reason
    samples = [_sorted(one.sample, own) for one, own in zip(curves, names, strict=True)]
    first = samples[0]
    for series, sample in zip(members, samples, strict=True):
        if (differs := sample.positive != first.positive).any():
            cases = cases_text(names[0].sort().filter(differs))
            return NotEstimable(f"{_who(series)} has another truth for {cases}")
        if not all(map(_equal, (first.counts, first.weights), (sample.counts, sample.weights))):
            return NotEstimable(f"the cases have other weights or counts for {_who(series)}")
    placed = [
        placements(replace(sample, clusters=first.clusters), one.tally)
        for sample, one in zip(samples, curves, strict=True)
    ]
    if reason := placed[0].units.too_few:
        return reason
    aucs = np.array([one.auc for one in placed])
    return Ratings(aucs, auc_covariance(placed), min(placed[0].units.kish))


def _case_names(results: Results, members: tuple[Series, ...]) -> list[pl.Series] | NotEstimable:
    data, rows = members[0].dataset, [cases_of(results, series).rows for series in members]
    if all(
        one.dataset is data and one.reader is None and one.group == members[0].group
        for one in members
    ):
        return [pl.Series(take(np.arange(len(data.truth)), own) + 1) for own in rows]
    names = []
    for series, own in zip(members, rows, strict=True):
        if (ids := series.dataset.ids) is None:
            return NotEstimable("no column has the Id role, which says what case each row is of")
        if series.dataset.id_numbering != data.id_numbering:
            return NotEstimable("the project did not keep the names that would match their cases")
        names.append(ids if own is None else ids.gather(own))
    return (
        names if len({one.dtype for one in names}) == 1 else [one.cast(pl.String) for one in names]
    )


def _gap(
    members: tuple[Series, ...], names: list[pl.Series], cases_text: Callable[[pl.Series], str]
) -> NotEstimable | None:
    everyone = pl.concat(names).drop_nulls().unique()
    gaps = []
    for series, own in zip(members, names, strict=True):
        if own.null_count():
            return NotEstimable(f"a rating by {_who(series)} has no id")
        if own.n_unique() < len(own):
            cases = cases_text(own.filter(own.is_duplicated()).unique())
            return NotEstimable(f"{_who(series)} rated {cases} more than once")
        if len(own) < len(everyone):
            cases = cases_text(everyone.filter(~everyone.is_in(own.implode())))
            gaps.append(f"{_who(series)} has no rating of {cases}")
    more = f"; {words.counted_noun(len(gaps) - 2, 'other')} lack some too" * (len(gaps) > 2)
    return NotEstimable("; ".join(gaps[:2]) + more) if gaps else None


def _cases_text(
    results: Results, members: tuple[Series, ...], names: list[pl.Series], wanted: pl.Series
) -> str:
    """By a line of each. Their names would reach reports, which are sent to others."""
    data = members[0].dataset
    if any(series.dataset is not data for series in members):
        return words.counted_noun(len(wanted), "case")
    lines = np.concatenate([take(data.lines, cases_of(results, one).rows) for one in members])
    ratings = pl.DataFrame({"name": pl.concat(names), "line": lines})
    own = ratings.filter(pl.col("name").is_in(wanted.implode()))
    firsts = own.group_by("name").min()["line"].sort()
    shown = [*firsts.head(3).cast(pl.String), *[f"{len(firsts) - 3:,} more"] * (len(firsts) > 3)]
    plural = "s" * (len(firsts) > 1)
    return f"the case{plural} on line{plural} {words.listed(shown)}"


def _who(series: Series) -> str:
    data = series.dataset
    who = f"“{series.score_name}”" if series.reader is None else f"reader {reader_name(series)}"
    if data.groups and series.group is not None:
        return f"{who} ({data.groups.names[series.group]})"
    return f"{who} ({series.score_name})" if series.reader is not None and data.scores[1:] else who


def _sorted(sample: Sample, names: pl.Series) -> Sample:
    order = names.arg_sort().to_numpy().astype(np.intp)
    columns = "scores", "positive", "counts", "weights", "clusters"
    return replace(sample, **{name: take(getattr(sample, name), order) for name in columns})


def _equal(one: Floats | None, other: Floats | None) -> bool:
    return one is other or (one is not None and other is not None and np.allclose(one, other))
