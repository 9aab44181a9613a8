"""Bytes to a table: formats, encodings, sheets, and several files together."""

import datetime

import pandas as pd
import pytest

from surveymix.errors import SurveyError
from surveymix.reading.files.opening import open_source
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

JAPANESE = [["学年", "感想"], ["①", "髙橋先生の説明が分かりやすかった～"], ["②", "課題が多くて大変でした"]]
FRENCH = [["Année", "Remarque"], ["1", "Très intéressant, un cours qu’on aime"], ["2", "Le café était déjà froid"]]


def cells(survey):
    return [list(survey.table.columns), *survey.table.to_numpy().tolist()]


@pytest.mark.parametrize("kind", ["csv", "xlsx", "xls", "ods"])
def test_answers_are_kept_as_typed(files, kind):
    rows = [["Code", "Answer "], ["007", "None"], ["008", "NA"], ["1.50", "N/A"], ["=1+1", "null"]]
    assert cells(read_survey(getattr(files, kind)(rows))) == rows


@pytest.mark.parametrize(
    ("rows", "encoding", "delimiter"),
    [
        (JAPANESE, "cp932", ","),
        (JAPANESE, "utf-16", "\t"),
        (JAPANESE, "utf-8-sig", ";"),
        (FRENCH, "cp1252", ";"),
        (FRENCH, "utf-16-le", "\t"),
        (FRENCH, "utf-16-be", "|"),
    ],
)
def test_encodings_and_delimiters_give_the_same_table(files, rows, encoding, delimiter):
    assert cells(read_survey(files.csv(rows, encoding, delimiter=delimiter))) == rows


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_the_encoding_is_found_below_a_long_stretch_of_ascii(files, encoding):
    rows = [["a", "b"], *[["1", "plain words " * 20]] * 5000, *JAPANESE[1:]]
    assert cells(read_survey(files.csv(rows, encoding)))[-2:] == JAPANESE[1:]


def test_plain_ascii_needs_no_note_on_its_encoding(read_text):
    assert read_text("A,B\nx,y\nz,w").notes == ()


def test_repeated_headers_and_line_breaks(read_text):
    survey = read_text('Why?,Why?,"Two\nlines"\na,b,"c\nd"\ne,f,g\n')
    assert cells(survey) == [["Why?", "Why? (2)", "Two\nlines"], ["a", "b", "c\nd"], ["e", "f", "g"]]
    assert survey.questions[2].title == "Two lines"


def test_a_trailing_comma_shifts_nothing(read_text):
    assert cells(read_text("A,B\n1,x,\n2,y,\n")) == [["A", "B"], ["1", "x"], ["2", "y"]]


def test_one_column_keeps_its_blanks_and_its_commas(read_text):
    assert read_text('Comment\ngood, fun\n\nslow; dull\n""\n').table["Comment"].tolist() == [
        "good, fun",
        "",
        "slow; dull",
        "",
    ]


def test_a_blank_form_counts_but_an_empty_line_does_not(read_text):
    assert len(read_text("A,B\nx,y\n,\nx,z\n\nw,y\n,\n,\n")) == 4
    assert len(read_text("ID,B\n1,y\n,\n2,z\n")) == 2


def test_a_short_row_is_reported(read_text):
    assert "row 3" in str(read_text("A,B,C\nx,y,z\nx,y\nw,y,z\n").notes[0])


def test_extreme_answers_are_read_whole(files):
    answers = ["before\0after", "before\0later", "🙂 good", "word " * 120_000]
    assert read_survey(files.csv([["n", "Q"], *enumerate(answers)])).table["Q"].tolist() == answers


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_workbook_cells_read_as_a_spreadsheet_shows_them(files, kind):
    row = [3, 0.1 + 0.2, True, datetime.datetime(2026, 4, 1, 9, 30), datetime.date(2026, 4, 1)]
    shown = ["3", "0.3", "TRUE", "2026-04-01 09:30:00", "2026-04-01"]
    assert cells(read_survey(getattr(files, kind)([list("abcde"), row, row])))[1] == shown


