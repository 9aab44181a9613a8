import numpy as np
import pytest

from surveymix.charts import theme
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
    figure = animated_simplex([1, 4, 16], path, labels, (1, 2), str)
    assert [frame.name for frame in figure.frames] == ["1", "4", "16"]
    assert figure.frames[2].data[1].x == pytest.approx(positions(path[2, 1::2])[:, 0])
    assert figure.frames[2].data[1].hovertext is None
