"""The two pictures of the Clusters page: where the people lie, and one real run of EM."""

import streamlit as st

from surveymix.charts.cluster_map import cluster_map, map_figure
from surveymix.charts.simplex import HEIGHT, animated_simplex
from surveymix.evaluation.picture import em_run
from surveymix.language import _
from surveymix.models.consensus import RUNS
from surveymix.study.clusters import Clusters
from surveymix.wording import sentences
from surveymix_dashboard.display import chart
from surveymix_dashboard.parts import answers, reader


def clusters(result: Clusters) -> None:
    def read_selected() -> None:
        points = st.session_state[key].selection.points
        if rows := tuple(point["customdata"] for point in points if "customdata" in point):
            reader.ask(reader.Request(rows=rows))

    picture = cluster_map(result)
    figure = answers.with_hover(map_figure(picture), result.survey, result.features)
    key = f"map_{reader.times_closed()}"  # closing the reader lets go of the selection
    chart(figure.update_layout(height=HEIGHT, margin_t=0), "clusters", key=key, on_select=read_selected)
    st.caption(sentences([picture.caption, _("Click a point, or draw around several, to read them.")]))


def one_run(result: Clusters) -> None:
    run = em_run(result.features, result.settings)
    if run is None:
        return
    figure = animated_simplex(run.steps, run.memberships, result.labels[run.rows], result.numbers)
    chart(answers.with_hover(figure, result.survey, result.features, run.rows), "em-run")
    states = result.settings.n_states
    said = [_("Press ▶ to watch one real EM run sort people into K = {states} states.", states=states)]
    if result.settings.method == "consensus":
        said.append(
            _("This is the first of {runs} runs. People who often end in the same states form the clusters.", runs=RUNS)
        )
    else:
        said.append(_("The clusters are this run's states, with the most similar ones merged."))
    if len(run.rows) < len(result.survey):
        said.append(_("{drawn:,} of the {total:,} responses are drawn.", drawn=len(run.rows), total=len(result.survey)))
    st.caption(sentences(said))
