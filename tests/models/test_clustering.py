import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

import surveymix
from benchmarks.simulations import grouped
from surveymix import SurveyError
from surveymix.evaluation.picture import em_run
from surveymix.features.build import build_features
from surveymix.models.clustering import fit
from surveymix.models.records import Settings

METHODS = ["consensus", "plsi", "coates", "kmeans"]
TABLE, GROUPS = grouped(3, seed=0)
WROTE = (TABLE["Comments"] != "").to_numpy()


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_plain_groups_and_places_those_who_wrote_nothing(read_table, method):
    result = surveymix.cluster(read_table(TABLE), 3, 3, method=method)
    assert adjusted_rand_score(GROUPS, result.labels) > 0.85
    assert adjusted_rand_score(GROUPS[~WROTE], result.labels[~WROTE]) > 0.8
    np.testing.assert_allclose(result.memberships.sum(axis=1), 1)
    assert list(np.bincount(result.labels)) == sorted(np.bincount(result.labels), reverse=True)


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_rows_and_columns_changes_nothing(read_table, method):
    shuffled = TABLE.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
    first, second = (surveymix.cluster(read_table(table), 5, method=method) for table in (TABLE, shuffled))
    np.testing.assert_array_equal(first.labels[shuffled.index], second.labels)
    np.testing.assert_allclose(first.memberships[shuffled.index], second.memberships, atol=1e-6)
    assert first.assessment == second.assessment


@pytest.mark.parametrize("method", ["consensus", "plsi", "kmeans"])
@pytest.mark.parametrize("weight", [0, 1])
def test_a_block_of_weight_zero_never_shapes_the_clusters(read_table, method, weight):
    unused = ["Comments"] if weight else list(TABLE.columns.drop("Comments"))
    other = TABLE.assign(**{column: TABLE[column].sample(frac=1, random_state=0).to_numpy() for column in unused})
    first, second = (surveymix.cluster(read_table(t), 4, choice_weight=weight, method=method) for t in (TABLE, other))
    shaping = slice(None) if weight else WROTE
    np.testing.assert_array_equal(first.memberships[shaping], second.memberships[shaping])


def test_people_with_only_the_unused_block_are_placed_afterwards_and_unsure(read_table):
    result = surveymix.cluster(read_table(TABLE), 3, choice_weight=0)
    assert result.unsure[~WROTE].all()
    assert adjusted_rand_score(GROUPS[~WROTE], result.labels[~WROTE]) > 0.8


@pytest.mark.parametrize("weight", [0, 0.5, 1])
@pytest.mark.parametrize("columns", [["Comments"], TABLE.columns.drop("Comments")], ids=["text", "choices"])
def test_a_survey_with_one_block_uses_it(read_table, columns, weight):
    result = surveymix.cluster(read_table(TABLE.loc[WROTE, columns]), 3, choice_weight=weight)
    assert adjusted_rand_score(GROUPS[WROTE], result.labels) > 0.85


def test_only_a_response_with_no_usable_answer_has_no_cluster(read_table):
    table = TABLE.astype(str).assign(Class="A")
    table.loc[7] = [""] * len(TABLE.columns) + ["B"]
    result = surveymix.cluster(read_table(table, {"Class": "profile"}), 3)
    assert list(np.flatnonzero(result.labels < 0)) == [7]


def test_a_profile_column_stays_out_of_the_model(read_table):
    told = surveymix.cluster(read_table(TABLE.assign(Class=GROUPS), {"Class": "profile"}), 4)
    np.testing.assert_array_equal(told.memberships, surveymix.cluster(read_table(TABLE), 4).memberships)


def test_who_left_which_questions_blank_makes_no_cluster(read_table):
    table = TABLE.astype(str)
    table.iloc[::2, 1::2] = ""
    table.iloc[1::4, ::2] = ""
    assert adjusted_rand_score(GROUPS, surveymix.cluster(read_table(table), 3).labels) > 0.7


