"""Clustering as in section 3.2 of Hirasawa and Chu (2004): one run of tempered EM, then merging of its states."""

from dataclasses import dataclass

import numpy as np
import scipy  # loads its subpackages on first use, and a report needs only this module's constants

from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, arrange
from surveymix.models.em import EM
from surveymix.models.records import Clustering, Settings
from surveymix.models.weighting import stack

# The paper gives neither.
BETA = 0.8
STEPS = 256


@dataclass(frozen=True, eq=False)
class PaperFit:
    arrangement: Arrangement
    em: EM
    states: np.ndarray  # the states that are someone's most probable one; an empty state makes no cluster
    tree: np.ndarray  # SciPy linkage over `states`: group average on 1 − the cosine of P(t|z)

    @property
    def log_likelihood(self) -> float:
        return self.em.log_likelihood()

    @property
    def mdl(self) -> float:
        return float(-self.log_likelihood + self.em.n_states / 2 * np.log(self.arrangement.blocks.size))

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        merging = len(self.states) > n_clusters
        cut_tree = scipy.cluster.hierarchy.cut_tree
        cluster_of_state = cut_tree(self.tree, n_clusters)[:, 0] if merging else np.arange(len(self.states))
        shares = self.em.memberships[:, self.states]
        memberships = shares @ np.eye(n_clusters)[cluster_of_state]
        return self.arrangement.clustering(memberships, cluster_of_state[shares.argmax(axis=1)])


def fit_paper(features: Features, settings: Settings) -> PaperFit:
    return fit_states(arrange(features, settings.effective.choice_weight), settings)


def fit_states(arrangement: Arrangement, settings: Settings) -> PaperFit:
    em = start_run(arrangement, settings).advance(STEPS)
    states = np.unique(em.memberships.argmax(axis=1))
    distances = scipy.spatial.distance.pdist(em.components[states], "cosine").clip(0)
    tree = scipy.cluster.hierarchy.linkage(distances, "average") if len(states) > 1 else np.empty((0, 4))
    return PaperFit(arrangement, em, states, tree)


def start_run(arrangement: Arrangement, settings: Settings) -> EM:
    blocks = arrangement.blocks
    counts = stack(blocks.choices, blocks.words, blocks.choice_weight)
    return EM.from_random(counts, settings.n_states, BETA, settings.seed)
