"""Classification as in section 3.1 of Hirasawa and Chu (2004): labelled documents start the states of one EM run."""

import numpy as np
from sklearn.preprocessing import normalize

from surveymix.models.em import EM
from surveymix.models.paper import BETA, STEPS
from surveymix.models.records import Blocks
from surveymix.models.weighting import stack

BACKGROUND = 0.1  # the share of a start that is spread over all terms, because a zero never recovers under EM


class Seeded:
    def __init__(self, blocks: Blocks) -> None:
        self.counts = stack(blocks.choices, blocks.words, blocks.choice_weight)

    def __call__(self, targets: np.ndarray) -> np.ndarray:
        return self.start(targets).advance(STEPS).memberships

    def start(self, targets: np.ndarray) -> EM:
        """Each state starts at its category's mean vector (equation 18), and each document in the middle."""
        representatives = normalize(targets.T @ self.counts, "l1")
        overall = self.counts.sum(axis=0) / self.counts.sum()
        return EM(self.counts, np.ones_like(targets), (1 - BACKGROUND) * representatives + BACKGROUND * overall, BETA)
