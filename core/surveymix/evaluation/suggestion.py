"""How many clusters a survey holds."""

from sklearn.metrics import silhouette_score

from surveymix.evaluation.records import Suggestion
from surveymix.features.records import Features
from surveymix.features.sampling import sample_of
from surveymix.models.consensus import fit_consensus
from surveymix.models.records import Settings

MOST_SUGGESTED = 8


def suggest(features: Features, settings: Settings) -> Suggestion:
    """S from 2 to K, and at most 8. The consensus is asked whatever the method, as the steadiest view of the data."""
    fit = fit_consensus(sample_of(features)[0], settings)
    distinct = len(set(fit.arrangement.first_copy))
    separation = {
        n: float(silhouette_score(fit.coordinates, fit.cut(n).labels[fit.arrangement.rows]))
        for n in range(2, min(settings.n_states, MOST_SUGGESTED, distinct - 1) + 1)
    }
    return Suggestion(max(separation, key=separation.__getitem__, default=min(2, distinct)), separation)
