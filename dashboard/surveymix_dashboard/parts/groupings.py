"""The other groupings that a survey holds, each with a button that adopts it."""

from dataclasses import replace

import streamlit as st

from surveymix.evaluation.views import VIEW_NAMES, other_groupings
from surveymix.language import _
from surveymix.models.records import View
from surveymix.study.clusters import Clusters
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import cards, sliders


def in_use(desk: Desk) -> None:
    """Say so if the clusters are of an adopted grouping, and offer the way back."""
    view = desk.decisions.clustering.view
    if view != "all":
        with st.container(horizontal=True, vertical_alignment="center", key="view_in_use"):
            st.caption(_("Grouping in use: {name}", name=str(VIEW_NAMES[view])), width="content")
            st.button(
                _("Group by all the answers again"), "view_all", type="tertiary", on_click=act(_adopt, desk, "all")
            )


def show(desk: Desk, result: Clusters) -> None:
    label = _("Looking for other groupings")
    others = session.watched(label, other_groupings, result.features, result.settings, result.clustering)
    if not others:
        st.info(_("No other grouping both differs from this one and holds up as more than chance."))
    for other in others:
        choices = replace(desk.decisions.clustering, view=other.view, n_clusters=None)
        roster = desk.decisions.roster.remember(result.members)  # so that it shows the numbers it will have
        offered = Clusters(desk.study.decide(clustering=choices, roster=roster), other.clustering)
        name = str(VIEW_NAMES[other.view])
        with st.container(border=True, key=f"grouping_{other.view}"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{literal(name)}** · {literal(other.assessment.headline)}", width="stretch")
                adopt = act(_adopt, desk, other.view)
                st.button(_("Use this grouping"), f"adopt_{other.view}", on_click=adopt)
            cards.listing(session.watched(_("Describing the clusters"), offered.cards))


def _adopt(desk: Desk, view: View) -> None:
    sliders.change(desk, view=view, n_clusters=None)
    st.session_state.pop("clusters:" + _("Cluster by cluster"), None)  # back to the cards
