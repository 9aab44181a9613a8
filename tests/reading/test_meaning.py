"""What a question means: each fault that a real file once showed, and then other files of its kind."""

import datetime
import random

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from surveymix.features.choices import code_question
from surveymix.reading.read import read_survey

RATINGS = [5, 4, 4, 3, 5, 4, 2, 5, 4, 1] * 4


def coded(survey, place=0):
    return code_question(survey, survey.questions[place])


def counts(survey, place=0):
    one = coded(survey, place)
    return dict(zip(one.options, one.chosen.sum(axis=0).tolist(), strict=True))


def mean(survey, place=0):
    one = coded(survey, place)
    return one.scale.describe(np.nanmean(one.values)), int(np.isfinite(one.values).sum())


@pytest.mark.parametrize(
    ("name", "roles"),
    [
        ("background_leads_page_one", "profile profile profile choice"),
        ("class_number_as_rating", "profile rating rating"),
        ("unanimous_number", "profile"),
        ("row_counter_and_person_id", "ignore ignore rating"),
        ("serial_code_as_choice", "ignore rating"),
        ("two_yes_no_in_a_section", "choice choice rating"),
        ("bilingual_name_and_mobile", "ignore ignore ignore rating"),
        ("lecturer_name_with_other", "ignore rating"),
    ],
)
def test_roles(case, name, roles):
    assert " ".join(question.role for question in case(name).questions).startswith(roles)


@pytest.mark.parametrize(
    ("header", "cells", "role"),
    [
        ("Demographics: How do you get to campus?", ["Bus", "Bike", "On foot"], "profile"),
        ("Part A: Which module are you taking?", ["Optics", "Waves"], "profile"),
        ("Module", [1, 2, 3], "profile"),
        ("Tutorial group", [1, 2, 3, 4], "profile"),
        ("PersonID", [311, 87, 402, 95, 120], "ignore"),
        ("Lecturer", RATINGS, "rating"),
        ("Workshop", [5] * 7 + [4, 4, 3], "rating"),
        ("ID_alumno", [311, 87, 402, 311, 95, 120], "ignore"),
        ("Personalnummer (Staff number)", [311, 87, 4021, 95, 1207], "ignore"),
        ("携帯 Mobile", [f"9{n * 7919 % 10**4:04}0{n}" for n in range(40)], "ignore"),
        ("Liên hệ", [*(5550100000 + n * 7919 for n in range(37)), 0, 12, "-"], "ignore"),
        ("Hours of use (phone)", [0.5, 1, 2.5, 3, 12], "number"),
        ("Your tutor", ["Odalys Brathwaite", "Kenji Okonkwo", "Someone else"], "ignore"),
        ("Which tutor did you have?", ["Thandeka Mokoena", "Another tutor"], "ignore"),
        ("Course name", ["Linear Algebra", "Modern Drama", "Something else"], "profile"),
    ],
)
def test_roles_of_like_columns(read_columns, header, cells, role):
    assert read_columns({header: cells, "Overall": RATINGS}).questions[0].role == role


def test_names_in_any_case_and_script_are_no_free_text(read_columns):
    names = [f"{a} {b}" for a in ("Oyelaran", "Tafadzwa", "Nomvula", "Sibusiso") for b in ("Dlamini", "Moyo", "Gumede")]
    typed = [*names[:4], *map(str.upper, names[4:8]), *map(str.lower, names[8:]), "ज्ञानोबा झगडे"]
    assert read_columns({"Igama": typed, "Overall": RATINGS[:13]}).questions[0].holds_names


def test_personal_questions_are_marked_whatever_their_role(case, read_columns):
    assert [question.is_personal for question in case("sensitive_questions").questions] == [True] * 4 + [False] * 2
    survey = read_columns(
        {
            "持病はありますか": ["はい", "いいえ"],
            "Q7": ["Muslim", "Christian", "None"],
            "How is your mental health?": RATINGS,
            "Have you been bullied this year?": ["Yes", "No"],
            "The slides were clear": RATINGS,
        }
    )
    assert [question.is_personal for question in survey.questions] == [True] * 4 + [False]


