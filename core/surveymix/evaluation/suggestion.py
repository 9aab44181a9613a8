"""How many clusters a survey holds."""

from dataclasses import replace

from surveymix.cache import stage
from surveymix.evaluation.records import Suggestion
from surveymix.features.records import Features
from surveymix.models.consensus import fit_consensus
from surveymix.models.records import Settings

MOST_SUGGESTED = 8


@stage(size=4)
def suggest(features: Features, settings: Settings) -> Suggestion:
    """The S, from 2 to K, after which one more split would cut far more ties between similar respondents.

    The consensus is asked whatever the method and the seed, so that neither changes the answer.
    """
    settings = replace(settings.effective, seed=0)
    fit = fit_consensus(features, settings, quick=True)
    most = min(settings.n_states, MOST_SUGGESTED, fit.arrangement.distinct, len(fit.leaks) - 1)
    separation = {n: float(1 - fit.leaks[n - 1] / fit.leaks[n]) for n in range(2, most + 1)}
    fallback = min(2, settings.n_states, fit.arrangement.distinct)
    return Suggestion(max(separation, key=separation.__getitem__, default=fallback), separation)
