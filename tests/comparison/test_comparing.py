"""`surveymix.compare` and its kin, recounted from the table."""

from io import BytesIO

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import surveymix
from surveymix.api.comparing import compare_before_after, goes_with
from surveymix.comparison.choices import CompareChoices
from surveymix.comparison.drivers import find_drivers
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import compare_groups
from surveymix.comparison.measures import Subject, mask_measure, survey_measures
from surveymix.comparison.sources import column_grouping, suggested_grouping
from surveymix.language import speaking
from surveymix.reports.comparison_charts import distribution_chart, driver_chart, overview_grid, question_chart
from surveymix.reports.comparison_file import comparison_file
from surveymix.reports.web import blocks_html
from surveymix.study.comparing import comparison_of, falls_of, grouping_of, history_of, timeline_of
from surveymix.study.study import Study
from surveymix_dashboard.cli import main

TERMS = ["Fall 2022", "Spring 2023", "Fall 2023"]
ROLES = {"Course": "profile", "Term": "profile"}


def rating(rng, means):
    return (means + rng.normal(scale=0.8, size=len(means))).round().clip(1, 5).astype(int)


@pytest.fixture(scope="module")
def table():
    """Chemistry is rated worst, is falling, and has too much work."""
    rng, size = np.random.default_rng(0), 360
    course, term = rng.choice(["Algebra", "Biology", "Chemistry"], size), rng.integers(3, size=size)
    overall = rating(rng, 4 - (course == "Chemistry") * (0.3 + 0.7 * term))
    is_heavy = rng.random(size) < np.where(course == "Chemistry", 0.7, 0.2)
    return pd.DataFrame(
        {
            "Course": course,
            "Term": np.array(TERMS)[term],
            "Overall": overall,
            "Clarity": np.where(rng.random(size) < 0.1, "Don't know", rating(rng, overall * 0.7 + 1).astype(str)),
            "Room": rating(rng, np.full(size, 3.5)),
            "Hardest part": np.where(is_heavy, "Homework", rng.choice(["Exams", "Reading"], size)),
        }
    )


@pytest.fixture(scope="module")
def survey(table, read_table):
    return read_table(table, ROLES)


def source(name, table):
    return surveymix.Source(name, table.to_csv(index=False).encode())


def test_means_shares_and_intervals_match_the_table(survey, table):
    frame = surveymix.compare(survey, "Course").to_frame().set_index(["question", "option", "group"]).sort_index()
    own = table[table.Course == "Biology"]
    scores = pd.to_numeric(own.Clarity, errors="coerce").dropna()
    mean, share = frame.loc["Clarity", "", "Biology"], frame.loc["Hardest part", "Exams", "Biology"]
    interval = stats.ttest_1samp(scores, 0).confidence_interval()
    assert [mean.n, mean.value, mean.low, mean.high] == pytest.approx([len(scores), scores.mean(), *interval])
    assert (share["count"], share.n) == ((own["Hardest part"] == "Exams").sum(), len(own))
    assert set(frame.loc["Clarity", :, "Biology"].n) == {len(scores)}


def test_planted_differences_are_found_and_worded(survey, table):
    found = surveymix.compare(survey)
    assert set(found.differences.question) == {"Overall", "Clarity", "Hardest part"}
    assert found.differences.effect.abs().is_monotonic_decreasing
    own, rest = (table.Overall[(table.Course == "Chemistry") == side] for side in (True, False))
    row = found.differences.query("question == 'Overall' and group == 'Chemistry'").iloc[0]
    assert (row.low, row.high) == pytest.approx(
        tuple(stats.ttest_ind(own, rest, equal_var=False).confidence_interval())
    )
    heavy = (table["Hardest part"][own.index] == "Homework").sum()
    assert f"“Chemistry”, {heavy} of its {len(own)}" in found.summary()
    with speaking("ja"):
        assert f"{len(own)}人中{heavy}人" in found.summary()


def test_row_order_and_language_leave_the_keys_alone(survey, table, read_table):
    with speaking("ja"):
        shuffled = surveymix.compare(read_table(table.sample(frac=1, random_state=0), ROLES), "Course")
    assert [one.key for one in shuffled.comparison.clear] == [
        one.key for one in surveymix.compare(survey, "Course").comparison.clear
    ]


