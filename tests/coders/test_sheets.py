import re
from dataclasses import replace

import pandas as pd
import pytest
from sklearn.metrics import cohen_kappa_score

import surveymix
from commenting import QUESTION, comments, survey_of
from surveymix import Source, SurveyError
from surveymix.reports.sheets import csv_bytes, xlsx_bytes
from surveymix.study.themes import edited
from surveymix.themes import editing
from surveymix_dashboard.cli import main


def coded(review, truth, **columns):
    sheet = review.sheet().iloc[:, :2]
    rows = sheet["Response number"] - 1
    return sheet.assign(
        **{name: truth[own][rows].map({True: "1", False: ""}).to_numpy() for name, own in columns.items()}
    )


def as_file(table, name="sato.csv"):
    return Source(name, csv_bytes(table) if name.endswith(".csv") else xlsx_bytes({"Sheet": table}))


@pytest.mark.parametrize("name", ["sato.csv", "sato.xlsx"])
def test_a_sorted_sheet_becomes_the_coding_under_any_filter(review, survey, truth, name):
    known = review.themes.themes[0]
    sheet = coded(review, truth, **{known.name: "homework", "Room": "room"}).assign(Notes="hard to say")
    done = review.with_sheet(as_file(sheet.sample(frac=1, random_state=0), name))
    assert list(done.themes.mentions) == [known.name, "Room"] and done.themes.theme(known.name).id == known.id
    assert done.themes.mentions["Room"].tolist() == truth["room"].tolist()
    one_class = surveymix.study.themes.themes_in(done.study.decide(where={"Class": ("Class A",)}))[0]
    assert one_class.theme("Room").count == truth["room"][::2].sum()
    assert done.using("").themes.mentions.equals(review.themes.mentions)


def test_the_report_tells_a_sheets_counts_and_its_source(review, truth):
    report = surveymix.report(review.with_sheet(as_file(coded(review, truth, Draughts="room"))), sections=["methods"])
    assert report.findings().set_index("label").loc["Draughts", "numbers"]["count"] == truth["room"].sum()
    assert "about" not in report.findings().set_index("label").loc["Draughts", "text"]
    assert "imported from the sheet of Coder 1" in report.export(".html").decode()


def test_another_programs_list_of_codes_is_matched_by_text(review, truth):
    codes = truth[["homework", "room"]].apply(lambda row: "; ".join(row.index[row]), axis=1)
    table = pd.DataFrame({"Id": truth.index + 100, "Segment": truth[QUESTION], "Codes": codes})[::-1]
    assert review.with_sheet(as_file(table)).themes.mentions["room"].tolist() == truth["room"].tolist()


def test_beside_circles_a_cross_is_no(review, truth):
    sheet = coded(review, truth, Room="room").replace({"Room": {"1": "○", "": "ｘ"}})
    assert review.with_sheet(as_file(sheet)).themes.theme("Room").count == truth["room"].sum()


def test_two_coders_agree_as_scikit_learn_says_even_with_files_of_one_name(review, truth):
    first, second = (
        coded(review, truth, Room="room"),
        coded(review, truth.assign(x=truth["room"] | truth["slow"]), Room="x"),
    )
    both = review.with_sheet(as_file(first)).with_sheet(as_file(first)).with_sheet(as_file(second))
    (table,) = both.agreement().values()
    kappa = cohen_kappa_score(first["Room"], second["Room"])
    assert table["kappa"].tolist() == [pytest.approx(kappa)] and f"averages {kappa:.2f}" in both.method()


def test_a_sheet_left_half_done_gives_no_counts(review, truth):
    sheet = coded(review, truth, Homework="homework", Room="room")
    sheet.iloc[25:, 2:] = ""
    half = review.with_sheet(as_file(sheet))
    assert not half.themes.reader and len(half.coders["sato.csv"].read) <= 25


def test_a_wrong_sheet_is_refused(review, truth):
    other = comments(60, seed=1)
    sheet = coded(review, truth, Room="room")
    wrong = {
        "this survey does not": coded(surveymix.review(survey_of(other[QUESTION])), other, Room="room"),
        "Nothing is marked": review.sheet(),
        "is not a mark": sheet.assign(Room=["?", *sheet["Room"][1:]]),
        "No column holds": sheet.drop(columns=QUESTION),
    }
    for message, table in wrong.items():
        with pytest.raises(SurveyError, match=message):
            review.with_sheet(as_file(table))


def test_the_sheet_is_masked_and_still_comes_back(truth):
    review = surveymix.review(survey_of([f"{text} Ask ana@example.org." for text in truth[QUESTION]]))
    assert "ana@" not in review.sheet().to_csv()
    assert (
        review.with_sheet(as_file(coded(review, truth, Room="room"))).themes.theme("Room").count == truth["room"].sum()
    )


def test_the_users_changes_come_back_with_the_coding_that_they_were_made_to(review, truth, tmp_path):
    def changed(review, change, *arguments):
        return replace(review, study=edited(review.study, review.titles, change, *arguments))

    first, second, third = (one.id for one in review.themes.themes[:3])
    own = changed(changed(review, editing.rename, first, "Mine"), editing.merge, second, third)
    own = changed(own, editing.add, "Cats", ["My cat"])
    taken = own.with_sheet(as_file(coded(own, truth, Room="room")))
    assert list(taken.themes.mentions) == ["Room"]
    taken = changed(taken, editing.rename, taken.themes.theme("Room").id, "Theirs")
    taken.save(project := tmp_path / "a.surveymix")
    back = surveymix.review(project).using("")
    assert back.themes.mentions.equals(own.themes.mentions)
    assert back.using("sato.csv").themes.mentions.equals(taken.themes.mentions)
    assert not taken.without("sato.csv").study.decisions.edits_aside


def test_the_command_writes_a_sheet_and_takes_it_back(file, truth, capsys):
    sheet = file.with_name("sheet.csv")
    main(["themes", str(file), "--to-code", str(sheet)])
    table = pd.read_csv(sheet)
    table.assign(Chores=table[QUESTION].str.contains("omework").astype(float)).to_csv(sheet, index=False)
    main(["themes", str(file), "--coded", str(sheet)])
    assert re.search(rf"Chores \[\D*{truth['homework'].sum()} of", capsys.readouterr().out)
