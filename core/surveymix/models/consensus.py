"""The default clustering: many tempered PLSI runs, combined into one map of the respondents, which S then cuts."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import scipy.linalg
import scipy.sparse as sp
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from threadpoolctl import ThreadpoolController

from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, arrange
from surveymix.models.em import EM
from surveymix.models.records import Blocks, Clustering, Settings
from surveymix.models.relevance import relevance
from surveymix.models.weighting import stack, tfidf
from surveymix.progress import Progress, in_parallel, unwatched

SAMPLE = 1_500  # responses that draw the map; every pair of them is compared, and the rest are placed on it
ROUNDS, QUICK_ROUNDS = 64, 6
STATE_FACTORS = (0.5, 1, 2)  # each round makes one run at each of these multiples of K
BETA, STEPS = 0.9, 30
MOST_RARITY = 2.5  # a word that 1 in 12 use weighs as much as any rarer one
DIRECT_WEIGHT = 1.5  # of the cosine between two people's own answers, which no seed changes, against the runs' 1
BACKGROUND = 0.02  # the weight of all ties beyond the neighbours, which join groups that stand wholly apart


@dataclass(frozen=True, eq=False)
class ConsensusFit:
    arrangement: Arrangement
    sample: np.ndarray  # the arrangement's rows that drew the map
    coordinates: np.ndarray  # the arrangement's rows x directions; the first S tell S clusters apart
    leaks: np.ndarray  # directions, rising from 0: the share of ties that a split along each one must cut

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        points = self.coordinates[:, :n_clusters]
        # Halfway to unit length: direction alone would swell a small cluster, and length alone would shrink it.
        points = points / np.sqrt(np.linalg.norm(points, axis=1, keepdims=True))
        drawn = points[self.sample]
        with _thread_pools().limit(limits=1):
            unlike = scipy.linalg.qr(drawn.T, mode="r", pivoting=True)[1][:n_clusters]
            centres = KMeans(n_clusters, init=drawn[unlike], n_init=1).fit(drawn)
            closeness = 1 / (centres.transform(points) ** 2 + 1e-9)
        return self.arrangement.clustering(normalize(closeness, "l1"))


def fit_consensus(
    features: Features, settings: Settings, progress: Progress = unwatched, quick: bool = False
) -> ConsensusFit:
    """A quick fit is about as accurate, but depends more on the seed."""
    arrangement = arrange(features, settings.choice_weight)
    blocks = arrangement.blocks
    sample = np.sort(np.random.default_rng(0).permutation(blocks.size)[:SAMPLE])
    with _thread_pools().limit(limits=1):  # threads would change the order of sums, and so the last digits
        counts, parts = _weighted(blocks, sample)
        runs = partial(_runs, counts[sample], parts, settings.n_states)
        seeds = np.random.SeedSequence(settings.seed).spawn(QUICK_ROUNDS if quick else ROUNDS)
        positions = np.hstack(in_parallel(runs, seeds, progress))
        positions = normalize(positions - positions.mean(axis=0))
        vectors = normalize(counts)
        cosines = (vectors[sample] @ vectors[sample].T).toarray()
        leaks, coordinates = _map(positions @ positions.T + DIRECT_WEIGHT * cosines, settings.n_states)
        if len(sample) < blocks.size:
            coordinates = _extended(coordinates, vectors, sample, cosines)
    return ConsensusFit(arrangement, sample, coordinates, leaks)


def states_of_runs(n_states: int) -> list[int]:
    return [max(2, round(n_states * factor)) for factor in STATE_FACTORS]


def _weighted(blocks: Blocks, sample: np.ndarray) -> tuple[sp.csr_array, np.ndarray]:
    """The weighted cells of the columns that the sample uses, and the first column of each question."""
    counts = stack(blocks.choices, tfidf(blocks.words, MOST_RARITY), blocks.choice_weight)
    counts.data *= relevance(blocks.take(sample))[counts.indices] + 1e-3
    used = np.unique(counts[sample].indices)
    return counts[:, used], np.unique(blocks.part[used], return_index=True)[1]


def _runs(counts: sp.csr_array, parts: np.ndarray, n_states: int, seed: np.random.SeedSequence) -> np.ndarray:
    """√P(z|d) of one round's runs, side by side: products of such rows measure overlap, whatever the states' order."""
    rng = np.random.default_rng(seed)
    starts = (EM.from_random(counts, states, BETA, rng, parts) for states in states_of_runs(n_states))
    return np.sqrt(np.hstack([em.advance(STEPS).memberships for em in starts]))


def _map(similarity: np.ndarray, n_states: int) -> tuple[np.ndarray, np.ndarray]:
    """The spectrum of the graph that ties each respondent to the most similar ones, and their places in it."""
    size = len(similarity)
    # The ranks over which a tie weakens by a factor e: within one state's share of the people, and growing with their
    # number, so that a large survey's clusters are not the handful who happen to share a phrase.
    reach = max(min(size / (2 * n_states), np.sqrt(size) / 2), 1.5)
    nearest = np.argsort(-similarity, axis=1, kind="stable")[:, : round(5 * reach)]
    ties = np.zeros((size, size))
    np.put_along_axis(ties, nearest, np.exp(-np.arange(nearest.shape[1]) / reach), axis=1)
    ties = normalize(ties, "l1")
    background = np.maximum(similarity, 1e-3)
    graph = (ties + ties.T) / 2 + BACKGROUND * size * background / background.sum()
    scale = graph.sum(axis=1, keepdims=True) ** -0.5
    wanted = (max(size - n_states - 1, 0), size - 1)
    values, directions = scipy.linalg.eigh(scale * graph * scale.T, subset_by_index=wanted)
    return 1 - values[::-1], scale * directions[:, ::-1]


def _extended(coordinates: np.ndarray, vectors: sp.csr_array, sample: np.ndarray, cosines: np.ndarray) -> np.ndarray:
    """Everyone's coordinates, by ridge regression of the sample's on its answers."""
    mean = coordinates.mean(axis=0)
    dual = scipy.linalg.solve(cosines + np.eye(len(sample)), coordinates - mean, assume_a="pos")
    predicted = vectors @ (vectors[sample].T @ dual)
    predicted -= predicted.mean(axis=0)
    # Regression shrinks towards the middle, but the sample is random, so the others must be spread as widely.
    predicted = mean + predicted * coordinates.std(axis=0) / (predicted.std(axis=0) + 1e-12)
    predicted[sample] = coordinates
    return predicted


_thread_pools = cache(ThreadpoolController)
