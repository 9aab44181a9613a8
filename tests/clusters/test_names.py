import pandas as pd
import pytest

from surveymix.language import speaking
from surveymix.reading.columns.corrections import Correction
from surveymix.study.cards import description_of

QUALITY = ["Very poor", "Poor", "Fair", "Good", "Excellent"]
NUMBERS = ["1", "2", "3", "4", "5"]
SATISFACTION_JA = ["とても不満", "不満", "どちらでもない", "満足", "とても満足"]
HALVES = [0] * 12 + [1] * 12


def high_then_low(levels):
    return [*levels[3:] * 6, *levels[:2] * 6]


@pytest.mark.parametrize(
    ("question", "levels", "names"),
    [
        ("Lectures", QUALITY, ["Lectures: Good or Excellent", "Lectures: Very poor or Poor"]),
        ("Difficulty", NUMBERS, ["Difficulty: 4 or 5", "Difficulty: 1 or 2"]),
        ("資料の満足度", SATISFACTION_JA, ["資料の満足度：満足／とても満足", "資料の満足度：とても不満／不満"]),
    ],
)
def test_a_name_says_what_the_members_answered(clustered, question, levels, names):
    found = clustered(pd.DataFrame({question: high_then_low(levels)}), HALVES, {question: "rating"})
    with speaking("en" if question.isascii() else "ja"):
        assert found.names() == names


@pytest.mark.parametrize(("best", "first"), [("high", "More satisfied"), ("low", "Less satisfied")])
def test_the_good_end_decides_who_is_more_satisfied(clustered, best, first):
    table = pd.DataFrame({name: high_then_low(NUMBERS) for name in ("Noise", "Light")})
    corrections = dict.fromkeys(table, Correction(best=best))
    assert clustered(table, HALVES, dict.fromkeys(table, "rating"), corrections=corrections).names()[0] == first


def test_ratings_that_agree_are_one_matter_and_leave_room_for_another(clustered):
    table = pd.DataFrame({name: high_then_low(QUALITY) for name in ("Lectures", "Slides", "Labs")})
    table["Workload"] = ["About right"] * 11 + ["Too little"] + ["Too much"] * 6 + ["About right"] * 6
    found = clustered(table, HALVES, dict.fromkeys(table, "rating"))
    assert found.names()[1] == "Less satisfied; Workload: often Too much"


def test_a_name_uses_the_users_name_for_a_question(clustered):
    table, corrections = pd.DataFrame({"Q7": high_then_low(QUALITY)}), {"Q7": Correction(name="The field trip")}
    assert clustered(table, HALVES, {"Q7": "rating"}, corrections=corrections).names()[0].startswith("The field trip")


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


@pytest.mark.parametrize(("answered", "is_named"), [(4, False), (12, True)])
def test_no_name_rests_on_a_few_outside_the_cluster(clustered, answered, is_named):
    column = ["Excellent"] * 12 + (["Poor", "Very poor", "Fair", "Poor"] * 3)[:answered] + [""] * (12 - answered)
    table = pd.DataFrame({"Lectures": column, "Labs": column, "Grading": ["Exam", "Essay"] * 12})
    name = clustered(table, HALVES, {"Lectures": "rating", "Labs": "rating"}).names()[0]
    assert ("satisfied" in name or "Excellent" in name) == is_named


def test_the_lowest_answers_given_are_named_as_such(clustered):
    table = pd.DataFrame({"Difficulty": ["3", "4"] * 6 + ["5"] * 12})
    assert clustered(table, HALVES, {"Difficulty": "rating"}).names()[0] == "Difficulty: 4 or less"


@pytest.mark.parametrize(("later", "is_by_blanks"), [("", True), ("Good", False)])
def test_clusters_may_only_tell_who_answered_a_part(clustered, later, is_by_blanks):
    table = pd.DataFrame({name: ["Good"] * 12 + [later] * 12 for name in ("Lectures", "Labs", "Slides")})
    table["Grading"] = ["Exam"] * 12 + ["Essay"] * 12
    found = clustered(table, HALVES, dict.fromkeys(table, "choice"))
    facts = description_of(found.study, found.clustering, False).facts
    assert [one.is_by_blanks for one in facts] == [is_by_blanks] * 2
