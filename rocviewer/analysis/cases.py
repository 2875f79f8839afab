"""The cases that a series is computed from, and the rows that it leaves out."""

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.horizon import CENSORED, NO_FOLLOW_UP, by_text, censoring_weights, truth_by
from rocviewer.analysis.panel_model import (
    FittedPanel,
    fitted_panel,
    frozen_scores,
    has_every_input,
    seen_rows,
    unusable_values,
)
from rocviewer.analysis.scope import Rows, scope, take
from rocviewer.document.sources.kinds import Series, Source
from rocviewer.document.sources.panel import PanelModel
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.stats.core.sample import Floats, Sample
from rocviewer.stats.core.tally import Tally, tally
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, OTHER_CLASS, POSITIVE

Mask = NDArray[np.bool_]

MISSING_TRUTH = "missing truth"
CENSORED_EARLY = "censored"
FITTED_THE_PANEL = "fitted the panel"


class Cases(Struct, frozen=True):
    rows: Rows
    """The dataset's row of each row of the sample."""
    sample: Sample | NotEstimable
    positives: int
    negatives: int
    left_out: dict[str, int]
    """How many, by reason. A row counts as often as its count column says."""
    clusters: int | None
    followed: Rows
    """The rows of the sample, and at a horizon also the censored, on whom its weights depend."""
    single_class: Sample | None = None
    """The cases, where they are all of one class."""
    failure: NotEstimable | None = None
    """Why there is no sample, where a lack of cases is not the cause."""

    @property
    def excluded(self) -> int:
        return sum(self.left_out.values())


class Counted(Struct, frozen=True):
    """A series that has both classes."""

    sample: Sample
    tally: Tally


def truth_in(series: Series, rows: Rows) -> NDArray[np.int8]:
    data = series.dataset
    if series.horizon is not None:
        return truth_by(series, rows)
    truth = take(series.truth, rows)
    if data.classes is None or series.contrast:
        return truth
    codes = take(data.classes.codes, rows)
    positive = codes == series.score
    own: NDArray[np.int8] = positive.astype(np.int8)
    if series.rival is not None:
        own[~positive & (codes != series.rival)] = OTHER_CLASS
    own[truth == NO_TRUTH] = NO_TRUTH
    return own


def truth_column(source: Source) -> str | None:
    """None for ready-made points, and where each class came in a column or file of its own."""
    series, recipe = next(iter(source.members), None), source.data.recipe
    by_class = recipe.negative_file or recipe.roles.positive_column
    return series.truth_column if series and (series.contrast or not by_class) else None


def class_names(series: Series) -> tuple[str, str]:
    """The positive and the negative class, in the user's words."""
    data = series.dataset
    if series.horizon is not None:
        event, _ = class_names(replace(series, horizon=None))
        return f"{event} {by_text(series)}", f"no event {by_text(series)}"
    if series.contrast:
        return series.contrast.positive_name, series.contrast.negative_name
    if data.classes is None:
        own = series.label or data
        return own.positive, own.negative
    names = data.classes.names
    return names[series.inputs[0]], "the rest" if series.rival is None else names[series.rival]


def reasons_to_leave_out(
    series: Series, rows: Rows, truth: NDArray[np.int8], scores: Floats
) -> dict[str, Mask]:
    """Disjoint masks over `rows`, for the reasons that occur."""
    reasons = {}
    unusable = np.isnan(scores)
    if len(truth) and truth.min() < NEGATIVE:
        reasons = {MISSING_TRUTH: truth == NO_TRUTH, "another class": truth == OTHER_CLASS}
        unusable &= (truth >= NEGATIVE) | (truth == CENSORED)
        reasons["missing follow-up time"] = truth == NO_FOLLOW_UP
        reasons[CENSORED_EARLY] = (truth == CENSORED) & ~unusable
    reasons["missing score"] = unusable
    if series.panel and (seen := seen_rows(series.panel, series.dataset, rows)) is not None:
        reasons |= {"missing score": unusable & ~seen, FITTED_THE_PANEL: unusable & seen}
    if series.dataset.weights is not None:
        weightless = take(series.dataset.weights, rows) == 0
        reasons["weight of 0"] = weightless & ~unusable & (truth >= NEGATIVE)
    return {reason: mask for reason, mask in reasons.items() if mask.any()}


@cached("Counting cases")
def cases_of(results: Results, series: Series) -> Cases:
    return cases_in(results, series, scope(results, series))


def cases_in(results: Results, series: Series, rows: Rows) -> Cases:
    cases = _scored_cases(results, series, rows, scores_of(results, series, rows))
    failure = None
    if series.is_cross_validated:
        failure = fit if isinstance(fit := panel_fit(results, series), NotEstimable) else None
    elif series.panel:
        failure = unusable_values(series.panel, series.dataset, cases.rows)
    return replace(cases, sample=failure, single_class=None, failure=failure) if failure else cases


