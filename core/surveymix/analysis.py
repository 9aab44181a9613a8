"""From a survey to its clusters."""

from sys import maxsize

from surveymix.errors import SurveyError
from surveymix.evaluation.suggestion import suggest
from surveymix.features.build import build_features
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.models.clustering import fit, is_whole
from surveymix.models.records import MOST_STATES, USUAL_STATES, Method, Settings
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.survey import Survey
from surveymix.result import Result


def cluster(
    survey: Survey,
    n_clusters: int | None = None,
    n_states: int | None = None,
    choice_weight: float = 0.5,
    method: Method = "consensus",
    seed: int = 0,
    *,
    words: WordLists = WordLists(),  # noqa: B008 (frozen)
    progress: Progress = unwatched,
) -> Result:
    """Splits the respondents into `n_clusters` (S) clusters; with None, into as many as the data suggest.

    `n_states` is K, and `choice_weight` is λ: 0 uses the text alone and 1 the choices alone.
    """
    if n_clusters is not None:
        _check_clusters(n_clusters, n_states, len(survey))
    settings = Settings(default_states(n_clusters) if n_states is None else n_states, choice_weight, method, seed)
    features = build_features(survey, words, part(progress, 0, 2))
    fitted = fit(features, settings, part(progress, 1, 2))
    if n_clusters is not None:
        return Result(survey, features, settings, fitted.cut(n_clusters))
    suggestion = suggest(features, settings)
    return Result(survey, features, settings, fitted.cut(suggestion.n_clusters), suggestion)


def default_states(n_clusters: int | None) -> int:
    """K where the user gives none: 8, or S if that is more. Up to 8, a change of S then needs no new fit."""
    return max(USUAL_STATES, n_clusters or 0)


def _check_clusters(n_clusters: int, n_states: int | None, responses: int) -> None:
    if is_whole(n_clusters, responses + 1, maxsize):
        raise SurveyError(
            _(
                "{clusters} clusters are more than the {responses} responses. Ask for fewer clusters.",
                clusters=n_clusters,
                responses=responses,
            )
        )
    if not is_whole(n_clusters, 1, MOST_STATES):
        raise SurveyError(_("S is {value}. Choose from 1 to {most} clusters.", value=n_clusters, most=MOST_STATES))
    if n_states is not None and is_whole(n_states, 1, n_clusters - 1):
        raise SurveyError(
            _(
                "{clusters} clusters (S) cannot be made from {states} states (K). Lower S or raise K.",
                clusters=n_clusters,
                states=n_states,
            )
        )
