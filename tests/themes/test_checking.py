import numpy as np
import pytest

from commenting import QUESTION, STRAY, comments, survey_of
from surveymix import SurveyError, find_themes

WORKLOAD = "Assignments take too long"


def test_answers_are_final_and_nobody_is_asked_twice(either_way, survey):
    themes, given, rng = find_themes(survey), {}, np.random.default_rng(0)
    others = themes.mentions.drop(columns=WORKLOAD)
    while asked := themes.to_check(WORKLOAD, 15):
        assert given.keys().isdisjoint(asked) and themes.wrote[asked].all()
        given |= (answers := {response: bool(rng.integers(2)) for response in asked})
        themes = themes.checked(WORKLOAD, answers)
        assert themes.complaint[WORKLOAD][list(given)].to_dict() == given
    assert len(given) == themes.base and themes.theme(WORKLOAD).is_checked
    assert themes.mentions[others.columns].equals(others)


def test_a_few_answers_find_the_people_left_out_and_the_count_settles(model, survey, truth):
    themes, wanted = find_themes(survey), truth["homework"] | truth["slides"]  # a wider theme than the point
    assert not themes.theme(WORKLOAD).is_checked
    for _ in range(40):
        themes = themes.checked(WORKLOAD, {row: bool(wanted[row]) for row in themes.to_check(WORKLOAD, 1)})
    assert (themes.mentions[WORKLOAD] == wanted).mean() > 0.95 and themes.theme(WORKLOAD).is_checked


def test_an_answer_under_a_filter_is_about_that_person(model, survey):
    part = find_themes(survey.where({"Class": "Class B"}))
    response = int(np.flatnonzero(part.mentions[WORKLOAD])[0])
    assert list(part.checked(WORKLOAD, {response: False}).answers("workload")) == [2 * response + 1]


def test_answers_teach_next_terms_codebook(model, survey, truth):
    checked = find_themes(survey).checked(WORKLOAD, {len(truth) - 1: True})
    later = survey_of([*comments(30, seed=1)[QUESTION], STRAY])
    assert find_themes(later, codebook=checked.codebook).mentions[WORKLOAD].iloc[-1]
    assert not find_themes(later).mentions[WORKLOAD].iloc[-1]


@pytest.mark.parametrize("answers", [{999: True}, {-1: True}, {0: "no"}, [0]])
def test_wrong_answers_are_refused(model, survey, answers):
    with pytest.raises(SurveyError):
        find_themes(survey).checked(WORKLOAD, answers)
