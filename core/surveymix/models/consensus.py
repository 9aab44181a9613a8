"""The default clustering: many tempered PLSI runs, combined."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, arrange
from surveymix.models.em import EM
from surveymix.models.records import Clustering, Settings
from surveymix.models.weighting import stack, tfidf
from surveymix.progress import Progress, unwatched

RUNS, BETA, STEPS = 24, 0.85, 50


@dataclass(frozen=True, eq=False)
class ConsensusFit:
    arrangement: Arrangement
    coordinates: np.ndarray  # the arrangement's rows x dimensions, the strongest first
    seed: int

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        points = normalize(self.coordinates[:, :n_clusters])
        distances = KMeans(n_clusters, n_init=5, random_state=self.seed).fit_transform(points)
        return self.arrangement.clustering(softmax(-4 * distances**2, axis=1))


def fit_consensus(features: Features, settings: Settings, progress: Progress = unwatched) -> ConsensusFit:
    arrangement = arrange(features, settings.choice_weight)
    blocks = arrangement.blocks
    counts = stack(tfidf(blocks.choices), tfidf(blocks.words), blocks.choice_weight)
    runs = []
    for seed in np.random.SeedSequence(settings.seed).spawn(RUNS):
        runs.append(EM.from_random(counts, settings.n_states, BETA, seed).advance(STEPS).memberships)
        progress(len(runs) / RUNS)
    left, values, _ = randomized_svd(np.sqrt(np.hstack(runs)), settings.n_states, random_state=0)
    return ConsensusFit(arrangement, left * values, settings.seed)
