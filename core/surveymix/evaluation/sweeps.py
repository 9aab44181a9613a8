"""The same survey fitted again and again, along λ and along K. A large survey's curves come from a sample."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics import adjusted_rand_score

from surveymix.evaluation.scores import clustering_error
from surveymix.features.records import Features, sample_of
from surveymix.language import _
from surveymix.models.clustering import fit
from surveymix.models.paper import fit_paper
from surveymix.models.records import MOST_STATES, Clustering, Settings
from surveymix.progress import Progress, in_parallel, part, unwatched

WEIGHTS = tuple(step / 10 for step in range(11))
SHIFT_WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0)
SEEDS = 3
ALIKE = 0.7  # the ARI from which two groupings count as much the same


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """The paper's Figure 4, by the paper's method."""

    weights: tuple[float, ...]
    states: tuple[int, ...]
    errors: np.ndarray  # states x weights x seeds
    vs_errors: np.ndarray  # seeds: k-means on tf-idf with both blocks alike
    responses: int  # how many were fitted


@dataclass(frozen=True, eq=False)
class StateCurves:
    """The paper's Figure 5 and its MDL criterion, by the paper's method at one λ."""

    states: tuple[int, ...]
    log_likelihood: np.ndarray  # states x seeds
    mdl: np.ndarray  # states x seeds
    errors: np.ndarray | None  # states x seeds; None with no known column
    responses: int


@dataclass(frozen=True, eq=False)
class WeightShifts:
    """Who changes cluster as λ moves. None of this is an error rate: no grouping here is the right one."""

    weights: tuple[float, ...]
    labels: np.ndarray  # weights x responses, numbered to match the clusters at the chosen λ
    moved: np.ndarray  # weights: the share in another cluster than at the chosen λ
    like_text: float  # ARI with the clusters of the text alone, among the people who wrote
    like_choices: float  # the same for the choices alone

    @property
    def explanation(self) -> str:
        if min(self.like_text, self.like_choices) >= ALIKE:
            return _("The choices and the text tell the same story: either alone gives much the same clusters.")
        if self.like_choices >= ALIKE:
            return _("The text adds little here: the choices alone give much the same clusters.")
        if self.like_text >= ALIKE:
            return _("The choices add little here: the text alone gives much the same clusters.")
        return _("Both the choices and the text shape these clusters: neither alone gives the same ones.")


@dataclass(frozen=True)
class Agreements:
    """The ARI between the present clusters and those under other settings."""

    seeds: tuple[float, ...]
    states: dict[int, float]  # by K


def error_curves(
    features: Features,
    truth: np.ndarray,
    settings: Settings,
    n_clusters: int,
    states: Sequence[int] | None = None,
    progress: Progress = unwatched,
) -> ErrorCurves:
    """One curve for each K in `states`; by default S, 2S and the chosen K."""
    sample, rows = sample_of(features)
    states = tuple(states or sorted({n_clusters, min(2 * n_clusters, settings.n_states), settings.n_states}))

    def error(one: Settings) -> float:
        return clustering_error(truth[rows], fit(sample, one).cut(n_clusters).labels)

    grid = [Settings(k, weight, "plsi", settings.seed) for k, weight in product(states, WEIGHTS)]
    errors = _over_seeds(error, [*grid, Settings(n_clusters, 0.5, "kmeans", settings.seed)], progress)
    return ErrorCurves(WEIGHTS, states, errors[:-1].reshape(len(states), len(WEIGHTS), SEEDS), errors[-1], len(rows))


def state_curves(
    features: Features, truth: np.ndarray | None, settings: Settings, n_clusters: int, progress: Progress = unwatched
) -> StateCurves:
    sample, rows = sample_of(features)
    states = tuple(sorted({settings.n_states, *(n_clusters + more for more in (0, 1, 2, 3, 4, 6, 8, 10, 14))}))

    def measures(one: Settings) -> tuple[float, float, float]:
        fitted = fit_paper(sample, one)
        error = np.nan if truth is None else clustering_error(truth[rows], fitted.cut(n_clusters).labels)
        return fitted.log_likelihood, fitted.mdl, error

    found = _over_seeds(measures, [replace(settings, n_states=k) for k in states], progress)
    return StateCurves(states, found[..., 0], found[..., 1], None if truth is None else found[..., 2], len(rows))


def weight_shifts(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> WeightShifts:
    settings = settings.effective
    weights, chosen = tuple(sorted({*SHIFT_WEIGHTS, settings.choice_weight})), clustering.labels

    def labels_at(index: int, weight: float) -> np.ndarray:
        if weight == settings.choice_weight:
            return chosen
        fitted = fit(features, replace(settings, choice_weight=weight), part(progress, index, len(weights)))
        # One block alone may hold fewer different answers than there are clusters.
        return _matched(fitted.cut(min(clustering.n_clusters, fitted.arrangement.distinct)).labels, chosen)

    labels = np.array([labels_at(*numbered) for numbered in enumerate(weights)])
    wrote, chose = (np.diff(block.indptr) > 0 for block in (features.words, features.choices))
    return WeightShifts(
        weights,
        labels,
        moved=(labels != chosen)[:, chosen >= 0].mean(axis=1),
        like_text=adjusted_rand_score(chosen[wrote], labels[0, wrote]) if wrote.any() else 0.0,
        like_choices=adjusted_rand_score(chosen[chose], labels[-1, chose]) if chose.any() else 0.0,
    )


def agreements(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> Agreements:
    seeds = [replace(settings, seed=(settings.seed + more) % 2**32) for more in range(1, SEEDS + 1)]
    halved, doubled = max(settings.n_states // 2, clustering.n_clusters), min(2 * settings.n_states, MOST_STATES)
    states = sorted({halved, doubled} - {settings.n_states}) if settings.uses_states else []
    others = [*seeds, *(replace(settings, n_states=k) for k in states)]
    found = [
        adjusted_rand_score(
            clustering.labels, fit(features, one, part(progress, index, len(others))).cut(clustering.n_clusters).labels
        )
        for index, one in enumerate(others)
    ]
    return Agreements(tuple(found[:SEEDS]), dict(zip(states, found[SEEDS:], strict=True)))


def _matched(labels: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """`labels` renumbered so that as many as possible agree with `reference`; -1 stays."""
    size = max(labels.max(), reference.max()) + 2
    shared = np.zeros((size, size))
    np.add.at(shared, (labels, reference), 1)
    return np.append(linear_sum_assignment(shared[:-1, :-1], maximize=True)[1], -1)[labels]


def _over_seeds(measure: Callable[[Settings], object], grid: list[Settings], progress: Progress) -> np.ndarray:
    runs = [replace(one, seed=(one.seed + more) % 2**32) for one in grid for more in range(SEEDS)]
    found = np.array(in_parallel(measure, runs, progress))
    return found.reshape(len(grid), SEEDS, *found.shape[1:])
