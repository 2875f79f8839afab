"""From options to the settings and cut-offs of a document."""

from msgspec.structs import replace

from rocviewer.analysis.cache import Results
from rocviewer.analysis.cases import Counted, counted
from rocviewer.analysis.comparing.comparisons import candidates, procedure_of
from rocviewer.analysis.cutoffs.operating import chosen_on
from rocviewer.analysis.measures.catalogue import COMPARABLE
from rocviewer.analysis.measures.extras import EXTRAS
from rocviewer.analysis.monitoring.periods import is_monitored
from rocviewer.analysis.probabilities import declared, is_probability
from rocviewer.analysis.reader_means import reader_name
from rocviewer.analysis.studies.reader_edits import can_set_apart, set_apart
from rocviewer.api.options import COMPUTING, DRAWING
from rocviewer.api.panels import add_panels, freeze_cutoffs
from rocviewer.document import edits
from rocviewer.document.curve import Curve
from rocviewer.document.data.best_of_name import keep_best
from rocviewer.document.document import Document
from rocviewer.document.extra_measure import read_measure
from rocviewer.document.figure_options import PRESETS
from rocviewer.document.options.binding import OPTIONS, with_options
from rocviewer.document.settings import Settings
from rocviewer.errors import InputError
from rocviewer.option import Given, by_name
from rocviewer.stats.calibration.fit import why_not_risks
from rocviewer.stats.resampling.kept_points import PartialRange
from rocviewer.wording import listed


def apply_choices(results: Results, document: Document, given: Given) -> Document:
    document = replace(document, settings=settings_from(given, document.settings))
    if "algorithm" in given:
        document = _with_algorithm(document, given["algorithm"])
    document, training = add_panels(results, document, given)
    _check_needs(document, given)
    document = _with_probabilities(results, document, given)
    if "pairing" in given:
        document = replace(document, pairings=())
    if "one_vs_one" in given:
        pairs = [one.key for one in document.curves if one.family and one.family.kind == "pairs"]
        document = edits.change(document, pairs, graphed=True)
    if "best_of_name" in given:
        document = keep_best(document, document.datasets, True)
    keys = [one.key for one in document.curves if one.series and not one.is_fold]
    if "lr_bands" in given:
        document = edits.change(document, keys, band_limits=given["lr_bands"])
    if "against" in given:
        if "reference" in given:
            raise InputError("--against and --reference", "give one of the two")
        document = edits.configure_part(document, "comparing", reference=None)
    if "reference" in given:
        reference = _named(document, "--reference", given["reference"])
        document = edits.configure_part(document, "comparing", reference=reference.key)
    if "cutoff" in given:
        document = edits.change(document, keys, cutoff=given["cutoff"])
        document = freeze_cutoffs(results, document, training)
    if "cutoff_from" in given:
        document = _lent(results, document, _named(document, "--cutoff-from", given["cutoff_from"]))
    return document


def has_choices(given: Given) -> bool:
    """Even a default counts where it is spelt out, since it overrides a project's setting."""
    return bool(given.keys() & by_name([*COMPUTING, *DRAWING]).keys())


def settings_from(given: Given, base: Settings) -> Settings:
    """Raises InputError for options that make no sense together."""
    figure = PRESETS[given["preset"]].applied_to(base.figure) if "preset" in given else base.figure
    if given.keys() & {"title", "x_label", "y_label"}:
        figure = figure.for_subject("")
    base = replace(
        base,
        figure=replace(figure, font=given.get("font", figure.font)),
        paper=replace(
            base.paper, further_views=given.get("further_view", base.paper.further_views)
        ),
        partial=_partial_range(given) or base.partial,
        comparing=replace(base.comparing, measure=given.get("compare", base.comparing.measure)),
    )
    settings = with_options(base, given)
    if given.get("compare") in EXTRAS.keys() - {one.kind for one in settings.measures}:
        settings = replace(settings, measures=(*settings.measures, read_measure(given["compare"])))
    for option, by_utility in (("--cost-fp and --cost-fn", False), ("--utility", True)):
        try:
            settings.stakes.costs(by_utility)
        except ValueError as error:
            raise InputError(option, str(error)) from error
    if (measure := COMPARABLE.get(given.get("compare", ""))) and not measure.statistic(settings):
        needed = OPTIONS[measure.options[0]]
        remedy = f"Give {needed.flag} {needed.takes}."
        raise InputError(f"--compare {measure.key}", f"it needs {measure.needs}", remedy)
    test = given.get("test")
    if test and test != procedure_of(settings).test:
        raise InputError(f"--test {test}", "it compares areas only", "Use --test bootstrap.")
    return settings


