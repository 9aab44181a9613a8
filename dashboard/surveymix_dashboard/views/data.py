"""Data: was my file read right, and what did the class say?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.display import literal, tabs
from surveymix_dashboard.parts import files, questions, words

work = session.workspace()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title(_("Was the file read right?"), anchor=False, width="stretch")
    with st.popover(_("Open another file"), icon=":material/folder_open:"):
        files.choices()
files.refusal()
st.caption(literal(work.title))
for note in work.loaded.notes:
    st.info(literal(note), icon=":material/info:")
questions.rows_accounted_for(work)

sections = {
    _("Columns"): questions.roles,
    _("The class as a whole"): questions.totals,
    _("Words"): words.show,
    _("Sheet, encoding and header"): files.how_read,
}
tabs("data", sections, work)
