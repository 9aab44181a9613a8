from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score, precision_recall_fscore_support

from surveymix import SurveyError
from surveymix.evaluation.scores import clustering_error, score, score_categories


def test_scores_of_a_worked_example():
    scores = score(np.array(list("aaaabb")), np.array([1, 1, 1, 0, 0, 0]))
    assert scores.classes == ("a", "b")
    assert scores.confusion.tolist() == [[1, 3], [2, 0]]
    assert scores.error == pytest.approx(1 / 6)
    assert scores.purity == pytest.approx(5 / 6)
    assert scores.precision == pytest.approx((2 / 3 + 1) / 2)
    assert scores.recall == pytest.approx((1 + 3 / 4) / 2)
    assert scores.f_measure == pytest.approx((4 / 5 + 6 / 7) / 2)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_error_and_ari_match_slow_references(pairs):
    classes, labels = np.array(pairs).T
    scores = score(classes.astype(str), labels)
    assert scores.error == pytest.approx(min(np.mean(np.take(p, labels) != classes) for p in permutations(range(4))))
    assert scores.ari == pytest.approx(adjusted_rand_score(classes, labels))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_a_classifiers_scores_are_scikit_learns_weighted_by_class_size(pairs):
    truth, found = np.array(pairs).T
    scores = score_categories(tuple("abcd"), truth, found)
    expected = precision_recall_fscore_support(truth, found, average="weighted", zero_division=0)[:3]
    assert (scores.precision, scores.recall, scores.f_measure) == pytest.approx(expected)


def test_blank_classes_and_unplaced_responses_are_left_out_and_counted():
    scores = score(np.array(["a", "b", "", "a"]), np.array([0, 1, 1, -1]))
    assert (scores.error, scores.left_out) == (0, 2)


def test_a_blank_known_column_is_refused():
    with pytest.raises(SurveyError, match="blank"):
        clustering_error(np.array(["", "a"]), np.array([0, -1]))


def test_a_classifier_that_swaps_the_categories_is_wrong():
    assert score_categories(("a", "b"), np.array([0, 1, -1]), np.array([1, 0, 0])).error == 1
