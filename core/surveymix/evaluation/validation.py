"""How often a classifier is wrong, judged on labels that it was not shown."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import binomtest

from surveymix.models.classifiers import Classifier

FOLDS = 10
FEWEST_LABELS = 10  # fewer leave a range so wide that it says nothing


@dataclass(frozen=True)
class ErrorEstimate:
    error: float
    low: float  # Wilson's 95% interval
    high: float
    tested: int  # the labels that it rests on


def estimate_error(classifier: Classifier, given: np.ndarray, fair: np.ndarray) -> ErrorEstimate | None:
    """Cross-validation over the `fair` labelled responses. The other labels always teach, and never test."""
    order = np.concatenate([classifier.rows, np.delete(np.arange(len(given)), classifier.rows)])
    tested = order[fair[order]]
    if len(tested) < FEWEST_LABELS:
        return None
    # Dealing each category out in turn spreads it over the folds.
    tested = tested[np.argsort(given[tested], kind="stable")]
    wrong = 0
    for fold in range(FOLDS):
        hidden, shown = tested[fold::FOLDS], given.copy()
        shown[hidden] = -1
        wrong += int(np.sum(classifier.memberships(shown)[hidden].argmax(axis=1) != given[hidden]))
    interval = binomtest(wrong, len(tested)).proportion_ci(method="wilson")
    return ErrorEstimate(wrong / len(tested), float(interval.low), float(interval.high), len(tested))
