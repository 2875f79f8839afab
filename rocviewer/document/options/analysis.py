"""The options that say what is computed."""

import math
from functools import partial

from rocviewer.document.band_limits import read_band_limits
from rocviewer.document.cutoff import read_cutoff
from rocviewer.document.extra_measure import read_measure
from rocviewer.option import FINITE, RATE, Limits, Option, OptionGroup

option_of_cases = partial(Option, needs=("cases",))
option_of_pairs = partial(
    Option, needs=("two curves", "comparable curves"), shown_by="see --table compare"
)
_CUTOFFS = "see --table cutoffs"
_COSTS = "see --cutoff cost, --iso-cost or --rates cost"
_PARTIAL = "see --table partial or --view roc"

_UNCERTAINTY = (
    option_of_cases(
        "ci",
        "the interval of the AUC; bootstrap also resamples the other measures and the band",
        choices={
            "default": "DeLong logit; wider for few cases",
            "wald": "DeLong Wald, as pROC prints",
            "bootstrap": "Bootstrap percentile",
        },
        setting="interval",
        label="Interval of the &AUC",
        shown_by="see --table summary, --view forest or --legend-content intervals",
    ),
    option_of_cases(
        "proportions",
        "the intervals of the rates at a cut-off",
        choices={"wilson": "Wilson", "exact": "Exact (Clopper–Pearson)"},
        setting="proportions",
        label="Intervals at a &cut-off",
        shown_by="see --cutoff with --table cutoffs",
    ),
    option_of_cases(
        "level",
        "the confidence level, as 0.9 or 90 (default 95)",
        "X",
        Limits("a level from 50% to under 100%", 0.5, math.nextafter(1, 0), percent=True),
        setting="uncertainty.level",
        label="Confidence &level (%)",
        shown_by="nothing here has an interval",
    ),
    option_of_cases(
        "replicates",
        "of a bootstrap or permutation test (2000)",
        "N",
        Limits("a whole number from 100 to 1,000,000", 100, 1_000_000, whole=True),
        setting="uncertainty.replicates",
        label="Bootstrap &replicates",
        shown_by="nothing here is resampled; see --ci bootstrap",
    ),
    Option("partial_fpr", "a partial AUC", "LO HI", RATE, shown_by=_PARTIAL),
    Option("partial_tpr", "the same over TPR", "LO HI", RATE, shown_by=_PARTIAL),
    *(
        option_of_cases(
            f"at_{rate}",
            f"the {other} there, and its cut-off",
            "X",
            RATE,
            repeats=True,
            setting=f"at_{rate}",
            label=label,
            shown_by=f"see --table at-{rate} or --view roc",
        )
        for rate, other, label in (
            ("specificity", "sensitivity", "&Sensitivity at specificities"),
            ("sensitivity", "specificity", "S&pecificity at sensitivities"),
        )
    ),
    option_of_cases(
        "precision_ci",
        "give the average precision an interval",
        setting="precision_interval",
        label="Interval of average &precision",
        shown_by="see --table precision, or --view precision-recall --legend-content intervals",
    ),
    Option(
        "measure",
        "add eer, ef=X, bedroc, bedroc=ALPHA, logauc or binormal",
        "MEASURE",
        read_measure,
        repeats=True,
        setting="measures",
        shown_by="see --table measures, --legend-measure or --binormal",
    ),
)

_COMPARING = (
    option_of_pairs(
        "pairing",
        "settle or override the pairing",
        read="paired".__eq__,
        choices={"paired": "Paired", "unpaired": "Unpaired"},
        setting="comparing.paired",
    ),
    option_of_pairs(
        "test",
        "how areas are compared; delong is MOVER for a partial AUC or average precision",
        choices={"delong": "DeLong's test", "bootstrap": "bootstrap", "permutation": "permutation"},
        setting="comparing.test",
    ),
    option_of_pairs(
        "against",
        "compare all pairs (default), or each curve with the best",
        choices={"pairs": "each other", "best": "the best"},
        setting="comparing.against",
    ),
    option_of_pairs("reference", "compare only with this curve: a name, or from 1", "CURVE"),
    option_of_pairs(
        "margin",
        "test that the first of each pair is not worse by this much",
        "X",
        Limits("a number of 0 or more", 0, 1e9),
        setting="comparing.margin",
        label="&Margin",
    ),
)

