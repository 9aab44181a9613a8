"""One card a cluster, with a name to edit, words to click and quotes to swap."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import streamlit as st

from surveymix.language import _
from surveymix.narrative.clusters.records import Card
from surveymix.study.clusters import Clusters
from surveymix.wording import listed, quoted
from surveymix_dashboard import pages
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import badge, component, literal, rendered
from surveymix_dashboard.parts import reader


def listing(cards: Sequence[Card]) -> None:
    rows = (f'{badge(card.number)}<b dir="auto">{escape(card.name)}</b><span>{card.size_text}</span>' for card in cards)
    st.html(f'<div class="sm cluster-list">{"".join(rows)}</div>')


def at_a_glance(desk: Desk, result: Clusters, cards: Sequence[Card]) -> None:
    listing(cards)
    with st.container(horizontal=True, key="cluster_actions"):
        look: dict[str, Any] = {"type": "tertiary", "icon": ":material/compare_arrows:"}
        if len(cards) > 1 and st.button(_("Compare them question by question"), "compare_clusters", **look):
            desk.revise("compare", source="clusters", by=None)
            st.switch_page(pages.script("compare"))
        # Numbers stay with their groups while the sliders move, which leaves gaps that puzzle a report's reader.
        if max(result.numbers) > len(result.numbers):
            label = _("Renumber the clusters from 1")
            renumber = act(desk.decide, roster=desk.decisions.roster.renumber(result.members))
            st.button(label, "renumber", icon=":material/format_list_numbered:", type="tertiary", on_click=renumber)


def show(desk: Desk, result: Clusters) -> None:
    if waiting := desk.decisions.roster.waiting_names(result.members):
        st.caption(literal(_("Kept for when their groups come back: {names}", names=listed(map(quoted, waiting)))))
    body = component("card", html='<div class="card"></div>', isolate_styles=False)
    for card in result.cards():
        with st.container(border=True):
            _card(desk, result, card, body)


def _card(desk: Desk, result: Clusters, card: Card, body: Callable[..., object]) -> None:
    def edit(**changes: Any) -> None:
        """An edit belongs to the group that the user was looking at."""
        desk.decide(roster=desk.decisions.roster.edit(result.members, card.cluster, **changes))

    def swap() -> None:
        quotes = card.swapped(st.session_state[key].swap["position"])
        edit(quotes=[(int(result.survey.rows[row]), title) for row, title in quotes])

    def read_word() -> None:
        reader.ask(reader.Request(card.number, word=st.session_state[key].word))

    key = f"card_{card.number}"
    with st.container(horizontal=True, vertical_alignment="center", key=f"heading_{card.number}"):
        st.html(badge(card.number), width="content")
        st.text_input(
            _("Name of cluster {number}", number=card.number),
            label_visibility="collapsed",
            icon=":material/edit:",
            autocomplete="off",
            # A box of its own for each clustering, so that a name in transit cannot land on another group.
            **bind(f"name_{card.number}_{id(result.clustering)}", card.name, lambda name: edit(name=name)),
        )
        st.html(card.size_text, width="content")
        read = (reader.Request(card.number),)
        st.button(_("Read them"), f"read_{card.number}", icon=":material/menu_book:", on_click=reader.ask, args=read)
    hints = {"wordHint": _("Show the sentences with this word"), "swapHint": _("Show another quote")}
    body(
        data={"html": rendered("card.html", card=card), **hints}, key=key, on_word_change=read_word, on_swap_change=swap
    )
