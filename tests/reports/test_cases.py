"""The first pages of small synthetic surveys that are easy to misreport."""

import json
import re
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from surveymix import read_survey, report
from surveymix.narrative.edits import SECTIONS

CASES = Path(__file__).with_name("cases")


@cache
def page_of(name):
    roles = {"自由記述": "text"} if name.endswith("_ja") else None  # its few sentences recur, as options do
    return report(read_survey(CASES / f"{name}.csv", roles)).findings()


def part_of(name, part):
    return page_of(name).query("part == @part")


def test_a_ranking_is_one_line_in_order_of_mean_place():
    (line,) = part_of("ranking", "ratings").itertuples()
    means = pd.read_csv(CASES / "ranking.csv").mean().sort_values()
    assert line.label == "Ranking" and "averaged" not in line.text and "most useful" in line.text
    assert [line.numbers[f"mean {place}"] for place in range(1, 6)] == pytest.approx(means.tolist())
    assert line.text.index("“Lectures”") < line.text.index("“Tutorials”") < line.text.index("“Textbook”")


def test_a_recommendation_gets_its_net_score():
    scores = pd.read_csv(CASES / "recommend_0_to_10.csv").iloc[:, 0]
    counts = {"promoters": (scores > 8).sum(), "passives": scores.between(7, 8).sum(), "detractors": (scores < 7).sum()}
    net = 100 * ((scores > 8).mean() - (scores < 7).mean())
    numbers = page_of("recommend_0_to_10").set_index("label").numbers["Net score"]
    assert numbers == pytest.approx({**counts, "base": len(scores), "net_score": net})


def test_a_grid_keeps_its_stem_and_a_high_obstacle_needs_attention():
    (wifi,) = part_of("grid_of_obstacles", "ratings").query("text.str.contains('Wifi')").itertuples()
    assert wifi.label == "Needs attention" and "get in the way of your learning" in wifi.text
    assert wifi.text.endswith("Lower is better here.")


def test_without_a_good_end_the_rating_that_stands_out_comes_first():
    first = page_of("first_columns_not_notable").text.iloc[0]
    assert first == "“Q4.1_1” averaged 2.1 of 5; 30 of 40 (75%) answered “Strongly disagree” or “Disagree”."


def test_background_questions_do_not_lead():
    (text,) = part_of("background_leads_page_one", "ratings").text
    assert "33 of 40 (83%) answered “Yes absolutely”" in text


@pytest.mark.parametrize(
    ("name", "complaints"),
    [
        (
            "negated_complaints_ja",
            {"説明が分かりやすくなかった。", "教科書は役に立たなかった。", "授業は面白くなかった。"},
        ),
        ("nothing_to_improve", {"The feedback was slow.", "Marks came back late."}),
        ("quiz_answer_as_complaint", set()),
    ],
)
def test_only_complaints_are_given_as_complaints(name, complaints):
    quotes = set(part_of(name, "complaints").quote)
    assert quotes <= complaints and bool(quotes) == bool(complaints)


def test_answers_to_a_quiz_are_worded_neutrally_throughout(text_of):
    text = text_of(report(read_survey(CASES / "quiz_answer_as_complaint.csv"), sections=SECTIONS).export(".html"))
    assert "Mentioned by" in text and not re.search(r"(?i)\b(complain|praise|request)", text)


def test_the_top_request_is_what_most_asked_for_and_not_the_subject_of_the_course():
    first = part_of("subject_as_top_complaint", "complaints").iloc[0]
    assert first.numbers["count"] >= 5 and first.label == "Too much background is assumed"


def test_what_two_people_said_is_no_headline():
    assert set(page_of("two_of_two_on_page_one").part) == {"ratings"}


def test_no_export_quotes_a_report_of_harm(text_of):
    made = report(read_survey(CASES / "harm_quoted.csv"), sections=SECTIONS)
    for text in (text_of(made.export(".docx")), made.export(".json").decode(), made.findings().to_csv()):
        assert "harassed" not in text and "Muslim" not in text
    assert "The room was cold." in text_of(made.export(".html"))


@pytest.mark.parametrize(("where", "n_clusters"), [({}, 2), ({"Course": "Drama"}, None), ({"Course": "Drama"}, 2)])
def test_the_json_quotes_no_more_than_the_word_report(text_of, where, n_clusters):
    survey = read_survey(CASES / "small_clusters_in_json.csv").where(where)
    made = report(survey, decisions={"clustering": {"n_clusters": n_clusters}})
    word, data = text_of(made.export(".docx")), made.export(".json").decode()
    said = {one for answer in survey.table["What should be improved?"] for one in answer.split(". ") if len(one) > 12}
    assert all(one in word for one in said if one in data)
    assert not any(one["quotes"] or one["answers"] for one in json.loads(data)["clusters"] if one["size"] < 5)
