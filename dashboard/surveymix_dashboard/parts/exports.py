"""The buttons that write a study's exports, and the choices that shape the report."""

import streamlit as st

from surveymix.comparison.sources import offered_groupings
from surveymix.language import Message, _
from surveymix.narrative.edits import Section
from surveymix.reports.formats import WRITERS, Writers, download_name, export
from surveymix.study.comparing import column_of, comparing_by
from surveymix.study.faculty import terms_of
from surveymix.study.study import Study
from surveymix.wording import cited
from surveymix_dashboard import session
from surveymix_dashboard.binding import bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import downloads, fields

SECTION_NAMES: dict[Section, Message] = {
    "answers": Message("The answers, question by question"),
    "themes": Message("What they wrote"),
    "words": Message("Frequent words and their map"),
    "comparisons": Message("Comparisons"),
    "clusters": Message("Kinds of respondent"),
    "respondents": Message("Who answered"),
    "methods": Message("Methods"),
    "comments": Message("Appendix: every comment, by theme"),
}


def button(study: Study, suffix: str, label: str, kind: str, key: str = "", writers: Writers = WRITERS) -> None:
    """`kind` ends the file's name."""

    def write() -> tuple[str, bytes]:
        return download_name(study, kind, suffix), session.watched(
            _("Writing the file"), export, study, suffix, writers
        )

    downloads.button(key or suffix[1:], label, write, primary=suffix == next(iter(writers)))


def offer(desk: Desk, suffix: str, label: str, kind: str, about: str) -> None:
    with st.container(gap="xsmall"):
        button(desk.study, suffix, label, kind)
        st.caption(about)


def section(desk: Desk, name: Section, label: str) -> None:
    """Draw the tick box that puts a section into the reports."""

    def choose(is_wanted: bool) -> None:
        desk.decide(report=desk.decisions.report.choosing(name, is_wanted))

    st.checkbox(label, **bind(f"section_{name}", name in desk.decisions.report.shown, choose))


def sections(desk: Desk) -> None:
    st.markdown(_("After the first page:"))
    with st.container(gap=None):
        for name, label in SECTION_NAMES.items():
            section(desk, name, str(label))


def per_group(desk: Desk) -> None:
    """Offer the zip with a report for each group. Its column is chosen apart from the Compare page's."""
    survey = desk.study.survey
    names = {one.title: one.name for one in survey.questions}
    opinions = {one.title for one in survey.questions if one.role not in {"profile", "choice"}}
    columns = {title: names.get(title, title) for title in offered_groupings(survey) if title not in opinions}
    if not columns:
        return
    # A plain choice may be an opinion, so it is offered but never chosen unasked.
    choices = {one.title for one in survey.questions if one.role == "choice"}
    profiles = [title for title in (column_of(desk.study), *columns) if title not in choices]
    columns = {"": _("Choose a column")} | columns
    with st.container(gap="xsmall"):
        usual = next(one for one in (*profiles, "") if one in columns)
        column = fields.pick("report_per", _("One report for each"), columns, usual or "")
        if column:
            label = _("Reports by {column}, as a zip", column=cited(columns[column]))
            if terms_of(survey, column):
                label = _("Reports by {column}, all terms together, as a zip", column=cited(columns[column]))
            button(comparing_by(desk.study, column), ".zip", literal(label), "reports")
        st.caption(
            _("A short report for each group, and the full one. To send teachers one term's sheets, use Faculty.")
        )
