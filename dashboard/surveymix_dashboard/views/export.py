"""Export: the reports, the working spreadsheet and the project file."""

import streamlit as st

from surveymix.language import _
from surveymix.study.comparing import column_of
from surveymix.study.reporting import Results
from surveymix_dashboard import session
from surveymix_dashboard.display import literal
from surveymix_dashboard.parts import concerns, exports, masking
from surveymix_dashboard.parts.exports import offer

desk = session.desk()
st.title(_("Take it with you"), anchor=False)
notices = st.container()

shareable, private = st.columns([2, 1], gap="medium", border=True)
with shareable:
    st.subheader(_("To hand out"), anchor=False)
    files, contents = st.columns(2, gap="medium")
    with files:
        offer(desk, ".docx", _("Word report"), "report", _("Editable. Its first page is the Summary page."))
        offer(desk, ".html", _("Web page report"), "report", _("One file that opens offline and prints on A4."))
        exports.per_group(desk)
    with contents:
        exports.sections(desk)
with private:
    st.subheader(_("To keep for yourself"), anchor=False)
    st.markdown(_("The spreadsheet and the project file **hold the full data**, names included. Do not hand them out."))
    about = _("Every original row and column, with its cluster and a column for each theme.")
    offer(desk, ".xlsx", _("Working spreadsheet"), "responses", about)
    about = _("Reopens to this screen. Drop it in together with next term's file to use the same settings.")
    offer(desk, ".surveymix", _("Project file"), "project", about)
concerns.show(desk, column_of(desk.study), even_if_empty=True)
masking.show(desk)
with st.expander(_("Other formats")), st.container(horizontal=True):
    offer(desk, ".json", _("Summary as JSON"), "summary", _("The report's numbers, for scripts."))
    offer(desk, ".csv", _("Assignments as CSV"), "clusters", _("Each response's cluster, and none of its answers."))
    offer(desk, ".py", _("Python script"), "analysis", _("Repeats this analysis from the original file."))

with session.working(_("Checking the numbers behind your own words")) as progress:
    for notice in Results(desk.study, progress).notices():
        notices.warning(literal(notice), icon=":material/published_with_changes:")
