"""Where the file cannot tell, the user is asked, and nothing is claimed until then."""

import pandas as pd
import pytest

from example_surveys import EXAMPLES
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.doubts import doubts_of, without_repeats
from surveymix.reading.read import read_survey
from surveymix.study.correcting import answered, keeping_filter
from surveymix.study.doubts import with_tone_evidence
from surveymix.study.project_file import read_project, write_project
from surveymix.study.reporting import Results
from surveymix.study.study import Study

LOW = [1, 1, 2, 1, 1, 2, 3, 1, 5, 4] * 3
WORDS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def answering(study, key, value):
    [doubt] = [doubt for doubt in doubts_of(study.unfiltered) if doubt.key == key]
    return answered(study, next(answer for answer in doubt.answers if answer.value == value))


def first_page(study):
    return " ".join(one.label for part in ("complaints", "clusters") for one in Results(study).findings(part))


def scales(survey):
    return {(one.scoring.low, one.scoring.high, one.scoring.best) for one in survey.questions if one.scoring}


@pytest.mark.parametrize(
    ("name", "key", "until_then", "answers"),
    [
        ("one_is_best", "best", (1, 5, None), {"1": (1, 5, "low"), "5": (1, 5, "high")}),
        ("top_point_unpicked", "top", (None, None, None), {"4": (1, 4, "high"), "5": (1, 5, "high")}),
        ("zero_for_absent", "zero", (None, None, None), {"absent": (1, 5, "high"), "score": (0, 5, "high")}),
    ],
)
def test_one_answer_settles_all_the_like_questions(case, name, key, until_then, answers):
    study = Study(case(name))
    assert scales(study.survey) == {until_then}
    for value, scale in answers.items():
        settled = read_project(write_project(answering(study, key, value))).survey
        assert (scales(settled), doubts_of(settled)) == ({scale}, [])


def test_one_answer_may_open_the_next_doubt(read_columns):
    study = Study(read_columns({"授業の満足度": [0, 0, 0, 0, 2, 2, 2, 2, 2, 1, 1, 1, 4] * 2, "Q": ["a", "b"]}))
    study = answering(answering(answering(study, "zero", "absent"), "top", "5"), "best", "1")
    assert scales(study.survey) == {(1, 5, "low")}


@pytest.mark.parametrize(
    ("others", "best"),
    [
        ({"The aims were clear": [WORDS[5 - mark] for mark in LOW]}, "low"),
        ({"The aims were clear": [WORDS[mark - 1] for mark in LOW]}, "high"),
        ({"The slides were clear (1 = strongly agree, 5 = strongly disagree)": [1, 2, 3, 2, 1, 5, 2]}, "low"),
        ({"The slides were clear (1 = strongly disagree, 5 = strongly agree)": [1, 2, 3, 2, 1, 5, 2]}, "high"),
        ({"The labs were useful": [5, 4, 5], "The tutor was helpful": [4, 5]}, "high"),
    ],
)
def test_other_questions_tell_which_way_the_numbers_run(read_columns, others, best):
    survey = read_columns({"Overall satisfaction": LOW, **others})
    assert (survey.overall.scoring.best, doubts_of(survey)) == (best, [])


@pytest.mark.parametrize(
    "columns",
    [
        {"Overall satisfaction (1-4)": [4, 4, 3, 2] * 5},
        {"Overall satisfaction": [4, 4, 3, 2] * 30},
        {"Overall satisfaction (0-5)": [0, 4, 5, 5] * 5},
        {"Overall satisfaction": [0, 1, 1, 2, 3, 4, 4, 5, 5] * 3},
        {"How likely are you to recommend us?": [0, 0, 7, 9, 10] * 5},
        {"Difficulty": LOW},
    ],
)
def test_what_the_file_tells_is_not_asked(read_columns, columns):
    assert doubts_of(read_columns(columns | {"Q": ["a", "b"]})) == []


@pytest.mark.parametrize(
    ("columns", "top"),
    [
        ({"The aims were clear": [*WORDS[:2], *WORDS[3:] * 3]}, 4),
        ({"The aims were clear": [WORDS[1], *WORDS[3:] * 5], "The labs were useful": WORDS[3:]}, 4),
        ({"授業に満足した": ["そう思わない", "あまりそう思わない", "ややそう思う", "そう思う"] * 2}, 4),
        ({"授業の満足度（4件法）": [2, 3, 4, 4] * 3}, 4),
        ({"授業の満足度（1＝不満～4＝満足）": [3, 3, 4] * 4, "説明の分かりやすさ": [2, 3, 4, 4]}, 4),
        ({"授業に満足した（4:そう思う 3:ややそう思う 2:あまりそう思わない 1:そう思わない）": [2, 3, 3] * 4}, 4),
        ({"Overall satisfaction": [3, 4, 5, 5] * 2, "The labs were useful": [3, 4, 4]}, 5),
    ],
)
def test_an_ordinary_small_class_keeps_its_means(read_columns, columns, top):
    survey = read_columns(columns | {"Q": ["a", "b"]})
    assert (scales(survey), doubts_of(survey)) == ({(1, top, "high")}, [])


