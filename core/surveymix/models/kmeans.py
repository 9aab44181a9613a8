"""The VS clustering method: k-means by cosine on tf-idf vectors."""

from math import ceil

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.cluster import kmeans_plusplus
from sklearn.preprocessing import normalize

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.models.records import Blocks
from surveymix.models.weighting import one_hot, stack, tfidf

STARTS = 10
SAMPLE = 5_000  # of a larger survey, this many try the starts, and only the best goes on with everyone
MOST_ROUNDS = 50
SETTLED = 0.001  # the share of responses that may still move in the last round


def cluster_kmeans(blocks: Blocks, n_clusters: int, seed: int) -> np.ndarray:
    """Memberships, responses x S; uniform for a response with an empty vector."""
    vectors = unit_vectors(blocks)
    filled = np.diff(vectors.indptr) > 0
    memberships = np.full((blocks.size, n_clusters), 1 / n_clusters)
    memberships[filled] = soften(cosine_kmeans(vectors[filled], n_clusters, seed))
    return memberships


def unit_vectors(blocks: Blocks) -> sp.csr_array:
    """Each response's tf-idf vector over the options and terms, of length 1 unless it is empty."""
    return sp.csr_array(normalize(stack(tfidf(blocks.choices), tfidf(blocks.words), blocks.choice_weight)))


def cosine_kmeans(vectors: sp.csr_array, n_clusters: int, seed: int) -> np.ndarray:
    """The cosines of unit vectors to the centroids of the tightest of several runs: responses x S."""
    if vectors.shape[0] < n_clusters:
        raise SurveyError(
            _(
                "This method can place only {count} of the responses, too few for {clusters} clusters. "
                "Ask for fewer clusters, or choose another method.",
                count=vectors.shape[0],
                clusters=n_clusters,
            )
        )
    seeds = np.random.SeedSequence(seed).generate_state(STARTS)
    sample = vectors[:: ceil(vectors.shape[0] / SAMPLE)]
    runs = (_run(sample, kmeans_plusplus(sample, n_clusters, random_state=int(s))[0].T) for s in seeds)
    best = max(runs, key=lambda cosines: cosines.max(axis=1).sum())
    if sample.shape == vectors.shape:
        return best
    return _run(vectors, normalize(sample.T @ one_hot(best.argmax(axis=1), n_clusters), axis=0))


def centroid_cosines(vectors: sp.csr_array | np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The cosine of each unit vector to each group's mean. `weights` and the result are responses x groups."""
    return vectors @ normalize(vectors.T @ weights, axis=0)


def soften(scores: np.ndarray) -> np.ndarray:
    """Turn similarities into memberships, taking the best one's lead over the next to be normally distributed."""
    lead = np.ptp(np.sort(scores, axis=1)[:, -2:], axis=1).astype(float)
    return softmax(scores * (2 * lead.mean() / (lead.var() + 1e-9)), axis=1)


def _run(vectors: sp.csr_array, starts: np.ndarray) -> np.ndarray:
    cosines, n_clusters = vectors @ starts, starts.shape[1]
    # Many short answers share no word with any start. They wait until a centroid has grown towards them.
    labels = np.where(cosines.any(axis=1), cosines.argmax(axis=1), -1)
    for _round in range(MOST_ROUNDS):
        cosines = centroid_cosines(vectors, one_hot(labels, n_clusters))
        before, labels = labels, cosines.argmax(axis=1)
        if np.mean(labels != before) <= SETTLED:
            break
    return cosines
