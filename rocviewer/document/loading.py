"""The edits that bring data into a document."""

from collections.abc import Mapping, Sequence
from itertools import count, cycle

from msgspec.structs import replace

from rocviewer.document.curve import Curve, Family
from rocviewer.document.document import Document
from rocviewer.document.edits import change, directed, move, remove
from rocviewer.document.proposals import Proposal, propose
from rocviewer.document.sources import Average, Series, Source, data_of
from rocviewer.document.style import Dash, Style, fresh_styles
from rocviewer.tables.dataset import Dataset, Points
from rocviewer.tables.problems import InputError

MAX_CURVES = 500
_AVERAGE_COLOUR = "#6b7280"
_AVERAGE_DASHES: tuple[Dash, ...] = ("dashed", "dash-dot", "dotted")


def add_data(document: Document, data: Dataset | Points) -> Document:
    return add_curves(document, propose(data))


def add_periods(document: Document, whole: Curve, parts: Mapping[str, Series]) -> Document:
    """Curves of single periods, by name. Those that are added later join the first."""
    family = Family(0, f"{whole.full_name} by period", "periods")
    added = add_curves(document, [Proposal(name, one, (), family) for name, one in parts.items()])
    keys = [curve.key for curve in added.curves[len(document.curves) :]]
    earlier = (curve.family for curve in document.curves if curve.family)
    home = next((one for one in earlier if replace(one, key=0) == family), None)
    return move(change(added, keys, family=home), keys, True) if home else added


def add_curves(document: Document, proposals: Sequence[Proposal]) -> Document:
    """Append curves of one dataset, each with a key, a style and a name of its own."""
    if (total := len(document.curves) + len(proposals)) > MAX_CURVES:
        raise InputError(
            data_of(proposals[0].source).name,
            f"this would make {total:,} curves, and the limit is {MAX_CURVES}",
            "Choose fewer with --score, --by or --where.",
        )
    # Keys of families and of curves come from one sequence.
    used = [key for curve in document.curves for key in (curve.key, (curve.family or curve).key)]
    keys = count(max(used, default=0) + 1)
    taken = {(curve.family or curve).name for curve in document.curves}
    families: dict[Family, Family] = {}
    curves = []
    for proposal, style in zip(proposals, _styles(document, proposals), strict=True):
        name, family = proposal.name, proposal.family
        if family is None:
            name = _unused(name, taken)
        elif family not in families:
            families[family] = Family(next(keys), _unused(family.name, taken), family.kind)
        member_of = families[family] if family else None
        curves.append(Curve(next(keys), name, proposal.source, style, proposal.graphed, member_of))
    return replace(document, curves=(*document.curves, *curves))


def lower_scores(document: Document, data: Dataset | Points) -> tuple[str, ...]:
    """The scores in which lower now means positive: on import, unless all were reversed since."""
    if isinstance(data, Points):
        return ()
    series = [one.series for one in document.curves if one.series and one.series.dataset is data]
    ways = [{one.lower for one in series if one.score == at} for at in range(len(data.scores))]
    return tuple(
        score.name
        for score, way in zip(data.scores, ways, strict=True)
        if way == {True} or (score.lower and way != {False})
    )


