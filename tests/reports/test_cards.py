from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from surveymix import Presentation
from surveymix.comparison.heat_map import compare_clusters
from surveymix.comparison.keyness import keyness
from surveymix.comparison.overview import describe_class
from surveymix.comparison.records import Keyword, Wording
from surveymix.language import speaking
from surveymix.narrative.portrait import top_words
from surveymix.narrative.quotes import excerpt
from surveymix.narrative.wishes import common_wishes


def words_of(card):
    return {keyword.word.lower() for wording in card.wordings for keyword in wording.keywords}


def test_sizes_and_shares_leave_out_only_the_empty_response(result):
    assert [(card.number, card.size, card.share, card.unsure) for card in result.cards()] == [
        (1, 24, 0.6, 1),
        (2, 16, 0.4, 0),
    ]


def test_cards_do_not_wait_for_the_verdict(result):
    unassessed = replace(result, assessed=None)
    assert [card.stability for card in unassessed.cards()] == [None, None]
    assert "assessment" not in vars(unassessed)
    assert [card.stability for card in result.cards()] == [0.9, 0.5]


def test_contrasts_set_a_cluster_against_everyone_else(result):
    found = {(one.question, one.answer): (one.share, one.others) for one in result.cards()[1].contrasts}
    assert found["Tools", "“Word”"] == (1, 0)
    assert found["Pace was right", "“Neutral” or lower"] == (1, 1 / 24)
    assert found["Hours", "9 or lower"][1] == 0


def test_ratings_keep_their_order_and_leave_out_answers_off_the_scale(table, make):
    table.loc[[0, 2], "Pace was right"] = "Did not attend"
    rating = make(table).cards()[0].ratings[0]
    assert rating.options == ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
    assert rating.shares == pytest.approx(np.array([0, 0, 1, 10, 11]) / 22)
    assert rating.mean == pytest.approx((3 + 40 + 55) / 22)


def test_a_word_that_everyone_uses_marks_nobody(result):
    engineers, historians = map(words_of, result.cards())
    assert "proofs" in engineers - historians
    assert "jargon" in historians - engineers
    assert not {"lectures", "tidy"} & (engineers | historians)


def test_one_long_rant_marks_nothing(table, make):
    table.loc[0, "Best part"] = "Parking! " * 200
    table.loc[30, "Best part"] = "Parking."
    assert "parking" not in words_of(make(table).cards()[0])


def test_keyness_is_the_log_likelihood_ratio():
    users = np.array([[30, 70], [10, 190]])
    expected = stats.power_divergence([30, 10], [40 / 3, 80 / 3], lambda_="log-likelihood").statistic
    assert keyness(users, np.array([80, 200]))[:, 0] == pytest.approx([expected, 0])


def test_quotes_are_members_own_words_and_unlike_each_other(result):
    for card in result.cards():
        assert len({quote.text for quote in card.quotes}) == len({quote.row for quote in card.quotes}) == 3
        assert "What should be improved?" in {quote.question for quote in card.quotes}
        for quote in card.candidates:
            assert result.labels[quote.row] == card.cluster
            assert quote.text == result.survey.table.at[quote.row, quote.question] != "n/a"


def test_swapping_a_quote_keeps_the_others_and_comes_round_again(result):
    first = card = result.cards()[0]
    seen = []
    for _swap in range(len(first.candidates) - 2):
        card = replace(result, presentation=Presentation(quotes={1: card.swapped(1)})).cards()[0]
        assert card.quotes[::2] == first.quotes[::2]
        seen.append(card.quotes[1])
    assert len(set(seen)) == len(seen) > 1
    assert card.quotes == first.quotes


def test_a_chosen_quote_is_dropped_once_its_writer_is_elsewhere(result):
    stale = Presentation(quotes={1: ((30, "Best part"), (999, "Best part"), (0, "Gone"))})
    assert replace(result, presentation=stale).cards()[0].quotes == result.cards()[0].quotes


def test_a_long_answer_is_cut_to_its_telling_sentences():
    text = "Nothing much happened this week. " * 20 + "The compiler was hard. " + "Then it rained all day. " * 20
    cut = excerpt(text, ["compiler"])
    assert "The compiler was hard." in cut
    assert cut.startswith("… ") and cut.endswith(" …") and len(cut) < 270


def test_names_follow_numbers_and_cards_come_in_their_order(result):
    cards = replace(result, presentation=Presentation((4, 2), {4: "Builders", 2: "  "})).cards()
    assert [(card.cluster, card.number) for card in cards] == [(1, 2), (0, 4)]
    assert [card.name for card in cards] == [result.cards()[1].suggested_name, "Builders"]


def test_the_summary_says_who_they_are_and_what_they_want(result):
    summary = result.cards()[1].summary
    assert "“Letters”" in summary and "“jargon”" in summary
    with speaking("ja"):
        assert "「jargon」" in result.cards()[1].summary


def test_a_word_of_a_very_few_does_not_name_a_cluster():
    keywords = (Keyword("parking", 3, 0, 30.0), Keyword("think", 90, 9, 20.0), Keyword("labs", 40, 9, 10.0))
    assert top_words([Wording("Comments", 300, keywords)]) == ["labs"]


def test_a_cluster_of_people_who_wrote_nothing_is_called_that(table, make):
    table.loc[24:, ["Best part", "What should be improved?"]] = ""
    card = make(table).cards()[1]
    assert "Few comments" in card.name and "0% wrote a comment" in card.summary and not card.quotes


def test_the_overview_counts_every_question_that_is_not_ignored(result, roles):
    overview = describe_class(result.survey, result.features)
    totals = {one.question: one for one in overview.questions}
    assert list(totals) == [header for header, role in roles.items() if role != "ignore"]
    assert {bar.label: bar.count for bar in totals["Tools"].bars} == {"Python": 32, "Word": 16, "Git": 12}
    assert totals["Hours"].mean == pytest.approx(result.survey.table["Hours"][:40].astype(int).mean())
    assert totals["Pace was right"].scale == "“Strongly agree” counts as 5"
    wishes = totals["What should be improved?"]
    assert (wishes.answered, wishes.non_answers, wishes.response_rate) == (35, 5, 35 / 41)


def test_wishes_come_from_the_question_that_asks_for_them(result):
    ((question, wishes),) = common_wishes(result.survey, result.features).items()
    assert question == "What should be improved?"
    assert wishes[0].word == "proofs"
    for wish in wishes:
        assert wish.word.lower() in wish.example.lower()
        assert wish.count == result.survey.table[question].str.contains(wish.word, case=False).sum()


def test_the_heat_map_has_every_question_and_follows_the_numbers(result):
    comparison = compare_clusters(result.survey, result.features, result.clustering, Presentation((5, 2)))
    rows = {row.question: row for row in comparison.rows}
    hours = result.survey.table["Hours"][:40].astype(int)
    assert comparison.numbers == (2, 5) and len(rows) == 6
    assert rows["Hours"].values == pytest.approx((hours[24:].mean(), hours[:24].mean()))
    assert rows["Hours"].effect == pytest.approx(abs(np.corrcoef(hours, result.labels[:40])[0, 1]))
