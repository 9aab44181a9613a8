"""Summary: the report's first page, live."""

import streamlit as st

from surveymix.facts.records import Part
from surveymix.language import _
from surveymix.reports.sections.summary import default_title, has_coded_names, nothing_notable, responses
from surveymix.study.comparing import column_of
from surveymix.study.reporting import Results
from surveymix_dashboard import pages, session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.display import ASSETS, literal, refusals
from surveymix_dashboard.parts import concerns, doubts, exports, findings, report_edits

desk, state = session.desk(), st.session_state
st.html(ASSETS / "summary.css")

with st.container(key="summary"):
    outline = Results(desk.study)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(literal(outline.edits.title or default_title(outline)), anchor=False)
        is_editing = state.get("is_editing", False)
        st.toggle(_("Edit"), **bind("editing", is_editing, lambda on: state.update(is_editing=on)))
        exports.button(desk.study, ".docx", _("Word report"), "report", key="summary")
    st.caption(literal(responses(outline)))
    doubts.show(desk)
    if has_coded_names(outline):
        advice = _("The questions go by codes. Give them names that your readers will know, on the Data page.")
        st.page_link(pages.script("data"), label=advice, icon=":material/edit_note:")
    if is_editing:
        report_edits.title(desk, default_title(outline))

    private = st.container()
    # Every part has its place from the start, and is drawn as soon as it is ready: the quickest first.
    places = {part: st.container(key=f"part_{part}", gap="xsmall") for part in outline.parts}
    verdict = st.empty()
    report_edits.actions(desk, is_editing)

    def fill(label: str, *parts: Part) -> int:
        with session.working(label) as progress:
            return sum(findings.show(desk, Results(desk.study, progress), part, places[part]) for part in parts)

    n_shown = fill(_("Counting the answers"), "ratings")
    with session.working(_("Looking for kinds of respondent")) as progress, verdict:
        findings.verdict(Results(desk.study, progress))
    n_shown += fill(_("Finding the themes"), "praise", "complaints", "topics", "requests")
    with private, refusals():
        concerns.show(desk, column_of(desk.study))
    if outline.themes and not outline.themes[0].with_model:
        missing = _(
            "Without the sentence model, comments are sorted by their spelling alone, so points made in other words are"
            " missed and counts are low."
        )
        places["praise"].info(missing)
    n_shown += fill(_("Comparing the groups"), "differences")
    n_shown += fill(_("Looking for kinds of respondent"), "clusters")
    if not n_shown:
        places["ratings"].info(nothing_notable())
