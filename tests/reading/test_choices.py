"""Answers to options."""

import datetime

import numpy as np
import pytest

from surveymix.errors import SurveyError
from surveymix.features.choices import code_question, known_classes, write_ins
from surveymix.reading.read import read_survey


def picked(coded):
    return [set(np.compress(row, coded.options)) for row in coded.chosen.toarray()]


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly agree",
        "Not at all confident|Not very confident|Somewhat confident|Confident|Very confident",
        "Much too slow|Too slow|About right|Too fast|Much too fast",
        "Very easy|Easy|Moderate|Hard|Very hard",
        "Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely (once a term)|Sometimes|Often|Always",
        "1 - Not at all|2|3|4|5 - Very much",
        "1. とてもそう思う|2. そう思う|3. そう思わない",
        "全くそう思わない|あまりそう思わない|どちらともいえない|ややそう思う|とてもそう思う",
        "まったく当てはまらない|あてはまらない|少し当てはまる|当てはまる|よく当てはまる",
        "とても不満|やや不満|普通|満足|大変満足",
        "分からなかった|あまり分からなかった|だいたい分かった|よくわかった",
        "簡単すぎる|簡単|適切|難しい|難しすぎる",
        "不適切|やや不適切|やや適切|適切",
        "×|△|○|◎",
    ],
)
def test_worded_scales_are_ratings_in_order(coded, scale):
    levels = scale.split("|")
    rating = coded(sorted(levels) * 2)
    assert (rating.question.role, list(rating.options)) == ("rating", levels)
    assert rating.values.tolist() == [levels.index(level) + 1 for level in sorted(levels) * 2]


def test_levels_that_nobody_picked_keep_their_place(coded, read_text):
    assert coded(["Neutral", "Agree", "Strongly agree"]).values.tolist() == [3, 4, 5]
    survey = read_text("A,B\nPoor,Good\nFair,Excellent\nGood,Good\nExcellent,Good\n")
    assert code_question(survey, survey.questions[1]).values.tolist() == [3, 4, 3, 3]


def test_spellings_of_a_number_are_one_level_and_dont_know_is_counted_but_not_scored(coded):
    rating = coded(["1", "1.0", "１", "Don't know", "2", "-99"])
    assert (rating.question.role, rating.options) == ("rating", ("1", "2", "Don't know"))
    assert rating.no_answer == ("Don't know",)
    assert picked(rating) == [{"1"}, {"1"}, {"1"}, {"Don't know"}, {"2"}, set()]
    assert rating.modelled.sum(axis=0).tolist() == [3, 1, 0]
    np.testing.assert_array_equal(rating.values, [1, 1, 1, np.nan, 2, np.nan])


def test_an_answer_off_the_scale_comes_last_and_has_no_score(coded):
    rating = coded(["No textbook", "Very helpful", "Not helpful", "Helpful"])
    assert rating.options == ("Not helpful", "Helpful", "Very helpful", "No textbook")
    assert np.isnan(rating.values[0])


def test_lists_of_codes_are_sets(coded):
    assert picked(coded(["1,2,3", "2", "1,3"])) == [{"1", "2", "3"}, {"2"}, {"1", "3"}]


@pytest.mark.parametrize("answers", [["1,5", "2,25", "3", "10,0"], ["1.5", "2.25", "3", "10"]])
def test_decimals_are_numbers(coded, answers):
    assert coded(answers).values.tolist() == [1.5, 2.25, 3, 10]


@pytest.mark.parametrize("separator", [", ", ";", "\n"])
def test_commas_inside_an_option_do_not_split_it(coded, separator):
    tools, often, price = "Tools (Git, CI)", "Yes, often", "10,000円以上、20,000円未満"
    lists = [[tools, often], [often], [price, tools], [price], [tools, often, price]]
    assert picked(coded([separator.join(options) for options in lists])) == [set(options) for options in lists]


def test_single_choices_with_commas_stay_whole(coded):
    answers = ["Yes, often", "Yes, once", "No", "No, never", "Yes"] * 3
    assert picked(coded(answers)) == [{answer} for answer in answers]


