"""The classifiers that Hirasawa and Chu (2004, 4.2.1) compare theirs with: one rule in three spaces."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from surveymix.models.em import EM
from surveymix.models.kmeans import centroid_cosines, soften, unit_vectors
from surveymix.models.paper import BETA, STEPS
from surveymix.models.records import Blocks
from surveymix.models.weighting import stack

LSI_SHARE = 0.7  # of the squared singular values
LSI_MOST_DIMENSIONS = 200  # a large survey would need thousands to reach that share
PLSI_STATES = 10


@dataclass(frozen=True, eq=False)
class NearestMean:
    """Gives each document the category whose labelled documents' mean is nearest by cosine."""

    vectors: sp.csr_array | np.ndarray  # documents x dimensions, rows of length 1

    def __call__(self, targets: np.ndarray) -> np.ndarray:
        return soften(centroid_cosines(self.vectors, targets))


def lsi_space(blocks: Blocks, seed: int) -> np.ndarray:
    vectors = unit_vectors(blocks)
    left, values, _right = randomized_svd(vectors, min(LSI_MOST_DIMENSIONS, *vectors.shape), random_state=seed)
    dimensions = np.searchsorted(np.cumsum(values**2), LSI_SHARE * np.sum(vectors.data**2)) + 1
    return normalize((left * values)[:, :dimensions])


def plsi_space(blocks: Blocks, seed: int) -> np.ndarray:
    counts = stack(blocks.choices, blocks.words, blocks.choice_weight)
    return normalize(EM.from_random(counts, PLSI_STATES, BETA, seed).advance(STEPS).memberships)
