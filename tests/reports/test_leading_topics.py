"""Which themes the first page tells, given their counts."""

from dataclasses import replace

import pandas as pd
import pytest

from surveymix.narrative.comments import comment_findings
from surveymix.narrative.topics import Comments, Quoter, Topic


def topic(name, praise=0, complaint=0, *, first=0, said="It is so.", question="Q", base=100):
    """Its critics wrote the sentences numbered from `first`, one each."""
    rows = range(first, first + complaint)
    columns = {"text": said, "sentence": said, "question": question, "tone": "complaint", "leaning": "complaint"}
    counts = {"": praise + complaint, "praise": praise, "complaint": complaint}
    return Topic(name, (question,), base, counts, pd.DataFrame({"response": rows, **columns}, rows), (), False)


def answers(*topics, purpose="either"):
    first = topics[0]
    return Comments(first.questions, first.questions, first.base, topics, topic(""), (purpose,), 0)


def told(part, *comments, most=3):
    found = comment_findings(part, comments, Quoter(str, (), {}), most, ())
    return {one.label: one.text for one in found if one.is_notable}


def test_what_most_complain_of_is_not_said_to_be_valued():
    assert list(told("praise", answers(topic("Exams", 12, 30), topic("Labs", 10, 4)))) == ["Labs"]


def test_a_theme_named_as_praise_is_no_complaint():
    assert list(told("complaints", answers(topic("Tasty", 15, 23), topic("Parking", 0, 12)))) == ["Parking"]


@pytest.mark.parametrize(
    ("counts", "labels"),
    [
        ({"Exams": 40, "Exam too hard": 30}, ["Exam too hard"]),
        ({"Exams": 40, "Exam too hard": 12}, ["Exams"]),
        ({"Exams": 40, "More examples": 30, "OS": 20}, ["Exams", "More examples", "OS"]),
    ],
)
def test_one_complaint_is_not_told_twice(counts, labels):
    topics = (topic(name, 0, count) for name, count in counts.items())
    assert list(told("complaints", answers(*topics, purpose="complaint"), most=5)) == labels


@pytest.mark.parametrize(("first", "is_told"), [(10, False), (30, True)])
def test_a_complaint_with_no_subject_is_told_unless_most_of_it_is_about_one_that_is(first, is_told):
    comments = answers(topic("Exams", 0, 40), topic("Too hard", 0, 30, first=first), purpose="complaint")
    assert ("Too hard" in told("complaints", comments)) == is_told


def test_two_voices_are_a_headline_only_in_a_small_survey():
    few = answers(topic("Other", 2, question="Other", base=3))
    assert list(told("praise", few)) == ["Other"]
    assert list(told("praise", few, answers(topic("Labs", 6, base=90)))) == ["Labs"]


def test_themes_close_behind_the_list_are_named_after_it():
    counts = {"Rooms": 50, "Location": 40, "Baths": 30, "Staff": 28, "Low difficulty": 25, "Price": 20, "Drinks": 10}
    found = told("praise", answers(*(topic(name, count) for name, count in counts.items())))
    assert list(found) == ["Rooms", "Location", "Baths", "Also praised"]
    assert found["Also praised"] == "Staff (28), Price (20), of the 100 who wrote."


def test_a_minoritys_complaint_is_named_if_it_outnumbers_one_on_the_list():
    found = told("complaints", answers(topic("Food", 60, 15), topic("Staff", 50, 9), topic("Walls", 0, 10)))
    assert list(found) == ["Walls", "Also raised"] and found["Also raised"].startswith("Food (15; praised by 60), of")


@pytest.mark.parametrize(("name", "has_reason"), [("Lectures", True), ("Dry skin", False)])
def test_a_word_of_the_name_is_not_given_as_a_reason(name, has_reason):
    found = told("complaints", answers(topic(name, 0, 20, said="It was very dry.")))
    assert ("Reasons given: dull (20)" in found[name]) == has_reason


def test_a_complaint_with_no_subject_says_what_it_was_said_of():
    said = replace(topic("Too hard", 0, 20, said="The Essay was too hard."), subjects=("essays", "labs", "say"))
    assert told("complaints", answers(said))["Too hard"].endswith("Said of essays (20).")
