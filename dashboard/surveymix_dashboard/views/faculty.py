"""Faculty: which courses need attention, and a report for each."""

from functools import partial
from typing import Any

import streamlit as st

from surveymix.api.faculty import for_faculty
from surveymix.comparison.sources import offered_groupings
from surveymix.language import _
from surveymix.narrative.faculty import extent, uncounted
from surveymix.reports.bundle import overview_of
from surveymix.reports.course_sheet import course_sheet, flagged_blocks
from surveymix.reports.formats import FACULTY_WRITERS
from surveymix.study.faculty import course_column_of, faculty_of
from surveymix_dashboard import session
from surveymix_dashboard.binding import act
from surveymix_dashboard.display import draw, literal
from surveymix_dashboard.parts import concerns, doubts, exports, fields

desk = session.desk()
study, state = desk.study, st.session_state


def store(name: str, value: Any) -> None:
    desk.adopt(for_faculty(desk.study, **{name: value}))


def choose(name: str, label: str, options: list[str], value: str | None) -> None:
    fields.choice(f"faculty_{name}", label, options, value, partial(store, name), width=260)


def attach(name: str, label: str, kinds: list[str]) -> None:
    """A file that is kept with the study, or the button that removes it."""
    if kept := getattr(study.decisions.faculty, name):
        st.button(
            _("Remove: {name}", name=label),
            icon=":material/close:",
            on_click=act(desk.revise, "faculty", **{name: kept[:0]}),
        )
        return
    with st.popover(label, icon=":material/attach_file:"):
        fields.uploader(f"faculty_{name}", label, partial(store, name), type=kinds)


st.title(_("Which courses need attention?"), anchor=False)
doubts.show(desk)
column = course_column_of(study)
with st.container(horizontal=True, vertical_alignment="bottom"):
    columns = list(dict.fromkeys(filter(None, [column, *offered_groupings(study.survey)])))
    choose("course", _("Column with the courses"), columns, column)
    attach("course_list", _("Course list"), ["csv", "tsv", "txt", "xlsx", "xls", "ods"])
    attach("template", _("Word letterhead"), ["docx"])
    faculty = faculty_of(study) if column else None
    if faculty and faculty.terms:
        choose("term", _("Term"), list(faculty.terms.names), faculty.term_name)
if faculty is None:
    st.info(_("Choose the column that names the courses, or open a file for each course."))
    st.stop()
st.caption(_("A course list has a row for each course, with its enrolment, teacher and department."))
st.markdown(literal(extent(faculty)))
if note := uncounted(faculty, faculty.whole):
    st.caption(note)
overview = session.watched(_("Reading the answers"), overview_of, study)

with st.container(horizontal=True, vertical_alignment="center"):
    if state.get("downloads", {}).get("faculty_zip", b"") is None:
        st.button(_("Stop"), icon=":material/stop:", on_click=state.downloads.pop, args=("faculty_zip", None))
    term = faculty.term_name and _(" ({text})", text=faculty.term_name)
    kind = "-".join(filter(None, [faculty.term_name, "faculty"]))
    label = _("Sheets to send to each teacher{term}, as a zip", term=term)
    exports.button(study, ".zip", literal(label), kind, "faculty_zip", FACULTY_WRITERS)
    exports.button(study, ".xlsx", _("The overview, for Excel"), kind, "faculty_xlsx", FACULTY_WRITERS)
    exports.section(desk, "comments", _("Add every comment to each course's sheet"))
concerns.show(desk, faculty.question, even_if_empty=True)

draw(*flagged_blocks(overview, faculty.current))
st.caption(overview.verdict)
if len(unmatched := overview.mismatches()):
    label = _("Responses or courses that match nothing: {count:,}", count=len(unmatched))
    st.expander(label).dataframe(unmatched, hide_index=True)
table = (
    overview.courses()
    .drop(columns=[_("Why"), _("Term")], errors="ignore")
    .replace("", None)
    .dropna(axis="columns", how="all")
)
st.dataframe(table, hide_index=True, placeholder="")

st.subheader(_("One course's sheet"), anchor=False)
courses = {one.name: one for one in faculty.current}
usual = next(iter(overview.reasons), faculty.current[0])
name = fields.pick("faculty_sheet", _("Course"), list(courses), usual.name, width=520)
draw(*course_sheet(overview, courses[name]).first_page)
