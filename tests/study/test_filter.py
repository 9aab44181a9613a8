import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix import SurveyError, read_survey
from surveymix.features.choices import code_question

LEVELS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
rng = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "Course": rng.choice(["CS101", "CS102", "CS103"], 90),
        "Overall": rng.integers(1, 6, 90),
        "It was clear": rng.choice(LEVELS, 90),
        "Problems": rng.choice(["Too much", "Too much;Too fast", "Too fast", "Too much noise;Dull", "Dull"], 90),
    }
)
SURVEY = read_survey(TABLE)


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["CS101", "CS102", "CS103"]), min_size=1), st.integers(2, 5))
def test_the_rows_are_those_that_pandas_finds(courses, most):
    expected = TABLE[TABLE.Course.isin(courses) & (TABLE.Overall <= most)]
    for kept in (
        SURVEY.where({"Course": courses, "Overall": f"<={most}"}),
        SURVEY.where({"overall": list(range(1, most + 1))}).where({"Course": [one.lower() for one in courses]}),
    ):
        assert kept.rows.tolist() == expected.index.tolist()
        assert kept.table.Course.tolist() == expected.Course.tolist()


def test_a_tick_is_found_among_others_and_never_inside_another_option():
    expected = TABLE.Problems.isin(["Too much", "Too much;Too fast"])
    assert SURVEY.where({"Problems": "Too much"}).rows.tolist() == TABLE.index[expected].tolist()


def test_a_worded_rating_takes_a_bound_and_keeps_its_scores():
    kept = SURVEY.where({"It was clear": ">=4"})
    assert set(kept.table["It was clear"]) == {"Agree", "Strongly agree"}
    assert set(code_question(kept, kept.questions[2]).values) == {4, 5}


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ({"Course": "CS999"}, "Nobody answered “CS999”.*CS10"),
        ({"Nope": 1}, "no column"),
        ({"Overall": "<1"}, "No response meets"),
        ({"Course": []}, "No response meets"),
        ("Course == 1", "as a dict"),
    ],
)
def test_a_filter_that_cannot_be_met_says_why(conditions, cause):
    with pytest.raises(SurveyError, match=cause):
        SURVEY.where(conditions)
