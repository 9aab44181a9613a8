"""Data: was my file read right, and what did the class say?"""

import streamlit as st

from surveymix.language import _
from surveymix_dashboard import session
from surveymix_dashboard.display import ASSETS, literal, tabs
from surveymix_dashboard.parts import corrections, doubts, questions, totals, words

desk = session.desk()
st.html(ASSETS / "data.css")
st.title(_("Was the file read right?"), anchor=False)
for note in desk.study.survey.notes:
    st.info(literal(note), icon=":material/info:")
doubts.show(desk)
questions.rows_accounted_for(desk)

sections = {
    _("Columns"): questions.roles,
    _("The class as a whole"): totals.show,
    _("Words"): words.show,
    _("Sheet, encoding and header"): corrections.how_read,
}
tabs("data", sections, desk)
