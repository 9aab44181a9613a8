"""Made-up exports in the layout of each platform."""

import pytest

from surveymix.features.choices import code_question
from surveymix.reading.read import read_survey


def asked(survey):
    return {question.title: question.role for question in survey.questions if question.role != "ignore"}


def totals(survey, title):
    coded = code_question(survey, next(question for question in survey.questions if question.title == title))
    return dict(zip(coded.options, coded.chosen.sum(axis=0), strict=True))


def notes(survey):
    return " ".join(map(str, survey.notes))


def test_google_forms(read_text):
    survey = read_text(
        "タイムスタンプ,メールアドレス,スコア,評価 [説明],評価 [資料],教材\n"
        '2026/04/01 9:00:00,a@example.edu,3 / 5,満足,不満,"動画, 教科書"\n'
        "2026/04/01 9:01:00,b@example.edu,4 / 5,やや満足,満足,教科書\n"
        '2026/04/01 9:02:00,c@example.edu,4 / 5,満足,満足,"動画, 板書"\n'
    )
    assert asked(survey) == {"評価 [説明]": "rating", "評価 [資料]": "rating", "教材": "multi"}


def test_microsoft_forms(files):
    header = ["ID", "Start time", "Completion time", "Email", "Name", "Total points", "Tools\xa0used", "Rank these"]
    answers = [("Git;R;", "Labs;Talks;Books;"), ("R;", "Talks;Labs;Books;"), ("R;Git;", "Labs;Books;Talks;")]
    rows = [[n, "4/1/26 9:00:00", "4/1/26 9:05:00", "anonymous", "", n, *row] for n, row in enumerate(answers)]
    survey = read_survey(files.xlsx([header, *rows]))
    assert asked(survey) == {"Tools used": "multi", "Rank these": "choice"}
    assert totals(survey, "Tools used") == {"R": 3, "Git": 2}
    assert totals(survey, "Rank these") == {"Labs": 2, "Talks": 1}


QUALTRICS = (
    "StartDate,EndDate,Status,ResponseId,Q1,Q2_1,Q2_2,Q2_3_TEXT,Q3_First Click\n"
    "開始日,終了日,回答タイプ,回答ID,Pace,Tools? - Git,Tools? - R,Tools? - Other - Text,Timing\n"
    + ",".join(['"{""ImportId"":""x""}"'] * 9)
    + "\n2026-04-01 09:00:00,2026-04-01 09:05:00,Survey Preview,R_0aaaaaaaaaaaaaa,1,1,1,-99,0.1\n"
    "2026-04-01 09:00:01,2026-04-01 09:05:01,{status},R_1aaaaaaaaaaaaaa,4,1,1,I mostly use a notebook.,2.5\n"
    "2026-04-01 09:00:02,2026-04-01 09:05:02,{status},R_2aaaaaaaaaaaaaa,-99,-99,1,-99,3.5\n"
)


def test_qualtrics(read_text):
    survey = read_text(QUALTRICS.replace("{status}", "IP Address"))
    assert asked(survey) == {"Pace": "rating", "Tools?": "multi", "Tools? - Other - Text": "text"}
    assert survey.table["Pace"].tolist() == ["4", ""]
    assert totals(survey, "Tools?") == {"R": 2, "Git": 1}
    assert "test responses left out: 1" in notes(survey)


def test_qualtrics_previews_stay_where_there_is_nothing_else(read_text):
    assert len(read_text(QUALTRICS.replace("{status}", "Survey Preview"))) == 3


def test_surveymonkey(read_text):
    survey = read_text(
        "Respondent ID,Collector ID,Custom Data 1,Year,,Tools,,,Why?\n"
        ",,,First,Second,Git,R,Other (please specify),Open-Ended Response\n"
        "11,5,a,First,,Git,R,,It was what the lab used.\n"
        "12,5,b,,Second,,R,A pencil and some paper,My friend showed me.\n"
        "13,6,a,First,,Git,,,No reason at all.\n"
    )
    assert asked(survey) == {
        "Year": "profile",
        "Tools": "multi",
        "Tools [Other (please specify)]": "text",
        "Why?": "text",
    }
    assert totals(survey, "Year") == {"First": 2, "Second": 1}


def test_limesurvey(read_text):
    survey = read_text(
        "id,submitdate,lastpage,startlanguage,seed,Medien [Buch],Medien [Video]\n"
        "1,2026-04-01 09:00:00,2,de,71,Ja,Ja\n2,,1,en,15,N/A,N/A\n3,2026-04-01 09:10:00,2,de,33,Nein,Ja\n"
    )
    assert asked(survey) == {"Medien": "multi"}
    assert totals(survey, "Medien") == {"Video": 2, "Buch": 1}
    assert "Unfinished" in notes(survey)


def test_moodle(read_text):
    survey = read_text(
        "Response,Submitted on:,Course,Full name,Username,Q01_pace,Q02_tools->Git,Q02_tools->R\n"
        "1,01/04/2026 09:00:00,A,Student One,s1,4,1,1\n2,01/04/2026 09:01:00,A,Student Two,s2,5,0,1\n,,,,,4.5,,\n"
    )
    assert (len(survey), asked(survey)) == (2, {"Q01_pace": "rating", "Q02_tools": "multi"})


