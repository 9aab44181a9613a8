"""The methods side by side on a survey with a known column. A large survey is compared on a sample.

`truth` below is each response's known class, and "" where there is none.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar, get_args

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.evaluation.scores import Scores, score, score_categories
from surveymix.features.records import Features, sample_of
from surveymix.language import Message, _
from surveymix.models import classifiers
from surveymix.models.arrangement import arrange
from surveymix.models.clustering import fit
from surveymix.models.records import Method, Settings
from surveymix.progress import Progress, in_parallel, unwatched

CLUSTER_COUNTS = range(2, 9)

Name = TypeVar("Name", Method, classifiers.Method)
Outcome = TypeVar("Outcome")

CLUSTERING_NAMES: dict[Method, Message] = {
    "consensus": Message("Consensus (the default)"),
    "plsi": Message("One PLSI run (the 2004 paper)"),
    "coates": Message("COATES"),
    "kmeans": Message("k-means (VS)"),
}


@dataclass(frozen=True, eq=False)
class Comparison(Generic[Name]):
    scores: dict[Name, Scores]
    responses: int  # how many were fitted


@dataclass(frozen=True, eq=False)
class FMeasureCurves:
    """The second paper's figure."""

    cluster_counts: tuple[int, ...]
    f_measures: dict[Method, np.ndarray]  # one value for each of the cluster counts


def compare_clusterings(
    features: Features, truth: np.ndarray, settings: Settings, n_clusters: int, progress: Progress = unwatched
) -> Comparison[Method]:
    """Each method with the same S, K, λ and seed. COATES is left out unless there are both choices and text."""
    sample, rows = sample_of(features)
    found = _score_cuts(sample, truth[rows], settings, [n_clusters], progress)
    return Comparison({method: scores[0] for method, scores in found.items()}, len(rows))


def f_measure_curves(
    features: Features,
    truth: np.ndarray,
    settings: Settings,
    cluster_counts: Sequence[int] = CLUSTER_COUNTS,
    progress: Progress = unwatched,
) -> FMeasureCurves:
    """K is raised to the most clusters where it is lower."""
    sample, rows = sample_of(features)
    distinct = arrange(sample, settings.choice_weight).distinct
    counts = tuple(count for count in cluster_counts if count <= distinct)
    found = _score_cuts(sample, truth[rows], settings, counts, progress)
    curves = {method: np.array([one.f_measure for one in scores]) for method, scores in found.items()}
    return FMeasureCurves(counts, curves)


def compare_classifiers(
    features: Features,
    truth: np.ndarray,
    settings: Settings,
    progress: Progress = unwatched,
) -> Comparison[classifiers.Method]:
    """Each method learns from a random half of each class, and is scored on the rest.

    The columns of each confusion table are the classes, in the order of its rows."""
    sample, rows = sample_of(features)
    categories, codes = classifiers.number_categories(truth[rows])
    shuffled = pd.Series(codes).sample(frac=1, random_state=settings.seed)
    classes = shuffled.groupby(shuffled)
    teaches = (classes.cumcount() < (classes.transform("size") + 1) // 2).sort_index().to_numpy()
    given, hidden = np.where(teaches, codes, -1), np.where(teaches, -1, codes)
    if hidden.max() < 0:
        raise SurveyError(_("No two responses share a known class, so none is left to test on. Choose another column."))

    def scored(method: classifiers.Method) -> Scores:
        classifier = classifiers.prepare(sample, len(categories), method, settings.choice_weight, settings.seed)
        return score_categories(categories, hidden, classifier.memberships(given).argmax(axis=1))

    return Comparison(_each(scored, list(classifiers.METHOD_NAMES), progress), len(rows))


def _score_cuts(
    features: Features, truth: np.ndarray, settings: Settings, counts: Sequence[int], progress: Progress
) -> dict[Method, list[Scores]]:
    def scored(method: Method) -> list[Scores]:
        fitted = fit(features, replace(settings, method=method, n_states=max([settings.n_states, *counts])))
        return [score(truth, fitted.cut(count).labels) for count in counts]

    writers = np.count_nonzero(np.diff(features.words.indptr))
    coates_applies = features.choices.nnz and writers >= max(counts, default=1)
    return _each(scored, [method for method in get_args(Method) if method != "coates" or coates_applies], progress)


def _each(work: Callable[[Name], Outcome], methods: list[Name], progress: Progress) -> dict[Name, Outcome]:
    return dict(zip(methods, in_parallel(work, methods, progress), strict=True))
