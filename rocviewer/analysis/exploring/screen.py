"""Many markers ranked by their distance from chance, with no curve for each."""

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple, replace
from numpy.typing import NDArray

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of, class_names
from rocviewer.analysis.facts import classes_text
from rocviewer.analysis.rows_text import chosen_rows
from rocviewer.analysis.sheets.declaration import Record
from rocviewer.analysis.sheets.sheet import Block, Sheet, SheetColumn, interval_column
from rocviewer.document.data.proposals import at_horizon
from rocviewer.document.sources.kinds import Series
from rocviewer.errors import InputError
from rocviewer.stats.auc.screen import (
    BENJAMINI_HOCHBERG,
    MarkerAreas,
    benjamini_hochberg,
    delong_moments,
    far_tail_p,
    marker_areas,
    one_marker,
)
from rocviewer.stats.core.estimate import Interval, NotEstimable
from rocviewer.stats.core.method import Method
from rocviewer.stats.core.sample import Floats
from rocviewer.tables.conditions import conditions_text
from rocviewer.tables.dataset import Score

_BLOCK_CELLS = 1 << 16
_LIMITS = Method("as for one curve's AUC", "the default interval of an AUC")
_ONE_CLASS = NotEstimable("one class has no score")


class Screen(Struct, frozen=True, eq=False):
    """Best first. Each AUC and its limits are in the marker's own direction."""

    series: Series
    """The rows and the classes. Its dataset has no markers."""
    names: NDArray[np.object_]
    lower: NDArray[np.bool_]
    areas: MarkerAreas
    q: Floats
    by_t: bool
    """Some q rests on a larger p than the one shown, as the classes are unequal."""
    level: float
    classes: str
    scope: tuple[str, ...]
    """What sets its rows and classes apart from the dataset's own, in words."""

    @property
    def question(self) -> str:
        chosen = conditions_text(self.series.dataset.recipe.roles.filter)
        rows = self.scope[: -1 if self.series.contrast else None]
        return " · ".join(filter(None, [self.classes, chosen, *rows]))


