"""Making a panel of a dataset's columns, and freezing it to test it on other cases.

What takes `results` or `progress` passes over the rows, and is not for the GUI thread.
"""

from collections.abc import Collection, Sequence

import numpy as np
import polars as pl
from msgspec.structs import replace

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import cases_of, panel_fit
from rocviewer.analysis.comparing.comparable import apart
from rocviewer.analysis.cutoffs.operating import choose
from rocviewer.analysis.exploring.offshoots import add_offshoots, of_subset
from rocviewer.analysis.panel_model import FittedPanel, log_odds
from rocviewer.analysis.scope import take
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.cutoff import Cutoff
from rocviewer.document.data.columns import OtherColumn, covariate_of, read_columns
from rocviewer.document.data.loading import add_curves
from rocviewer.document.data.proposals import Proposal, at_horizon
from rocviewer.document.document import Document
from rocviewer.document.settings import Stakes
from rocviewer.document.sources.kinds import Series
from rocviewer.document.sources.panel import FrozenModel, Panel, PanelInput, fingerprints
from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.stats.calibration.logistic import risks_of
from rocviewer.stats.core.estimate import NotEstimable
from rocviewer.tables.conditions import conditions_text
from rocviewer.tables.dataset import Dataset
from rocviewer.tables.readers.missing_codes import open_codes


def can_combine(curve: Curve) -> bool:
    """Not a fold, reader or period, and not where each class or label has a score of its own."""
    series = curve.series
    if series is None or curve.is_faint or series.period or series.best_of_name:
        return False
    return not (series.dataset.classes or series.label) or series.contrast is not None


def rows_and_classes(series: Series) -> Series:
    """Its rows and classes, whatever its score."""
    return replace(series, score=0, lower=False)


def questions_of(curves: Sequence[Curve]) -> list[Series]:
    return [
        *{rows_and_classes(one.series): None for one in curves if one.series and can_combine(one)}
    ]


def question_text(series: Series) -> str:
    """The end of a name: what sets it apart from the rest of its file. Mostly nothing."""
    data, parts = series.dataset, []
    if data.groups and series.group is not None:
        parts.append(data.groups.names[series.group])
    parts += [conditions_text(subset.conditions) for subset in series.subsets]
    if series.contrast:
        parts.append(f"{series.contrast.positive_name} vs {series.contrast.negative_name}")
    return "".join(f", {part}" for part in parts) + at_horizon(data, series.horizon)


def cohort_text(series: Series) -> str:
    return series.dataset.name + question_text(series)


def held_scores(data: Dataset) -> list[str]:
    """A project leaves out the values of scores that no curve uses."""
    return [score.name for score in data.scores if score.values.strides != (0,)]


def code_in_doubt(column: OtherColumn, data: Dataset) -> str:
    """An age of 999 would bend the whole model."""
    numbers, roles = column.numbers, data.recipe.roles
    codes = [] if numbers is None else open_codes(column.name, numbers, roles)
    return f"{codes[0]:.0f} may mean missing" if codes else ""


def panel_inputs(
    data: Dataset, names: Sequence[str], logs: Collection[str], progress: Progress
) -> tuple[PanelInput, ...]:
    """Columns that are not scores are read from the source. Raises `InputError`."""
    held = held_scores(data)
    missing = [name for name in names if name not in held]
    read = read_columns(data, missing, progress) if missing else {}
    if words_only := [name for name in read if name in logs and read[name].numbers is None]:
        raise InputError(data.name, f"“{words_only[0]}” holds words, which have no log")
    for name, column in read.items():
        if doubt := code_in_doubt(column, data):
            cause = f"in “{name}”, {doubt}. Load that column as a score, and say which"
            raise InputError(data.name, cause)
    return tuple(
        PanelInput(name, name in logs, covariate_of(read[name], data) if name in read else None)
        for name in names
    )


def fitted(results: Results, series: Series) -> FittedPanel:
    """Raises `InputError` where no model can be fitted."""
    if isinstance(found := panel_fit(results, series), NotEstimable):
        raise InputError(cohort_text(series), found.reason)
    return found


def tested_on(results: Results, training: Series, question: Series) -> Series:
    """The panel of `training`, frozen, on the rows of another series. Raises `InputError`."""
    panel, data = training.panel, training.dataset
    assert panel
    frozen = panel.frozen
    if frozen is None:
        fit = fitted(results, training)
        risks = risks_of(log_odds(panel, fit.model, data, fit.rows))
        seen = fingerprints(take(data.lines, fit.rows), risks)
        frozen = FrozenModel(fit.model, cohort_text(training), data.name, seen)
    inputs = panel.inputs
    if question.dataset is not data:
        names, logs = [one.name for one in inputs], [one.name for one in inputs if one.log]
        inputs = panel_inputs(question.dataset, names, logs, results.progress)
    test = replace(question, score=Panel(inputs, frozen))
    if reason := cases_of(results, test).failure:
        raise InputError(cohort_text(test), reason.reason)
    if training.is_cross_validated and (shared := _cases_in_both(results, training, test)):
        cause = (
            f"{words.counted_noun(shared, 'case')} here, by id and by markers, also fitted the "
            "panel, so this would be no test of it"
        )
        raise InputError(cohort_text(test), cause)
    if training.is_cross_validated and (shared := _ids_in_both(results, training, test)):
        cause = (
            f"other rows of {words.counted_noun(shared, 'id')} here also fitted the panel, so this "
            "would be no test of it"
        )
        raise InputError(cohort_text(test), cause, "Keep all the rows of a case in one cohort.")
    return test


