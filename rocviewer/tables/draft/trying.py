"""Tries a draft on its file. All of this runs off the GUI thread."""

from functools import partial
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.progress import Progress
from rocviewer.tables import limits
from rocviewer.tables.dataset import NEGATIVE, NO_TRUTH, OTHER_CLASS, POSITIVE, Dataset, Points
from rocviewer.tables.decisions import Question
from rocviewer.tables.draft.state import Draft
from rocviewer.tables.formats.fingerprint import LARGE_BYTES, stamp_of
from rocviewer.tables.formats.parts import files_of
from rocviewer.tables.interpret.plan import MANY_SCORES
from rocviewer.tables.interruptible import interruptibly
from rocviewer.tables.load import Reading, load, preview
from rocviewer.tables.recipe import Recipe, Roles
from rocviewer.tables.shapes.points import SeveralCurves
from rocviewer.tables.values.spelling import label_key
from rocviewer.wording import counted, quoted


def load_or_draft(
    recipe: Recipe, progress: Progress, *, ask_when_many: bool = True
) -> Dataset | Points | Draft:
    """The file's data, or if it raises a question, the draft that the dialog starts from."""
    # Most questions show in the first rows, and should not wait for all the others.
    if ask_when_many and is_large(recipe):
        draft = looked_at(Draft.of(recipe), progress)
        if isinstance(draft.problem, Question):
            return draft
    try:
        return load(recipe, progress, ask_when_many=ask_when_many)
    except Question as question:
        return _facing(looked_at(Draft.of(recipe), progress), question)


def draft_to_revise(recipe: Recipe, progress: Progress) -> Draft:
    draft = looked_at(Draft.of(recipe), progress)
    if draft.problem and not isinstance(draft.problem, Question):
        raise draft.problem
    return replace(draft, unranked=frozenset(map(label_key, draft.open_words())))


def is_large(recipe: Recipe) -> bool:
    try:
        return recipe.pasted is None and stamp_of(files_of(Path(recipe.file)))[0] > LARGE_BYTES
    except (OSError, ValueError, InputError):
        return False  # Loading says why.


def looked_at(draft: Draft, progress: Progress) -> Draft:
    """With the first rows, and all that they tell."""
    decided = draft.roles.truth in draft.columns and draft.scores_chosen and not draft.unfinished
    if decided and draft.preview and draft.previewed == draft.basis:
        return draft  # Loading follows, and a glance at a workbook or a wide file takes as long.
    try:
        seen = preview(draft.recipe, progress)
    except InputError as problem:
        return replace(draft, preview=None).facing(problem)
    columns = seen.table.named
    for column in columns.values():
        _ = column.kind, column.values  # cached, so that the GUI thread need not work them out
    if draft.columns and columns.keys() != draft.columns.keys():
        # A new layout made other columns, so what was said of the old ones is void.
        fresh = Draft.of(replace(draft.recipe, roles=Roles()))
        return looked_at(fresh.facing(draft.asked.get("sheet")), progress)
    if not draft.columns and not draft.scores_chosen:
        draft = replace(draft, doubts=tuple(c.name for c in columns.values() if c.suggested_role))
    draft = replace(
        draft, preview=seen, previewed=draft.basis, columns=columns, roles=_shown_roles(draft, seen)
    )
    if not draft.scores_chosen:
        draft = replace(draft, unused=seen.unused)
        scores = len(draft.roles.scores)
        draft = replace(draft, many=scores if scores > MANY_SCORES else 0)
        if scores > limits.CURVES:
            draft = replace(draft.give(scores=()), scores_chosen=True)
    question = seen.problem
    if isinstance(question, Question) and not seen.table.complete:
        if question.topic == "classes" and "classes" in draft.asked:
            return replace(draft, problem=question)  # What is kept may come from the whole file.
        question.counts = ()
    return draft.facing(question, seen.decisions)


