import numpy as np
import pytest

from surveymix import cluster
from surveymix.evaluation.scores import clustering_error
from surveymix.models.kmeans import soften


@pytest.mark.parametrize(("weight", "signals"), [(0, (0.6, 0)), (1, (0, 0.8))])
def test_lambda_picks_the_block(simulate, as_survey, weight, signals):
    table, truth = simulate((60, 60, 60), *signals)
    telling, empty = (cluster(as_survey(table), 3, method="kmeans", choice_weight=w) for w in (weight, 1 - weight))
    assert clustering_error(truth, telling.labels) < 0.05
    assert clustering_error(truth, empty.labels) > 0.5


@pytest.mark.parametrize("method", ["kmeans", "coates"])
@pytest.mark.parametrize("n_clusters", [1, 2, 7])
def test_memberships_are_shares_and_repeat(simulate, as_survey, method, n_clusters):
    survey = as_survey(simulate((15, 15))[0])
    first, again = (cluster(survey, n_clusters, method=method).memberships for _run in range(2))
    assert first.shape == (30, n_clusters)
    assert first.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(first, again)


def test_softening_keeps_the_best_and_doubts_a_close_call():
    memberships = soften(np.array([[0.9, 0.1], [0.1, 0.8], [0.41, 0.4]]))
    assert memberships.argmax(axis=1).tolist() == [0, 1, 0]
    assert memberships[2, 0] < 0.6 < 0.9 < memberships[0, 0]
