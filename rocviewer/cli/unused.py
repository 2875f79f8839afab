"""Options that change nothing in the table or view that was asked for.

They are named and not refused, so that a script can give one set of options to several commands.
"""

import sys
from argparse import Namespace
from collections.abc import Collection, Iterable, Iterator

from rocviewer.analysis import words
from rocviewer.cli.analysis_options import OF_PAIRS, given
from rocviewer.document.document import Document

Use = tuple[tuple[str, ...], object, str]
"""Some options, whether they change the output, and where they would."""

_ALWAYS_WITH_INTERVALS = "summary", "compare", "cutoffs", "subgroups", "partial", "periods"


def mention_unused(options: Namespace, uses: Iterable[Use]) -> None:
    """Each option once, with the first reason."""
    named: set[str] = set()
    for flags, used, where in uses:
        if not used and (found := [one for one in given(options, *flags) if one not in named]):
            named.update(found)
            print(f"rocviewer: {words.listed(found)} had no effect: {where}.", file=sys.stderr)


def analysis_uses(
    document: Document, tables: Collection[str] = (), view: str = "", in_full: bool = False
) -> Iterator[Use]:
    """Of an output with these tables, which are `in_full` or rounded for reading, or this view."""
    settings, overlays = document.settings, document.settings.overlays
    rules = {curve.cutoff.rule for curve in document.graphed if curve.cutoff}
    roc = view == "roc"

    def has(*keys: str) -> bool:
        return any(key in tables for key in keys)

    legend = settings.figure.legend_content == "intervals" and settings.figure.legend != "none"
    auc_interval = has("summary") or view == "forest" or (roc and legend)
    yield (
        ("--ci",),
        auc_interval,
        "see --table summary, --view forest or --legend-content intervals",
    )
    precision = has("precision") or (view == "precision-recall" and legend)
    where = "see --table precision, or --view precision-recall --legend-content intervals"
    yield ("--precision-ci",), precision, where
    measure = settings.comparing.measure if has("compare") else None
    partial = has("partial") or measure == "partial" or roc
    yield ("--partial-fpr", "--partial-tpr"), partial, "see --table partial or --view roc"
    at_specificity = has("at-specificity") or measure == "sensitivity" or roc
    yield ("--at-specificity",), at_specificity, "see --table at-specificity or --view roc"
    yield OF_PAIRS, measure, "see --table compare"

    cutoff = has("cutoffs", "subgroups", "periods") or view not in ("", "forest")
    yield ("--cutoff", "--cutoff-from"), cutoff, "see --table cutoffs"
    yield ("--honest",), has("cutoffs"), "see --table cutoffs"
    rates = overlays.cutoff_rates if view == "cutoffs" else None
    by_cost = (
        (cutoff and rules & {"cost", "utility"}) or rates == "cost" or (roc and overlays.iso_cost)
    )
    costs = by_cost or (rules and has("cutoffs") and in_full)
    where = "see --cutoff cost, --iso-cost or --rates cost"
    yield ("--cost-fp", "--cost-fn"), costs and rules != {"utility"}, where
    yield ("--utility",), costs and "utility" in rules, "see --cutoff utility"
    prevalence = (
        by_cost
        or has("cutoffs", "subgroups", "precision")
        or view in ("precision-recall", "net-benefit")
        or measure == "average-precision"
        or rates == "predictive"
    )
    yield ("--prevalence",), prevalence, "it governs predictive values, precision and costs"

    resampled = (
        (auc_interval and settings.interval == "bootstrap")
        or (precision and settings.precision_interval)
        or (has("partial") and settings.partial)
        or (at_specificity and settings.at_specificity is not None)
        or (measure and (measure != "auc" or settings.comparing.test != "delong"))
        or (has("cutoffs") and settings.honest_cutoffs)
        or (roc and overlays.band)
    )
    yield ("--replicates",), resampled, "nothing here is resampled; see --ci bootstrap"
    intervals = (
        auc_interval or has(*_ALWAYS_WITH_INTERVALS) or view in ("calibration", "monitoring")
    )
    yield ("--level",), resampled or intervals, "nothing here has an interval"

    monitored = has("periods") or view == "monitoring"
    yield ("--period",), monitored, "see --table periods or --view monitoring"
    averages = has("summary", "thresholds", "partial") or view in ("roc", "forest")
    yield ("--one-vs-one",), averages, "see --table summary or --view roc"
    yield ("--band", "--hull", "--iso-cost", "--log-fpr"), roc, "see --view roc"
    yield ("--log-scores",), view in ("scores", "cutoffs"), "see --view scores or cutoffs"
    yield ("--rates",), rates, "see --view cutoffs"
