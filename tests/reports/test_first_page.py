"""Every number on the first page is recomputed from the raw table, and the page says only what is notable."""

import re
from itertools import product
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

from drawing import AGREEMENT, SAID, SCALES, random_table
from surveymix import Source, compare, read_survey, report
from surveymix.comparison.measures import Subject
from surveymix.facts.clusters import are_faint
from surveymix.features.records import Scale
from surveymix.language import speaking
from surveymix.narrative.differences import from_level
from surveymix.narrative.edits import SECTIONS
from surveymix.reports.report import build_document
from surveymix.reports.sections.answers import respondents_section
from surveymix.reports.sections.methods import paragraphs
from surveymix.reports.word import write_docx
from surveymix.rounding import mean_text, percent_text
from surveymix.study.reporting import Results
from surveymix.study.study import Study


def page_of(survey):
    results = Results(Study.of(survey))
    return results, [finding for part in results.parts for finding in results.findings(part)]


def scores(table, title):
    return table[title].map({level: score for score, level in enumerate(SCALES[title], start=1)}).dropna()


def counted(results, table, name, tone):
    """Who took this side on a theme, from the program's sorting of the sentences. Each must be in the raw answer."""
    pool, theme = next((pool, theme) for pool in results.themes for theme in pool.themes if theme.name == name)
    balance = {}
    for said in pool.sentences.iloc[theme.sentence_ids].itertuples():
        assert said.text in table[said.question][said.response]
        sign = {"praise": 1, "complaint": -1, "neutral": 0}[theme.polarity or said.tone]
        balance[said.response] = balance.get(said.response, 0) + sign
    sign = {"praise": 1, "complaint": -1}.get(tone)
    people = [response for response, total in balance.items() if sign is None or np.sign(total) == sign]
    return pd.Series(table.index.isin(people))[(table[list(pool.questions)] != "").any(axis=1)]


def of_ratings(finding, table, whole):
    title, *levels = finding.subject
    if "questions" in finding.numbers:
        means = [scores(table, one).mean() for one in finding.subject]
        return {"questions": len(means), "lowest_mean": min(means), "highest_mean": max(means)}
    own, wanted = scores(table, title), [SCALES[title].index(level) + 1 for level in levels]
    numbers = {"count": own.isin(wanted).sum(), "base": len(own)}
    if finding.label == "Off balance":
        numbers["opposite"] = (~own.isin([3, *wanted])).sum()
    if "whole_count" in finding.numbers:
        numbers |= {"whole_count": scores(whole, title).isin(wanted).sum(), "whole_base": len(scores(whole, title))}
    elif "mean" in finding.numbers:
        numbers["mean"] = own.mean()
        if whole is not None:
            numbers |= {"whole_mean": scores(whole, title).mean(), "whole_base": len(scores(whole, title))}
    return numbers


def of_theme(finding, results, table):
    name, *titles = finding.subject
    tone, opposite = {"praise": ("praise", "complaint"), "complaints": ("complaint", "praise")}.get(
        finding.part, ("", "")
    )
    people = counted(results, table, name, tone)
    answers = table.loc[people[people].index, titles].agg(" ".join, axis=1)
    assert answers.str.contains(finding.quote, regex=False).any()
    numbers = {"count": people.sum(), "base": len(people)}
    if "opposite" in finding.numbers:
        numbers["opposite"] = counted(results, table, name, opposite).sum()
    for at, (word, size) in enumerate(finding.fact.theme.said_of.items(), 1):
        assert size <= answers.str.contains(word.removesuffix("s"), case=False).sum()
        numbers[f"subject {at}"] = size
    return numbers


def of_difference(finding, results, table):
    title, option, by, group, other = finding.subject
    if finding.fact.difference.subject.kind == "theme":
        values = counted(results, table, option, finding.fact.difference.subject.tone)
    else:
        values = scores(table, title) if title in SCALES else table[title] == option
    groups = table[by][values.index]
    own, rest = values[groups == group], values[groups == other if other else groups != group]
    rest = values if "for all groups" in finding.text else rest
    numbers = {"value": own.mean(), "base": len(own), "other_value": rest.mean(), "other_base": len(rest)}
    if course := re.search("The change is in “(.*?)” alone", finding.text):
        is_in_it = table["Course"][values.index] == course[1]
        for name, side in {"before": rest, "after": own}.items():
            for prefix, part in {"": side[is_in_it], "others_": side[~is_in_it]}.items():
                numbers |= {f"{prefix}{name}_value": part.mean(), f"{prefix}{name}_base": len(part)}
                numbers |= {} if title in SCALES else {f"{prefix}{name}_count": part.sum()}
    return numbers if title in SCALES else numbers | {"count": own.sum(), "other_count": rest.sum()}


