"""The other groupings, the picture, and the sentences that describe a clustering."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

from benchmarks.simulations import grouped, one_trait
from surveymix.evaluation.description import describe_clustering
from surveymix.evaluation.picture import em_run, positions
from surveymix.evaluation.suggestion import suggest
from surveymix.evaluation.verdict import assess
from surveymix.evaluation.views import other_groupings
from surveymix.features.build import build_features
from surveymix.models import consensus
from surveymix.models.clustering import fit
from surveymix.models.records import Settings

USUAL = Settings(8)


@pytest.fixture
def clustered(read_table):
    def clustered(table, n_clusters, settings=USUAL):
        features = build_features(read_table(table))
        return features, settings, fit(features, settings).cut(n_clusters)

    return clustered


def test_a_block_that_groups_people_otherwise_is_offered(clustered):
    (table, choosers), (other, writers) = grouped(2, seed=0), grouped(3, seed=1)
    mixed = table.assign(Comments=other["Comments"])
    offered = other_groupings(*clustered(mixed, 3, replace(USUAL, choice_weight=0)))[0]
    assert offered.view == "choices"
    assert adjusted_rand_score(choosers, offered.clustering.labels) > 0.9
    offered = other_groupings(*clustered(mixed, 2, replace(USUAL, choice_weight=1)))
    assert offered[0].view == "text"
    wrote = other["Comments"] != ""
    assert adjusted_rand_score(writers[wrote], offered[0].clustering.labels[wrote]) > 0.9


def test_nothing_is_offered_where_there_is_one_story(clustered):
    assert other_groupings(*clustered(grouped(2, seed=0)[0], 2)) == ()
    for seed in range(3):
        assert other_groupings(*clustered(one_trait(split=False, seed=seed), 2)) == ()


def test_groups_behind_overall_satisfaction_are_offered(clustered):
    rng = np.random.default_rng(1)
    kind = rng.choice([-1, 1], 200)
    leaning = np.outer(kind, [0.6, 0.6, -0.6, -0.6, *[0] * 8])
    scores = 3 + rng.normal(size=(200, 1)) + leaning + rng.normal(scale=0.5, size=(200, 12))
    (offered,) = other_groupings(*clustered(pd.DataFrame(scores.round().clip(1, 5)).add_prefix("Q"), 2))
    assert offered.view == "beyond_overall"
    assert adjusted_rand_score(kind, offered.clustering.labels) > 0.6


@pytest.mark.parametrize("split", [False, True])
def test_the_picture_has_a_gap_only_if_the_ratings_do(clustered, split):
    table = one_trait(split=split, seed=0)
    across = positions(*clustered(table, 2))[:, 0]
    assert np.corrcoef(across, table.mean(axis=1))[0, 1] > 0.98
    middle = np.mean(abs(across - across.mean()) < across.std() / 3)
    assert middle < 0.02 if split else middle > 0.15


@pytest.mark.parametrize("n_clusters", [1, 2, 3])
def test_the_picture_places_those_asked_for_among_their_own(clustered, n_clusters):
    features, settings, clustering = clustered(grouped(3, seed=0)[0], n_clusters, replace(USUAL, view="text"))
    rows = np.arange(1, 170, 2)
    points, labels = positions(features, settings, clustering, rows), clustering.labels[rows]
    assert points.shape == (85, 2)
    assert np.isfinite(points).all()
    centres = np.array([points[labels == cluster].mean(axis=0) for cluster in range(n_clusters)])
    assert np.mean(np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1) == labels) > 0.9


def test_the_animated_run_is_one_that_the_consensus_used(read_table, monkeypatch):
    features, used = build_features(read_table(grouped(3, seed=0)[0])), []
    original = consensus.Runs.positions
    monkeypatch.setattr(consensus.Runs, "positions", lambda *args: used.append(original(*args)) or used[-1].copy())
    order = np.argsort(fit(features, USUAL).arrangement.rows)
    last = np.sqrt(em_run(features, USUAL).memberships[-1])
    assert any(np.allclose(batch[order, :8], last, atol=1e-3) for batch in used)
    assert em_run(features, replace(USUAL, method="kmeans")) is None


def test_the_suggestion_reuses_the_fit(clustered, monkeypatch):
    features, settings, _clustering = clustered(grouped(3, seed=0)[0], 3)
    monkeypatch.delattr(consensus.Runs, "positions")
    assert suggest(features, settings).n_clusters == 3


@pytest.mark.parametrize(
    ("method", "said", "unsaid"),
    [("consensus", "cosine of their weighted answers", "merged"), ("plsi", "merged", "spectral clustering")],
)
def test_the_description_is_of_the_method_that_ran(clustered, method, said, unsaid):
    found = clustered(grouped(3, seed=0)[0], 3, replace(USUAL, method=method))
    assessment = assess(*found)
    paragraph = describe_clustering(*found, None, assessment).paragraph
    assert said in paragraph
    assert unsaid not in paragraph
    assert f"{assessment.gap:.2f}" in paragraph
    saved_earlier = describe_clustering(*found, None, replace(assessment, gap=None, gap_needed=None)).paragraph
    assert "0.1.0" in saved_earlier
    assert said not in saved_earlier