def test_the_seed_changes_the_starts_but_hardly_the_consensus(read_table):
    first, second = (surveymix.cluster(read_table(TABLE), 3, seed=seed) for seed in (0, 1))
    assert not np.array_equal(first.memberships, second.memberships)
    assert adjusted_rand_score(first.labels, second.labels) > 0.95


def test_threads_and_dask_give_the_same_numbers(read_table):
    def memberships():
        return surveymix.cluster(read_table(TABLE), 4).memberships  # read afresh: a survey keeps its fits

    usual = memberships()
    with joblib.parallel_config(backend="sequential"), threadpool_limits(1):
        np.testing.assert_array_equal(memberships(), usual)
    with (
        Client(
            n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as client,
        joblib.parallel_config(backend="dask"),
    ):
        np.testing.assert_array_equal(memberships(), usual)
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0


@pytest.mark.parametrize("method", ["consensus", "kmeans"])
def test_people_outside_the_sample_are_placed_as_well(read_table, monkeypatch, method):
    monkeypatch.setattr(f"surveymix.models.{method}.SAMPLE", 200)
    table, groups = grouped(4, seed=1, respondents=2000)
    assert adjusted_rand_score(groups, surveymix.cluster(read_table(table), 4, method=method).labels) > 0.95


def test_the_papers_clusters_are_unions_of_states_and_the_animation_shows_that_run(read_table):
    features, chosen = build_features(read_table(TABLE)), Settings(7, method="plsi")
    state = em_run(features, chosen).memberships[-1].argmax(axis=1)
    fitted = fit(features, chosen)
    for n_clusters in range(1, 8):
        labels = fitted.cut(n_clusters).labels
        assert len(set(labels)) == n_clusters
        assert len(set(zip(state, labels, strict=True))) == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"n_clusters": 171}, "more than the 170 responses"),
        ({"n_clusters": 0}, "S is 0"),
        ({"n_clusters": 2.5}, "S is 2.5"),
        ({"n_clusters": 4, "n_states": 3}, "Lower S or raise K"),
        ({"n_states": 500}, "K is 500"),
        ({"choice_weight": 1.5}, "from 0 to 1"),
        ({"choice_weight": float("nan")}, "from 0 to 1"),
        ({"method": "lda"}, "consensus, plsi, coates, kmeans"),
        ({"seed": -1}, "seed is -1"),
    ],
)
def test_impossible_settings_are_refused_with_their_cause(read_table, arguments, cause):
    with pytest.raises(SurveyError, match=cause):
        surveymix.cluster(read_table(TABLE), **arguments)


@settings(max_examples=40)
@given(
    rows=st.lists(
        st.tuples(*[st.sampled_from(["", "yes", "no"])] * 2, st.sampled_from(["", "fast labs", "slow labs", "n/a"])),
        min_size=2,
        max_size=9,
    ),
    n_clusters=st.sampled_from([None, 1, 2, 3]),
    weight=st.sampled_from([0, 0.5, 1]),
    method=st.sampled_from(METHODS),
)
@pytest.mark.filterwarnings("error")
def test_any_tiny_survey_gives_a_whole_result_or_a_refusal(read_table, rows, n_clusters, weight, method):
    table = pd.DataFrame(rows, columns=["First", "Second", "Why"]).assign(Id=range(len(rows)))
    try:
        survey = read_table(table, {"First": "choice", "Second": "choice", "Why": "text", "Id": "ignore"})
        result = surveymix.cluster(survey, n_clusters, choice_weight=weight, method=method)
    except SurveyError:
        return
    np.testing.assert_allclose(result.memberships.sum(axis=1), 1)
    np.testing.assert_array_equal(result.labels >= 0, result.features.usable)
    assert set(result.labels) - {-1} == set(range(result.memberships.shape[1]))
    assert result.verdict in {"clear", "weak", "none"}


def test_a_setting_that_a_method_lacks_changes_nothing(read_table):
    usual, odd = (surveymix.cluster(read_table(TABLE), None, k, weight, "coates") for k, weight in [(8, 0.5), (2, 0)])
    assert (usual.suggestion, usual.assessment) == (odd.suggestion, odd.assessment)
