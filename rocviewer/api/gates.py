"""Conditions that a release must meet. What cannot be shown to meet one fails it."""

from collections.abc import Iterator

from rocviewer.analysis import words
from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparisons import candidates, comparisons
from rocviewer.analysis.comparing.verdicts import margin_text
from rocviewer.analysis.measures.areas import area_of
from rocviewer.analysis.measures.shape import Area
from rocviewer.analysis.sheets.declaration import Record
from rocviewer.document.document import Document
from rocviewer.errors import InputError
from rocviewer.option import Given
from rocviewer.stats.compare.margin import MarginTest

# An AUC of exactly 0.8 may be summed to a hair under it.
_ROUNDING = 1e-12


def gate_record(results: Results, document: Document, given: Given) -> Record:
    """Empty where no condition was given. Raises InputError for one that cannot be judged."""
    if not given.keys() & {"fail_under", "fail_if_worse"}:
        return {}
    failures = [*_worse(results, document)] if "fail_if_worse" in given else []
    if "fail_under" in given:
        failures[:0] = _under(results, document, given["fail_under"])
    return {"gate": {"passed": not failures, "failures": failures}}


def _under(results: Results, document: Document, least: float) -> Iterator[str]:
    """Single folds are left to their pool and their mean."""
    curves = [curve for curve in document.graphed if not curve.is_fold] or document.graphed
    for curve in curves:
        area = area_of(results, curve.source)
        if not isinstance(area, Area):
            yield f"--fail-under: {curve.full_name} has no AUC, as {area.reason}."
        elif area.auc < least - _ROUNDING:
            digits = next(digits for digits in range(3, 16) if round(area.auc, digits) < least)
            yield (
                f"--fail-under: {curve.full_name} has an AUC of {words.rate(area.auc, digits)}, "
                f"under {least:.10g}."
            )


def _worse(results: Results, document: Document) -> Iterator[str]:
    comparing, curves = document.settings.comparing, candidates(document)
    reference = document.find(comparing.reference)
    if len(curves) < 2:
        raise InputError("--fail-if-worse", "there are not two curves with cases")
    if reference is None or reference not in curves or comparing.margin is None:
        remedy = "Name the one with --reference CURVE, and the other with --margin X."
        raise InputError(
            "--fail-if-worse", "it needs a curve to match, and a loss to allow", remedy
        )
    found, labels = comparisons(results, document), document.labels()
    pairs = {pair.first.key: pair for pair in found.pairs}
    # The pooled curve answers for its folds and their mean.
    judged = (one for one in document.graphed if not (one.is_fold or one.is_mean_of("folds")))
    for curve in (curve for curve in judged if curve.key != reference.key):
        pair = pairs.get(curve.key)
        if pair is None:
            yield f"--fail-if-worse: {labels[curve.key]} cannot be compared with the reference."
        elif not (isinstance(pair.margin, MarginTest) and pair.margin.finding == "not worse"):
            yield f"--fail-if-worse: {margin_text(found, pair, labels)}"