def scores_of(results: Results, series: Series, rows: Rows) -> Floats:
    """NaN where a row has none. Those of a panel that cannot be fitted mean nothing else."""
    data, panel = series.dataset, series.panel
    if panel is None:
        return take(data.scores[series.inputs[0]].values, rows)
    if panel.frozen:
        return frozen_scores(panel, data, rows)
    if isinstance(fitted := panel_fit(results, series), FittedPanel):
        return take(fitted.scores, rows)
    return np.where(has_every_input(panel, data, rows), 0.0, np.nan)


def panel_fit(results: Results, series: Series) -> FittedPanel | NotEstimable:
    """A fold or a period takes the scores of the whole, or monitoring would follow many models."""
    return _panel_fit(results, replace(series, fold=None, period=None, lower=False))


def model_of(results: Results, series: Series) -> PanelModel | NotEstimable:
    assert series.panel
    if series.panel.frozen:
        return series.panel.frozen.model
    fitted = panel_fit(results, series)
    return fitted.model if isinstance(fitted, FittedPanel) else fitted


@cached("Fitting the panel")
def _panel_fit(results: Results, series: Series) -> FittedPanel | NotEstimable:
    data, panel, rows = series.dataset, series.panel, scope(results, series)
    assert panel
    cases = _scored_cases(
        results, series, rows, np.where(has_every_input(panel, data, rows), 0.0, np.nan)
    )
    if isinstance(cases.sample, NotEstimable):
        return cases.sample
    return fitted_panel(panel, data, cases.rows, cases.sample, results.progress)


def _scored_cases(results: Results, series: Series, rows: Rows, scores: Floats) -> Cases:
    data, truth = series.dataset, truth_in(series, rows)
    counts = take(data.counts, rows)
    reasons = reasons_to_leave_out(series, rows, truth, scores)
    left_out = {reason: _total(mask, counts) for reason, mask in reasons.items()}
    dropped = [mask for reason, mask in reasons.items() if reason != CENSORED_EARLY]
    dropped += [counts == 0] if counts is not None else []
    kept = np.flatnonzero(~np.logical_or.reduce(dropped)) if any(map(np.any, dropped)) else None
    followed = rows = _within(rows, kept)
    truth, scores, standing_in = take(truth, kept), take(scores, kept), None
    if series.horizon is not None:
        standing_in, kept = (
            censoring_weights(results, series, rows),
            np.flatnonzero(truth != CENSORED),
        )
        if isinstance(standing_in, np.ndarray):
            standing_in = None if len(kept) == len(truth) else standing_in[kept]
        rows, truth, scores = _within(rows, kept), truth[kept], scores[kept]
    counts = take(data.counts, rows)
    positive = truth == POSITIVE
    positives, negatives = _total(positive, counts), _total(~positive, counts)
    clusters, cluster_count = _repeating_clusters(take(data.clusters, rows), counts)
    weights = take(data.weights, rows)
    if isinstance(standing_in, np.ndarray):
        weights = standing_in if weights is None else weights * standing_in
    sample = Sample(scores, positive, series.lower, counts, weights, clusters)
    left_out = {reason: count for reason, count in left_out.items() if count}
    cases = Cases(rows, sample, positives, negatives, left_out, cluster_count, followed)
    if isinstance(standing_in, NotEstimable):
        return replace(cases, sample=standing_in, failure=standing_in)
    if positives and negatives:
        return cases
    absent = "negative " if positives else "positive " if negatives else ""
    lack, lone = NotEstimable(f"there are no {absent}cases"), sample if absent else None
    return replace(cases, sample=lack, single_class=lone)


def _within(rows: Rows, places: Rows) -> Rows:
    return places if rows is None else take(rows, places)


@cached("Counting the curve")
def counted(results: Results, series: Series) -> Counted | NotEstimable:
    sample = cases_of(results, series).sample
    return Counted(sample, tally(sample)) if isinstance(sample, Sample) else sample


def both_classes(results: Results, series: Series) -> Counted:
    """`counted`, where the series is known to have a curve."""
    cases = counted(results, series)
    assert isinstance(cases, Counted)
    return cases


def _repeating_clusters(
    codes: NDArray[np.int32] | None, counts: Floats | None
) -> tuple[NDArray[np.int32] | None, int | None]:
    """The codes and the number of clusters, unless every cluster is a single case."""
    if codes is None:
        return None, None
    clusters = int(np.count_nonzero(np.bincount(codes)))
    cases = len(codes) if counts is None else counts.sum()
    return (codes, clusters) if clusters < cases else (None, None)


def _total(mask: Mask, counts: Floats | None) -> int:
    return int(np.count_nonzero(mask) if counts is None else counts.sum(where=mask))