def of_cluster(finding, results, table):
    inside = results.clusters.to_frame()["cluster"] == int(finding.subject[0])
    return {"count": inside.sum(), "base": inside.notna().sum()}


def ways_to_write(numbers):
    """Each number as it may be printed, and each count as a percentage of its own base."""
    ways = {"1", "5"}  # the ends of every scale
    for name, number in numbers.items():
        base = numbers.get(name.replace("count", "base") if "count" in name else f"{name}_base")
        if base:
            ways.add(percent_text(number / base))
        ways |= {mean_text(number), mean_text(number, 2)} if "mean" in name or "value" in name else {f"{number:,.0f}"}
    return ways


@pytest.mark.parametrize("seed", range(6))
def test_every_number_is_that_of_the_raw_table(read, seed):
    table, whole = random_table(seed), None
    survey = read(table)
    if seed % 3 == 2:
        whole, table = table, table[table["Course"] == "Botany"].reset_index(drop=True)
        survey = survey.where({"Course": "Botany"})
    results, page = page_of(survey)
    assert {"ratings", "praise", "complaints", "differences"} <= {finding.part for finding in page}
    for finding in page:
        if finding.part == "requests":
            assert table[finding.subject[0]].str.contains(finding.text.strip("“”"), regex=False).any()
            continue
        if not finding.numbers:
            assert finding.text.startswith(("No clear difference", "The differences by"))
            continue
        if finding.part == "ratings":
            numbers = of_ratings(finding, table, whole)
        elif finding.part == "differences":
            is_among_courses = whole is not None and finding.subject[2] == "Course"
            numbers = of_difference(finding, results, whole if is_among_courses else table)
        else:
            numbers = (of_cluster if finding.part == "clusters" else of_theme)(finding, results, table)
        assert finding.numbers == pytest.approx(numbers)
        plain = re.sub(r"“.*?”|answered \d or \d", "", f"{finding.figure} {finding.text}")
        printed = set(re.findall(r"(?<![\d<>])\d+(?:[.,]\d+)?%?", plain))
        assert printed and printed <= ways_to_write(numbers), finding.text


def rated(read_table, **columns):
    table = pd.DataFrame({title: np.repeat(*answers) for title, answers in columns.items()})
    return page_of(read_table(table, dict.fromkeys(columns, "rating")))[0].findings("ratings")


def test_nothing_good_is_called_weak(read_table):
    helpful = ["Not helpful", "Helpful", "Very helpful"]
    found = rated(
        read_table, Notes=(helpful, [6, 64, 30]), Labs=(helpful, [2, 20, 78]), Textbook=(helpful, [52, 30, 18])
    )
    assert [(one.label, one.subject[0]) for one in found] == [("Rated well", "Labs"), ("Needs attention", "Textbook")]
    assert "52 of 100 (52%) answered “Not helpful”" in found[1].text


def test_ratings_that_are_all_good_are_said_to_be_so(read_table):
    titles = ["The labs were helpful", "The lectures were clear", "The feedback was useful"]
    found = rated(
        read_table, **{title: (AGREEMENT, [1, 1, 8, 30 + 9 * at, 60 - 9 * at]) for at, title in enumerate(titles)}
    )
    assert found[0].text == "All 3 ratings averaged between 4.3 and 4.5, on a scale of 1 to 5."
    assert all(one.mood == "good" for one in found)


@pytest.mark.parametrize(("counts", "is_off"), [([1, 4, 55, 25, 15], True), ([10, 15, 45, 20, 10], False)])
def test_off_balance_needs_one_side_to_outweigh_the_other(read_table, counts, is_off):
    (found,) = rated(read_table, Workload=(SCALES["Amount of work"], counts))
    assert (found.label == "Off balance") == is_off
    assert ("(40%) answered “Too much” or “Far too much”, and 5 answered “Far too little”" in found.text) == is_off


@pytest.mark.parametrize(
    ("title", "counts", "said"),
    [
        ("Pace (1 = too slow, 5 = too fast)", [0, 0, 6, 6, 10], "answered 4 or 5 (5 = too fast), and nobody"),
        ("Pace (1 = too slow, 5 = too fast)", [9, 6, 5, 2, 0], "answered 1 or 2 (1 = too slow), and 2 answered 4 (5 ="),
        ("Difficulty (1 = easy, 5 = hard)", [1, 1, 4, 6, 10], "answered 4 or 5 (5 = hard)"),
    ],
)
def test_numbers_come_with_the_words_of_their_end(read_table, title, counts, said):
    assert said in rated(read_table, **{title: (range(1, 6), counts)})[0].text


