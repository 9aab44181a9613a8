"""Whether a clustering is a finding, judged without a known answer."""

from dataclasses import replace

import numpy as np
from sklearn.preprocessing import normalize

from surveymix.evaluation.records import Assessment, Verdict
from surveymix.evaluation.scale import is_scale
from surveymix.evaluation.scrambling import scrambled
from surveymix.features.records import Features
from surveymix.features.sampling import take
from surveymix.models.arrangement import Arrangement, arrange
from surveymix.models.clustering import fit
from surveymix.models.kmeans import one_hot
from surveymix.models.records import Clustering, Settings
from surveymix.models.relevance import resemblance
from surveymix.progress import Progress, part, unwatched

MOST_RESPONSES = 800
SCRAMBLES, RESAMPLES, KEPT_SHARE = 9, 6, 0.8
ABOVE_CHANCE = 4.0  # standard deviations; noise passes this about once in 200 times, by Student's t
LEAST_SPREAD = 0.02  # a tiny survey's scrambled copies can all score the same
STABLE = 0.8  # the Jaccard overlap that each cluster of a clear grouping keeps when the survey is resampled


def assess(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> Assessment:
    rng = np.random.default_rng(settings.seed)
    rows = rng.permutation(arrange(features, settings.choice_weight).rows)[:MOST_RESPONSES]
    sample, labels, n_clusters = take(features, rows), clustering.labels[rows], clustering.n_clusters
    fits = 1 + SCRAMBLES + RESAMPLES

    def refit(copy: Features, index: int) -> tuple[Arrangement, np.ndarray]:
        seed = (settings.seed + index) % 2**32
        fitted = fit(copy, replace(settings, seed=seed), part(progress, index, fits), quick=True)
        return fitted.arrangement, fitted.cut(min(n_clusters, fitted.arrangement.distinct)).labels

    copies = [sample, *(scrambled(sample, int(seed)) for seed in rng.integers(2**32, size=SCRAMBLES))]
    real, *chance = (_coherence(*refit(copy, index)) for index, copy in enumerate(copies))
    evidence = float((real - np.mean(chance)) / max(np.std(chance, ddof=1), LEAST_SPREAD)) if n_clusters > 1 else 0.0

    overlaps = []
    for index in range(len(copies), fits):
        kept = rng.permutation(sample.size)[: int(np.ceil(KEPT_SHARE * sample.size))]
        overlaps.append(_overlaps(labels[kept], refit(take(sample, kept), index)[1], n_clusters))
    stability = np.mean(overlaps, axis=0)

    scale = evidence >= ABOVE_CHANCE and is_scale(sample, labels)
    verdict: Verdict = "weak" if scale or stability.min() < STABLE else "clear"
    return Assessment(verdict if evidence >= ABOVE_CHANCE else "none", scale, tuple(stability.tolist()), evidence)


def _coherence(arrangement: Arrangement, labels: np.ndarray) -> float:
    """How strongly respondents resemble some clusters and not others, in what they answered and never in their blanks.

    A split on one question alone scores little, because it makes nobody alike in anything else.
    """
    members = normalize(one_hot(labels[arrangement.rows], labels.max() + 1), axis=0)
    return float(np.linalg.norm(resemblance(arrangement.blocks) @ members))


def _overlaps(labels: np.ndarray, others: np.ndarray, n_clusters: int) -> np.ndarray:
    """Each cluster's Jaccard index with the most similar of the other clusters."""
    shared = one_hot(labels, n_clusters).T @ one_hot(others, n_clusters)
    either = shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared
    return (shared / np.maximum(either, 1)).max(axis=1)