def _shown_roles(draft: Draft, seen: Reading) -> Roles:
    given, roles = draft.recipe.roles, seen.roles
    if draft.chosen_way in ("columns", "elsewhere") or (
        draft.chosen_way == "counts" and not given.counts_classes
    ):
        return given
    if draft.chosen_way in ("values", "limit") and roles.class_scores:
        roles = replace(roles, class_scores=(), scores=tuple(n for _, n in roles.class_scores))
    if draft.chosen_way == "classes":
        return replace(roles, scores=(), class_scores=given.class_scores)
    if draft.scores_chosen and not (given.scores or given.class_scores):
        return replace(roles, scores=(), class_scores=())
    return roles


def loaded(draft: Draft, progress: Progress) -> Draft:
    """With the data and its counts, or with what stands in their way."""
    try:
        reading = interruptibly(partial(Reading, draft.recipe), progress)
        data = reading.result()
    except InputError as problem:
        return _facing(draft, problem)
    # What was decided unasked is shown only while the file still gives cause for it.
    asked = {key: each for key, each in draft.decisions.items() if each.default is None}
    draft = replace(draft, decisions=asked, unused={**draft.unused, **reading.unused}).facing(
        None, reading.decisions
    )
    told = summary(data)
    if reading.filtered_out:
        told += f" The filter leaves out {counted(reading.filtered_out, 'row')}."
    return replace(draft, roles=data.recipe.roles, result=data, summary=told, notices=data.notices)


def _facing(draft: Draft, problem: InputError) -> Draft:
    """With what the whole file raised, which may overturn the classes of its first rows."""
    draft, given, roles = draft.facing(problem), draft.recipe.roles, draft.roles
    if draft.is_asked("classes") and not given.class_scores:
        scores = roles.scores or tuple(name for _, name in roles.class_scores)
        roles = replace(roles, positive=given.positive, negative=given.negative)
        roles = replace(roles, scores=scores, class_scores=())
    return replace(draft, roles=roles, notices=())


def summary(data: Dataset | Points) -> str:
    if isinstance(data, Points):
        if isinstance(data, SeveralCurves):
            return f"{len(data.curves):,} ready-made curves."
        return f"One ready-made curve of {counted(len(data.fpr), 'point')}."

    def cases(rows: np.ndarray) -> int:
        return int(np.count_nonzero(rows) if data.counts is None else data.counts.sum(where=rows))

    left_out = {"with no truth": cases(data.truth == NO_TRUTH)}
    if data.scores[0].truth:
        labels = len({score.truth.column for score in data.scores if score.truth})
        every = counted(cases(data.lines >= 0), "case")
        return f"{every}; {labels:,} labels, each with its own truth."
    if data.classes:
        used = data.truth != NO_TRUTH
        parts = [f"{counted(cases(used), 'case')} in {len(data.classes.names):,} classes"]
    else:
        used = data.truth >= NEGATIVE
        left_out["of another class"] = cases(data.truth == OTHER_CLASS)
        parts = [
            f"{cases(data.truth == POSITIVE):,} positive ({_named(data.positive)}) and "
            f"{cases(data.truth == NEGATIVE):,} negative ({_named(data.negative)})"
        ]
    if data.follow_up:
        events = counted(cases(data.truth == POSITIVE), "event")
        parts = [f"{events} ({_named(data.positive)}) in {counted(cases(used), 'case')}"]
    parts.append(counted(len(data.markers.names if data.markers else data.scores), "score"))
    for family, noun in ((data.folds, "fold"), (data.groups, "subgroup"), (data.readers, "reader")):
        if family:
            parts.append(counted(len(family.names), noun))
    unscored = [cases(used & np.isnan(score.values)) for score in data.scores]
    gaps = [f"{number:,} {why}" for why, number in left_out.items() if number]
    if not data.markers and (most := max(unscored)):
        gaps.append(f"{'up to ' if min(unscored) < most else ''}{most:,} with no score")
    return "; ".join(parts) + "." + (f" Left out: {', '.join(gaps)}." if gaps else "")


def _named(side: str) -> str:
    return quoted(side)[1:-1]
