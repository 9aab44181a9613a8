"""Zips, folders and data dictionaries, and files that are no survey."""

import random
import textwrap

import pandas as pd
import pytest

from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.reading.read import file_question, read_survey
from surveymix.reading.survey import Source


def course(seed, size=8):
    rng = random.Random(seed)
    return "ID,Overall,Pace\n" + "".join(f"{n + 1},{rng.randint(3, 5)},{rng.randint(1, 5)}\n" for n in range(size))


def test_a_zip_and_a_folder_open_as_their_files_do(files, tmp_path):
    members = {"term/biology.csv": course(1), "term/drama.csv": course(2), "__MACOSX/term/._drama.csv": "\0"}
    for name, text in members.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    loose = read_survey(sorted(tmp_path.glob("term/*.csv")))
    for source in (files.zip(members), tmp_path):
        survey = read_survey(source)
        pd.testing.assert_frame_equal(survey.table, loose.table)
        assert file_question(survey).role == "profile"


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_japanese_names_in_a_zip(files, encoding):
    names = [name.encode(encoding) for name in ("情報表現", "統計学")]
    content = files.zip({"a" * len(names[0]) + ".csv": course(1), "b" * len(names[1]) + ".csv": course(2)}).content
    content = content.replace(b"a" * len(names[0]), names[0]).replace(b"b" * len(names[1]), names[1])
    assert set(read_survey(Source("a.zip", content)).table["File"]) == {"情報表現", "統計学"}


def test_a_faculty_of_files_keeps_every_course_and_names_the_files_left_out(files):
    members = {f"C{n:03}/answers.csv": course(n, 1 + n % 9) for n in range(60)}
    survey = read_survey(files.zip(members | {"empty.csv": "", "rooms.csv": "Room,Seats\nA,30\nB,45\n"}))
    assert len(survey) == sum(1 + n % 9 for n in range(60))
    assert set(code_question(survey, file_question(survey)).options) == {f"C{n:03}" for n in range(60)}
    assert [name in " ".join(map(str, survey.notes)) for name in ("empty.csv", "rooms.csv")] == [True, True]


@pytest.mark.parametrize("code", ["CS{:04}", "7{:05}"])
def test_a_course_column_keeps_hundreds_of_courses(code):
    courses = [code.format(n * 7) for n in range(520) for _ in range(1 + n % 5)]
    survey = read_survey(pd.DataFrame({"Course code": courses, "Overall": [4, 5] * (len(courses) // 2)}))
    assert survey.roles["Course code"] == "profile"
    assert set(code_question(survey, survey.questions[0]).options) == set(courses)


CODED = [["Q24", "grp", "why"], *([1 + n % 4, 1 + n % 2, f"Reason {n} of my own, at length."] for n in range(24))]
LEVELS = ["Very satisfied", "Satisfied", "Neutral", "Dissatisfied", "Very dissatisfied"]
WORDING = "How satisfied are you overall?"
DICTIONARIES = {
    "one row a variable": [
        ["Variable", "Type", "Question", "Values"],
        ["Q24", "numeric", WORDING, "; ".join(f"{n} = {label}" for n, label in enumerate(LEVELS, 1))],
        ["grp", "numeric", "Course", "1=Algebra, 2=Botany"],
    ],
    "REDCap": [
        ["Variable / Field Name", "Form Name", "Field Label", "Choices, Calculations, OR Slider Labels"],
        ["q24", "evaluation", WORDING, " | ".join(f"{n}, {label}" for n, label in enumerate(LEVELS, 1))],
        ["grp", "evaluation", "Course", "1, Algebra | 2, Botany"],
    ],
    "one row a value": [
        ["No", "変数名", "項目", "値", "内容"],
        [1, "Q24", WORDING, 1, LEVELS[0]],
        *(["", "", "", n, label] for n, label in enumerate(LEVELS[1:], 2)),
        [2, "grp", "Course", 1, "Algebra"],
        ["", "", "", 2, "Botany"],
    ],
}


@pytest.mark.parametrize("layout", DICTIONARIES)
def test_a_data_dictionary_gives_wording_and_labels(files, tmp_path, layout):
    data, dictionary = files.csv(CODED), files.csv(DICTIONARIES[layout], name="codebook.csv")
    for source in (data, dictionary):
        (tmp_path / source.name).write_bytes(source.content)
    for given in ([dictionary, data], tmp_path / data.name, files.xlsx(CODED, Key=DICTIONARIES[layout] * 9)):
        survey = read_survey(given)
        assert [question.name for question in survey.questions] == [WORDING, "Course", "why"]
        assert set(survey.table["Course"]) == {"Algebra", "Botany"}
        scale = code_question(survey, survey.overall).scale
        assert (scale.levels[-1], scale.scores[0], scale.low, scale.high) == ("Very satisfied", 2, 1, 5)


def test_another_surveys_dictionary_is_passed_over(tmp_path):
    (tmp_path / "answers.csv").write_text(course(1))
    (tmp_path / "codebook.csv").write_text("Variable,Question\nQ1,Why?\nQ2,How?\n")
    assert len(read_survey(tmp_path / "answers.csv").sources) == 1


PARAGRAPHS = [
    f"The committee met for the {n}th time and went through the matters that were left over from the spring "
    "before it turned to the timetable and then to the rooms that the new courses would need in the autumn."
    for n in range(4, 24)
]


@pytest.mark.parametrize(
    "text",
    ["\n".join(PARAGRAPHS), "Minutes\n\n" + "\n\n".join(PARAGRAPHS), "Minutes\n" + textwrap.fill(" ".join(PARAGRAPHS))],
    ids=["lines", "paragraphs", "wrapped"],
)
def test_prose_is_no_survey(text):
    with pytest.raises(SurveyError, match="prose"):
        read_survey(Source("minutes.txt", text.encode()))
    assert len(read_survey(Source("answers.csv", "\n".join(["Review", *PARAGRAPHS]).encode()))) == len(PARAGRAPHS)


def test_a_roster_is_no_survey(files):
    rows = [
        ["学籍番号", "氏名", "学年"],
        *([f"26B{n:03}", f"山田{name}", 1 + n % 2] for n, name in enumerate("一二三四五六")),
    ]
    with pytest.raises(SurveyError, match="list of people"):
        read_survey(files.csv(rows))
    assert len(read_survey(files.csv(rows), header_row=1)) == 6
