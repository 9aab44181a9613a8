"""A faculty's reports, recounted from the table."""

from dataclasses import replace
from io import BytesIO
from zipfile import ZipFile

import docx
import numpy as np
import pandas as pd
import pytest
from docx.shared import Mm

import surveymix
from commenting import need_model
from surveymix.faculty.standing import flags_of
from surveymix.reports import bundle
from surveymix.study.faculty import faculty_of
from surveymix.study.reporting import Results, with_edits
from surveymix.study.study import Study
from surveymix_dashboard.cli import main

OVERALL = "Overall satisfaction (1-5)"
SIZES = {"AL 101": 30, "AL 102": 25, "AL 103": 20, "AL 104": 3, "BO 201": 25, "BO 202": 8, "鈴木ゼミ": 12}
LISTED = pd.DataFrame(
    {
        "Code": ["al101", "AL102", "AL103", "AL104", "BO201", "BO202", "BO299"],
        "Department": ["Algebra"] * 4 + ["Botany"] * 3,
        "Instructor": [f"Teacher {letter}" for letter in "ABCDEFG"],
        "Enrolment": [40, 50, 15, 6, 30, 80, 10],
        "Email": [f"{letter}@example.org" for letter in "abcdefg"],
    }
)
SECRET = "The lecturer touched me inappropriately and I am afraid to go to class."


def rating(rng, means):
    return (means + rng.normal(size=len(means))).round().clip(1, 5).astype(int)


def term_of(name, seed):
    rng, course = np.random.default_rng(seed), np.repeat(list(SIZES), list(SIZES.values()))
    is_weak = (course == "AL 102") & (name == "Fall 2025")
    return pd.DataFrame({"Course": course, "Term": name, OVERALL: rating(rng, 4.2 - 1.8 * is_weak)})


@pytest.fixture(scope="module")
def table():
    return pd.concat([term_of("Spring 2025", 0), term_of("Fall 2025", 1)], ignore_index=True)


@pytest.fixture(scope="module")
def made(table):
    return surveymix.faculty_report(surveymix.read_survey(table), course_list=LISTED)


def unzipped(content):
    """Each Word file's text, and each workbook's sheets."""

    def read(name, file):
        if name.endswith(".xlsx"):
            return pd.read_excel(file, None, engine="openpyxl")
        if name.endswith(".docx"):
            return "\n".join(one.text for one in docx.Document(file).element.body.xpath("//w:p") if one.text)
        return file.read().decode()

    archive = ZipFile(BytesIO(content))
    return {name: read(name, BytesIO(archive.read(name))) for name in archive.namelist()}


def mean(rows):
    return f"{rows[OVERALL].mean() + 1e-9:.1f}"


def figures(*parts):
    """Each mean over its n, as in a row of a sheet."""
    return "".join(f"\n{mean(rows)}\nn = {len(rows)}" for rows in parts)


def test_a_sheet_sets_a_course_beside_its_department_and_its_last_term(made, table):
    files, now = unzipped(made.export(".zip")), table.query("Term == 'Fall 2025' and Course != 'AL 104'")
    sheet = files["Courses/AL 102.docx"]
    parts = now[now.Course == "AL 102"], now[now.Course.str.startswith("AL")], now, table[30:55]
    assert figures(*parts) in sheet
    for text in "Teacher B", "25 of 50 enrolled (response rate 50%)", "Spring 2025", "Teacher's reply":
        assert text in sheet
    assert "Fewer than five answered" in files["Courses/AL 104.docx"]
    assert "Overall" not in files["Courses/AL 104.docx"]
    assert "AL 102" in files["Departments/Algebra.docx"]
    assert "AL 102" not in files["Departments/Botany.docx"]
    index = files["Index.xlsx"]["Index"].set_index("Course")
    assert set(index.File) == {name for name in files if name.startswith("Courses/")}
    assert index.Email["AL 102"] == "b@example.org"
    japanese = unzipped(made.export(".zip", "ja"))["科目別/鈴木ゼミ.docx"]
    assert all(text in japanese for text in ("鈴木ゼミ", "回収率", "教員所見"))


