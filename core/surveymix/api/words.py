"""The public call that counts words."""

from surveymix.features.build import NO_LISTS
from surveymix.features.records import WordLists
from surveymix.reading.survey import Survey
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
