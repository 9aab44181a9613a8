"""The two pictures of the Clusters page: where the people lie, and one real run of EM."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from surveymix.cache import stage
from surveymix.charts.cluster_map import map_and_rows, map_figure
from surveymix.charts.simplex import animated_simplex
from surveymix.features.records import Features
from surveymix.features.sampling import sample_of
from surveymix.language import _
from surveymix.models.em import EMPath
from surveymix.models.paper import em_path
from surveymix.models.records import Settings
from surveymix.study.clusters import Clusters
from surveymix.wording import sentences
from surveymix_dashboard.display import chart
from surveymix_dashboard.parts import answers, reader

HEIGHT = 310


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
    chart(_one_run(result), "em-run")
    said = [
        _("Press ▶ to watch one real EM run sort people into K = {states} states.", states=result.settings.n_states)
    ]
    if result.settings.method == "consensus":
        said.append(_("The clusters combine many such runs."))
    if (fitted := len(_path(result.features, result.settings)[1])) < len(result.survey):
        said.append(_("This run uses a random {count:,} responses.", count=fitted))
    st.caption(sentences(said))


def _one_run(result: Clusters) -> go.Figure:
    path, rows = _path(result.features, result.settings)
    figure = animated_simplex(path.steps, path.memberships, result.labels[rows], result.numbers, selectable=True)
    figure.add_annotation(text=_("One EM run"), xref="paper", yref="paper", x=0, y=1, showarrow=False)
    return at_last_step(answers.with_hover(figure, result.survey, result.features, rows))


def at_last_step(animation: go.Figure) -> go.Figure:
    """Shows where the run ended until it is played; its start is only a dot in the middle."""
    last = animation.frames[-1]
    for trace, points in zip(last.traces, last.data, strict=True):
        animation.data[trace].update(x=points.x, y=points.y)
    animation.layout.sliders[0].update(active=len(animation.frames) - 1, x=0.28, len=0.72)
    return animation.update_layout(height=HEIGHT, margin_t=0, margin_b=100)


@stage(6)
def _path(features: Features, settings: Settings) -> tuple[EMPath, np.ndarray]:
    sample, rows = sample_of(features)
    return em_path(sample, settings, frames=24), rows