def test_a_fair_mean_does_not_lead_a_flagged_line(read_table):
    (found,) = rated(read_table, Textbook=(["Not helpful", "Helpful", "Very helpful"], [10, 14, 17]))
    assert (found.label, found.figure) == ("Needs attention", "24%")
    assert found.text == "On “Textbook”, 10 of 41 (24%) answered “Not helpful”."


def test_a_plain_verdict_on_the_course_is_the_overall_rating(read_table):
    table = pd.DataFrame({"How was the workshop?": np.repeat(["Not great", "OK", "Good", "Great"], [8, 5, 7, 2])})
    (found,) = page_of(read_table(table))[0].findings("ratings")
    assert (found.label, found.mood) == ("Overall", "bad") and found.text.endswith("(36%) answered “Not great”.")


def test_every_statement_that_most_are_unhappy_about_is_flagged(read_table):
    titles = ["I want to quit this job", "I feel burnt out", "My boss ignores me", "I get lost in meetings"]
    found = rated(read_table, **dict.fromkeys([*titles, "I walk to work"], (AGREEMENT, [1, 1, 2, 10, 10])))
    assert {one.subject[0] for one in found if one.label == "Needs attention"} == set(titles)


@pytest.mark.parametrize(
    ("title", "yes", "is_flagged"),
    [
        ("Has anyone bullied you this term?", 5, True),
        ("Has anyone bullied you this term?", 4, False),
        ("Do you know where to report bullying?", 38, False),
        ("Do you suffer from depression?", 20, False),
        ("Did the software keep crashing?", 20, True),
    ],
)
def test_a_yes_that_is_bad_news_is_flagged_unless_it_tells_on_people(read_table, title, yes, is_flagged):
    results = page_of(read_table(pd.DataFrame({title: np.repeat(["Yes", "No"], [yes, 40 - yes])})))[0]
    flagged = [one.text for one in results.findings("ratings") if one.label == "Needs attention"]
    assert [f"{yes} of 40" in text for text in flagged] == [True] * is_flagged
    assert bool(list(respondents_section(results))) == ("depression" in title)


def test_a_choice_among_several_comes_before_lopsided_yes_and_no(read_table):
    table = pd.DataFrame({f"Do you own a {one}?": ["No"] * 37 + ["Yes"] * 3 for one in ("boat", "horse", "piano")})
    table["Which tea do you drink?"] = np.repeat(["Green", "Black", "Mint"], [16, 14, 10])
    assert "“Green”" in page_of(read_table(table))[0].findings("ratings")[0].text


def test_no_difference_gives_no_limit_in_a_bare_number(read_table):
    table = pd.DataFrame({"Faculty": ["Law", "Arts"] * 20, "Weekly spending": np.repeat(np.arange(20) * 50, 2)})
    (found,) = page_of(read_table(table))[0].findings("differences")
    assert found.text == "No clear difference in the answers was found by “Faculty”."


@pytest.mark.parametrize(
    ("language", "band", "said"),
    [
        ("ja", "30分〜1時間", "30分以上"),
        ("ja", "1〜2時間", "1時間以上"),
        ("ja", "1時間以上2時間未満", "1時間以上"),
        ("ja", "30分未満", "30分未満〜top"),
        ("en", "3-6 hours", "3 hours or more"),
        ("en", "$25,000 - $49,999", "$25,000 or more"),
        ("en", "Good", "Good or higher"),
    ],
)
def test_a_band_and_all_above_it_go_by_its_start(language, band, said):
    with speaking(language):
        assert from_level(Subject("Q", "Q", "rating", scale=Scale((band, "top"), (1, 2))), band) == said


def test_the_parts_come_in_the_order_that_a_chair_asks(survey):
    parts = list(dict.fromkeys(finding.part for finding in page_of(survey)[1]))
    assert [part for part in parts if part not in {"requests", "topics"}] == [
        "ratings",
        "praise",
        "complaints",
        "differences",
        "clusters",
    ]


