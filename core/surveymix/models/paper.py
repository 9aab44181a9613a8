"""The methods of Hirasawa and Chu (2004), each one run of tempered EM.

Classification (section 3.1) starts the states from labelled documents. Clustering (3.2) merges similar states.
"""

from dataclasses import dataclass

import numpy as np
import scipy  # loads its subpackages on first use, and a report needs only this module's constants
import scipy.sparse as sp

from surveymix.models.arrangement import Arrangement
from surveymix.models.em import EM
from surveymix.models.records import Clustering, Settings
from surveymix.models.weighting import raw_counts

# The paper gives neither.
BETA = 0.8
STEPS = 256
BACKGROUND = 0.1  # the share of a seeded start that is spread over all terms, because a zero never recovers under EM


@dataclass(frozen=True, eq=False)
class PaperFit:
    arrangement: Arrangement
    em: EM
    states: np.ndarray  # the states that are someone's most probable one; an empty state makes no cluster
    tree: np.ndarray  # SciPy linkage over `states`: group average on 1 − the cosine of P(t|z)

    @property
    def mdl(self) -> float:
        return float(-self.em.log_likelihood() + self.em.n_states / 2 * np.log(self.arrangement.blocks.size))

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        merging = len(self.states) > n_clusters
        cut_tree = scipy.cluster.hierarchy.cut_tree
        cluster_of_state = cut_tree(self.tree, n_clusters)[:, 0] if merging else np.arange(len(self.states))
        shares = self.em.memberships[:, self.states]
        memberships = shares @ np.eye(n_clusters)[cluster_of_state]
        return self.arrangement.clustering(memberships, cluster_of_state[shares.argmax(axis=1)])


def fit_paper(arrangement: Arrangement, settings: Settings) -> PaperFit:
    em = start_run(arrangement, settings).advance(STEPS)
    states = np.unique(em.memberships.argmax(axis=1))
    distances = scipy.spatial.distance.pdist(em.components[states], "cosine").clip(0)
    tree = scipy.cluster.hierarchy.linkage(distances, "average") if len(states) > 1 else np.empty((0, 4))
    return PaperFit(arrangement, em, states, tree)


def start_run(arrangement: Arrangement, settings: Settings) -> EM:
    return EM.from_random(raw_counts(arrangement.blocks), settings.n_states, BETA, settings.seed)


def seeded_run(counts: sp.csr_array, targets: np.ndarray) -> EM:
    """Return a run whose states start at the mean vectors of the categories in `targets` (equation 18)."""
    sums = targets.T @ counts
    means, overall = sums / sums.sum(axis=1, keepdims=True).clip(1e-12), counts.sum(axis=0) / counts.sum()
    return EM.from_components(counts, (1 - BACKGROUND) * means + BACKGROUND * overall, BETA)
