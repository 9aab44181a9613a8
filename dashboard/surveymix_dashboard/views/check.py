"""Check: can I defend this?"""

import streamlit as st

from surveymix.language import _
from surveymix.wording import quoted
from surveymix_dashboard import session
from surveymix_dashboard.display import literal, tabs
from surveymix_dashboard.parts import checks, fields, known, sliders, verdict

desk = session.desk()
heading, choice = st.columns([3, 2], vertical_alignment="bottom")
heading.title(_("Can I defend this?"), anchor=False)
with choice:
    fields.column(
        "known_column",
        _("Column with the true groups, if there is one"),
        (one.title for one in desk.study.survey.questions if one.role != "text"),
        desk.study.known_column,
        lambda title: desk.decide(known_column=title),
        help=_("The clusters are scored against this column, so it stays out of the model."),
    )
result = sliders.clustered(desk)
if desk.study.known_column and desk.study.survey.roles != desk.study.decide(known_column=None).survey.roles:
    st.caption(
        literal(
            _(
                "{column} was one of the questions that shaped the clusters. Choosing it took it out of the model, "
                "so the clusters may have changed, on every page.",
                column=quoted(desk.study.known_column),
            )
        )
    )
verdict.show(verdict.awaited(result))

sections = {
    _("Stability and S"): checks.stability_and_size,
    _("Choices and text"): checks.choices_and_text,
    _("K and the seed"): checks.states,
}
if desk.study.known_column:
    sections = {_("Against the true groups"): known.scored, _("Methods compared"): known.methods, **sections}
tabs("check", sections, desk, result)
