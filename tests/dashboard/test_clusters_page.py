"""The Clusters page, with no browser."""

import numpy as np
import pandas as pd
import pytest

from surveymix.study.clusters import clusters_of
from visiting import Visit


@pytest.fixture
def visit():
    return Visit("classroom", "clusters")


def names(visit):
    """As the cards' boxes show them."""
    return [box.value for box in visit.app.text_input if box.label.startswith("Name of cluster")]


def uploaded(table):
    return Visit().upload(**{"answers.csv": table.to_csv(index=False).encode()}).go("clusters")


def test_a_typed_name_comes_back_with_its_group_and_an_empty_one_gives_the_suggestion(visit):
    suggested = names(visit.set("slider", "(S)", 3))
    assert suggested == clusters_of(visit.desk.study).names()
    visit.set("text_input", "cluster 2", "Night owls").set("radio", "Baseline", "kmeans").set("slider", "(S)", 8)
    assert "Night owls" not in names(visit)
    assert "Night owls" in names(visit.set("radio", "Method", "consensus").set("slider", "(S)", 3))
    assert names(visit.set("text_input", "cluster 2", "")) == suggested


def test_coates_shows_what_it_kept_and_no_em_run(visit):
    assert len(visit.app.get("plotly_chart")) == 2
    table = visit.set("radio", "Baseline", "coates").tab("Options kept and dropped").app.dataframe[0].value
    assert "Kept" in set(table["Outcome"])
    assert len(visit.app.get("plotly_chart")) == 1


def test_with_no_real_groups_the_clusters_are_folded_away_and_none_is_called_stable():
    answers = np.random.default_rng(0).choice(["red", "green", "blue"], (80, 6))
    things = ("hat", "car", "bag", "pen", "cup", "door")
    visit = uploaded(pd.DataFrame(answers, columns=[f"Colour of {thing}" for thing in things]))
    assert "No real groups" in visit.errors and not names(visit)
    visit.app.session_state.reference = True
    assert names(visit.run())
    assert {card.stability for card in clusters_of(visit.desk.study).cards()} == {None}


def test_gaps_in_the_numbers_close_with_one_click_and_names_stay(visit):
    before = names(visit.set("slider", "(S)", 3).set("text_input", "cluster 2", "Night owls"))
    assert not [button for button in visit.app.button if button.key == "renumber"]
    found = clusters_of(visit.desk.study)
    visit.desk.decide(roster=visit.desk.decisions.roster.remember(found.members, [2 * n for n in found.numbers]))
    assert names(visit.run().click("Renumber")) == before
    assert clusters_of(visit.desk.study).numbers == found.numbers


def test_one_click_compares_the_clusters(visit):
    visit.click("Compare them")
    assert visit.widget("selectbox", "Compare by").value == "clusters:"


def test_another_grouping_is_adopted_with_one_click_and_left_with_another():
    rng = np.random.default_rng(0)
    ticks, writes = np.arange(120) % 2, np.arange(120) // 2 % 2
    subjects = [["parking", "bus", "bicycle", "traffic", "train"], ["lunch", "coffee", "salad", "canteen", "soup"]]
    table = pd.DataFrame(
        {
            f"Favourite {thing}": np.where(ticks ^ (rng.random(120) < 0.05), f"Red {thing}", f"Blue {thing}")
            for thing in ("hat", "car", "bag", "pen", "cup", "door")
        }
    )
    table["Comments"] = [
        "I care about the {}, the {} and the {}.".format(*rng.permutation(subjects[one])) for one in writes
    ]
    visit = uploaded(table).set("slider", "(λ)", 0.9).set("slider", "(S)", 2)
    assert abs(np.corrcoef(clusters_of(visit.desk.study).labels, ticks)[0, 1]) > 0.9
    visit.tab("Other groupings")
    assert not [button for button in visit.app.button if button.key == "adopt_choices"]  # it is the present one
    visit.app.button("adopt_text").click()
    assert abs(np.corrcoef(clusters_of(visit.run().desk.study).labels % 2, writes)[0, 1]) > 0.9
    assert visit.click("all the answers again").desk.decisions.clustering.view == "all"
