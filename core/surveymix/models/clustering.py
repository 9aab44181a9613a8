"""The four clustering methods behind one interface."""

from dataclasses import dataclass

from surveymix.cache import stage
from surveymix.features.records import Features
from surveymix.models.arrangement import Arrangement, Fit, arrange
from surveymix.models.consensus import fit_consensus
from surveymix.models.paper import fit_paper
from surveymix.models.records import Clustering, Settings, check
from surveymix.progress import Progress, unwatched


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
            return fit_paper(arrangement, settings)
        case _:
            return BaselineFit(arrangement, settings)


@dataclass(frozen=True, eq=False)
class BaselineFit:
    """K-means and COATES have no states to merge, so each cut is a run of its own."""

    arrangement: Arrangement
    settings: Settings

    def cut(self, n_clusters: int) -> Clustering:
        from surveymix.models import coates, kmeans  # these import scikit-learn, which the default does without

        self.arrangement.check(n_clusters)
        given = self.arrangement.blocks, n_clusters, self.settings.seed
        is_coates = self.settings.method == "coates"
        return self.arrangement.clustering(
            coates.cluster_coates(*given)[0] if is_coates else kmeans.cluster_kmeans(*given)
        )
