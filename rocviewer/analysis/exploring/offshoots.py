"""Curves that follow from others: of fewer cases, of subgroups, or of other classes.

Those that give offshoots pass over the rows, and are not for the GUI thread.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import truth_in
from rocviewer.analysis.scope import scope
from rocviewer.document.curve import Curve, Family
from rocviewer.document.data.columns import OtherColumn, subset_of
from rocviewer.document.data.loading import add_curves
from rocviewer.document.data.proposals import Proposal
from rocviewer.document.document import Document
from rocviewer.document.sources.kinds import Series, Source
from rocviewer.document.sources.subsets import Contrast, Subset, shared_class
from rocviewer.tables.conditions import Condition, conditions_text
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, POSITIVE

Conditions = tuple[Condition, ...]


class Offshoot(Struct, frozen=True):
    parent: Curve
    proposal: Proposal


def restricted(source: Source, *subsets: Subset) -> Source:
    """The same curve, of only the rows that are in these subsets."""
    return source.mapped(lambda series: series.within(*subsets))


def of_cases(
    curves: Sequence[Curve], chosen: Sequence[tuple[OtherColumn, Conditions]], label: str
) -> list[Offshoot]:
    """A column that is blank throughout one class chooses among the other class alone."""
    subset = cache(subset_of)

    def source(curve: Curve) -> Source:
        shared = [shared_in(column, curve.source.members[0]) for column, _ in chosen]
        whole = [found[0] if found and found[1] < 0 else None for found in shared]
        pairs = zip(chosen, whole, strict=True)
        return restricted(curve.source, *(subset(*one, side) for one, side in pairs))

    return _renamed(curves, source, label)


def of_subset(curve: Curve, subset: Subset) -> Offshoot:
    name = f"{curve.full_name}, {conditions_text(subset.conditions)}"
    return Offshoot(curve, Proposal(name, restricted(curve.source, subset), ()))


def of_subgroups(
    curves: Sequence[Curve], column: OtherColumn, subgroups: Mapping[str, Conditions]
) -> list[Offshoot]:
    """A family for each curve. A subgroup in which the curve has no case of its own is left out."""
    subset = cache(partial(subset_of, column))

    def family(curve: Curve) -> Iterator[Offshoot]:
        series = curve.source.members[0]
        shared, _ = shared_in(column, series) or (None, None)
        own = truth_in_scope(series)
        home = Family(curve.key, f"{curve.full_name} by {column.name}", "groups")
        for name, conditions in subgroups.items():
            part = subset(conditions, shared)
            truth = own[part.rows]
            if ((truth >= NEGATIVE) & (truth != shared)).any():
                yield Offshoot(curve, Proposal(name, restricted(curve.source, part), (), home))

    whole = [curve for curve in curves if not curve.is_faint] or curves
    return [offshoot for curve in whole for offshoot in family(curve)]


def of_classes(curves: Sequence[Curve], contrast: Contrast) -> list[Offshoot]:
    @cache
    def turned(subset: Subset) -> Subset:
        """The class that stays whole is the one with no case among the chosen rows."""
        sizes = {side: (contrast.truth[subset.rows] == side).sum() for side in (NEGATIVE, POSITIVE)}
        absent = (side for side in sizes if not sizes[side])
        return subset if subset.shared is None else replace(subset, shared=next(absent, None))

    def change(series: Series) -> Series:
        subsets = tuple(map(turned, series.subsets))
        return replace(series, contrast=contrast, rival=None, subsets=subsets)

    label = f"{contrast.positive_name} vs {contrast.negative_name}"
    plain = [one for one in curves if not one.average or one.average.kind in ("folds", "readers")]
    return _renamed(plain, lambda curve: curve.source.mapped(change), label)


def overall(curves: Sequence[Curve]) -> list[Offshoot]:
    """For curves of the subgroups that were made on loading."""
    return [
        Offshoot(curve, Proposal(f"{curve.family.name}, overall", whole, ()))
        for curve in curves
        if curve.family and curve.series and curve.series.group is not None
        if (whole := replace(curve.series, group=None, fold=None))
    ]


def add_offshoots(document: Document, offshoots: Sequence[Offshoot]) -> tuple[Document, list[int]]:
    """With the keys of their curves. Raises `InputError` past the limit of curves.

    Each takes over its parent's cut-off and notes. A curve that is there already is not repeated.
    """
    fresh = {one.proposal.source: one for one in reversed(offshoots)}
    known = [curve.key for curve in document.curves if fresh.pop(curve.source, None)]
    wanted = [one for one in offshoots if fresh.get(one.proposal.source) is one]
    grown, old = add_curves(document, [one.proposal for one in wanted]), len(document.curves)
    curves = [
        replace(one.parent, **{name: getattr(curve, name) for name in _OWN})
        for curve, one in zip(grown.curves[old:], wanted, strict=True)
    ]
    document = replace(grown, curves=(*grown.curves[:old], *curves))
    return document, [*known, *(curve.key for curve in curves)]


def is_renaming(series: Series, contrast: Contrast) -> bool:
    """Whether the contrast has the classes that the series has already."""
    return series.truth_column == contrast.column and np.array_equal(series.truth, contrast.truth)


def with_class_names(document: Document, like: Series, contrast: Contrast) -> Document:
    """All curves of the same classes take the new names, so that they stay comparable."""

    def change(series: Series) -> Series:
        alike = series.dataset is like.dataset and series.contrast == like.contrast
        return replace(series, contrast=contrast) if alike else series

    return document.mapped(change)


def truth_in_scope(series: Series) -> NDArray[np.int8]:
    """Of every row of the dataset. Those that the series is not of have none."""
    rows, truth = scope(Results(), series), np.full(len(series.truth), NO_TRUTH, np.int8)
    truth[slice(None) if rows is None else rows] = truth_in(series, rows)
    return truth


def shared_in(column: OtherColumn, series: Series) -> tuple[int, int] | None:
    """The class that the column does not divide, and its code there."""
    return shared_class(column.codes, series.truth)


_OWN = "key", "name", "source", "style", "graphed", "family", "styled_by_user"


def _renamed(
    curves: Sequence[Curve], source: Callable[[Curve], Source], label: str
) -> list[Offshoot]:
    """Members of a family make a family like it."""
    unseen = not any(curve.graphed for curve in curves)

    def proposal(curve: Curve) -> Proposal:
        made = Proposal(f"{curve.name}, {label}", source(curve), (), None, "own", curve.graphed)
        if family := curve.family:
            home = replace(family, name=f"{family.name}, {label}")
            made = replace(made, name=curve.name, family=home)
            if curve.is_faint or (curve.average and curve.average.kind == "folds"):
                made = replace(made, look="faint" if curve.is_faint else "same colour")
        return replace(made, graphed=True) if unseen else made

    return [Offshoot(curve, proposal(curve)) for curve in curves]
