"""The public calls that count words and search the answers."""

import numpy as np

from surveymix.errors import SurveyError
from surveymix.features.build import NO_LISTS
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.reading.survey import Survey
from surveymix.retrieval.search import DEFAULT_MODEL, Hit, Model, index_of
from surveymix.study.study import Study
from surveymix.study.words import FrequentWords, words_of


def frequent_words(
    survey: Survey, question: str | None = None, by: str | None = None, *, words: WordLists = NO_LISTS
) -> FrequentWords:
    """Count who uses which word, as a report would: masked, and with no word or group of under five people.

    Parameters
    ----------
    survey : Survey
    question : str, optional
        An open question. By default, all of them together.
    by : str, optional
        A column whose groups are counted side by side.
    words : WordLists, optional
        Words to drop, phrases and synonyms.

    Returns
    -------
    FrequentWords
        With `to_frame()`, `sentences(word)`, `map(group=None)` and `group_map()`.
    """
    return words_of(Study.of(survey, words=words), by, question)


def search(
    survey: Survey,
    query: str | int,
    rows: np.ndarray | None = None,
    *,
    model: Model = DEFAULT_MODEL,
    limit: int | None = 20,
    words: WordLists = NO_LISTS,
) -> list[Hit]:
    """Find the responses that best match some words, or another response.

    Parameters
    ----------
    survey : Survey
    query : str or int
        Words in any spelling or inflection, or the number of a response, from 0, for "more like this". The latter
        weighs meaning too where the sentence model is installed.
    rows : array of int or bool, optional
        The responses to search among, such as `result.labels == 0` for the first cluster.
    model : {"vector", "lsi", "plsi"}
        Compare tf-idf vectors, their strongest dimensions, or mixtures of latent states.
    limit : int or None
        The most hits to return. None returns every match.
    words : WordLists, optional
        Words to drop, phrases and synonyms.

    Returns
    -------
    list of Hit
        The best first, each with its `row`, `score`, `question` and `answer`.
    """
    features = Study.of(survey, words=words).features()
    if limit is not None and not (isinstance(limit, int | np.integer) and limit >= 0):
        raise SurveyError(_("Give the limit as a whole number, or as None for every match."))
    index = index_of(features, model)
    if isinstance(query, str):
        return index.hits(index.query(query, rows), slice(limit))
    return index.hits(index.like(query, rows, survey if model == "vector" else None), slice(limit))
