"""Files that were once misread without a word, and others of their kinds. All of them are synthetic."""

import io
import random
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from surveymix.errors import SurveyError
from surveymix.language import speaking
from surveymix.reading.files import limits
from surveymix.reading.files.encodings import is_undecided
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

CASES = Path(__file__).with_name("file_cases")
HEADER = ["Pace", "Level", "Room", "Why?"]


def ratings(n, width=3, seed=0):
    chance = random.Random(seed)
    return [[str(chance.randint(1, 5)) for _ in range(width)] for _ in range(n)]


def sheet(n=30):
    return [HEADER, *([*row, f"reason number {i}"] for i, row in enumerate(ratings(n)))]


def notes(survey):
    return " ".join(map(str, survey.notes))


# Formats


def test_a_zip_that_holds_one_table(files):
    assert len(read_survey(CASES / "download.csv.zip")) == 40
    members = {"out/a.xlsx": files.xlsx(sheet()).content, "__MACOSX/out/._a.xlsx": "x", "README.txt": "x"}
    assert len(read_survey(files.zip(members))) == 30


def test_a_zipped_table_is_held_to_the_size_limit(files, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    with pytest.raises(SurveyError, match="larger than"):
        read_survey(files.zip({"a.csv": "1,2\n" * 1000}))


def test_spss_with_its_labels(tmp_path):
    assert read_survey(CASES / "spss.sav").table.shape == (20, 2)
    frame = pd.DataFrame({"q1": [1, 2, 9, None], "q2": [1, 3, 5, 4], "q3": ["遅い", "", "fine", ""]})
    pyreadstat.write_sav(
        frame,
        tmp_path / "a.sav",
        column_labels=["満足度", "Pace", None],
        variable_value_labels={"q1": {1: "不満", 2: "満足", 9: "Refused"}, "q2": {1: "Slow", 5: "Fast"}},
        missing_ranges={"q1": [9]},
    )
    survey = read_survey(tmp_path / "a.sav")
    assert survey.table.to_dict("list") == {
        "満足度": ["不満", "満足", "", ""],
        "Pace": ["1 Slow", "3", "5 Fast", "4"],
        "q3": ["遅い", "", "fine", ""],
    }
    assert "declares missing" in notes(survey)
    with pytest.raises(SurveyError, match="damaged"):
        read_survey(io.BytesIO((tmp_path / "a.sav").read_bytes()[:300]))


# Encodings

SENTENCES = {
    "cp932": ["説明が分かりやすかった", "課題が多くて大変でした", "特になし"],
    "euc-jp": ["説明が分かりやすかった", "課題が多くて大変でした", "特になし"],
    "cp949": ["수업이 재미있었습니다", "과제가 너무 많아요", "시험이 어려웠다"],
    "gb18030": ["老师讲课很清楚", "作业太多了", "希望增加实验课的时间"],
    "cp1252": ["I didn’t like the café", "Trop de devoirs à faire", "Die Übungen waren zu schwer"],
}


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("encoding", SENTENCES)
def test_ordinary_files_in_each_encoding(files, encoding, language):
    answers = SENTENCES[encoding] * 5
    with speaking(language):
        survey = read_survey(files.csv([["No", "Q1"], *enumerate(answers)], encoding))
    assert survey.table["Q1"].tolist() == answers


@pytest.mark.parametrize(
    "header", [["学年", "Q1"], ["性別", "年齢"], ["設問1", "設問2"], ["ｸﾗｽ", "Q1"], ["Ｑ１", "Ｑ２"]]
)
def test_few_japanese_letters(files, header):
    assert list(read_survey(CASES / "cp932_short_header.csv").table) == [f"問{n}" for n in range(1, 11)]
    assert list(read_survey(files.csv([header, *ratings(40, 2)], "cp932")).table) == header


@pytest.mark.parametrize("word", ["José", "°C", "½", "→"])
def test_utf8_among_many_symbols(files, word):
    rows = [["Q1", "Q2", "Q3"], *[["$10-$20", "<5", word]] * 20]
    assert read_survey(files.csv(rows)).table["Q3"][0] == word


def test_an_encoding_in_doubt_is_said_to_be(files):
    doubtful = files.csv([["Año", "Q"], *ratings(200, 2)], "cp1252")
    assert is_undecided(read_survey(doubtful).notes)
    assert is_undecided(read_survey([doubtful, doubtful]).notes)
    assert not is_undecided(read_survey(doubtful, encoding="cp1252").notes)


# Stray and merged cells


def test_a_note_far_below():
    survey = read_survey(CASES / "stray_cell.xlsx")
    assert len(survey) == 40
    assert "Stray cells" in notes(survey)


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
@pytest.mark.parametrize(("row", "column"), [(299, 0), (299, 3), (36, 2), (32, 1), (0, 9), (5, 9), (31, 4), (99, 20)])
def test_a_stray_cell_changes_nothing(files, kind, row, column):
    cells = [[*line, *[""] * 20] for line in sheet()] + [[""] * 24 for _ in range(row - 30)]
    cells[row][column] = "checked by me"
    table = read_survey(getattr(files, kind)(cells)).table
    assert [list(table), *table.to_numpy().tolist()] == sheet()


@pytest.mark.parametrize("corner", ["XFD1048576", "XFD5", "B1048576"])
def test_a_cell_in_a_far_corner_refuses_no_xlsx(files, corner):
    row = corner.lstrip("XFDB")
    stray = f'<row r="{row}"><c r="{corner}" t="inlineStr"><is><t>x</t></is></c></row></sheetData>'
    source = files.rewritten(files.xlsx(sheet()), lambda m: {n: x.replace("</sheetData>", stray) for n, x in m.items()})
    survey = read_survey(source)
    assert survey.table.shape == (30, 4)
    assert "left out: 1." in notes(survey)


@pytest.mark.parametrize("cell", ['"string"><text:p>x</text:p></table:table-cell>', '"float" office:value="1"/>'])
def test_a_cell_in_a_far_corner_refuses_no_ods(files, cell):
    stray = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell/></table:table-row><table:table-row>'
        f'<table:table-cell table:number-columns-repeated="16000"/><table:table-cell office:value-type={cell}'
        "</table:table-row></table:table>"
    )
    source = files.rewritten(
        files.ods(sheet()), lambda m: {n: x.replace("</table:table>", stray) for n, x in m.items()}
    )
    assert read_survey(source).table.shape == (30, 4)


