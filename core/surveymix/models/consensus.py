"""The default clustering: spectral clustering of respondents, by their similarity over many PLSI runs."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from threadpoolctl import ThreadpoolController

from surveymix.models.arrangement import Arrangement
from surveymix.models.em import EM
from surveymix.models.general_factor import centred_within, factor_bands
from surveymix.models.kernel import runs_for
from surveymix.models.records import Clustering, Settings
from surveymix.models.weighting import one_hot, scale_rows, weighted
from surveymix.progress import Progress, in_parallel, unwatched

SAMPLE = 1_500  # responses of which every pair is compared; the rest are placed by regression
RUNS, QUICK_RUNS = 384, 8
BETA, STEPS = 0.9, 30  # untempered runs are as accurate, but depend more on the seed
DIRECT_WEIGHT = 1.5  # of the cosine between two people's own answers, against the runs' 1
BACKGROUND = 0.02  # the weight of ties to everyone, which join groups that stand wholly apart


@dataclass(frozen=True, eq=False)
class Runs:
    """The PLSI runs of one fit, each of which can be started again by its number."""

    counts: sp.csr_array  # the sampled responses x the columns that they use
    parts: np.ndarray  # the first column of each question
    n_states: int
    seed: int

    def start(self, number: int) -> EM:
        return EM.from_random(self.counts, self.n_states, BETA, self._seed(number), self.parts)

    def positions(self, numbers: range) -> np.ndarray:
        """√P(z|d) of some runs, side by side: products of such rows measure overlap, whatever the states' order."""
        seeds, at_once = [*map(self._seed, numbers)], runs_for(self.n_states)
        batches = (seeds[first : first + at_once] for first in range(0, len(seeds), at_once))
        runs = (EM.from_random(self.counts, self.n_states, BETA, batch, self.parts) for batch in batches)
        return np.sqrt(np.hstack([one for batch in runs for one in batch.advance(STEPS).memberships]))

    def _seed(self, number: int) -> np.random.SeedSequence:
        return np.random.SeedSequence([self.seed, number])


@dataclass(frozen=True, eq=False)
class ConsensusFit:
    arrangement: Arrangement
    sample: np.ndarray  # the arrangement's rows that the runs and the graph were made of
    runs: Runs
    coordinates: np.ndarray  # the arrangement's rows x eigenvectors; the first S tell S clusters apart
    eigenvalues: np.ndarray  # of the graph's normalised Laplacian, ascending

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        points = self.coordinates[:, :n_clusters]
        with one_thread():
            closeness = 1 / (_squared_distances(points, _centres(points[self.sample])) + 1e-9)
        return self.arrangement.clustering(closeness / closeness.sum(axis=1, keepdims=True))


def fit_consensus(
    arrangement: Arrangement, settings: Settings, progress: Progress = unwatched, quick: bool = False
) -> ConsensusFit:
    """Embed the respondents in K + 1 dimensions. A quick fit is about as accurate, but depends more on the seed."""
    blocks = arrangement.blocks
    sample = random_rows(blocks.size, SAMPLE)
    counts, part = weighted(blocks)
    used = np.flatnonzero(np.bincount(counts[sample].indices))
    counts = counts[:, used]
    runs = Runs(counts[sample], np.unique(part[used], return_index=True)[1], max(settings.n_states, 2), settings.seed)
    batches = [range(first, first + QUICK_RUNS) for first in range(0, RUNS, QUICK_RUNS)]
    with one_thread():
        positions = runs.positions(batches[0]) if quick else np.hstack(in_parallel(runs.positions, batches, progress))
        positions -= positions.mean(axis=0)
        positions /= np.linalg.norm(positions, axis=1, keepdims=True) + 1e-9
        vectors = scale_rows(counts, 1 / (np.sqrt((counts**2).sum(axis=1)) + 1e-9))
        cosines = vectors[sample] @ vectors[sample].T.toarray()
        similarity = positions @ positions.T + DIRECT_WEIGHT * cosines
        if settings.view == "beyond_overall":
            bands = factor_bands(blocks.take(sample))
            similarity = centred_within(bands, centred_within(bands, similarity).T)
        eigenvalues, coordinates = _embed(similarity, settings.n_states + 1)
        if len(sample) < blocks.size:
            coordinates = _extend(coordinates, vectors, sample, cosines)
    return ConsensusFit(arrangement, sample, runs, coordinates, eigenvalues)


def random_rows(size: int, most: int) -> np.ndarray:
    """Return at most `most` of `size` rows, ascending, and the same ones every time."""
    return np.sort(np.random.default_rng(0).permutation(size)[:most])


def _embed(similarity: np.ndarray, n_vectors: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the lowest eigenvalues and eigenvectors of the graph that ties each respondent to the most similar."""
    size = len(similarity)
    # Ties reach further in a larger survey, so that its clusters are not the handful who happen to share a phrase.
    strengths = np.exp(-np.arange(size) / (np.sqrt(size) / 2))
    ties = np.empty((size, size))
    # A stable argsort, several times as fast: each key carries its own column.
    nearest = np.sort((-(2.0**32) * similarity).astype(np.int64) * size + np.arange(size)) % size
    np.put_along_axis(ties, nearest, strengths / strengths.sum(), axis=1)
    graph = (ties + ties.T) / 2 + BACKGROUND / size
    scale = graph.sum(axis=1, keepdims=True) ** -0.5
    values, vectors = scipy.linalg.eigh(scale * graph * scale.T, subset_by_index=(max(size - n_vectors, 0), size - 1))
    return 1 - values[::-1], scale * vectors[:, ::-1]


def _extend(coordinates: np.ndarray, vectors: sp.csr_array, sample: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """Return everyone's coordinates, by ridge regression of the sample's on its answers."""
    mean = coordinates.mean(axis=0)
    dual = scipy.linalg.solve(cosines + np.eye(len(sample)), coordinates - mean, assume_a="pos")
    predicted = vectors @ (vectors[sample].T @ dual)
    predicted -= predicted.mean(axis=0)
    # Regression shrinks towards the middle, but the sample is random, so the others must be spread as widely.
    predicted = mean + predicted * coordinates.std(axis=0) / (predicted.std(axis=0) + 1e-12)
    predicted[sample] = coordinates
    return predicted


def _centres(points: np.ndarray) -> np.ndarray:
    """Return as many k-means centres as there are dimensions, started from the most unlike points.

    Importing scikit-learn for this would take longer than a class's whole fit.
    """
    n_clusters = points.shape[1]
    centres = points[scipy.linalg.qr(points.T, mode="r", pivoting=True)[1][:n_clusters]]
    for _round in range(100):
        members = one_hot(_squared_distances(points, centres).argmin(axis=1), n_clusters)
        sizes = members.sum(axis=0)[:, None]
        before, centres = centres, np.where(sizes > 0, members.T @ points / np.maximum(sizes, 1), centres)
        if np.array_equal(before, centres):
            break
    return centres


def _squared_distances(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    return np.column_stack([((points - centre) ** 2).sum(axis=1) for centre in centres])


_thread_pools = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[object]:
    """Limit BLAS to one thread, since more would change the order of sums, and so the last digits."""
    return _thread_pools().limit(limits=1)
