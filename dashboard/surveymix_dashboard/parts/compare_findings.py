"""What the sections of the Compare page show alike."""

from collections.abc import Iterable, Sequence

import streamlit as st

from surveymix.comparison.counting import Tally
from surveymix.comparison.findings import Difference, leading
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.comparisons import make_up, verdict
from surveymix.narrative.differences import evidence, sentence
from surveymix.reading.answers import told_apart
from surveymix.reports.document import Text
from surveymix_dashboard.display import draw, literal
from surveymix_dashboard.parts import fields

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


def pick_question(name: str, tallies: Sequence[Tally], names: Iterable[str], default: Tally) -> Tally:
    """Offer the tallies under their names, and return the chosen one."""
    named = dict(zip(told_apart(names), tallies, strict=True))
    usual = next(text for text, one in named.items() if one is default)
    return named[fields.pick(name, _("Question"), list(named), usual, width=520)]
