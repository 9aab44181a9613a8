"""Scales, codes for no answer, odd cells, background columns and short names. All the data is synthetic."""

import itertools
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from surveymix.features.build import build_features
from surveymix.features.choices import code_question
from surveymix.language import speaking
from surveymix.reading.columns.levels import sides_of
from surveymix.reading.columns.titles import short_names
from surveymix.reading.non_answers import is_non_answer
from surveymix.reading.read import read_survey

CASES = Path(__file__).with_name("scale_cases")


def listed(name):
    rows = [line.split("\t") for line in (CASES / name).read_text("utf-8").splitlines()[1:]]
    return [row if len(row) > 1 else row[0] for row in rows]


def answers(text):
    """ "a*2|b" is a, a, b."""
    parts = (part.partition("*") for part in text.split("|"))
    return [answer for answer, _, count in parts for _ in range(int(count or 1))]


def all_coded(survey):
    return {q.title: code_question(survey, q) for q in survey.questions if q.role not in {"text", "ignore"}}


def case(name):
    return all_coded(read_survey(CASES / f"{name}.csv"))


def table(**columns):
    return read_survey(pd.DataFrame({title: pd.Series(answers(text)) for title, text in columns.items()}))


def scores(coded):
    return dict(zip(coded.scale.levels, coded.scale.scores, strict=True))


def test_the_best_rated_question_is_highest_though_nobody_picked_its_bottom():
    coded = case("scale_bottom_unused")
    assert {(one.scale.low, one.scale.high, one.scale.best) for one in coded.values()} == {(1, 5, "high")}
    assert scores(coded["Teaching"]) == {"Good": 3, "Very good": 4, "Excellent": 5}
    assert max(coded, key=lambda title: coded[title].scale.merit(coded[title].values.mean())) == "Teaching"


def test_a_lowest_level_that_joins_two_words_is_scored():
    first, second, _ = case("scale_ja_lowest_level_unscored").values()
    assert np.unique(first.values, return_counts=True)[1].tolist() == [6, 10, 14]
    assert first.scale.scores == second.scale.scores == (1, 2, 3)


@pytest.mark.parametrize(
    ("name", "title", "levels"),
    [
        ("scale_ja_liking", "数学は好きですか", "きらい|あまり好きでない|どちらともいえない|まあまあ好き|とても好き"),
        ("scale_ja_liking", "体育は好きですか", "大嫌い|嫌い|ふつう|好き|大好き"),
        ("scale_de", "Wie war die Klausur?", "Sehr leicht|Leicht|Genau richtig|Schwer|Sehr schwer"),
        ("scale_de", "Wie war die Betreuung?", "Schlecht|Mittelmäßig|Gut|Sehr gut"),
        ("scale_de", "Wie war das Skript?", "Mittelmäßig|Gut|Sehr gut"),
        ("zh_scales_and_non_answers", "你对食堂的看法", "非常消极|比较消极|中立|比较积极|非常积极"),
        ("level_named_after_one_remark", "Pets at home", "0|1|2|3|4"),
    ],
)
def test_levels_in_order(name, title, levels):
    coded = case(name)[title]
    assert coded.options == coded.scale.levels == tuple(levels.split("|"))


def test_chinese_non_answers():
    (written,) = build_features(read_survey(CASES / "zh_scales_and_non_answers.csv")).open
    assert (written.answered.sum(), written.non_answer.sum()) == (5, 25)


def test_codes_for_no_answer_stay_out_of_means_with_a_note():
    survey = read_survey(CASES / "missing_codes_9_999.csv")
    coded = all_coded(survey)
    assert np.nanmean(coded["Clarity"].values) == pytest.approx(3.49, abs=0.005)
    assert np.nanmean(coded["Age"].values) == pytest.approx(28.9, abs=0.05)
    notes = " ".join(map(str, survey.notes))
    assert "9 in “Clarity”. Answers: 5." in notes
    assert "999 in “Age”. Answers: 4." in notes


def test_one_decimal_comma_is_a_decimal():
    coded = case("number_one_decimal_comma")["Average mark so far"]
    assert coded.question.role == "number"
    assert 2.33 in coded.values


@pytest.mark.parametrize("scale", listed("scales.txt"))
def test_a_whole_scale_counts_from_one(coded, scale):
    levels = scale.split("|")
    rating = coded(sorted(levels) * 5)
    assert scores(rating) == {level: place for place, level in enumerate(levels, start=1)}
    assert (rating.scale.low, rating.scale.high) == (1, len(levels))


@pytest.mark.parametrize("options", listed("not_scales.txt"))
def test_look_alikes_are_no_ratings(coded, options):
    assert coded(options.split("|") * 4).values is None


@pytest.mark.parametrize(("role", "title", "text"), listed("roles.tsv"))
def test_roles(one_column, role, title, text):
    assert one_column(answers(text), title).questions[1].coded_as == role


