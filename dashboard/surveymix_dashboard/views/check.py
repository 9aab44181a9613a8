"""Check: can I defend this?"""

import streamlit as st

from surveymix.language import _
from surveymix.wording import quoted
from surveymix_dashboard import results, session
from surveymix_dashboard.display import column_choices, literal, tabs
from surveymix_dashboard.parts import checks, known, sliders, verdict

work = session.workspace()
heading, choice = st.columns([3, 2], vertical_alignment="bottom")
heading.title(_("Can I defend this?"), anchor=False)
choice.selectbox(
    _("Column with the true groups, if there is one"),
    column_choices((question for question in work.loaded.questions if question.role != "text"), work.known_column),
    index=None,
    placeholder=_("None known"),
    help=_("The clusters are scored against this column, so it stays out of the model."),
    **session.field("known_column", ()),
)
result = results.assessed(sliders.clustered(work))
if work.known_column and results.survey(work) is not work.survey:
    st.caption(
        literal(
            _(
                "{column} was one of the questions that shaped the clusters. Choosing it took it out of the model, "
                "so the clusters may have changed, on every page.",
                column=quoted(work.known_column),
            )
        )
    )
verdict.show(result.assessed)

sections = {
    _("Stability and S"): checks.steadiness,
    _("Choices and text"): checks.choices_and_text,
    _("K and the seed"): checks.states,
}
if work.known_column:
    sections = {_("Against the true groups"): known.scored, _("Methods compared"): known.methods, **sections}
tabs("check", sections, work, result)