def test_xls_keeps_japanese_and_fills_merged_cells(files):
    source = files.xls([["組", "感想"], ["一組", "髙橋先生"], [None, "難しい"], ["二組", "楽しい"]], merge=[(1, 2, 0)])
    assert cells(read_survey(source))[1:] == [["一組", "髙橋先生"], ["一組", "難しい"], ["二組", "楽しい"]]


def test_line_breaks_and_furigana_leave_no_trace(files):
    def as_excel_writes(members):
        furigana = '<t>東京</t><rPh sb="0" eb="2"><t>トウキョウ</t></rPh>'
        return {n: x.replace("<t>東京</t>", furigana).replace("BREAK", "_x000D_\n") for n, x in members.items()}

    source = files.rewritten(files.xlsx([["Q"], ["東京"], ["oneBREAKtwo"]]), as_excel_writes)
    assert [cell.splitlines() for cell in read_survey(source).table["Q"]] == [["東京"], ["one", "two"]]


def test_a_workbook_opens_on_the_responses_and_another_sheet_can_be_picked(files):
    source = files.xlsx([["A", "B"], *[["x", "y"]] * 9], Notes=[["Key", "Meaning"], ["A", "a"], ["B", "b"]], Empty=[])
    assert (tuple(open_source(source).sheets), open_source(source).sheet) == (("Notes", "Responses"), "Responses")
    assert len(read_survey(source)) == 9
    assert len(read_survey(source, sheet="Notes")) == 2


def test_corrections_are_used_and_kept(files):
    source = files.csv([["x", "y"], *JAPANESE[:1], ["1", "あ"], ["2", "い"]], "euc-jp")
    survey = read_survey(source, encoding="euc-jp", header_row=2)
    assert list(survey.table) == JAPANESE[0]
    pd.testing.assert_frame_equal(read_survey(survey.sources).table, survey.table)
    shown = open_source(survey.sources[0])
    assert (shown.header_row, shown.delimiter, shown.rows.loc[1, 1]) == (2, ",", "x")


def test_files_are_matched_by_question(files):
    science = files.csv([["1. Pace?", "Why?"], ["Fast", "a"], ["Slow", "b"]], name="science.csv")
    arts = files.csv([["why?", "2. Pace", "Year"], ["c", "Slow", "1"], ["d", "Slow", "2"]], "utf-16", name="arts.csv")
    survey = read_survey([science, arts])
    assert survey.table.to_dict("list") == {
        "1. Pace?": ["Fast", "Slow", "Slow", "Slow"],
        "Why?": list("abcd"),
        "Year": ["", "", "1", "2"],
        "File": ["science"] * 2 + ["arts"] * 2,
    }
    assert survey.roles["File"] == "profile"
    assert "Year" in str(survey.notes[-1])


def test_files_of_one_name_stay_apart_and_unrelated_files_are_refused(files):
    same = files.csv([["File", "B"], ["x", "y"], ["z", "y"]])
    assert read_survey([same, same]).table["File (2)"].nunique() == 2
    assert "hold the same answers" in str(read_survey([same, same]).notes[-1])
    with pytest.raises(SurveyError, match="shares no question"):
        read_survey([same, Source("other.csv", b"C,D\n1,2\n3,4\n")])


def test_one_column_of_lists_is_not_a_table_under_a_title(read_text):
    assert list(read_text("Tools\nGit;R\nR;C\nC;Git\nGit;R\n").table) == ["Tools"]
    assert list(read_text("Survey\nYear;Tool\n1;R\n2;Git\n1;R\n").table) == ["Year", "Tool"]


def test_the_apostrophe_that_keeps_excel_from_seeing_a_formula_is_dropped():
    marked = ["'- more labs\n- it's too fast", "'-students' notes", "'+1 for the slides", "'=good"]
    quoting = ["'+' was never explained", "'Twas fine", "'Labs' were best"]
    content = pd.DataFrame({"Comments": marked + quoting, "Rating": 4}).to_csv(index=False).encode()
    table = read_survey(Source("a.csv", content)).table
    assert table["Comments"].tolist() == [text[1:] for text in marked] + quoting