def test_canvas(read_text):
    survey = read_text(
        "name,id,section,submitted,attempt,101: Which helped?,1.0,n correct,n incorrect,score\n"
        'A,1,X,2026-04-01 09:00:00 UTC,1,"Labs\\, Mondays,Notes",1.0,1,0,1.0\n'
        "B,2,X,2026-04-01 09:01:00 UTC,2,Notes,0.0,0,1,0.0\n"
    )
    assert asked(survey) == {"Which helped?": "multi"}
    assert totals(survey, "Which helped?") == {"Notes": 2, "Labs, Mondays": 1}


def test_kobotoolbox(files):
    rows = [
        ["start", "needs", "needs/food", "needs/work", "_uuid"],
        ["", "food work", 1, 1, "a"],
        ["", "work", 0, 1, "b"],
    ]
    survey = read_survey(files.xlsx(rows, members=[["age", "_parent_index"], *[[30, 1]] * 20]))
    assert (len(survey), asked(survey)) == (2, {"needs": "multi"})
    assert totals(survey, "needs") == {"work": 2, "food": 1}


def test_redcap(read_text):
    survey = read_text("record_id,form_timestamp,diet___1,diet___2,form_complete\n1,,1,1,2\n2,,0,1,0\n")
    assert asked(survey) == {"diet": "multi"}


OFFICE_HEADER = [["番号", "学科", "使った教材", "", "", "感想"], ["", "", "教科書", "動画", "板書", ""]]


def test_an_office_sheet(files):
    rows = [
        ["授業アンケート集計表"],
        [],
        ["実施日", "4月1日"],
        *OFFICE_HEADER,
        [1, "数学", "○", "○", "", "例題が多くて助かりました。"],
        [2, "", "", "○", "", "板書が速すぎると思います。"],
        [3, "－", "－", "－", "－", "－"],
        [],
        ["２組"],
        *OFFICE_HEADER,
        [4, "物理", "", "〇", "○", "実験をもっとしたいです。"],
        ["合計", "", 1, 3, 1],
        [],
        ["※ 複数回答"],
    ]
    survey = read_survey(files.xlsx(rows, merge=["A4:A5", "C4:E4", "B6:B7"]))
    assert survey.table["学科"].tolist() == ["数学", "数学", "物理"]
    assert asked(survey) == {"学科": "profile", "使った教材": "multi", "感想": "text"}
    assert totals(survey, "使った教材") == {"動画": 3, "教科書": 1, "板書": 1}


def test_a_report_saved_as_csv_fills_in_its_merged_first_column(read_text):
    section = "Group,Mark,Pace\n{},－,－\n,x,Fast\n,y,Slow\n,x,Slow\n,y,Fast\n"
    assert read_text(section.format("A") + section.format("B")).table["Group"].tolist() == list("AAAABBBB")


def test_a_row_of_codes_above_the_wording(files):
    rows = [["Q1", "Q2", "Q3"], ["Pace", "Level", "Room"], *[[n % 2, n % 3, n % 4] for n in range(20)]]
    survey = read_survey(files.csv(rows))
    assert (len(survey), list(survey.table)) == (20, ["Q1 Pace", "Q2 Level", "Q3 Room"])


def test_a_sheet_without_a_header_loses_no_response(files):
    survey = read_survey(files.csv([["ab"[n % 2], "xyz"[n % 3], n % 4] for n in range(20)]))
    assert (len(survey), list(survey.table)) == (20, ["Column 1", "Column 2", "Column 3"])


@pytest.mark.parametrize("unit", ["(years)", "$"])
def test_notes_and_units_around_a_narrow_table(files, unit):
    body = [["ab"[n % 2], 18 + n * n, n % 5] for n in range(12)]
    survey = read_survey(files.csv([["Date", "1 April"], ["Group", "Age", "Mark"], ["", unit, "-"], *body, ["End"]]))
    assert (len(survey), list(survey.table)) == (12, ["Group", "Age", "Mark"])


def test_a_platforms_header_is_never_taken_for_a_response(read_text):
    ids = "StartDate,EndDate,Status,Progress,Finished,ResponseId"
    rows = "".join(f"2026-04-01 09:0{n},2026-04-01 10:0{n},0,100,1,R_{n:012d},{n}\n" for n in range(4))
    survey = read_text(f"{ids},Q1\n{ids},Visits\n{rows}")
    assert (len(survey), list(asked(survey))) == (4, ["Visits"])


def test_a_block_of_statistics_is_left_out_but_a_respondent_called_max_is_not(read_text):
    table = "Name,Q1,Q2\nAnn,1,2\nBo,3,4\nMax,5,4\n"
    assert len(read_text(table)) == 3
    survey = read_text(table + "Mean,3,3.3\nSD,2,1.2\nMedian,3,4\nMin,1,2\nn,3,3\n")
    assert (len(survey), asked(survey)) == (3, {"Q1": "rating", "Q2": "rating"})