def test_a_legend_and_a_filler_are_no_scores(case, read_columns):
    survey = case("legend_in_header")
    assert [mean(survey, 0), mean(survey, 1)] == [("2.4 of 5", 24), ("4.4 of 5", 24)]
    assert mean(case("zero_filler_in_worded_scale"), 1)[1] == 18
    for header, code in [("演習は役立った（1〜5、0＝未受講）", 0), ("Labs (1=poor, 4=good, 5=don't know)", 5)]:
        assert mean(read_columns({header: [code, 3, 4, 4, 1] * 4, "Q": RATINGS[:20]}))[1] == 16
    assert mean(read_columns({"Pain (0 = no pain, 5 = severe)": [0, 3, 4, 5] * 5, "Q": RATINGS[:20]}))[1] == 20


def test_numbers_with_words(case, read_columns):
    survey = case("form_edited_midway")
    assert counts(survey)["5 Strongly agree"] == 4
    assert "numbering" in str(survey.notes[0])
    assert coded(case("word_before_number")).scale.scores == (1, 2, 3, 4, 5, 6, 7)
    survey = read_columns({"Q1": ["不満1", 2, 3, 4, "満足5"] * 4, "Q2": ["Poor - 1", 2, 3, 4, "Excellent - 5"]})
    assert [coded(survey, place).scale.best for place in (0, 1)] == ["high", "high"]
    assert mean(survey, 1) == ("3.0 of 5", 20)


def test_a_grid_keeps_its_stem(case, read_columns):
    wifi = case("grid_of_obstacles").questions[1]
    assert (wifi.name, wifi.scoring.best) == (f"{wifi.stem} Wifi quality", "low")
    for stem, best, keeps in [
        ("How important are these to you?", None, True),
        ("How much did these slow you down?", None, True),
        ("次のことは学習の妨げになりましたか", "low", True),
        ("How satisfied were you with these?", "high", True),
        ("Please rate the following", "high", False),
    ]:
        item = read_columns({f"{stem} [Teaching quality]": RATINGS, f"{stem} [Noise]": RATINGS[3:]}).questions[0]
        assert (item.scoring.best, item.name != "Teaching quality") == (best, keeps), stem


def test_a_ranking_is_a_ranking(case, read_columns):
    survey = case("ranking")
    assert mean(survey, 2) == ("place 4.7 of 5", 200)
    assert all(one.is_ranking and one.scoring.best is None for one in survey.questions)
    assert min(survey.questions, key=lambda one: np.mean(code_question(survey, one).values)).item == "Lectures"
    rng = random.Random(0)
    top_two = [rng.sample([1, 2, "", ""], 4) for _ in range(30)]
    survey = read_columns({f"役立った教材：{item}": [row[at] for row in top_two] for at, item in enumerate("本動板問")})
    assert all(question.is_ranking for question in survey.questions)
    rated = {f"Rate these [{item}]": [rng.randint(1, 3) for _ in range(30)] for item in ("Labs", "Notes", "Exams")}
    assert not any(question.is_ranking for question in read_columns(rated).questions)


def test_the_overall_rating_and_the_recommendation(case, read_columns):
    assert case("recommend_0_to_10").overall.is_recommendation
    titles = ["Overall difficulty", "友人に勧める可能性", "Overall, the course was good", "Satisfaction with the room"]
    survey = read_columns(dict.fromkeys(titles, RATINGS) | {titles[1]: [6, 8, 9, 10, 10]})
    assert survey.overall.title == titles[2]
    assert [question.is_recommendation for question in survey.questions] == [False, True, False, False]


