"""Export: the report, the working spreadsheet and the project file."""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import results, session
from surveymix_dashboard.parts import downloads, sliders, verdict

work = session.workspace()
st.title(_("Take it with you"), anchor=False)
result = results.assessed(sliders.clustered(work))
verdict.show(result.assessed)


def offer(suffix: str, label: str, kind: str, about: str) -> None:
    with st.container(gap="xsmall"):
        downloads.button(work, result, suffix, label, kind, primary=suffix == ".docx")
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
    offer(".docx", _("Word report"), "report", _("Editable, with a one-page summary first and the methods last."))
    offer(".html", _("Web page report"), "report", _("One file that opens offline and prints on A4."))
    offer(".json", _("Summary as JSON"), "summary", _("The report's numbers, for scripts."))
    st.multiselect(
        _("More words to mask, such as a teacher's name"),
        work.masked,
        placeholder=_("Type a word and press Enter"),
        accept_new_options=True,
        **session.bind("masked", list(work.masked), lambda words: setattr(work, "masked", tuple(words))),
    )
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
    offer(".csv", _("Assignments as CSV"), "clusters", _("Each response's cluster, and none of its answers."))
    offer(".py", _("Python script"), "analysis", _("Repeats this analysis from the original file."))
st.caption(_("To save a chart, point at it and press SVG or PNG in its corner."))
