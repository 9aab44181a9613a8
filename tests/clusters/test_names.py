import pandas as pd
import pytest

from surveymix.language import speaking
from surveymix.narrative.clusters.questions import is_subject_name, read_question
from surveymix.reading.columns.corrections import Correction

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
QUALITY = ["Very poor", "Poor", "Fair", "Good", "Excellent"]
AMOUNT = ["Far too little", "Too little", "About right", "Too much", "Far too much"]
NUMBERS = ["1", "2", "3", "4", "5"]
SATISFACTION_JA = ["とても不満", "不満", "どちらでもない", "満足", "とても満足"]
AGREEMENT_JA = ["全くそう思わない", "あまりそう思わない", "どちらともいえない", "ややそう思う", "とてもそう思う"]
HALVES = [0] * 12 + [1] * 12


def high_then_low(levels):
    return [*levels[3:] * 6, *levels[:2] * 6]


@pytest.mark.parametrize(
    ("question", "levels", "names"),
    [
        ("Please rate the lectures.", QUALITY, ["Happy with the lectures", "Unhappy with the lectures"]),
        ("The labs were useful.", AGREEMENT, ["Find the labs useful", "Do not find the labs useful"]),
        ("I am confident in my maths", AGREEMENT, ["Confident in their maths", "Not confident in their maths"]),
        ("I did my best", AGREEMENT, ["Say they did their best", "Disagree that they did their best"]),
        ("How was the workload?", AMOUNT, ["Find the workload too much", "Find the workload too little"]),
        (
            "The tutor explained things well",
            NUMBERS,
            ["Say the tutor explained things well", "Disagree that the tutor explained things well"],
        ),
        ("Difficulty", NUMBERS, ["High difficulty", "Low difficulty"]),
        ("資料の満足度", SATISFACTION_JA, ["資料に満足", "資料に不満"]),
        ("説明は丁寧だった", AGREEMENT_JA, ["「説明は丁寧だった」に肯定的", "「説明は丁寧だった」に否定的"]),
    ],
)
def test_a_name_says_what_the_members_answered(clustered, question, levels, names):
    found = clustered(pd.DataFrame({question: high_then_low(levels)}), HALVES, {question: "rating"})
    with speaking("en" if question.isascii() else "ja"):
        assert found.names() == names


@pytest.mark.parametrize(("best", "first"), [("high", "Happy with noise"), ("low", "High noise")])
def test_only_a_known_good_end_makes_a_rating_good(clustered, best, first):
    table, corrections = pd.DataFrame({"Noise": high_then_low(NUMBERS)}), {"Noise": Correction(best=best)}
    assert clustered(table, HALVES, {"Noise": "rating"}, corrections=corrections).names()[0] == first


def test_a_name_joins_two_matters(clustered):
    table = pd.DataFrame({"Lectures": high_then_low(QUALITY), "Workload": high_then_low(AMOUNT)})
    found = clustered(table, HALVES, dict.fromkeys(table, "rating"))
    assert found.names()[0] == "Happy with lectures, find workload too much"


def test_a_second_rating_that_agrees_gives_way_to_another_matter(clustered):
    table = pd.DataFrame({name: high_then_low(QUALITY) for name in ("Lectures", "Slides", "Labs")})
    table["Workload"] = ["About right"] * 11 + ["Too little"] + ["Too much"] * 6 + ["About right"] * 6
    found = clustered(table, HALVES, dict.fromkeys(table, "rating"))
    assert found.names()[1] == "Unhappy with lectures, many find workload too much"


def test_those_who_rate_lower_but_still_well_are_not_called_unhappy(clustered):
    table = pd.DataFrame({"Lectures": ["Excellent"] * 11 + ["Poor"] + ["Good"] * 10 + ["Fair", "Very poor"]})
    name = clustered(table, HALVES, {"Lectures": "rating"}).names()[1]
    assert name in {"Less happy with lectures", "Happy with lectures"}


def test_a_name_uses_the_users_name_for_a_question(clustered):
    table, corrections = pd.DataFrame({"Q7": high_then_low(QUALITY)}), {"Q7": Correction(name="The field trip")}
    assert clustered(table, HALVES, {"Q7": "rating"}, corrections=corrections).names()[0] == "Happy with the field trip"


def test_a_theme_names_those_who_wrote_of_it_and_silence_those_who_did_not(clustered):
    comments = ["The assignments are too long."] * 12 + ["The tutor was wonderful."] * 12 + [""] * 12
    table = pd.DataFrame({"Comments": comments, "Grading": ["Exam", "Essay"] * 18})
    names = clustered(table, HALVES + [2] * 12, {"Comments": "text"}).names()
    assert "assignments" in names[0].lower() or "too much work" in names[0].lower()
    assert "tutor" in names[1].lower() and names[2] == "Few comments"


def test_what_under_half_chose_is_hedged_and_clusters_alike_keep_their_numbers(clustered):
    table = pd.DataFrame({"Grading": ["Essay"] * 10 + ["Exam", "Quiz"] * 20 + ["Exam"] * 10})
    assert clustered(table, [0] * 24 + [1] * 36).names()[0] == "Many chose “Essay”"
    assert clustered(table, [0, 0, 1, 1] * 15).names() == ["Cluster 1", "Cluster 2"]


@pytest.mark.parametrize(
    ("question", "topic"),
    [
        ("How satisfied are you with the feedback?", "the feedback"),
        ("Was the reading list helpful for your essays?", "the reading list"),
        ("Rate the quality of the TA support in this course", "the TA support"),
        ("教室の設備はいかがでしたか？", "教室の設備"),
        ("Would you take another course if you could?", ""),
        ("The tutor encourages debate in class", ""),
        ("Lectures started on time", ""),
        ("The tutor listens to students", ""),
        ("The assigned readings and printed notes", "the assigned readings and printed notes"),
        ("授業に積極的に参加した", ""),
    ],
)
def test_a_topic_is_a_whole_phrase_or_nothing(question, topic):
    assert read_question(question).topic == topic


def test_two_things_joined_are_a_subject_and_no_remark():
    assert is_subject_name("Exams and lab reports") and not is_subject_name("More examples and slides")


def test_little_interest_is_not_called_unhappiness(clustered):
    levels = ["Not at all interesting", "Slightly interesting", "Moderately interesting"]
    table = pd.DataFrame({"Genetics": high_then_low([*levels, "Very interesting", "Extremely interesting"])})
    name = clustered(table, HALVES, {"Genetics": "rating"}).names()[1]
    assert "interesting" in name and "happy" not in name.lower()
