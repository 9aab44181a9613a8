"""Clusters: who is in my class?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.display import literal, tabs
from surveymix_dashboard.parts import cards, details, pictures, questions, reader, sliders, verdict

desk = session.desk()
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

found, unplaced = result.clustering.n_clusters, int((result.labels < 0).sum())
facts = []
if unplaced:
    facts.append(_("{count:,} with nothing usable", count=unplaced))
if found < (desk.decisions.clustering.n_clusters or 0):
    facts.append(_("Only {count} of the clusters asked for have members", count=found))
heading.caption(literal(" · ".join([*facts, *map(str, result.survey.notes)])))
verdict.show(assessed)


def show_clusters() -> None:
    with session.working(_("Describing the clusters")):
        cards.at_a_glance(result)
    cards.offer_renumbering(desk, result)
    left, right = (
        st.columns([5, 4], gap="medium") if desk.decisions.clustering.settings.uses_states else (st.container(), None)
    )
    with left:
        pictures.clusters(result)
    sections = {
        _("Cluster by cluster"): cards.show,
        _("Side by side"): details.heat_map,
        _("Profiles"): details.profiles,
    }
    if desk.decisions.clustering.method == "coates":
        sections[_("Options kept and dropped")] = details.attributes
    tabs("clusters", sections, desk, result)
    if right:  # the slower parts come last, so that the clusters never wait for them
        with right:
            pictures.one_run(result)


if verdict.has_no_groups(result):
    st.subheader(_("The class as a whole"), anchor=False)
    questions.totals(desk)
    if (folded := st.expander(_("The clusters, for reference"), key="reference", on_change="rerun")).open:
        with folded:
            show_clusters()
else:
    show_clusters()
reader.show(result)
if not assessed:
    verdict.awaited(result)
    st.rerun()
