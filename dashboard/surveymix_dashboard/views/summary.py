"""Summary: the report's first page, live."""

from pathlib import Path

import streamlit as st

from surveymix.language import _
from surveymix.reports.sections.summary import default_title, nothing_notable, responses
from surveymix.reports.web import stylesheet
from surveymix.study.reporting import Results
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import literal, refusals
from surveymix_dashboard.parts import exports, findings, report_edits

desk, state = session.desk(), st.session_state
st.html(stylesheet())
st.html(Path(__file__).parents[1] / "assets" / "summary.css")

with st.container(key="summary"):
    outline = Results(desk.study)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(literal(outline.edits.title or default_title(outline)), anchor=False)
        is_editing = state.get("is_editing", False)
        st.toggle(_("Edit"), **bind("editing", is_editing, lambda on: state.update(is_editing=on)))
        exports.button(desk, ".docx", _("Word report"), "report", key="summary")
    st.caption(literal(responses(outline)))
    if is_editing:
        report_edits.title(desk, default_title(outline))

    # Every part has its place from the start. The ratings are drawn at once, and the slower parts as they are ready.
    places = {part: st.container(key=f"part_{part}", gap="xsmall") for part in outline.parts}
    rest = st.container()
    with rest:
        report_edits.actions(desk, is_editing)
    steps = {
        _("Counting the answers"): ["ratings"],
        _("Finding the themes"): ["praise", "complaints", "topics"],
        _("Comparing the groups"): ["differences"],
        _("Looking for kinds of respondent"): ["clusters"],
    }
    n_shown = 0
    for label, parts in steps.items():
        with session.working(label) as progress:
            results = Results(desk.study, progress)
            for part in (one for one in results.parts if one in parts):
                with places[part], refusals():
                    n_shown += findings.show(desk, results, part, is_editing)
    if not n_shown:
        places["ratings"].info(nothing_notable())
