import lxml.html
import numpy as np
import pytest

from surveymix.charts import theme
from surveymix.charts.fragments import card_html
from surveymix.charts.simplex import MOST_POINTS, animated_simplex, corners, nudged_positions, positions, simplex_figure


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


def test_sure_members_are_nudged_apart_but_stay_by_their_corner_and_inside():
    points = nudged_positions(np.tile([1.0, 0, 0], (40, 1)))
    shares = np.linalg.solve(np.vstack([corners(3).T, np.ones(3)]), np.vstack([points.T, np.ones(40)]))
    assert len(np.unique(points.round(2), axis=0)) == 40
    assert shares.min() >= 0 and shares[0].min() > 0.75


def test_points_on_a_line_are_spread_and_keep_their_height():
    path = positions(random_memberships(3, 50, 2))
    assert len(set(path[0, :, 1])) == 50
    assert (path[0, :, 1] == path[2, :, 1]).all()


def test_corners_follow_numbers_and_a_point_knows_its_row():
    labels = np.array([0, -1, 1, 2])
    figure = simplex_figure(np.eye(3)[labels], labels, (4, 1, 2), ["<b>", "y", "z"], labels == 1, selectable=True)
    fourth, first, _second = figure.data[1:]
    assert (first.x[0], first.y[0]) == pytest.approx((0, 0.8), abs=0.15)
    assert (first.customdata, first.marker.symbol) == ((2,), ("circle-open",))
    assert fourth.marker.color == theme.colour(4)
    assert "&lt;b&gt;" in figure.layout.annotations[2].text


def test_a_large_survey_is_drawn_as_a_stated_sample_without_answers():
    memberships = random_memberships(5000, 3)
    figure = simplex_figure(memberships, memberships.argmax(axis=1), (1, 2, 3), "abc")
    assert sum(len(trace.x) for trace in figure.data[1:]) == MOST_POINTS
    assert "2,000 of 5,000" in figure.layout.annotations[-1].text
    assert all(trace.hovertext is trace.customdata is None for trace in figure.data)


def test_each_frame_is_a_step_and_carries_no_hover_text():
    path, labels = random_memberships(3, 20, 4), np.arange(20) % 2
    figure = animated_simplex([1, 4, 16], path, labels, (1, 2), str)
    assert [frame.name for frame in figure.frames] == ["1", "4", "16"]
    assert figure.frames[2].data[1].x == pytest.approx(positions(path[2, 1::2])[:, 0])
    assert figure.frames[2].data[1].hovertext is None


def test_a_page_can_leave_out_the_header(result):
    card = result.cards()[0]
    whole, bare = card_html(card), card_html(card, header=False)
    assert len(lxml.html.fromstring(whole).xpath("//blockquote")) == 3
    assert card.name in whole and card.name not in bare
