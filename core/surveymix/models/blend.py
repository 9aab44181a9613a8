"""The default classifier: a linear model on each response's terms and its place in many PLSI runs."""

import numpy as np
import scipy.sparse as sp
from scipy.special import softmax
from sklearn.linear_model import Ridge

from surveymix.models.em import EM
from surveymix.models.kmeans import unit_vectors
from surveymix.models.records import Blocks
from surveymix.models.weighting import stack, tfidf

STATES = (4, 8, 16) * 8
BETA, STEPS = 0.75, 40


class Blend:
    def __init__(self, blocks: Blocks, seed: int) -> None:
        counts = stack(tfidf(blocks.choices), tfidf(blocks.words), blocks.choice_weight)
        seeds = np.random.SeedSequence(seed).spawn(len(STATES))
        runs = [
            EM.from_random(counts, k, BETA, s).advance(STEPS).memberships for k, s in zip(STATES, seeds, strict=True)
        ]
        places = np.sqrt(np.hstack(runs))
        self.vectors = sp.hstack(
            [unit_vectors(blocks), places / np.sqrt(places.var(axis=0).sum() + 1e-9)], format="csr"
        )

    def __call__(self, targets: np.ndarray) -> np.ndarray:
        labelled = targets.any(axis=1)
        return softmax(8 * Ridge().fit(self.vectors[labelled], targets[labelled]).predict(self.vectors), axis=1)
