import pytest

import surveymix
from commenting import QUESTION, comments, survey_of


@pytest.fixture(scope="module")
def truth():
    return comments(60)


@pytest.fixture(scope="module")
def survey(truth):
    return survey_of(truth[QUESTION])


@pytest.fixture
def review(survey):
    return surveymix.review(survey)


@pytest.fixture
def file(truth, tmp_path):
    path = tmp_path / "answers.csv"
    truth[[QUESTION]].assign(Overall=truth.index % 5 + 1).to_csv(path, index=False)
    return path
