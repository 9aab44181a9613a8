"""Export: the report, the working spreadsheet and the project file."""

from pathlib import PurePath

import streamlit as st

from surveymix.language import _
from surveymix.reports.formats import writer_for
from surveymix_dashboard import session
from surveymix_dashboard.parts import downloads, fields

desk = session.desk()
st.title(_("Take it with you"), anchor=False)


def offer(suffix: str, label: str, kind: str, about: str) -> None:
    def write() -> tuple[str, bytes]:
        return f"{PurePath(desk.study.title).stem}-{kind}{suffix}", writer_for(suffix)(desk.study)

    with st.container(gap="xsmall"):
        downloads.button(suffix[1:], label, write, primary=suffix == ".docx")
        st.caption(about)


shareable, private = st.columns(2, gap="medium", border=True)
with shareable:
    st.subheader(_("To hand out"), anchor=False)
    st.markdown(
        _(
            "These hold no ignored column. E-mail addresses, phone and student numbers, and the names in the file's "
            "name column are masked."
        )
    )
    fields.entries(
        "masked",
        _("More words to mask, such as a teacher's name"),
        desk.decisions.masking.hidden,
        lambda words: desk.revise("masking", hidden=words),
        placeholder=_("Put commas between them"),
    )
    offer(".docx", _("Word report"), "report", _("Editable, with a one-page summary first and the methods last."))
    offer(".html", _("Web page report"), "report", _("One file that opens offline and prints on A4."))
with private:
    st.subheader(_("To keep for yourself"), anchor=False)
    st.markdown(_("The spreadsheet and the project file **hold the full data**, names included. Do not hand them out."))
    offer(".xlsx", _("Working spreadsheet"), "clusters", _("Every original row and column, with its cluster."))
    offer(
        ".surveymix",
        _("Project file"),
        "project",
        _("Reopens to this screen. Drop it in together with next term's file to use the same settings."),
    )
with st.expander(_("Other formats")), st.container(horizontal=True):
    offer(".json", _("Summary as JSON"), "summary", _("The report's numbers, for scripts."))
    offer(".csv", _("Assignments as CSV"), "clusters", _("Each response's cluster, and none of its answers."))
    offer(".py", _("Python script"), "analysis", _("Repeats this analysis from the original file."))
st.caption(_("To save a chart, point at it and press SVG or PNG in its corner."))