def screen_of(results: Results, series: Series, level: float) -> Screen:
    """For a series of a dataset that has `markers`. Not for the GUI thread."""
    data, markers = series.dataset, series.dataset.markers
    assert markers
    if data.readers:
        raise InputError(data.name, "a screen cannot rank the ratings of several readers")
    if series.keeps_best:
        raise InputError(data.name, "a screen ranks every row, and not each name's best score")
    if data.follow_up and series.horizon is None:
        if len(data.recipe.roles.horizons) != 1:
            cause = "a screen needs a single horizon. In the window, screen from a curve at one"
            raise InputError(data.name, cause)
        series = replace(series, horizon=data.recipe.roles.horizons[0])
    everyone = Score("", np.zeros(len(data.truth)))
    bare = replace(data, markers=None, scores=(everyone,))
    series = replace(series, dataset=bare, score=0, lower=False, fold=None, period=None)
    cases = cases_of(results, series)
    if isinstance(sample := cases.sample, NotEstimable):
        raise InputError(data.name, f"nothing can be screened, as {sample.reason}")
    rows = slice(None) if cases.rows is None else cases.rows
    plain = sample.mass is None and sample.clusters is None
    step = max(_BLOCK_CELLS // len(sample.scores), 1)

    def block(results: Results, start: int) -> Floats:
        results.progress(0.0)
        scores = np.ascontiguousarray(markers.values[rows, start : start + step].T)
        if plain:
            return delong_moments(scores, sample.positive)
        return np.array([one_marker(sample, own, level) for own in scores]).T

    parts = np.concatenate(results.each(block, range(0, len(markers.names), step)), axis=1)
    found = marker_areas(parts, level) if plain else MarkerAreas(*parts)
    lower = found.auc < 0.5
    area = np.where(lower, 1 - found.auc, found.auc)
    order = np.argsort(-area.round(12), kind="stable")
    limits = np.where(lower, (1 - found.high, 1 - found.low), (found.low, found.high))
    columns = area, *limits, *astuple(found)[3:]
    tails = far_tail_p(found)
    question = f"{series.truth_column}: {classes_text(series, cases)}"
    scope = chosen_rows(results, series, filtered=False)
    scope += [" vs ".join(class_names(series))] if series.contrast else []
    scope += [] if series.horizon is None else [at_horizon(data, series.horizon).strip()]
    return Screen(
        series,
        np.array(markers.names, object)[order],
        lower[order],
        MarkerAreas(*(column[order] for column in columns)),
        benjamini_hochberg(tails)[order],
        bool(np.any(tails > found.p)),
        level,
        question,
        tuple(scope),
    )


def screen_sheet(screen: Screen, rows: NDArray[np.intp] | None = None) -> Sheet:
    """Of these places in the ranking, or of all."""
    shown, areas = np.arange(len(screen.names)) if rows is None else rows, screen.areas

    def block(start: int, stop: int) -> Block:
        at = shown[start:stop]
        known = (~np.isnan(areas.auc[at])).tolist()
        limits = zip(known, areas.low[at].tolist(), areas.high[at].tolist(), strict=True)
        return [
            at + 1,
            screen.names[at].tolist(),
            [
                words.direction(one) * has
                for one, has in zip(screen.lower[at].tolist(), known, strict=True)
            ],
            areas.auc[at],
            [Interval(low, high, _LIMITS) if has else _ONE_CLASS for has, low, high in limits],
            *(column[at] for column in (areas.p, screen.q, areas.positives, areas.negatives)),
        ]

    columns = (
        SheetColumn("rank", "Rank", words.count),
        SheetColumn("score", "Marker"),
        SheetColumn("direction", "Positive if", help="The direction that gives the larger AUC"),
        SheetColumn("auc", "AUC", words.area),
        interval_column("auc", screen.level),
        SheetColumn("p", "p", words.p_value, help="Two-sided, against an AUC of 0.5"),
        SheetColumn("q", "q", words.p_value, help="The false discovery rate, over all the markers"),
        SheetColumn("positives", "Pos.", words.count, help="Positive cases with a value"),
        SheetColumn("negatives", "Neg.", words.count, help="Negative cases with a value"),
    )
    error = "DeLong" if screen.series.dataset.clusters is None else "Obuchowski"
    note = (
        f"Each direction was chosen on this data, and the best of many AUCs runs high. Intervals "
        f"and p: {error} logit, widened to Newcombe's where few cases are misplaced. "
        f"q: {BENJAMINI_HOCHBERG.name}"
        f"{', after referring the logit to t for the unequal classes (our rule)' * screen.by_t}."
    )
    return Sheet(columns, len(shown), block, note, key="screen", title="Screen")


def screen_rows(screen: Screen, search: str, column: str, descending: bool) -> NDArray[np.intp]:
    """The markers whose names hold `search`, in the order of a column of the sheet."""
    names, areas = [name.casefold() for name in screen.names], screen.areas
    rows = np.flatnonzero([search.casefold() in name for name in names])
    if column == "score":
        return np.array(sorted(rows.tolist(), key=names.__getitem__, reverse=descending), np.intp)
    others = {
        "rank": np.arange(len(names)),
        "direction": screen.lower,
        "auc_ci": areas.low,
        "q": screen.q,
    }
    values = (others[column] if column in others else getattr(areas, column))[rows].astype(float)
    return rows[np.argsort(-values if descending else values, kind="stable")]


def screen_records(screen: Screen) -> list[Record]:
    """Of plain values. A marker that one class lacks has nulls."""
    areas = screen.areas
    columns = screen.names, screen.lower, areas.auc, areas.low, areas.high, areas.p, screen.q
    sizes = areas.positives.astype(int), areas.negatives.astype(int)
    rows = zip(*(column.tolist() for column in (*columns, *sizes)), strict=True)
    lacking = dict.fromkeys(("direction", "auc", "auc_ci", "p", "q"))
    return [
        {
            "score": name,
            "direction": words.direction(lower),
            "auc": area,
            "auc_ci": [low, high],
            "p": p,
            "q": q,
            "positives": m,
            "negatives": n,
        }
        | ({} if m and n else lacking | {"not_estimable": {"auc": _ONE_CLASS.reason}})
        for name, lower, area, low, high, p, q, m, n in rows
    ]
