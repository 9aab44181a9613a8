import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix.models.records import Clustering
from surveymix.study.roster import Roster


def clustering(text):
    """One character a response: its cluster, or "-" for none."""
    labels = np.array([-1 if character == "-" else int(character) for character in text])
    return Clustering(labels, np.eye(labels.max() + 1)[labels], np.zeros(len(labels), bool))


def seeing(roster, *texts):
    for text in texts:
        roster = roster.see(clustering(text))
    return roster


def test_number_and_name_follow_the_group_when_its_label_changes():
    roster = seeing(Roster(), "000001111122-").rename(1, "Keen")
    shown = seeing(roster, "111100000022-").presentation()
    assert shown.numbers == (2, 1, 3)
    assert shown.names == {2: "Keen"}


def test_a_split_leaves_the_other_clusters_alone():
    assert seeing(Roster(), "000000001111", "111112220000").presentation().numbers == (2, 1, 3)


def test_a_name_waits_for_its_group_and_returns_with_it():
    named = seeing(Roster(), "000011112222").rename(1, "Keen").requote(1, [(5, "Why?")])
    merged = seeing(named, "111100000000")
    assert (merged.presentation().names, merged.waiting_names) == ({}, ["Keen"])
    back = seeing(merged, *["010101010101", "001100110011"] * 20, "222200001111")
    number = back.presentation().numbers[0]
    assert (back.presentation().names, back.presentation().quotes) == ({number: "Keen"}, {number: ((5, "Why?"),)})


def test_small_steps_cannot_carry_a_name_to_other_people():
    roster = seeing(Roster(), "1" * 10 + "0" * 30).rename(1, "Keen")
    roster = seeing(roster, *("0" * step + "1" * 10 + "0" * (30 - step) for step in range(1, 11)))
    assert roster.presentation().numbers == (1, 2)
    assert roster.presentation().names == {}


def test_naming_part_of_a_group_keeps_the_name_of_the_whole():
    whole, parts = "0000000000111", "0000000222111"
    roster = seeing(seeing(Roster(), whole).rename(0, "Science"), parts).rename(0, "Physics")
    assert roster.presentation().names == {1: "Physics"}
    assert seeing(roster, whole).presentation().names == {1: "Science"}


def test_renaming_replaces_and_an_empty_name_clears():
    roster = seeing(Roster(), "0011").rename(0, "Old").rename(0, "New")
    assert (roster.presentation().names, roster.waiting_names) == ({1: "New"}, [])
    assert roster.rename(0, " ").presentation().names == {}


def test_a_saved_presentation_comes_back_unchanged():
    saved = seeing(Roster(), "000011112222", "111100002222").rename(0, "Keen").presentation()
    assert Roster.of(clustering("111100002222"), saved).see(clustering("111100002222")).presentation() == saved


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.lists(st.integers(0, 3), min_size=8, max_size=8), min_size=2, max_size=6))
def test_numbers_are_distinct_and_an_unchanged_group_keeps_its_own(partitions):
    roster, before = Roster(), {}
    for partition in partitions:
        labels = np.unique(partition, return_inverse=True)[1]
        roster = seeing(roster, "".join(map(str, labels)))
        numbers = roster.presentation().numbers
        now = {tuple(np.flatnonzero(labels == cluster)): number for cluster, number in enumerate(numbers)}
        assert len(set(numbers)) == len(numbers)
        assert all(before.get(members, number) == number for members, number in now.items())
        before = now