def test_no_difference_says_what_could_have_been_missed(table, read_table):
    found = surveymix.compare(read_table(table[["Term", "Room"]].head(60), {"Term": "profile"}), "Term")
    assert found.differences.empty
    assert "question" in found.differences
    assert "could have gone unseen" in found.summary()


def test_a_fall_is_found_among_hundreds_of_measures_and_chance_is_not(read_table):
    rng, alarms, found = np.random.default_rng(0), 0, 0
    later = np.arange(160) >= 80
    columns = {f"Item {number}": rating(rng, np.full(160, 3.6)) for number in range(20)}
    measures = survey_measures(read_table(pd.DataFrame(columns | {"Fallen": rating(rng, 3.6 - 0.8 * later)})))
    for _draw in range(40):
        made = rng.random((160, 400)) < 0.2
        themes = mask_measure(Subject("Why?", "Why?", "theme"), list(map(str, range(400))), made, np.ones(160, bool))
        real, shuffled = (
            compare_groups(Grouping.from_labels("Half", "AB", labels.astype(int)), [*measures, themes])
            for labels in (later, rng.permutation(later))
        )
        found += "Fallen" in {one.subject.title for one in real.clear}
        alarms += bool(shuffled.clear)
    assert found == 40
    assert alarms <= 4


def test_groups_are_not_tested_on_what_formed_them(survey, table):
    grouping = Grouping.from_labels("Mood", ["Low", "High"], (table.Overall > 3).to_numpy(int), formed_from=["Overall"])
    found = compare_groups(grouping, survey_measures(survey))
    assert [one.subject.title for one in found.untested] == ["Overall"]
    assert np.isnan(found.untested[0].p_value)
    assert "Overall" not in {one.subject.title for one in found.clear + found.possible}
    assert set(surveymix.compare(survey, "clusters").differences.question) <= set(ROLES)


def test_a_change_in_who_answered_is_pointed_out(survey, table, read_table):
    shifted = table[(table.Course == "Chemistry") == (table.Term == TERMS[2])]
    shifted = pd.concat([shifted, table.head(20)])
    assert "also differ in “Course”" in surveymix.compare(read_table(shifted, ROLES), "Term").summary()
    assert "also differ" not in surveymix.compare(survey, "Term").summary()


def test_those_who_gave_no_answer_are_no_group(table, read_table):
    survey = read_table(table.assign(Course=table.Course.mask(table.index < 200, "N/A")), ROLES)
    for shareable in (False, True):
        found = comparison_of(Study.of(survey, compare=CompareChoices(by="Course")), shareable=shareable)
        assert (found.names, sum(found.sizes)) == (("Algebra", "Biology", "Chemistry"), 160)
    assert surveymix.compare(survey).comparison.title == "Term"


def test_one_group_gives_totals(survey, table):
    totals = compare_groups(Grouping.everyone(len(survey)), survey_measures(survey))
    clarity = next(one for one in totals.tallies if one.subject.title == "Clarity")
    assert totals.n_tests == 0
    assert clarity.bases[0] + clarity.declined.sum() == len(table)
    assert clarity.bases[0] == clarity.counts.sum() == (table.Clarity != "Don't know").sum()


def test_those_who_tick_several_options_are_in_several_groups(table, read_table):
    used = np.random.default_rng(0).choice(["Slides", "Videos", "Slides; Videos", "Forum; Videos"], len(table))
    found = surveymix.compare(read_table(table.assign(Used=used), {"Used": "multi"}), "Used").comparison
    assert dict(zip(found.names, found.sizes, strict=True))["Videos"] == sum("Videos" in cell for cell in used)
    assert found.tallies[0].everyone.bases[0] == len(table)


def test_one_course_has_a_trend(survey, table):
    study = Study.of(survey)
    grouping = grouping_of(study)
    history = history_of(study, grouping, grouping.names.index("Chemistry"))
    trend = next(one for one in history.clear if one.contrast == "trend")
    assert (history.names, trend.subject.title, trend.gap < 0) == (tuple(TERMS), "Overall", True)
    means = [counted.means for counted in timeline_of(study, grouping, trend.subject).tallies]
    assert means == pytest.approx(table.pivot_table("Overall", "Course", "Term")[TERMS].to_numpy())


