"""`rocviewer plan`: how many cases a study needs."""

import textwrap
from collections.abc import Iterator

import msgspec

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparisons import candidates
from rocviewer.analysis.planning.pilot import UNSETTLED, Pilot, pilot_of
from rocviewer.analysis.planning.plans import (
    StudyPlan,
    plan_against_chance,
    plan_for_precision,
    plan_from_pilot,
)
from rocviewer.api.effects import remarks
from rocviewer.api.inputs import read_document
from rocviewer.api.request import Request
from rocviewer.cli.messages import print_text, say
from rocviewer.errors import InputError
from rocviewer.option import Given, by_name, flag
from rocviewer.tables.options import READING
from rocviewer.version import __version__
from rocviewer.wording import listed

_AIMS = "auc", "sensitivity", "specificity"
_WIDTH = 100


def run(files: list[str], given: Given) -> int:
    aims = [name for name in _AIMS if name in given]
    has_pilot = bool(files) or "positive_file" in given
    if len(aims) + has_pilot != 1:
        choices = ", ".join(map(flag, _AIMS))
        raise InputError("plan", f"give one of {choices}, or a FILE with two curves as a pilot")
    pilot = _pilot(files, given) if has_pilot else None
    try:
        if pilot:
            plan = plan_from_pilot(pilot, given)
        else:
            plan = (
                plan_against_chance(given) if "auc" in aims else plan_for_precision(aims[0], given)
            )
    except ValueError as error:
        raise InputError("plan", str(error)) from None
    text = _json(plan) if given.get("format") == "json" else "\n".join(_lines(plan))
    print_text(f"{text}\n")
    for remark in remarks(given, _idle(plan, has_pilot)):
        say(remark)
    return 0


def _pilot(files: list[str], given: Given) -> Pilot:
    results = Results()
    document = read_document(results, Request(files, given), say)
    if len(curves := candidates(document)) != 2:
        names = listed(curve.full_name for curve in curves) or "none"
        cause = f"a pilot takes two curves with cases, and this has {names}"
        raise InputError("plan", cause, "Choose two with --score.")
    pilot = pilot_of(results, document, *curves)
    if not isinstance(pilot, Pilot):
        remedy = "Give --pairing paired or unpaired." * (pilot is UNSETTLED)
        raise InputError("plan", pilot.reason, remedy)
    return pilot


def _idle(plan: StudyPlan, has_pilot: bool) -> Iterator[tuple[str, str]]:
    if not has_pilot:
        for name in ("difference", "pairing", *by_name(READING)):
            yield name, "there is no FILE as a pilot"
    if plan.gauge == "power":
        yield from ((name, "this plan is for a test") for name in ("half_width", "prevalence"))
    else:
        yield from ((name, "this plan is for an interval") for name in ("power", "ratio"))


def _json(plan: StudyPlan) -> str:
    def cases(of: StudyPlan) -> dict[str, float | None]:
        return {"positives": of.positives, "negatives": of.negatives, of.gauge: of.at_size(of.size)}

    record = {
        "version": __version__,
        **cases(plan.published or plan),
        "for_each_curve": plan.each,
        "cautious": cases(plan) if plan.published else None,
        "sentence": plan.sentence,
        "method": plan.method.name,
        "references": plan.method.references,
        "sizes": [{plan.counted: size, plan.gauge: plan.at_size(size)} for size in plan.sizes],
    }
    return msgspec.json.format(msgspec.json.encode(record)).decode()


def _lines(plan: StudyPlan) -> Iterator[str]:
    yield from (plan.headline, "", *textwrap.wrap(plan.sentence, _WIDTH), "")
    yield f"  {plan.counted.capitalize():>13}  {plan.gauge_title}"
    for size in plan.sizes:
        yield f"  {size:>13,}  {words.rate(max(min(plan.at_size(size), 0.9999), 0.0001))}"
    for reference in plan.method.references:
        yield from ("", *textwrap.wrap(reference, _WIDTH))