def test_two_files_open_on_what_changed(table):
    earlier = table.drop(columns=["Course", "Term"])
    later = earlier.assign(**{"Overall satisfaction": ["1", "2", "2"] * 50})
    files = [
        Source(f"{year}.csv", part.to_csv(index=False).encode()) for year, part in [(2024, earlier), (2025, later)]
    ]
    assert "“Overall satisfaction” fell" in page_of(read_survey(files))[1][0].text


def test_noise_gives_no_kinds_of_respondent(read_table):
    chance = np.random.default_rng(0)
    table = pd.DataFrame({f"Topic {letter}": chance.choice(["Red", "Green", "Blue"], 90) for letter in "ABCDEF"})
    results, page = page_of(read_table(table))
    assert results.clusters.assessment.verdict == "none"
    assert {finding.part for finding in page} == {"ratings"}


@pytest.mark.parametrize(
    ("by", "size", "is_told"), [("Campus", 6, False), ("Campus", 12, True), ("Ethnicity", 12, False)]
)
def test_a_gap_that_may_be_chance_is_not_told_of_a_handful_or_of_a_minority(by, size, is_told):
    ratings = [*np.resize([5, 5, 4, 4, 3, 2], size), *np.resize([1, 2, 3, 4, 5], 60)]
    table = pd.DataFrame({by: ["North"] * size + ["South"] * 60, "Overall satisfaction": ratings})
    _results, page = page_of(read_survey(table, {by: "profile"}))
    assert any("North" in finding.text for finding in page) == is_told


@pytest.mark.parametrize(("levels", "is_said"), [([1, 2, 3, 4, 5], False), (AGREEMENT, True)])
def test_the_methods_speak_of_worded_scales_only_if_there_is_one(levels, is_said):
    results = Results(Study.of(read_survey(pd.DataFrame({"The labs were useful": np.resize(levels, 30)}))))
    assert ("worded scale" in paragraphs(results)["Data"]) == is_said


@pytest.mark.parametrize(
    ("counts", "mood", "said"),
    [
        ([1, 3, 16, 40], "good", "56 of 60 (93%) answered “Good” or “Excellent”"),
        ([30, 24, 4, 2], "bad", "30 of 60 (50%) answered “Unsatisfactory”"),
        ([2, 50, 6, 2], "", "8 of 60 (13%) answered “Good” or “Excellent”"),
    ],
)
def test_a_scale_without_known_ends_is_judged_by_shares(counts, mood, said):
    answers = np.repeat(["Unsatisfactory", "Satisfactory", "Good", "Excellent"], counts)
    results = Results(Study.of(read_survey(pd.DataFrame({"Lectures": answers, "Overall quality": answers}))))
    assert not any(one.subject.has_mean for one in results.totals)
    overall, lectures = results.findings("ratings")
    assert (overall.label, overall.mood) == ("Overall", mood) and said in overall.text
    assert lectures.label == {"good": "Rated well", "bad": "Needs attention", "": ""}[mood]


@pytest.mark.parametrize(("rise", "is_mix"), [(0, True), (6, False)])
def test_a_change_that_comes_from_the_mix_of_courses_is_no_headline(rise, is_mix):
    sizes = {("2024", "Light"): 80, ("2024", "Heavy"): 20, ("2025", "Light"): 20, ("2025", "Heavy"): 80}
    table = pd.DataFrame(np.repeat(list(sizes), list(sizes.values()), axis=0), columns=["Term", "Course"])
    table["Hours"] = np.resize([4, 5, 6, 7, 8], 200) + 8 * (table.Course == "Heavy") + rise * (table.Term == "2025")
    survey = read_survey(table, {"Term": "profile", "Course": "profile", "Hours": "number"})
    (told,) = compare(survey, by="Term").differences.query("question == 'Hours'").sentence
    assert ("a different mix of “Course”" in told) == is_mix
    lines = [finding.text for finding in page_of(survey)[0].findings("differences")]
    assert any("“Hours” rose" in line for line in lines) != is_mix
    assert any("beyond what comes from a different mix" in line for line in lines) == is_mix


def test_clusters_that_only_restate_the_courses_are_no_kinds_of_respondent(read, table, text_of):
    courses = [f"Course {label}" for label in Results(Study.of(read(table))).clusters.labels]
    results, page = page_of(read(table.assign(Course=courses)))
    assert results.has_kinds and "clusters" not in {finding.part for finding in page}
    assert "Not beyond “Course”" in text_of(write_docx(build_document(results)))


