"""From options to the settings and cut-offs of a document."""

from argparse import Namespace
from typing import Any

from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.operating import chosen_on
from rocviewer.analysis.periods import is_monitored
from rocviewer.document import edits
from rocviewer.document.curve import Curve, Cutoff
from rocviewer.document.document import Document
from rocviewer.document.settings import MAX_REPLICATES, MIN_REPLICATES, Settings
from rocviewer.stats.partial_auc import PartialRange
from rocviewer.tables.problems import InputError, listed


def apply_choices(results: Results, document: Document, options: Namespace) -> Document:
    document = replace(document, settings=settings_from(options, document.settings))
    _check_applicable(document, options)
    if options.one_vs_one:
        pairs = [one.key for one in document.curves if one.family and one.family.kind == "pairs"]
        document = edits.change(document, pairs, graphed=True)
    if options.reference:
        reference = _named(document, "--reference", options.reference)
        document = edits.configure_part(document, "comparing", reference=reference.key)
    if options.cutoff:
        rule, value = options.cutoff
        keys = [one.key for one in document.curves if one.series and not one.is_fold]
        cutoff = Cutoff(rule, value, prespecified=rule == "threshold")
        document = edits.change(document, keys, cutoff=cutoff)
    if options.cutoff_from:
        document = _lent(results, document, _named(document, "--cutoff-from", options.cutoff_from))
    return document


def has_choices(options: Namespace) -> bool:
    by_curve = options.one_vs_one, options.reference, options.cutoff, options.cutoff_from
    return any(by_curve) or settings_from(options, Settings()) != Settings()


def settings_from(options: Namespace, base: Settings) -> Settings:
    """Raises InputError for options that make no sense together."""
    given = vars(options).get
    if options.replicates is not None and not (
        MIN_REPLICATES <= options.replicates <= MAX_REPLICATES
    ):
        raise InputError("--replicates", f"it takes {MIN_REPLICATES} to {MAX_REPLICATES:,}")
    utilities = dict(zip(("tp", "fp", "tn", "fn"), options.utility or (), strict=False))
    settings: Settings = _with(
        base,
        uncertainty=_with(base.uncertainty, level=options.level, replicates=options.replicates),
        interval=options.ci,
        stakes=_with(
            base.stakes,
            prevalence=options.prevalence,
            cost_fp=options.cost_fp,
            cost_fn=options.cost_fn,
            **{f"utility_{outcome}": value for outcome, value in utilities.items()},
        ),
        partial=_partial_range(options),
        at_specificity=options.at_specificity,
        precision_interval=options.precision_ci or None,
        honest_cutoffs=options.honest or None,
        comparing=_with(
            base.comparing,
            measure=options.compare,
            test=options.test,
            paired=options.pairing and options.pairing == "paired",
        ),
        overlays=_with(
            base.overlays,
            hull=given("hull"),
            cutoff_rates=given("rates"),
            **{name: given(name) or None for name in ("band", "iso_cost", "log_fpr", "log_scores")},
        ),
        period=options.period,
    )
    for option, by_utility in (("--cost-fp and --cost-fn", False), ("--utility", True)):
        try:
            settings.stakes.costs(by_utility)
        except ValueError as error:
            raise InputError(option, str(error)) from error
    if options.compare == "partial" and settings.partial is None:
        raise InputError("--compare partial", "it needs a range", "Give --partial-fpr LO HI.")
    if settings.comparing.measure != "auc" and options.test in ("delong", "permutation"):
        raise InputError(f"--test {options.test}", "it compares whole AUCs only")
    return settings


def _check_applicable(document: Document, options: Namespace) -> None:
    """An option that would silently do nothing is a mistake."""
    timed = [one.series.dataset for one in document.curves if one.series and is_monitored(one)]
    if options.period and not timed:
        raise InputError("--period", "there is no column of dates", "Name it with --time.")
    if options.period and all(data.batches for data in timed):
        cause = f"column “{timed[0].time_column}” holds batches, not dates that can be read"
        raise InputError(timed[0].name, cause, "Leave out --period, or write dates as 2026-01-31.")
    if options.honest and not (options.cutoff or any(one.cutoff for one in document.curves)):
        raise InputError("--honest", "there is no cut-off", "Give a rule with --cutoff.")


def _with(record: Any, **fields: Any) -> Any:
    return replace(record, **{name: value for name, value in fields.items() if value is not None})


def _partial_range(options: Namespace) -> PartialRange | None:
    if options.partial_fpr and options.partial_tpr:
        raise InputError("--partial-fpr and --partial-tpr", "give one of the two")
    try:
        if options.partial_fpr:
            return PartialRange("fpr", *options.partial_fpr)
        return PartialRange("tpr", *options.partial_tpr) if options.partial_tpr else None
    except ValueError as error:
        option = "--partial-fpr" if options.partial_fpr else "--partial-tpr"
        raise InputError(option, str(error)) from error


def _named(document: Document, option: str, name: str) -> Curve:
    """By its name, its score column, or its number from 1."""
    curves = [curve for curve in document.graphed if curve.series and not curve.is_fold]
    matches = [
        curve
        for curve in curves
        if curve.series
        and name
        in (curve.name, curve.full_name, curve.series.dataset.scores[curve.series.score].name)
    ]
    if len(matches) == 1:
        return matches[0]
    if name.isdecimal() and 1 <= int(name) <= len(curves):
        return curves[int(name) - 1]
    names = listed(curve.full_name for curve in curves)
    raise InputError(option, f"“{name}” does not pick one of the curves {names}")


def _lent(results: Results, document: Document, lender: Curve) -> Document:
    chosen = chosen_on(results, lender, document.settings.stakes)
    if chosen is None or chosen.shown_threshold is None:
        raise InputError("--cutoff-from", f"{lender.full_name} has no threshold", "Give --cutoff.")
    keys = [curve.key for curve in edits.borrowers(document, lender) if not curve.is_fold]
    return edits.lend_cutoff(document, lender, chosen.shown_threshold, keys)
