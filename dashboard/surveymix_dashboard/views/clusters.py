"""Clusters: who is in my class?"""

from pathlib import Path

import streamlit as st

from surveymix.charts.cards import stylesheet
from surveymix.language import _
from surveymix_dashboard import pages, session
from surveymix_dashboard.display import literal, tabs
from surveymix_dashboard.parts import cards, coates, pictures, reader, sliders, verdict

desk = session.desk()
st.html(stylesheet())
st.html(Path(__file__).parents[1] / "assets" / "clusters.css")
heading, search = st.columns([5, 2], vertical_alignment="center")
heading = heading.container(horizontal=True, vertical_alignment="center", key="title")
heading.title(_("Who answered?"), anchor=False, width="content")
with search:
    reader.search_box()

result = sliders.clustered(desk)
if st.session_state.get("had_no_groups"):  # another such verdict is likely, so the page does not flash the clusters
    verdict.awaited(result)
assessed = result.assessed
st.session_state.had_no_groups = verdict.has_no_groups(result)

facts = []
if unplaced := int((result.labels < 0).sum()):
    facts.append(_("{count:,} with nothing usable", count=unplaced))
if result.clustering.n_clusters < (desk.decisions.clustering.n_clusters or 0):
    facts.append(_("Only {count} of the clusters asked for have members", count=result.clustering.n_clusters))
heading.caption(literal(" · ".join(facts)))
verdict.show(assessed)


def show_clusters() -> None:
    glance = st.container()
    left, right = st.columns([5, 4], gap="medium") if result.settings.uses_states else (st.container(), None)
    with left:
        pictures.clusters(result)
    shown = session.watched(_("Describing the clusters"), result.cards)
    with glance:
        cards.at_a_glance(desk, result, shown)
    sections = {_("Cluster by cluster"): cards.show}
    if result.settings.method == "coates":
        sections[_("Options kept and dropped")] = coates.attributes
    tabs("clusters", sections, desk, result)
    if right:  # the slower parts come last, so that the clusters never wait for them
        with right:
            pictures.one_run(result)


if verdict.has_no_groups(result):
    st.page_link(pages.script("summary"), label=_("Read about the class as a whole"), icon=":material/summarize:")
    if (folded := st.expander(_("The clusters, for reference"), key="reference", on_change="rerun")).open:
        with folded:
            show_clusters()
else:
    show_clusters()
reader.show(result)
if not assessed:
    verdict.awaited(result)
    st.rerun()