def _partial_range(given: Given) -> PartialRange | None:
    axes = [axis for axis in ("fpr", "tpr") if f"partial_{axis}" in given]
    if axes[1:]:
        raise InputError("--partial-fpr and --partial-tpr", "give one of the two")
    try:
        return PartialRange(axes[0], *given[f"partial_{axes[0]}"]) if axes else None  # type: ignore[arg-type]
    except ValueError as error:
        raise InputError(f"--partial-{axes[0]}", str(error)) from error


def _check_needs(document: Document, given: Given) -> None:
    """Raises InputError for an option that asks for what another must first provide."""
    timed = [one.series.dataset for one in document.curves if one.series and is_monitored(one)]
    if "period" in given and not timed:
        raise InputError("--period", "there is no column of dates", "Name it with --time.")
    if "period" in given and all(data.batches for data in timed):
        cause = f"column “{timed[0].time_column}” holds batches, not dates that can be read"
        raise InputError(timed[0].name, cause, "Leave out --period, or write dates as 2026-01-31.")
    if "honest" in given and not ("cutoff" in given or any(one.cutoff for one in document.curves)):
        raise InputError("--honest", "there is no cut-off", "Give a rule with --cutoff.")


def _with_probabilities(results: Results, document: Document, given: Given) -> Document:
    """To ask for calibration or net benefit is to say that the scores are probabilities."""
    for name in given.get("probability", ()):
        scores = {one.key: one.series.score_name for one in document.curves if one.series}
        named = [one for one in document.curves if scores.get(one.key) == name]
        if not named:
            cause = f"“{name}” is not one of the scores {listed(dict.fromkeys(scores.values()))}"
            raise InputError("--probability", cause)
        for cases in results.each(counted, [one.series for one in named if one.series]):
            if isinstance(cases, Counted) and (why := why_not_risks(cases.tally)):
                raise InputError(f"--probability {name}", why.reason)
        document = declared(document, named, True)
    shown = {given.get("table"), *given.get("view", ())}
    if shown & {"calibration", "net-benefit"} and not any(map(is_probability, document.graphed)):
        return declared(document, document.graphed, True)
    return document


def _with_algorithm(document: Document, name: str) -> Document:
    readers = [one for one in document.curves if one.series and can_set_apart(document, one)]
    names = {(one.series.dataset, reader_name(one.series)): None for one in readers if one.series}
    if not (datasets := [data for data, own in names if own == name]):
        cause = f"“{name}” is not one of three or more readers"
        known = listed(dict.fromkeys(own for _, own in names))
        raise InputError("--algorithm", cause, f"They are {known}." if known else "See --reader.")
    for data in datasets:
        document = set_apart(document, name, data)
    return document


def _named(document: Document, option: str, name: str) -> Curve:
    """By its name, its score column, or its number from 1."""
    curves = candidates(document)
    matches = [
        curve
        for curve in curves
        if curve.series and name in (curve.name, curve.full_name, curve.series.score_name)
    ]
    if len(matches) == 1:
        return matches[0]
    if name.isdecimal() and 1 <= int(name) <= len(curves):
        return curves[int(name) - 1]
    if not curves:
        raise InputError(option, "none of these curves can be set against another")
    names = listed(curve.full_name for curve in curves)
    raise InputError(option, f"“{name}” does not pick one of the curves {names}")


def _lent(results: Results, document: Document, lender: Curve) -> Document:
    chosen = chosen_on(results, lender, document.settings.stakes)
    if chosen is None or chosen.shown_threshold is None:
        raise InputError("--cutoff-from", f"{lender.full_name} has no threshold", "Give --cutoff.")
    keys = [curve.key for curve in edits.borrowers(document, lender) if not curve.is_fold]
    others = [
        curve
        for curve in candidates(document)
        if curve.key != lender.key and edits.same_kind(lender, curve)
    ]
    if opposed := [curve.full_name for curve in others if curve.key not in keys]:
        cause = f"the scores of {listed(opposed)} point the other way, so no threshold carries over"
        raise InputError("--cutoff-from", cause, "Check --lower, or choose scores with --score.")
    if not keys and candidates(document)[1:]:
        cause = "no threshold carries over between a panel and a single marker"
        raise InputError("--cutoff-from", cause, "Leave it out, and each curve gets its own.")
    # Where other cohorts have the lender's marker, it is their cut-off that is meant.
    alike = [one.key for one in others if one.key in keys and edits.same_marker(lender, one)]
    keys = [
        one.key
        for one in document.curves
        if one.key in keys and (not alike or edits.same_marker(lender, one))
    ]
    return edits.lend_cutoff(document, lender, chosen.shown_threshold, keys)
