"""One way in to the four clustering methods."""

from dataclasses import dataclass
from numbers import Integral
from typing import get_args

from surveymix.errors import SurveyError
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.arrangement import Arrangement, Fit, arrange
from surveymix.models.coates import CoatesFit, cluster_coates
from surveymix.models.consensus import fit_consensus
from surveymix.models.kmeans import cluster_kmeans
from surveymix.models.paper import fit_paper
from surveymix.models.records import MOST_STATES, Clustering, Method, Settings
from surveymix.progress import Progress, unwatched


def fit(features: Features, settings: Settings, progress: Progress = unwatched, quick: bool = False) -> Fit:
    """`quick` is for checks that fit many times over: the consensus then makes fewer runs."""
    check(settings)
    if settings.method == "consensus":
        return fit_consensus(features, settings, progress, quick)
    if settings.method == "plsi":
        return fit_paper(features, settings)
    arrangement = arrange(features, settings.effective.choice_weight)
    return Coates(arrangement, settings.seed) if settings.method == "coates" else KMeans(arrangement, settings.seed)


def check(settings: Settings) -> None:
    if settings.method not in get_args(Method):
        methods = ", ".join(get_args(Method))
        raise SurveyError(
            _("There is no method “{name}”. Choose from {methods}.", name=settings.method, methods=methods)
        )
    if not 0 <= settings.choice_weight <= 1:
        raise SurveyError(_("λ is {value}. Choose a weight from 0 to 1.", value=settings.choice_weight))
    if not is_whole(settings.n_states, 1, MOST_STATES):
        raise SurveyError(_("K is {value}. Choose from 1 to {most} states.", value=settings.n_states, most=MOST_STATES))
    if not is_whole(settings.seed, 0, 2**32 - 1):
        raise SurveyError(_("The seed is {value}. Choose a whole number from 0 to 4294967295.", value=settings.seed))


def is_whole(number: float, least: int, most: int) -> bool:
    return isinstance(number, Integral) and least <= int(number) <= most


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
