"""The user's corrections to a question, in the library and on the command line."""

import numpy as np
import pandas as pd
import pytest

import surveymix
from surveymix import Correction, SurveyError, read_survey
from surveymix.features.choices import code_question
from surveymix.features.correcting import lines_of
from surveymix.reading.columns.roles import revised
from surveymix.reading.question import ROLES
from surveymix.study.project_file import load_project
from surveymix_dashboard.cli import main

PAPER = pd.DataFrame(
    {
        "Q1": [1, 2, 2, 3, 3, 3, 9, 2] * 3,
        "Q2": [1, 2, 3, 6] * 6,
        "Mood": ["Meh", "Wow", "Ugh", "Meh"] * 6,
        "Teaching": ["Good", "Very good", "Excellent"] * 8,
        "Tools [Git]": [1, 0, 1] * 8,
        "Tools [R]": [1, 1, 0] * 8,
    }
)


def corrected(title, roles=None, **changes):
    survey = read_survey(PAPER, roles, corrections={title: Correction(**changes)})
    return code_question(survey, next(question for question in survey.questions if question.title == title))


def test_codes_get_their_labels_and_with_them_ends_and_direction():
    coded = corrected("Q1", name="Labs", labels={1: "Excellent", 2: "Good", 3: "Fair", 4: "Poor", 9: "Not asked"})
    assert (coded.question.name, coded.options) == ("Labs", ("Excellent", "Good", "Fair", "Not asked"))
    assert (coded.scale.high, coded.scale.best, coded.no_answer) == (4, "low", ("Not asked",))
    assert np.nanmean(coded.values) == pytest.approx(16 / 7)


def test_labels_that_are_no_scale_make_a_choice():
    coded = corrected("Q2", labels={1: "Law", 2: "Arts", 3: "Music", 6: "Arts"})
    assert (coded.question.role, coded.values) == ("choice", None)
    assert dict(zip(coded.options, coded.chosen.sum(axis=0), strict=True)) == {"Law": 6, "Arts": 12, "Music": 6}


def test_an_order_makes_a_rating_unless_the_role_is_given():
    order = ["ugh", "Meh", "Nice", "Wow"]
    scale = corrected("Mood", order=order, best="high").scale
    assert (scale.levels, scale.scores, scale.describe(2)) == (("Ugh", "Meh", "Wow"), (1, 2, 4), "2.0 of 4")
    choice = corrected("Mood", {"Mood": "choice"}, order=order)
    assert (choice.options, choice.values) == (("Ugh", "Meh", "Wow"), None)
    assert corrected("Mood", {"Mood": "rating"}, order=order).scale.high == 4


def test_a_descending_order_reverses_the_scores():
    assert corrected("Q1", order=[4, 3, 2, 1]).values[:4].tolist() == [4, 3, 3, 2]


def test_codes_for_no_answer_replace_those_detected():
    assert np.nanmax(corrected("Q2", no_answer=6).values) == 3
    survey = read_survey(PAPER, corrections={"Q1": Correction(no_answer=[])})
    assert code_question(survey, survey.questions[0]).values.max() == 9
    assert (len(read_survey(PAPER).notes), survey.notes) == (1, ())


@pytest.mark.parametrize(
    ("best", "expected", "middle"), [("low", "low", None), ("middle", "middle", 3), ("neither", None, None)]
)
def test_the_good_end(best, expected, middle):
    scale = corrected("Teaching", best=best).scale
    assert (scale.best, scale.middle) == (expected, middle)


def test_tick_boxes_take_labels_and_an_order():
    assert corrected("Tools", labels={"r": "RStudio"}, order=["R", "Git"]).options == ("RStudio", "Git")


