"""What a reader takes from names, sentences and the first page must be so."""

import pytest

from surveymix.comparison.overview import describe_class
from surveymix.reports.report import build_report
from surveymix.wording import shortened, width

QUALITY = ["Poor", "Fair", "Good", "Excellent"]


@pytest.fixture
def rated(table, make, roles):
    """The first cluster says "Excellent" and the second "Good", but for one. Half find the work too much."""
    for title in ["Teaching", "Slides", "Labs"]:
        table[title] = ["Excellent"] * 24 + ["Good"] * 15 + ["Fair", ""]
    table["Textbook"] = [*QUALITY[:2] * 15, *QUALITY[2:], *["No textbook"] * 8, ""]
    table["Workload"] = ["Too little", *["Just right"] * 19, *["Too much"] * 20, ""]
    return make(table, roles=roles | dict.fromkeys(table.columns[9:], "rating"))


def totals_of(result, question):
    return next(one for one in describe_class(result.survey, result.features).questions if one.question == question)


def test_it_opens_with_the_best_and_worst_ratings_and_what_is_off_balance(rated):
    best, worst, lopsided = build_report(rated).first_page.highlights
    assert (best.kind, best.question, worst.kind, worst.question) == ("Highest", "Teaching", "Lowest", "Textbook")
    assert best.text.startswith("“Excellent” 60%") and worst.text.endswith("“Poor” 47% (n = 32)")
    assert lopsided.question == "Workload" and lopsided.text.startswith("50% gave “Too much”")


def test_a_lower_cluster_is_given_its_level_and_its_dominant_answer(rated):
    card = rated.cards()[1]
    assert "lower than the rest on 4 of the 5 scales" in card.summary  # too much work is no higher rating
    assert "mean is 2.9 against 4.0, and their commonest answer is “Good” (94%)" in card.summary
    assert "against 4% of the rest" in card.summary
    answers = {one.answer for one in card.contrasts}
    assert "“Good”" in answers and "“Fair” or “Good”" not in answers


def test_the_first_quote_agrees_with_the_cluster(rated):
    (_high, praise), (_low, complaints) = build_report(rated).first_page.clusters
    assert (praise[0].question, complaints[0].question) == ("Best part", "What should be improved?")


def test_a_mean_says_how_many_are_behind_it(rated):
    assert "40 answered (98%) · mean 1.6 (n = 32, " in totals_of(rated, "Textbook").caption


def test_equal_means_are_not_shown(table, make):
    table["Pace was right"] = ["Agree", "Strongly agree"] * 20 + [""]
    assert [one.question for one in make(table).cards()[0].telling_ratings] == ["Hours"]


def test_ordered_bands_are_never_folded(table, make):
    bands = [f"{low}-{low + 9}" for low in range(10, 150, 10)]
    table["Grading"] = [*bands * 2, *["Undisclosed"] * 12, ""]
    assert [bar.label for bar in totals_of(make(table), "Grading").bars] == [*bands, "Undisclosed"]


def test_masked_quotes_come_last_and_never_twice(table, make):
    table.loc[:5, "Best part"] = [f"{name} made the compiler project and recursion fun." for name in table["Name"][:6]]
    card = make(table).cards()[0]
    texts = [quote.text for quote in card.candidates]
    assert len(set(texts)) == len(texts) and "[***]" not in "".join(texts[:3])


def test_praise_is_no_wish(table, make):
    table.loc[:23, "What should be improved?"] = ["The crab was delicious.", "Lovely crab, thank you."] * 12
    (wishes,) = build_report(make(table)).wishes.values()
    examples = [wish.example for wish in wishes]
    assert examples and len(set(examples)) == len(examples) and "crab" not in "".join(examples)


def test_names_differ_and_need_a_clear_majority(table, make, roles):
    only = dict.fromkeys(roles, "ignore") | {"Grading": "choice"}
    table["Grading"] = ["Exam"] * 20 + ["Essay", "Project"] * 10 + [""]
    names = [card.name for card in make(table, [0] * 10 + [1] * 10 + [2] * 20 + [-1], roles=only).cards()]
    assert names == ["Exam · Cluster 1", "Exam · Cluster 2", "Cluster 3"]


def test_without_real_groups_no_cluster_is_called_stable(table, make):
    assert not any("table" in card.caveat for card in make(table, verdict="none").cards())


@pytest.mark.parametrize(
    ("text", "most", "expected"),
    [
        ("福井県内には宿泊しない", 20, "福井県内…宿泊しない"),
        ("I would really rather not attend", 20, "I would really…not…"),
        ("A fine course all round. No complaints.", 20, "A fine course all…"),
    ],
)
def test_shortening_keeps_a_negation(text, most, expected):
    assert shortened(text, most) == expected and width(expected) <= most
