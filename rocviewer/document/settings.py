"""The choices that hold for all curves, in small records so that each result depends on few."""

from typing import Literal

from msgspec import Struct, field

from rocviewer.document.extra_measure import ExtraMeasure
from rocviewer.document.figure_options import FigureOptions
from rocviewer.document.listing import Listing
from rocviewer.document.paper import PaperOptions
from rocviewer.stats.auc.inference import IntervalMethod
from rocviewer.stats.core.costs import Costs, costs_of_utilities
from rocviewer.stats.core.proportion import ProportionMethod
from rocviewer.stats.resampling.kept_points import PartialRange
from rocviewer.stats.resampling.replicates import REPLICATES

MeasureKey = Literal[
    "auc",
    "partial",
    "sensitivity",
    "specificity",
    "average-precision",
    "eer",
    "ef",
    "bedroc",
    "logauc",
]
Test = Literal["delong", "bootstrap", "permutation"]
Against = Literal["auto", "pairs", "best"]
Period = Literal["day", "week", "month", "quarter", "year"]
HullOf = Literal["none", "selected", "all"]
CutoffRates = Literal["sensitivity", "predictive", "cost"]


class Uncertainty(Struct, frozen=True):
    level: float = 0.95
    replicates: int = REPLICATES


class Stakes(Struct, frozen=True):
    """Where the test will be used, and what its outcomes are worth there."""

    prevalence: float | None = None
    """Replaces the sample's."""
    cost_fp: float = 1.0
    cost_fn: float = 1.0
    utility_tp: float = 1.0
    utility_fp: float = 0.0
    utility_tn: float = 1.0
    utility_fn: float = 0.0

    def costs(self, by_utility: bool = False) -> Costs:
        """Raises ValueError, with a sentence for the user, where no best cut-off could follow."""
        if by_utility:
            return costs_of_utilities(
                tp=self.utility_tp, fp=self.utility_fp, tn=self.utility_tn, fn=self.utility_fn
            )
        return Costs(self.cost_fp, self.cost_fn)

    def check(self) -> None:
        self.costs()
        self.costs(by_utility=True)


class Comparing(Struct, frozen=True):
    measure: MeasureKey = "auc"
    test: Test = "delong"
    """With "delong", the measure's test by formula. A measure that has none is bootstrapped."""
    reference: int | None = None
    """The key of the one curve that the others are compared with."""
    against: Against = "auto"
    """Without a reference. "auto" is the best among many curves, and else all pairs."""
    paired: bool | None = None
    """Overrides the pairing of every pair that has no answer of its own."""
    margin: float | None = None
    """The loss that would not matter, for the test that a curve is not worse."""


class Overlays(Struct, frozen=True):
    """What the views draw besides the curves."""

    band: bool = False
    hull: HullOf = "none"
    iso_cost: bool = False
    log_fpr: bool = False
    cutoff_marks: Literal["labelled", "plain", "hidden"] = "labelled"
    log_scores: bool | None = None
    """None gives skewed positive scores a log axis, and others a linear one."""
    cutoff_rates: CutoffRates = "sensitivity"
    """What the Cut-offs view plots: sensitivity and specificity, predictive values, or cost."""
    binormal: bool = False
    log_screened: bool = False


class Settings(Struct, frozen=True):
    uncertainty: Uncertainty = field(default_factory=Uncertainty)
    interval: IntervalMethod = "default"
    """Of the AUC. With "bootstrap", of all else that is read from a curve too."""
    proportions: ProportionMethod = "wilson"
    """The intervals of the rates at a cut-off."""
    stakes: Stakes = field(default_factory=Stakes)
    partial: PartialRange | None = None
    at_specificity: tuple[float, ...] = ()
    """Where to estimate the sensitivity."""
    at_sensitivity: tuple[float, ...] = ()
    precision_interval: bool = False
    """Give the average precision an interval."""
    honest_cutoffs: bool = False
    """Bootstrap the cut-offs that a rule chose on this data, however long that takes."""
    comparing: Comparing = field(default_factory=Comparing)
    overlays: Overlays = field(default_factory=Overlays)
    period: Period | None = None
    """None suits the period to the span of the dates."""
    baseline: int | None = None
    """A day or batch in the period that others are shown against; None is the first."""
    figure: FigureOptions = field(default_factory=FigureOptions)
    slices: bool = False
    """Look for the slices in which each model does worst."""
    listing: Listing = field(default_factory=Listing)
    measures: tuple[ExtraMeasure, ...] = ()
    legend_measure: ExtraMeasure | None = None
    """In place of the AUC."""
    paper: PaperOptions = field(default_factory=PaperOptions)