def test_the_form_lists_unpicked_levels_so_that_confirming_it_changes_no_score():
    survey = read_survey(PAPER)
    lines = lines_of(survey, survey.questions[3])
    assert [(line.score, line.count) for line in lines] == [(1, 0), (2, 0), (3, 8), (4, 8), (5, 8)]
    assert corrected("Teaching", order=[line.answer for line in lines]).scale == corrected("Teaching").scale


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        (lambda: {"Q9": Correction(name="x")}, "no column"),
        (lambda: {"Q1": {"name": "x"}}, "as a dict"),
        (lambda: {"Q1": Correction(best="top")}, "not an end"),
        (lambda: {"Q1": Correction(order=[1, "1.0"])}, "each of them once"),
        (lambda: {"Q1": Correction(labels=["Poor"])}, "labels as a dict"),
        (lambda: {"Q1": Correction(name="mood")}, "already called"),
        (lambda: {"Mood": Correction(order=["Low", "High"])}, "No answer to “Mood”"),
    ],
)
def test_mistakes_are_refused(corrections, message):
    with pytest.raises(SurveyError, match=message):
        read_survey(PAPER, corrections=corrections())


@pytest.mark.parametrize("role", ROLES)
def test_saved_decisions_are_never_refused(role):
    stale = {"Gone": Correction(name="x"), "Mood": Correction(order=["Low", "High"])}
    survey = revised(read_survey(PAPER), dict.fromkeys([*PAPER, "Gone"], role), stale, lenient=True)
    assert set(survey.roles.values()) == {role}
    assert {code_question(survey, question).chosen.shape[0] for question in survey.questions} == {len(PAPER)}


def test_a_survey_cannot_be_assigned_to():
    with pytest.raises(SurveyError, match="roles cannot be assigned"):
        read_survey(PAPER).roles = {}


def test_corrections_on_the_command_line_carry_over_to_next_term(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    PAPER.to_csv("spring.csv", index=False)
    PAPER[PAPER["Mood"] != "Ugh"].to_csv("autumn.csv", index=False)
    options = ["--labels", "Q*=1:Poor,2:Fair,3:Good,4:Excellent", "--no-answer", "Q2=6", "--short-name", "Q2=Labs"]
    options += ["--order", "Mood=Ugh|Meh|Wow", "--best", "Mood=high"]
    main(["cluster", "spring.csv", *options, "--out", "spring.surveymix"])
    capsys.readouterr()
    main(["columns", "autumn.csv", "--settings", "spring.surveymix", "--totals"])
    printed = capsys.readouterr().out
    assert "Labs · 12 of 18 answered · mean 1.5 of 4 · scored 1 to 4 · high is good" in printed
    assert "Mood · 18 of 18 answered · mean 2.3 of 3 · scored 1 to 3 · high is good" in printed


def test_a_project_from_the_library_keeps_corrections_and_notes(tmp_path):
    survey = read_survey(PAPER, {"Mood": "choice"}, corrections={"Mood": Correction("Feeling", ["Ugh", "Meh", "Wow"])})
    surveymix.cluster(survey, 2).save(tmp_path / "a.surveymix")
    again = surveymix.open_project(tmp_path / "a.surveymix").survey
    assert [(one.name, one.role) for one in again.questions] == [(one.name, one.role) for one in survey.questions]
    assert list(map(str, again.notes)) == list(map(str, survey.notes))


def test_amounts_made_a_rating_get_no_line_for_every_number():
    survey = read_survey(pd.DataFrame({"Paid": [0, 50, 20_000] * 3}), {"Paid": "rating"})
    assert [line.answer for line in lines_of(survey, survey.questions[0])] == ["0", "50", "20000"]


def test_an_option_has_a_score_for_all_who_count_under_it():
    coded = corrected(
        "Teaching", labels={"Good": "Fine", "Very good": "Fine"}, no_answer="Good", order=["Very good", "Excellent"]
    )
    assert coded.chosen.sum() == np.isfinite(coded.values).sum() == 16


def test_released_words_are_saved_with_the_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    PAPER.to_csv("a.csv", index=False)
    main(["cluster", "a.csv", "--release", "Dr Racket", "--out", "a.surveymix"])
    assert load_project(tmp_path / "a.surveymix").decisions.masking.released == ("Dr Racket",)
