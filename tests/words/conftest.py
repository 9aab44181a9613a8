import pandas as pd
import pytest

from surveymix.features.build import build_features
from surveymix.features.records import WordLists
from surveymix.language import Message
from surveymix.reading.survey import Question, Survey


@pytest.fixture(scope="session")
def survey_of():
    """Each list of answers is an open question; `choices` is one fixed-choice question."""

    def make(*columns, choices=None):
        table = {f"Q{number}": answers for number, answers in enumerate(columns, start=1)}
        questions = [Question(title, (title,), "text", Message("")) for title in table]
        if choices:
            table["Pick"] = choices
            questions.append(Question("Pick", ("Pick",), "choice", Message("")))
        return Survey(pd.DataFrame(table, dtype="str"), tuple(questions), ())

    return make


@pytest.fixture(scope="session")
def features_of(survey_of):
    return lambda *columns, **lists: build_features(survey_of(*columns), WordLists(**lists))


@pytest.fixture(scope="session")
def words_of(features_of):
    """The terms of each answer, as sets."""

    def read(*answers, **lists):
        features = features_of(list(answers), **lists)
        return [{features.terms[term] for term in row.nonzero()[0]} for row in features.words.toarray()]

    return read
