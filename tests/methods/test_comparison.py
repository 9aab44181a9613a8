import numpy as np
import pytest

from surveymix import SurveyError, cluster
from surveymix.evaluation.comparison import compare_classifiers, compare_clusterings, f_measure_curves
from surveymix.evaluation.scores import clustering_error
from surveymix.features.build import build_features
from surveymix.models.records import Settings


@pytest.fixture(scope="module")
def known(simulate, as_survey):
    table, truth = simulate((40, 30, 21), text_signal=0.5, choice_signal=0.5)
    return as_survey(table), truth


def test_each_clustering_scores_as_it_does_alone(known):
    survey, truth = known
    shares = []
    scores = compare_clusterings(build_features(survey), truth, Settings(6), [3], shares.append)
    assert list(scores) == ["consensus", "plsi", "coates", "kmeans"]
    for method, (found,) in scores.items():
        assert found.error == clustering_error(truth, cluster(survey, 3, 6, method=method).labels)
    assert shares[-1] == 1


def test_coates_is_left_out_where_it_cannot_run(simulate, as_survey):
    table, truth = simulate()
    assert "coates" not in compare_clusterings(build_features(as_survey(table[["comment"]])), truth, Settings(3), [3])


def test_the_f_measure_peaks_at_the_true_number_of_clusters(known):
    survey, truth = known
    curves = f_measure_curves(build_features(survey), truth, Settings(3), (2, 3, 6))
    assert [curves[method].argmax() for method in ("coates", "kmeans")] == [1, 1]


def test_classifiers_are_tested_on_the_half_that_they_did_not_see(known):
    survey, truth = known
    scores = compare_classifiers(build_features(survey), truth, Settings(3))
    assert len(scores) == 5
    for found in scores.values():
        assert found.confusion.sum(axis=1).tolist() == [20, 15, 10]
        assert found.error < 0.15


def test_classifiers_cannot_learn_classes_that_are_noise(known):
    survey, truth = known
    scores = compare_classifiers(build_features(survey), np.random.default_rng(0).permutation(truth), Settings(3))
    assert min(found.error for found in scores.values()) > 0.4


def test_a_column_of_ids_is_refused(known):
    survey, truth = known
    with pytest.raises(SurveyError, match="No two responses"):
        compare_classifiers(build_features(survey), np.arange(len(truth)).astype(str), Settings(3))