@pytest.mark.parametrize(
    "bands",
    [
        ["Under 18", "18-24", "25-34", "35+"],
        ["1,000円未満", "1,000円以上、5,000円未満", "5,000円以上、1万円未満", "1万円以上"],
        ["Under a month", "1 to 6 months", "One year", "2+ years"],
        ["30分未満", "30分～1時間", "1～2時間", "2時間以上"],
    ],
)
def test_bands_are_in_order(coded, bands):
    assert list(coded(bands[::-1] * 3 + bands[-1:]).options) == bands


def test_options_turned_into_dates_are_still_a_choice(files):
    answers = [datetime.date(2026, 1, 2), datetime.date(2026, 3, 5)] * 6
    survey = read_survey(files.xlsx([["Hours"], *zip(answers)]))
    assert survey.roles == {"Hours": "choice"}
    assert "1-2" in str(survey.notes[0])


def test_numbers_fall_into_named_ranges(coded):
    number = coded([*range(20, 70), *range(20, 70), "n/a"])
    assert number.options == ("20–29", "30–39", "40–49", "50–59", "60–69", "n/a")
    assert number.chosen.sum(axis=0).tolist() == [20] * 5 + [1]


def test_rare_write_ins_are_pooled_and_stay_readable(one_column):
    written = [f"By way of gate {letter}{n}" for letter in "ABCDEFGHI" for n in range(22)]
    survey = one_column(["Bus"] * 400 + ["bus "] * 5 + ["Train"] * 300 + written)
    coded = code_question(survey, survey.questions[1])
    assert (coded.question.role, coded.options) == ("choice", ("Bus", "Train", "Other (rare answers)"))
    assert coded.chosen.sum(axis=0).tolist() == [405, 300, 198]
    assert write_ins(survey, coded.question) == dict.fromkeys(written, 1)


def test_known_classes_are_neither_pooled_nor_binned(one_column):
    survey = one_column(["Arts", "arts ", "Arts", "", "None", "1.0"])
    assert known_classes(survey, "Q").tolist() == ["Arts", "Arts", "Arts", "", "None", "1"]
    with pytest.raises(SurveyError, match="no column"):
        known_classes(survey, "Class")


def test_a_coders_99_has_no_score(coded):
    np.testing.assert_array_equal(coded([1, 5, 99, 4]).values, [1, 5, np.nan, 4])


def test_bands_made_a_rating_are_scored_by_rank(coded):
    assert coded(["3-6 hours", "0-2 hours", "> 6 hours"], role="rating").values.tolist() == [2, 1, 3]


def test_a_full_stop_makes_no_new_level(coded):
    assert coded(["Poor", "Good.", "Good", "Excellent"]).values.tolist() == [1, 3, 3, 4]


@pytest.mark.parametrize(
    "answers", [["1,200", "950", "12,000"], ["1.200", "950", "12.000"], ["1 200", "950", "12 000"]]
)
def test_thousands_are_numbers(coded, answers):
    assert coded(answers).values.tolist() == [1200, 950, 12000]


@pytest.mark.parametrize(
    "levels",
    [
        ["①そう思わない", "②どちらでもない", "④ややそう思う", "⑤そう思う"],
        ["1全くそう思わない", "2そう思わない", "4そう思う", "5強くそう思う"],
        ["エ．不満", "ウ．やや不満", "イ．やや満足", "ア．満足"],
        ["全くしなかった", "あまりしなかった", "ときどきした", "よくした", "毎回した"],
        ["Not at all", "To a small extent", "To some extent", "To a very large extent"],
        ["很不满意", "不太满意", "一般", "满意", "很满意"],
        ["Nunca", "Casi nunca", "A veces", "Siempre"],
        ["Muy insatisfecho", "Insatisfecho", "Satisfecho", "Muy satisfecho"],
        ["stimme überhaupt nicht zu", "stimme eher nicht zu", "stimme eher zu", "stimme voll und ganz zu"],
    ],
    ids=lambda levels: levels[0],
)
def test_marked_and_translated_scales_keep_their_order(coded, levels):
    question = coded(sorted(levels) * 3)
    assert (question.question.role, list(question.options)) == ("rating", levels)


def test_circled_numbers_are_the_scores(coded):
    assert coded(["①そう思う", "②ややそう思う", "⑤そう思わない"]).values.tolist() == [1, 2, 5]
