"""No background group under five is counted, nor follows from the counts of several reports."""

import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.optimize import linprog

import surveymix
from drawing import ROLES, random_table
from surveymix import SurveyError, read_survey
from surveymix.privacy.small_groups import (
    check_filter,
    hidden_cells,
    is_small,
    needed_cells,
    pooled_question,
    pools,
    shown_groups,
)
from surveymix.study.faculty import faculty_of


def follows(known, wanted):
    """Whether one count is a sum and difference of others. Each is given by who is counted in it."""
    known = np.array(known, float)
    return np.linalg.matrix_rank(np.vstack([known, wanted])) == np.linalg.matrix_rank(known)


@given(st.lists(st.integers(0, 12), max_size=8), st.booleans())
def test_pools_hold_everyone_once_and_five_each(counts, ordered):
    found = pools(np.array(counts, int), ordered)
    assert all(sum(counts[group] for group in pool) >= 5 for pool in found)
    in_turn = [group for pool in found for group in pool]
    assert (in_turn if ordered else sorted(in_turn)) == (np.flatnonzero(counts).tolist() if sum(counts) >= 5 else [])


@given(arrays(int, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=4), elements=st.integers(0, 14)))
def test_no_small_cell_follows_from_the_totals_and_the_cells_shown(table):
    if is_small(table.sum(axis=0)).any() or is_small(table.sum(axis=1)).any():
        return
    cells = np.eye(table.size).reshape(*table.shape, -1)
    known = [*cells.sum(axis=0), *cells.sum(axis=1), *cells[~hidden_cells(table)]]
    assert not any(follows(known, cell) for cell in cells[is_small(table)])


@pytest.mark.parametrize("seed", range(40))
def test_each_small_cell_could_be_five_as_far_as_the_totals_tell(seed):
    chance = np.random.default_rng(seed)
    table = chance.choice([0, 1, 2, 4, 5, 9, 30], chance.integers(2, 7, 2), p=[0.25, 0.1, 0.05, 0.05, 0.15, 0.2, 0.2])
    table[:, 0] += 5 * is_small(table.sum(axis=1))
    table[0] += 5 * is_small(table.sum(axis=0))
    hidden, cells = needed_cells(table), np.eye(table.size).reshape(*table.shape, -1)
    assert (is_small(table) <= hidden).all() and (hidden <= hidden_cells(table)).all()
    known = np.array([*cells.sum(axis=0), *cells.sum(axis=1), *cells[~hidden]])
    for cell in cells[is_small(table)]:
        assert -linprog(-cell, A_eq=known, b_eq=known @ table.ravel()).fun > 4.999


def test_a_course_keeps_its_large_terms_although_other_courses_have_small_ones():
    sizes = {"Art": [3, 2, 30, 40], "Biology": [2, 3, 35, 40], "Chemistry": [30, 25, 2, 3], "Drama": [20, 20, 3, 2]}
    rows = [(course, str(2021 + at)) for course, own in sizes.items() for at, n in enumerate(own) for _ in range(n)]
    survey = read_survey(pd.DataFrame(rows, columns=["Course", "Year"]), {"Course": "profile", "Year": "profile"})
    years = pooled_question(survey.where({"Course": "Art"}), survey.questions[1])
    shown = dict(zip(years.options, years.chosen.sum(axis=0), strict=True))
    assert shown == {"2021 + 2022": 5, "2023": 30, "2024": 40}


@pytest.mark.parametrize("seed", range(25))
def test_no_small_group_follows_from_the_whole_and_each_courses_counts(seed):
    chance = np.random.default_rng(seed)
    size = int(chance.integers(30, 300))
    table = pd.DataFrame(
        {
            "Course": chance.choice(["Art", "Biology", "Chemistry", "Drama", ""], size, p=[0.4, 0.3, 0.2, 0.06, 0.04]),
            "Gender": chance.choice(["Female", "Male", "Non-binary"], size, p=[0.55, 0.39, 0.06]),
        }
    )
    survey = read_survey(table, dict.fromkeys(table, "profile"))
    known = []
    for part in [survey, *(survey.where({"Course": course}) for course in set(table.Course) - {""})]:
        with suppress(SurveyError):
            check_filter(part)
            for question in survey.questions:
                chosen = np.column_stack([pooled_question(part, question).chosen.toarray(), np.ones(len(part))])
                assert not is_small(chosen.sum(axis=0)).any()
                known += [np.bincount(part.rows, column, size) for column in chosen.T]
    for columns in (["Course"], ["Gender"], ["Course", "Gender"]):
        for _values, group in table[table.Course != ""].groupby(columns):
            assert len(group) >= 5 or not follows(known, np.bincount(group.index, minlength=size))


def test_a_filter_that_leaves_out_only_a_few_is_refused():
    survey = read_survey(Path(__file__).with_name("cases") / "small_group.csv")
    with pytest.raises(SurveyError, match="fewer than five"):
        surveymix.report(survey.where({"Gender": ["Female", "Male"]})).export(".html")


def test_a_few_blanks_do_not_stop_a_courses_report():
    survey = read_survey(pd.DataFrame({"Course": ["Art"] * 9 + ["Biology"] * 8 + [""], "Q": [1, 2] * 9}))
    assert check_filter(survey.where({"Course": "Biology"})) is None


def test_the_report_shows_no_total_under_five():
    survey = read_survey(Path(__file__).with_name("cases") / "small_group.csv")
    summary = json.loads(surveymix.report(survey).export(".json"))
    (gender,) = [question for question in summary["questions"] if question["question"] == "Gender"]
    counts = [bar["count"] for bar in gender["bars"]]
    assert sum(counts) == 60 and min(counts) >= 5


@pytest.mark.parametrize("blanks", [0, 1, 4])
def test_the_reports_of_a_zip_do_not_give_a_small_course_away(blanks):
    table = random_table(0, 70).assign(
        Course=["Algebra"] * (40 - blanks) + ["Botany"] * 28 + ["Drama"] * 2 + [""] * blanks
    )
    survey = read_survey(table, ROLES)
    known = [np.ones(70), *pooled_question(survey, survey.questions[0]).chosen.toarray().T]
    faculty = faculty_of(surveymix.report(survey, per="Course").study, per_group=True)
    known += list(faculty.groupings(np.ones(70, bool))[0].members.toarray())
    assert not follows(known, table.Course == "Drama")


@pytest.mark.parametrize("seed", range(30))
def test_no_few_people_follow_from_the_figures_of_courses_departments_and_terms(seed):
    chance = np.random.default_rng(seed)
    course = np.repeat(np.arange(-1, 11), chance.choice([0, 1, 3, 5, 8, 20], 12))
    levels = [np.where(course < 0, -1, course // 3), course, chance.integers(0, 2, len(course))]
    chosen = [
        level == group
        for level, shown in zip(levels, shown_groups(levels), strict=True)
        for group in np.flatnonzero(shown)
    ]
    # Any sum or difference of the figures takes all or none of those who are in the same groups.
    assert np.unique([course > -2, *chosen], axis=1, return_counts=True)[1].min() >= 5


def test_a_small_course_costs_only_the_smallest_other_course_of_its_department():
    course = np.repeat(np.arange(5), [3, 9, 30, 6, 7])
    departments, courses = shown_groups([course // 3, course])
    assert departments.all() and courses.tolist() == [False, False, True, True, True]
