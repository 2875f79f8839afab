"""What each option needs of the data. One that the data cannot use is a mistake, and is refused."""

from argparse import Namespace
from itertools import combinations

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparisons import candidates
from rocviewer.analysis.pairing import comparable
from rocviewer.analysis.periods import is_monitored
from rocviewer.cli.analysis_options import OF_PAIRS, given
from rocviewer.document.document import Document
from rocviewer.tables.problems import InputError

_OF_CASES = (
    *("--ci", "--level", "--replicates", "--at-specificity", "--precision-ci", "--cutoff"),
    *("--cutoff-from", "--honest", "--cost-fp", "--cost-fn", "--utility", "--prevalence"),
    *("--band", "--hull", "--iso-cost", "--log-scores", "--rates"),
)
# The window keeps any other option as a setting, for the files that are loaded later.
_ACTING_AT_ONCE = "--cutoff", "--cutoff-from", "--reference", "--one-vs-one"


def check_roles(options: Namespace, with_files: bool) -> None:
    """Raises InputError for options of reading that others leave with nothing to do."""
    classes = "--positive", "--negative", "--truth-limit"
    truth = "--truth", *classes, "--class-score"
    for ruling, overruled in (
        (given(options, "--positive-column", "--negative-column"), (*truth, "--score")),
        ([] if with_files else given(options, "--positive-file"), (*truth, "--labels")),
        (given(options, "--class-score"), classes),
    ):
        if ruling and (idle := given(options, *overruled)):
            raise InputError(idle[0], f"it cannot be combined with {ruling[0]}", "Leave it out.")
    for part, first, other in (
        ("day", options.day_first, "--month-first"),
        ("year", options.year_first, "--year-last"),
    ):
        if first is not None and options.time is None:
            flag = f"--{part}-first" if first else other
            raise InputError(flag, "there is no column of dates", "Name it with --time.")


def check_needs(results: Results, document: Document, options: Namespace) -> None:
    """Raises InputError. `document` has yet to get the options' cut-off."""
    in_window = not options.command

    def refuse(flags: tuple[str, ...], cause: str, remedy: str = "") -> None:
        found = [one for one in given(options, *flags) if not in_window or one in _ACTING_AT_ONCE]
        if found:
            remedy = remedy or f"Leave {'them' if found[1:] else 'it'} out."
            raise InputError(words.listed(found), cause, remedy)

    cases = [curve.series for curve in candidates(document) if curve.series]
    if not any(curve.series for curve in document.graphed):
        refuse(_OF_CASES, "no curve has cases behind it; ready-made points and averages have none")
    if len(cases) < 2:
        refuse(OF_PAIRS, "there are not two curves with cases to compare")
    elif not any(comparable(*pair) for pair in combinations(cases, 2)):
        refuse(OF_PAIRS, "curves that share rows, as classes of one table do, are not compared")
    if not any(curve.family and curve.family.kind == "pairs" for curve in document.curves):
        refuse(("--one-vs-one",), "there are no classes to pair", "Name them with --class-score.")

    timed = [one.series.dataset for one in document.graphed if one.series and is_monitored(one)]
    if not timed:
        refuse(("--period",), "there is no column of dates", "Name it with --time.")
    elif all(data.batches for data in timed):
        cause = (
            f"column “{timed[0].time_column}” of {timed[0].name} holds batches, "
            "not dates that can be read"
        )
        refuse(("--period",), cause, "Leave it out, or write dates as 2026-01-31.")

    kept = {curve.cutoff.rule for curve in document.graphed if curve.cutoff}
    if ({options.cutoff[0]} if options.cutoff else kept) <= {"threshold"}:
        refuse(("--honest",), "no rule chooses a cut-off", "Give one, as in --cutoff youden.")
    if in_window and document.graphed and options.view != "roc":
        _check_view(results, document, options.view)


def _check_view(results: Results, document: Document, key: str) -> None:
    """The window has no tab for a view that does not apply, and would open on another."""
    from rocviewer.figures.scene import Scene
    from rocviewer.figures.views import VIEWS

    scene = Scene(results, document, document.graphed[0])
    if not VIEWS[key].applies(scene):
        cause = VIEWS[key].build(scene).message or "it needs two curves with cases"
        raise InputError(f"--view {key}", cause)