_CUTTING = (
    option_of_cases(
        "cutoff",
        "youden, corner, f1, equal-error, cost, utility, sensitivity=X, specificity=X, "
        "precision=X, or a number",
        "RULE",
        read_cutoff,
        shown_by=_CUTOFFS,
    ),
    Option(
        "cutoff_from",
        "choose it on this curve and apply it to the rest",
        "CURVE",
        needs=("two curves",),
        shown_by=_CUTOFFS,
    ),
    Option(
        "honest",
        "add its bootstrap interval, and out-of-bag rates even for large data",
        setting="honest_cutoffs",
        label="&Bootstrap chosen cut-offs",
        needs=("cases", "rule"),
        shown_by=_CUTOFFS,
    ),
    *(
        option_of_cases(
            f"cost_{error}",
            f"the cost of a false {call} (1)",
            "X",
            FINITE,
            setting=f"stakes.cost_{error}",
            label=f"Cost of a false {call}",
            shown_by=_COSTS,
        )
        for error, call in (("fp", "positive"), ("fn", "negative"))
    ),
    option_of_cases(
        "utility",
        "their values",
        "TP FP TN FN",
        FINITE,
        setting="stakes.utility_tp stakes.utility_fp stakes.utility_tn stakes.utility_fn",
        label="Value of a true positive\nValue of a false positive\n"
        "Value of a true negative\nValue of a false negative",
        shown_by="see --cutoff utility",
    ),
    option_of_cases(
        "prevalence",
        "where the test will be used",
        "X",
        Limits("a number between 0 and 1", 0, 1, closed=False),
        setting="stakes.prevalence",
        label="&Prevalence",
        shown_by="it governs predictive values, precision and costs",
    ),
    option_of_cases(
        "lr_bands",
        "likelihood ratios between these scores, as 10,25,100, or auto",
        "LIMITS",
        read_band_limits,
        shown_by="see --table lr-bands",
    ),
)

_PROBABILITY = Option(
    "probability",
    "a score that is a probability, though its name does not say so: adds its calibration",
    "SCORE",
    repeats=True,
    shown_by="see --table calibration, or --view calibration or net-benefit",
)

_FAMILIES = (
    Option("algorithm", "with --reader: test this reader against the others' mean", "READER"),
    option_of_cases(
        "slices",
        "the AUC by each value or quartile of every unused column, worst first",
        setting="slices",
        label="Slices: where does it &fail?",
        shown_by="see --table slices",
    ),
    Option(
        "best_of_name",
        "of the rows that repeat a name, as docking poses do, keep the best score",
        needs=("repeated names",),
    ),
    Option(
        "period",
        "with --time",
        choices={one: f"By {one}" for one in ("day", "week", "month", "quarter", "year")},
        setting="period",
        label="Period to suit the dates",
        shown_by="see --table periods or --view monitoring",
    ),
    Option(
        "one_vs_one",
        "add the curve of each pair of classes",
        needs=("classes",),
        shown_by="see --table summary or --view roc",
    ),
)

_PANELS = (
    Option("combine", "a marker or covariate of a cross-validated panel", "COL", repeats=True),
    Option("log", "one of them that enters as its natural log", "COL", repeats=True),
    Option(
        "fit_on",
        "fit the panel on these rows, or on one of the files, and test it on the others",
        "COL=VALUE",
    ),
)

ANALYSIS = (
    OptionGroup("uncertainty", _UNCERTAINTY),
    OptionGroup("comparing curves", _COMPARING),
    OptionGroup("cut-offs", _CUTTING),
    OptionGroup("calibration", (_PROBABILITY,)),
    OptionGroup("families of curves", _FAMILIES),
    OptionGroup("panels of markers", _PANELS),
)