def test_sparse_answers_are_no_strays(files):
    answers = [cell for n in range(8) for cell in [*[""] * 25, f"remark {n}"]]
    assert len(read_survey(files.csv([["Comments"], *([cell] for cell in answers)]))) == len(answers)
    assert len(read_survey(files.csv([*sheet(), ["", "", "", "only a comment"]]))) == 31
    assert len(read_survey(files.csv([*sheet(), *[[""] * 4] * 200, sheet()[1]]))) == 31


def test_merged_cells_are_filled_in_ods(files):
    def merge(members):
        xml = members["content.xml"].replace('"><text:p>A<', '" table:number-rows-spanned="2"><text:p>A<')
        covered = '<table:table-cell office:value-type="string"><text:p>-</text:p></table:table-cell>'
        return members | {"content.xml": xml.replace(covered, "<table:covered-table-cell/>")}

    source = files.rewritten(files.ods([["Class", "Q"], ["A", "x"], ["-", "y"], ["B", "z"]]), merge)
    assert read_survey(source).table["Class"].tolist() == ["A", "A", "B"]


# Repeats and merging


@pytest.mark.parametrize("order", [1, -1])
def test_overlapping_downloads_count_once(order):
    survey = read_survey([CASES / "overlap_first.csv", CASES / "overlap_second.csv"][::order])
    assert len(survey) == 60
    assert "count once: 30." in notes(survey)


