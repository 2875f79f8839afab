"""The checks, in the order in which they run. Each may amend the findings or raise Question."""

from collections.abc import Callable

from rocviewer.tables.checks import class_scores, confidence, pooling, predictions, truth
from rocviewer.tables.checks.findings import Findings

CHECKS: tuple[Callable[[Findings], None], ...] = (
    truth.check_twins,
    truth.check_not_predicted,
    predictions.check_constants,
    class_scores.check_two_columns,
    class_scores.check_logits,
    confidence.check_confidence,
    predictions.check_hard_predictions,
    pooling.check_pooling,
    predictions.check_narrowed,
)