@pytest.mark.parametrize(("background", "title", "text"), listed("backgrounds.tsv"))
def test_background_columns_are_profiles(one_column, background, title, text):
    assert (one_column(answers(text) * 5, title).roles[title] == "profile") == (background == "yes")


@pytest.mark.parametrize(("best", "title", "text"), listed("good_ends.tsv"))
def test_the_good_end(coded, best, title, text):
    assert (coded(answers(text) * 4, header=title).scale.best or "-") == best


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Neutral|Agree|Strongly agree",
        "Poor|Fair|Good|Very good|Excellent",
        "Never|Rarely|Sometimes|Often|Always",
        "Not at all useful|Slightly useful|Moderately useful|Very useful|Extremely useful",
        "不満|やや不満|どちらともいえない|やや満足|満足",
        "1|2|3|4|5",
    ],
)
def test_beside_a_question_that_used_the_whole_scale_any_levels_keep_their_scores(scale):
    levels = scale.split("|")
    for picked in itertools.chain.from_iterable(itertools.combinations(levels, size) for size in (1, 2, 3, 4)):
        if picked == ("1",):
            continue  # a column of ones is a tick box
        part = "|".join(itertools.islice(itertools.cycle(picked), 15))
        rating = all_coded(table(Whole="|".join(levels * 3), Part=part))["Part"]
        assert scores(rating) == {level: levels.index(level) + 1 for level in picked}
        in_doubt = picked[-1] in {"2", "3"} and len(picked) == 1
        assert (rating.scale.low, rating.scale.high) == ((None, None) if in_doubt else (1, 5))


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("Good|Very good|Excellent", "4.0 of 5"),
        ("Sometimes|Often|Always", "4.0 of 5"),
        ("ややそう思う|そう思う|どちらともいえない", "4.0 of 5"),
        ("2: やや不満|3: やや満足|4: 満足", "3.0 of 4"),
        ("★★★|★★★★", "3.5 of 5"),
        ("1|2|3|4|> 4", "3.0 of 5"),
        ("-2|0|1|2", "0.3 on a scale of -2 to 2"),
        ("3,0|5,0|5,0|5,0|5,0", "4.6 of 5"),
        ("1|1|2|3|5", None),  # alone, under a title that asks for no rating, it may be a count
        ("Agree|Strongly agree", None),
        ("Good|Excellent", None),
        ("Poor|Fair|Good|Very good", None),
        ("Unsatisfactory|Satisfactory|Good|Excellent", None),
        ("Poor|Fair|Good|Excellent", "2.5 of 4"),
        ("Strongly disagree|Disagree|Agree|Strongly agree", "2.5 of 4"),
        ("2|3|4", None),
    ],
)
def test_a_mean_comes_with_its_scale_or_not_at_all(coded, text, mean):
    rating = coded(answers(text) * 3)
    assert rating.scale.describe(rating.values.mean()) == mean
    assert (rating.scale.position(3) is None) == (mean is None)


def test_a_title_may_state_the_scale(coded):
    scale = coded([2, 3, 4] * 3, header="Overall (1 = excellent, 7 = poor)").scale
    assert (scale.high, scale.merit(1), scale.merit(7)) == (7, 1, 0)
    with speaking("ja"):
        assert scale.describe(3) == "7点中3.0"


def test_two_forms_with_the_same_words_stay_apart():
    four, five = "Strongly disagree|Disagree|Agree|Strongly agree", "Strongly disagree|Disagree|Neutral|Agree"
    coded = all_coded(table(A="|".join([four] * 30), B="|".join([five] * 30)))
    assert (scores(coded["A"])["Agree"], scores(coded["B"])["Agree"]) == (3, 4)


@pytest.mark.parametrize(
    ("title", "real", "codes"),
    [
        ("Q", "1*3|2*5|3*8|4*9|5*4", "8*2|9*3"),
        ("Q", "1*3|2*5|3*8|4*9|5*4|6*7|7*5", "9*3|99"),
        ("Q", "0|3|5|7*2|8*6|9*8|10*4", "99*2|-1"),
        ("Q", "1*3|2*5|3*8|4*9|5*4", "-77*20|-9"),
        ("Q", "-2*3|-1*5|0*8|1*9|2*4", "-9*2"),
        ("Q", "Agree*5|Neutral*3|Disagree*2", "-77*4|99"),
        ("Age", "18*3|19*5|20*6|21*4|22|23|25|31", "99*2"),
        ("Age", "18*3|19*5|20*6|21*4|22|23|25|31|77", "999"),
        ("Q", "5|8*4|9*6", ""),
        ("Mark", "45|52|58|61|64|66|70|71|75|77|80|88|99", ""),
        ("Hours", "0*3|1*5|2*6|3*4|8|9", ""),
        ("Signal", "-77|-66|-71|-58|-88|-80|-62|-9", ""),
    ],
)
def test_codes_are_left_out_and_real_values_are_not(coded, title, real, codes):
    real, codes = answers(real), answers(codes) if codes else []
    assert np.isnan(coded(real + codes, header=title).values).tolist() == [False] * len(real) + [True] * len(codes)


