"""How well clusters agree with known classes.

Two kinds of response are left out of every score: one whose known class is blank has no right answer, and one with
the label -1 gave no usable answer, so that no method could place it.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import scipy  # loads scipy.optimize, which is slow, only on first use

from surveymix.errors import SurveyError
from surveymix.language import _


@dataclass(frozen=True, eq=False)
class Scores:
    """A classifier's precision, recall and F-measure are those of each class, averaged by class size. A clustering's
    set each cluster against the class that gives it the highest F-measure, and are averaged by cluster size."""

    classes: tuple[str, ...]  # sorted
    confusion: np.ndarray  # classes x clusters: responses
    left_out: int  # responses with no known class or no cluster
    error: float  # C(e): the share misplaced under the best one-to-one match of clusters to classes
    precision: float
    recall: float
    f_measure: float
    purity: float
    ari: float

    @property
    def lumped_error(self) -> float:
        """The error of one cluster for everyone, which a clustering must beat to have found anything."""
        return float(1 - self.confusion.sum(axis=1).max() / self.confusion.sum())


def clustering_error(truth: np.ndarray, labels: np.ndarray) -> float:
    return _misplaced(_confusion(truth, labels)[1])


def score(truth: np.ndarray, labels: np.ndarray) -> Scores:
    classes, confusion = _confusion(truth, labels)
    best_classes = _pairwise(confusion)[-1].argmax(axis=0)
    return _scores(classes, confusion, len(labels), _misplaced(confusion), best_classes, confusion.sum(axis=0))


def score_categories(categories: tuple[str, ...], truth: np.ndarray, found: np.ndarray) -> Scores:
    """A classifier's scores, from places in `categories` (-1: not tested). It is allowed no renaming."""
    tested = truth >= 0
    confusion = np.zeros((len(categories), len(categories)), int)
    np.add.at(confusion, (truth[tested], found[tested]), 1)
    error = float(np.mean(truth[tested] != found[tested]))
    return _scores(categories, confusion, len(truth), error, np.arange(len(categories)), confusion.sum(axis=1))


def agreement(labels: np.ndarray, others: np.ndarray) -> float:
    """The adjusted Rand index."""
    from sklearn.metrics import adjusted_rand_score  # slow to import, and most commands do not need it

    return float(adjusted_rand_score(labels, others))


def matching_order(memberships: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """Return the order of the columns of `memberships` that best lines them up with the groups of `reference`."""
    n_states = memberships.shape[1]
    overlap = np.pad(reference.T @ memberships, [(0, n_states), (0, 0)])[:n_states]
    return scipy.optimize.linear_sum_assignment(overlap, maximize=True)[1]


def _scores(
    classes: tuple[str, ...],
    confusion: np.ndarray,
    responses: int,
    error: float,
    matches: np.ndarray,  # the class that each column is set against
    weights: np.ndarray,  # of the columns
) -> Scores:
    matched = _pairwise(confusion)[:, matches, np.arange(len(matches))]
    precision, recall, f_measure = np.average(matched, axis=1, weights=weights).tolist()
    pairs = np.indices(confusion.shape).reshape(2, -1).repeat(confusion.ravel(), axis=1)
    return Scores(
        classes=classes,
        confusion=confusion,
        left_out=responses - int(confusion.sum()),
        error=error,
        precision=precision,
        recall=recall,
        f_measure=f_measure,
        purity=float(confusion.max(axis=0).sum() / confusion.sum()),
        ari=agreement(*pairs),
    )


def _pairwise(confusion: np.ndarray) -> np.ndarray:
    """The precision, recall and F-measure of every column against every class: 3 x classes x columns."""
    found, true = np.meshgrid(confusion.sum(axis=0), confusion.sum(axis=1))
    return confusion / np.maximum([found, true, (found + true) / 2], 1)


def _confusion(truth: np.ndarray, labels: np.ndarray) -> tuple[tuple[str, ...], np.ndarray]:
    scored = (truth != "") & (labels >= 0)
    if not scored.any():
        raise SurveyError(_("The known column is blank for everyone who was placed. Choose another column."))
    codes, classes = pd.factorize(truth[scored], sort=True)
    confusion = np.zeros((len(classes), labels.max() + 1), int)
    np.add.at(confusion, (codes, labels[scored]), 1)
    return tuple(map(str, classes)), confusion


def _misplaced(confusion: np.ndarray) -> float:
    return float(1 - confusion[scipy.optimize.linear_sum_assignment(confusion, maximize=True)].sum() / confusion.sum())
