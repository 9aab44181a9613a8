"""How many clusters a survey holds."""

from dataclasses import replace
from typing import cast

from surveymix.evaluation.records import Suggestion
from surveymix.features.records import Features
from surveymix.models.clustering import fit
from surveymix.models.consensus import ConsensusFit
from surveymix.models.records import Settings
from surveymix.progress import Progress, unwatched

MOST_SUGGESTED = 8
STANDS_OUT = 1 / 3  # among separations below this, one respondent more or less changes which is highest


def suggest(features: Features, settings: Settings, progress: Progress = unwatched) -> Suggestion:
    """The S, from 2 to K, with the largest relative eigengap; or 2, where none stands out.

    The consensus with seed 0 is asked whatever the method and the seed, so that neither changes the answer. Under the
    default settings that is the fit at hand.
    """
    settings = replace(settings.effective, method="consensus", seed=0)
    fitted = cast(ConsensusFit, fit(features, settings, progress))
    eigenvalues, distinct = fitted.eigenvalues, fitted.arrangement.distinct
    most = min(settings.n_states, MOST_SUGGESTED, distinct, len(eigenvalues) - 1)
    if settings.view == "beyond_overall":
        most = min(most, 2)  # further splits tend to follow the overall rating again
    separation = {n: float(1 - eigenvalues[n - 1] / eigenvalues[n]) for n in range(2, most + 1)}
    standing_out = [n for n in separation if separation[n] >= STANDS_OUT]
    fewest = min(2, settings.n_states, distinct)
    return Suggestion(max(standing_out, key=separation.__getitem__, default=fewest), separation)