def _ids_in_both(results: Results, training: Series, test: Series) -> int:
    """Of one file in which ids repeat. Other clusters, such as hospitals, may span cohorts."""
    data = training.dataset
    if data is not test.dataset or data.clusters is None or data.cluster_column != data.id_column:
        return 0
    ours, theirs = (take(data.clusters, cases_of(results, one).rows) for one in (training, test))
    return len(np.intersect1d(ours, theirs))


def _cases_in_both(results: Results, training: Series, test: Series) -> int:
    """Of two files. Where there are no ids, only a copy of the whole file is known again."""
    ours, theirs = training.dataset, test.dataset
    assert test.panel and test.panel.frozen
    model, copied = test.panel.frozen.model, [one.sha256 for one in ours.files]
    by_line = bool(copied) and copied == [one.sha256 for one in theirs.files]
    named = ours.ids is not None and theirs.ids is not None
    named &= ours.id_numbering == theirs.id_numbering
    if ours is theirs or not (by_line or named):
        return 0

    def keys(series: Series) -> pl.DataFrame:
        data, rows = series.dataset, cases_of(results, series).rows
        assert series.panel
        names = pl.Series(data.lines) if by_line or data.ids is None else data.ids
        names = names if rows is None else names.gather(rows)
        odds = log_odds(series.panel, model, data, rows)
        return pl.DataFrame({"name": names.cast(pl.String), "odds": odds})

    first, second = keys(training), keys(test)
    shared = second.join(first, ["name", "odds"], "semi").height
    # Ids that count from 1 in each file meet by chance where the markers take few values.
    shifted = second.with_columns(odds=np.roll(second["odds"].to_numpy(), 1))
    by_chance = shifted.join(first, ["name", "odds"], "semi").height
    lax = first["odds"].n_unique() < first.height / 2
    return shared if shared > (1.5 * by_chance + 5 if lax and not by_line else 0) else 0


def frozen_cutoff(
    results: Results, training: Series, cutoff: Cutoff | None, stakes: Stakes
) -> Cutoff | None:
    """The threshold that a rule gives on the training cases, locked."""
    chosen = cutoff and choose(results, training, cutoff, stakes)
    if not chosen or (threshold := chosen.shown_threshold) is None:
        return None
    return Cutoff("threshold", threshold, prespecified=True, borrowed_from=cohort_text(training))


def add_panel(
    document: Document, series: Series, cutoff: Cutoff | None = None, graphed: bool = True
) -> tuple[Document, int]:
    """With its key. One that is there already is not repeated. Raises `InputError`."""
    assert series.panel
    if known := next((curve for curve in document.curves if curve.source == series), None):
        return edits.change(document, [known.key], graphed=known.graphed or graphed), known.key
    how = "frozen" if series.panel.frozen else "cross-validated"
    name = f"{series.dataset.name}: Panel of {len(series.panel.inputs)}, {how}"
    proposal = Proposal(name + question_text(series), series, (), graphed=graphed)
    added = add_curves(document, [proposal])
    key, picked_from = added.curves[-1].key, _picked_from(document, series)
    return edits.change(added, [key], cutoff=cutoff, picked_from=picked_from), key


def _picked_from(document: Document, panel: Series) -> int:
    """The size of the largest screen that saw its cases and picked one of its markers."""
    assert panel.panel
    names, files = {one.name for one in panel.panel.inputs}, panel.dataset.files
    sizes = (
        curve.picked_from
        for curve in document.curves
        if (marker := curve.series) and curve.picked_from and marker.score_name in names
        if (
            not apart(marker, panel)
            if marker.dataset is panel.dataset
            else files and marker.dataset.files == files
        )
    )
    return max(sizes, default=0)


def with_markers_beside(document: Document, training: Series, test: Series) -> Document:
    """The markers' curves of all rows make way for those of the test's rows. Raises `InputError`.

    `training` and `test` are of one question, and differ in their last subset.
    """
    whole = rows_and_classes(replace(training, subsets=training.subsets[:-1]))
    markers = [
        curve
        for curve in document.graphed
        if curve.series and curve.series.score in test.inputs
        if rows_and_classes(curve.series) == whole
    ]
    document, _ = add_offshoots(document, [of_subset(one, test.subsets[-1]) for one in markers])
    return edits.change(document, [curve.key for curve in markers], graphed=False)
