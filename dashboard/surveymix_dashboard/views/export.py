"""Export: the report, the working spreadsheet and the project file."""

from html import escape

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import results, session
from surveymix_dashboard.parts import cards, downloads, fields, sliders, verdict

work = session.workspace()
st.title(_("Take it with you"), anchor=False)
result = results.assessed(sliders.clustered(work))
verdict.show(result.assessed)
cards.offer_renumbering(work, result)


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
    masked = fields.entries(
        "masked",
        _("More words to mask, such as a teacher's name"),
        work.masked,
        lambda words: setattr(work, "masked", words),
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
# Last, so that assets/downloads.js can tell from it which words the buttons above will mask.
st.html(f'<span data-masked="{escape(masked)}"></span>')
