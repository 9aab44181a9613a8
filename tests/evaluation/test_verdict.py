import numpy as np
import pandas as pd
import pytest

import surveymix
from benchmarks.simulations import SYLLABLES, grouped, one_trait, traits
from surveymix.evaluation.resemblance import resemblance
from surveymix.evaluation.scrambling import Copier
from surveymix.evaluation.verdict import assess
from surveymix.features.build import build_features
from surveymix.models.arrangement import arrange
from surveymix.models.general_factor import ordered_answers
from surveymix.models.records import Clustering, Settings
from surveymix.models.weighting import weighted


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


def test_the_places_of_one_ranking_exclude_each_other_and_make_no_groups(read_table):
    places = 1 + np.random.default_rng(0).random((150, 5)).argsort()
    items = [f"Rank these [{item}]" for item in ("Lectures", "Labs", "Textbook", "Tutorials", "Videos")]
    assert surveymix.cluster(read_table(pd.DataFrame(places, columns=items)), 5).verdict == "none"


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
    assert min(three.stability) < 0.8 < min(two.stability)


@pytest.mark.parametrize("seed", range(3))
def test_two_smooth_traits_are_not_clear_and_two_split_ones_are_four_groups(read_table, seed):
    smooth, split = (surveymix.cluster(read_table(traits(2, split=split, seed=seed))) for split in (False, True))
    assert smooth.verdict == "weak"
    assert (split.verdict, split.memberships.shape[1]) == ("clear", 4)


def test_ratings_piled_at_the_top_are_a_scale(read_table):
    table = (one_trait(split=False, seed=2) + 2).clip(upper=5)
    assert surveymix.cluster(read_table(table), 2).assessment.is_scale


def test_two_kinds_of_answer_to_a_checklist_are_clear(read_table):
    rng = np.random.default_rng(0)
    ticks = (rng.random((170, 1)) < 0.5) ^ (rng.random((170, 10)) < 0.1)
    assert surveymix.cluster(read_table(pd.DataFrame(np.where(ticks, "Yes", "No")).add_prefix("Q"))).verdict == "clear"


def test_much_unrelated_text_does_not_hide_related_ratings(read_table):
    table = one_trait(split=False, seed=0).iloc[:, :3]
    comments = {f"Comments {seed}": grouped(1, seed)[0]["Comments"] for seed in range(6)}
    assert surveymix.cluster(read_table(table.assign(**comments)), 2, choice_weight=0.8).verdict == "weak"


def test_faint_groups_in_the_text_alone_are_more_than_chance(read_table):
    rng = np.random.default_rng(0)
    words = np.array(["".join(rng.choice(SYLLABLES, 3)) for _ in range(700)])
    own = 600 + 50 * rng.integers(2, size=(170, 1)) + rng.integers(50, size=(170, 30))
    said = np.where(rng.random(own.shape) < 0.15, own, rng.integers(600, size=own.shape))
    table = pd.DataFrame({"Comments": [" ".join(words[row]) for row in said]})
    assert surveymix.cluster(read_table(table), 2).verdict != "none"


def test_it_is_the_given_clusters_that_are_judged(read_table):
    features = build_features(read_table(grouped(3, seed=0)[0]))
    labels = np.random.default_rng(0).integers(3, size=features.size)
    arbitrary = Clustering(labels, np.eye(3)[labels], np.zeros(features.size, bool))
    assert assess(features, Settings(8), arbitrary).verdict == "none"


def test_a_verdict_that_could_tip_says_so(read_table):
    def assessed(apart):
        rng = np.random.default_rng(0)
        scores = 3 + apart * rng.choice([-1, 1], (170, 1)) + rng.normal(scale=0.7, size=(170, 12))
        return surveymix.cluster(read_table(pd.DataFrame(scores.round().clip(1, 5)).add_prefix("Q")), 2).assessment

    found = [assessed(apart) for apart in (0.42, 1)]
    found.append(surveymix.cluster(read_table(one_trait(split=False, seed=0)), 2).assessment)
    assert [one.close_call for one in found] == [True, False, False]
    assert ["close call" in one.explanation for one in found] == [True, False, False]
    assert (found[1].verdict, found[2].verdict) == ("clear", "weak")


def test_without_a_marked_gap_the_suggestion_is_two_whoever_is_left_out(read_table):
    table = unrelated(0)
    assert {surveymix.cluster(read_table(table.drop(index=n)), seed=n).suggestion.n_clusters for n in range(3)} == {2}


def copier_for(survey):
    features = build_features(survey)
    arrangement = arrange(features, 0.5)
    return Copier(features, arrangement.rows, arrangement.blocks)


@pytest.mark.parametrize("kind", ["scrambled", "smooth"])
def test_a_copy_keeps_each_answers_frequency_and_each_blank(read_table, kind):
    table = grouped(3, seed=0)[0].astype(str)
    table.iloc[::3, 0] = ""
    copier = copier_for(read_table(table))
    real, copy = copier.blocks, getattr(copier, kind)(np.random.default_rng(0))
    for before, after in [(real.choices, copy.choices), (real.words, copy.words)]:
        np.testing.assert_array_equal(before.sum(axis=0), after.sum(axis=0))
        np.testing.assert_array_equal(np.diff(before.indptr), np.diff(after.indptr))
        assert (before != after).nnz > before.nnz


def test_a_smooth_copy_keeps_the_correlations_and_fills_the_gap(read_table):
    copier = copier_for(read_table(one_trait(split=True, seed=0)))
    real, copy = map(ordered_answers, (copier.blocks, copier.smooth(np.random.default_rng(0))))
    assert abs(np.corrcoef(copy.T) - np.corrcoef(real.T)).mean() < 0.04
    in_the_middle = [np.mean(abs(answers.mean(axis=1) - 0.5) < 0.08) for answers in (real, copy)]
    assert in_the_middle[0] < 0.02 < 0.15 < in_the_middle[1]


def test_resemblance_matches_a_dense_reference(read_table):
    table = grouped(3, seed=0, respondents=40)[0].astype(str)
    table.iloc[::3, 0] = ""
    blocks = copier_for(read_table(table)).blocks
    labels = np.arange(blocks.size) % 3
    counts, part = weighted(blocks)
    found = resemblance(blocks, labels).by_question
    for question in np.unique(part):
        answers = counts.toarray()[:, part == question].astype(float)
        residuals = answers - np.outer(answers.sum(axis=1), answers.sum(axis=0)) / answers.sum()
        residuals /= np.maximum(np.linalg.norm(residuals, axis=0), 1e-3)
        for row in range(blocks.size):
            others = np.arange(blocks.size) != row
            means = [residuals[others & (labels == cluster)].mean(axis=0) for cluster in range(3)]
            np.testing.assert_allclose(found[row, question], means @ residuals[row], atol=1e-6)
