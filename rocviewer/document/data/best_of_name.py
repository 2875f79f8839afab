"""Where rows repeat a name, as the poses of a docked molecule do, each name may count once."""

from collections.abc import Collection

from msgspec.structs import replace

from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series, Source
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.tables.dialects.docking import is_molecule_name


def repeats_names(source: Source) -> bool:
    """Not over folds, where a repeat is another prediction, nor in a table of counts or classes."""
    if source.series is None or source.series.panel:
        return False
    data = source.series.dataset
    return data.clusters is not None and not (data.folds or data.classes) and data.counts is None


def looks_like_poses(source: Source) -> bool:
    """The best of a patient's visits is seldom what is wanted, so only these get the offer."""
    series = source.series
    if series is None or series.best_of_name or not repeats_names(source):
        return False
    return is_molecule_name(series.dataset.cluster_column or "")


def keep_best(document: Document, data: Collection[Dataset | Points], best: bool) -> Document:
    """For all the curves of this data, so that they can still be compared and averaged."""

    def changed(series: Series) -> Series:
        fits = series.dataset in data and (repeats_names(series) or not best)
        return replace(series, best_of_name=best) if fits else series

    return document.mapped(changed)