def test_the_examples_raise_no_doubt():
    assert not [doubt for example in EXAMPLES.values() for doubt in doubts_of(read_survey(example.path))]


def test_many_rows_from_one_address_all_count_until_the_user_says(case):
    study = read_project(write_project(Study(case("one_address_fifteen_times"))))
    assert (len(study.survey), len(without_repeats(study.survey))) == (55, 41)
    assert str(doubts_of(study.survey)[0].question).startswith("15 rows come from one address")
    theme = Results(study).themes[0].theme("grading-harsh")
    assert theme.count >= 15 and theme.name not in first_page(study) and "unfair" not in first_page(study)
    for value, size in [("all", 55), ("last", 41)]:
        settled = read_project(write_project(answering(study, "repeats", value))).survey
        assert (len(settled), doubts_of(settled)) == (size, [])


@pytest.mark.parametrize(
    "columns",
    [
        {"Email": [f"s{n % 10}@example.edu" for n in range(40)]},
        {"Email": [*(f"s{n}@example.edu" for n in range(30)), *["anonymous"] * 10]},
        {"Student ID": [f"26B{max(n, 3):03}" for n in range(40)], "Course": ["Art", "Law", "Logic", "Drama"]},
    ],
    ids=["a survey every week", "no address", "several courses"],
)
def test_answering_more_than_once_may_be_meant(read_columns, columns):
    survey = read_columns(columns | {"Overall": [3, 4, 5, 4, 4, 2, 5], "Pace": [1, 2, 3, 4, 5, 3]})
    assert (len(survey), doubts_of(survey)) == (40, [])


def test_a_filter_follows_a_correction(read_columns):
    study = Study(read_columns({"Class": ["a", "b"] * 10, "Hours": [1.5, 2, 99, 3]}))
    study = study.decide(corrections={"Class": Correction(labels={"a": "Arts"})}, where={"Class": ("Arts",)})
    renamed = keeping_filter(study, study.decide(corrections={"Class": Correction(labels={"a": "Fine arts"})}))
    assert renamed.survey.rows.tolist() == study.survey.rows.tolist()
    study = study.decide(where={"Hours": (">=3",)})
    assert len(keeping_filter(study, study.with_roles({"Hours": "choice"})).survey) == len(study.survey)


PRAISE = ["The lectures were excellent.", "I really enjoyed this course.", "Very clear explanations, thank you."]
COMPLAINTS = ["The lectures were confusing.", "This course was a waste of time.", "The feedback came far too late."]


@pytest.mark.parametrize(
    ("of_low", "of_high", "best"),
    [
        (PRAISE, COMPLAINTS, "low"),
        (COMPLAINTS, PRAISE, "high"),
        (COMPLAINTS, COMPLAINTS, "high"),
        (PRAISE, PRAISE, None),
    ],
)
def test_the_tone_of_the_comments_tells_which_way_the_numbers_run(read_columns, of_low, of_high, best):
    comments = [(of_low if mark < 3 else of_high)[row % 3] for row, mark in enumerate(LOW)]
    survey = with_tone_evidence(read_columns({"Overall": LOW, "Comments": comments}, roles={"Comments": "text"}))
    assert (survey.overall.scoring.best, bool(doubts_of(survey))) == (best, best is None)


@pytest.mark.parametrize(
    ("title", "steps", "best"),
    [
        ("I feel part of a community", [0, 1, 2, 3, 4], "high"),
        ("I am thinking of leaving", [4, 3, 2, 1, 0], "low"),
        ("I cycle to campus", [2, 0, 4, 0, 2], None),
        ("The course was difficult", [4, 3, 2, 1, 0], None),
    ],
)
def test_a_rating_that_follows_the_others_takes_its_good_end_from_them(title, steps, best):
    table = pd.DataFrame({"The lectures were clear": WORDS * 8, "The labs were useful": WORDS * 8})
    table[title] = [WORDS[step] for step in steps] * 8
    assert read_survey(table).questions[-1].scoring.best == best


@pytest.mark.parametrize(("others", "codes"), [(range(1, 10), set()), (range(1, 8), {"9"})])
def test_a_lone_9_is_a_point_where_the_other_ratings_reach_it(others, codes):
    table = pd.DataFrame({title: (list(others) * 6)[:36] for title in ("Q1", "Q2", "Q3")})
    table["Q4"] = [*range(1, 8)] * 5 + [9]
    assert read_survey(table).questions[-1].no_answer == codes


def test_a_link_that_may_be_chance_gives_no_good_end():
    table = pd.DataFrame({"The lectures were clear": WORDS * 4, "The labs were useful": WORDS * 4})
    table["Q3"] = [WORDS[step] for step in [1, 0, 4, 2, 4]] * 4  # r = 0.71
    assert read_survey(table).questions[-1].scoring.best is None
