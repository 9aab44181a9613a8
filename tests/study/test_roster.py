import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix.study.roster import Roster, packed


def clusters(text):
    """One character a response: its cluster, or "-" for none."""
    return packed(np.array([-1 if character == "-" else int(character) for character in text]), np.arange(len(text)))


def seeing(roster, *texts):
    for text in texts:
        roster = roster.remember(clusters(text))
    return roster


def shown(roster, text):
    return roster.presentation(clusters(text), np.arange(len(text)))


def named(text, cluster, name, roster=None, **more):
    return seeing(roster or Roster(), text).edit(clusters(text), cluster, name, **more)


def test_number_and_name_follow_the_group_when_its_label_changes():
    now = shown(named("000001111122-", 1, "Keen"), "111100000022-")
    assert (now.numbers, now.names) == ((2, 1, 3), {2: "Keen"})


def test_a_split_leaves_the_other_clusters_alone():
    assert shown(seeing(Roster(), "000000001111"), "111112220000").numbers == (2, 1, 3)


def test_a_group_that_comes_back_by_another_way_has_its_number():
    at_first, split, shifted = "0000000000111111", "0000002222111111", "2220000000111111"
    assert shown(seeing(Roster(), at_first, split, shifted), "0000000001111111").numbers == (1, 2)


def test_a_name_waits_for_its_group_and_returns_with_it():
    roster = named("000011112222", 1, "Keen", quotes=[(5, "Why?")])
    assert (shown(roster, "111100000000").names, roster.waiting_names(clusters("111100000000"))) == ({}, ["Keen"])
    back = shown(seeing(roster, *["010101010101", "001100110011"] * 20), "222200001111")
    assert (back.names, back.quotes) == ({back.numbers[0]: "Keen"}, {back.numbers[0]: ((5, "Why?"),)})


def test_small_steps_cannot_carry_a_name_to_other_people():
    steps = ["0" * step + "1" * 10 + "0" * (30 - step) for step in range(11)]
    now = shown(seeing(named(steps[0], 1, "Keen"), *steps), steps[-1])
    assert (now.numbers, now.names) == ((1, 2), {})


def test_a_name_that_was_typed_over_does_not_come_back():
    before, after = "0000000000111", "0000000222111"
    roster = named(after, 0, "Physics", named(before, 0, "Phisics"))
    assert shown(roster, after).names == shown(roster, before).names == {1: "Physics"}


@pytest.mark.parametrize("seed", range(30))
def test_a_cluster_keeps_the_name_last_typed_for_it(seed):
    """The sliders move among eight clusterings of three groups, and each time a few people change sides."""
    random = np.random.default_rng(seed)
    truth, orders = np.repeat([0, 1, 2], 30), [random.permutation(3) for _ in range(8)]
    groupings = [
        np.where(random.random(90) < random.uniform(0, 0.3), random.integers(3, size=90), truth) for _ in orders
    ]
    roster, typed, typed_over = Roster(), {}, set()
    for step in range(40):
        at, cluster = random.integers(8), random.integers(3)
        present = packed(orders[at][groupings[at]], np.arange(90))
        roster = roster.remember(present)
        names = {cluster: edit.name for cluster, edit in roster.edits(present).items()}
        assert typed_over.isdisjoint([*names.values(), *roster.waiting_names(present)])
        assert all(names[place] == typed[at, place] for place in range(3) if (at, place) in typed)
        if random.random() < 0.5:
            old, new = names.get(cluster), f"Name {step}"
            roster = roster.edit(present, cluster, new)
            typed = {where: new if name == old else name for where, name in typed.items()} | {(at, cluster): new}
            typed_over.add(old)


def test_renaming_replaces_and_an_empty_name_clears():
    roster = named("0011", 0, "New", named("0011", 0, "Old"))
    assert (shown(roster, "0011").names, roster.waiting_names(clusters("0011"))) == ({1: "New"}, [])
    assert shown(named("0011", 0, " ", roster), "0011").names == {}


def test_renumbering_closes_gaps_and_keeps_the_order():
    roster = Roster().remember(clusters("001122"), (7, 2, 4))
    assert roster.renumber(clusters("001122")).numbers(clusters("001122")) == (3, 1, 2)


def test_under_a_filter_quotes_are_shown_by_the_filtered_rows():
    rows, labels = np.array([1, 4, 6, 7]), np.array([0, 0, 1, 1])
    roster = Roster().edit(packed(labels, rows), 1, quotes=[(7, "Why?"), (5, "Why?")])
    presentation = roster.presentation(packed(labels, rows), rows)
    assert presentation.quotes == {2: ((3, "Why?"),)}
    assert Roster().adopt(packed(labels, rows), rows, presentation).named[0].quotes == ((7, "Why?"),)


@settings(max_examples=50)
@given(st.lists(st.lists(st.integers(0, 3), min_size=8, max_size=8), min_size=2, max_size=6))
def test_numbers_are_distinct_and_an_unchanged_group_keeps_its_own(partitions):
    roster, before = Roster(), {}
    for partition in partitions:
        present = clusters("".join(map(str, np.unique(partition, return_inverse=True)[1])))
        numbers = roster.numbers(present)
        roster, now = roster.remember(present), dict(zip(present, numbers, strict=True))
        assert len(set(numbers)) == len(numbers)
        assert roster.numbers(present) == numbers
        assert all(before.get(members, number) == number for members, number in now.items())
        before = now
