"""Compare: what differs between groups, and what changed?"""

import streamlit as st

from surveymix.language import _
from surveymix.study.comparing import has_groups, pairs_of
from surveymix.study.themes import are_at_hand, themes_in
from surveymix_dashboard import session
from surveymix_dashboard.display import tabs
from surveymix_dashboard.parts import compare_groups, compare_questions, reader

desk = session.desk()
st.title(_("What differs?"), anchor=False)

# The ratings never wait for the themes: those are found last, and then the page is drawn again with them.
has_themes = are_at_hand(desk.study)
sections = {
    _("Between groups"): compare_groups.show,
    _("Before and after"): compare_questions.before_and_after,
    _("What goes with the overall rating"): compare_questions.with_overall,
}
if pairs_of(desk.study) and not has_groups(desk.study):
    sections = {_("Before and after"): compare_questions.before_and_after} | sections
tabs("compare", sections, desk, has_themes)
reader.show()

if not has_themes:
    session.watched(_("Finding the themes, to compare them too"), themes_in, desk.study)
    if are_at_hand(desk.study):
        st.rerun()
