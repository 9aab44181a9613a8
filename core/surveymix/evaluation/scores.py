"""How well clusters agree with known classes.

Two kinds of response are left out of every score: one whose known class is blank has no right answer, and one with
the label -1 gave no usable answer, so that no method could place it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score

from surveymix.errors import SurveyError
from surveymix.language import _


@dataclass(frozen=True, eq=False)
class Scores:
    """Precision, recall and F-measure set each cluster against the class that gives it the highest F-measure, and
    are averaged over the clusters by size."""

    classes: tuple[str, ...]  # sorted
    confusion: np.ndarray  # classes x clusters: responses
    left_out: int  # responses with no known class or no cluster
    error: float  # C(e): the share misplaced under the best one-to-one match of clusters to classes
    precision: float
    recall: float
    f_measure: float
    purity: float
    ari: float


def clustering_error(truth: np.ndarray, labels: np.ndarray) -> float:
    return _misplaced(_confusion(truth, labels)[1])


def score(truth: np.ndarray, labels: np.ndarray) -> Scores:
    classes, confusion = _confusion(truth, labels)
    return _scores(classes, confusion, len(labels), _misplaced(confusion))


def score_categories(categories: tuple[str, ...], truth: np.ndarray, found: np.ndarray) -> Scores:
    """A classifier's scores, from places in `categories` (-1: not tested). Its error allows no renaming."""
    tested = truth >= 0
    confusion = np.zeros((len(categories), len(categories)), int)
    np.add.at(confusion, (truth[tested], found[tested]), 1)
    return _scores(categories, confusion, len(truth), float(np.mean(truth[tested] != found[tested])))


def _scores(classes: tuple[str, ...], confusion: np.ndarray, responses: int, error: float) -> Scores:
    filled = confusion[:, confusion.any(axis=0)]
    class_sizes, cluster_sizes = filled.sum(axis=1, keepdims=True), filled.sum(axis=0)
    f_measures = 2 * filled / (class_sizes + cluster_sizes)

    def at_best_class(values: np.ndarray) -> float:
        best = np.take_along_axis(values, f_measures.argmax(axis=0, keepdims=True), axis=0)[0]
        return float(np.average(best, weights=cluster_sizes))

    return Scores(
        classes=classes,
        confusion=confusion,
        left_out=responses - int(filled.sum()),
        error=error,
        precision=at_best_class(filled / cluster_sizes),
        recall=at_best_class(filled / np.maximum(class_sizes, 1)),
        f_measure=at_best_class(f_measures),
        purity=float(filled.max(axis=0).sum() / filled.sum()),
        ari=float(adjusted_rand_score(*np.indices(filled.shape).reshape(2, -1).repeat(filled.ravel(), axis=1))),
    )


def _confusion(truth: np.ndarray, labels: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    scored = (truth != "") & (labels >= 0)
    if not scored.any():
        raise SurveyError(_("The known column is blank for everyone who was placed. Choose another column."))
    codes, classes = pd.factorize(truth[scored], sort=True)
    confusion = np.zeros((len(classes), labels.max() + 1), int)
    np.add.at(confusion, (codes, labels[scored]), 1)
    return tuple(map(str, classes)), confusion


def _misplaced(confusion: np.ndarray) -> float:
    return float(1 - confusion[linear_sum_assignment(confusion, maximize=True)].sum() / confusion.sum())
