"""Which curves form a block of rows, and what each is called there."""

from collections.abc import Sequence

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import class_names
from rocviewer.analysis.rows_text import chosen_rows
from rocviewer.document.curve import Curve
from rocviewer.document.document import Document

_JOINTS = " ,:;(·"


def row_blocks(results: Results, document: Document) -> dict[str, list[tuple[str, Curve]]]:
    """By title: a block for each cohort, pair of classes and choice of rows. No single folds."""
    curves, labels = [curve for curve in document.graphed if not curve.is_fold], document.labels()
    facets = [_facets(results, curve, _has_cohorts(curves)) for curve in curves]
    differing = [at for at in range(3) if len({own[at] for own in facets}) > 1]
    titles = [", ".join(filter(None, (own[at] for at in differing))) for own in facets]
    if len(set(titles)) in (1, len(curves)) or not all(curve.series for curve in curves):
        return {"": [(labels[curve.key], curve) for curve in curves]}
    blocks: dict[str, list[tuple[str, Curve]]] = {}
    unsplit = {curve.key: _before_split(labels[curve.key], curve) for curve in curves}
    for title, own, curve in zip(titles, facets, curves, strict=True):
        twins = [unsplit[one.key] for one in curves if _score_of(one) == _score_of(curve)]
        name = _marker_name(unsplit[curve.key], twins, own)
        blocks.setdefault(title, []).append((name, curve))
    for block in blocks.values():
        if len({name for name, _ in block}) < len(block):
            block[:] = [(labels[curve.key], curve) for _, curve in block]
    return blocks


def _score_of(curve: Curve) -> str:
    return curve.series.score_name if curve.series else ""


def _before_split(label: str, curve: Curve) -> str:
    """From "CRP by sex: F" to "CRP"."""
    for subset in curve.series.subsets if curve.series else ():
        label = label.replace(f" by {subset.column}: {curve.name}", "")
    return label


def _has_cohorts(curves: Sequence[Curve]) -> bool:
    """Files with one score each are models, and files with several are cohorts."""
    scores = {(curve.source.data, _score_of(curve)) for curve in curves}
    return len(scores) > len({data for data, _ in scores})


def _facets(results: Results, curve: Curve, cohorts: bool) -> tuple[str, str, str]:
    if (series := curve.series) is None:
        return "", "", ""
    rows = chosen_rows(results, series) + [curve.name] * bool(series.period)
    return (
        series.dataset.name * cohorts,
        " v ".join(class_names(series)),
        ", ".join(rows) or "all cases",
    )


def _marker_name(label: str, twins: Sequence[str], facets: tuple[str, str, str]) -> str:
    """Without what the title of its block says. `twins` are the labels of the same score."""
    cohort = f"{facets[0]}: "
    label, twins = label.removeprefix(cohort), [twin.removeprefix(cohort) for twin in twins]
    shared = min(twins, key=len)
    # What all twins start with is the marker's name, up to where a word ends in them all.
    while shared and not all(
        twin.startswith(shared) and twin[len(shared) :][:1] in ",:;" for twin in twins
    ):
        shared = shared[:-1]
    if twins[1:] and shared:
        return shared
    for facet in reversed(facets[1:]):
        label = label.removesuffix(facet).rstrip(_JOINTS) or label
    return label
