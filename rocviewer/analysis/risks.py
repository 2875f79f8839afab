"""The results that read a series' scores as probabilities."""

from rocviewer.analysis.cache import Results, cached
from rocviewer.analysis.measures import measured
from rocviewer.document.sources import Series
from rocviewer.stats.estimate import NotEstimable
from rocviewer.stats.reliability import Bin, reliability


@cached("Binning the probabilities")
def reliability_of(
    results: Results, series: Series, level: float
) -> tuple[Bin, ...] | NotEstimable:
    return measured(results, series, lambda sample, tally: reliability(sample, tally, level))
