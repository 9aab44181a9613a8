"""One part of the Summary page: its findings, each with a way to its evidence."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from surveymix.facts.records import Part, Point, Requests
from surveymix.language import _
from surveymix.narrative.findings import Finding
from surveymix.reading.doubts import without_repeats
from surveymix.reports.document import Lines, Text
from surveymix.reports.sections import summary
from surveymix.reports.web import blocks_html
from surveymix.study.reporting import Results
from surveymix_dashboard import pages
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw, refusals
from surveymix_dashboard.parts import checker, evidence, report_edits


def show(desk: Desk, results: Results, part: Part, place: DeltaGenerator) -> int:
    """Draw the part in its place, and say how many findings it has."""
    with place, refusals():
        return _part(desk, results, part, st.session_state.get("is_editing", False))
    return 0


def verdict(results: Results) -> None:
    """Whether there are kinds of respondent. It is known long before their names are."""
    if results.clusters and not without_repeats(results.survey):
        label = _("Kinds of respondent: {verdict}", verdict=results.clusters.assessment.headline)
        st.page_link(pages.script("clusters"), label=label, icon=":material/scatter_plot:")


def _part(desk: Desk, results: Results, part: Part, is_editing: bool) -> int:
    shown = results.findings(part)
    if shown:
        st.subheader(summary.heading(results, part), anchor=False)
        if note := summary.part_note(results, part, shown):
            draw(Text(note, "note"))
        picture = summary.picture(results, part)
        left, right = st.columns([5, 2]) if picture else (st.container(), None)
        with left, st.container(gap="xsmall"):
            for finding in shown:
                _line(desk, results, finding)
                if is_editing:
                    report_edits.controls(desk, results, shown, finding)
        if picture and right:
            right.html(blocks_html([picture]))
    if is_editing:
        report_edits.dropped(desk, results, part)
    return len(shown)


def _line(desk: Desk, results: Results, finding: Finding) -> None:
    state = st.session_state
    has_evidence = finding.fact is not None and not isinstance(finding.fact, Requests)
    is_open = state.get("opened_finding") == finding.key
    with st.container(key=f"finding_{finding.key}", horizontal=True, vertical_alignment="top", wrap=False):
        st.html(blocks_html([Lines((summary.line_of(finding),))]), width="stretch")
        if isinstance(finding.fact, Point):
            checker.button(desk, finding.fact.theme, finding.key)
        if has_evidence:
            st.button(
                _("Evidence"),
                f"evidence_{finding.key}",
                type="tertiary",
                icon=":material/expand_less:" if is_open else ":material/expand_more:",
                on_click=state.update,
                kwargs={"opened_finding": None if is_open else finding.key},
            )
    report_edits.notice(desk, finding)
    if is_open and has_evidence:
        with st.container(border=True):
            evidence.show(desk, results, finding)
