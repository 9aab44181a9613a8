"""Whether clusters are only bands of one smooth scale."""

from itertools import pairwise

import numpy as np
from scipy.ndimage import gaussian_filter1d

from surveymix.features.records import CodedQuestion, Features

FOLLOWS_SCALE = 0.55  # how much of the way from guessing to certainty the scale alone must go in telling the cluster
DEEP_VALLEY = 0.6  # a gap: the density falls below this share of the lower peak beside it
GRID = 256


def is_scale(features: Features, labels: np.ndarray) -> bool:
    """True if the ratings' main axis tells the clusters apart, yet has no gap between any two of them."""
    ordered = [values for one in features.coded if (values := _scores(one)) is not None]
    varied = [values for values in ordered if len(np.unique(values[np.isfinite(values)])) > 1]
    if not varied:
        return False
    values = np.column_stack(varied)
    rows = np.isfinite(values).any(axis=1) & (labels >= 0)
    if len(np.unique(labels[rows])) < 2:
        return False
    standard, labels = ((values - np.nanmean(values, axis=0)) / np.nanstd(values, axis=0))[rows], labels[rows]
    scores = _along(standard, np.linalg.svd(np.nan_to_num(standard), full_matrices=False)[2][0])
    bands = np.array(sorted(np.unique(labels), key=lambda cluster: np.median(scores[labels == cluster])))
    if _follows(scores, labels, bands) < FOLLOWS_SCALE:
        return False
    return not any(_gap_between(standard[labels == low], standard[labels == high]) for low, high in pairwise(bands))


def _scores(coded: CodedQuestion) -> np.ndarray | None:
    """Two options, such as yes and no, are always in order: a checklist can measure a scale too."""
    if coded.values is not None or len(coded.options) != 2:
        return coded.values
    first, second = coded.chosen.toarray().T
    return np.where(first != second, second, np.nan)


def _along(standard: np.ndarray, axis: np.ndarray) -> np.ndarray:
    """Each score rests on the answers given, so that a blank does not pull its owner to the middle."""
    return np.nan_to_num(standard) @ axis / np.maximum(np.isfinite(standard) @ axis**2, 0.5)


def _follows(scores: np.ndarray, labels: np.ndarray, bands: np.ndarray) -> float:
    """Cohen's κ between the clusters and bands of the same sizes, cut along the scale."""
    sizes = np.bincount(labels)[bands]
    agreement = np.mean(labels[np.argsort(scores, kind="stable")] == bands.repeat(sizes))
    chance = np.sum((sizes / sizes.sum()) ** 2)
    return float((agreement - chance) / (1 - chance))


def _gap_between(low: np.ndarray, high: np.ndarray) -> bool:
    """Whether people thin out on the line from one cluster to the other, with a tenth of them on each side."""
    axis = np.nan_to_num(high).mean(axis=0) - np.nan_to_num(low).mean(axis=0)
    axis /= max(np.linalg.norm(axis), 1e-9)
    both = np.vstack([low, high])
    scores = _along(both, axis)
    ticks = [np.diff(np.unique(column[np.isfinite(column)])).min(initial=1) for column in both.T]
    # Silverman's rule, but wide enough that the steps of a rating do not show as gaps.
    bandwidth = max(0.9 * scores.std() * len(scores) ** -0.2, np.max(abs(axis) * ticks) / 2, 1e-3)
    counts, edges = np.histogram(scores, GRID)
    density = gaussian_filter1d(counts.astype(float), min(bandwidth / (edges[1] - edges[0]), GRID), mode="constant")
    peaks = np.minimum(np.maximum.accumulate(density), np.maximum.accumulate(density[::-1])[::-1])
    inside = abs(counts.cumsum() / len(scores) - 0.5) <= 0.4
    return bool(np.any(density[inside] < DEEP_VALLEY * peaks[inside]))