def test_totals_agree_with_the_file():
    text = "Agree*9|Neutral*3|Disagree*2|Don't know*4|N/A*2|No textbook*3"
    rating = all_coded(table(Q=text))["Q"]
    counts = dict(zip(rating.options, rating.chosen.sum(axis=0).tolist(), strict=True))
    assert counts == pd.Series(answers(text)).value_counts().to_dict()
    assert rating.no_answer == ("Don't know", "N/A")


@pytest.mark.parametrize("odd", ["it varied a lot", "3,5", "4.5", "#VALUE!", "44", "3,4", "5 but the room was cold"])
def test_one_odd_cell_changes_no_role_and_names_no_level(odd):
    survey = table(Q=f"1*2|2*3|3*6|4*9|{odd}", R="5*21")
    rating = all_coded(survey)["Q"]
    assert odd not in rating.options
    assert rating.scale.levels[:4] == ("1", "2", "3", "4")
    is_unscored_option = rating.chosen.sum() > np.isfinite(rating.values).sum()
    assert is_unscored_option == any("no score or number" in str(note) for note in survey.notes)


def test_a_remark_among_numbers_is_counted_in_a_note():
    (note,) = table(Height="160|172|168|181|quite tall|175|158").notes
    assert "“Height” have no score or number, and are left out of means. Answers: 1." in str(note)


def test_a_level_that_is_not_known_is_never_left_out_of_a_mean(coded):
    assert coded(answers("Poor*3|Good*9|Very good*4|Top notch*5")).values is None


@pytest.mark.parametrize("title", ["Year of birth", "Q"])
@pytest.mark.parametrize("years", ["2003|2004|2005", "98|99|00|01|02", "2003年|2004年|2005年"])
def test_a_birth_year_is_no_rating(coded, title, years):
    year = coded(answers(years) * 4, header=title)
    assert (year.values, len(year.options)) == (None, len(answers(years)))


def test_clock_times_are_one_choice_in_order(coded):
    times = coded(answers("10:30*4|10,30|9:00*5|9;30|1:00 pm*2"))
    assert times.question.role == "choice"
    assert [option for option in times.options if ":" in option] == ["9:00", "10:30", "1:00 pm"]


def test_a_filter_and_the_order_of_rows_change_no_score():
    draw = random.Random(0)
    frame = pd.DataFrame({"Course": draw.choices("AB", k=40), "Q": draw.choices(["Poor", "Good", "Excellent"], k=40)})
    survey = read_survey(frame)
    whole, best = all_coded(survey)["Q"], all_coded(survey.where({"Q": "Excellent"}))["Q"]
    assert best.scale == whole.scale == all_coded(read_survey(frame[::-1]))["Q"].scale
    assert set(best.values) == {whole.scale.scores[-1]}


@pytest.mark.parametrize("answer", ["(空)", "暂无", "-77", "#N/A", "Keine Angabe", "無回答", "Rien à signaler"])
def test_marks_and_codes_are_no_comments(answer):
    assert is_non_answer(answer)


def test_short_names():
    names = {
        "Q1. How clear were the lectures? (1 = not at all, 5 = very)": "How clear were the lectures?",
        "問3 授業の難易度について、あてはまるものを1つ選んでください。": "授業の難易度",
        "感想（自由記述）": "感想",
        "Which apply? Select all that apply. *": "Which apply?",
        "How much did each of these help you? [Weekly labs]": "How much did each of these help you? Weekly labs",
        "How much did each of these help you? [Videos]": "How much did each of these help you? Videos",
        "How much time did each of these take? [Weekly labs]": "How much time did each of these take? Weekly labs",
        "How much time did each of these take? [Essays]": "How much time did each of these take? Essays",
        "Think of the labs. Please rate their pace.": "Think of the labs. Please rate their pace.",
        "3.5 hours is enough": "3.5 hours is enough",
        "Q5": "Q5",
        "6. Why?": "6. Why?",
        "7. Why?": "7. Why?",
    }
    assert short_names(list(names)) == list(names.values())


def test_a_place_in_a_ranking_keeps_its_question():
    stem = "Put these study aids in order of use"
    assert short_names([f"{stem} [Rank 1]", f"{stem} [Rank 2]"]) == [f"{stem}: Rank 1", f"{stem}: Rank 2"]


@pytest.mark.parametrize(
    "sides",
    [
        {"poor": -1, "fair": 0, "satisfactory": 0},
        {"satisfactory": 0, "good": 1, "outstanding": 1},
        {"あまりそう思わない": -1, "ややそう思う": 1, "そう思う": 1},
        {"slightly clear": 0, "very clear": 1},
        {"1": 0, "2": 0, "3": 0},
    ],
)
def test_a_levels_words_tell_its_side(sides):
    assert sides_of(list(sides)) == list(sides.values())
