import numpy as np
import pandas as pd
import pytest

from surveymix import SurveyError, cluster
from surveymix.evaluation.scores import clustering_error
from surveymix.features.build import build_features
from surveymix.models.arrangement import arrange
from surveymix.models.coates import cluster_coates, gini_indices


def with_noise(table, attributes=100):
    coins = np.random.default_rng(1).choice(["heads", "tails"], (len(table), attributes // 2), p=[0.3, 0.7])
    return table.join(pd.DataFrame(coins).add_prefix("noise"))


def test_beats_k_means_with_telling_attributes_and_loses_little_to_a_hundred_random_ones(simulate, as_survey):
    errors = []
    for seed in range(3):
        table, truth = simulate(text_signal=0.25, choice_signal=0.6, seed=seed)
        runs = (
            cluster(as_survey(table), 3, method="kmeans", choice_weight=0),
            cluster(as_survey(table), 3, method="coates"),
            cluster(as_survey(with_noise(table)), 3, method="coates"),
        )
        errors.append([clustering_error(truth, run.labels) for run in runs])
    k_means, coates, noisy = np.mean(errors, axis=0)
    assert coates < k_means / 2
    assert noisy < coates + 0.03


def test_keeps_the_telling_attributes_and_drops_the_noise(simulate, as_survey):
    table, _truth = simulate(choice_signal=0.6)
    attributes = cluster_coates(arrange(build_features(as_survey(with_noise(table))), 0.5).blocks, 3, 0)[1]
    assert all(one.kept for one in attributes.itertuples() if one.question.startswith("q") and one.option != "white")
    noise = attributes["kept"][attributes["question"].str.startswith("noise")]
    assert len(noise) == 100
    assert sum(noise) < 15


def test_the_gini_index_compares_shares_and_not_counts():
    gini, needed = gini_indices(np.array([[40, 10], [30, 0], [1, 0]]), np.array([80, 20]))
    assert gini == pytest.approx([0.5, 1, 1])
    assert (gini > needed).tolist() == [False, True, False]


def test_someone_who_wrote_nothing_is_placed_by_their_attributes(simulate, as_survey):
    table, truth = simulate(text_signal=0.5, choice_signal=0.8)
    table.loc[:29, "comment"] = ""
    labels = cluster(as_survey(table), 3, method="coates").labels
    assert labels.min() == 0
    assert clustering_error(truth[:30], labels[:30]) < 0.1


@pytest.mark.parametrize(("columns", "cause"), [(["q0", "q1"], "free text"), (["comment"], "fixed choices")])
def test_refuses_a_survey_with_one_block(simulate, as_survey, columns, cause):
    with pytest.raises(SurveyError, match=cause):
        cluster(as_survey(simulate()[0][columns]), 3, method="coates")


def test_refuses_more_clusters_than_writers(simulate, as_survey):
    table, _truth = simulate()
    table["comment"] = ["too much homework"] * 2 + [""] * (len(table) - 2)
    with pytest.raises(SurveyError, match="only 2"):
        cluster(as_survey(table), 3, method="coates")
