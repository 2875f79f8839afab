"""Saying who the readers are: averaging curves as readers, or setting one apart as an algorithm."""

from collections.abc import Sequence

from msgspec.structs import replace

from rocviewer.analysis.reader_means import reader_name
from rocviewer.analysis.studies.combining import rows_and_classes
from rocviewer.document import edits
from rocviewer.document.curve import Curve, Family
from rocviewer.document.data.loading import add_curves
from rocviewer.document.data.proposals import MEAN_OF_READERS, Proposal
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Average, Series
from rocviewer.tables.dataset import Dataset


def can_be_readers(curves: Sequence[Curve]) -> bool:
    """Scores of the same rows, as in a table with a column for each reader."""
    series = [one.series for one in curves if one.series and not (one.is_faint or one.series.panel)]
    alike = len({*map(rows_and_classes, series)}) == 1 and not series[0].dataset.classes
    return alike and len({one.score for one in series}) == len(curves) > 1


def as_readers(document: Document, curves: Sequence[Curve]) -> tuple[Document, int]:
    """The curves become a family under their mean, whose key is given. Raises `InputError`."""
    own = [curve.series for curve in document.curves if curve in curves and curve.series]
    family = Family(0, f"{own[0].dataset.name}: readers", "readers")
    proposals = [Proposal(MEAN_OF_READERS, Average(tuple(own), "readers"), (), family)]
    proposals += [Proposal(one.score_name, one, (), family, "faint") for one in own]
    rest = edits.remove(document, [curve.key for curve in curves])
    added = add_curves(rest, proposals)
    return added, added.curves[len(rest.curves)].key


def can_set_apart(document: Document, curve: Curve) -> bool:
    """Two readers must remain."""
    means = (one.source.members for one in document.curves if one.is_mean_of("readers"))
    return any(curve.series in members and len(members) > 2 for members in means)


def set_apart(document: Document, name: str, data: Dataset) -> Document:
    """This reader leaves every mean of the dataset, and is tested against them."""

    def is_it(series: Series | None) -> bool:
        return series is not None and series.dataset is data and reader_name(series) == name

    def without(curve: Curve) -> Curve:
        if not (curve.average and curve.is_mean_of("readers")):
            return curve
        others = tuple(one for one in curve.average.members if not is_it(one))
        return replace(
            curve, source=replace(curve.average, members=others or curve.average.members)
        )

    own = [curve for curve in document.curves if curve.is_faint and is_it(curve.series)]
    rest = edits.remove(document, [curve.key for curve in own])
    proposals = [Proposal(curve.full_name, curve.source, ()) for curve in own]
    return add_curves(replace(rest, curves=tuple(map(without, rest.curves))), proposals)