def test_two_dated_files_open_on_what_changed(table):
    own = table[table.Course == "Chemistry"]
    files = [source(f"{term}.csv", own[own.Term == term].drop(columns="Term")) for term in (TERMS[2], TERMS[0])]
    before = own.Overall[own.Term == TERMS[0]].mean()
    assert (
        f"“Overall” fell from {before:.1f} of 5 in “Fall 2022"
        in surveymix.compare(surveymix.read_survey(files)).summary()
    )


def test_files_named_for_course_and_term_are_grouped_by_either(table):
    parts = table.groupby(["Course", "Term"])
    survey = surveymix.read_survey([source("{} {}.csv".format(*key), rows.iloc[:, 2:]) for key, rows in parts])
    assert surveymix.compare(survey, "File (period)").comparison.names == tuple(TERMS)
    assert surveymix.compare(survey, "File (name)").comparison.sizes == tuple(table.groupby("Course").size())


@pytest.mark.parametrize(
    ("by", "where", "message"),
    [
        ("Course", {"Course": "Algebra"}, "fewer than two groups"),
        ("Id", {}, "360 different values"),
        ("Cours", {}, "Course"),
    ],
)
def test_what_cannot_be_compared_is_explained(table, read_table, by, where, message):
    survey = read_table(table.assign(Id=[f"P{number:05}" for number in range(len(table))]), ROLES)
    with pytest.raises(surveymix.SurveyError, match=message):
        surveymix.compare(survey.where(where), by)


@pytest.mark.parametrize(
    "titles",
    [
        ("skill.pre", "skill.post"),
        ("【事前】自信", "【事後】自信"),
        ("Skill before the course", "Skill after the course"),
    ],
)
def test_before_and_after_are_paired_within_those_who_answered_both(read_table, titles):
    rng = np.random.default_rng(0)
    before = rating(rng, np.full(60, 2.8))
    table = pd.DataFrame({titles[0]: before, "Room": rating(rng, np.full(60, 3)), titles[1]: rating(rng, before + 0.7)})
    table = table.astype("Int64").mask(rng.random(table.shape) < 0.2)
    both = table[list(titles)].dropna().astype(int)
    [row] = compare_before_after(read_table(table)).differences.itertuples()
    assert (row.n, row.other_value, row.value) == pytest.approx((len(both), *both.mean()))
    assert row.p == pytest.approx(stats.wilcoxon(*both.to_numpy().T, correction=True).pvalue)
    assert compare_before_after(read_table(table), [("Room", titles[0])]).differences.empty


def test_what_goes_with_the_overall_rating(survey, table):
    found = goes_with(survey)
    assert found.question.tolist() == ["Clarity", "Room"]
    assert found.correlation[0] == pytest.approx(pd.to_numeric(table.Clarity, errors="coerce").corr(table.Overall))
    assert found.adjusted_p[0] < 0.05 < found.adjusted_p[1]
    with pytest.raises(surveymix.SurveyError, match="not a rating"):
        goes_with(survey, "Hardest part")


def test_a_courses_own_complaint_stands_out(read_table):
    remarks = [
        "The homework was far too long.",
        "The lectures were excellent.",
        "I loved the helpful tutors.",
    ]
    course = np.repeat(["Algebra", "Biology", "Chemistry"], 30)
    said = np.where((course == "Biology") & (np.arange(90) % 6 > 0), 0, 1 + np.arange(90) % 2)
    comments = [f"{remarks[kind][:-1]} in week {row % 9}." for row, kind in enumerate(said)]
    survey = read_table(
        pd.DataFrame({"Course": course, "Comments": comments}), {"Course": "profile", "Comments": "text"}
    )
    found = surveymix.compare(survey, "Course").differences.query("gap > 0 and group == 'Biology'")
    assert (found.value.max(), found.other_value.max()) == (25 / 30, 0)
    by_theme = surveymix.compare(survey, found.option.iloc[0])
    assert by_theme.comparison.sizes == (25, 65)
    assert "Comments" not in set(by_theme.differences.question)


