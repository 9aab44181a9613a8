"""Comparisons that are easy to get wrong, each with its right result."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import surveymix
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import compare_groups
from surveymix.comparison.measures import Measure, Subject, mask_measure, survey_measures, wild_numbers
from surveymix.comparison.pairs import suggest_pairs
from surveymix.comparison.sources import suggested_grouping
from surveymix.features.records import Scale
from surveymix.narrative.differences import sentence
from surveymix_dashboard.cli import main

CASES = Path(__file__).parent / "cases"
DIVIDED, UNITED = (0.15, 0.05, 0.05, 0.15, 0.6), (0, 0.01, 0.2, 0.57, 0.22)  # both have a mean of 4


def compared(case, by=None):
    return surveymix.compare(surveymix.read_survey(CASES / f"{case}.csv"), by)


def rated(scores):
    levels = tuple("12345")
    subject = Subject("Overall", "Overall", "rating", scale=Scale(levels, (1, 2, 3, 4, 5), 1, 5, "high"))
    chosen = sp.csr_array(scores[:, None] == np.arange(1, 6), dtype=float)
    return Measure(subject, levels, chosen, scores > 0, frozenset(), scores.astype(float), np.arange(1.0, 6))


def scores_around(rng, means, top=5):
    return (means + rng.normal(size=len(means))).round().clip(1, top).astype(int)


def share_found(small, size, large):
    rng, grouping = np.random.default_rng(0), Grouping.from_labels("Course", "AB", np.repeat([0, 1], [size, 200]))
    found = [
        compare_groups(grouping, [rated(1 + np.append(rng.choice(5, size, p=small), rng.choice(5, 200, p=large)))])
        for _draw in range(200)
    ]
    return np.mean([bool(one.clear) for one in found])


@pytest.mark.parametrize(
    ("small", "size", "large"), [(DIVIDED, 8, UNITED), (DIVIDED, 20, UNITED), (UNITED, 20, DIVIDED)]
)
def test_equal_means_with_unequal_spreads_and_sizes_rarely_differ(small, size, large):
    assert share_found(small, size, large) <= 0.05


def test_a_large_gap_in_a_class_of_eight_is_found():
    assert share_found((0.17, 0.33, 0.33, 0.15, 0.02), 8, UNITED) >= 0.85


def test_an_interval_holds_zero_just_when_its_test_fails():
    rng, seen = np.random.default_rng(0), set()
    for _draw in range(60):
        labels = np.repeat([0, 1], rng.integers(5, 40, 2))
        made = rng.random((len(labels), 3)) < 0.2 + 0.3 * labels[:, None]
        themes = mask_measure(Subject("Why?", "Why?", "theme"), "abc", made, labels > -1)
        found = compare_groups(
            Grouping.from_labels("", "AB", labels), [rated(scores_around(rng, 4 - labels / 2)), themes]
        )
        seen |= {(one.p_value > 0.05, one.interval[0] <= 0 <= one.interval[1]) for one in found.clear + found.possible}
    assert seen == {(True, True), (False, False)}


@pytest.mark.parametrize("case", ["unequal_spread", "one_course_writes_more"])
def test_neither_spread_nor_length_makes_a_difference(case):
    assert compared(case, "Course").differences.empty


@pytest.mark.parametrize(
    ("case", "by", "claim", "gap"),
    [
        ("reversed_within_years", None, "Within each “Year of study”, “In person” is higher than “Online”", 0.28),
        ("both_courses_rose", "Term", "Within each “Course”, “Overall satisfaction” rose", 0.5),
    ],
)
def test_a_gap_that_reverses_within_groups_is_told_as_it_is_within_them(case, by, claim, gap):
    [row] = compared(case, by).differences.query("question.str.startswith('Overall')").itertuples()
    assert row.sentence.startswith(claim)
    assert row.sentence.count("(n = ") == row.sentence.count(".") - 2  # beside every mean
    assert row.low > 0
    assert row.gap == pytest.approx(gap, abs=0.01)


def test_one_wild_number_hides_nothing_and_is_pointed_out():
    [row] = compared("one_typed_400").differences.itertuples()
    assert (row.group, row.other_n, round(row.other_value, 1)) == ("Algebra", 29, 4.1)
    assert "medians are 10 and 4" in row.sentence
    assert "400" in row.sentence


def test_a_long_tail_is_not_wild():
    rng = np.random.default_rng(0)
    assert sum(len(wild_numbers(rng.lognormal(2, 0.8, 100).round())) for _draw in range(100)) <= 2


def test_preparation_and_review_are_no_before_and_after():
    assert not suggest_pairs(survey_measures(surveymix.read_survey(CASES / "preparation_and_review_ja.csv")))


def test_kanji_ordinals_are_periods_in_order():
    found = compared("kanji_ordinals", "回").comparison
    assert (found.names, found.periods) == (("第一回", "第二回", "第三回", "第十回"), 4)


def test_three_people_are_never_compared(capsys):
    main(["compare", str(CASES / "compare_by_three_people.csv"), "--by", "Do you have a disability?"])
    printed = capsys.readouterr().out
    assert "n = 3\n" not in printed
    assert "1.0" not in printed
    assert "n = 27" not in printed
    assert compared("compare_by_three_people", "Do you have a disability?").comparison.n_tests == 0


def test_an_experiments_conditions_are_found_and_contrasted_pair_by_pair():
    rng, condition = np.random.default_rng(0), np.arange(90) % 3
    table = pd.DataFrame(
        {
            "Gender": rng.choice(["Female", "Male"], 90),
            "Condition": np.array(["Control", "Hints", "Worked example"])[condition],
            "Trust (1-7)": scores_around(rng, np.array([6.1, 3.7, 1.9])[condition], 7),
        }
    )
    found = surveymix.compare(surveymix.read_survey(table))
    pairs = found.differences.set_index(["group", "other"])
    first, second = (table["Trust (1-7)"][condition == at] for at in (0, 1))
    d = (first.mean() - second.mean()) / np.sqrt((first.var() + second.var()) / 2)
    assert len(pairs) == 3
    assert pairs.effect["Control", "Hints"] == pytest.approx(d)
    assert found.summary().count("d = ") == 3


def test_the_profile_that_the_ratings_follow_is_suggested():
    rng, campus = np.random.default_rng(0), np.arange(120) % 2
    table = pd.DataFrame({"Gender": rng.choice(["Female", "Male"], 120), "Faculty": np.array(["Arts", "Law"])[campus]})
    for gap, expected in (1.5, "Faculty"), (0, "Gender"):
        survey = surveymix.read_survey(table.assign(Overall=scores_around(rng, 4 - gap * campus)))
        assert suggested_grouping(survey) == expected


def test_ordered_answers_are_tested_in_order():
    rng, bands = np.random.default_rng(3), np.array(["0-1 hours", "2-3 hours", "4-5 hours", "6-7 hours", "8-9 hours"])
    term = np.arange(240) % 2
    hours = scores_around(rng, 2.7 + 0.5 * term)
    table = pd.DataFrame(
        {"Term": 2024 + term, "Study time": bands[hours - 1], "Overall": scores_around(rng, 2 + hours / 3)}
    )
    survey = surveymix.read_survey(table)
    assert "rose" in surveymix.compare(survey, "Term").differences.set_index("question").sentence["Study time"]
    assert "“Overall” rises with “Study time”" in surveymix.compare(survey, "Study time").differences.sentence.sum()


def test_a_themes_new_name_changes_its_sentence_and_not_its_key():
    labels, subject = np.arange(60) % 2, Subject("Why?", "Why?", "theme", tone="complaint")
    before, after = (
        compare_groups(
            Grouping.from_labels("Course", ["Algebra", "Botany"], labels),
            [replace(mask_measure(subject, [name], labels[:, None], labels > -1), option_ids=("t1",))],
        ).clear[0]
        for name in ("The pace is too fast", "Lectures are rushed")
    )
    assert before.key == after.key
    assert "said “Lectures are rushed”" in sentence(after)
