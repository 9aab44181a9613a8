"""What the sections of the Compare page show alike."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TypeVar

import streamlit as st

from surveymix.comparison.findings import Difference, leading
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.comparisons import make_up, verdict
from surveymix.narrative.differences import evidence, sentence
from surveymix.reports.document import Block, Text
from surveymix.reports.web import blocks_html
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import literal

T = TypeVar("T")

MOST_LISTED = 200


def findings(name: str, comparison: Comparison, most: int = 5) -> None:
    """Show the few differences that hold, then those that may be chance, and all of them on request."""
    with st.container(key=f"findings_{name}", gap="small"):
        sentences(comparison.lead(most))
        if comparison.clear:
            st.caption(literal(f"{verdict(comparison)} {make_up(comparison)}"))
        else:
            st.markdown(literal(verdict(comparison)))
        if possible := comparison.lead_possible():
            st.markdown("**" + _("Worth a look, but not certain") + "**")
            sentences(possible)
        if comparison.untested:
            st.markdown("**" + _("What formed the groups") + "**")
            sentences(leading(comparison.untested, 3))
    everything = [*comparison.clear, *comparison.possible, *comparison.untested]
    if not everything:
        return
    folded = st.expander(_("All differences, with their statistics"), key=f"all_{name}", on_change="rerun")
    if folded.open:
        with folded:
            for one in everything[:MOST_LISTED]:
                draw(Text(sentence(one), "bullet"), Text(evidence(one), "note"))
            if len(everything) > MOST_LISTED:
                sizes = {"shown": MOST_LISTED, "total": len(everything)}
                st.caption(_("The first {shown:,} of {total:,}. The download has them all.", **sizes))


def sentences(differences: Iterable[Difference]) -> None:
    draw(*(Text(sentence(one), "bullet") for one in differences))


def draw(*blocks: Block) -> None:
    """Show some of a report's blocks, on a page that has their stylesheet."""
    if blocks:
        st.html(blocks_html(blocks))


def pick(name: str, label: str, options: Mapping[str, T], default: T) -> T:
    """Show a list that only changes the view, and return its choice, which is kept while it is on offer."""
    chosen = st.session_state.get(f"picked_{name}", "")
    if chosen not in options:
        chosen = next(text for text, value in options.items() if value is default or value == default)
    store = partial(st.session_state.__setitem__, f"picked_{name}")
    st.selectbox(label, options, width=520, **bind(name, chosen, store, options))
    return options[chosen]
