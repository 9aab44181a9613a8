import pytest

from commenting import QUESTION, STRAY, comments, need_model, survey_of


@pytest.fixture
def model():
    need_model()


@pytest.fixture
def no_model(monkeypatch, tmp_path):
    monkeypatch.setenv("SURVEYMIX_MODEL", str(tmp_path / "model"))
    return tmp_path / "model"


@pytest.fixture(params=["model", "no_model"])
def either_way(request):
    request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def truth():
    table = comments()
    table.loc[len(table)] = [False] * 5 + [STRAY]
    return table


@pytest.fixture(scope="module")
def survey(truth):
    return survey_of(truth[QUESTION])
