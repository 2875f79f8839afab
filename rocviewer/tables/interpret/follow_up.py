"""Tables of times and events: knowing one, and what its events and horizons are."""

import numpy as np
from msgspec.structs import replace

from rocviewer.errors import InputError
from rocviewer.tables.dataset import NEGATIVE, OTHER_CLASS, POSITIVE, FollowUp
from rocviewer.tables.decisions import Alternative, Decision, Question
from rocviewer.tables.interpret.truth import Truth, labelled_truth
from rocviewer.tables.options import FLAG
from rocviewer.tables.readers.labels import Labels
from rocviewer.tables.readers.numbers import Numbers
from rocviewer.tables.recipe import Roles
from rocviewer.tables.table import Table
from rocviewer.tables.values.horizons import horizon_text, time_text, usual_horizons
from rocviewer.tables.values.spelling import label_key
from rocviewer.tables.values.survival import marks_censoring, says_follow_up
from rocviewer.wording import listed, named, quoted


def follow_up_question(table: Table, roles: Roles) -> Question | None:
    """Of scores that were not named. Drawn as a marker, a time would count the censored as well."""
    if roles.follow_up:
        return None
    events = [c.name for c in table.columns[:200] if c.is_event and roles.truth in (None, c.name)]
    columns = [table.named[name] for name in roles.scores if name not in events]
    times = [
        column.name
        for column in columns
        if column.is_duration and (events or says_follow_up(column.name))
    ]
    if not times:
        return None
    times.sort(key=lambda name: not says_follow_up(name))
    truth = {"truth": events[0]} if len(events) == 1 and roles.truth is None else {}
    ways = [
        Alternative(f"Yes, {named(name)} is the follow-up time", {"follow_up": name, **truth})
        for name in times[:6]
    ]
    markers = [column.name for column in columns]
    ways.append(Alternative("No, every column is a marker", {"score": markers}))
    cause = f"column {quoted(times[0])} may be the time to an event or to censoring, not a score"
    remedy = (
        f"If it is, add {FLAG['follow_up']} {quoted(times[0])} {FLAG['horizon']} TIME; if not, "
        f"name the scores with {FLAG['score']}."
    )
    note = "Cases who left the study early must not be counted as free of the event."
    decision = Decision(
        "follow-up", "Were the cases followed over time?", cause, tuple(ways), note=note
    )
    return decision.question(table.name, remedy, column=times[0])


def event_truth(labels: Labels, roles: Roles) -> Truth:
    """The event is positive. Censoring and competing events are negative until a horizon is set."""
    names, counts = labels.finish()
    file, column = labels.rows.table.name, quoted(labels.name)
    if marks_censoring(labels.name) and not (roles.positive or roles.negative):
        cause = (
            f"column {column} holds {listed(names)}, and its name leaves open which is the event"
        )
        remedy = f"Name the event with {FLAG['positive']} VALUE."
        raise Question(
            file, cause, remedy, topic="classes", column=labels.name, values=names, counts=counts
        )
    competing = _competing(labels, names, roles)
    if len(competing) < len({*map(label_key, roles.competing)}):
        cause = f"no row has the competing event {listed(roles.competing)}: "
        cause += f"{column} holds {listed(names)}"
        raise InputError(file, cause, f"Correct {FLAG['competing']}.")
    rivals = replace(roles, negative=(*roles.negative, *competing))
    truth = labelled_truth(labels, rivals, scores_named=True)
    if truth.classes:
        raise InputError(file, "follow-up time needs one event, not a score for each class")
    rest = [name for name in names if name not in (*truth.roles.positive, *truth.roles.negative)]
    if rest and (truth.codes == OTHER_CLASS).any():
        ways = (
            Alternative("A competing event", {"competing": rest[:20]}),
            Alternative("Censored: no longer followed", {"negative": rest[:20]}),
        )
        cause = f"{listed(rest)} in column {column} is neither the event nor censoring"
        title = f"What does {named(', '.join(rest))} mean?"
        note = "A competing event, such as death from another cause, rules the event out."
        decision = Decision("competing", title, cause, ways, note=note)
        raise decision.question(file, column=labels.name)
    censored = tuple(name for name in truth.roles.negative if name not in competing)
    return replace(
        truth,
        negative=", ".join(map(labels.word, censored)),
        roles=replace(truth.roles, negative=censored),
    )


def follow_up_of(numbers: Numbers, events: Labels | Numbers, truth: Truth) -> FollowUp:
    """Raises `Question` until there is a horizon."""
    roles, name, times = truth.roles, numbers.name, numbers.finish()
    if (wrong := (times < 0) | np.isinf(times)).any():
        row = int(wrong.argmax())
        cause = f"the follow-up time in column {quoted(name)} is {times[row]:.15g}"
        raise numbers.rows.error(name, row, f"{cause}; it must be a finite number, 0 or more")
    file, timed = numbers.rows.table.name, ~np.isnan(times)
    if not (ended := times[timed & (truth.codes == POSITIVE)]).size:
        raise InputError(file, f"no event has a follow-up time in column {quoted(name)}")
    if not roles.horizons:
        longest = float(times[timed & (truth.codes >= NEGATIVE)].max())
        raise _horizon_question(file, name, usual_horizons(name, ended, longest), longest)
    competing = None
    if isinstance(events, Labels) and roles.competing:
        names, _ = events.finish()
        chosen = _competing(events, names, roles)
        competing = events.mapped(np.array([*(one in chosen for one in names), 0], np.int8))
    return FollowUp(name, times, competing)


def _competing(labels: Labels, names: list[str], roles: Roles) -> list[str]:
    keys = set().union(*map(labels.keys, roles.competing))
    return [name for name in names if label_key(name) in keys]


def _horizon_question(file: str, column: str, usual: list[float], longest: float) -> Question:
    choices = [usual] * (len(usual) > 1) + [[one] for one in usual]
    ways = tuple(
        Alternative(f"By {horizon_text(column, *times)}", {"horizon": [*map(time_text, times)]})
        for times in choices
    )
    cause = (
        f"a curve needs a horizon, the time by which the event counts. Column {quoted(column)} "
        f"runs up to {time_text(longest)}"
    )
    note = "Analyse ▸ Horizons takes any other times afterwards."
    remedy = f"Give one or more in that column's unit, such as {ways[0].flags}."
    decision = Decision(
        "horizon", "By when should the event have happened?", cause, ways, note=note
    )
    return decision.question(file, remedy, column=column)
