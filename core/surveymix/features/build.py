"""A survey's columns turned into G and H."""

from dataclasses import replace
from functools import reduce
from operator import add

import numpy as np

from surveymix.cache import stage
from surveymix.features.choices import code_question
from surveymix.features.records import Features, OpenQuestion, RowAccount, WordLists
from surveymix.language import Message
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Question, Survey
from surveymix.text.glossary import Glossary, revise
from surveymix.text.stages import glossary_of

FIXED_CHOICE = {"choice", "multi", "rating", "number"}
NO_LISTS = WordLists()
FEW_WRITERS = 10  # with fewer, so few words are shared that every word is kept


@stage(size=2)
def build_features(survey: Survey, word_lists: WordLists = NO_LISTS, *, progress: Progress = unwatched) -> Features:
    """Build G, responses x options, and H, responses x words.

    A column is tokenised once, whatever roles, word lists and filters follow. A filtered survey has the compounds and
    spellings of the whole.
    """
    coded = tuple(code_question(survey, question) for question in survey.questions if question.role in FIXED_CHOICE)
    asked = [question for question in survey.questions if question.role == "text"]
    if not asked:
        return Features(len(survey), coded, (), (), word_lists)
    columns = tuple(column for question in asked for column in question.columns)
    glossary = glossary_of(survey.whole.table, columns, word_lists.phrases, progress=progress)
    glossary = revise(glossary, word_lists.drop, word_lists.synonyms)
    if survey.filter:
        glossary = replace(glossary, text=glossary.text.of_rows(survey.rows))
    shared = _shared_words(glossary)
    opened = tuple(_open_question(question, columns, glossary, shared) for question in asked)
    terms = tuple(glossary.names[name] for name in shared)
    progress(1)
    return Features(len(survey), coded, opened, terms, word_lists, glossary.parts()[shared][:, shared], glossary)


def unmatched_note(features: Features) -> Message | None:
    """Point out the entries of the word lists that change nothing."""
    if features.glossary is None or not features.glossary.unmatched:
        return None
    return Message(
        "These entries of the word lists match no word in the answers, and change nothing: {entries}.",
        entries=", ".join(f"“{entry}”" for entry in features.glossary.unmatched),
    )


def account(features: Features) -> RowAccount:
    nobody = np.zeros(features.size, bool)
    answered = np.any([nobody, *(question.answered for question in features.open)], axis=0)
    declined = np.any([nobody, *(question.non_answer for question in features.open)], axis=0)
    kinds = np.select([~features.usable, answered, declined], [3, 0, 1], default=2)
    return RowAccount(features.size, *np.bincount(kinds, minlength=4).tolist())


def _shared_words(glossary: Glossary) -> np.ndarray:
    """Return the words of two respondents or more: one person's word cannot tie them to anybody."""
    used = glossary.total > 0
    writers = np.count_nonzero(used.sum(axis=1))
    return np.flatnonzero(used.sum(axis=0) >= (2 if writers >= FEW_WRITERS else 1))


def _open_question(
    question: Question, columns: tuple[str, ...], glossary: Glossary, shared: np.ndarray
) -> OpenQuestion:
    own = [columns.index(column) for column in question.columns]
    tokens = [glossary.text.columns[place] for place in own]
    answered = np.any([(~column.blank & ~column.non_answer)[column.answer_of_row] for column in tokens], axis=0)
    declined = np.any([column.non_answer[column.answer_of_row] for column in tokens], axis=0)
    counts = reduce(add, (glossary.counts[place] for place in own))
    return OpenQuestion(question, counts[:, shared], answered, declined & ~answered)
