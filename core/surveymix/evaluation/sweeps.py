"""The same survey fitted again and again, along λ and along K. A large survey's curves come from a sample."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from surveymix.evaluation.scores import agreement, clustering_error, matching_order
from surveymix.features.records import Features, sample_of
from surveymix.language import _
from surveymix.models.arrangement import arrange
from surveymix.models.clustering import fit, fit_arranged
from surveymix.models.paper import PaperFit
from surveymix.models.records import MOST_STATES, Clustering, Settings
from surveymix.models.weighting import one_hot
from surveymix.progress import Progress, in_parallel, part, unwatched

WEIGHTS = tuple(step / 10 for step in range(11))
SHIFT_WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0)
SEEDS = 3
ALIKE = 0.7  # the ARI from which two groupings count as much the same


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


def error_curves(
    features: Features,
    truth: np.ndarray,
    settings: Settings,
    n_clusters: int,
    states: Sequence[int] | None = None,
    progress: Progress = unwatched,
) -> pd.DataFrame:
    """Return the runs of the paper's Figure 4: its method at each λ and K (by default S, 2S and K), and VS."""
    states = states or sorted({n_clusters, min(2 * n_clusters, settings.n_states), settings.n_states})
    grid = [Settings(k, weight, "plsi", settings.seed) for k, weight in product(states, WEIGHTS)]
    return _runs(features, truth, [*grid, Settings(n_clusters, 0.5, "kmeans", settings.seed)], n_clusters, progress)


def state_curves(
    features: Features, truth: np.ndarray | None, settings: Settings, n_clusters: int, progress: Progress = unwatched
) -> pd.DataFrame:
    """Return the runs of the paper's Figure 5 and its MDL criterion: its method at one λ and several K."""
    states = sorted({settings.n_states, *(n_clusters + more for more in (0, 1, 2, 3, 4, 6, 8, 10, 14))})
    grid = [Settings(k, settings.effective.choice_weight, "plsi", settings.seed) for k in states]
    return _runs(features, truth, grid, n_clusters, progress)


def weight_shifts(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> WeightShifts:
    settings, size = settings.effective, clustering.n_clusters
    weights, chosen = tuple(sorted({*SHIFT_WEIGHTS, settings.choice_weight})), clustering.labels

    def labels_at(index: int, weight: float) -> np.ndarray:
        if weight == settings.choice_weight:
            return chosen
        fitted = fit(features, replace(settings, choice_weight=weight), part(progress, index, len(weights)))
        # One block alone may hold fewer different answers than there are clusters.
        labels = fitted.cut(min(size, fitted.arrangement.distinct)).labels
        return np.append(matching_order(one_hot(chosen, size), one_hot(labels, size)), -1)[labels]

    labels = np.array([labels_at(*numbered) for numbered in enumerate(weights)])
    wrote, chose = (np.diff(block.indptr) > 0 for block in (features.words, features.choices))
    return WeightShifts(
        weights,
        labels,
        moved=(labels != chosen)[:, chosen >= 0].mean(axis=1),
        like_text=agreement(chosen[wrote], labels[0, wrote]) if wrote.any() else 0.0,
        like_choices=agreement(chosen[chose], labels[-1, chose]) if chose.any() else 0.0,
    )


def agreements(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> tuple[list[float], dict[int, float]]:
    """Return the ARI of the present clusters with those of other seeds, and, by K, with those of other K."""
    halved, doubled = max(settings.n_states // 2, clustering.n_clusters), min(2 * settings.n_states, MOST_STATES)
    states = sorted({halved, doubled} - {settings.n_states}) if settings.uses_states else []
    others = [*_reseeded(settings, first=1), *(replace(settings, n_states=k) for k in states)]
    fits = (fit(features, one, part(progress, index, len(others))) for index, one in enumerate(others))
    found = [agreement(clustering.labels, one.cut(clustering.n_clusters).labels) for one in fits]
    return found[:SEEDS], dict(zip(states, found[SEEDS:], strict=True))


def _runs(
    features: Features, truth: np.ndarray | None, grid: list[Settings], n_clusters: int, progress: Progress
) -> pd.DataFrame:
    """Fit each of the settings with several seeds, and return one row a run.

    The columns are the fields of `Settings`, `error` if there is a `truth`, and the paper's `log_likelihood` and `mdl`.
    """
    sample, rows = sample_of(features)

    def measured(settings: Settings) -> dict[str, object]:
        row, fitted = asdict(settings), fit_arranged(arrange(sample, settings.choice_weight), settings)
        if truth is not None:
            row["error"] = clustering_error(truth[rows], fitted.cut(n_clusters).labels)
        if isinstance(fitted, PaperFit):
            row.update(log_likelihood=fitted.em.log_likelihood(), mdl=fitted.mdl)
        return row

    return pd.DataFrame(in_parallel(measured, [run for one in grid for run in _reseeded(one)], progress))


def _reseeded(settings: Settings, first: int = 0) -> list[Settings]:
    return [replace(settings, seed=(settings.seed + first + more) % 2**32) for more in range(SEEDS)]
