"""Exports that were once misread without a word, and others of their kinds. All of them are synthetic."""

import random
from pathlib import Path

import pytest

from surveymix.features.build import build_features
from surveymix.reading.read import read_survey

CASES = Path(__file__).with_name("file_cases")


def ratings(n, width=3, seed=0):
    chance = random.Random(seed)
    return [[str(chance.randint(1, 5)) for _ in range(width)] for _ in range(n)]


def asked(survey):
    return [question.title for question in survey.questions if question.role != "ignore"]


def notes(survey):
    return " ".join(map(str, survey.notes))


# Platforms


def test_columns_called_v1_to_v14_are_questions():
    survey = read_survey(CASES / "headers_v1_v14.csv")
    assert (len(survey), dict(survey.roles)) == (40, {f"V{n}": "rating" for n in range(1, 15)})


def test_qualtrics_with_numbered_columns(files):
    wording = "ResponseID ResponseSet Name Reference Email IPAddress Status StartDate EndDate Finished Pace".split()  # noqa: SIM905
    rows = [[f"R_{n:012d}", "Default", "", "", "", "", int(n == 0), "4/1/26", "4/1/26", 1, n % 5] for n in range(9)]
    survey = read_survey(files.csv([[*(f"V{n}" for n in range(1, 11)), "Q1"], wording, *rows]))
    assert (len(survey), asked(survey)) == (8, ["Pace"])


@pytest.mark.parametrize(
    "block", ["StartDate EndDate Status Finished ResponseId", "StartDate EndDate Finished ResponseId"]
)
def test_a_qualtrics_question_may_have_any_code(files, block):
    own, codes = block.split(), ["status", "progress", "V7", "Q_age", "SC1", "app_version", "what_to_do"]
    ids = [f'{{"ImportId":"{name}"}}' for name in [*own, *(f"QID{n}" for n in range(len(codes)))]]
    titles = [f"Rate part {letter}" for letter in "ABCDEFG"]
    rows = [["0"] * len(own) + row for row in ratings(100, len(codes))]
    survey = read_survey(files.csv([own + codes, own + titles, ids, *rows]))
    assert (len(survey), asked(survey)) == (100, titles)


def test_qualtrics_without_its_wording_row_loses_nobody(files):
    rows = [[f"4/{n + 1}/26", f"4/{n + 1}/26", "0", f"x{n}", *row] for n, row in enumerate(ratings(9, 1))]
    assert len(read_survey(files.csv([["StartDate", "EndDate", "Status", "ResponseId", "Q1"], *rows]))) == 9


def test_score_is_a_question_unless_google_wrote_it(files):
    assert read_survey(CASES / "question_called_score.csv").roles["Score"] == "rating"
    rows = [[f"2026/04/01 9:00:{n:02d}", *row] for n, row in enumerate(ratings(20, 1))]
    assert asked(read_survey(files.csv([["Timestamp", "Score"], *rows]))) == ["Score"]


def test_a_limesurvey_question_may_end_in_time(files):
    header = ["id", "submitdate", "lastpage", "studytime", "seed", "interviewtime", "Q1Time"]
    rows = [[n, "2026-04-01", 1, *row] for n, row in enumerate(ratings(20, 4))]
    assert asked(read_survey(files.csv([header, *rows]))) == ["studytime", "seed"]


def test_unipark():
    survey = read_survey(CASES / "missing_codes_77_66.csv")
    assert {title: survey.roles[title] for title in asked(survey)} == {"v_1": "rating", "v_2": "rating", "v_3": "text"}
    assert not survey.table.isin(["-77", "-66", "-99"]).any(axis=None)


@pytest.mark.parametrize("own", [["Response number"], ["User full name", "Groups", "Date"]])
def test_moodle_feedback(files, own):
    rows = [[n, *[""] * (len(own) - 1), n % 3 + 1, "I didn&#039;t like the Q&amp;A"] for n in range(1, 7)]
    survey = read_survey(files.csv([[*own, "Pace", "Comments"], *rows]), {"Comments": "text"})
    assert asked(survey) == ["Pace", "Comments"]
    assert survey.table["Comments"][0] == "I didn't like the Q&A"
    assert "like" not in build_features(survey).terms


def test_canvas_new_quizzes(files):
    def item(question):
        return ["ItemID", "ItemType", question, "EarnedPoints", "Status"]

    first = [
        "Name",
        "ID",
        "SISID",
        "SectionIDs",
        "SectionNames",
        "SectionSISIDs",
        "Submitted",
        "ElapsedTime",
        "Attempt",
    ]
    last = ["NumberOfCorrect", "NumberOfIncorrect", "NoResponse", "PointsPossible", "OverallScore"]
    rows = [
        [
            *("", n, "", n % 2, "A", "", "", f"00:0{n}:00", n % 2 + 1),
            *(n % 2, "choice", n % 5 + 1, n % 2, "Graded" if n % 2 else "Waiting"),
            *(n % 2, "essay", f"<p>I liked lab {n} most of all.</p><p>More&nbsp;please.</p>", n % 3, "Graded"),
            *(n % 2, n % 3, n % 2, n % 2, n % 4),
        ]
        for n in range(9)
    ]
    survey = read_survey(files.csv([[*first, *item("Pace"), *item("Why?"), *last], *rows]))
    assert asked(survey) == ["Pace", "Why?"]
    assert survey.table["Why?"][0] == "I liked lab 0 most of all.\nMore please."


# Markup


def test_tags_are_no_words():
    survey = read_survey(CASES / "html_markup.csv")
    assert survey.roles["Overall"] == "rating"
    assert "Very satisfied" in set(survey.table["Overall"])
    assert not {"br", "nbsp"} & set(build_features(survey).glossary.names)


def test_what_only_looks_like_markup_stays(files):
    typed = ["vector<int> is hard", "if a<b and c>d", "R&D; Q&A;", "I <3 it", "<5 hours", "x?a=1&copy=2", " <none> "]
    assert read_survey(files.csv([["n", "Q"], *enumerate(typed)])).table["Q"].tolist() == typed


# Words


def test_nashi_negates():
    survey = read_survey(CASES / "ja_nashi_negation.csv", {"感想": "text"})
    glossary, answers = build_features(survey).glossary, survey.table["感想"]
    users = glossary.total[:, glossary.names_in("失敗しない")].sum(axis=1) > 0
    assert users.tolist() == answers.str.contains("失敗なし|失敗しな").tolist()


@pytest.mark.parametrize("word", ["อาจารย์สอนดีมาก", "ອາຈານສອນດີຫຼາຍ", "គ្រូបង្រៀនល្អណាស់"])
def test_scripts_that_are_not_cut_into_words_are_said_not_to_be(files, word):
    source = files.csv([["n", "Comments"], *((n, f"{word}{word[:n]}") for n in range(12))])
    assert "not cut into words" in notes(read_survey(source))
