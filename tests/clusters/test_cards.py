from dataclasses import replace

import lxml.html
import numpy as np
import pytest
from scipy import stats

import surveymix
from surveymix import Presentation
from surveymix.api.result import Result
from surveymix.facts.counts import Count
from surveymix.facts.keywords import keyness
from surveymix.language import speaking
from surveymix.privacy.choices import Masking
from surveymix.study import cards as card_stages
from surveymix.study.themes import are_at_hand
from surveymix.wording import shortened, width
from surveymix_dashboard.display import rendered


@pytest.fixture
def found(clustered, table):
    return clustered(table)


def edited(found, *numbers, **edits):
    return replace(Result.of(found), presentation=Presentation(numbers, **edits)).cards()


def words_of(card):
    return {keyword.word.lower() for keyword in card.words}


def test_sizes_leave_out_only_the_empty_response(found):
    sizes = [(card.number, card.size, card.size_text, card.unsure) for card in found.cards()]
    assert sizes == [(1, 24, "24 of 40 (60%)", 1), (2, 16, "16 of 40 (40%)", 0)]


@pytest.mark.parametrize(
    ("count", "base", "text"), [(1, 7, "1 of 7"), (1, 500, "1 of 500 (<1%)"), (499, 500, "499 of 500 (>99%)")]
)
def test_a_percentage_needs_a_base_and_never_rounds_to_all_or_none(count, base, text):
    assert Count(count, base).text == text


def test_clustering_alone_finds_no_themes_and_cards_do_not_wait_for_the_verdict(table):
    result = surveymix.cluster(surveymix.read_survey(table, {"Best part": "text"}), 2)
    assert result.numbers == (1, 2) and not are_at_hand(result.study)
    assert [card.stability for card in result.cards()] == [None, None]
    assert result.assessed is None
    assert result.verdict != "none"
    assert tuple(card.stability for card in result.cards()) == result.assessment.stability


def test_a_card_sets_a_cluster_against_everyone_else(found):
    card = found.cards()[1]
    said = {trait.sentence for _heading, traits in card.sections for trait in traits}
    assert "On “Tools”, 16 of its 16 gave “Word”, against 0 of the other 24 (0%)." in said
    assert "By “Faculty”, 15 of its 16 are in “Letters”, against 1 of the other 24 (4%)." in card.summary
    with speaking("ja"):
        assert "「Faculty」では16人中15人が「Letters」で、" in found.cards()[1].summary


def test_under_a_filter_a_card_counts_and_quotes_only_those_who_pass(clustered, table):
    kept = table.index[table["Grading"] == "Exam"]
    found = clustered(table, (kept >= 24).astype(int), where={"Grading": ("Exam",)})
    card = found.cards()[1]
    assert (card.size, card.total) == (4, 22)
    assert all(trait.members.base <= 4 for _heading, traits in card.sections for trait in traits)
    assert card.quotes and all(quote.text in table.at[kept[quote.row], quote.question] for quote in card.quotes)


def test_a_lone_cluster_claims_nothing(clustered, table):
    (card,) = clustered(table, [0] * 40 + [-1]).cards()
    assert (card.name, card.sections, card.words, len(card.quotes)) == ("Everyone", [], (), 3)


def test_a_word_that_everyone_uses_marks_nobody_and_nor_does_one_rant(clustered, table):
    table.loc[[0, 30], "Best part"] = ["Parking! " * 200, "Parking."]
    engineers, historians = map(words_of, clustered(table).cards())
    assert "proofs" in engineers - historians and "jargon" in historians - engineers
    assert not {"lectures", "tidy", "parking"} & (engineers | historians)


def test_keyness_is_the_log_likelihood_ratio_and_needs_more_of_the_writers():
    users = np.array([[30, 70], [10, 190]])
    expected = stats.power_divergence([30, 10], [40 / 3, 80 / 3], lambda_="log-likelihood").statistic
    assert keyness(users, np.array([80, 200]))[:, 0] == pytest.approx([expected, 0])
    assert keyness(users, np.array([600, 200]))[0, 0] == 0


def test_quotes_are_members_own_words_and_unlike_each_other(found):
    for card in found.cards():
        assert len({quote.text for quote in card.quotes}) == len({quote.row for quote in card.quotes}) == 3
        for quote in card.candidates:
            assert found.labels[quote.row] == card.cluster
            assert quote.text in found.survey.table.at[quote.row, quote.question] != "n/a"


