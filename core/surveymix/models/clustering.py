"""One way in to the four clustering methods."""

from dataclasses import dataclass

from surveymix.cache import stage
from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, Fit, arrange
from surveymix.models.coates import CoatesFit, cluster_coates
from surveymix.models.consensus import fit_consensus
from surveymix.models.kmeans import cluster_kmeans
from surveymix.models.paper import fit_paper
from surveymix.models.records import Clustering, Settings, check, is_whole  # noqa: F401
from surveymix.progress import Progress, unwatched


@stage(size=4)
def fit(features: Features, settings: Settings, progress: Progress = unwatched, quick: bool = False) -> Fit:
    """`quick` is for checks that fit many times over: the consensus then makes fewer runs."""
    check(settings)
    settings = settings.effective
    if settings.method == "consensus":
        return fit_consensus(features, settings, progress, quick)
    if settings.method == "plsi":
        return fit_paper(features, settings)
    arrangement = arrange(features, settings.choice_weight)
    return Coates(arrangement, settings.seed) if settings.method == "coates" else KMeans(arrangement, settings.seed)


@dataclass(frozen=True, eq=False)
class KMeans:
    """Like COATES it has no states to merge, so each cut is a run of its own."""

    arrangement: Arrangement
    seed: int

    def cut(self, n_clusters: int) -> Clustering:
        self.arrangement.check(n_clusters)
        return self.arrangement.clustering(cluster_kmeans(self.arrangement.blocks, n_clusters, self.seed))


@dataclass(frozen=True, eq=False)
class Coates:
    arrangement: Arrangement
    seed: int

    def run(self, n_clusters: int) -> CoatesFit:
        """The run behind a cut, with the attributes that it kept and dropped."""
        self.arrangement.check(n_clusters)
        return cluster_coates(self.arrangement.blocks, n_clusters, self.seed)

    def cut(self, n_clusters: int) -> Clustering:
        return self.arrangement.clustering(self.run(n_clusters).memberships)