def test_what_is_shared_gives_no_small_group_away(table, read_table):
    table = table.astype({"Course": object, "Room": object})
    table.loc[:2, "Course"] = "Drama"
    table.loc[3:12, "Course"] = "Ethics"
    table.loc[13:22, "Course"] = "French"
    table.loc[13:20, "Room"] = ""
    study = Study.of(read_table(table, ROLES), compare=CompareChoices(by="Course"))
    assert 3 in comparison_of(study).sizes
    shared = comparison_of(study, shareable=True)
    assert shared.withheld
    assert min(shared.sizes) >= 5
    for counted in shared.tallies:
        assert not 0 < counted.everyone.bases[0] - counted.bases.sum() < 5
        assert not ((counted.bases > 0) & (counted.bases < 5)).any()
        if counted.subject.background:
            assert not ((counted.counts > 0) & (counted.counts < 5)).any()
    assert pd.read_csv(BytesIO(comparison_file(study, ".csv"))).n.min() >= 5


def test_charts_show_text_as_text(table, read_table):
    marked = table.assign(Course="<img src=x>" + table.Course).rename(columns={"Overall": "a <b> c"})
    found = surveymix.compare(read_table(marked, ROLES), "Course").comparison
    charts = (chart(found, one) for one in found.tallies for chart in (question_chart, distribution_chart))
    drawn = "".join(map(blocks_html, [overview_grid(found, found.tallies), *charts]))
    assert "Chemistry" in drawn
    assert "<img src=x" not in drawn
    assert "a <b>" not in drawn


def test_the_command_states_its_filter(table, tmp_path, capsys):
    table.to_csv(tmp_path / "answers.csv", index=False)
    out = tmp_path / "changes.xlsx"
    main(["compare", str(tmp_path / "answers.csv"), "--by", "Term", "--where", "Course=Chemistry", "--out", str(out)])
    stated = f"{(table.Course == 'Chemistry').sum()} of 360 responses (Course: Chemistry)"
    printed = capsys.readouterr().out
    assert stated in printed
    assert "“Overall” has fallen over time" in printed
    assert pd.read_excel(out, engine="openpyxl").iloc[0, 0] == "Responses: " + stated.replace(" responses", "")


def test_a_profile_that_most_left_blank_is_not_suggested(table):
    aged = table[["Overall"]].assign(Gender=["Female", "Male", "", "", "", ""] * 60)
    assert suggested_grouping(surveymix.read_survey(aged)) is None
    assert suggested_grouping(surveymix.read_survey(aged.assign(Faculty=["Arts", "Law"] * 180))) == "Faculty"


@pytest.mark.parametrize(
    ("names", "groups"), [(["2023.csv", "2024.CSV"], ("2023", "2024")), (["a.csv", "a.txt"], ("a.csv", "a.txt"))]
)
def test_files_are_named_without_extensions_where_that_tells_them_apart(table, names, groups):
    files = [surveymix.Source(name, table[at::2].to_csv(index=False).encode()) for at, name in enumerate(names)]
    assert column_grouping(surveymix.read_survey(files), "File").names == groups


def test_like_themes_of_two_questions_are_told_apart_in_a_chart():
    made, everyone = np.arange(40)[:, None] < 20, np.ones(40, bool)
    overall = survey_measures(surveymix.read_survey(pd.DataFrame({"Overall": [1, 2] * 10 + [4, 5] * 10})))
    subjects = (Subject(title, title, "theme", tone="complaint") for title in ("Labs?", "Exams?"))
    themes = [mask_measure(subject, ["Too hard"], made, everyone) for subject in subjects]
    labels = [row[0].text for row in driver_chart(find_drivers([*overall, *themes], "Overall")).rows]
    assert len(labels) == len(set(labels)) > 1


def test_a_fall_in_one_course_is_found_although_a_rise_in_another_hides_it(read_table):
    shifts = {"Algebra": (0, -2), "Biology": (-2, 0), "Chemistry": (-1, -1)}
    rows = [
        (course, term, score + shift)
        for course, pair in shifts.items()
        for term, shift in zip(TERMS, pair, strict=False)
        for score in [3, 4, 4, 5] * 6
    ]
    study = Study.of(read_table(pd.DataFrame(rows, columns=["Course", "Term", "Overall satisfaction"]), ROLES))
    falls = falls_of(study, grouping_of(study))
    assert {name: (one.other.value, one.group.value) for name, one in falls.items()} == {"Algebra": (4, 2)}
