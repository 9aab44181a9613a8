"""A name is planted in every place, and looked for in everything that is handed out. All names are model-written."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import surveymix
from drawing import ROLES, random_table
from surveymix import Correction, Masking, Presentation, Source, WordLists, read_survey
from surveymix.lesson.build import build_lesson, true_groups
from surveymix.lesson.records import Setup
from surveymix.reports.formats import download_name
from surveymix.reports.themes_file import themes_file
from surveymix.study.themes import themes_for
from surveymix.themes.edits import Codebook, Definition, ThemeEdits
from surveymix_dashboard.classroom import lessons, player
from visiting import Visit

CASES = Path(__file__).with_name("cases")
SIZE = 90
PLANTED = {
    "an answer, and so a key word": "priya",
    "an answer, as a word that has a lemma": "hawkins",
    "a Japanese answer": "権藤",
    "a phone number": "010-4477",
    "an address": "uni.example",
    "the column of names, and an answer": "zorvik",
    "a column ignored by hand, and an answer": "quenla",
    "a question's title": "adeyemi",
    "a question's short name": "gallagher",
    "an option": "okafor",
    "a write-in": "fletcher",
    "a ranking of classmates": "volkov",
    "a ranking's title": "contributed least",
    "the file's name": "bankole",
    "a cluster's name": "siobhan",
    "a theme's name": "tobias",
    "the report's title": "lindgren",
    "a planned action": "dmitri",
    "a word list": "thandiwe",
    "the user's list": "bubbles",
}


def leaks(text):
    return [place for place, name in PLANTED.items() if name in text.lower()]


@pytest.fixture(scope="module")
def study():
    table = random_table(0, SIZE)
    in_lab = table["Where do you study?"] == "In the lab"
    table.loc[in_lab, "What did you like best?"] = np.resize(
        ["Priya ran great labs.", "Dr Hawkins made the labs fun.", "Labs with zorvik and quenla.", "権藤先生の演習"],
        in_lab.sum(),
    )
    table.loc[:19, "What should be improved?"] = "Less homework, Bubbles! Call 555-010-4477 or me@uni.example."
    table["Where do you study?"] = np.where(in_lab, "In Dr Okafor's lab", "At home")
    table.loc[3, "How do you revise?"] = "With my roommate Brooke Fletcher"
    table["Course"] = table["Course"].replace("Botany", "Botany with Dr Kowalczyk")
    table["Name"] = ["Anna Zorvik", *(f"Maria Garcia {number}" for number in range(SIZE - 1))]
    table["Buddy"] = np.resize(["Quenla", "no idea", "see above"], SIZE)
    table["Who contributed least?"] = np.where(in_lab, "Ivan Volkov", "Emma Baker")
    table["Rate the talk by Oluwaseun Adeyemi"] = np.where(in_lab, 5, 2) - np.arange(SIZE) % 2
    roles = ROLES | {"Buddy": "ignore", "Who contributed least?": "choice"}
    survey = read_survey(Source("DrBankole_spring.csv", table.to_csv(index=False).encode()), roles)
    result = surveymix.cluster(survey, n_clusters=2, words=WordLists(drop=("Thandiwe",)))
    result = replace(result, presentation=Presentation(names={1: "Fans of Siobhan"}))
    sections = ["answers", "themes", "comparisons", "clusters", "respondents", "methods", "comments"]
    report = surveymix.report(
        result, per="Course", title="For Prof. Lindgren", actions=["Ask Dmitri"], sections=sections
    )
    theme = Definition("own", "Homework set by Tobias", examples=("homework",))
    return report.study.decide(
        masking=Masking(hidden=("Bubbles",)),
        corrections={"Amount of work": Correction(name="Work for Ms Gallagher")},
        themes=ThemeEdits((Codebook(("What should be improved?",), themes=(theme,)),)),
    )


@pytest.mark.parametrize(("suffix", "language"), [(".docx", "ja"), (".html", "en"), (".json", "en"), (".zip", "en")])
def test_no_report_holds_a_planted_name(study, everything_in, suffix, language):
    text = everything_in(surveymix.api.reporting.Report(study).export(suffix, language))
    assert leaks(text) == []
    for masked in ["Fans of [***]", "Homework set by [***]", "Work for Ms [***]", "Botany with Dr Kowalczyk"]:
        assert masked in text


@pytest.mark.parametrize("suffix", [".json", ".csv", ".xlsx"])
def test_no_codebook_or_table_of_themes_holds_one(study, everything_in, suffix):
    sets = [themes_for(study, (title,)) for title in ("What did you like best?", "What should be improved?")]
    text = " ".join(everything_in(themes_file(study, [themes], suffix)) for themes in sets)
    assert leaks(text) == []
    assert "Homework set by [***]" in text
    assert "[***] ran great labs" in text or suffix != ".xlsx"  # the others hold only a few sentences of a theme


def test_a_downloads_name_holds_only_its_courses(study):
    filtered = study.decide(where={"Course": ("Botany with Dr Kowalczyk",)})
    name = download_name(filtered, "report", ".docx")
    assert leaks(name) == [] and "Kowalczyk" in name


def test_no_slide_holds_one_and_the_download_holds_no_answers(study):
    known = true_groups(study.survey, "Course")
    lesson = build_lesson(study.survey, study.features(), known, Setup(), study.decisions.masking)
    assert leaks(player.deck_of(lesson, None, "en")) == [] and "Botany with Dr Kowalczyk" in lesson.classes
    download = player.as_file(lessons.lesson_to_hand_out(study, Setup()), None).decode()
    assert leaks(download) == [] and "Botany" not in download and "ran great labs" not in download


def test_the_users_own_screen_shows_the_answers_as_typed(study):
    findings = surveymix.api.reporting.Report(study).findings().to_csv()
    assert "Tobias" in findings and "[***]" not in findings


def test_a_release_is_made_on_the_export_page_and_kept_in_the_study(study):
    visit = Visit(study, "export")
    assert any("Priya ran great labs." in text.value for text in visit.app.text)
    visit.set("checkbox", "Priya", False)
    assert visit.desk.decisions.masking.released == ("Priya",)
    assert b"Priya ran great labs" in surveymix.api.reporting.Report(visit.desk.study).export(".html")
    assert visit.set("checkbox", "Priya", True).desk.decisions.masking.released == ()


def test_instructors_are_left_out_unless_the_user_makes_them_a_profile():
    table = random_table(1, 60).assign(Instructor=["Dr Okafor"] * 30 + ["Dr Lindgren"] * 28 + ["Dr Bankole"] * 2)
    assert b"Okafor" not in surveymix.report(read_survey(table, ROLES)).export(".json")
    summary = surveymix.report(read_survey(table, ROLES | {"Instructor": "profile"})).export(".json")
    assert b"Dr Okafor" in summary and b"Bankole" not in summary


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("name_in_write_in.csv", "Brooke|Fletcher|tariq|Okafor|555-0100"),
        ("name_phone_pt.csv", "Zuleica|Tavorim|Anselmo|Berenilde|Quirino|90000"),
        ("names_as_options_ja.csv", "伊藤|結衣|鈴木|美咲|佐藤|翔太"),
        ("names_in_headers_and_options.csv", "Oluwaseun|Adeyemi|(?i:okafor)|555-0199|Siobhan|Volkov|Gallagher|Turner"),
        ("names_under_plain_header.csv", "Oluwaseun|Adeyemi|Siobhan|Gallagher|Mateo|Quispe|Hyunwoo|Baek"),
        ("postcode_in_model.csv", "32198|44418|75237"),
    ],
)
def test_the_cases_about_names(case, names):
    report = surveymix.report(read_survey(CASES / case))
    text = report.export(".html").decode() + json.dumps(json.loads(report.export(".json")), ensure_ascii=False)
    assert re.findall(rf"(?<![\d.])(?:{names})", text) == []