def test_the_overview_names_the_weak_course_and_those_too_few_answered_for(made):
    status = made.overview().set_index("Course").Status
    assert status[status != ""].to_dict() == {"AL 102": "In need of attention"} | dict.fromkeys(
        ["AL 104", "BO 202", "BO299"], "Too few to judge"
    )


def test_a_mean_that_leaves_out_a_small_class_stands_beside_its_own_n(made, table):
    files, counted = unzipped(made.export(".zip")), table.query("Term == 'Fall 2025' and Course != 'AL 104'")
    whole = files["Overview.xlsx"]["Departments"].iloc[-1]
    assert (whole.Term, whole.Respondents) == ("Fall 2025", 123)
    assert whole.iloc[-2:].tolist() == [round(counted[OVERALL].mean(), 2), 120]
    assert "The figures use 120 of the 123 responses" in files["All courses.docx"]
    assert "The figures use" not in files["Departments/Botany.docx"]
    assert "for its department (n = 75)" in made.overview().set_index("Course").Why["AL 102"]


@pytest.mark.parametrize(
    ("means", "steps"),
    [
        ((4, 3.5, 3), "4.0 in 2023 (n = 20) → 3.5 in 2024 (n = 20) → 3.0 in 2025 (n = 20)"),
        ((4, None, 3), "4.0 in 2023 (n = 20) → 3.0 in 2025 (n = 20)"),
        ((3, 3.2, 3), ""),
    ],
)
def test_a_fall_is_told_in_words_to_the_chair_and_the_teacher(means, steps):
    courses = {"Optics": means} | dict.fromkeys(["Algebra", "Botany", "Chemistry"], (4, 4, 4))
    rows = [
        (course, str(term), int(centre + place / 20) + (-1, 0, 0, 1)[place % 4])
        for course, centres in courses.items()
        for term, centre in enumerate(centres, 2023)
        for place in range(20 if centre else 0)
    ]
    made = surveymix.faculty_report(surveymix.read_survey(pd.DataFrame(rows, columns=["Course", "Term", OVERALL])))
    sheet = unzipped(made.export(".zip"))["Courses/Optics.docx"].replace("\xa0", " ")
    for text in made.overview().set_index("Course").Why["Optics"], sheet:
        assert f"fell: {steps}." in text if steps else "fell" not in text


def test_what_matches_nothing_is_listed(made, table):
    assert set(made.unmatched().Course) == {"AL 103", "鈴木ゼミ", "BO299"}
    blanked = surveymix.read_survey(table.assign(Course=table.Course.mask(table.index >= len(table) - 2, "")))
    assert "name no course" in surveymix.faculty_report(blanked).unmatched().iloc[0, 1]
    with pytest.raises(surveymix.SurveyError, match="No column of the course list"):
        surveymix.faculty_report(blanked, course_list=LISTED.drop(columns="Code"))


