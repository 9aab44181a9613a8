"""The two pictures of the Clusters page: where the people lie, and one real run of EM."""

import plotly.graph_objects as go
import streamlit as st

from surveymix.charts.cluster_map import map_and_rows, map_figure
from surveymix.charts.simplex import animated_simplex
from surveymix.evaluation.picture import em_caption, em_run
from surveymix.language import _
from surveymix.study.clusters import Clusters
from surveymix.wording import sentences
from surveymix_dashboard.display import chart
from surveymix_dashboard.parts import answers, reader

HEIGHT = 350


def clusters(result: Clusters) -> None:
    def read_selected() -> None:
        points = st.session_state[key].selection.points
        if rows := tuple(point["customdata"] for point in points if "customdata" in point):
            reader.ask(reader.Request(rows=rows))

    picture, rows = map_and_rows(result)
    figure = answers.with_hover(map_figure(picture, rows), result.survey, result.features)
    key = f"map_{reader.times_closed()}"  # closing the reader lets go of the selection
    chart(figure.update_layout(height=HEIGHT, margin_t=0), "clusters", key=key, on_select=read_selected)
    st.caption(sentences([picture.caption, _("Click a point, or draw around several, to read them.")]))


def one_run(result: Clusters) -> None:
    run = em_run(result.features, result.settings)
    if run is None:
        return
    labels = result.labels[run.rows]
    figure = animated_simplex(run.path.steps, run.path.memberships, labels, result.numbers)
    chart(at_last_step(answers.with_hover(figure, result.survey, result.features, run.rows)), "em-run")
    states = result.settings.n_states
    said = [_("Press ▶ to watch one real EM run sort people into K = {states} states.", states=states)]
    said.append(em_caption(result.settings))
    if len(run.rows) < len(result.survey):
        said.append(_("{drawn:,} of the {total:,} responses are drawn.", drawn=len(run.rows), total=len(result.survey)))
    st.caption(sentences(said))


def at_last_step(animation: go.Figure) -> go.Figure:
    """Shows where the run ended until it is played; its start is only a dot in the middle."""
    last = animation.frames[-1]
    for trace, points in zip(last.traces, last.data, strict=True):
        animation.data[trace].update(x=points.x, y=points.y)
    animation.layout.sliders[0].update(active=len(animation.frames) - 1, x=0.28, len=0.72)
    return animation.update_layout(height=HEIGHT, margin_t=0, margin_b=100)
