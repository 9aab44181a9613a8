"""What the sections of the Compare page show alike."""

from collections.abc import Iterable, Mapping
from functools import partial
from html import escape
from typing import TypeVar

import streamlit as st

from surveymix.charts.comparison_html import chart_html
from surveymix.charts.comparison_records import Chart, Dots, Grid
from surveymix.comparison.findings import Difference, leading
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.differences import evidence, make_up, sentence, verdict
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import literal

T = TypeVar("T")

MOST_LISTED = 200


def findings(name: str, comparison: Comparison, most: int = 5) -> None:
    """The few that hold, then apart from them those that may be chance, and all of them on request."""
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
            sentences(everything[:MOST_LISTED], with_evidence=True)
            if len(everything) > MOST_LISTED:
                st.caption(
                    _(
                        "The first {shown:,} of {total:,}. The download has them all.",
                        shown=MOST_LISTED,
                        total=len(everything),
                    )
                )


def sentences(differences: Iterable[Difference], with_evidence: bool = False) -> None:
    items = [
        escape(sentence(one)) + (f'<br><small class="sm-note">{escape(evidence(one))}</small>' if with_evidence else "")
        for one in differences
    ]
    if items:
        st.html(f'<ul class="sm smc-findings">{"".join(f"<li>{item}</li>" for item in items)}</ul>')


def draw(*charts: Chart) -> None:
    st.html("".join(map(chart_html, charts)))


def draw_beside(*charts: Chart) -> None:
    """Side by side, unless one of them needs the page's width."""
    if len(charts) < 2 or any(isinstance(one, Grid) or (isinstance(one, Dots) and one.is_trend) for one in charts):
        draw(*charts)
        return
    for column, chart in zip(st.columns(len(charts), gap="large"), charts, strict=True):
        column.html(chart_html(chart))


def pick(name: str, label: str, options: Mapping[str, T], default: T) -> T:
    """A list that only changes the view. The choice is remembered by its label for as long as that is on offer."""
    chosen = st.session_state.get(f"picked_{name}", "")
    if chosen not in options:
        chosen = next(text for text, value in options.items() if value is default or value == default)
    store = partial(st.session_state.__setitem__, f"picked_{name}")
    st.selectbox(label, options, width=520, **bind(name, chosen, store, options))
    return options[chosen]
