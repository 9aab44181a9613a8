"""Whether a clustering is a finding, judged without a known answer."""

import numpy as np
from scipy.special import xlogy

from surveymix.evaluation.records import Assessment, Verdict
from surveymix.evaluation.scrambling import scrambled
from surveymix.features.records import Features
from surveymix.features.sampling import sample_of, take
from surveymix.models.clustering import fit
from surveymix.models.records import Clustering, Settings
from surveymix.progress import Progress, part, unwatched

COPIES = 8


def assess(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> Assessment:
    sample, rows = sample_of(features)
    labels, n = clustering.labels[rows], clustering.n_clusters

    def labels_of(copy: Features, index: int) -> np.ndarray:
        fitted = fit(copy, settings, part(progress, index, 2 * COPIES))
        return fitted.cut(min(n, fitted.arrangement.distinct)).labels

    chance, overlaps = [], []
    for index in range(COPIES):
        noise = scrambled(sample, index)
        chance.append(_information(noise, labels_of(noise, 2 * index)))
        kept = np.random.default_rng(index).permutation(sample.size)[: int(np.ceil(0.8 * sample.size))]
        again = labels_of(take(sample, kept), 2 * index + 1)
        shared = (labels[kept, None] == np.arange(n)).T.astype(float) @ (again[:, None] == np.arange(n))
        overlaps.append((shared / np.maximum(shared.sum(0) + shared.sum(1, keepdims=True) - shared, 1)).max(axis=1))
    evidence = (_information(sample, labels) - np.mean(chance)) / (np.std(chance, ddof=1) + 1e-6)
    stability = np.mean(overlaps, axis=0)
    verdict: Verdict = "none" if evidence < 3 else "clear" if stability.min() >= 0.8 else "weak"
    return Assessment(verdict, False, tuple(stability.tolist()), float(evidence))


def _information(features: Features, labels: np.ndarray) -> float:
    members = (labels[:, None] == np.arange(labels.max() + 1)).astype(float)
    total = 0.0
    for block in [*(one.chosen for one in features.coded), *(one.counts.sign() for one in features.open)]:
        table = block.T @ members
        total += sum(
            s * xlogy(t, t).sum() for s, t in [(1, table), (-1, table.sum(0)), (-1, table.sum(1)), (1, table.sum())]
        )
    return total