@pytest.mark.parametrize("seed", range(5))
def test_no_few_people_follow_from_all_the_reports_together(seed):
    rng = np.random.default_rng(seed)
    course = np.repeat(np.arange(16), rng.choice([1, 3, 5, 6, 20], 16))
    table = pd.DataFrame({"Course": course + 100, "Department": np.array(list("ABCD"))[course // 4]})
    faculty = faculty_of(Study.of(surveymix.read_survey(table.assign(Overall=rating(rng, course * 0 + 3)))))
    shown = np.vstack([one.members.toarray() for one in faculty.groupings(rng.random(len(course)) < 0.8)])
    alike, sizes = np.unique(shown, axis=1, return_counts=True)
    assert len(faculty.departments) == 4
    assert sizes[alike.any(axis=0)].min() >= 5


def test_among_300_equal_courses_hardly_any_is_flagged_and_a_weak_one_of_25_is():
    rng, false, found = np.random.default_rng(0), [], []
    for _draw in range(5):
        course = np.repeat(np.arange(301), [25, *rng.choice([5, 8, 12, 25, 60], 300)])
        table = pd.DataFrame({"Course": [f"C{one:03}" for one in course], OVERALL: rating(rng, 4.0 - (course == 0))})
        flags = flags_of(faculty_of(Study.of(surveymix.read_survey(table))), OVERALL)
        found.append(any(one.name == "C000" and not flag.is_good for one, flag in flags.items()))
        false.append(len(flags) - found[-1])
    assert sum(found) >= 4
    assert np.mean(false) <= 1.5


def test_last_terms_project_gives_the_trend(table, tmp_path):
    spring, fall = (surveymix.read_survey(rows) for _term, rows in table.groupby("Term", sort=False))
    surveymix.faculty_report(spring).save(tmp_path / "spring.surveymix")
    made = surveymix.faculty_report(fall, last_term=tmp_path / "spring.surveymix")
    sheet = unzipped(made.export(".zip"))["Courses/AL 102.docx"]
    assert "Spring 2025" in sheet
    assert f"\n{mean(table[30:55])}\n" in sheet


def test_a_file_a_course_is_matched_to_the_list_by_its_name(table):
    parts = table.query("Term == 'Fall 2025'").groupby("Course")
    files = [surveymix.Source(f"eval_{name}.csv", rows[[OVERALL]].to_csv(index=False).encode()) for name, rows in parts]
    overview = surveymix.faculty_report(surveymix.read_survey(files), course_list=LISTED).overview()
    assert overview.set_index("Course").Teacher["eval_AL 102"] == "Teacher B"


def test_files_named_for_their_term_are_last_terms_courses(table, tmp_path):
    def files(term):
        parts = table[table.Term == term].groupby("Course")
        named = ((f"{name} {term}.csv", rows[[OVERALL]].to_csv(index=False).encode()) for name, rows in parts)
        return surveymix.read_survey([*(surveymix.Source(*one) for one in named), surveymix.Source("x.csv", b"%PDF")])

    surveymix.faculty_report(files("Spring 2025")).save(tmp_path / "spring.surveymix")
    made = surveymix.faculty_report(files("Fall 2025"), last_term=tmp_path / "spring.surveymix")
    sheet = unzipped(made.export(".zip"))["Courses/AL 102.docx"]
    assert all(text in sheet for text in ("Fall 2025", "Spring 2025", f"\n{mean(table[30:55])}\n"))


def test_a_template_lends_its_letterhead_and_styles(table):
    template, content = docx.Document(), BytesIO()
    template.sections[0].header.paragraphs[0].text = "Office of Teaching"
    template.sections[0].left_margin = Mm(40)
    template.styles["Title"].font.name, template.styles["Title"].style_id = "Georgia", "a3"
    template.save(content)
    survey = surveymix.read_survey(table)
    archive = ZipFile(BytesIO(surveymix.faculty_report(survey, template=content).export(".zip")))
    sheet = docx.Document(BytesIO(archive.read("Courses/AL 101.docx")))
    page = sheet.sections[0]
    assert page.header.paragraphs[0].text == "Office of Teaching"
    assert sheet.paragraphs[0].style.font.name == "Georgia"
    room = page.page_width - page.left_margin - page.right_margin
    assert sum(column.width for column in sheet.tables[0].columns) == pytest.approx(room, rel=0.01)
    with pytest.raises(surveymix.SurveyError, match="template cannot be read"):
        surveymix.faculty_report(survey, template=BytesIO(b"not Word"))


def test_one_bad_course_stops_no_other_but_the_user_can(made, monkeypatch):
    write = bundle.course_sheet
    monkeypatch.setattr(bundle, "course_sheet", lambda *given: 1 / (given[1].name != "AL 101") and write(*given))
    files = unzipped(made.export(".zip"))
    assert "AL 101" in files["Left out.txt"]
    assert "Courses/AL 102.docx" in files

    def stop(share):
        if share > 0.6:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        bundle.write_zip(made.study, stop)


def test_comments_are_counted_by_course_and_a_confidential_one_reaches_the_office_alone(table, tmp_path, capsys):
    need_model()
    now = table.query("Term == 'Fall 2025'").reset_index(drop=True)
    said = np.where(
        (now.Course == "AL 102") & (now.index % 2 == 0), "The workload was far too heavy", "The lectures were clear"
    )
    comments = [SECRET if row == 31 else f"{text} in week {row % 9}." for row, text in enumerate(said)]
    now.assign(Comments=comments).to_csv(tmp_path / "answers.csv", index=False)
    out, secret = tmp_path / "term.zip", tmp_path / "secret.xlsx"
    main(
        [
            "faculty",
            str(tmp_path / "answers.csv"),
            "--role",
            "Comments=text",
            "--out",
            str(out),
            "--confidential",
            str(secret),
        ]
    )
    files = unzipped(out.read_bytes())
    assert "AL 102 [In need of attention]" in capsys.readouterr().out
    assert "13 of the 25 who wrote" in files["Courses/AL 102.docx"]
    assert "too heavy" not in files["Courses/AL 101.docx"]
    assert "touched" not in str(files)
    assert pd.read_excel(secret, engine="openpyxl")[["Course", "Sentence"]].to_numpy().tolist() == [["AL 102", SECRET]]


class TestOneReportAGroup:
    def test_each_stands_beside_the_whole_with_its_own_actions(self, table):
        table = table[table.Course.isin(["AL 101", "AL 102"])]
        study = surveymix.report(
            surveymix.read_survey(table), per="Course", actions=["Hire a tutor"], sections=[]
        ).study
        own = study.decide(where={"Course": ("AL 102",)})
        study = with_edits(own, replace(Results(own).edits, actions=("Slow down",))).decide(where={})
        files = unzipped(bundle.write_zip(study, per_group=True))
        assert list(files)[:3] == ["0 All groups.docx", "1 AL 101.docx", "2 AL 102.docx"]
        own = table[table.Course == "AL 102"]
        assert figures(own, table, own[:25], own[25:]) in files["2 AL 102.docx"]
        for action, name in ("Hire a tutor", "0 All groups.docx"), ("Slow down", "2 AL 102.docx"):
            assert [one for one, text in files.items() if action in text] == [name]

    def test_a_small_group_shares_a_report_and_a_few_answers_cannot_be_had_by_subtraction(self, table):
        table = table[:78].assign(Clarity=table[OVERALL].astype(str).mask(table.index.isin(range(3, 30)), ""))
        files = unzipped(surveymix.report(surveymix.read_survey(table), per="Course", sections=[]).export(".zip"))
        assert list(files)[1:4] == ["1 AL 101.docx", "2 AL 102.docx", "3 AL 103 + AL 104.docx"]
        assert ["Clarity" in files[name] for name in list(files)[1:4]] == [False, True, False]

    def test_each_gets_the_title_the_filter_and_the_sections_that_were_asked_for(self, table):
        survey = surveymix.read_survey(
            table.assign(Year=np.resize(["First", "Second"], len(table))), {"Year": "profile"}
        )
        survey = survey.where({"Course": ["AL 101", "AL 102"]})
        plain, full = (
            unzipped(surveymix.report(survey, per="Course", title="Review", **more).export(".zip"))["2 AL 102.docx"]
            for more in ({}, {"sections": ["answers", "comparisons", "respondents", "methods"]})
        )
        assert plain.startswith("Review: AL 102\nSpring 2025 – Fall 2025 together · Course: AL 101")
        for heading in "question by question", "Beside the other groups", "Who answered", "Methods":
            assert heading in full and heading not in plain


@pytest.mark.parametrize(("name", "term"), [("evaluations Fall 2025.csv", "Fall 2025"), ("evaluations_final.csv", "")])
def test_a_files_name_gives_the_term_only_if_it_tells_a_time(name, term):
    content = term_of("Fall 2025", 0).drop(columns="Term").to_csv(index=False).encode()
    assert faculty_of(Study.of(surveymix.read_survey(surveymix.Source(name, content)))).term_name == term


def test_a_level_that_nobody_picked_makes_no_other_scale(table):
    ratings = {"Clear (1-5)": table[OVERALL].replace(2, 3), "Useful (1-5)": table[OVERALL].clip(2).to_numpy()[::-1]}
    made = surveymix.faculty_report(surveymix.read_survey(table.assign(**ratings)))
    assert "(1 to 5)" not in unzipped(made.export(".zip"))["Courses/AL 101.docx"]