def replace_data(
    document: Document, old: Dataset | Points, new: Dataset | Points, revised: bool = False
) -> Document:
    """Put a file's new content or roles in place of the old, keeping what the user chose.

    Roles that were `revised` started from `lower_scores`, so they hold any reversal already.
    """
    earlier = propose(old)
    shown = lower_scores(document if revised else Document(), old)
    asked = lower_scores(Document(), new)
    before = {_whole(proposal.source): proposal for proposal in earlier}
    after = {proposal.identity: proposal for proposal in propose(new)}
    curves, gone, families = [], [], {}
    for curve in document.curves:
        if data_of(curve.source) is old:
            was = before.get(_whole(curve.source))
            now = after.get(was.identity) if was else None
            period = curve.series.period if curve.series else None
            if was and now and _kind(was) == _kind(now) and not period:
                families[now.family] = curve.family
                curve = _carried(curve, was, now, {*shown} ^ {*asked})
            elif was and now and period and _same_periods(old, new, period):
                assert isinstance(now.source, Series)
                part = replace(now, source=replace(now.source, period=period))
                curve = _carried(curve, was, part, {*shown} ^ {*asked})
            else:
                gone.append(curve.key)
        curves.append(curve)
    # A curve that the user removed stays removed.
    known = {(proposal.identity, _kind(proposal)) for proposal in earlier}
    fresh = [now for now in after.values() if (now.identity, _kind(now)) not in known]
    kept = remove(replace(document, curves=tuple(curves)), gone)
    if not fresh:
        return kept
    added = add_curves(kept, fresh).curves[len(kept.curves) :]
    joined = (
        replace(curve, family=families.get(proposal.family, curve.family))
        for curve, proposal in zip(added, fresh, strict=True)
    )
    return replace(kept, curves=(*kept.curves, *joined))


def _kind(proposal: Proposal) -> str | None:
    return proposal.family.kind if proposal.family else None


def _carried(curve: Curve, was: Proposal, now: Proposal, redirected: set[str]) -> Curve:
    """A curve keeps its direction, unless that of its score was changed in the import dialog."""
    source, first = now.source, _first(now.source)
    changed = first is not None and first.dataset.scores[first.score].name in redirected
    if not changed and _lower(curve.source) != _lower(source):
        source = directed(source, _lower(curve.source))
    cutoff = curve.cutoff
    if cutoff and cutoff.rule == "threshold" and _lower(source) != _lower(curve.source):
        cutoff = None
    name = now.name if curve.name == was.name else curve.name
    return replace(curve, name=name, source=source, cutoff=cutoff)


def _first(source: Source) -> Series | None:
    first = source.members[0] if isinstance(source, Average) else source
    return first if isinstance(first, Series) else None


def _lower(source: Source) -> bool:
    return bool((first := _first(source)) and first.lower)


def _whole(source: Source) -> Source:
    """As a dataset would propose it, whatever its direction."""
    return directed(replace(source, period=None) if isinstance(source, Series) else source, False)


def _same_periods(old: Dataset | Points, new: Dataset | Points, period: tuple[int, int]) -> bool:
    """Days always mean the same, but a new batch can shift the codes of the others."""
    if not (isinstance(old, Dataset) and isinstance(new, Dataset)):
        return False
    ours, theirs = (data.batches and data.batches.names[slice(*period)] for data in (old, new))
    return old.time_column == new.time_column and ours == theirs


def _unused(name: str, taken: set[str]) -> str:
    numbered = (f"{name} ({number})" for number in count(2))
    name = name if name not in taken else next(other for other in numbered if other not in taken)
    taken.add(name)
    return name


def _styles(document: Document, proposals: Sequence[Proposal]) -> list[Style]:
    # A graphed curve counts twice, so that a hidden one's colour is the first to be used again.
    curves = (*document.curves, *document.graphed)
    taken = [curve.style for curve in curves if curve.style.marker != "none"]
    fresh = iter(fresh_styles(sum(proposal.look == "own" for proposal in proposals), taken))
    styles: list[Style] = []
    last, dashes = Style(), cycle(_AVERAGE_DASHES)
    for proposal in proposals:
        if proposal.look == "own":
            last, dashes = next(fresh), cycle(_AVERAGE_DASHES)
            styles.append(last)
        elif proposal.look == "faint":
            styles.append(Style(last.colour, width=1.0, marker="none", opacity=0.3))
        else:
            colour = _AVERAGE_COLOUR if proposal.look == "average" else last.colour
            styles.append(Style(colour, next(dashes), 2.5, "none"))
    return styles
