"""Whether a clustering is a finding, judged without a known answer."""

from collections.abc import Callable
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
from surveymix.models.relevance import residual_columns
from surveymix.progress import Progress, part, unwatched

MOST_RESPONSES = 800
SCRAMBLES, RESAMPLES = 9, 6  # at first; a close call gets three times as many
KEPT_SHARE = 0.8
ABOVE_CHANCE = 4.0  # standard deviations of the scrambled copies
LEAST_SPREAD = 0.1  # a tiny survey's scrambled copies can all score the same
STABLE = 0.8  # the Jaccard overlap that each cluster of a clear grouping keeps when the survey is resampled
FEW_UNSURE = 0.05
BROAD = 0.5  # the share of a clear grouping's coherence that must lie between questions


def assess(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> Assessment:
    n_clusters = clustering.n_clusters
    if n_clusters == 1:
        return Assessment("none", is_scale=False, stability=(1.0,), evidence=0.0)
    shaping = arrange(features, settings.effective.choice_weight).rows
    rows = np.random.default_rng(0).permutation(shaping)[:MOST_RESPONSES]
    sample, labels = take(features, rows), clustering.labels[rows]

    def refit(copy: Features, draw: int) -> tuple[Arrangement, np.ndarray]:
        fitted = fit(copy, replace(settings, seed=draw), quick=True)
        return fitted.arrangement, fitted.cut(min(n_clusters, fitted.arrangement.distinct)).labels

    def by_chance(draw: int) -> float:
        return _coherence(*refit(scrambled(sample, draw), draw))[0]

    def overlaps(draw: int) -> np.ndarray:
        kept = np.random.default_rng(draw).permutation(sample.size)[: int(np.ceil(KEPT_SHARE * sample.size))]
        return _overlaps(labels[kept], refit(take(sample, kept), draw)[1], n_clusters)

    def above(chance: np.ndarray) -> float:
        return float((coherence - chance.mean()) / max(chance.std(ddof=1), LEAST_SPREAD))

    coherence, breadth = _coherence(*refit(sample, settings.seed))
    chance = _draws(by_chance, SCRAMBLES, lambda found: 0.5 < above(found) / ABOVE_CHANCE < 2, part(progress, 0, 2))
    kept = _draws(
        overlaps, RESAMPLES, lambda found: abs(found.mean(axis=0).min() - STABLE) < 0.05, part(progress, 1, 2)
    )
    evidence, stability = above(chance), kept.mean(axis=0)

    scale = evidence >= ABOVE_CHANCE and is_scale(sample, labels)
    apart = breadth >= BROAD and clustering.unsure[rows].mean() <= FEW_UNSURE and not scale
    clear = apart and stability.min() >= STABLE and evidence >= 2 * ABOVE_CHANCE
    verdict: Verdict = "none" if evidence < ABOVE_CHANCE else "clear" if clear else "weak"
    return Assessment(verdict, scale, tuple(stability.tolist()), evidence)


def _draws(
    draw: Callable[[int], object], count: int, is_close: Callable[[np.ndarray], bool], progress: Progress
) -> np.ndarray:
    found: list[object] = []
    while len(found) < count or (len(found) < 3 * count and is_close(np.array(found[:count]))):
        found.append(draw(len(found)))
        progress(min(len(found) / count, 1))
    return np.array(found)


def _coherence(arrangement: Arrangement, labels: np.ndarray) -> tuple[float, float]:
    """How far different questions, and different words, draw the same people to the same clusters; and that as a share
    of all the pull. A split on one question alone scores nothing, and nor do shared blanks."""
    blocks = arrangement.blocks
    members = normalize(one_hot(labels[arrangement.rows], labels.max() + 1), axis=0)
    parts = blocks.part
    pulls = np.zeros((parts.max() + 1, *members.shape))  # by question: each person's resemblance to each cluster
    for columns, residuals in residual_columns(blocks):
        for question in np.unique(parts[columns]):
            answers = residuals[:, parts[columns] == question]
            pulls[question] += answers @ (answers.T @ members) - (answers**2).sum(axis=1, keepdims=True) * members
    whole, within = np.sum(pulls.sum(axis=0) ** 2), np.sum(pulls[np.unique(blocks.question)] ** 2)
    return float(whole - within), float(1 - within / max(whole, 1e-9))


def _overlaps(labels: np.ndarray, others: np.ndarray, n_clusters: int) -> np.ndarray:
    """Each cluster's Jaccard index with the most similar of the other clusters."""
    shared = one_hot(labels, n_clusters).T @ one_hot(others, n_clusters)
    either = shared.sum(axis=0) + shared.sum(axis=1, keepdims=True) - shared
    return (shared / np.maximum(either, 1)).max(axis=1)
