"""Terms, years and dated files are put in order, and nothing else is."""

import pytest

from surveymix.comparison.periods import time_order

IN_ORDER = [
    ["Fall 2019", "Winter 2020", "Spring 2020", "Summer 2020", "Fall 2020"],
    ["2019-20 Fall", "2019-20 Winter", "2019-20 Spring", "2020-21 Fall"],
    ["FA19", "SP20", "SU20", "FA20"],
    ["Fall '19", "Spring '20"],
    ["F19", "W20", "S20"],
    ["2010-11", "2011-12", "2012-13"],
    ["2011-9", "2011-12", "2012-1"],
    ["2016-1", "2016-2", "2017-1"],
    ["WS 2019/20", "SS 2020", "WS 2020/21"],
    ["Q4 2022", "Q1 2023", "2023 Q2"],
    ["2022 Semester 2", "2023 Semester 1"],
    ["Nov 2022", "January 2023", "March 2023"],
    ["March 3, 2023", "March 20, 2023"],
    ["12/1/2022", "1/15/2023", "2/1/2023"],
    ["20/1/2023", "1/2/2023"],
    ["AY22", "AY23"],
    ["Week 2", "Week 10"],
    ["Pre", "Mid", "Post"],
    ["2023年度前期", "2023年度後期", "2024年度前期"],
    ["２０２３年度　春学期", "２０２３年度　秋学期"],
    ["平成30年", "令和元年", "令和5年"],
    ["H30", "R1", "R5"],
    ["R5前期", "R5後期", "R6前期"],
    ["2023年度4月", "2023年度12月", "2023年度1月"],
    ["2023年1月", "2023年10月", "2024年2月"],
    ["2023年度第1学期", "2023年度第2学期"],
    ["前期", "後期"],
    ["第2回", "第10回"],
    ["事前", "事後"],
]
FILES = [
    ["eval_fall2019.csv", "eval_spring2020.csv"],
    ["CS-6300 2016.csv", "CS-6300 2017.csv"],
    ["cs6300_2016.csv", "cs6300_2017.csv"],
    ["MATH2010 Spring 2023 (Responses).xlsx", "MATH2010 Fall 2023 (Responses).xlsx"],
    ["export_20230720.csv", "export_20240115.csv"],
    ["survey_2023_07_20.csv", "survey_2023_12_01.csv"],
    ["授業アンケート_R5後期.xlsx", "授業アンケート_R6前期.xlsx"],
    ["before.csv", "after.csv"],
]


def ordered(names, *arguments, **keywords):
    return [names[place] for place in time_order(names, *arguments, **keywords)]


@pytest.mark.parametrize("names", IN_ORDER, ids=" ".join)
def test_labels_are_put_in_order(names):
    assert ordered(names[::-1]) == names


@pytest.mark.parametrize("names", FILES, ids=" ".join)
def test_files_are_put_in_order(names):
    assert ordered(names[::-1], are_files=True) == names


def test_plain_numbers_are_periods_only_under_such_a_title():
    assert ordered(["1201", "1195", "1199"], "Term code") == ["1195", "1199", "1201"]
    assert ordered(["1", "2", "3"], "Hours per week") == ordered(["1", "2", "3"], "Year") == []


def test_a_code_for_an_unknown_term_is_left_out():
    assert ordered(["2017-1", "0000-0", "2016-3"], "semester") == ["2016-3", "2017-1"]


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["CS 2010", "CS 2020"], "Course"),
        (["1999", "2001"], "Year of birth"),
        (["Spring", "Fall"], "Term"),
        (["1年", "2年"], "学年"),
        (["R101", "R205"], "Room"),
        (["S1", "S2"], "Section"),
        (["2010", "2020", "3050"], "Course number"),
        (["Windows 2000", "Office 2019"], "Software"),
        (["午前", "午後"], "時間帯"),
    ],
)
def test_other_labels_are_not_periods(names, title):
    assert ordered(names, title) == []
