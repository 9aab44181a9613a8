"""The methods side by side on a survey with a known column. A large survey is compared on a sample.

`truth` below is each response's known class, and "" where there is none.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.evaluation.scores import Scores, score, score_categories
from surveymix.features.records import Features, sample_of
from surveymix.language import Message, _
from surveymix.models import classifiers
from surveymix.models.arrangement import arrange
from surveymix.models.clustering import fit
from surveymix.models.records import ClassifierMethod, Method, Settings
from surveymix.progress import Progress, in_parallel, unwatched

CLUSTERING_NAMES: dict[Method, Message] = {
    "consensus": Message("Consensus (the default)"),
    "plsi": Message("One PLSI run (the 2004 paper)"),
    "coates": Message("COATES"),
    "kmeans": Message("k-means (VS)"),
}


def compare_clusterings(
    features: Features, truth: np.ndarray, settings: Settings, counts: Sequence[int], progress: Progress = unwatched
) -> dict[Method, list[Scores]]:
    """Return each method's scores at each S in `counts`, with the same K, λ and seed.

    K is raised to the largest S where it is lower. COATES is left out unless there are both choices and text.
    """
    sample, rows = sample_of(features)

    def scored(method: Method) -> list[Scores]:
        fitted = fit(sample, replace(settings, method=method, n_states=max([settings.n_states, *counts])))
        return [score(truth[rows], fitted.cut(count).labels) for count in counts]

    writers = np.count_nonzero(np.diff(sample.words.indptr))
    coates_applies = sample.choices.nnz and writers >= max(counts, default=1)
    methods = [method for method in CLUSTERING_NAMES if method != "coates" or coates_applies]
    return dict(zip(methods, in_parallel(scored, methods, progress), strict=True))


def f_measure_curves(
    features: Features,
    truth: np.ndarray,
    settings: Settings,
    counts: Sequence[int] = range(2, 9),
    progress: Progress = unwatched,
) -> pd.DataFrame:
    """Return the second paper's figure as a table of F-measures: one row an S, and one column a method."""
    sample, rows = sample_of(features)
    counts = [count for count in counts if count <= arrange(sample, settings.choice_weight).distinct]
    found = compare_clusterings(sample, truth[rows], settings, counts, progress)
    return pd.DataFrame(found, counts).map(lambda scores: scores.f_measure)


def compare_classifiers(
    features: Features, truth: np.ndarray, settings: Settings, progress: Progress = unwatched
) -> dict[ClassifierMethod, Scores]:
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

    def scored(method: ClassifierMethod) -> Scores:
        classifier = classifiers.prepare(sample, len(categories), method, settings.choice_weight, settings.seed)
        return score_categories(categories, hidden, classifier.memberships(given).argmax(axis=1))

    methods = list(classifiers.METHOD_NAMES)
    return dict(zip(methods, in_parallel(scored, methods, progress), strict=True))
