import numpy as np
import pandas as pd
import pytest

import surveymix
from benchmarks.simulations import grouped, one_trait
from surveymix.evaluation.scrambling import scrambled
from surveymix.features.build import build_features


def unrelated(seed):
    """Each column is drawn from a survey of its own, and each comment from the common words."""
    rng, table = np.random.default_rng(seed), grouped(1, seed)[0]
    return table.apply(lambda column: rng.permutation(column.to_numpy())).astype(str)


@pytest.mark.parametrize("n_groups", range(2, 7))
def test_separate_groups_are_counted_and_called_clear(read_table, n_groups):
    result = surveymix.cluster(read_table(grouped(n_groups, seed=n_groups)[0]))
    assert result.suggestion.n_clusters == result.memberships.shape[1] == n_groups
    assert result.verdict == "clear"
    assert min(result.assessment.stability) > 0.9


@pytest.mark.parametrize("method", ["consensus", "plsi", "kmeans"])
def test_chance_patterns_are_no_groups(read_table, method):
    assert surveymix.cluster(read_table(unrelated(0)), 3, method=method).verdict == "none"


@pytest.mark.parametrize("method", ["consensus", "plsi", "kmeans"])
def test_shared_blanks_are_no_groups(read_table, method):
    table = unrelated(1)
    table.iloc[:85, :5] = ""
    table.iloc[85:, 5:] = ""
    assert surveymix.cluster(read_table(table), 2, method=method).verdict == "none"


def test_one_question_with_many_options_is_no_grouping(read_table):
    table = pd.DataFrame({"Region": np.random.default_rng(0).choice(list("ABCDEF"), 170)})
    assert surveymix.cluster(read_table(table, {"Region": "choice"}), 3).verdict == "none"


@pytest.mark.parametrize("n_clusters", [2, 3])
def test_a_smooth_scale_is_called_a_scale(read_table, n_clusters):
    found = surveymix.cluster(read_table(one_trait(split=False, seed=0)), n_clusters).assessment
    assert (found.verdict, found.is_scale) == ("weak", True)
    assert "scale" in found.headline


def test_a_checklist_of_one_trait_is_a_scale_too(read_table):
    table = one_trait(split=False, seed=0).map(lambda score: "Yes" if score > 3 else "No")
    assert surveymix.cluster(read_table(table), 2).assessment.is_scale


@pytest.mark.parametrize("seed", range(3))
def test_the_cells_of_a_few_loosely_related_questions_are_weak_whatever_the_seed(read_table, seed):
    rng = np.random.default_rng(0)
    ticks = rng.normal(size=(600, 1)) + 1.5 * rng.normal(size=(600, 4)) > 0
    table = pd.DataFrame(np.where(ticks, "Yes", "No")).add_prefix("Habit ")
    assert surveymix.cluster(read_table(table), 4, seed=seed).verdict == "weak"


def test_a_scale_with_a_gap_is_two_groups_and_a_third_cluster_is_unsteady(read_table):
    survey = read_table(one_trait(split=True, seed=0))
    two, three = (surveymix.cluster(survey, n).assessment for n in (2, 3))
    assert (two.verdict, two.is_scale) == ("clear", False)
    assert (three.verdict, three.is_scale) == ("weak", False)
    assert three.stability[0] > 0.8 > min(three.stability)


def test_scrambling_keeps_each_answers_frequency_and_each_blank(read_table):
    table = grouped(3, seed=0)[0].astype(str)
    table.iloc[::3, 0] = ""
    real = build_features(read_table(table))
    noise = scrambled(real, seed=0)
    for before, after in [(real.choices, noise.choices), (real.words, noise.words)]:
        np.testing.assert_array_equal(before.sum(axis=0), after.sum(axis=0))
        np.testing.assert_array_equal(np.diff(before.indptr), np.diff(after.indptr))
        assert (before != after).nnz > before.nnz
