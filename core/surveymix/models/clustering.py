"""One way in to the four clustering methods. The three besides the default are imported when asked for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from surveymix.cache import stage
from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, Fit, arrange
from surveymix.models.consensus import fit_consensus
from surveymix.models.records import Clustering, Settings, check
from surveymix.progress import Progress, unwatched

if TYPE_CHECKING:
    from surveymix.models.coates import CoatesFit


def fit(features: Features, settings: Settings, progress: Progress = unwatched) -> Fit:
    """Fit a survey, ready to be cut into any number of clusters up to K. The last few fits are kept."""
    check(settings)
    return _fit(features, settings.effective, progress=progress)


@stage(size=6)
def _fit(features: Features, settings: Settings, progress: Progress = unwatched) -> Fit:
    return fit_arranged(arrange(features, settings.choice_weight), settings, progress)


def fit_arranged(
    arrangement: Arrangement, settings: Settings, progress: Progress = unwatched, quick: bool = False
) -> Fit:
    """Fit without keeping the result. With `quick`, for checks that fit many times, the consensus makes fewer runs."""
    match settings.method:
        case "consensus":
            return fit_consensus(arrangement, settings, progress, quick)
        case "plsi":
            from surveymix.models.paper import fit_states

            return fit_states(arrangement, settings)
        case "coates":
            return Coates(arrangement, settings.seed)
        case "kmeans":
            return KMeans(arrangement, settings.seed)


@dataclass(frozen=True, eq=False)
class KMeans:
    """Like COATES it has no states to merge, so each cut is a run of its own."""

    arrangement: Arrangement
    seed: int

    def cut(self, n_clusters: int) -> Clustering:
        from surveymix.models.kmeans import cluster_kmeans

        self.arrangement.check(n_clusters)
        return self.arrangement.clustering(cluster_kmeans(self.arrangement.blocks, n_clusters, self.seed))


@dataclass(frozen=True, eq=False)
class Coates:
    arrangement: Arrangement
    seed: int

    def run(self, n_clusters: int) -> "CoatesFit":
        """The run behind a cut, with the attributes that it kept and dropped."""
        from surveymix.models.coates import cluster_coates

        self.arrangement.check(n_clusters)
        return cluster_coates(self.arrangement.blocks, n_clusters, self.seed)

    def cut(self, n_clusters: int) -> Clustering:
        return self.arrangement.clustering(self.run(n_clusters).memberships)