@pytest.mark.parametrize("falling", [["Botany"], ["Algebra", "Botany", "Chemistry"]])
def test_a_fall_in_one_course_is_not_told_as_a_fall_in_all(read, falling):
    table = pd.DataFrame(product(["Algebra", "Botany", "Chemistry"], ["2024", "2025"], [3, 4, 4, 5] * 10))
    table.columns = ["Course", "Term", "Overall satisfaction"]
    table["Overall satisfaction"] -= 2 * (table.Course.isin(falling) & (table.Term == "2025"))
    table = table.astype(str)
    results, page = page_of(read(table))
    (fall,) = [finding for finding in page if " fell " in finding.text]
    origin = "in “Botany” alone, which went from 4.0 (n = 40) to 2.0 (n = 40); the others hardly moved: 4.0 (n = 80)"
    assert (origin in fall.text) == (len(falling) == 1)
    assert fall.numbers == pytest.approx(of_difference(fall, results, table))


def test_a_doubtful_change_contradicts_neither_its_section_nor_its_course(read, text_of):
    table = pd.DataFrame(product(["Algebra", "Botany", "Chemistry", "Drama"], ["2024", "2025"], [1, 2, 2, 3] * 3))
    table.columns = ["Course", "Term", "Overall satisfaction"]
    table["Overall satisfaction"] += 2 * (table.Course == "Algebra") + 2 * (table.index // 12 == 3)
    survey = read(table.astype(str))
    whole, own = (
        text_of(write_docx(build_document(page_of(one)[0]))) for one in (survey, survey.where({"Course": "Botany"}))
    )
    assert "For everyone together, this is not a clear difference and may be chance. The change is in “Botany”" in whole
    assert "only a hint" in whole and "No clear difference" not in whole
    assert " rose " in own and "may be chance" not in own


@pytest.mark.parametrize("seed", range(6))
def test_what_a_course_is_told_is_clear_is_also_clear_in_the_whole(read, seed):
    survey = read(random_table(seed))
    whole = {one.key for one in Results(Study.of(survey)).comparisons[0].clear}
    for course in ("Algebra", "Botany", "Chemistry"):
        assert {one.key for one in Results(Study.of(survey.where({"Course": course}))).against_the_rest.clear} <= whole


def test_what_people_hope_to_learn_is_no_complaint(read):
    table = random_table(0)
    table["Suggest topics for next year"] = np.resize(["Statistics", "More on statistics", "Ethics"], len(table))
    _results, page = page_of(read(table, **{"Suggest topics for next year": "text"}))
    assert not any(
        "Suggest topics for next year" in one.subject for one in page if one.part in {"praise", "complaints"}
    )


def test_a_trend_gives_its_latest_term_too(read):
    scores = {2020: [5, 5], 2021: [4, 5], 2022: [4, 4], 2023: [3, 4], 2024: [2, 4], 2025: [2, 3]}
    rows = [(str(year), str(score)) for year, pair in scores.items() for score in pair * 10]
    _results, page = page_of(read(pd.DataFrame(rows, columns=["Term", "Overall satisfaction"])))
    told = " ".join(finding.text for finding in page if finding.part == "differences")
    assert "has fallen over time" in told and told.endswith("In the latest, “2025”, it was 2.5 (n = 20).")


def test_a_clear_but_slight_gap_is_no_headline(read):
    scores = [*np.resize([3, 4, 5], 3000), *np.resize([3, 4, 5, 3, 4, 5, 4, 5], 3000)]
    table = pd.DataFrame({"Course": np.repeat(["Algebra", "Botany"], 3000), "Overall satisfaction": scores})
    results, _page = page_of(read(table.astype(str)))
    assert results.comparisons[0].clear
    assert [finding.text for finding in results.findings("differences")] == ["The differences by “Course” are slight."]


def test_a_topic_that_only_echoes_its_group_is_no_difference(read_table):
    said = {"Mathematics": "I need math for my degree.", "History": "A friend told me about it."}
    table = pd.DataFrame(
        [pair for pair in said.items() for _person in range(30)], columns=["Major", "Why did you enrol?"]
    )
    results, _page = page_of(read_table(table, {"Major": "profile", "Why did you enrol?": "text"}))
    assert any("math" in one.option.lower() for one in results.comparisons[0].clear)
    assert not any("math" in one.subject[1].lower() for one in results.findings("differences"))


def comments_report(read, said):
    return report(read(pd.DataFrame({"What should be improved?": said})), sections=SECTIONS)


def test_a_person_counts_once_across_the_questions_and_the_count_is_an_estimate_until_it_is_checked(read):
    slow, said = "The marking was far too slow.", ["Marks came back very late."] * 8 + ["The room was cold."] * 4
    table = pd.DataFrame(
        {"What should be improved?": said, "What were the weak points of the course?": [slow] * 8 + [""] * 4}
    )
    study = Study.of(read(table, **{"What were the weak points of the course?": "text"}))
    first = Results(study).findings("complaints")[0]
    assert (first.figure, first.text) == ("≈8", "Said by about 8 of the 12 who wrote.")
    checked = first.fact.pool.checked(first.fact.theme.id, {row: row < 8 for row in range(12)})
    first = Results(study.decide(themes=checked.edits)).findings("complaints")[0]
    assert (first.figure, first.text) == ("8", "Said by 8 of the 12 who wrote.")


def test_one_persons_request_is_listed_and_is_no_headline(read):
    request = "Please put a water fountain near the lecture hall."
    lines = comments_report(read, [*np.resize(SAID["What should be improved?"][0], 20), request]).findings()
    assert f"“{request}”" in set(lines.query("part == 'requests'").text) and request not in set(lines.quote)


def test_abuse_is_withheld_from_the_appendix_and_counted(read, text_of):
    said = [*np.resize(SAID["What should be improved?"][0], 20), "The lecturer is a worthless fucking idiot."]
    text = text_of(comments_report(read, said).export(".html"))
    assert "idiot" not in text and "found them possibly abusive: 1." in text


def test_a_bare_number_is_no_filler_beside_ratings(read_table):
    table = pd.DataFrame({"Overall satisfaction": np.resize([3, 4, 5], 60), "Hours": np.arange(60) % 17})
    _results, page = page_of(read_table(table, {"Hours": "number"}))
    assert [one.subject[0] for one in page if one.part == "ratings"] == ["Overall satisfaction"]


@pytest.mark.parametrize(
    ("by", "options", "has_ratings", "is_told"),
    [
        ("Course", ["Bus", "Train"], True, False),
        ("Course", ["Yes, gladly", "No"], True, True),
        ("Course", ["Bus", "Train"], False, True),
        ("Term", ["Bus", "Train"], True, True),
    ],
)
def test_what_groups_did_is_no_headline_beside_what_they_think(read_table, by, options, has_ratings, is_told):
    groups = {"Course": ["Algebra", "Botany"], "Term": ["2024", "2025"]}[by]
    table = pd.DataFrame({by: np.repeat(groups, 30), "Answer": np.repeat(options, [35, 25])})
    if has_ratings:
        table["Overall satisfaction"] = np.resize([3, 4, 5], 60)
    results, _page = page_of(read_table(table, {by: "profile", "Answer": "choice"}))
    assert [one.subject[0] for one in results.findings("differences")] == ["Answer"] * is_told


def test_the_department_that_stands_out_is_set_against_the_rest_under_the_questions_short_name():
    ratings = [*np.resize([3, 4, 5], 60), *np.resize([1, 2, 3], 30)]
    table = pd.DataFrame({"Q1. Year of entry": np.repeat(list("ABC"), 30), "Overall satisfaction": ratings})
    told = [one.text for one in page_of(read_survey(table))[0].findings("differences")]
    assert any(text.startswith("“Year of entry: C” is lower") and "for the rest" in text for text in told)


def test_a_gap_that_may_be_chance_comes_after_the_clear_ones():
    table = pd.DataFrame(
        {
            "Campus": np.repeat(["North", "South"], 30),
            "Overall satisfaction": [*np.resize([3, 4, 5], 30), *np.resize([2, 3, 4, 4, 5, 3], 30)],
            "The labs were useful": [*np.resize([3, 4, 5], 30), *np.resize([1, 2, 3], 30)],
        }
    )
    clear, doubtful = page_of(read_survey(table))[0].findings("differences")
    assert "labs" in clear.text and "may be chance" in doubtful.text


def test_a_small_class_is_heard_although_no_point_makes_a_headline(read):
    said = ["The room was cold.", "The marking criteria were vague.", "The pace was too fast.", *[""] * 2]
    said += ["The slides were hard to read.", "Marks came back late."]
    assert "“The room was cold.”" in set(comments_report(read, said).findings().text)


def test_clusters_that_only_one_question_sets_apart_are_faint():
    def clusters(*titles):
        features = [SimpleNamespace(kind="answer", gap=0.9, subject=SimpleNamespace(title=one)) for one in titles]
        return [SimpleNamespace(answers=features, themes=())] * 2

    assert are_faint(clusters("Hours")) and not are_faint(clusters("Hours", "Pace"))
