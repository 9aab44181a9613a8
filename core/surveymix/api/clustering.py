"""The public calls that give clusters: of a survey, of a saved project, and of next term's file."""

from dataclasses import replace
from os import PathLike

from surveymix.api.result import Result
from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.models.records import Method, View
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.carrying import next_term
from surveymix.study.clusters import check_size, clusters_of
from surveymix.study.decisions import ClusterChoices
from surveymix.study.project_file import load_project
from surveymix.study.study import Study


def cluster(
    survey: Survey,
    n_clusters: int | None = None,
    n_states: int | None = None,
    choice_weight: float = 0.5,
    method: Method = "consensus",
    seed: int = 0,
    *,
    view: View = "all",
    words: WordLists = WordLists(),  # noqa: B008 (frozen)
    progress: Progress = unwatched,
) -> Result:
    """Split the respondents into clusters, on their choices and their written answers together.

    Parameters
    ----------
    survey : Survey
        From `read_survey`.
    n_clusters : int, optional
        S. By default, as many as the data suggest.
    n_states : int, optional
        K, the number of latent states; at least S. By default 8, or S if that is more.
    choice_weight : float, default 0.5
        λ: 0 uses the text alone, and 1 the choices alone.
    method : {"consensus", "plsi", "coates", "kmeans"}, default "consensus"
    seed : int, default 0
        The same seed gives the same result.
    view : {"all", "choices", "text", "beyond_overall"}, default "all"
        Which answers form the clusters. The last sets overall satisfaction aside.
    words : WordLists, optional
        Words to drop, phrases to keep together, and synonyms.
    progress : callable, optional
        Called with the share done. It may raise to stop the work.

    Returns
    -------
    Result
        With `labels`, `memberships`, `verdict`, `cards()`, `to_frame()` and `save(path)`.

    Examples
    --------
    >>> cluster(read_survey("answers.xlsx"), n_clusters=3).save("report.docx")
    """
    study = Study.of(survey, words=words)
    check_size(n_clusters, survey)
    choices = ClusterChoices(n_clusters, n_states, choice_weight, method, seed, view)
    return Result.of(clusters_of(study.decide(clustering=choices), progress))


def open_project(file: str | PathLike[str] | bytes) -> Result:
    """Reopen a project, with the clusters and the verdict as they were saved.

    Parameters
    ----------
    file : str, path or bytes
        A .surveymix file of this release or an earlier one, or its content.

    Returns
    -------
    Result
    """
    return Result.of(clusters_of(load_project(file)))


def repeat_project(saved: Result, survey: Survey, progress: Progress = unwatched) -> Result:
    """Repeat an analysis on another file of the same questionnaire.

    Parameters
    ----------
    saved : Result
        Lends its roles, corrections, word lists, settings, themes and words to mask. Cluster names, quotes and labels
        stay behind, as they belong to other people.
    survey : Survey
    progress : callable, optional
        Called with the share done.

    Returns
    -------
    Result
    """
    if not isinstance(saved, Result):
        raise SurveyError(_("This needs a result, not a {kind}. Get one from open_project.", kind=type(saved).__name__))
    study = next_term(saved.study, Study.of(survey).original)
    choices = replace(study.decisions.clustering, n_clusters=len(saved.numbers))
    return Result.of(clusters_of(study.decide(clustering=choices), progress))
