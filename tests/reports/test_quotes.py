"""The chooser of quotes."""

from surveymix.text.quotes import choose_quotes

LONG, LATE = "The weekly labs were far too long for me.", "Our marks came back a month after the exam."


def test_a_sentence_that_needs_its_neighbours_or_turns_at_but_gives_way():
    faulty = ["However, they were far too long for all of us.", "The tutor was lovely, but the labs ran too long."]
    assert choose_quotes([*faulty, "Too long.", LONG, *"abcd"]) == [LONG]  # only the surer half is read
    assert choose_quotes(faulty) == faulty[:1]


def test_no_remark_is_quoted_twice_in_other_words():
    assert choose_quotes([LONG, LONG.replace("me.", "us!"), LATE], 3) == [LONG, LATE]


def test_a_refused_sentence_is_never_quoted_and_a_masked_one_only_last():
    assert choose_quotes([LONG], may_quote=lambda text: False) == []
    assert choose_quotes([LONG, LATE], 2, mask=lambda text: text.replace("labs", "")) == [LATE, LONG]
