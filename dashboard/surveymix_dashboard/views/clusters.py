"""Clusters: who is in my class?"""

import streamlit as st

from surveymix.evaluation.views import possible_views
from surveymix.language import _
from surveymix_dashboard import pages, session
from surveymix_dashboard.display import ASSETS, literal, tabs
from surveymix_dashboard.parts import cards, coates, groupings, pictures, reader, sliders, verdict

desk = session.desk()
st.html(ASSETS / "cards.css")
st.html(ASSETS / "clusters.css")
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
groupings.in_use(desk)


def show_clusters() -> None:
    glance = st.container()
    left, right = st.columns([5, 4], gap="medium") if result.settings.uses_states else (st.container(), None)
    with left:
        pictures.clusters(result)
    shown = session.watched(_("Describing the clusters"), result.cards)
    with glance:
        cards.at_a_glance(desk, result, shown)
    sections = {_("Cluster by cluster"): cards.show}
    if not verdict.has_no_groups(result) and len(possible_views(result.features, result.settings)) > 1:
        sections[_("Other groupings")] = groupings.show
    if result.settings.method == "coates":
        sections[_("Options kept and dropped")] = coates.attributes
    if len(sections) > 1:
        tabs("clusters", sections, desk, result)
    else:
        cards.show(desk, result)
    if right:  # the slower parts come last, so that the clusters never wait for them
        with right:
            pictures.one_run(result)


if verdict.has_no_groups(result):
    st.page_link(pages.script("summary"), label=_("Read about the respondents as a whole"), icon=":material/summarize:")
    # Another way of grouping may hold where this one does not.
    if (others := st.expander(_("Other groupings"), key="others", on_change="rerun")).open:
        with others:
            groupings.show(desk, result)
    if (folded := st.expander(_("The clusters, for reference"), key="reference", on_change="rerun")).open:
        with folded:
            show_clusters()
else:
    show_clusters()
reader.show(result)
if not assessed:
    verdict.awaited(result)
    st.rerun()
