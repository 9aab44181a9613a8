"""How far a classifier can be trusted, judged on labels that it was not shown."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from scipy.stats import binomtest

from surveymix.models.classifiers import Classifier
from surveymix.progress import Progress, unwatched

FOLDS = 5
FEWEST_LABELS = 10  # fewer leave an error range so wide that it says nothing
ENOUGH_LABELS = 1_000  # once so many are tested, more folds only cost time


@dataclass(frozen=True)
class ErrorEstimate:
    error: float
    low: float  # Wilson's 95% interval
    high: float
    tested: int  # the labels that it rests on


@dataclass(frozen=True, eq=False)
class Validation:
    rows: np.ndarray  # the labelled responses that were tested
    truth: np.ndarray  # their categories
    memberships: np.ndarray  # what the classifier made of each without its label

    def estimate(self, fair: np.ndarray) -> ErrorEstimate | None:
        """Return the error on the `fair` responses, or None if they are too few. Hard cases would overstate it."""
        wrong = (self.memberships.argmax(axis=1) != self.truth)[fair[self.rows]]
        if len(wrong) < FEWEST_LABELS:
            return None
        interval = binomtest(int(wrong.sum()), len(wrong)).proportion_ci(method="wilson")
        return ErrorEstimate(float(wrong.mean()), float(interval.low), float(interval.high), len(wrong))

    def calibrated(self, memberships: np.ndarray) -> np.ndarray:
        """Return the memberships raised to the power that best predicts the hidden labels. No category changes."""
        # A category's only label teaches nothing about confidence: without it, the category had no chance.
        possible = self.memberships[np.arange(len(self.rows)), self.truth] > 0
        logs, truth = _logs(self.memberships[possible]), self.truth[possible, None]

        def loss(log_power: float) -> float:
            # The prior keeps a run of right answers from being taken for certainty.
            return log_power**2 / 2 - np.take_along_axis(log_softmax(np.exp(log_power) * logs, axis=1), truth, 1).sum()

        highest = 5 if len(truth) >= FEWEST_LABELS else 0  # a handful of labels can only lower the confidence
        return softmax(np.exp(minimize_scalar(loss, bounds=(-5, highest)).x) * _logs(memberships), axis=1)


def cross_validate(classifier: Classifier, given: np.ndarray, progress: Progress = unwatched) -> Validation:
    order = np.concatenate([classifier.rows, classifier.silent])  # independent of the file's order
    labelled = order[given[order] >= 0]
    labelled = labelled[np.argsort(given[labelled], kind="stable")]  # so that dealing spreads each category evenly
    rows, found = labelled[:0], np.empty((0, classifier.n_categories))
    for fold in range(min(FOLDS, len(labelled))):
        hidden, shown = labelled[fold::FOLDS], given.copy()
        shown[hidden] = -1
        rows, found = np.append(rows, hidden), np.vstack([found, classifier.memberships(shown)[hidden]])
        progress((fold + 1) / FOLDS)
        if len(rows) >= ENOUGH_LABELS:
            break
    return Validation(rows, given[rows], found)


def _logs(memberships: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(memberships, 1e-12))
