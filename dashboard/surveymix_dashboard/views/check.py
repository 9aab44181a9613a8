"""Check: can I defend this?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import results, session
from surveymix_dashboard.display import column_choices, tabs
from surveymix_dashboard.parts import checks, sliders, verdict

work = session.workspace()
heading, choice = st.columns([3, 2], vertical_alignment="bottom")
heading.title(_("Can I defend this?"), anchor=False)
choice.selectbox(
    _("Column with the true groups, if there is one"),
    column_choices((question for question in work.loaded.questions if question.role != "text"), work.known_column),
    index=None,
    placeholder=_("None known"),
    help=_("The clusters are scored against this column, so it stays out of the model."),
    **session.field("known_column"),
)
result = results.assessed(sliders.clustered(work))
verdict.show(result.assessed)

sections = {
    _("Stability and S"): checks.steadiness,
    _("Choices and text"): checks.choices_and_text,
    _("States (K)"): checks.states,
}
if work.known_column:
    sections = {_("Against the true groups"): checks.against_known, _("Methods compared"): checks.methods, **sections}
tabs("check", sections, work, result)