def test_bases_of_ticks(case, read_columns):
    assert counts(case("two_yes_no_in_a_section")) == {"Yes": 34, "No": 6}
    ticks = coded(case("typeform_tick_columns"), 1)
    assert (ticks.chosen.sum(axis=0).tolist(), ticks.chosen.sum(axis=1).all()) == ([17, 14, 6, 3, 12], True)
    boxes = {"Q5_1": ["Slides", "", "Slides", ""] * 5, "Q5_2": ["Videos", "Videos", "", ""]}
    assert counts(read_columns(boxes | {"Q6": [1, 2]})) == {"Slides": 10, "Videos": 10, "None ticked": 5}
    assert counts(read_columns(boxes | {"Q6": [1, 2, 3, ""]})) == {"Slides": 10, "Videos": 10}  # they were not asked
    survey = read_columns(
        {"Did you use [Labs]": ["Yes", "No", "Yes", "No"] * 5, "Did you use [Wiki]": ["Yes", *["No"] * 3]}
    )
    assert counts(survey) == {"Labs": 10, "Wiki": 5, "None ticked": 10}
    assert len(read_columns({"used_notes": [1, 0, 1, 0] * 5, "used_videos": [1, 1, 0, 0]}).questions) == 2


def test_one_group_under_two_spellings(case, read_columns):
    survey = case("one_college_two_spellings")
    assert counts(survey)["The Harlow College of Arts"] == 18
    assert len(survey.where({"Your college name": "The Harlow College of Arts"})) == 18
    same = ["CS 101", "cs-101", "CS101", "Arts & Crafts", "Arts and Crafts", "Économie", "Economie"]
    apart = ["C", "C++", "C#", "Biology I", "Biology II", "Lab 1-2", "Lab 12"]
    assert sorted(counts(read_columns({"Course": (same + apart) * 2, "Q": [1, 5]})).values()) == [2] * 7 + [4, 4, 6]


def test_ordered_answers(case):
    assert coded(case("kanji_ordinals")).options == ("第一回", "第二回", "第三回", "第十回")
    survey = case("unknown_scales")
    assert coded(survey).as_ordered().scale.levels == ("Easy", "Moderate", "Challenging", "Difficult")
    assert coded(survey, 1).as_ordered().scale.levels[-1] == "Regular"


@pytest.mark.parametrize(
    ("header", "options", "is_ordered"),
    [
        ("Hours", "Under 1 hour|1-2 hours|3-5 hours|More than 5 hours", True),
        ("每周去图书馆的次数", "从不去|1-2次|3-4次|5次以上", True),
        ("Visits", "Never|Once|Twice|3-5 times", True),
        ("Age group", "18-24|25-34|35+", True),
        ("Expected grade", "C|B-|B+|A", True),
        ("受講した週", "第二週|第九週|第十一週|第二十週", True),
        ("Which attempt is this?", "First attempt|Second attempt|Third attempt", True),
        ("Lectures attended", "A few|About half|Most of them|All", True),
        ("Subject you liked", "1. Law|2. Arts|3. Medicine", False),
        ("クラス", "1組|2組|10組", False),
        ("Which design?", "A|B|C", False),
    ],
)
def test_other_ordered_answers(read_columns, header, options, is_ordered):
    one = coded(read_columns({header: options.split("|") * 6, "Q": ["x", "y"]}))
    assert one.options == tuple(options.split("|"))
    assert (one.as_ordered().values is not None) == is_ordered


def test_spss_keeps_its_points_and_their_order(case):
    survey = case("spss_dot_labels")
    assert [np.mean(coded(survey, place).values) for place in (0, 3)] == pytest.approx([3.75, 2.525])
    assert [coded(survey, place).scale.high for place in (0, 3)] == [5, 5]
    scale = coded(case("spss_unfamiliar_labels"), 1).scale
    assert (scale.levels, scale.high, scale.best) == (("Useless", "Meh", "Passable", "Handy"), 5, "high")


def test_durations_go_past_a_day(tmp_path, files):
    seconds = pd.DataFrame({"took": [30 * 3600.0, 90.0, np.nan], "q": [1, 2, 3]})
    pyreadstat.write_sav(seconds, tmp_path / "a.sav", variable_format={"took": "TIME8"})
    assert read_survey(tmp_path / "a.sav").table["took"].tolist() == ["30:00:00", "00:01:30", ""]
    sheet = files.xlsx([["took", "q"], [datetime.timedelta(hours=30), 1], [datetime.timedelta(hours=49), 2]])
    assert read_survey(sheet).table["took"].tolist() == ["30:00:00", "49:00:00"]
