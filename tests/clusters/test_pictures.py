from itertools import combinations

import numpy as np
import pandas as pd
import pytest

import surveymix
from surveymix.charts import simplex, theme
from surveymix.charts.cluster_map import BADGE, HEIGHT, cluster_map, map_figure
from surveymix.charts.simplex import animated_simplex, corners, positions


def random_memberships(*shape):
    return np.random.default_rng(0).dirichlet(np.ones(shape[-1]), shape[:-1])


def test_no_two_clusters_look_alike():
    assert len({(theme.colour(number), theme.symbol(number)) for number in range(1, 65)}) == 64


def test_plotly_gets_no_markup_from_users_and_no_upload_button():
    assert theme.plain("<a href=x>$a$ %{y}\nb") == "&lt;a href=x&gt;&#36;a&#36; &#37;{y}<br>b"
    assert theme.plotly_config()["showSendToCloud"] is False


@pytest.mark.parametrize("count", [3, 4, 7])
def test_a_sure_member_sits_on_its_corner_and_an_undecided_one_in_the_middle(count):
    assert positions(np.eye(count)) == pytest.approx(corners(count), abs=1e-6)
    assert positions(np.full((1, count), 1 / count)) == pytest.approx(0, abs=1e-6)


def test_points_on_a_line_are_spread_and_keep_their_height():
    path = positions(random_memberships(3, 50, 2))
    assert len(set(path[0, :, 1])) == 50
    assert (path[0, :, 1] == path[2, :, 1]).all()


def test_each_frame_is_a_step_and_carries_no_hover_text():
    path, labels = random_memberships(3, 20, 4), np.arange(20) % 2
    figure = animated_simplex([1, 4, 16], path, labels, (1, 2))
    assert [frame.name for frame in figure.frames] == ["1", "4", "16"]
    assert figure.frames[2].data[1].x == pytest.approx(positions(path[2, 1::2])[:, 0])
    assert figure.frames[2].data[1].hovertext is None


def picture_of(table, n_clusters):
    result = surveymix.cluster(surveymix.read_survey(table, dict.fromkeys(table, "rating")), n_clusters)
    assert result.verdict != "none"
    picture = cluster_map(result)
    return result, picture, picture.rows


def ratings(traits, seed=0):
    noise = np.random.default_rng(seed).normal(0, 0.7, (len(traits), 8))
    return pd.DataFrame((3 + traits[:, None] + noise).round().clip(1, 5).astype(int)).add_prefix("Rating ")


def share_between(picture):
    """Of the people in the middle third of the way from one cluster's centre to the other's."""
    low, high = sorted(x for x, _y in picture.centres.values())
    return np.mean(abs(picture.points[:, 0] - (low + high) / 2) < (high - low) / 6)


def test_a_smooth_scale_is_drawn_with_no_gap_and_two_kinds_with_one():
    result, smooth, _rows = picture_of(ratings(np.random.default_rng(1).normal(0, 0.9, 200)), 2)
    assert result.assessment.is_scale and "one scale" in smooth.caption
    assert share_between(smooth) > 0.1
    result, apart, _rows = picture_of(ratings(np.tile([-1.3, 1.3], 100)), 2)
    assert not result.assessment.is_scale and "one scale" not in apart.caption
    assert share_between(apart) < 0.02


@pytest.mark.parametrize("n_clusters", [2, 3])
def test_a_point_knows_its_row_only_on_the_users_own_screen(n_clusters):
    result, picture, rows = picture_of(ratings(np.tile([-1.5, 0, 1.5], 30)), n_clusters)
    assert sorted(rows) == list(range(90)) and (np.diff(picture.points[:, 0]) >= 0).all()
    assert (picture.points > 0).all() and (picture.points < [1, HEIGHT]).all()
    for trace in map_figure(picture).data:
        assert set(result.labels[list(trace.customdata)]) == {int(trace.name) - 1}
        assert trace.marker.color == theme.colour(int(trace.name))


def test_a_large_survey_is_drawn_as_a_stated_sample(monkeypatch):
    monkeypatch.setattr(simplex, "MOST_POINTS", 50)
    picture = picture_of(ratings(np.tile([-1.3, 1.3], 40)), 2)[1]
    assert len(picture.points) == 50 and "50 of 80" in picture.caption


def test_no_number_covers_another_where_clusters_overlap():
    table = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (60, 4))).add_prefix("Q")
    result = surveymix.cluster(surveymix.read_survey(table, dict.fromkeys(table, "rating")), 16, method="kmeans")
    places = np.array(list(cluster_map(result).centres.values()))
    assert min(abs(one - other).max() for one, other in combinations(places, 2)) >= BADGE