@pytest.mark.parametrize("key", ["ID", "Timestamp"])
def test_repeated_rows_in_one_file_count_once(files, key):
    keys = [n + 1 if key == "ID" else f"2026/04/01 9:00:{n:02d}" for n in range(30)]
    rows = [[one, *row] for one, row in zip(keys, ratings(30), strict=True)]
    survey = read_survey(files.csv([[key, *HEADER[:3]], *rows, *rows[10:20]]))
    assert len(survey) == 30
    assert "left out: 10." in notes(survey)


def test_people_who_answer_alike_all_count(files):
    def form(keys, seed):
        answers = [row if n % 3 else ["5", "5"] for n, row in enumerate(ratings(60, 2, seed))]
        return [[key, *row] for key, row in zip(keys, answers, strict=True)]

    assert len(read_survey(files.csv([HEADER[:2], *[["5", "5"], ["4", "5"]] * 30]))) == 60
    minutes = [f"2026/04/01 9:0{n // 20}" for n in range(60)]
    assert len(read_survey(files.csv([["Timestamp", *HEADER[:2]], *form(minutes, 0)]))) == 60
    dates = [f"2026/04/0{n % 5 + 1}" for n in range(60)]
    dated = [files.csv([["Date", "Pace"], *(row[:2] for row in form(dates, seed))]) for seed in (1, 2)]
    assert (len(read_survey(dated[0])), len(read_survey(dated))) == (60, 120)
    classes = [files.csv([["ID", *HEADER[:2]], *form(range(1, 61), seed)]) for seed in (1, 2)]
    assert len(read_survey(classes)) == 120


def test_files_that_share_only_bookkeeping_are_not_merged(files):
    rows = [[f"2026/04/01 9:00:{n:02d}", f"s{n}@example.edu", *row] for n, row in enumerate(ratings(9, 1))]
    with pytest.raises(SurveyError, match="shares no question"):
        read_survey([files.csv([["Timestamp", "Email", question], *rows]) for question in ("Pace", "Lunch")])


# Tables that hold no responses


@pytest.mark.parametrize(
    "content",
    [
        (CASES / "totals_not_responses.csv").read_text("utf-8"),
        "Question,Agree,Neutral,Disagree\nThe pace was right,10,5,2\nThe room was fine,8,8,1\nI learned,9,4,4\n",
        "設問,選択肢,人数,割合\n問1,はい,12,60%\n,いいえ,8,40%\n問2,はい,5,25%\n,いいえ,15,75%\n",
        "Answer Choices,Responses\nBus,12\nTrain,30\nBicycle,4\n",
        "Course,N,Mean,SD\nAlgebra,31,4.2,0.6\nLogic,12,3.9,0.8\nOptics,20,4.0,1.1\n",
    ],
)
def test_a_table_of_totals_is_named(content):
    with pytest.raises(SurveyError, match="table of totals"):
        read_survey(io.StringIO(content))
    assert len(read_survey(io.StringIO(content), header_row=1)) > 2


@pytest.mark.parametrize(
    "content",
    [
        "Notes from the meeting\nAsk the office about the rooms.\nSend the form on Monday.\n",
        "We ran the survey in May, as planned.\nFew answered.\nNext time, if we can, start earlier.\n",
        "来週までにアンケートを集計する。\n教務課に連絡する。\n結果を会議で報告する。\n",
    ],
)
def test_a_few_lines_of_notes_are_named(content):
    with pytest.raises(SurveyError, match="notes or prose"):
        read_survey(Source("notes.txt", content.encode()))


@pytest.mark.parametrize(
    "content",
    [
        "What did you like about it\nThe labs were fun.\nThe notes were clear.\n",
        "Response,Frequency,Age,Pace\nGood fun,1,20,3\nToo slow,2,21,4\nFine,3,22,5\n",
        "Question,Pace,Level\n" + "Labs,1,2\nNotes,3,4\n" * 9,
    ],
)
def test_responses_are_not_taken_for_totals_or_notes(content):
    assert len(read_survey(io.StringIO(content))) == content.count("\n") - 1