def test_swapping_a_quote_keeps_the_others_and_comes_round_again(clustered, table):
    table.loc[:5, "Best part"] = [
        "Git saved my work.",
        "I built a parser.",
        "Testing is a habit now.",
        "Graphs were beautiful.",
        "Pair programming suited me.",
        "Our robot finally walked.",
    ]
    table.loc[:5, "What should be improved?"] = ""
    found = clustered(table)
    first = card = found.cards()[0]
    seen = []
    for _swap in range(len(first.candidates) - 2):
        card = edited(found, quotes={1: card.swapped(1)})[0]
        assert card.quotes[::2] == first.quotes[::2]
        seen.append(card.quotes[1])
    assert len(set(seen)) == len(seen) > 1
    assert card.quotes == first.quotes


def test_a_chosen_quote_is_dropped_once_its_writer_is_elsewhere(found):
    stale = ((30, "Best part"), (999, "Best part"), (0, "Gone"))
    assert edited(found, quotes={1: stale})[0].quotes == found.cards()[0].quotes


def test_of_a_long_answer_only_its_telling_sentence_is_quoted(clustered, table):
    table.loc[0, "Best part"] = "Nothing much happened this week. " * 20 + "The proofs were hard. " + "It rained. " * 20
    assert edited(clustered(table), quotes={1: ((0, "Best part"),)})[0].quotes[0].text == "The proofs were hard."


def test_a_cluster_of_under_five_is_described_only_on_the_users_own_screen(clustered, table):
    card, shared = both_kinds(clustered(table, [0] * 24 + [1] * 13 + [2] * 3 + [-1]))[2]
    assert card.quotes and card.size == shared.size == 3
    assert (shared.sections, shared.quotes, shared.candidates, shared.words) == ([], (), (), ())


def test_a_cluster_that_is_mostly_one_group_says_so_without_giving_away_the_few_outside_it(found):
    assert found.cards(shareable=True)[1].summary.endswith("By “Faculty”, most are in “Letters”.")


def test_names_follow_numbers_and_cards_come_in_their_order(found):
    cards = edited(found, 4, 2, names={4: "Builders", 2: "  "})
    assert [(card.cluster, card.number) for card in cards] == [(1, 2), (0, 4)]
    assert [card.name for card in cards] == [found.cards()[1].suggested_name, "Builders"]


def test_shared_cards_hold_no_background_count_under_five(clustered, table):
    assert all(card.profile and not shared.profile for card, shared in both_kinds(clustered(table)))
    table.loc[[1, 2, 3, 4, 25, 26, 27, 28], "Faculty"] = ["Letters"] * 4 + ["Engineering"] * 4
    found = clustered(table[:40], [0] * 24 + [1] * 16)
    assert all(card.profile == shared.profile != () for card, shared in both_kinds(found))


def both_kinds(found):
    return list(zip(found.cards(), found.cards(shareable=True), strict=True))


def test_hidden_words_are_no_key_words_and_their_sentences_are_quoted_last(clustered, table):
    for card, shared in both_kinds(clustered(table, masking=Masking(hidden=("jargon",)))):
        assert (card.name, card.quotes) == (shared.name, shared.quotes)
        assert "jargon" not in words_of(shared) and "jargon" not in shared.quotes[0].text


def test_a_large_file_is_described_without_themes_and_still_masked(clustered, table, monkeypatch):
    monkeypatch.setattr(card_stages, "MOST_READ_CLOSELY", 40)
    found = clustered(table, masking=Masking(hidden=("jargon",)))
    card, shared = both_kinds(found)[1]
    assert card.name == shared.name and card.answers and not card.themes and not are_at_hand(found.study)
    assert "jargon" in words_of(card) - words_of(shared)


def test_a_cards_html_keeps_text_as_text_and_its_repr_holds_no_answer(clustered, table):
    card = replace(clustered(table).cards()[0], summary="<b>Exam<img src=x>")
    whole = lxml.html.fromstring(rendered("card.html", card=card))
    assert len(whole.xpath("//blockquote")) == 3 and not whole.xpath("//img")
    assert card.summary in whole.text_content()
    assert repr(card) == "<Card 1: 24 of 40 responses>"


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
