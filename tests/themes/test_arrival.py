"""The sentence model can arrive in the middle of a run, since the page fetches it while other work goes on."""

import pytest

from commenting import QUESTION, SAID, comments, survey_of
from surveymix import find_themes
from surveymix.study import cards
from surveymix.study.clusters import clusters_of
from surveymix.study.study import Study
from surveymix.study.themes import themes_for
from surveymix.text.sentence_model import has_model, model_folder
from surveymix.themes import reading


@pytest.fixture
def arrives_after(model, monkeypatch, tmp_path):
    """There is no model until the named function has returned."""
    folder = model_folder()
    monkeypatch.setenv("SURVEYMIX_MODEL", str(tmp_path))

    def patch(module, name):
        function = getattr(module, name)

        def then_arrive(*arguments, **options):
            result = function(*arguments, **options)
            monkeypatch.setenv("SURVEYMIX_MODEL", str(folder))
            return result

        monkeypatch.setattr(module, name, then_arrive)

    return patch


def test_themes_follow_the_models_arrival(arrives_after):
    study = Study.of(survey_of(comments(40)[QUESTION]))
    arrives_after(reading, "clause_scores")
    assert [themes_for(study, (QUESTION,)).with_model for _ in range(2)][-1]
    assert themes_for(study, (QUESTION,)).mentions.equals(find_themes(survey_of(comments(40)[QUESTION])).mentions)


def test_cards_keep_to_one_set_of_themes(arrives_after):
    answers = [*SAID["homework"], *SAID["room"], *SAID["slides"], *SAID["fast"]] * 8
    expected = clusters_of(Study.of(survey_of(answers, "Comments"))).names()
    arrives_after(cards, "themes_in")
    assert clusters_of(Study.of(survey_of(answers, "Comments"))).names() == expected
    assert has_model()
