"""The choices that hold for all curves."""

from msgspec import field

from rocviewer.document.extra_measure import ExtraMeasure
from rocviewer.document.listing import Listing, Sorting
from rocviewer.document.project.schema.base import Stored, stores
from rocviewer.document.project.schema.figures import StoredFigureOptions, StoredOverlays
from rocviewer.document.project.schema.paper import StoredPaperOptions
from rocviewer.document.settings import Comparing, Settings, Stakes, Uncertainty
from rocviewer.stats.resampling.kept_points import PartialRange


@stores(Uncertainty)
class StoredUncertainty(Stored):
    level: float
    replicates: int


@stores(Stakes)
class StoredStakes(Stored):
    prevalence: float | None
    cost_fp: float
    cost_fn: float
    utility_tp: float
    utility_fp: float
    utility_tn: float
    utility_fn: float


@stores(PartialRange)
class StoredPartialRange(Stored):
    axis: str
    low: float
    high: float


@stores(Comparing)
class StoredComparing(Stored):
    measure: str
    test: str
    reference: int | None
    paired: bool | None
    against: str = "pairs"
    margin: float | None = None


@stores(ExtraMeasure)
class StoredExtraMeasure(Stored):
    kind: str
    parameter: float | None


@stores(Sorting)
class StoredSorting(Stored):
    table: str
    column: str
    descending: bool


@stores(Listing)
class StoredListing(Stored):
    sortings: tuple[StoredSorting, ...] = ()
    ungraphed: bool = False
    precision_and_brier: bool = False


@stores(Settings)
class StoredSettings(Stored):
    uncertainty: StoredUncertainty
    interval: str
    stakes: StoredStakes
    partial: StoredPartialRange | None
    at_specificity: tuple[float, ...]
    precision_interval: bool
    honest_cutoffs: bool
    comparing: StoredComparing
    overlays: StoredOverlays
    period: str | None
    baseline: int | None
    figure: StoredFigureOptions
    at_sensitivity: tuple[float, ...] = ()
    proportions: str = "wilson"
    slices: bool = False
    listing: StoredListing = field(default_factory=StoredListing)
    measures: tuple[StoredExtraMeasure, ...] = ()
    legend_measure: StoredExtraMeasure | None = None
    paper: StoredPaperOptions = field(default_factory=StoredPaperOptions)
